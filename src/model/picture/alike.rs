//! Finds the tiles that a player could mistake for one another.

use engine::Size;
use image::DynamicImage;

/// Tiles are compared at this many patches each way, because finer grain, as of grass or sand, does
/// not help a player to tell them apart.
const PATCHES: u32 = 4;
/// Two tiles differ if some patch does, by more than this in a channel of 255.
const NOTICEABLE: u8 = 24;

/// Whether each tile, in reading order, looks like another. `picture` has the board's shape.
pub fn look_alikes(picture: &DynamicImage, size: Size) -> Vec<bool> {
    let columns = u32::from(size.width());
    let rows = u32::from(size.height());
    let patches = picture.thumbnail_exact(columns * PATCHES, rows * PATCHES);
    let looks: Vec<Vec<u8>> = size
        .cells()
        .map(|cell| (u32::from(cell.column) * PATCHES, u32::from(cell.row) * PATCHES))
        .map(|(x, y)| patches.crop_imm(x, y, PATCHES, PATCHES).into_bytes())
        .collect();

    let close = |a: &[u8], b: &[u8]| a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= NOTICEABLE);
    let has_twin = |tile: usize| {
        (0..looks.len()).any(|other| other != tile && close(&looks[tile], &looks[other]))
    };
    (0..looks.len()).map(has_twin).collect()
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    #[test]
    fn a_plain_sky_is_alike_but_not_where_a_bird_flies() {
        let picture = RgbImage::from_fn(160, 80, |x, y| match (x, y) {
            (50..58, 10..16) => Rgb([20, 20, 20]),
            (_, ..40) => Rgb([120, 170 + (x / 8) as u8, 240]),
            _ => Rgb([(x / 40 * 70) as u8, 120, 30]),
        });
        assert_eq!(
            look_alikes(&picture.into(), Size::clamped(4, 2)),
            [true, false, true, true, false, false, false, false]
        );
    }
}
