//! The way people solve: line by line, with a reason for every move.
//!
//! What to play next depends on the position alone. Every move finishes a task, takes the current
//! task into a later phase, or shortens the way to the end of that phase. So hints cannot go in
//! circles.

mod maneuver;
mod pair;
pub(crate) mod plan;
mod reason;
pub(crate) mod route;

use engine::{Board, Cell, Goal, Push, Tile};
pub use maneuver::Maneuver;
use plan::{LayerOrder, Slot, Task};
pub use reason::Reason;
use route::{Area, Spots};

/// What to play next, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The tile to click, which plays `push`.
    pub cell: Cell,
    pub push: Push,
    /// Where [`Reason::tile`] is heading.
    pub target: Cell,
    pub reason: Reason,
}

/// The next push of the method; `None` if the position is solved or cannot be.
pub fn hint(position: &Board, goal: &Goal) -> Option<Hint> {
    let Maneuver { reason, target, moves } =
        Maneuvers::new(position, goal, LayerOrder::ByNumber)?.next()?;

    let run = moves.chunk_by(PartialEq::eq).next()?;
    let push = Push { direction: run[0], tiles: run.len() as u8 };
    let cell = goal.size().step(position.gap(), push.direction.opposite(), push.tiles)?;
    Some(Hint { cell, push, target, reason })
}

/// A whole solution by the method; `None` if the position cannot be solved.
pub fn maneuvers(position: &Board, goal: &Goal) -> Option<Vec<Maneuver>> {
    Maneuvers::new(position, goal, LayerOrder::ByNumber).map(Iterator::collect)
}

/// The tiles in the order in which the method brings them home. Those of a group arrive together.
pub fn tile_order(goal: &Goal) -> Vec<Vec<Tile>> {
    let tasks = plan::tasks(goal, LayerOrder::ByNumber);
    tasks.iter().map(|task| task.slots().map(|slot| slot.tile).collect()).collect()
}

/// Plays the method, a few moves at a time.
pub(crate) struct Maneuvers {
    board: Board,
    area: Area,
    /// The current task comes last.
    tasks: Vec<Task>,
}

impl Maneuvers {
    /// Returns `None` if the position cannot be solved.
    pub fn new(position: &Board, goal: &Goal, order: LayerOrder) -> Option<Self> {
        if !goal.is_reachable_from(position) {
            return None;
        }

        let mut tasks = plan::tasks(goal, order);
        tasks.reverse();
        Some(Self { board: position.clone(), area: Area::whole(goal.size()), tasks })
    }
}

impl Iterator for Maneuvers {
    type Item = Maneuver;

    fn next(&mut self) -> Option<Maneuver> {
        while let Some(task) = self.tasks.pop_if(|task| is_done(task, &self.board)) {
            for slot in task.slots() {
                self.area.lock(slot.home);
            }
        }

        let maneuver = match *self.tasks.last()? {
            Task::Single(slot) => place(slot, &self.board, &self.area)?,
            Task::Pair(pair) => pair::next_maneuver(pair, &self.board, &self.area)?,
            Task::LastSquare(slots) => rotate(slots, &self.board, &self.area)?,
        };
        self.board.play(maneuver.moves.iter().copied()).ok()?;
        Some(maneuver)
    }
}

fn is_done(task: &Task, board: &Board) -> bool {
    task.slots().all(|slot| slot.is_filled(board))
}

fn place(Slot { tile, home }: Slot, board: &Board, area: &Area) -> Option<Maneuver> {
    let moves = area.carry(board.gap(), board.find(tile)?, home)?;
    Some(Maneuver { reason: Reason::Place { tile }, target: home, moves })
}

fn rotate(slots: [Slot; 3], board: &Board, area: &Area) -> Option<Maneuver> {
    let homes = slots.map(|slot| slot.home);
    let [a, b, c] = slots.map(|slot| board.find(slot.tile));
    let now = Spots { gap: board.gap(), tiles: [a?, b?, c?] };
    let moves = area.route_until(now, |_| true, |spots| spots.tiles == homes)?;

    let open = slots.into_iter().find(|slot| !slot.is_filled(board))?;
    Some(Maneuver { reason: Reason::Rotate { tile: open.tile }, target: open.home, moves })
}
