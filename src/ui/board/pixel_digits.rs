//! Numbers made of whole pixels, for when anti-aliasing is off. GTK's renderers smooth text
//! whatever the font options say.

use gtk::gdk;
use gtk::graphene::Rect;
use gtk::prelude::*;

const WIDTH: u8 = 4;
const HEIGHT: u8 = 7;

/// Each hexadecimal digit is one row of a glyph, from the top. Its highest bit is the left pixel.
const GLYPHS: [u32; 10] = [
    0x6999996, 0x2622227, 0x691248f, 0xe11611e, 0x999f111, 0xf88e11e, 0x688e996, 0xf112444,
    0x6996996, 0x6997116,
];

/// Draws `number` in the middle of `area`, at a size that suits `most_digits`.
pub fn draw(
    snapshot: &gtk::Snapshot,
    number: u16,
    most_digits: usize,
    area: &Rect,
    ink: &gdk::RGBA,
) {
    let span = |digits: usize| digits as f32 * f32::from(WIDTH + 1) - 1.0;
    let widest_pixel = area.width() * 0.8 / span(most_digits);
    let tallest_pixel = area.height() * 0.42 / f32::from(HEIGHT);
    let pixel = widest_pixel.min(tallest_pixel).floor().max(1.0);

    let text = number.to_string();
    let mut left = (area.center().x() - span(text.len()) * pixel / 2.0).round();
    let top = (area.center().y() - f32::from(HEIGHT) * pixel / 2.0).round();
    for digit in text.bytes() {
        let glyph = GLYPHS[usize::from(digit - b'0')];
        for column in 0..WIDTH {
            let lit: Vec<bool> = (0..HEIGHT).map(|row| is_lit(glyph, row, column)).collect();
            let x = left + f32::from(column) * pixel;

            // Pixels that touch are one rectangle, which keeps the render nodes few.
            let mut y = top;
            for run in lit.chunk_by(PartialEq::eq) {
                let length = run.len() as f32 * pixel;
                if run[0] {
                    snapshot.append_color(ink, &Rect::new(x, y, pixel, length));
                }
                y += length;
            }
        }
        left += f32::from(WIDTH + 1) * pixel;
    }
}

fn is_lit(glyph: u32, row: u8, column: u8) -> bool {
    let bit = (HEIGHT - row) * WIDTH - 1 - column;
    (glyph >> bit) & 1 == 1
}
