//! How far a position looks from solved, as look-up tables made from the weights.

use std::array;

use engine::Direction;

use super::frame::{Frame, Tiles, WALL};
use super::weights::{Term::*, Terms, Weights};

/// Scores count in these parts of a unit of weight.
const ONE: f32 = 128.0;

/// Homes are coded so that the difference of two codes tells how they lie to each other.
const CODE_STRIDE: i16 = 32;
/// The code of the gap and the wall. Its differences lead to entries that are zero.
const NO_TILE: i16 = 1000;
const DIFFERENCES: usize = 2048;

/// What a tile, or the gap, counts for on a cell, whatever is around it.
#[derive(Clone, Copy, Default)]
pub struct Alone {
    pub score: i32,
    /// The steps from home; 0 for the gap.
    pub steps: i32,
}

pub struct Score<'a> {
    frame: &'a Frame,
    length: usize,
    /// By tile, then by cell.
    alone: Vec<Alone>,
    codes: [i16; 256],
    /// By the difference of a neighbour's code and a tile's, then by the neighbour's side.
    pairs: Box<[[i16; 4]; DIFFERENCES]>,
    /// By tile: its share in a conflict in its row, and in its column.
    conflicts: [[i16; 2]; 256],
    /// By cell and side: what its tile's coming home adds if that neighbour is away, or is home.
    borders: [[[i16; 2]; 4]; 256],
    next_move: i32,
}

/// Where a cell lies. The measures are about 0 for an average cell.
#[derive(Clone, Copy, Default)]
struct Site {
    far: f32,
    outward: f32,
    /// Whether its row, and its column, is an outer one, as 0 or 1.
    outer: [f32; 2],
}

impl Site {
    fn new(frame: &Frame, cell: u8) -> Self {
        let (sides, place) = (frame.sides().map(f32::from), frame.place(cell).map(f32::from));
        let side = (sides[0] + sides[1]) / 2.0;
        let [rows, columns] = frame.apart(cell, frame.blank).map(f32::from);
        let off_middle = |axis: usize| ((place[axis] - (sides[axis] - 1.0) / 2.0) / side).powi(2);
        Self {
            far: rows.hypot(columns) / side - 0.6,
            outward: 3.0 * (off_middle(0) + off_middle(1)) - 0.5,
            outer: [0, 1].map(|at| (place[at] == 0.0 || place[at] == sides[at] - 1.0).into()),
        }
    }
}

impl<'a> Score<'a> {
    /// `left` is 1 at the start of a solve, and 0 at its end.
    pub fn new(frame: &'a Frame, weights: &Weights, left: f32) -> Self {
        let terms = weights.at(left);
        let mut sites = [Site::default(); 256];
        frame.cells().for_each(|cell| sites[usize::from(cell)] = Site::new(frame, cell));
        let mut score = Self {
            frame,
            length: frame.length(),
            alone: alone(frame, &sites, &terms, left),
            codes: [NO_TILE; 256],
            pairs: pairs(frame, &terms),
            conflicts: [[0; 2]; 256],
            borders: [[[0; 2]; 4]; 256],
            next_move: (terms[NextMove] * ONE) as i32,
        };
        let tiles = || frame.cells().filter(|&tile| tile != frame.blank);
        for tile in tiles() {
            let ([row, column], at) = (frame.place(tile).map(i16::from), usize::from(tile));
            score.codes[at] = row * CODE_STRIDE + column;
            score.conflicts[at] = sites[at].outer.map(|outer| {
                let far = terms[ConflictFar] * sites[at].far;
                ((terms[Conflict] + terms[ConflictOnEdge] * outer + far) / 2.0 * ONE) as i16
            });
        }
        let border = |home: u8, away: u8| {
            let [home, away] = [home, away].map(|cell| sites[usize::from(cell)]);
            let rise = (away.far + away.outward - home.far - home.outward).signum();
            ((terms[Border] + terms[BorderOutward] * rise) * ONE) as i16
        };
        for tile in tiles() {
            score.borders[usize::from(tile)] = frame.neighbours(tile).map(|other| {
                let is_tile = score.codes[usize::from(other)] != NO_TILE;
                if is_tile { [border(tile, other), -border(other, tile)] } else { [0, 0] }
            });
        }
        score
    }

