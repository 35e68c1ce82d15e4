//! The part of a photo that goes on the board.

use engine::Size;
use image::DynamicImage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The frame has this board's shape.
    pub board: Size,
    /// At 1, it is as large as the photo allows.
    pub zoom: f64,
    /// From 0 at the photo's left and top to 1 at its right and bottom.
    pub place: [f64; 2],
}

impl Frame {
    /// Its left, top, width and height, in a photo of this width and height.
    pub fn area(self, [width, height]: [f64; 2]) -> [f64; 4] {
        let columns = f64::from(self.board.width());
        let rows = f64::from(self.board.height());
        let tile = (width / columns).min(height / rows) / self.zoom;
        let across = tile * columns;
        let down = tile * rows;
        [(width - across) * self.place[0], (height - down) * self.place[1], across, down]
    }

    /// The frame after the photo has been dragged under it by so many tiles.
    #[must_use]
    pub fn dragged(self, photo: [f64; 2], tiles: [f64; 2]) -> Self {
        let [_, _, width, height] = self.area(photo);
        let tile = width / f64::from(self.board.width());
        let frame = [width, height];
        let place = [0, 1].map(|axis| {
            let slack = (photo[axis] - frame[axis]).max(1.0);
            (self.place[axis] - tiles[axis] * tile / slack).clamp(0.0, 1.0)
        });
        Self { place, ..self }
    }

    pub fn cut_from(self, photo: &DynamicImage) -> DynamicImage {
        let [x, y, width, height] = self.area([photo.width(), photo.height()].map(f64::from));
        photo.crop_imm(x as u32, y as u32, (width as u32).max(1), (height as u32).max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIDDLE: [f64; 2] = [0.5, 0.5];

    #[test]
    fn the_photo_follows_a_drag_until_its_edge_meets_the_frame() {
        let photo = [800.0, 400.0];
        let frame = Frame { board: Size::default(), zoom: 2.0, place: MIDDLE };
        assert_eq!(frame.area(photo), [300.0, 100.0, 200.0, 200.0]);
        assert_eq!(frame.dragged(photo, [3.0, -9.0]).area(photo), [150.0, 200.0, 200.0, 200.0]);
    }

    #[test]
    fn something_is_left_of_even_one_pixel() {
        let frame = Frame { board: Size::clamped(2, 50), zoom: 4.0, place: [1.0, 1.0] };
        let cut = frame.cut_from(&DynamicImage::new_rgb8(1, 1));
        assert_eq!((cut.width(), cut.height()), (1, 1));
    }
}
