//! The shortest ways through parts of a recorded solve.

use std::collections::HashMap;
use std::ops::Range;

use engine::{Board, Direction, Goal, Recording, Tile};

use crate::optimal::{self, Search};
use crate::{Budget, Solver, TileSolver};

/// A whole board whose lower bound is no higher than this is solved sooner without the tables
/// than they are loaded.
const REACH_WITHOUT_TABLES: u32 = 24;

/// Finds the ways for one split. Its searches share their tables, which go when it is dropped.
pub(super) struct Ways<'a> {
    puzzle: &'a Recording,
    goal: &'a Goal,
    solver: &'a Solver,
    budget: &'a Budget,
    tile_solvers: HashMap<Vec<Tile>, TileSolver>,
}

impl<'a> Ways<'a> {
    pub fn new(
        puzzle: &'a Recording,
        goal: &'a Goal,
        solver: &'a Solver,
        budget: &'a Budget,
    ) -> Self {
        Self { puzzle, goal, solver, budget, tile_solvers: HashMap::new() }
    }

    /// A shortest way to bring `tiles` home from where `moves` begin, which do bring them home.
    /// `None` if it was not proved within the budget.
    pub fn shortest(&mut self, tiles: &[Tile], moves: Range<usize>) -> Option<Vec<Direction>> {
        let position = self.puzzle.position_after(moves.start);
        let played = self.puzzle.moves()[moves].iter().map(|step| step.direction);
        self.shorten(tiles, &position, played.collect())
    }

    /// For each of `moves`, how many moves it lost on the way to bringing `tiles` home: 0 if it
    /// came one move closer, 1 if it came no closer, and 2 if it led away.
    pub fn losses(&mut self, tiles: &[Tile], moves: Range<usize>) -> Option<Vec<u8>> {
        let mut position = self.puzzle.position_after(moves.end);
        let mut way = Vec::new();
        let mut losses = Vec::new();

        // Going backwards, the move and the shortest way after it are a way that is at most two
        // moves too long. Ruling out a shorter one is far less work than a search from nothing.
        for step in self.puzzle.moves()[moves].iter().rev() {
            position.slide(step.direction.opposite());
            way.insert(0, step.direction);
            let with_this_move = way.len();
            way = self.shorten(tiles, &position, way)?;
            losses.push((with_this_move - way.len()) as u8);
        }

        losses.reverse();
        Some(losses)
    }

    /// A shortest way, which is the `known` one unless there is a shorter.
    fn shorten(
        &mut self,
        tiles: &[Tile],
        position: &Board,
        known: Vec<Direction>,
    ) -> Option<Vec<Direction>> {
        let is_whole_board = tiles.len() + 1 == self.goal.size().area();
        let search = if is_whole_board {
            self.solve_board_below(position, known.len())
        } else {
            let solver = self.tile_solvers.entry(tiles.to_vec());
            let solver = solver.or_insert_with(|| TileSolver::new(self.goal, tiles));
            solver.solve_below(position, known.len(), self.budget)
        };

        match search {
            Search::Solved(shorter) => Some(shorter),
            Search::Stopped { lower_bound } if lower_bound as usize >= known.len() => Some(known),
            Search::Stopped { .. } => None,
        }
    }

    fn solve_board_below(&self, position: &Board, length: usize) -> Search {
        let goal = self.goal.board();
        let lower_bound = optimal::lower_bound(position, goal);
        if lower_bound > REACH_WITHOUT_TABLES && goal.size().area() <= optimal::MAX_CELLS {
            return self.solver.searcher().solve_below(position, goal, length, self.budget);
        }

        let most_moves = length.saturating_sub(1) as u32;
        match optimal::shortest_within(position, goal, most_moves, self.budget) {
            Some(moves) => Search::Solved(moves),
            None if self.budget.is_spent() => Search::Stopped { lower_bound },
            None => Search::Stopped { lower_bound: length as u32 },
        }
    }
}
