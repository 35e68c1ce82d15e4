//! Decides what each tile shows in a frame. The [`Painter`] knows how it looks.

use engine::{Cell, ColorScheme, Tint};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::painter::{Face, Painter, Style};
use super::{BoardView, finale, marks};
use crate::model::picture::Artwork;
use crate::model::{BoardModel, Preferences, time};
use crate::ui::palette::{BLACK, WHITE};
use crate::ui::theme;

impl BoardView {
    pub(super) fn draw(
        &self,
        snapshot: &gtk::Snapshot,
        model: &BoardModel,
        preferences: &Preferences,
    ) {
        let (imp, artwork, now) = (self.imp(), model.artwork(), time::now());
        let pieces = imp.cutter.pieces(self.upcast_ref(), &artwork, self.layout());
        let style = Style {
            layout: self.layout(),
            palette: theme::palette(preferences),
            anti_alias: preferences.boolean("anti-alias"),
            font: self.pango_context().font_description().unwrap_or_default(),
            text_scale: (self.settings().gtk_xft_dpi() as f32 / (96.0 * 1024.0)).max(1.0),
            pieces: pieces.clone(),
        };
        let mut painter = imp.painter.borrow_mut();
        painter.take_if(|painter| *painter.style() != style);
        let painter = painter.get_or_insert_with(|| Painter::new(style, &self.pango_context()));
        painter.draw_tray(snapshot);

        let (plain, paused, shown) =
            (artwork == Artwork::Numbers, model.paused(), !model.concealed());
        let pieces = pieces.filter(|_| shown);
        let numbering = preferences.string("picture-numbers");
        let is_numbered = |home: Cell| match (&pieces, numbering.as_str()) {
            (None, _) => shown && plain,
            // A hint speaks of tiles by their numbers.
            _ if model.highlight().is_some() => true,
            (_, "all") => true,
            (_, "none") => false,
            (Some(pieces), _) => pieces.looks_like_another(home),
        };
        if pieces.is_some() && model.preview() {
            return draw_preview(snapshot, painter, model, is_numbered);
        }

        let (board, goal, motion) = (model.board(), model.goal(), imp.motion.borrow());
        let scheme =
            if plain && !model.blind() { preferences.color_scheme() } else { ColorScheme::Off };
        let dim = paused || (shown && !plain);
        let is_whole = pieces.is_some() && model.finished();
        let wholeness = if is_whole { imp.finale.get().progress(now) } else { 0.0 };
        for (cell, tile) in board.tiles().filter(|_| wholeness < 1.0) {
            let home = goal.home(tile);
            let face = Face {
                tint: if dim { Tint::Dim } else { scheme.tint(cell, home) },
                numbered: is_numbered(home),
                piece: pieces.is_some().then_some(home),
            };
            painter.draw_tile(snapshot, tile, face, motion.place(tile, now));
        }
        finale::draw(snapshot, painter, wholeness);
        if let Some(highlight) = model.highlight().filter(|_| shown) {
            marks::draw(snapshot, painter, highlight, board.gap());
        }
    }
}

/// The whole picture, with the numbers that the tiles have and a ring where the gap belongs.
fn draw_preview(
    snapshot: &gtk::Snapshot,
    painter: &Painter,
    model: &BoardModel,
    is_numbered: impl Fn(Cell) -> bool,
) {
    let (board, layout) = (model.board(), painter.style().layout);
    finale::draw(snapshot, painter, 1.0);
    for (cell, tile) in board.tiles().filter(|&(cell, _)| is_numbered(cell)) {
        painter.draw_badge(snapshot, tile, painter.outline(layout.cell(cell)).bounds());
    }
    let ring = painter.outline(layout.cell(board.gap()));
    snapshot.append_border(&ring, &[3.0; 4], &[BLACK.with_alpha(0.4); 4]);
    snapshot.append_border(&ring, &[2.0; 4], &[WHITE.opaque(); 4]);
}