    /// The score of a position, from scratch.
    pub fn total(&self, tiles: &Tiles) -> i32 {
        // What two tiles share is met from both of them.
        let (mut own, mut shared) = (0, 0);
        for cell in self.frame.cells() {
            let tile = tiles[usize::from(cell)];
            own += self.alone(tile, cell).score;
            if tile == self.frame.blank {
                continue;
            }
            shared += self.pairs(tiles, tile, cell);
            for axis in [0, 1] {
                if self.frame.place(tile)[axis] == self.frame.place(cell)[axis] {
                    shared += self.conflicts(tiles, tile, cell, axis);
                }
            }
            if tile == cell {
                let sides =
                    self.frame.neighbours(cell).into_iter().zip(self.borders[cell as usize]);
                let open = sides.filter(|&(other, _)| tiles[usize::from(other)] != other);
                own += open.map(|(_, border)| i32::from(border[0])).sum::<i32>();
            }
        }
        own + shared / 2
    }

    /// What it changes for `tile` and the gap alone, that the tile slides between two cells.
    #[inline]
    pub fn own_change(&self, tile: u8, from: u8, to: u8) -> Alone {
        let (before, after) = (self.alone(tile, from), self.alone(tile, to));
        let gap = |cell| self.alone(self.frame.blank, cell).score;
        let score = after.score - before.score + gap(from) - gap(to);
        Alone { score, steps: after.steps - before.steps }
    }

    /// The expected change of the whole score, given the [`Score::own_change`].
    #[inline]
    pub fn expected(&self, own_change: i32) -> i32 {
        own_change * self.next_move / ONE as i32
    }

    /// The rest of the change, when a tile slides into the gap on `to`.
    #[inline]
    pub fn shared_change(&self, tiles: &Tiles, to: u8, direction: Direction) -> i32 {
        let from = self.frame.source(to, direction);
        let tile = tiles[usize::from(from)];
        // In `tiles`, the tile is still its own neighbour.
        let itself = i32::from(self.pairs[0][direction as usize]);
        let change = self.pairs(tiles, tile, to) - itself - self.pairs(tiles, tile, from);
        // A tile that moves up or down changes its row, and keeps its order in its column.
        let axis = direction as usize / 2;
        let line = |cell| self.frame.place(cell)[axis];
        let in_home_line = |cell| {
            let borders = if tile == cell { self.borders(tiles, cell) } else { 0 };
            self.conflicts(tiles, tile, cell, axis) + borders
        };
        if line(tile) == line(to) {
            change + in_home_line(to)
        } else if line(tile) == line(from) {
            change - in_home_line(from)
        } else {
            change
        }
    }

    #[inline]
    pub fn alone(&self, tile: u8, cell: u8) -> Alone {
        self.alone[usize::from(tile) * self.length + usize::from(cell)]
    }

    #[inline]
    fn pairs(&self, tiles: &Tiles, tile: u8, cell: u8) -> i32 {
        let (code, neighbours) = (self.codes[usize::from(tile)], self.frame.neighbours(cell));
        let pair = |side: usize| {
            let other = self.codes[usize::from(tiles[usize::from(neighbours[side])])];
            i32::from(self.pairs[(other - code) as usize % DIFFERENCES][side])
        };
        pair(0) + pair(1) + pair(2) + pair(3)
    }

    /// For a tile on `cell`, which is in its home row (axis 0) or column (axis 1).
    #[inline]
    fn conflicts(&self, tiles: &Tiles, tile: u8, cell: u8, axis: usize) -> i32 {
        let step = if axis == 0 { 1 } else { self.frame.stride() };
        let (place, share) = (self.frame.place(cell), self.conflicts[usize::from(tile)][axis]);
        let (mut other_cell, mut sum) = (cell - place[1 - axis] * step, 0);
        for _ in 0..self.frame.sides()[1 - axis] {
            let other = tiles[usize::from(other_cell)];
            let is_conflict = (self.frame.place(other)[axis] == place[axis])
                & (other != self.frame.blank)
                & (other != tile)
                & ((other < tile) != (other_cell < cell));
            sum += i32::from(is_conflict)
                * i32::from(share + self.conflicts[usize::from(other)][axis]);
            other_cell += step;
        }
        sum
    }

    #[inline]
    fn borders(&self, tiles: &Tiles, cell: u8) -> i32 {
        let sides = self.frame.neighbours(cell).into_iter().zip(&self.borders[usize::from(cell)]);
        let is_home = |other: u8| usize::from(tiles[usize::from(other)] == other && other != WALL);
        sides.map(|(other, border)| i32::from(border[is_home(other)])).sum()
    }
}

