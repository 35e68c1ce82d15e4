//! The step: what a lesson teaches and a drill repeats.

use engine::{Board, Cell, Classic, GameTypeRef, Goal, Size, Tile};
use rand::Rng;

use crate::i18n;

/// Fewer cells than this cannot be shuffled.
const FEWEST_LOOSE_CELLS: usize = 4;

/// Some tiles to bring home. Those of the earlier steps have to be home at its end too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub game_type: GameTypeRef,
    pub goal: Goal,
    pub earlier: Vec<Tile>,
    pub tiles: Vec<Tile>,
}

impl Step {
    pub fn new(
        game_type: GameTypeRef,
        goal: Goal,
        mut earlier: Vec<Tile>,
        mut tiles: Vec<Tile>,
    ) -> Self {
        earlier.sort();
        tiles.sort();
        tiles.retain(|tile| !earlier.contains(tile));
        Self { game_type, goal, earlier, tiles }
    }

    /// A step on a square board of the classic type, by the numbers of its tiles.
    pub fn classic(side: u8, earlier: &[u16], tiles: &[u16]) -> Self {
        let goal = Goal::new(&Classic, Size::clamped(side, side));
        Self::new(&Classic, goal, numbered(earlier), numbered(tiles))
    }

    /// Names the step in the history, such as `classic 4x4-16 1,2:3,4`, where 16 is the missing
    /// number. It never changes.
    pub fn id(&self) -> String {
        let game_type = self.game_type.id();
        let missing = self.goal.board().missing_number();
        let earlier = joined(&self.earlier);
        let tiles = joined(&self.tiles);
        format!("{game_type} {}-{missing} {earlier}:{tiles}", self.goal.size())
    }

    /// The tiles that are home at its end.
    pub fn all_tiles(&self) -> Vec<Tile> {
        [self.earlier.as_slice(), self.tiles.as_slice()].concat()
    }

    pub fn ends_the_game(&self) -> bool {
        self.all_tiles().len() + 1 == self.goal.size().area()
    }

    pub fn is_home(&self, tile: Tile, board: &Board) -> bool {
        board.tile(self.goal.home(tile)) == Some(tile)
    }

    pub fn has_earlier_tiles_home(&self, board: &Board) -> bool {
        self.earlier.iter().all(|&tile| self.is_home(tile, board))
    }

    pub fn is_done(&self, board: &Board) -> bool {
        self.has_earlier_tiles_home(board) && self.tiles.iter().all(|&t| self.is_home(t, board))
    }

    /// A random position at which the step begins.
    pub fn deal(&self, rng: &mut impl Rng) -> Board {
        let size = self.goal.size();
        let kept = self.earlier.iter().take(size.area() - FEWEST_LOOSE_CELLS);
        let kept: Vec<Cell> = kept.map(|&tile| self.goal.home(tile)).collect();
        let loose: Vec<Cell> = size.cells().filter(|cell| !kept.contains(cell)).collect();

        loop {
            // With its first tile at home, the step would begin half done.
            let board = self.goal.shuffle_among(&loose, rng);
            if self.tiles.first().is_none_or(|&first| !self.is_home(first, &board)) {
                return board;
            }
        }
    }

    /// What there is to do, such as "Bring 3 and 4 home".
    pub fn task(&self) -> String {
        match self.tiles[..] {
            _ if self.ends_the_game() => tr!("Bring all tiles home"),
            [tile] => tr!("Bring {tile} home", tile = tile),
            [first, last] => tr!("Bring {first} and {last} home", first = first, last = last),
            [ref others @ .., last] if others.len() < 5 => {
                // Translators: such as "Bring 1, 2, 3 and 4 home"
                tr!("Bring {others} and {last} home", others = i18n::list(others), last = last)
            }
            _ => tr!("Bring the bright tiles home"),
        }
    }
}

pub fn numbered(numbers: &[u16]) -> Vec<Tile> {
    numbers.iter().copied().filter_map(Tile::new).collect()
}

fn joined(tiles: &[Tile]) -> String {
    tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(",")
}
