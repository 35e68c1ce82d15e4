use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{GenericImageView, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::shape::{DARK_BACKDROP, LIGHT_BACKDROP};
use super::*;

fn damaged() -> Message {
    Fault::Damaged.message(None)
}

fn unsupported() -> Message {
    Fault::NoLoader.message(None)
}

fn open(bytes: &[u8]) -> Result<DynamicImage, Message> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Source::File(gio::File::for_path(&file)).decode(&Cancel::default())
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
fn a_jpeg_may_lack_its_end_marker() {
    let jpeg = encoded(flag(), ImageFormat::Jpeg);
    for lacking in [1, 2] {
        assert_eq!(open(&jpeg[..jpeg.len() - lacking]), Ok(open(&jpeg).unwrap()));
    }
}

#[test]
fn an_exif_block_may_keep_its_heading() {
    let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut webp = Vec::new();
    let mut encoder = WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&flag(), 64, 32, image::ExtendedColorType::Rgb8).unwrap();
    assert_eq!(open(&webp).unwrap(), DynamicImage::from(flag()).rotate90());
}

#[test]
fn the_desktop_decodes_other_formats() {
    // An odd width pads the rows.
    let picture = DynamicImage::from(flag()).crop_imm(0, 0, 61, 32);
    let png = gio::MemoryInputStream::from_bytes(
        &encoded(picture.clone(), ImageFormat::Png).as_slice().into(),
    );
    let pixbuf = gtk::gdk_pixbuf::Pixbuf::from_stream(&png, gio::Cancellable::NONE).unwrap();
    for format in ["tiff", "bmp"] {
        let bytes = pixbuf.save_to_bufferv(format, &[]).unwrap();
        assert_eq!(open(&bytes).as_ref(), Ok(&picture), "{format}");
        assert_eq!(open(&bytes[..bytes.len() / 2]), Err(damaged()), "{format}");
    }
}

#[test]
fn a_drawing_is_drawn_at_the_size_that_is_kept() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">
        <rect width="1" height="1" fill="red"/><rect x="1" width="1" height="1" fill="blue"/></svg>"#;
    let picture = desktop::decode(svg.as_bytes()).unwrap();
    assert_eq!(picture.dimensions(), (2898, 1449));
    assert_eq!([1447, 1451].map(|x| picture.get_pixel(x, 9)[0]), [255, 0]);
}

/// Whether two colours differ by no more than rounding and JPEG's losses explain.
fn is_near(found: Rgba<u8>, expected: [u8; 3]) -> bool {
    (0..3).all(|channel| found[channel].abs_diff(expected[channel]) <= 4)
}

#[test]
fn a_colour_profile_is_converted_to_srgb() {
    let photo = RgbImage::from_pixel(8, 8, Rgb([200, 80, 60]));
    let with_profile = |profile: Vec<u8>| {
        let mut png = Vec::new();
        let mut encoder = PngEncoder::new(&mut png);
        encoder.set_icc_profile(profile).unwrap();
        encoder.write_image(&photo, 8, 8, image::ExtendedColorType::Rgb8).unwrap();
        open(&png).unwrap().get_pixel(0, 0)
    };
    // The expected colour follows from the published matrix from Display P3 to sRGB.
    let converted = with_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap());
    assert!(is_near(converted, [216, 69, 50]), "{converted:?}");
    assert_eq!(with_profile(b"no profile".to_vec()), Rgba([200, 80, 60, 255]));
}

#[test]
fn inks_are_converted_by_their_profile() {
    // Each file is pure cyan beside pure magenta, with a profile that gives those inks these colours.
    for jpeg in [&include_bytes!("inks-cmyk.jpg")[..], include_bytes!("inks-ycck.jpg")] {
        let picture = open(jpeg).unwrap();
        let found = [picture.get_pixel(4, 4), picture.get_pixel(28, 4)];
        assert!(is_near(found[0], [60, 160, 220]), "{found:?}");
        assert!(is_near(found[1], [220, 60, 140]), "{found:?}");
    }
}

#[test]
fn a_raw_photo_is_refused_rather_than_played_as_its_thumbnail() {
    // Each has one directory, whose one entry marks a thumbnail or gives a DNG's version.
    let little_endian = b"II*\0\x08\0\0\0\x01\0\xfe\0\x04\0\x01\0\0\0\x01\0\0\0";
    let big_endian = b"MM\0*\0\0\0\x08\0\x01\0\xfe\0\x04\0\0\0\x01\0\0\0\x01";
    let dng = b"II*\0\x08\0\0\0\x01\0\x12\xc6\x01\0\x04\0\0\0\x01\x04\0\0";
    for file in [little_endian, big_endian, dng] {
        assert_eq!(open(file), Err(Fault::Raw.message(None)));
    }
}

