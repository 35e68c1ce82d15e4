use std::fs;

use image::codecs::jpeg::JpegEncoder;
use image::{GenericImageView, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};

use super::*;

fn open(bytes: &[u8]) -> Result<DynamicImage, Message> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Source::File(gio::File::for_path(&file)).decode()
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// 64×32, and white only in its top left quarter.
fn flag() -> RgbImage {
    RgbImage::from_fn(64, 32, |x, y| Rgb([if x < 32 && y < 16 { 255 } else { (x ^ y) as u8 }; 3]))
}

#[test]
fn every_exif_orientation_is_followed() {
    let white_corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)];
    for (orientation, (right, bottom)) in (1..).zip(white_corners) {
        let exif =
            [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(exif.concat()).unwrap();
        encoder.encode_image(&flag()).unwrap();
        let picture = open(&jpeg).unwrap();
        let (width, height) = picture.dimensions();
        assert_eq!((width, height), if orientation < 5 { (64, 32) } else { (32, 64) });
        let corner = picture.get_pixel(right * (width - 1), bottom * (height - 1));
        assert!(corner[0] > 240, "orientation {orientation}");
    }
}

#[test]
fn a_file_of_any_format_is_damaged_when_cut_short() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let bytes = encoded(flag(), format);
        assert_eq!(open(&bytes).unwrap().dimensions(), (64, 32));
        for length in (16..bytes.len() - 24).step_by(17) {
            assert_eq!(open(&bytes[..length]).err(), Some(damaged()), "{format:?} at {length}");
        }
    }
}

#[test]
fn a_jpeg_may_have_more_after_its_end() {
    assert!(open(&[encoded(flag(), ImageFormat::Jpeg), b"a film".to_vec()].concat()).is_ok());
}

#[test]
fn other_files_are_refused() {
    for bytes in [&b""[..], b"words", b"GIF89a\x01\0\x01\0"] {
        assert_eq!(open(bytes).err(), Some(unsupported()));
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Source::File(gio::File::for_path(&folder)).decode().err(), Some(unsupported()));
}

#[test]
fn the_limits_are_named() {
    let mut jpeg = encoded(flag(), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[10_001, 20_000].map(u16::to_be_bytes).concat());
    assert!(open(&jpeg).unwrap_err().to_string().contains("200 megapixels"));
    assert_eq!(check_dimensions((20_000, 10_000)), Ok(()));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    let refusal = Source::File(gio::File::for_path(&file)).decode().unwrap_err();
    assert!(refusal.to_string().contains("100 MiB"));
}

#[test]
fn a_transparent_picture_gets_a_backdrop_that_it_shows_on() {
    for (ink, backdrop) in [(0, LIGHT_BACKDROP as u8), (255, DARK_BACKDROP as u8)] {
        let logo = RgbaImage::from_fn(2, 1, |x, _| Rgba([ink, ink, ink, x as u8 * 255]));
        let picture = open(&encoded(logo, ImageFormat::Png)).unwrap();
        assert_eq!(picture.as_bytes(), [[backdrop; 3], [ink; 3]].concat());
    }
}

#[test]
fn large_and_long_pictures_are_cut_down() {
    assert_eq!(shrink(DynamicImage::new_luma8(3000, 2000)).dimensions(), (2509, 1673));
    assert_eq!(shrink(DynamicImage::new_luma8(2, 60_000)).dimensions(), (2, 20));
}
