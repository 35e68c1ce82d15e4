//! Chooses the decoder for a file's bytes. JPEG, PNG and WebP open on any desktop.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};

use super::fault::{Fault, count_pixels};
use super::{color, desktop, large_png, raw, shape};

/// A PNG of up to eight bytes a pixel is decoded whole up to this size, and beyond it by rows.
const WHOLE_PNG_PIXELS: u64 = 32_000_000;
/// A progressive JPEG takes up to nine bytes a pixel. The desktop's loader needs less, because it
/// shrinks the picture while it decodes.
const WHOLE_JPEG_PIXELS: u64 = 72_000_000;
const END_OF_JPEG: [u8; 2] = [0xff, 0xd9];

pub fn decode(bytes: &[u8]) -> Result<RgbImage, Fault> {
    match image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled) {
        Some(ImageFormat::Jpeg) if lacks_its_end(bytes) => decode_unended_jpeg(bytes),
        Some(format) => decode_as(format, bytes),
        None if is_part_of_a_bmp(bytes) => Err(Fault::Damaged),
        None if raw::is_raw_photo(bytes) => Err(Fault::Raw),
        None => desktop::decode(bytes),
    }
}

/// The desktop's loader would show the rest as black. Writers disagree on whether the stated length
/// counts the headers, so it may be a little too large.
fn is_part_of_a_bmp(bytes: &[u8]) -> bool {
    let [b'B', b'M', a, b, c, d, 0, 0, 0, 0, ..] = *bytes else { return false };
    u32::from_le_bytes([a, b, c, d]) as usize > bytes.len() + 256
}

fn decode_as(format: ImageFormat, bytes: &[u8]) -> Result<RgbImage, Fault> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // The process as a whole has a limit.
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(|_| Fault::Damaged)?;
    let pixels = count_pixels(decoder.dimensions())?;
    let orientation = orientation(&mut decoder);
    let profile = decoder.icc_profile().ok().flatten().unwrap_or_default();

    let picture = match format {
        ImageFormat::Jpeg if pixels > WHOLE_JPEG_PIXELS => {
            drop(decoder);
            // The headers are sound and the file has its end, so it is memory that libjpeg lacks
            // when it calls the picture corrupt.
            return desktop::decode(bytes).map_err(|_| Fault::TooMuchMemory);
        }
        ImageFormat::Jpeg => match color::decode_cmyk_jpeg(bytes, &profile) {
            Some(converted) => converted.into(),
            None => DynamicImage::from_decoder(decoder).map_err(|_| Fault::Damaged)?,
        },
        ImageFormat::Png if pixels > WHOLE_PNG_PIXELS => {
            let block = (pixels as f64 / shape::KEPT_PIXELS).sqrt() as usize;
            large_png::decode(bytes, block).ok_or(Fault::Damaged)?.into()
        }
        _ => DynamicImage::from_decoder(decoder).map_err(|_| Fault::Damaged)?,
    };

    // Colours are converted after shrinking, when there are fewer pixels to convert.
    let picture = color::to_srgb(shape::finish(picture), &profile);
    let mut picture = DynamicImage::from(picture);
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    // Some programs copy a JPEG's block into other formats together with its heading.
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif);
    Orientation::from_exif_chunk(exif).unwrap_or(Orientation::NoTransforms)
}

/// Decodes a JPEG that lacks its end marker, unless it lacks pixels too.
///
/// A decoder fills in missing pixels and says nothing. So the file is decoded twice, once with noise
/// added at its end: if no pixel is missing, the noise changes nothing.
fn decode_unended_jpeg(jpeg: &[u8]) -> Result<RgbImage, Fault> {
    let jpeg = jpeg.strip_suffix(&END_OF_JPEG[..1]).unwrap_or(jpeg);
    let ended =
        |filling: &[u8]| decode_as(ImageFormat::Jpeg, &[jpeg, filling, &END_OF_JPEG].concat());
    let picture = ended(&[])?;
    let noise: Vec<u8> = (0..u8::MAX).rev().collect();
    if ended(&noise)? == picture { Ok(picture) } else { Err(Fault::Damaged) }
}

fn lacks_its_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // Skip the headers, which may hold a whole thumbnail.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == END_OF_JPEG)
}
