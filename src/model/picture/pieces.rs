//! A picture cropped to a board and cut into a texture for each cell.
//!
//! Cutting at the screen's own resolution keeps tiles crisp on every renderer, and lets a move
//! repaint only the tiles that slide.

use engine::{Cell, Size};
use gtk::prelude::*;
use gtk::{gdk, glib};
use image::DynamicImage;
use image::imageops::FilterType;

use super::alike::look_alikes;

/// No stored picture has detail beyond this, so the renderer may stretch it from here.
const MAX_LENGTH: u32 = 3200;
const CHANNELS: usize = 4;

#[derive(Debug)]
pub struct Pieces {
    size: Size,
    whole: gdk::Texture,
    /// This list and the next have an entry for each cell, in reading order.
    textures: Vec<gdk::Texture>,
    alike: Vec<bool>,
}

impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        self.whole == other.whole
    }
}

impl Pieces {
    pub(super) fn cut(picture: &DynamicImage, size: Size, side: u32) -> Self {
        let columns = u32::from(size.width());
        let rows = u32::from(size.height());
        let side = side.clamp(1, MAX_LENGTH / columns.max(rows));
        let width = columns * side;
        let height = rows * side;
        let cropped = crop_to_shape(picture, columns, rows);
        let scaled = cropped.resize_exact(width, height, FilterType::CatmullRom);

        // All the textures are views of these same bytes.
        let bytes = glib::Bytes::from_owned(scaled.into_rgba8().into_raw());
        let stride = width as usize * CHANNELS;
        let piece = |cell: Cell| {
            let corner = usize::from(cell.row) * stride + usize::from(cell.column) * CHANNELS;
            texture(&glib::Bytes::from_bytes(&bytes, corner * side as usize..), side, side, stride)
        };
        Self {
            size,
            whole: texture(&bytes, width, height, stride),
            textures: size.cells().map(piece).collect(),
            alike: look_alikes(&cropped, size),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn whole(&self) -> &gdk::Texture {
        &self.whole
    }

    pub fn texture(&self, cell: Cell) -> Option<&gdk::Texture> {
        self.textures.get(self.size.index(cell))
    }

    pub fn looks_like_another(&self, cell: Cell) -> bool {
        self.alike.get(self.size.index(cell)) == Some(&true)
    }
}

/// The largest part in the middle of `picture` whose sides are as `across` to `down`.
pub(super) fn crop_to_shape(picture: &DynamicImage, across: u32, down: u32) -> DynamicImage {
    let full_width = picture.width();
    let full_height = picture.height();
    let width = (full_height.saturating_mul(across) / down).clamp(1, full_width);
    let height = (full_width.saturating_mul(down) / across).clamp(1, full_height);
    picture.crop_imm((full_width - width) / 2, (full_height - height) / 2, width, height)
}

pub fn texture_of(picture: DynamicImage) -> gdk::Texture {
    let width = picture.width();
    let height = picture.height();
    let bytes = glib::Bytes::from_owned(picture.into_rgba8().into_raw());
    texture(&bytes, width, height, width as usize * CHANNELS)
}

fn texture(bytes: &glib::Bytes, width: u32, height: u32, stride: usize) -> gdk::Texture {
    let format = gdk::MemoryFormat::R8g8b8a8Premultiplied;
    gdk::MemoryTexture::new(width as i32, height as i32, format, bytes, stride).upcast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_one_pixel_covers_any_board() {
        for (width, height) in [(1, 1), (10, 1), (3, 30)] {
            for size in [Size::clamped(2, 20), Size::clamped(20, 2), Size::clamped(20, 20)] {
                let pieces = Pieces::cut(&DynamicImage::new_rgb8(width, height), size, 3);
                assert_eq!(pieces.whole().width(), i32::from(size.width()) * 3);
                assert!(size.cells().all(|cell| pieces.looks_like_another(cell)));
                assert!(size.cells().all(|cell| pieces.texture(cell).unwrap().height() == 3));
            }
        }
    }
}