#[test]
fn the_desktop_is_not_given_a_picture_that_states_too_large_a_size() {
    let gif =
        |side: u16| [&b"GIF89a"[..], &side.to_le_bytes(), &side.to_le_bytes(), &[0; 9]].concat();
    assert_eq!(desktop::check_stated_size(&gif(20_000)), Err(Fault::TooManyPixels));
    assert_eq!(desktop::check_stated_size(&gif(14_000)), Ok(()));
}

#[test]
fn a_format_without_a_loader_is_named() {
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";
    let message = Fault::NoLoader.message(format_name(heic)).to_string();
    assert!(message.contains("cannot read HEIC"), "{message}");
}

#[test]
fn a_large_png_is_the_mean_of_its_blocks() {
    // The clear green must not show, and the last block is narrower than the others.
    let pixels = [[200, 0, 0, 255], [0, 255, 0, 0], [9, 9, 9, 255]];
    let picture = RgbaImage::from_fn(3, 2, |x, _| Rgba(pixels[x as usize]));
    let shrunk = large_png::decode(&encoded(picture, ImageFormat::Png), 2).unwrap();
    assert_eq!(shrunk.into_raw(), [200, 0, 0, 127, 9, 9, 9, 255]);
}

#[test]
fn a_large_png_may_be_interlaced_or_have_any_kind_of_pixel() {
    let gray = encoded(DynamicImage::from(flag()).into_luma16(), ImageFormat::Png);
    for png in [&gray[..], include_bytes!("interlaced.png")] {
        let whole = image::load_from_memory(png).unwrap().into_rgba8();
        assert_eq!(large_png::decode(png, 1), Some(whole));
        assert_eq!(large_png::decode(&png[..png.len() / 2], 1), None);
    }
}

#[test]
fn a_decoder_is_ended_when_cancelled_or_over_its_memory() {
    let endless = |memory, cancel: &Cancel| {
        process::run(Command::new("sleep").arg("600"), Vec::new(), memory, cancel).unwrap()
    };
    let cancel = Cancel::default();
    assert_eq!(endless(1, &cancel), Err(Fault::TooMuchMemory));
    cancel.cancel();
    assert_eq!(endless(u64::MAX, &cancel), Err(Fault::Cancelled));
}

#[test]
fn a_decoder_answers_by_its_output_and_status() {
    let run = |script: &str, input: &[u8]| {
        let mut decoder = Command::new("sh");
        process::run(decoder.args(["-c", script]), input.into(), u64::MAX, &Cancel::default())
            .unwrap()
    };
    let pixel = RgbImage::from_pixel(1, 1, Rgb([7, 8, 9]));
    assert_eq!(run("cat", &[1, 0, 0, 0, 1, 0, 0, 0, 7, 8, 9]), Ok(pixel));
    assert_eq!(run(&format!("exit {}", Fault::NoLoader as u8), b""), Err(Fault::NoLoader));
    assert_eq!(run("kill $$", b""), Err(Fault::Damaged));
}

#[test]
fn other_files_are_refused() {
    for bytes in [&b""[..], b"words"] {
        assert_eq!(open(bytes).err(), Some(unsupported()));
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        Source::File(gio::File::for_path(&folder)).decode(&Cancel::default()).err(),
        Some(unsupported())
    );
}

#[test]
fn the_limits_are_named() {
    let mut jpeg = encoded(flag(), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[10_001, 20_000].map(u16::to_be_bytes).concat());
    assert!(open(&jpeg).unwrap_err().to_string().contains("200 megapixels"));
    assert_eq!(fault::count_pixels((20_000, 10_000)), Ok(200_000_000));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    let refusal = Source::File(gio::File::for_path(&file)).decode(&Cancel::default()).unwrap_err();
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
    assert_eq!(shape::finish(DynamicImage::new_luma8(3000, 2000)).dimensions(), (2509, 1673));
    assert_eq!(shape::finish(DynamicImage::new_luma8(2, 60_000)).dimensions(), (2, 50));
}

#[test]
fn an_address_is_refused() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let file = gio::File::for_uri(&format!("http://{}/photo.png", server.local_addr().unwrap()));
    let refusal = Source::File(file).decode(&Cancel::default()).unwrap_err();
    assert!(refusal.to_string().starts_with("Only files on this computer"));
}
