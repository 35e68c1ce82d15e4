//! The turn for a layer's last two tiles.
//!
//! ```text
//!  . . H C     H: the first tile's home    C: the corner, home of the last tile
//!  . . h c     h, c: their neighbours on the unsolved side
//! ```
//!
//! The first tile goes to `C`, the last one parks on `c`, and both turn in.

use engine::{Board, Cell};

use super::plan::Pair;
use super::route::{Area, Spots};
use super::{Reason, Step};

/// Two tiles this close to the corner have the room to change places.
const TANGLE_REACH: u8 = 2;

/// The pair's next step. Every move of a step leads to the same phase or to one tested before it.
pub(super) fn next_step(pair: Pair, board: &Board, area: &Area) -> Option<Step> {
    let (first, last) = (pair.first.tile, pair.last.tile);
    let turn = Turn::new(pair, area)?;
    let corner = turn.corner;
    let now = Spots { gap: board.gap(), tiles: [board.find(first)?, board.find(last)?] };

    let (reason, target, moves) = if turn.is_lined_up(now) {
        let allowed = |spots| turn.is_lined_up(spots) || turn.is_done(spots);
        let moves = area.route(now, allowed, |spots| u32::from(!turn.is_done(spots)))?;
        // A hint should not point at a tile that has arrived.
        match now.tiles[1] == corner {
            true => (Reason::Place { tile: first }, turn.home, moves),
            false => (Reason::TurnIn { first, last }, corner, moves),
        }
    } else if turn.can_park(now) {
        let mut area = area.clone();
        area.lock(corner);
        let moves = area.carry(now.gap, now.tiles[1], turn.by_corner)?;
        (Reason::Park { first, last, side: pair.inward }, turn.by_corner, moves)
    } else if turn.is_crowded(now) {
        let route = |is_end: &dyn Fn(Spots<2>) -> bool| {
            area.route(now, |spots| turn.is_crowded(spots), |spots| u32::from(!is_end(spots)))
        };
        let moves = route(&|spots| turn.can_park(spots))?;
        let direct = route(&|spots| spots.tiles[0] == corner)?;
        if direct.len() == moves.len() {
            (Reason::ToCorner { first, last }, corner, moves)
        } else {
            (Reason::Untangle { first, last }, corner, moves)
        }
    } else {
        (Reason::ToCorner { first, last }, corner, area.carry(now.gap, now.tiles[0], corner)?)
    };
    Some(Step { reason, target, moves })
}

/// The four cells in the module's picture.
struct Turn {
    home: Cell,
    corner: Cell,
    by_home: Cell,
    by_corner: Cell,
}

impl Turn {
    fn new(pair: Pair, area: &Area) -> Option<Self> {
        let (home, corner) = (pair.first.home, pair.last.home);
        let inner = |cell| area.step(cell, pair.inward);
        Some(Self { home, corner, by_home: inner(home)?, by_corner: inner(corner)? })
    }

    fn is_done(&self, spots: Spots<2>) -> bool {
        spots.tiles == [self.home, self.corner]
    }

    /// Ready to turn in, or half-way in, from either side.
    fn is_lined_up(&self, Spots { gap, tiles }: Spots<2>) -> bool {
        tiles == [self.corner, self.by_corner]
            || tiles == [self.by_home, self.home]
            || (tiles == [self.home, self.by_corner] && gap == self.corner)
            || (tiles == [self.by_home, self.corner] && gap == self.home)
    }

    /// With the corner taken, the first tile's home is a dead end that can trap the last tile.
    fn can_park(&self, Spots { gap, tiles: [first, last] }: Spots<2>) -> bool {
        let trapped = last == self.home || (last == self.by_home && gap == self.home);
        first == self.corner && !trapped
    }

    /// Both tiles and the gap are near the corner, or the tiles have each other's places.
    fn is_crowded(&self, Spots { gap, tiles }: Spots<2>) -> bool {
        let is_near = |cell: Cell| {
            cell.row.abs_diff(self.corner.row) <= TANGLE_REACH
                && cell.column.abs_diff(self.corner.column) <= TANGLE_REACH
        };
        (is_near(gap) && tiles.into_iter().all(is_near)) || tiles == [self.corner, self.home]
    }
}
