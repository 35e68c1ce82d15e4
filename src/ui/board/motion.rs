//! Where each tile is drawn while it catches up with the game.

use engine::input::{Drag, Point};
use engine::{Board, Cell, Millis, Push, Tile};

#[derive(Clone, Copy, Debug, Default)]
struct Slide {
    from: Point,
    to: Point,
    start: Millis,
    end: Millis,
}

impl Slide {
    fn resting(at: Point) -> Self {
        Self { from: at, to: at, start: 0, end: 0 }
    }

    fn place(&self, now: Millis) -> Point {
        if now >= self.end {
            return self.to;
        }
        let left = (self.end - now.max(self.start)) as f64 / (self.end - self.start).max(1) as f64;
        // Most of the way is covered early, so a tile never feels behind the hand.
        let left = left.powi(4);
        Point::new(
            self.to.x + (self.from.x - self.to.x) * left,
            self.to.y + (self.from.y - self.to.y) * left,
        )
    }
}

#[derive(Debug, Default)]
pub struct Motion {
    /// By [`Tile::index`].
    slides: Vec<Slide>,
    end: Millis,
}

impl Motion {
    pub fn at_rest(board: &Board) -> Self {
        let mut slides = vec![Slide::default(); board.size().area()];
        for (cell, tile) in board.tiles() {
            slides[tile.index()] = Slide::resting(corner(cell));
        }
        Self { slides, end: 0 }
    }

    /// Sends every tile on its way to where `board` and `drag` have it.
    pub fn follow(&mut self, board: &Board, drag: Option<Drag>, now: Millis, duration: Millis) {
        for (cell, tile) in board.tiles() {
            let Some(slide) = self.slides.get_mut(tile.index()) else { continue };
            let to = corner(cell);
            if let Some(drag) = drag
                && is_part_of(drag.push, cell, board.gap())
            {
                let (rows, columns) = drag.push.direction.delta();
                let x = to.x + f64::from(columns) * drag.progress;
                let y = to.y + f64::from(rows) * drag.progress;
                *slide = Slide::resting(Point::new(x, y));
            } else if slide.to != to {
                // A tile that turns a corner jumps to the end of its last slide, so that it never
                // moves diagonally.
                let shown = slide.place(now);
                let from = if shown.x == to.x || shown.y == to.y { shown } else { slide.to };
                *slide = Slide { from, to, start: now, end: now + duration };
                self.end = now + duration;
            }
        }
    }

    /// The tile's top left corner, in board units.
    pub fn place(&self, tile: Tile, now: Millis) -> Point {
        match self.slides.get(tile.index()) {
            Some(slide) => slide.place(now),
            None => Point::default(),
        }
    }

    pub fn is_moving(&self, now: Millis) -> bool {
        now < self.end
    }
}

fn corner(cell: Cell) -> Point {
    Point::new(cell.column.into(), cell.row.into())
}

fn is_part_of(push: Push, cell: Cell, gap: Cell) -> bool {
    Push::from_cell(cell, gap)
        .is_some_and(|part| part.direction == push.direction && part.tiles <= push.tiles)
}

#[cfg(test)]
mod tests {
    use engine::Direction;

    use super::*;

    fn places(motion: &Motion, now: Millis) -> [f64; 3] {
        [1, 2, 3].map(|number| motion.place(Tile::new(number).unwrap(), now).x)
    }

    #[test]
    fn a_dragged_line_follows_exactly_and_slides_back_from_there() {
        let board: Board = "1 2 3 0/4 5 6 7".parse().unwrap();
        let mut motion = Motion::at_rest(&board);
        let drag = Drag { push: Push { direction: Direction::Right, tiles: 2 }, progress: 0.25 };
        motion.follow(&board, Some(drag), 1000, 300);
        assert_eq!(places(&motion, 1000), [0.0, 1.25, 2.25]);
        assert!(!motion.is_moving(1000));

        motion.follow(&board, None, 2000, 300);
        assert_eq!(places(&motion, 2000), [0.0, 1.25, 2.25]);
        assert_eq!(places(&motion, 2300), [0.0, 1.0, 2.0]);
        assert!(motion.is_moving(2299) && !motion.is_moving(2300));
    }
}
