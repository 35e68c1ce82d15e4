//! Converts a picture's colours to sRGB, by the ICC profile that it carries.
//!
//! A profile that is damaged, or that does not suit the pixels, is ignored. The picture is still
//! worth playing with its colours a little off.

use image::RgbImage;
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub fn to_srgb(picture: RgbImage, profile: &[u8]) -> RgbImage {
    let Some(profile) = read_profile(profile, DataColorSpace::Rgb) else { return picture };
    convert(&picture, picture.dimensions(), Layout::Rgb, &profile).unwrap_or(picture)
}

/// Decodes a JPEG that was prepared for print. `None` for any other.
///
/// The `image` crate would turn the four inks into RGB by a formula before the profile could apply,
/// and that makes the colours garish.
pub fn decode_cmyk_jpeg(jpeg: &[u8], profile: &[u8]) -> Option<RgbImage> {
    let profile = read_profile(profile, DataColorSpace::Cmyk)?;
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    let mut inks = decoder.decode().ok()?;
    let (width, height) = decoder.dimensions()?;

    // A JPEG stores full ink as 0, and a profile takes it as 255.
    for ink in &mut inks {
        *ink = u8::MAX - *ink;
    }
    // `Rgba` is the library's name for any four channels.
    convert(&inks, (width as u32, height as u32), Layout::Rgba, &profile)
}

fn read_profile(bytes: &[u8], space: DataColorSpace) -> Option<ColorProfile> {
    ColorProfile::new_from_slice(bytes).ok().filter(|profile| profile.color_space == space)
}

fn convert(
    pixels: &[u8],
    (width, height): (u32, u32),
    layout: Layout,
    profile: &ColorProfile,
) -> Option<RgbImage> {
    let srgb = ColorProfile::new_srgb();
    let options = TransformOptions::default();
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, options).ok()?;
    let mut converted = RgbImage::new(width, height);
    transform.transform(pixels, &mut converted).ok()?;
    Some(converted)
}
