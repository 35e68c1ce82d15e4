//! The position to reach, and the positions from which it can be reached.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::{Board, Cell, Direction, Explain, GameTypeRef, Message, Size, Tile, msg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    board: Board,
    /// Where each tile belongs, by [`Tile::index`]. The missing number's entry is the gap's home.
    homes: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum GoalError {
    NoSuchTile { number: u16, last: usize },
    Unsolvable(GameTypeRef),
    AlreadySolved,
}

impl Explain for GoalError {
    fn message(&self) -> Message {
        match self {
            Self::NoSuchTile { number, last } => msg!(
                "There is no tile {number}: this board’s numbers run from 1 to {last}",
                number = number,
                last = last
            ),
            Self::Unsolvable(game_type) => msg!(
                "This position cannot be solved (type: {name}); swapping any two tiles would make it solvable"
            )
            .nest("name", game_type.name()),
            Self::AlreadySolved => msg!("This position is already solved"),
        }
    }
}

impl Goal {
    /// The usual goal, in which the last number is missing.
    pub fn new(game_type: GameTypeRef, size: Size) -> Self {
        Self::lacking(game_type, size, size.area() as u16)
    }

    pub fn with_missing(
        game_type: GameTypeRef,
        size: Size,
        number: u16,
    ) -> Result<Self, GoalError> {
        let last = size.area();
        if (1..=last).contains(&number.into()) {
            Ok(Self::lacking(game_type, size, number))
        } else {
            Err(GoalError::NoSuchTile { number, last })
        }
    }

    pub fn with_random_missing(game_type: GameTypeRef, size: Size, rng: &mut impl Rng) -> Self {
        Self::lacking(game_type, size, rng.random_range(1..=size.area() as u16))
    }

    /// The goal that lacks the same number as `position`. It may be out of reach.
    pub fn of(game_type: GameTypeRef, position: &Board) -> Self {
        Self::lacking(game_type, position.size(), position.missing_number())
    }

    /// Like [`Goal::of`], but refuses a position that cannot be solved.
    pub fn reachable_from(game_type: GameTypeRef, position: &Board) -> Result<Self, GoalError> {
        let goal = Self::of(game_type, position);
        if goal.is_reachable_from(position) {
            Ok(goal)
        } else {
            Err(GoalError::Unsolvable(game_type))
        }
    }

    /// Any position as a goal.
    pub fn from_board(board: Board) -> Self {
        let mut homes = vec![board.gap(); board.size().area()];
        for (cell, tile) in board.tiles() {
            homes[tile.index()] = cell;
        }
        Self { board, homes }
    }

    /// The textbooks' goal for the tiles of `position`: the gap, then the numbers in reading order.
    pub fn gap_first(position: &Board) -> Self {
        let mut cells = position.cells().to_vec();
        cells.sort();
        Self::from_board(Board::from_cells(position.size(), cells))
    }

    fn lacking(game_type: GameTypeRef, size: Size, missing: u16) -> Self {
        let homes = game_type.order(size);
        let mut cells = vec![None; size.area()];
        for (number, &home) in (1..).zip(&homes) {
            if number != missing {
                cells[size.index(home)] = Tile::new(number);
            }
        }
        Self { board: Board::from_cells(size, cells), homes }
    }

    /// The solved position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Where `tile` belongs.
    pub fn home(&self, tile: Tile) -> Cell {
        self.homes.get(tile.index()).copied().unwrap_or(self.board.gap())
    }

    /// Whether `position` can be solved.
    ///
    /// Every move swaps the gap with a tile and takes the gap one step, so the parity of the
    /// permutation and the parity of the gap's distance from home change together.
    pub fn is_reachable_from(&self, position: &Board) -> bool {
        let size = self.size();
        if position.size() != size || position.missing_number() != self.board.missing_number() {
            return false;
        }

        // For each cell, this is the index of the cell where its content belongs.
        let mut targets = Vec::with_capacity(size.area());
        for content in position.cells() {
            let home = match content {
                Some(tile) => self.home(*tile),
                None => self.board.gap(),
            };
            targets.push(size.index(home));
        }

        let mut swaps = 0;
        for index in 0..targets.len() {
            while targets[index] != index {
                let target = targets[index];
                targets.swap(index, target);
                swaps += 1;
            }
        }
        swaps % 2 == u32::from(position.gap().distance(self.board.gap()) % 2)
    }

    /// A position drawn uniformly from all the solvable, unsolved ones.
    pub fn shuffle(&self, rng: &mut impl Rng) -> Board {
        self.shuffle_by(|bound| rng.random_range(0..bound))
    }

    /// Like [`Goal::shuffle`], but the tiles outside `cells` stay at home. The cells must be four
    /// or more, and include the gap's home.
    pub fn shuffle_among(&self, cells: &[Cell], rng: &mut impl Rng) -> Board {
        let mut contents: Vec<_> = cells.iter().map(|&cell| self.board.tile(cell)).collect();
        loop {
            contents.shuffle(rng);
            let mut all = self.board.cells().to_vec();
            for (&cell, &content) in cells.iter().zip(&contents) {
                all[self.size().index(cell)] = content;
            }
            let position = Board::from_cells(self.size(), all);
            if position != self.board && self.is_reachable_from(&position) {
                return position;
            }
        }
    }

    /// The position after that many random moves, none of which takes back the one before. Up to
    /// 11 such moves cannot lead back to the goal, because the shortest loop has 12.
    pub fn walk(&self, moves: usize, rng: &mut impl Rng) -> Board {
        let mut position = self.board.clone();
        let mut last = None;
        for _ in 0..moves {
            let is_open = |next: &Direction| {
                let source = self.size().step(position.gap(), next.opposite(), 1);
                source.is_some() && Some(next.opposite()) != last
            };
            let open: Vec<Direction> = Direction::ALL.into_iter().filter(is_open).collect();
            if let Some(&next) = open.choose(rng) {
                position.slide(next);
                last = Some(next);
            }
        }
        position
    }

    /// Like [`Goal::shuffle`], with `below(n)` drawing uniformly from `0..n`.
    ///
    /// The daily puzzle depends on the exact order of the draws.
    pub(crate) fn shuffle_by(&self, mut below: impl FnMut(usize) -> usize) -> Board {
        loop {
            let mut cells = self.board.cells().to_vec();
            for last in (1..cells.len()).rev() {
                cells.swap(last, below(last + 1));
            }
            let position = Board::from_cells(self.size(), cells);
            if position != self.board && self.is_reachable_from(&position) {
                return position;
            }
        }
    }
}
