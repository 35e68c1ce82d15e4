//! What tiles that lie close together count for, by the way that each has to go home.
//!
//! A pattern is a pair of cells or a 2×2 square, with what is on them. It says nothing of where it
//! lies, so one table serves every board and goal. Patterns that hold the gap count for nothing,
//! so a move changes only those around its tile.

use std::array;
use std::sync::LazyLock;

use super::frame::{Frame, Tiles, WALL};

/// Rows down and columns to the right.
type Offset = [i8; 2];

/// Where the other cell of a pair can lie. The first eight go round the cell, from the top left.
#[rustfmt::skip]
const AROUND: &[Offset] = &[
    [-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1],
    [-2, 0], [0, 2], [2, 0], [0, -2], [-3, 0], [0, 3], [3, 0], [0, -3],
];

const IN_PAIR: Ways = Ways { reach: 3 };
const IN_SQUARE: Ways = Ways { reach: 1 };
const PAIRS: usize = IN_PAIR.count().pow(2) * AROUND.len();
const SQUARES: usize = IN_SQUARE.count().pow(4);
/// A power of two, which spares look-ups a bounds check.
const TABLE_LENGTH: usize = (PAIRS + SQUARES).next_power_of_two();

/// Numbers the contents of a cell: a tile's way home, the wall or the gap.
#[derive(Clone, Copy)]
struct Ways {
    /// Longer ways along an axis count as this long.
    reach: i8,
}

impl Ways {
    const fn side(self) -> usize {
        2 * self.reach as usize + 1
    }

    const fn wall(self) -> usize {
        self.side().pow(2)
    }

    const fn gap(self) -> usize {
        self.wall() + 1
    }

    const fn count(self) -> usize {
        self.wall() + 2
    }

    fn number(self, way: Offset) -> usize {
        let [row, column] = way.map(|steps| steps.clamp(-self.reach, self.reach) + self.reach);
        row as usize * self.side() + column as usize
    }

    /// The number that `other` has for the same contents, once `change` is made to a tile's way.
    fn convert(self, number: usize, other: Self, change: impl Fn(Offset) -> Offset) -> usize {
        if number >= self.wall() {
            return number - self.wall() + other.wall();
        }
        let way = [number / self.side(), number % self.side()];
        other.number(change(way.map(|steps| steps as i8 - self.reach)))
    }
}

#[inline]
fn pair(own: usize, other_at: usize, other: usize) -> usize {
    (own * AROUND.len() + other_at) * IN_PAIR.count() + other
}

/// The ways are in reading order.
#[inline]
fn square(ways: [usize; 4]) -> usize {
    PAIRS + ways.into_iter().fold(0, |number, way| number * IN_SQUARE.count() + way)
}

/// Three patterns that must weigh the same as this one. Applied again and again, they lead to all
/// of its mirror images. `None` if it holds the gap.
fn images(pattern: usize) -> Option<[usize; 3]> {
    if pattern < PAIRS { pair_images(pattern) } else { square_images(pattern) }
}

/// The pair transposed, flipped, and read from its other end.
fn pair_images(pattern: usize) -> Option<[usize; 3]> {
    let other = pattern % IN_PAIR.count();
    let rest = pattern / IN_PAIR.count();
    let offset = AROUND[rest % AROUND.len()];
    let own = rest / AROUND.len();
    if own == IN_PAIR.gap() || other == IN_PAIR.gap() {
        return None;
    }

    let index_of = |offset| AROUND.iter().position(|&known| known == offset);
    let image = |mirror: fn(Offset) -> Offset| {
        let own = IN_PAIR.convert(own, IN_PAIR, mirror);
        let other = IN_PAIR.convert(other, IN_PAIR, mirror);
        Some(pair(own, index_of(mirror(offset))?, other))
    };
    let reversed = pair(other, index_of(offset.map(|steps| -steps))?, own);
    Some([image(transposed)?, image(flipped)?, reversed])
}

