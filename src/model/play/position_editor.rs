//! A position that is entered tile by tile, such as that of a wooden puzzle.

use engine::{Board, Direction, GameTypeRef, Goal, Missing, Registry, Setup, Size};

use super::current_game::CurrentGame;
use super::help::Help;
use crate::i18n::{self, translate};

/// The number that stands for the gap.
pub const GAP: usize = 0;
/// Puzzles that can be held in the hand are no larger, and a phone has room for no more buttons.
pub const MAX_SIDE: u8 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// So many cells are still empty.
    Incomplete(usize),
    Solved,
    Solvable(Board),
    /// These other types could solve it.
    Unsolvable(Vec<GameTypeRef>),
}

pub struct PositionEditor {
    registry: Registry,
    pub game_type: GameTypeRef,
    size: Size,
    /// In reading order. No number stands twice.
    cells: Vec<Option<usize>>,
    cursor: usize,
    /// A first digit that waits for a second.
    typed: Option<usize>,
}

impl PositionEditor {
    pub fn new(registry: &Registry, game_type: GameTypeRef, size: Size) -> Self {
        let size = if size.width().max(size.height()) > MAX_SIDE { Size::default() } else { size };
        let cells = vec![None; size.area()];
        Self { registry: registry.clone(), game_type, size, cells, cursor: 0, typed: None }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Starts again, on an empty board of `size`.
    pub fn reset(&mut self, size: Size) {
        *self = Self::new(&self.registry, self.game_type, size);
    }

    /// What the cell at `index` shows.
    pub fn number_at(&self, index: usize) -> Option<usize> {
        if index == self.cursor && self.typed.is_some() {
            return self.typed;
        }
        *self.cells.get(index)?
    }

    pub fn is_placed(&self, number: usize) -> bool {
        self.cells.contains(&Some(number))
    }

    /// The index of the cell that the next number goes to.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, index: usize) {
        if index != self.cursor && index < self.cells.len() {
            self.confirm_digit();
            self.cursor = index;
        }
    }

    /// Moves the cursor to a neighbouring cell, if there is one.
    pub fn step(&mut self, direction: Direction) {
        if let Some(cell) = self.size.step(self.size.cell_at(self.cursor), direction, 1) {
            self.select(self.size.index(cell));
        }
    }

    /// Puts `number` at the cursor, which goes on to the next empty cell. A number that stood
    /// elsewhere changes places with what was here.
    pub fn place(&mut self, number: usize) {
        self.typed = None;
        let count = self.cells.len();
        match self.cells.iter().position(|&held| held == Some(number)) {
            Some(index) => self.cells.swap(index, self.cursor),
            None if number < count => self.cells[self.cursor] = Some(number),
            None => return,
        }

        let mut onwards = (self.cursor..count).chain(0..self.cursor);
        self.cursor = onwards.find(|&index| self.cells[index].is_none()).unwrap_or(self.cursor);
    }

    /// A digit is placed at once, unless it may be the first of a tile's two.
    pub fn type_digit(&mut self, digit: usize) {
        let number = self.typed.unwrap_or(0) * 10 + digit;
        if number >= self.cells.len() && self.typed.is_some() {
            self.confirm_digit();
            self.type_digit(digit);
        } else if number != GAP && number * 10 < self.cells.len() {
            self.typed = Some(number);
        } else {
            self.place(number);
        }
    }

    /// Places a digit that waits for a second.
    pub fn confirm_digit(&mut self) {
        if let Some(number) = self.typed {
            self.place(number);
        }
    }

    /// Empties the cell at the cursor or, if that is empty, the one before it.
    pub fn erase(&mut self) {
        if self.typed.take().is_none() {
            if self.cells[self.cursor].is_none() {
                self.cursor = self.cursor.saturating_sub(1);
            }
            self.cells[self.cursor] = None;
        }
    }

    /// The two highest tiles. Swapping any two makes an unsolvable position solvable.
    pub fn tiles_to_swap(&self) -> [usize; 2] {
        [self.cells.len() - 2, self.cells.len() - 1]
    }

    pub fn swap_tiles(&mut self) {
        let index = |number| self.cells.iter().position(|&held| held == Some(number));
        if let [Some(one), Some(other)] = self.tiles_to_swap().map(index) {
            self.cells.swap(one, other);
        }
    }

