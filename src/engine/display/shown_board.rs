//! A board as the player sees it.

use crate::{Board, Cell, DisplayRef, Face, Goal, Numbers, Push, Recording, Tile, TileState};

/// A position, together with all else that decides what its tiles show.
#[derive(Clone, Debug)]
pub struct ShownBoard {
    board: Board,
    goal: Goal,
    display: DisplayRef,
    /// How often each tile has moved, by [`Tile::index`].
    moves: Vec<u32>,
}

impl ShownBoard {
    /// A position on which nothing has been played, with its numbers showing.
    pub fn new(board: Board, goal: Goal) -> Self {
        let moves = vec![0; board.size().area()];
        Self { board, goal, display: &Numbers, moves }
    }

    /// The board after the first `moves` of `puzzle`.
    pub fn after(puzzle: &Recording, moves: usize, goal: Goal, display: DisplayRef) -> Self {
        let mut shown = Self::new(puzzle.start().clone(), goal);
        shown.display = display;
        for step in puzzle.moves().iter().take(moves) {
            shown.push(Push::single(step.direction));
        }
        shown
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    pub fn display(&self) -> DisplayRef {
        self.display
    }

    pub fn set_display(&mut self, display: DisplayRef) {
        self.display = display;
    }

    /// Plays the whole push, or nothing if the line is too short for it.
    pub fn push(&mut self, push: Push) -> bool {
        if !self.board.push(push) {
            return false;
        }
        for cell in self.board.cells_filled_by(push) {
            if let Some(tile) = self.board.tile(cell) {
                self.moves[tile.index()] += 1;
            }
        }
        true
    }

    /// What the tile in `cell` shows. The gap has no face.
    pub fn face_at(&self, cell: Cell) -> Option<Face> {
        Some(self.face_of(self.board.tile(cell)?, cell))
    }

    /// What `tile` shows while it is in `cell`.
    pub fn face_of(&self, tile: Tile, cell: Cell) -> Face {
        self.display.face(&TileState {
            tile,
            cell,
            home: self.goal.home(tile),
            moves: self.moves[tile.index()],
            gap: self.board.gap(),
            size: self.board.size(),
        })
    }
}
