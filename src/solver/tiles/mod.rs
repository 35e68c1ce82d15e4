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
        let cells = self.tiles.iter().filter_map(|&tile| Some((position.find(tile)?, tile)));
        let (cells, tiles): (Vec<_>, Vec<_>) = cells.unzip();
        let steps = cells.iter().zip(tiles).map(|(cell, tile)| cell.distance(self.goal.home(tile)));
        let mut bound = steps.map(usize::from).sum();

        let index = |cell| position.size().index(cell) as Index;
        let start: Vec<Index> = [position.gap()].into_iter().chain(cells).map(index).collect();
        if bound < moves.len() {
            match self.prove(&start, &budget.share(0.6)) {
                Outcome::Found(shortest) => (bound, moves) = (shortest.len(), shortest),
                Outcome::Stopped { priority } => {
                    bound = bound.max(priority);
                    moves = self.shorten(&start, moves, budget);
                }
            }
        }
        if budget.cancel.is_cancelled() {
            return Err(SolveError::Cancelled);
        }
        Ok(Solution::new(moves, bound))
    }

    /// The beginning of a whole solution, up to where the tiles are first home.
    fn until_home(&self, position: &Board, mut moves: Vec<Direction>) -> Vec<Direction> {
        let mut board = position.clone();
        let is_home =
            |board: &Board| self.tiles.iter().all(|&t| board.tile(self.goal.home(t)) == Some(t));
        let needed = moves.iter().take_while(|&&next| !is_home(&board) && board.slide(next));
        moves.truncate(needed.count());
        moves
    }

    /// Searches with ever larger tables. They are built once the searches without them have cost
    /// as much, so an easy position never waits for them.
    fn prove(&mut self, start: &[Index], budget: &Budget) -> Outcome {
        let mut bound = 0;
        while let Some(space) = self.space.as_ref().filter(|_| !budget.is_spent()) {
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
                let (outcome, work) = best_first(space, start, estimate, limit, budget);
                self.work += work;
                match outcome {
                    Outcome::Found(_) => return outcome,
                    Outcome::Stopped { priority } => bound = bound.max(priority),
                }
            }
            let tables = larger.and_then(|(count, _)| {
                let first = |table| table * self.tiles.len() / count;
                (0..count).map(|at| Table::new(space, first(at), self.group + 1, budget)).collect()
            });
            let Some(tables) = tables else { break };
            (self.tables, self.group, self.work) = (tables, self.group + 1, 0);
        }
        Outcome::Stopped { priority: bound }
    }

    /// Searches with ever wider beams, which judge a placement by all tables together.
    fn shorten(
        &self,
        start: &[Index],
        mut best: Vec<Direction>,
        budget: &Budget,
    ) -> Vec<Direction> {
        let Some(space) = self.space.as_ref().filter(|_| self.group > 0) else { return best };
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
    let (tiles, entries) = (space.homes().len(), Table::entries(space, group)?);
    let count = if group == tiles { 1 } else { tiles.min(MAX_ENTRIES / entries) };
    (group <= tiles && count * group >= tiles).then_some((count, entries))
}