/// The square transposed, flipped, and as it is.
fn square_images(pattern: usize) -> Option<[usize; 3]> {
    let count = IN_SQUARE.count();
    let ways = [3, 2, 1, 0].map(|place| (pattern - PAIRS) / count.pow(place) % count);
    if ways.contains(&IN_SQUARE.gap()) {
        return None;
    }

    let image = |ways: [usize; 4], mirror: fn(Offset) -> Offset| {
        square(ways.map(|way| IN_SQUARE.convert(way, IN_SQUARE, mirror)))
    };
    let [a, b, c, d] = ways;
    Some([image([a, c, b, d], transposed), image([c, d, a, b], flipped), pattern])
}

fn transposed([rows, columns]: Offset) -> Offset {
    [columns, rows]
}

fn flipped([rows, columns]: Offset) -> Offset {
    [-rows, columns]
}

/// By pattern: which weight it shares with its images. Those that hold the gap have none.
static WEIGHT_INDEXES: LazyLock<Vec<Option<u16>>> = LazyLock::new(|| {
    let mut indexes = vec![None; PAIRS + SQUARES];
    let mut count = 0;
    for first in 0..indexes.len() {
        let mut open = vec![first];
        while let Some(pattern) = open.pop() {
            if indexes[pattern].is_none()
                && let Some(images) = images(pattern)
            {
                indexes[pattern] = Some(count);
                open.extend(images);
            }
        }
        if indexes[first] == Some(count) {
            count += 1;
        }
    }
    indexes
});

/// What each pattern counts for.
pub struct Patterns(Box<[i16; TABLE_LENGTH]>);

impl Patterns {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Patterns> =
            LazyLock::new(|| Patterns::new(&Patterns::read_weights(include_str!("patterns.txt"))));
        &FITTED
    }

    /// The numbers in `text`, and 0 for each weight that it lacks.
    pub fn read_weights(text: &str) -> Vec<f32> {
        let count = match WEIGHT_INDEXES.iter().flatten().max() {
            Some(&last) => usize::from(last) + 1,
            None => 0,
        };
        let mut numbers = text.split_whitespace().map(|number| number.parse().unwrap_or(0.0));
        (0..count).map(|_| numbers.next().unwrap_or(0.0)).collect()
    }

    pub fn new(weights: &[f32]) -> Self {
        let weight = |pattern| weights.get(Self::weight_index(pattern)?).copied();
        Self(Box::new(array::from_fn(|pattern| weight(pattern).unwrap_or(0.0).round() as i16)))
    }

    pub(super) fn weight_index(pattern: usize) -> Option<usize> {
        WEIGHT_INDEXES.get(pattern).copied().flatten().map(usize::from)
    }

    pub(super) fn total(&self, finder: &Finder, tiles: &Tiles) -> i32 {
        let mut sum = 0;
        finder.all(tiles, |pattern| sum += i32::from(self.0[pattern % TABLE_LENGTH]));
        sum
    }

    /// The part of the total that goes with the tile on `cell`.
    #[inline]
    pub(super) fn covering(&self, finder: &Finder, tiles: &Tiles, cell: u8) -> i32 {
        let mut sum = 0;
        finder.covering(tiles, cell, |pattern| sum += i32::from(self.0[pattern % TABLE_LENGTH]));
        sum
    }
}

/// Finds the patterns in the positions of one frame.
pub struct Finder<'a> {
    pub frame: &'a Frame,
    length: u16,
    /// By cell: the cells of [`AROUND`], or a cell of the wall.
    around: [[u8; AROUND.len()]; 256],
    /// By tile, then by cell: its number in a pair.
    ways: Box<[u8; 1 << 16]>,
    /// By a number in a pair: that in a square.
    in_square: [u8; 256],
}

