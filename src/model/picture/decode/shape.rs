//! Makes decoded pixels opaque, and no more than a board can show.

use image::imageops::FilterType;
use image::{DynamicImage, RgbImage};

use crate::model::picture::pieces::crop_to_shape;

/// Enough for a board that fills a 4K screen.
pub const KEPT_PIXELS: f64 = 4_200_000.0;
/// No board is longer than 50×2.
const MAX_ASPECT: u32 = 25;
pub const LIGHT_BACKDROP: u32 = 0xf4;
pub const DARK_BACKDROP: u32 = 0x30;

pub fn finish(picture: DynamicImage) -> RgbImage {
    shrink(flatten(picture)).into_rgb8()
}

/// Lays a transparent picture on a light backdrop, or on a dark one if it is light itself.
fn flatten(picture: DynamicImage) -> DynamicImage {
    if !picture.has_alpha() {
        return picture;
    }
    let mut picture = picture.into_rgba8();
    let mut light = 0;
    let mut cover = 0;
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

    let width = f64::from(picture.width());
    let height = f64::from(picture.height());
    let scale = (KEPT_PIXELS / (width * height)).sqrt();
    if scale >= 1.0 {
        return picture;
    }

    let width = (width * scale) as u32;
    let height = (height * scale) as u32;
    if scale >= 0.4 {
        picture.resize_exact(width, height, FilterType::CatmullRom)
    } else {
        // Averaging blocks is much faster, and as good once they are a few pixels wide.
        picture.thumbnail_exact(width, height)
    }
}
