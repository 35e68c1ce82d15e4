//! Turns any picture that the player brings into an upright, opaque one of a sensible size.

use std::fmt::Display;
use std::io::{Cursor, Read};

use engine::{Message, msg};
use gtk::prelude::*;
use gtk::{gio, glib};
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::pieces::crop_to_shape;

const MAX_BYTES: u64 = 100 << 20;
const MAX_PIXELS: u64 = 200_000_000;
/// Enough for a board that fills a 4K screen.
const KEPT_PIXELS: f64 = 4_200_000.0;
/// No board is longer than 20×2.
const MAX_ASPECT: u32 = 10;
const LIGHT_BACKDROP: u32 = 0xf4;
const DARK_BACKDROP: u32 = 0x30;

pub enum Source {
    File(gio::File),
    /// A pasted or dropped image, still encoded.
    Bytes(Vec<u8>),
}

impl Source {
    pub const MIME_TYPES: [&str; 3] = ["image/png", "image/jpeg", "image/webp"];

    /// Reads a paste or a drop. As a `gdk::Texture`, it would be decoded before any limit applied.
    pub async fn receive(stream: gio::InputStream) -> Result<Self, Message> {
        let mut bytes = Vec::new();
        while bytes.len() as u64 <= MAX_BYTES {
            let chunk = stream.read_bytes_future(1 << 20, glib::Priority::DEFAULT).await;
            match chunk.map_err(|_| damaged())? {
                chunk if chunk.is_empty() => return Ok(Self::Bytes(bytes)),
                chunk => bytes.extend_from_slice(&chunk),
            }
        }
        Err(too_large())
    }

    /// This can take seconds, and most of a gigabyte.
    pub(super) fn decode(self) -> Result<DynamicImage, Message> {
        let (picture, orientation) = match self {
            Self::File(file) => decode(&read(&file)?)?,
            Self::Bytes(bytes) => decode(&bytes)?,
        };
        let mut picture = shrink(flatten(picture));
        picture.apply_orientation(orientation);
        Ok(picture)
    }
}

fn read(file: &gio::File) -> Result<Vec<u8>, Message> {
    let unreadable = |cause: &dyn Display| {
        msg!("Cannot read {file}: {cause}", file = file.parse_name(), cause = cause)
    };
    let (attributes, flags) = ("standard::type,standard::size", gio::FileQueryInfoFlags::NONE);
    let info = file.query_info(attributes, flags, gio::Cancellable::NONE);
    let info = info.map_err(|error| unreadable(&error))?;
    // A pipe or a device might never end.
    if matches!(info.file_type(), gio::FileType::Special | gio::FileType::Directory) {
        return Err(unsupported());
    }
    if info.size() > MAX_BYTES as i64 {
        return Err(too_large());
    }
    let stream = file.read(gio::Cancellable::NONE).map_err(|error| unreadable(&error))?;
    let mut bytes = Vec::with_capacity(info.size().try_into().unwrap_or(0));
    let reading = stream.into_read().take(MAX_BYTES + 1).read_to_end(&mut bytes);
    let length = reading.map_err(|error| unreadable(&error))?;
    if length as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn decode(bytes: &[u8]) -> Result<(DynamicImage, Orientation), Message> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(unsupported)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    // The deepest pixels, of four 16-bit channels, take eight bytes.
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(|_| damaged())?;
    check_dimensions(decoder.dimensions())?;
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(damaged());
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(|_| damaged())?, orientation))
}

/// The JPEG decoder would fill the missing part of half a download with grey.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Skip the headers, which may hold a whole thumbnail.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn check_dimensions((width, height): (u32, u32)) -> Result<(), Message> {
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged()),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(msg!("The picture is larger than the limit of 200 megapixels")),
    }
}

/// Lays a transparent picture on a light backdrop, or on a dark one if it is light itself.
fn flatten(picture: DynamicImage) -> DynamicImage {
    if !picture.has_alpha() {
        return picture;
    }
    let mut picture = picture.into_rgba8();
    let (mut light, mut cover) = (0, 0);
    for pixel in picture.pixels() {
        let [red, green, blue, alpha] = pixel.0.map(u64::from);
        light += (red + 2 * green + blue) / 4 * alpha;
        cover += alpha;
    }
    let backdrop = if light > cover * 180 { DARK_BACKDROP } else { LIGHT_BACKDROP };
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u32::from(pixel[3]);
        let blend = |channel| ((u32::from(channel) * alpha + backdrop * (255 - alpha)) / 255) as u8;
        pixel.0 = [blend(pixel[0]), blend(pixel[1]), blend(pixel[2]), u8::MAX];
    }
    picture.into()
}

fn shrink(mut picture: DynamicImage) -> DynamicImage {
    if picture.width() / picture.height() > MAX_ASPECT {
        picture = crop_to_shape(&picture, MAX_ASPECT, 1);
    } else if picture.height() / picture.width() > MAX_ASPECT {
        picture = crop_to_shape(&picture, 1, MAX_ASPECT);
    }
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    let scale = (KEPT_PIXELS / (width * height)).sqrt();
    let (width, height) = ((width * scale) as u32, (height * scale) as u32);
    let shrunk = match scale {
        1.0.. => picture,
        0.4.. => picture.resize_exact(width, height, FilterType::CatmullRom),
        // Averaging blocks is much faster, and as good once they are a few pixels wide.
        _ => picture.thumbnail_exact(width, height),
    };
    shrunk.into_rgb8().into()
}

fn too_large() -> Message {
    msg!("The picture is larger than the limit of 100 MiB")
}

fn unsupported() -> Message {
    msg!("The file is not a JPEG, PNG or WebP picture")
}

fn damaged() -> Message {
    msg!("The picture is damaged")
}

#[cfg(test)]
mod tests;
