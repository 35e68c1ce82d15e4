//! Decodes with the desktop's loaders, which know HEIC, AVIF, GIF, SVG, BMP, TIFF and more.

use std::cell::Cell;
use std::rc::Rc;

use gtk::gdk_pixbuf::{Pixbuf, PixbufError, PixbufLoader};
use gtk::glib;
use gtk::prelude::*;
use image::{DynamicImage, RgbImage, RgbaImage};

use super::fault::{Fault, count_pixels};
use super::shape::KEPT_PIXELS;

/// A loader shrinks a picture to this size at most. Some just skip pixels, so the rest is ours.
const LOADED_PIXELS: f64 = 4.0 * KEPT_PIXELS;

/// The picture is upright.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, Fault> {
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
    let upright = loader.pixbuf().and_then(|pixbuf| pixbuf.apply_embedded_orientation());
    upright.as_ref().and_then(image_of).ok_or(Fault::Damaged)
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
