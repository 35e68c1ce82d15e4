//! The order in which a goal's cells are filled.

use engine::{Cell, Direction, Goal, Tile};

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
    let mut rest = Rectangle {
        top: 0,
        bottom: goal.size().height() - 1,
        left: 0,
        right: goal.size().width() - 1,
    };
    let mut tasks = Vec::new();
    loop {
        // The gap's home has no slot, which rules out the layers that hold it.
        let layers = Direction::ALL.into_iter().filter_map(|inward| {
            let slots: Option<Vec<Slot>> = rest.layer(inward)?.cells().map(slot).collect();
            Some((inward, slots?))
        });
        let next = layers.min_by_key(|(_, slots)| {
            let length = if order == LayerOrder::ShortestFirst { slots.len() } else { 0 };
            (length, slots.iter().map(|slot| slot.tile).max())
        });
        let Some((inward, mut slots)) = next else { break };
        if slots.first().map(|slot| slot.tile) > slots.last().map(|slot| slot.tile) {
            slots.reverse();
        }
        if let [ref singles @ .., first, last] = slots[..] {
            tasks.extend(singles.iter().copied().map(Task::Single));
            tasks.push(Task::Pair(Pair { first, last, inward }));
        }
        rest.shrink(inward);
    }
    let mut slots: Vec<Slot> = rest.cells().filter_map(slot).collect();
    slots.sort_by_key(|slot| slot.tile);
    tasks.extend(slots.try_into().map(Task::LastSquare));
    tasks
}

/// All four bounds are inclusive.
#[derive(Clone, Copy)]
struct Rectangle {
    top: u8,
    bottom: u8,
    left: u8,
    right: u8,
}

impl Rectangle {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| Cell::new(row, column)))
    }

    /// The outer line that faces `inward`, if two more lines lie behind it.
    fn layer(self, inward: Direction) -> Option<Self> {
        let (tall, wide) = (self.bottom - self.top >= 2, self.right - self.left >= 2);
        match inward {
            Direction::Down => tall.then_some(Self { bottom: self.top, ..self }),
            Direction::Up => tall.then_some(Self { top: self.bottom, ..self }),
            Direction::Right => wide.then_some(Self { right: self.left, ..self }),
            Direction::Left => wide.then_some(Self { left: self.right, ..self }),
        }
    }

    fn shrink(&mut self, inward: Direction) {
        match inward {
            Direction::Down => self.top += 1,
            Direction::Up => self.bottom -= 1,
            Direction::Right => self.left += 1,
            Direction::Left => self.right -= 1,
        }
    }
}
