//! Decides what each tile shows in a frame. The [`Painter`] knows how it looks.

use std::rc::Rc;

use engine::{Cell, ColorScheme, Millis, Tint};
use gtk::prelude::*;

use super::cutter::Cutter;
use super::finale::{self, Finale};
use super::layout::Layout;
use super::marks;
use super::motion::Motion;
use super::painter::{Face, Painter, Style};
use crate::model::picture::Artwork;
use crate::model::preferences::PictureNumbers;
use crate::model::{BoardModel, Preferences, key, time};
use crate::ui::palette::{BLACK, WHITE};
use crate::ui::theme;

#[derive(Default)]
pub struct Renderer {
    motion: Motion,
    finale: Finale,
    cutter: Rc<Cutter>,
    painter: Option<Painter>,
}

impl Renderer {
    pub fn jump_to(&mut self, model: &BoardModel) {
        self.motion = Motion::at_rest(&model.board());
    }

    pub fn slide_to(&mut self, model: &BoardModel, duration: Millis) {
        self.motion.follow(&model.board(), model.drag(), time::now(), duration);
    }

    pub fn start_finale(&mut self, model: &BoardModel, slide: Millis) {
        let plays = model.finished() && model.artwork() != Artwork::Numbers;
        self.finale = Finale::new(time::now(), if plays { slide } else { 0 });
    }

    pub fn is_moving(&self, now: Millis) -> bool {
        self.motion.is_moving(now) || self.finale.is_running(now)
    }

    pub fn draw(
        &mut self,
        snapshot: &gtk::Snapshot,
        view: &gtk::Widget,
        layout: Layout,
        model: &BoardModel,
        preferences: &Preferences,
    ) {
        let (artwork, now) = (model.artwork(), time::now());
        let pieces = self.cutter.pieces(view, &artwork, layout);
        let style = Style {
            layout,
            palette: theme::palette(preferences),
            anti_alias: preferences.get(key::ANTI_ALIAS),
            font: view.pango_context().font_description().unwrap_or_default(),
            text_scale: (view.settings().gtk_xft_dpi() as f32 / (96.0 * 1024.0)).max(1.0),
            pieces: pieces.clone(),
        };
        self.painter.take_if(|painter| *painter.style() != style);
        let painter =
            self.painter.get_or_insert_with(|| Painter::new(style, &view.pango_context()));
        painter.draw_tray(snapshot);

        let (plain, paused, shown) =
            (artwork == Artwork::Numbers, model.paused(), !model.concealed());
        let pieces = pieces.filter(|_| shown);
        let numbering = preferences.get(key::PICTURE_NUMBERS);
        let is_numbered = |home: Cell| match (&pieces, numbering) {
            (None, _) => shown && plain,
            // A hint speaks of tiles by their numbers.
            _ if model.hint().is_some() => true,
            (_, PictureNumbers::All) => true,
            (_, PictureNumbers::None) => false,
            (Some(pieces), PictureNumbers::Alike) => pieces.looks_like_another(home),
        };
        if pieces.is_some() && model.preview() {
            return draw_preview(snapshot, painter, model, is_numbered);
        }

        let (board, goal, motion) = (model.board(), model.goal(), &self.motion);
        let scheme = if plain && !model.one_color() {
            preferences.get(key::MULTI_COLOR)
        } else {
            ColorScheme::Off
        };
        let dim = paused || (shown && !plain);
        let is_whole = pieces.is_some() && model.finished();
        let wholeness = if is_whole { self.finale.progress(now) } else { 0.0 };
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
        if let Some(hint) = model.hint().filter(|_| shown) {
            marks::draw(snapshot, painter, hint);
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
