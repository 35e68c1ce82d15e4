//! Shrinks a PNG row by row, so that all its pixels are never in memory at once.

use std::io::Cursor;

use image::RgbaImage;
use png::{Decoder, Limits, Transformations};

/// The first column and row of a pass over the picture, and its steps across and down.
type Pass = [usize; 4];

const ONE_PASS: [Pass; 1] = [[0, 0, 1, 1]];
const ADAM7: [Pass; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// Each square of `block` × `block` pixels becomes their mean. `None` if the file is damaged.
pub fn decode(bytes: &[u8], block: usize) -> Option<RgbaImage> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;

    let width = reader.info().width as usize;
    let height = reader.info().height as usize;
    let passes: &[Pass] = if reader.info().interlaced { &ADAM7 } else { &ONE_PASS };
    let channels = reader.output_color_type().0.samples();
    let columns = width.div_ceil(block);
    let rows = height.div_ceil(block);

    // Colours are weighted by their opacity, so that those of clear pixels do not show.
    let mut sums = vec![[0u32; 4]; columns * rows];
    for &[left, top, across, down] in passes.iter().filter(|pass| pass[0] < width) {
        for y in (top..height).step_by(down) {
            let sums = &mut sums[y / block * columns..][..columns];
            let row = reader.next_row().ok()??;
            for (x, pixel) in (left..width).step_by(across).zip(row.data().chunks_exact(channels)) {
                let (red, green, blue, alpha) = match *pixel {
                    [gray, alpha] => (gray, gray, gray, u32::from(alpha)),
                    [red, green, blue, alpha] => (red, green, blue, u32::from(alpha)),
                    _ => return None,
                };
                let sum = &mut sums[x / block];
                sum[0] += u32::from(red) * alpha;
                sum[1] += u32::from(green) * alpha;
                sum[2] += u32::from(blue) * alpha;
                sum[3] += alpha;
            }
        }
    }

    Some(RgbaImage::from_fn(columns as u32, rows as u32, |column, row| {
        let column = column as usize;
        let row = row as usize;
        let count = block.min(width - column * block) * block.min(height - row * block);
        let [red, green, blue, alpha] = sums[row * columns + column];
        let mean = |sum: u32| sum.checked_div(alpha).unwrap_or(0) as u8;
        [mean(red), mean(green), mean(blue), (alpha / count as u32) as u8].into()
    }))
}