    pub fn status(&self) -> Status {
        let numbers: Vec<_> = self.cells.iter().flatten().copied().collect();
        let Ok(position) = Board::from_numbers(self.size, &numbers) else {
            return Status::Incomplete(self.cells.len() - numbers.len());
        };
        match Goal::reachable_from(self.game_type, &position) {
            Ok(goal) if *goal.board() == position => Status::Solved,
            Ok(_) => Status::Solvable(position),
            Err(_) => Status::Unsolvable(self.registry.game_types_solving(&position).collect()),
        }
    }

    /// Starts a practice game that shows its numbers, with the guide on, if the position can be solved.
    pub fn start_game(&self, current: &CurrentGame, help: &Help) {
        if let Status::Solvable(position) = self.status() {
            let game_type = self.game_type;
            let size = self.size;
            let missing = Missing::Last;
            let setup = Setup { game_type, size, missing, ..Setup::default() };
            current.deal_from(setup, Some(position));
            help.start_guiding();
        }
    }
}

impl Status {
    pub fn heading(&self) -> String {
        match self {
            Self::Incomplete(left) => ntr!("{n} place to fill", "{n} places to fill", *left),
            Self::Solved => tr!("It is already solved"),
            Self::Solvable(_) => tr!("It can be solved"),
            Self::Unsolvable(_) => tr!("It cannot be solved"),
        }
    }

    pub fn advice(&self) -> String {
        match self {
            Self::Incomplete(_) => tr!("Tap or type your real puzzle’s tiles, row by row."),
            Self::Solved => tr!("To change a place, choose it and then its tile."),
            Self::Solvable(_) => tr!("Make each move on your puzzle too. Hint shows the next one."),
            Self::Unsolvable(others) => {
                let advice = tr!("If you copied it right, lift two tiles out and swap them.");
                if others.is_empty() {
                    return advice;
                }
                let names = others.iter().map(|other| translate(&other.name()));
                // Translators: the names are those of game types, such as Snake
                let other = tr!(
                    "It can be solved in another order, though: {names}.",
                    names = i18n::list(names)
                );
                format!("{advice} {other}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::{Classic, Mode, Snake};

    use super::*;
    use crate::model::play::current_game::testing::Player;
    use crate::model::support::testing::run;

    const LOYD: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0";

    fn typed(side: u8, keys: &str) -> PositionEditor {
        let size = Size::clamped(side, side);
        let mut editor = PositionEditor::new(&Registry::default(), &Classic, size);
        for key in keys.chars() {
            match key.to_digit(10) {
                Some(digit) => editor.type_digit(digit as usize),
                None if key == '<' => editor.erase(),
                None => editor.confirm_digit(),
            }
        }
        editor
    }

    fn numbers(editor: &PositionEditor) -> Vec<usize> {
        editor.cells.iter().flatten().copied().collect()
    }

    #[test]
    fn digits_make_the_numbers_that_the_board_has() {
        assert_eq!(numbers(&typed(4, "5 12 1 3 0")), [5, 12, 1, 3, GAP]);
        assert_eq!(numbers(&typed(4, "51217")), [5, 12, 1, 7]);
        assert_eq!(numbers(&typed(3, "1293")), [1, 2, 3]);
        assert_eq!(numbers(&typed(4, "5 6 1<<7")), [5, 7]);
        assert_eq!(typed(4, "5 12").status(), Status::Incomplete(14));
    }

    #[test]
    fn a_tile_never_stands_twice() {
        let mut editor = typed(2, "123");
        for direction in [Direction::Up, Direction::Up, Direction::Left] {
            editor.step(direction);
        }
        editor.place(3);
        assert_eq!((numbers(&editor), editor.cursor()), (vec![3, 2, 1], 3));
        editor.place(2);
        assert_eq!((numbers(&editor), editor.cursor()), (vec![3, 1, 2], 1));
    }

    #[test]
    fn a_swap_or_another_goal_makes_a_position_solvable() {
        let mut editor = typed(4, LOYD);
        assert_eq!(editor.status(), Status::Unsolvable(vec![&Snake]));
        editor.game_type = &Snake;
        assert_eq!(editor.status(), Status::Solvable(LOYD.parse().unwrap()));
        editor.game_type = &Classic;
        editor.swap_tiles();
        assert_eq!(editor.status(), Status::Solved);
    }

    #[test]
    fn the_game_starts_as_practice_with_a_hint_even_from_hard_mode() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            current.deal(Setup { mode: Mode::HARD, ..Setup::default() });
            typed(3, "123456078").start_game(&current, &Help::new(&current));
            let game = current.game();
            let board = current.game().board();
            assert_eq!(board.board().to_string(), "1 2 3/4 5 6/0 7 8");
            assert!(game.game().marks().practice && !board.marks().is_empty());
        });
    }
}
