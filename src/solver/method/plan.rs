//! The order in which a goal's cells are filled.

use engine::{Cell, Direction, Goal, Tile};

use crate::Region;

/// A tile and the cell where it belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub tile: Tile,
    pub home: Cell,
}

/// The last two tiles of a layer, which cannot go in one after the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub first: Slot,
    /// Belongs in the corner.
    pub last: Slot,
    /// From the layer towards the unsolved part of the board.
    pub inward: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Single(Slot),
    Pair(Pair),
    /// The 2×2 square around the gap's home.
    LastSquare([Slot; 3]),
}

impl Task {
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let slots = match *self {
            Self::Single(slot) => [Some(slot), None, None],
            Self::Pair(pair) => [Some(pair.first), Some(pair.last), None],
            Self::LastSquare(slots) => slots.map(Some),
        };
        slots.into_iter().flatten()
    }
}

/// Which of the outer rows and columns is solved next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerOrder {
    /// The one with the lowest numbers, as a learner expects.
    ByNumber,
    /// The shortest, which keeps the rest square and so takes fewer moves.
    ShortestFirst,
}

/// Peels layers off the board until only a 2×2 square with the gap's home is left.
pub(crate) fn tasks(goal: &Goal, order: LayerOrder) -> Vec<Task> {
    let slot = |home| Some(Slot { tile: goal.board().tile(home)?, home });
    let mut rest = Region::whole(goal.size());
    let mut tasks = Vec::new();
    loop {
        // The gap's home has no slot, which rules out the layers that hold it.
        let layers = Direction::ALL.into_iter().filter_map(|inward| {
            let (line, behind) = rest.layer(inward)?;
            Some((inward, line.cells().map(slot).collect::<Option<Vec<Slot>>>()?, behind))
        });
        let next = layers.min_by_key(|(_, slots, _)| {
            let length = if order == LayerOrder::ShortestFirst { slots.len() } else { 0 };
            (length, slots.iter().map(|slot| slot.tile).max())
        });
        let Some((inward, mut slots, behind)) = next else { break };
        if slots.first().map(|slot| slot.tile) > slots.last().map(|slot| slot.tile) {
            slots.reverse();
        }
        if let [ref singles @ .., first, last] = slots[..] {
            tasks.extend(singles.iter().copied().map(Task::Single));
            tasks.push(Task::Pair(Pair { first, last, inward }));
        }
        rest = behind;
    }
    let mut slots: Vec<Slot> = rest.cells().filter_map(slot).collect();
    slots.sort_by_key(|slot| slot.tile);
    tasks.extend(slots.try_into().map(Task::LastSquare));
    tasks
}