fn alone(frame: &Frame, sites: &[Site; 256], terms: &Terms, left: f32) -> Vec<Alone> {
    let ([height, width], length) = (frame.sides().map(usize::from), frame.length());
    // A step counts about the same at the typical distance, whatever the power and the board.
    let typical = ((height + width) as f32 / 12.0 * (1.0 + 1.5 * left)).max(1.0);
    let power = terms[Power].max(0.5);
    let unit = typical.powf(power - 1.0) * power / 1.6;
    let by_offset = |offset: usize| {
        let (rows, columns) = ((offset / width) as f32, (offset % width) as f32);
        let steps = rows + columns;
        let distance = steps + terms[Euclidean] * (rows.hypot(columns) - steps);
        let in_line = if rows * columns == 0.0 { steps.min(3.0) / 2.0 } else { 0.0 };
        distance.powf(power) / unit
            + terms[FirstStep] * steps.min(1.0)
            + terms[FirstTwoSteps] * steps.min(2.0)
            + terms[InLine] * in_line
    };
    let by_offset: Vec<f32> = (0..height * width).map(by_offset).collect();
    let by_cell = |cell: u8| {
        let site = sites[usize::from(cell)];
        (cell, (terms[CellFar] * site.far + terms[CellOutward] * site.outward).exp())
    };
    let by_cell: Vec<(u8, f32)> = frame.cells().map(by_cell).collect();

    let mut table = vec![Alone::default(); length * length];
    for tile in frame.cells() {
        let Site { far, outward, outer } = sites[usize::from(tile)];
        let (edge, corner) = (outer[0].max(outer[1]), outer[0] * outer[1]);
        let by_home = (terms[HomeFar] * far
            + terms[HomeFarSquared] * far * far
            + terms[HomeOnEdge] * edge
            + terms[HomeInCorner] * corner
            + terms[HomeOutward] * outward)
            .exp();
        let away = terms[AwayFar] * far + terms[AwayOnEdge] * edge + terms[AwayInCorner] * corner;
        let step = terms[StepFar] * far + terms[StepOutward] * outward;
        for &(cell, factor) in by_cell.iter().filter(|&&(cell, _)| cell != tile) {
            let [rows, columns] = frame.apart(tile, cell).map(usize::from);
            let steps = (rows + columns) as i32;
            let score =
                by_home * factor * by_offset[rows * width + columns] + away + step * steps as f32;
            table[usize::from(tile) * length + usize::from(cell)] =
                Alone { score: (score * ONE) as i32, steps };
        }
    }
    for (entry, site) in table[usize::from(frame.blank) * length..][..length].iter_mut().zip(sites)
    {
        let score = terms[GapFar] * site.far + terms[GapOutward] * site.outward;
        *entry = Alone { score: (score * ONE) as i32, steps: 0 };
    }
    table
}

fn pairs(frame: &Frame, terms: &Terms) -> Box<[[i16; 4]; DIFFERENCES]> {
    // The neighbour's home lies `along` the line towards the neighbour, and `across` it.
    let pair = |along: i16, across: i16| {
        let close = match (along, across.abs()) {
            (1, 0) => -terms[PairInOrder],
            (-1, 0) => terms[PairSwapped],
            (0, 1) => terms[PairTurned],
            _ => 0.0,
        };
        let apart = f32::from(((along - 1).abs() + across.abs()).min(5) - 3);
        let reversed = if along < 0 { terms[PairReversed] } else { 0.0 };
        ((close + terms[PairApart] * apart + reversed) * ONE) as i16
    };
    let [height, width] = frame.sides().map(i16::from);
    let mut table = Box::new(array::from_fn(|_| [0; 4]));
    for rows in 1 - height..height {
        for columns in 1 - width..width {
            table[(rows * CODE_STRIDE + columns) as usize % DIFFERENCES] = [
                pair(rows, columns),
                pair(-rows, columns),
                pair(columns, rows),
                pair(-columns, rows),
            ];
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use engine::{Goal, Size, Spiral};
    use rand::seq::IndexedRandom;
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::Region;

    #[test]
    fn the_changes_add_up_to_the_total() {
        let rng = &mut StdRng::seed_from_u64(1);
        for (width, height) in [(2, 2), (5, 3), (4, 7), (12, 12)] {
            let goal = Goal::with_random_missing(&Spiral, Size::clamped(width, height), rng);
            let frame = Frame::new(Region::whole(goal.size()), &goal);
            let score = Score::new(&frame, &Weights::for_area(goal.size().area()), 0.3);
            let mut board = goal.board().clone();
            for _ in 0..2000 {
                let (tiles, gap) = frame.encode(&board, &goal);
                let direction = *Direction::ALL.choose(rng).unwrap();
                if board.slide(direction) {
                    let (after, from) = frame.encode(&board, &goal);
                    let change = score.own_change(tiles[usize::from(from)], from, gap).score
                        + score.shared_change(&tiles, gap, direction);
                    assert_eq!(score.total(&tiles) + change, score.total(&after), "{board}");
                }
            }
        }
    }
}
