//! Where the tiles lie within the widget.

use engine::Size;
use engine::input::Point;
use gtk::graphene::Rect;

/// All lengths are whole pixels, so that edges stay crisp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: Size,
    /// The top left corner of the first cell.
    pub x: f32,
    pub y: f32,
    /// The side of a cell.
    pub pitch: f32,
    /// From a cell's edge to its tile's.
    pub inset: f32,
    /// From the outer cells to the tray's edge.
    pub rim: f32,
}

/// The rim as a share of the pitch.
const RIM: f32 = 0.05;
const MIN_RIM: f32 = 2.0;

impl Layout {
    /// The largest board that fits, centred.
    pub fn fit(size: Size, width: i32, height: i32) -> Self {
        let fitting = |length: i32, cells: u8| {
            let length = length as f32;
            let cells = f32::from(cells);
            (length / (cells + 2.0 * RIM)).min((length - 2.0 * MIN_RIM) / cells)
        };
        let pitch = fitting(width, size.width()).min(fitting(height, size.height()));
        Self::centred(size, pitch.floor().max(1.0), width, height)
    }

    /// A board with cells of `pitch`, whether it fits or not.
    pub fn centred(size: Size, pitch: f32, width: i32, height: i32) -> Self {
        let margin =
            |length: i32, cells: u8| ((length as f32 - pitch * f32::from(cells)) / 2.0).floor();
        Self {
            size,
            x: margin(width, size.width()),
            y: margin(height, size.height()),
            pitch,
            inset: (pitch * 0.028).round().clamp(1.0, 6.0),
            rim: (pitch * RIM).floor().max(MIN_RIM),
        }
    }

    /// The width and height of a widget that just holds the tray.
    pub fn extent(&self) -> (i32, i32) {
        (self.tray().width() as i32 + 2, self.tray().height() as i32 + 2)
    }

    /// All the cells together.
    pub fn cells(&self) -> Rect {
        let columns = f32::from(self.size.width());
        let rows = f32::from(self.size.height());
        Rect::new(self.x, self.y, self.pitch * columns, self.pitch * rows)
    }

    pub fn tray(&self) -> Rect {
        self.cells().inset_r(-self.rim, -self.rim)
    }

    /// The cell-sized square whose top left corner is at `place`.
    pub fn square(&self, place: Point) -> Rect {
        let x = place.x as f32 * self.pitch;
        let y = place.y as f32 * self.pitch;
        Rect::new(self.x + x.round(), self.y + y.round(), self.pitch, self.pitch)
    }

    pub fn cell(&self, cell: engine::Cell) -> Rect {
        self.square(Point::new(cell.column.into(), cell.row.into()))
    }

    pub fn corner_radius(&self) -> f32 {
        (self.pitch * 0.11).round().clamp(2.0, 20.0)
    }

    /// The tray's corners follow those of the tiles in them.
    pub fn tray_radius(&self) -> f32 {
        self.corner_radius() + self.inset + self.rim
    }

    /// A point of the widget in board units.
    pub fn locate(&self, x: f32, y: f32) -> Point {
        Point::new(((x - self.x) / self.pitch).into(), ((y - self.y) / self.pitch).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_fits_its_widget() {
        for (columns, rows) in [(2, 2), (4, 4), (3, 10), (20, 2), (20, 20), (50, 50)] {
            for (width, height) in [(336, 336), (120, 700), (1900, 901)] {
                let tray = Layout::fit(Size::clamped(columns, rows), width, height).tray();
                let widget = Rect::new(0.0, 0.0, width as f32, height as f32);
                assert!(widget.contains_rect(&tray), "{columns}x{rows} in {width}x{height}");
            }
        }
    }
}
