//! Decodes with the desktop's loaders, which know HEIC, AVIF, GIF, SVG, BMP, TIFF and more.

use std::cell::Cell;
use std::rc::Rc;

use gtk::gdk_pixbuf::{Pixbuf, PixbufError, PixbufLoader};
use gtk::glib;
use gtk::prelude::*;
use image::{DynamicImage, RgbImage, RgbaImage};

use super::color;
use super::fault::{Fault, count_pixels};
use super::shape::{self, KEPT_PIXELS};

/// A loader shrinks a picture to this size at most. Some just skip pixels, so the rest is ours.
const LOADED_PIXELS: f64 = 4.0 * KEPT_PIXELS;

pub fn decode(bytes: &[u8]) -> Result<RgbImage, Fault> {
    check_stated_size(bytes)?;
    let pixbuf = load(bytes)?;
    let upright = pixbuf.apply_embedded_orientation().ok_or(Fault::Damaged)?;
    let picture = shape::finish(image_of(&upright).ok_or(Fault::Damaged)?);

    match pixbuf.option("icc-profile") {
        Some(profile) => Ok(color::to_srgb(picture, &glib::base64_decode(&profile))),
        None => Ok(picture),
    }
}

/// Newer desktops decode in a process of their own (glycin), which goes on when a loader is told
/// to stop, and whose memory we cannot watch. So a picture that is too large must not reach them.
pub fn check_stated_size(bytes: &[u8]) -> Result<(), Fault> {
    let Ok(size) = imagesize::blob_size(bytes) else { return Ok(()) };
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    count_pixels((side(size.width), side(size.height)))?;
    Ok(())
}

fn load(bytes: &[u8]) -> Result<Pixbuf, Fault> {
    let loader = PixbufLoader::new();
    let refusal = Rc::new(Cell::new(None));
    loader.connect_size_prepared(glib::clone!(
        #[strong]
        refusal,
        move |loader, width, height| match size_to_load(loader, width, height) {
            Ok((width, height)) => loader.set_size(width, height),
            Err(fault) => {
                refusal.set(Some(fault));
                loader.set_size(0, 0);
            }
        }
    ));

    let written = bytes.chunks(1 << 16).try_for_each(|chunk| loader.write(chunk));
    let loaded = written.and(loader.close());
    if let Some(fault) = refusal.get() {
        return Err(fault);
    }
    loaded.map_err(|error| match error.kind() {
        Some(PixbufError::UnknownType) => Fault::NoLoader,
        Some(PixbufError::InsufficientMemory) => Fault::TooMuchMemory,
        _ => Fault::Damaged,
    })?;
    loader.pixbuf().ok_or(Fault::Damaged)
}

fn size_to_load(loader: &PixbufLoader, width: i32, height: i32) -> Result<(i32, i32), Fault> {
    let pixels = f64::from(width) * f64::from(height);
    // A drawing has no pixels of its own, and is sharpest when drawn at the size that is kept.
    let scale = if loader.format().is_some_and(|format| format.is_scalable()) && pixels > 0.0 {
        (KEPT_PIXELS / pixels).sqrt()
    } else {
        count_pixels((width.unsigned_abs(), height.unsigned_abs()))?;
        (LOADED_PIXELS / pixels).sqrt().min(1.0)
    };
    let scaled = |side: i32| ((f64::from(side) * scale) as i32).max(1);
    Ok((scaled(width), scaled(height)))
}

fn image_of(pixbuf: &Pixbuf) -> Option<DynamicImage> {
    let width = pixbuf.width().unsigned_abs();
    let height = pixbuf.height().unsigned_abs();
    let length = width as usize * pixbuf.n_channels() as usize;
    let padded = pixbuf.read_pixel_bytes();
    let rows = padded.chunks(pixbuf.rowstride() as usize).map(|row| row.get(..length));
    let pixels = rows.collect::<Option<Vec<_>>>()?.concat();
    if pixbuf.has_alpha() {
        RgbaImage::from_raw(width, height, pixels).map(Into::into)
    } else {
        RgbImage::from_raw(width, height, pixels).map(Into::into)
    }
}