impl<'a> Finder<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        let mut finder = Self {
            frame,
            length: frame.length() as u16,
            around: [[WALL; AROUND.len()]; 256],
            ways: Box::new([IN_PAIR.wall() as u8; 1 << 16]),
            in_square: array::from_fn(|way| IN_PAIR.convert(way, IN_SQUARE, |way| way) as u8),
        };

        for cell in frame.cells() {
            for other in frame.cells() {
                let way = [0, 1]
                    .map(|axis| frame.place(other)[axis] as i8 - frame.place(cell)[axis] as i8);
                if let Some(at) = AROUND.iter().position(|&offset| offset == way) {
                    finder.around[usize::from(cell)][at] = other;
                }
                let number = if other == frame.blank { IN_PAIR.gap() } else { IN_PAIR.number(way) };
                finder.ways[finder.way_index(other, cell)] = number as u8;
            }
        }
        finder
    }

    /// Shows `visit` each pattern that covers `cell`.
    #[inline]
    pub fn covering(&self, tiles: &Tiles, cell: u8, mut visit: impl FnMut(usize)) {
        let way = |cell: u8| usize::from(self.ways[self.way_index(tiles[usize::from(cell)], cell)]);
        let own = way(cell);
        let around = &self.around[usize::from(cell)];

        // The eight nearest cells are noted on the way, for the four squares that the cell is in.
        let mut ring = [0; 8];
        for (at, &other) in around.iter().enumerate() {
            let other = way(other);
            visit(pair(own, at, other));
            if let Some(slot) = ring.get_mut(at) {
                *slot = usize::from(self.in_square[other]);
            }
        }

        let own = usize::from(self.in_square[own]);
        let [nw, n, ne, e, se, s, sw, w] = ring;
        for ways in [[nw, n, w, own], [n, ne, own, e], [w, own, sw, s], [own, e, s, se]] {
            visit(square(ways));
        }
    }

    /// Shows `visit` each pattern of a position once, and some that hold the gap.
    pub fn all(&self, tiles: &Tiles, mut visit: impl FnMut(usize)) {
        let mut rest = *tiles;
        for cell in self.frame.cells() {
            self.covering(&rest, cell, &mut visit);
            // The cell is turned into a gap, so that its patterns do not count again from their other
            // cells.
            rest[usize::from(cell)] = self.frame.blank;
        }
    }

    #[inline]
    fn way_index(&self, tile: u8, cell: u8) -> usize {
        usize::from(u16::from(tile) * self.length + u16::from(cell))
    }
}

#[cfg(test)]
mod tests {
    use engine::{Board, Classic, Goal, Size};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::Region;

    fn total(position: &Board, goal: Board) -> i32 {
        let goal = Goal::from_board(goal);
        let frame = Frame::new(Region::whole(goal.size()), &goal);
        Patterns::fitted().total(&Finder::new(&frame), &frame.encode(position, &goal).0)
    }

    fn turned(board: &Board) -> Board {
        let text = board.to_string();
        let rows: Vec<Vec<&str>> = text.split('/').map(|row| row.split(' ').collect()).collect();
        let column = |at: usize| rows.iter().rev().map(|row| row[at]).collect::<Vec<_>>().join(" ");
        (0..rows[0].len()).map(column).collect::<Vec<_>>().join("/").parse().unwrap()
    }

    #[test]
    fn the_file_has_a_number_for_each_weight() {
        let numbers = include_str!("patterns.txt").split_whitespace();
        let numbers: Vec<f32> = numbers.map(|text| text.parse().unwrap()).collect();
        assert_eq!(numbers.len(), Patterns::read_weights("").len());
    }

    #[test]
    fn a_turned_puzzle_counts_for_the_same() {
        let rng = &mut StdRng::seed_from_u64(2);
        for (width, height) in [(3, 2), (5, 5), (14, 7)] {
            let goal = Goal::with_random_missing(&Classic, Size::clamped(width, height), rng);
            let position = goal.shuffle(rng);
            let goal = goal.board();
            let upright = total(&position, goal.clone());
            assert_eq!(total(&turned(&position), turned(goal)), upright);
            assert_ne!(total(goal, goal.clone()), upright);
        }
    }
}
