//! What one tile shows, to the eye and in words.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::{Message, Tile, Tint, pmsg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub symbol: Symbol,
    /// How strongly the symbol is drawn, in percent.
    pub opacity: u8,
    /// The tile's colour, if the display chooses it.
    pub tint: Option<Tint>,
}

impl Face {
    /// The symbol at full strength, on a tile of the usual colour.
    pub const fn of(symbol: Symbol) -> Self {
        Self { symbol, opacity: 100, tint: None }
    }

    /// The tile's number, if it can be read.
    pub fn number(self) -> Option<Tile> {
        match self.symbol {
            Symbol::Number(tile) => Some(tile),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Hidden,
    /// The tile's own number. In a picture game its piece of the picture shows instead.
    Number(Tile),
    /// How far the tile is from home.
    Distance(u8),
    /// An arrow in this direction, or a dot if both are zero. Its length is always the same.
    Arrow {
        down: i8,
        right: i8,
    },
    /// A lying bar for a tile in its home row, and a standing one for a tile in its home column.
    Bars {
        in_row: bool,
        in_column: bool,
    },
}

impl Symbol {
    /// What a screen reader says for it.
    pub fn words(self) -> Message {
        match self {
            Self::Hidden => pmsg!("board cell", "Hidden"),
            // A number needs no translation, so this template is not one for translators.
            Self::Number(tile) => Message::new(None, "{number}", None).with("number", tile),
            // Translators: Spoken for a tile that is this many steps from where it belongs.
            Self::Distance(steps) => pmsg!("board cell", "Distance {steps}", steps = steps),
            Self::Arrow { down, right } => compass_point(down, right),
            Self::Bars { in_row: true, in_column: true } => in_place(),
            // Translators: Spoken for a tile that is in the row where it belongs.
            Self::Bars { in_row: true, .. } => pmsg!("board cell", "Home row"),
            // Translators: Spoken for a tile that is in the column where it belongs.
            Self::Bars { in_column: true, .. } => pmsg!("board cell", "Home column"),
            // Translators: Spoken for a tile that is in neither its own row nor its own column.
            Self::Bars { .. } => pmsg!("board cell", "Out of place"),
        }
    }
}

/// Arrows are named by the compass, because "up" and "left" are the words for moves.
fn compass_point(down: i8, right: i8) -> Message {
    match (down.cmp(&0), right.cmp(&0)) {
        (Less, Less) => pmsg!("arrow on a tile", "Northwest"),
        (Less, Equal) => pmsg!("arrow on a tile", "North"),
        (Less, Greater) => pmsg!("arrow on a tile", "Northeast"),
        (Equal, Less) => pmsg!("arrow on a tile", "West"),
        (Equal, Equal) => in_place(),
        (Equal, Greater) => pmsg!("arrow on a tile", "East"),
        (Greater, Less) => pmsg!("arrow on a tile", "Southwest"),
        (Greater, Equal) => pmsg!("arrow on a tile", "South"),
        (Greater, Greater) => pmsg!("arrow on a tile", "Southeast"),
    }
}

fn in_place() -> Message {
    // Translators: Spoken for a tile that is where it belongs.
    pmsg!("board cell", "In place")
}
