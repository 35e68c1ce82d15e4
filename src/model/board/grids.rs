//! The colours of the "grids" method, by which large boards are solved.
//!
//! The board is halved again and again. A region's tiles are first sorted into its halves, and then
//! each half is dealt with in turn. Each of these steps is a level.

use engine::{Board, Cell, ColorScheme, Goal, Recording, Size, Tint};
use solver::Region;

/// A side that is shorter than this is not halved.
const SHORTEST_HALVED: u8 = 7;
/// The colour groups of the first and the second half. The two pairs alternate with the depth, so
/// that a tile's bar differs from the tile.
const HALF_GROUPS: [[u8; 2]; 2] = [[0, 3], [2, 1]];

/// A region to be sorted into its halves or, if it has none, to be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Level {
    region: Region,
    /// How many halvings have led to it.
    depth: usize,
}

impl Level {
    /// Its halves in the order of play, in which the half where the gap belongs comes last.
    fn halves(self, goal: &Goal) -> Option<[Self; 2]> {
        let region = self.region;
        let width = region.width();
        let height = region.height();

        // Rows are halved first, also in a region that an odd side has left one column too wide.
        let mut halves = if height >= SHORTEST_HALVED && width <= height + 1 {
            let top = region.top + height.div_ceil(2);
            [Region { bottom: top - 1, ..region }, Region { top, ..region }]
        } else if width >= SHORTEST_HALVED {
            let left = region.left + width.div_ceil(2);
            [Region { right: left - 1, ..region }, Region { left, ..region }]
        } else {
            return None;
        };

        halves.sort_by_key(|half| half.contains(goal.board().gap()));
        Some(halves.map(|region| Self { region, depth: self.depth + 1 }))
    }

    /// Adds this level and all within it, in the order of play.
    fn list(self, goal: &Goal, levels: &mut Vec<Self>) {
        levels.push(self);
        for half in self.halves(goal).into_iter().flatten() {
            half.list(goal, levels);
        }
    }

    fn half_with(self, home: Cell, goal: &Goal) -> Option<Self> {
        self.halves(goal)?.into_iter().find(|half| half.region.contains(home))
    }

    fn tint(self, home: Cell, goal: &Goal) -> Tint {
        let region = self.region;
        let Some([first, _]) = self.halves(goal) else {
            let within = Cell::new(home.row - region.top, home.column - region.left);
            let size = Size::clamped(region.width(), region.height());
            return ColorScheme::Grids.tint(size, within, within);
        };

        let [first_group, second_group] = HALF_GROUPS[self.depth % 2];
        let index = if first.region.contains(home) { first_group } else { second_group };
        Tint::Group { index, count: 4, second_shade: false }
    }

    /// A cell that keeps this level from being done. The `suspect` is tried first: the cell that
    /// was wrong before a move mostly still is, which saves a search of the region.
    fn wrong_cell(self, board: &Board, goal: &Goal, suspect: Option<Cell>) -> Option<Cell> {
        let first_half = self.halves(goal).map(|[first, _]| first.region);
        let is_wrong = |&cell: &Cell| match first_half {
            Some(half) => board.tile(cell).is_some_and(|tile| !half.contains(goal.home(tile))),
            None => board.tile(cell) != goal.board().tile(cell),
        };
        suspect.into_iter().chain(first_half.unwrap_or(self.region).cells()).find(is_wrong)
    }
}

/// How far a puzzle has come. It never goes back by itself, since finishing a region takes its
/// neighbours' tiles in for a moment.
#[derive(Clone, Debug)]
pub struct Grids {
    /// The first level is the whole board, so there is always one.
    levels: Vec<Level>,
    /// An index into `levels`, which is past the last one once the puzzle is solved.
    current: usize,
    /// What kept the current level from being done when it was last looked at.
    wrong_cell: Option<Cell>,
}

impl Grids {
    /// At the first level that is not done on `board`.
    pub fn new(board: &Board, goal: &Goal) -> Self {
        let mut levels = Vec::new();
        Level { region: Region::whole(goal.size()), depth: 0 }.list(goal, &mut levels);
        let mut grids = Self { levels, current: 0, wrong_cell: None };
        grids.pass_done_levels(board, goal);
        grids
    }

    /// As they were after the first `moves` of `puzzle`.
    pub fn after(puzzle: &Recording, moves: usize, goal: &Goal) -> Self {
        let mut board = puzzle.start().clone();
        let mut grids = Self::new(&board, goal);
        for step in puzzle.moves().iter().take(moves) {
            board.slide(step.direction);
            grids.follow(&board, goal);
        }
        grids
    }

    /// The number of levels that lie behind.
    pub fn level(&self) -> usize {
        self.current
    }

    /// Moves on if the last move has finished the level. If the player has stepped back to a level
    /// that was done already, it stays.
    pub fn follow(&mut self, board: &Board, goal: &Goal) {
        let was_open = self.wrong_cell.is_some();
        self.look(board, goal, self.wrong_cell);
        if was_open && self.wrong_cell.is_none() {
            self.pass_done_levels(board, goal);
        }
    }

