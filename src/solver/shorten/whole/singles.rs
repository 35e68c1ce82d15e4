//! What each tile counts for by itself, as a look-up table made from the weights.

use super::frame::{Frame, Tiles};
use super::weights::{Term::*, Terms, Weights};

/// Scores count in these parts of a unit of weight.
pub const ONE: f32 = 128.0;

/// What a tile, or the gap, counts for on a cell, whatever is around it.
#[derive(Clone, Copy, Default)]
pub struct Alone {
    pub score: i32,
    /// The steps from home; 0 for the gap.
    pub steps: i32,
}

pub struct Singles<'a> {
    frame: &'a Frame,
    length: usize,
    /// By tile, then by cell.
    alone: Vec<Alone>,
}

/// Where a cell lies. The measures are about 0 for an average cell.
#[derive(Clone, Copy, Default)]
struct Site {
    /// How far it is from the gap's home.
    far: f32,
    /// How far it is from the middle of the board.
    outward: f32,
    /// Whether its row, and its column, is an outer one, as 0 or 1.
    outer: [f32; 2],
}

impl Site {
    fn new(frame: &Frame, cell: u8) -> Self {
        let sides = frame.sides().map(f32::from);
        let place = frame.place(cell).map(f32::from);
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

impl<'a> Singles<'a> {
    /// `left` is 1 at the start of a solve, and 0 at its end.
    pub fn new(frame: &'a Frame, weights: &Weights, left: f32) -> Self {
        let mut sites = [Site::default(); 256];
        for cell in frame.cells() {
            sites[usize::from(cell)] = Site::new(frame, cell);
        }

        let alone = score_table(frame, &sites, &weights.at(left), left);
        Self { frame, length: frame.length(), alone }
    }

    pub fn total(&self, tiles: &Tiles) -> i32 {
        self.frame.cells().map(|cell| self.alone(tiles[usize::from(cell)], cell).score).sum()
    }

    /// How the score and the steps change when `tile` slides from one cell into the gap on another.
    #[inline]
    pub fn change(&self, tile: u8, from: u8, to: u8) -> Alone {
        let before = self.alone(tile, from);
        let after = self.alone(tile, to);
        let gap = |cell| self.alone(self.frame.blank, cell).score;
        let score = after.score - before.score + gap(from) - gap(to);
        Alone { score, steps: after.steps - before.steps }
    }

    #[inline]
    fn alone(&self, tile: u8, cell: u8) -> Alone {
        self.alone[usize::from(tile) * self.length + usize::from(cell)]
    }
}

/// What a tile's distance from home counts for, by the rows and then the columns between them.
fn distance_scores(frame: &Frame, terms: &Terms, left: f32) -> Vec<f32> {
    let [height, width] = frame.sides().map(usize::from);

    // A step counts about the same at the typical distance, whatever the power and the board.
    let typical = ((height + width) as f32 / 12.0 * (1.0 + 1.5 * left)).max(1.0);
    let power = terms[Power].max(0.5);
    let unit = typical.powf(power - 1.0) * power / 1.6;

    let by_offset = |offset: usize| {
        let rows = (offset / width) as f32;
        let columns = (offset % width) as f32;
        let steps = rows + columns;
        let distance = steps + terms[Euclidean] * (rows.hypot(columns) - steps);
        let in_line = if rows * columns == 0.0 { steps.min(3.0) / 2.0 } else { 0.0 };
        distance.powf(power) / unit
            + terms[FirstStep] * steps.min(1.0)
            + terms[FirstTwoSteps] * steps.min(2.0)
            + terms[InLine] * in_line
    };
    (0..height * width).map(by_offset).collect()
}

/// What each tile, and the gap, counts for on each cell.
fn score_table(frame: &Frame, sites: &[Site; 256], terms: &Terms, left: f32) -> Vec<Alone> {
    let width = usize::from(frame.sides()[1]);
    let length = frame.length();
    let by_offset = distance_scores(frame, terms, left);
    let by_cell = |cell: u8| {
        let site = sites[usize::from(cell)];
        (cell, (terms[CellFar] * site.far + terms[CellOutward] * site.outward).exp())
    };
    let by_cell: Vec<(u8, f32)> = frame.cells().map(by_cell).collect();

    let mut table = vec![Alone::default(); length * length];
    for tile in frame.cells() {
        let Site { far, outward, outer } = sites[usize::from(tile)];
        let edge = outer[0].max(outer[1]);
        let corner = outer[0] * outer[1];
        let by_home = (terms[Scale]
            + terms[HomeFar] * far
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

    let gap_entries = &mut table[usize::from(frame.blank) * length..][..length];
    for (entry, site) in gap_entries.iter_mut().zip(sites) {
        let score = terms[GapFar] * site.far + terms[GapOutward] * site.outward;
        *entry = Alone { score: (score * ONE) as i32, steps: 0 };
    }
    table
}
