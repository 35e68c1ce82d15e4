//! The fewest moves that bring some tiles home, wherever the others end.
//!
//! The other tiles are all alike, so many ways lead to the same placement. That suits A*, which
//! remembers where it has been. Its estimate is the highest of several exact tables, each for a
//! few of the tiles.

mod search;
mod space;
mod table;

use engine::{Board, Direction, Goal, Tile};

use self::search::{Outcome, beam, best_first};
use self::space::{Index, Space};
use self::table::Table;
use crate::optimal::Search;
use crate::{Budget, Solution, SolveError, quick};

/// The entries of all tables together, at a byte each.
const MAX_ENTRIES: usize = 36_000_000;
/// Tables with this many entries take a few milliseconds to build.
const SMALL_TABLE: usize = 100_000;
/// A search reaches one placement in about the time that it takes to fill this many entries.
const ENTRIES_PER_PLACEMENT: usize = 4;
/// The placements that a search may remember, which take about 100 MB.
const MAX_PLACEMENTS: usize = 1_800_000;

/// Brings the same tiles home from any number of positions. Keep one for many positions, because
/// its tables grow with the work that it is given.
pub struct TileSolver {
    goal: Goal,
    /// In the order of their homes.
    tiles: Vec<Tile>,
    /// `None` if there are too many tiles to search.
    space: Option<Space>,
    tables: Vec<Table>,
    /// The number of tiles in each table.
    group: usize,
    /// The placements that searches have reached with the present tables.
    work: usize,
}

impl TileSolver {
    /// Tiles that the goal does not have are left out.
    pub fn new(goal: &Goal, tiles: &[Tile]) -> Self {
        let chosen = goal.board().tiles().filter(|(_, tile)| tiles.contains(tile));
        let (homes, tiles): (Vec<_>, _) = chosen.unzip();
        let space = Space::new(goal.size(), &homes);
        Self { goal: goal.clone(), tiles, space, tables: Vec::new(), group: 0, work: 0 }
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The shortest way if the budget and the memory allow, or else the best one found.
    pub fn solve(&mut self, position: &Board, budget: &Budget) -> Result<Solution, SolveError> {
        let mut moves = self.until_home(position, quick(position, &self.goal)?.moves);
        let mut bound = self.steps_from_home(position);

        if bound < moves.len() {
            match self.solve_below(position, moves.len(), &budget.share(0.6)) {
                Search::Solved(shortest) => {
                    bound = shortest.len();
                    moves = shortest;
                }
                Search::Stopped { lower_bound } => {
                    bound = bound.max(lower_bound as usize).min(moves.len());
                }
            }
        }
        if bound < moves.len() {
            moves = self.shorten(&self.placement(position), moves, budget);
        }

        if budget.cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        Ok(Solution::new(moves, bound))
    }

    /// A shortest way, if one has fewer than `length` moves. Where none has, the search stops with
    /// a lower bound of `length` or more.
    ///
    /// It searches with ever larger tables. They are built once the searches without them have
    /// cost as much, so an easy position never waits for them.
    pub fn solve_below(&mut self, position: &Board, length: usize, budget: &Budget) -> Search {
        let start = self.placement(position);
        let mut bound = self.steps_from_home(position);
        while let Some(space) = &self.space
            && bound < length
            && !budget.is_spent()
        {
            let larger = table_plan(space, self.group + 1);
            let allowed = match larger {
                Some((_, entries)) if entries <= SMALL_TABLE || self.group == 0 => 0,
                Some((count, entries)) => count * entries / ENTRIES_PER_PLACEMENT,
                None => usize::MAX,
            };
            let limit = allowed.saturating_sub(self.work).min(MAX_PLACEMENTS);
            if limit > 0 {
                let estimate = |cells: &[Index]| {
                    let distances = self.tables.iter().map(|table| table.distance(cells));
                    distances.fold(space.steps_from_home(cells), usize::max)
                };
                let (outcome, work) = best_first(space, &start, estimate, length, limit, budget);
                self.work += work;
                match outcome {
                    Outcome::Found(moves) => return Search::Solved(moves),
                    Outcome::Stopped { priority } => bound = bound.max(priority),
                }
            }

            let Some((count, _)) = larger else { break };
            if bound >= length || !self.enlarge_tables(count, budget) {
                break;
            }
        }
        Search::Stopped { lower_bound: bound as u32 }
    }

    /// Builds `count` tables, with one more tile in each. Returns false if the budget ran out.
    fn enlarge_tables(&mut self, count: usize, budget: &Budget) -> bool {
        let Some(space) = &self.space else { return false };
        let mut tables = Vec::new();
        for index in 0..count {
            let first = index * self.tiles.len() / count;
            let Some(table) = Table::new(space, first, self.group + 1, budget) else {
                return false;
            };
            tables.push(table);
        }

        self.tables = tables;
        self.group += 1;
        self.work = 0;
        true
    }

    /// The cells of the gap and the tiles.
    fn placement(&self, position: &Board) -> Vec<Index> {
        let mut cells = vec![position.gap()];
        cells.extend(self.tiles.iter().filter_map(|&tile| position.find(tile)));
        cells.into_iter().map(|cell| position.size().index(cell) as Index).collect()
    }

    /// The sum of the tiles' distances from home, which no way can beat.
    fn steps_from_home(&self, position: &Board) -> usize {
        let distance = |&tile: &Tile| Some(position.find(tile)?.distance(self.goal.home(tile)));
        self.tiles.iter().filter_map(distance).map(usize::from).sum()
    }

    /// The beginning of a whole solution, up to where the tiles are first home.
    fn until_home(&self, position: &Board, mut moves: Vec<Direction>) -> Vec<Direction> {
        let is_home = |board: &Board| {
            self.tiles.iter().all(|&tile| board.tile(self.goal.home(tile)) == Some(tile))
        };
        let mut board = position.clone();
        let mut needed = 0;
        while needed < moves.len() && !is_home(&board) {
            board.slide(moves[needed]);
            needed += 1;
        }
        moves.truncate(needed);
        moves
    }

    /// Searches with ever wider beams, which judge a placement by all tables together.
    fn shorten(
        &self,
        start: &[Index],
        mut best: Vec<Direction>,
        budget: &Budget,
    ) -> Vec<Direction> {
        let Some(space) = &self.space else { return best };
        if self.tables.is_empty() {
            return best;
        }

        let score = |cells: &[Index]| self.tables.iter().map(|table| table.distance(cells)).sum();
        // A map with entries removed grows sooner, so the widest takes only half the placements.
        for narrowing in [512, 32, 2] {
            let width = (MAX_PLACEMENTS / best.len() / narrowing).max(1);
            best = beam(space, start, score, width, best.len(), budget).unwrap_or(best);
        }
        best
    }
}

/// How many tables of `group` tiles to build, and the entries of each, if enough of them fit to
/// hold every tile.
fn table_plan(space: &Space, group: usize) -> Option<(usize, usize)> {
    let tiles = space.homes().len();
    let entries = Table::entries(space, group)?;
    let count = if group == tiles { 1 } else { tiles.min(MAX_ENTRIES / entries) };
    if group > tiles || count * group < tiles {
        return None;
    }
    Some((count, entries))
}
