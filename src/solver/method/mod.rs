//! The way people solve: layer by layer, with a reason for every step.
//!
//! The next step depends on the position alone. Each of its moves lowers the triple (tasks left,
//! phase of the current task, fewest moves to the end of that phase), so hints cannot go in circles.

mod pair;
pub(crate) mod plan;
mod reason;
pub(crate) mod route;

use engine::{Board, Cell, Direction, Goal, Push};
use plan::{LayerOrder, Slot, Task};
pub use reason::Reason;
use route::{Area, Spots};

/// Some moves with one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub reason: Reason,
    /// Where the first of [`Reason::tiles`] ends up.
    pub target: Cell,
    /// Never empty.
    pub moves: Vec<Direction>,
}

/// What to play next, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The tile to click, which plays `push`.
    pub cell: Cell,
    pub push: Push,
    /// Where the first of [`Reason::tiles`] is heading.
    pub target: Cell,
    pub reason: Reason,
}

/// The next push of the method; `None` if the position is solved or cannot be.
pub fn hint(position: &Board, goal: &Goal) -> Option<Hint> {
    let Step { reason, target, moves } =
        Steps::new(position, goal, LayerOrder::ByNumber)?.next()?;
    let run = moves.chunk_by(PartialEq::eq).next()?;
    let push = Push { direction: run[0], tiles: run.len() as u8 };
    let cell = goal.size().step(position.gap(), push.direction.opposite(), push.tiles)?;
    Some(Hint { cell, push, target, reason })
}

/// A whole solution by the method; `None` if the position cannot be solved.
pub fn steps(position: &Board, goal: &Goal) -> Option<Vec<Step>> {
    Steps::new(position, goal, LayerOrder::ByNumber).map(Iterator::collect)
}

/// Plays the method, a step at a time.
pub(crate) struct Steps {
    board: Board,
    area: Area,
    /// The current task comes last.
    tasks: Vec<Task>,
}

impl Steps {
    pub fn new(position: &Board, goal: &Goal, order: LayerOrder) -> Option<Self> {
        goal.is_reachable_from(position).then(|| Self {
            board: position.clone(),
            area: Area::whole(goal.size()),
            tasks: plan::tasks(goal, order).into_iter().rev().collect(),
        })
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        while let Some(task) = self.tasks.pop_if(|task| is_done(task, &self.board)) {
            task.slots().for_each(|slot| self.area.lock(slot.home));
        }
        let step = next_step(self.tasks.last()?, &self.board, &self.area)?;
        self.board.play(step.moves.iter().copied()).ok()?;
        Some(step)
    }
}

fn is_done(task: &Task, board: &Board) -> bool {
    task.slots().all(|slot| board.tile(slot.home) == Some(slot.tile))
}

fn next_step(task: &Task, board: &Board, area: &Area) -> Option<Step> {
    match *task {
        Task::Single(Slot { tile, home }) => {
            let moves = area.carry(board.gap(), board.find(tile)?, home)?;
            Some(Step { reason: Reason::Place { tile }, target: home, moves })
        }
        Task::Pair(pair) => pair::next_step(pair, board, area),
        Task::LastSquare(mut slots) => {
            // Aim at a cell that is still to be filled.
            slots.sort_by_key(|slot| board.tile(slot.home) == Some(slot.tile));
            let (tiles, homes) = (slots.map(|slot| slot.tile), slots.map(|slot| slot.home));
            let [a, b, c] = tiles.map(|tile| board.find(tile));
            let now = Spots { gap: board.gap(), tiles: [a?, b?, c?] };
            let moves = area.route(now, |_| true, |spots| u32::from(spots.tiles != homes))?;
            Some(Step { reason: Reason::Rotate { tiles }, target: homes[0], moves })
        }
    }
}
