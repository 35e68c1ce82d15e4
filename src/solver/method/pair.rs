//! How the last two tiles of a line go home together.
//!
//! ```text
//!  . . H C     H: the first tile's home    C: the corner, home of the last tile
//!  . . h c     h, c: their neighbours on the unsolved side
//! ```
//!
//! The first tile goes to `C`, the last one lines up with it on `c`, and both turn in.

use engine::{Board, Cell};

use super::plan::Pair;
use super::route::{Area, Spots};
use super::{Maneuver, Reason};

/// Two tiles this close to the corner have the room to change places.
const TANGLE_REACH: u8 = 2;

/// The pair's next moves. The phases are tested from the last to the first, and no move leads back
/// to an earlier one.
pub(super) fn next_maneuver(pair: Pair, board: &Board, area: &Area) -> Option<Maneuver> {
    let first = pair.first.tile;
    let last = pair.last.tile;
    let turn = Turn::new(pair, area)?;
    let now = Spots { gap: board.gap(), tiles: [board.find(first)?, board.find(last)?] };

    if turn.is_lined_up(now) {
        return turn_in(pair, &turn, now, area);
    }
    if turn.can_line_up(now) {
        let mut area = area.clone();
        area.lock(turn.corner);
        let moves = area.carry(now.gap, now.tiles[1], turn.by_corner)?;
        let reason = Reason::LineUp { first, last };
        return Some(Maneuver { reason, target: turn.by_corner, moves });
    }
    if turn.is_crowded(now) {
        return take_crowded_corner(pair, &turn, now, board, area);
    }

    let moves = area.carry(now.gap, now.tiles[0], turn.corner)?;
    Some(Maneuver { reason: Reason::ToCorner { first, last }, target: turn.corner, moves })
}

fn turn_in(pair: Pair, turn: &Turn, now: Spots<2>, area: &Area) -> Option<Maneuver> {
    let allowed = |spots| turn.is_lined_up(spots) || turn.is_done(spots);
    let moves = area.route_until(now, allowed, |spots| turn.is_done(spots))?;

    // A hint should not point at a tile that has arrived.
    if now.tiles[1] == turn.corner {
        return Some(Maneuver {
            reason: Reason::Place { tile: pair.first.tile },
            target: turn.home,
            moves,
        });
    }
    let reason = Reason::TurnIn { first: pair.first.tile, last: pair.last.tile };
    Some(Maneuver { reason, target: turn.corner, moves })
}

/// Brings the first tile into the corner without shutting the last one in.
fn take_crowded_corner(
    pair: Pair,
    turn: &Turn,
    now: Spots<2>,
    board: &Board,
    area: &Area,
) -> Option<Maneuver> {
    let first = pair.first.tile;
    let last = pair.last.tile;
    let allowed = |spots| turn.is_crowded(spots);
    let moves = area.route_until(now, allowed, |spots| turn.can_line_up(spots))?;
    let direct = area.route_until(now, allowed, |spots| spots.tiles[0] == turn.corner)?;

    let mut after = board.clone();
    after.play(moves.iter().copied()).ok()?;
    let refuge = after.find(last)?;

    // A detour needs explaining, and its purpose is to take the last tile out of the way.
    if moves.len() > direct.len() && refuge != now.tiles[1] {
        return Some(Maneuver { reason: Reason::Untangle { first, last }, target: refuge, moves });
    }
    Some(Maneuver { reason: Reason::ToCorner { first, last }, target: turn.corner, moves })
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
        let home = pair.first.home;
        let corner = pair.last.home;
        let inner = |cell| area.step(cell, pair.inward);
        Some(Self { home, corner, by_home: inner(home)?, by_corner: inner(corner)? })
    }

    fn is_done(&self, spots: Spots<2>) -> bool {
        spots.tiles == [self.home, self.corner]
    }

    /// Whether the tiles are ready to turn in, or are half-way in, from either side.
    fn is_lined_up(&self, Spots { gap, tiles }: Spots<2>) -> bool {
        tiles == [self.corner, self.by_corner]
            || tiles == [self.by_home, self.home]
            || (tiles == [self.home, self.by_corner] && gap == self.corner)
            || (tiles == [self.by_home, self.corner] && gap == self.home)
    }

    /// Whether the first tile is in the corner and the last one is free. With the corner taken, the
    /// first tile's home is a dead end, in which the last tile can be trapped.
    fn can_line_up(&self, Spots { gap, tiles: [first, last] }: Spots<2>) -> bool {
        let trapped = last == self.home || (last == self.by_home && gap == self.home);
        first == self.corner && !trapped
    }

    /// Whether both tiles and the gap are near the corner, or the tiles have each other's places.
    fn is_crowded(&self, Spots { gap, tiles }: Spots<2>) -> bool {
        let is_near = |cell: Cell| {
            cell.row.abs_diff(self.corner.row) <= TANGLE_REACH
                && cell.column.abs_diff(self.corner.column) <= TANGLE_REACH
        };
        (is_near(gap) && tiles.into_iter().all(is_near)) || tiles == [self.corner, self.home]
    }
}