    /// Goes some levels on, or back, whatever is done.
    pub fn step(&mut self, levels: isize, board: &Board, goal: &Goal) {
        self.current = self.current.saturating_add_signed(levels).min(self.levels.len() - 1);
        self.look(board, goal, None);
    }

    /// The tint of the tile that belongs in `home` and, while it is being sorted, its tint at the
    /// next level. A solved board shows all of its smallest regions.
    pub fn tints(&self, home: Cell, goal: &Goal) -> (Tint, Option<Tint>) {
        let level = match self.levels.get(self.current) {
            Some(&level) => level,
            None => self.smallest_level_with(home, goal),
        };
        if !level.region.contains(home) {
            return (Tint::Dim, None);
        }

        let next = level.half_with(home, goal);
        (level.tint(home, goal), next.map(|next| next.tint(home, goal)))
    }

    fn smallest_level_with(&self, home: Cell, goal: &Goal) -> Level {
        let mut level = self.levels[0];
        while let Some(half) = level.half_with(home, goal) {
            level = half;
        }
        level
    }

    fn look(&mut self, board: &Board, goal: &Goal, suspect: Option<Cell>) {
        let level = self.levels.get(self.current);
        self.wrong_cell = level.and_then(|level| level.wrong_cell(board, goal, suspect));
    }

    fn pass_done_levels(&mut self, board: &Board, goal: &Goal) {
        self.look(board, goal, None);
        while self.wrong_cell.is_none() && self.current < self.levels.len() {
            self.current += 1;
            self.look(board, goal, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::notation::parse_moves;
    use engine::{Classic, Direction};

    use super::*;

    fn goal(width: u8, height: u8) -> Goal {
        Goal::new(&Classic, Size::clamped(width, height))
    }

    fn shapes(goal: &Goal) -> Vec<(u8, u8)> {
        let levels = Grids::new(goal.board(), goal).levels;
        levels.iter().map(|level| (level.region.width(), level.region.height())).collect()
    }

    /// An 8×4 with one tile of the right half in the left one, and the moves that solve it.
    fn nearly_sorted() -> (Goal, Board, Vec<Direction>) {
        let goal = goal(8, 4);
        let shuffle = parse_moves("R4DLU").unwrap();
        let mut board = goal.board().clone();
        board.play(shuffle.iter().copied()).unwrap();
        (goal, board, shuffle.iter().rev().map(|step| step.opposite()).collect())
    }

    #[test]
    fn rows_are_halved_first_and_the_first_half_is_rounded_up() {
        assert_eq!(shapes(&goal(20, 20))[..5], [(20, 20), (20, 10), (10, 10), (10, 5), (5, 5)]);
        assert_eq!(shapes(&goal(7, 7)), [(7, 7), (7, 4), (4, 4), (3, 4), (7, 3), (4, 3), (3, 3)]);
        assert_eq!(shapes(&goal(6, 6)), [(6, 6)]);
    }

    #[test]
    fn the_half_where_the_gap_belongs_comes_last() {
        let goal = Goal::with_missing(&Classic, Size::clamped(8, 4), 1).unwrap();
        assert_eq!(Grids::new(goal.board(), &goal).levels[1].region.left, 4);
    }

    #[test]
    fn levels_move_on_by_themselves_but_never_back() {
        let (goal, mut board, solution) = nearly_sorted();
        let mut grids = Grids::new(&board, &goal);
        let mut play = |direction| {
            board.slide(direction);
            grids.follow(&board, &goal);
            grids.level()
        };
        assert_eq!(solution[..3].iter().map(|&step| play(step)).collect::<Vec<_>>(), [0, 1, 1]);
        assert_eq!([play(solution[2].opposite()), play(solution[1].opposite())], [1, 1]);
        let rest: Vec<_> = solution[1..].iter().map(|&step| play(step)).collect();
        assert_eq!(rest, [1, 1, 2, 2, 2, 3]);
    }

    #[test]
    fn a_finished_level_that_the_player_steps_back_to_stays() {
        let (goal, mut board, solution) = nearly_sorted();
        board.play(solution[..4].iter().copied()).unwrap();
        let mut grids = Grids::new(&board, &goal);
        grids.step(-1, &board, &goal);
        board.slide(solution[4]);
        grids.follow(&board, &goal);
        assert_eq!(grids.level(), 1);
        grids.step(9, &board, &goal);
        assert_eq!(grids.level(), 2);
    }

    #[test]
    fn a_bar_has_the_tint_of_the_next_level_and_the_rest_is_dim() {
        let (goal, board, _) = nearly_sorted();
        let mut grids = Grids::new(&board, &goal);
        let homes = [Cell::new(0, 0), Cell::new(2, 1), Cell::new(0, 4)];
        let [corner, inner, right] = homes.map(|home| grids.tints(home, &goal));
        assert!(corner.0 == inner.0 && corner.0 != right.0 && corner.1 != inner.1);
        grids.step(1, &board, &goal);
        let expected = [corner.1.unwrap(), inner.1.unwrap(), Tint::Dim].map(|tint| (tint, None));
        assert_eq!(homes.map(|home| grids.tints(home, &goal)), expected);
    }
}
