//! Decides how each tile looks in a frame. The painter knows how to draw that.

use std::cell::Ref;

use engine::{Cell, ColorScheme, Face, ShownBoard, Symbol, Tile, Tint};

use crate::model::BoardModel;
use crate::model::board::grids::Grids;
use crate::model::picture::{Artwork, Pieces};
use crate::model::preferences::PictureNumbers;

/// All that differs from one tile to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Looks {
    pub symbol: Symbol,
    /// How strongly the symbol is drawn, in percent.
    pub opacity: u8,
    pub tint: Tint,
    /// The tint of a bar under the number, which the grids colours use.
    pub next_tint: Option<Tint>,
    /// The tile is under the pointer, and can be pushed.
    pub lit: bool,
    /// The part of the picture that covers the tint.
    pub piece: Option<Cell>,
}

/// What one frame needs to know in order to tell the [`Looks`] of any tile.
pub struct TileLooks<'a> {
    model: &'a BoardModel,
    shown: Ref<'a, ShownBoard>,
    grids: Ref<'a, Grids>,
    scheme: ColorScheme,
    /// The tiles carry a picture, although its pieces may not be cut yet.
    has_picture: bool,
    pieces: Option<&'a Pieces>,
    numbering: PictureNumbers,
    is_paused: bool,
    lit: Option<Cell>,
}

/// The multi-colour scheme that `model` allows, given the one that the player prefers.
pub fn scheme_for(model: &BoardModel, preferred: ColorScheme) -> ColorScheme {
    let shows_numbers = model.display().is_usual() && model.artwork() == Artwork::Numbers;
    if shows_numbers && !model.one_color() { preferred } else { ColorScheme::Off }
}

impl<'a> TileLooks<'a> {
    pub fn new(
        model: &'a BoardModel,
        scheme: ColorScheme,
        pieces: Option<&'a Pieces>,
        numbering: PictureNumbers,
    ) -> Self {
        // A picture would tell which tile is which, so any other display takes its place.
        let has_picture = model.display().is_usual() && model.artwork() != Artwork::Numbers;
        Self {
            model,
            shown: model.shown(),
            grids: model.grids(),
            scheme,
            has_picture,
            pieces: if has_picture { pieces } else { None },
            // A hint speaks of tiles by their numbers.
            numbering: if model.marks().is_empty() { numbering } else { PictureNumbers::All },
            is_paused: model.paused(),
            lit: model.lit(),
        }
    }

    pub fn shows_pieces(&self) -> bool {
        self.pieces.is_some()
    }

    pub fn looks(&self, tile: Tile, cell: Cell) -> Looks {
        let home = self.shown.goal().home(tile);
        let mut face = self.shown.face_of(tile, cell);
        if self.has_picture && !self.is_piece_numbered(home) {
            face.symbol = Symbol::Hidden;
        }

        let (tint, next_tint) = self.tints(tile, cell, face);
        Looks {
            symbol: face.symbol,
            opacity: face.opacity,
            tint,
            next_tint,
            lit: self.lit == Some(cell),
            piece: if self.shows_pieces() { Some(home) } else { None },
        }
    }

    /// Whether the piece of the picture that belongs in `home` carries its number.
    pub fn is_piece_numbered(&self, home: Cell) -> bool {
        let Some(pieces) = self.pieces else {
            return false;
        };
        match self.numbering {
            PictureNumbers::All => true,
            PictureNumbers::None => false,
            PictureNumbers::Alike => pieces.looks_like_another(home),
        }
    }

    /// The tile's own tint, and that of its bar.
    fn tints(&self, tile: Tile, cell: Cell, face: Face) -> (Tint, Option<Tint>) {
        if let Some(tint) = face.tint {
            return (tint, None);
        }
        if self.is_paused || self.has_picture || self.model.is_outside_drill(tile) {
            return (Tint::Dim, None);
        }

        let goal = self.shown.goal();
        let home = goal.home(tile);
        match self.scheme {
            ColorScheme::Grids => self.grids.tints(home, goal),
            scheme => (scheme.tint(goal.size(), cell, home), None),
        }
    }
}
