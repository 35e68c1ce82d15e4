//! The order in which a goal's cells are filled.

use engine::{Board, Cell, Direction, Goal, Tile};

use crate::Region;

/// A tile and the cell where it belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub tile: Tile,
    pub home: Cell,
}

impl Slot {
    pub fn is_filled(self, board: &Board) -> bool {
        board.tile(self.home) == Some(self.tile)
    }
}

/// The last two tiles of a layer, which cannot go in one after the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    pub first: Slot,
    /// This one belongs in the corner.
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

/// An outer row or column of the part that is still to be solved.
struct Layer {
    /// They start at the end with the lower number.
    slots: Vec<Slot>,
    inward: Direction,
    /// What is left once the layer is solved.
    behind: Region,
}

/// Takes layers off the board until only a 2×2 square with the gap's home is left.
pub(crate) fn tasks(goal: &Goal, order: LayerOrder) -> Vec<Task> {
    let mut rest = Region::whole(goal.size());
    let mut tasks = Vec::new();
    while let Some(layer) = next_layer(goal, rest, order) {
        if let [ref singles @ .., first, last] = layer.slots[..] {
            tasks.extend(singles.iter().copied().map(Task::Single));
            tasks.push(Task::Pair(Pair { first, last, inward: layer.inward }));
        }
        rest = layer.behind;
    }

    let mut slots: Vec<Slot> = rest.cells().filter_map(|cell| slot(goal, cell)).collect();
    slots.sort_by_key(|slot| slot.tile);
    if let Ok(slots) = slots.try_into() {
        tasks.push(Task::LastSquare(slots));
    }
    tasks
}

fn next_layer(goal: &Goal, rest: Region, order: LayerOrder) -> Option<Layer> {
    let layers = Direction::ALL.into_iter().filter_map(|inward| layer(goal, rest, inward));
    let highest = |layer: &Layer| layer.slots.iter().map(|slot| slot.tile).max();
    match order {
        LayerOrder::ByNumber => layers.min_by_key(highest),
        LayerOrder::ShortestFirst => layers.min_by_key(|layer| (layer.slots.len(), highest(layer))),
    }
}

/// Returns `None` if the layer holds the gap's home, or if too little lies behind it.
fn layer(goal: &Goal, rest: Region, inward: Direction) -> Option<Layer> {
    let (line, behind) = rest.layer(inward)?;
    let mut slots: Vec<Slot> = line.cells().map(|cell| slot(goal, cell)).collect::<Option<_>>()?;
    if slots.first()?.tile > slots.last()?.tile {
        slots.reverse();
    }
    Some(Layer { slots, inward, behind })
}

/// Returns `None` for the gap's home.
fn slot(goal: &Goal, home: Cell) -> Option<Slot> {
    Some(Slot { tile: goal.board().tile(home)?, home })
}
