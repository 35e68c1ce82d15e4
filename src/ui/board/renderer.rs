//! Decides what each tile shows in a frame. The [`Painter`] knows how it looks.

use std::rc::Rc;

use engine::{Cell, ColorScheme, Millis, Tile, Tint};
use gtk::graphene;
use gtk::prelude::*;

use super::cutter::Cutter;
use super::effects::Effects;
use super::finale::{self, Finale};
use super::layout::Layout;
use super::marks;
use super::motion::Motion;
use super::painter::{Face, Painter, Style};
use crate::model::picture::Artwork;

use crate::model::preferences::PictureNumbers;
use crate::model::support::time;
use crate::model::{BoardModel, Feedback, Preferences, key};
use crate::ui::palette::{BLACK, WHITE};
use crate::ui::theme;

/// A piece of a picture cannot take the dim colour, so it fades instead.
const DIM_PIECE_OPACITY: f64 = 0.35;

#[derive(Default)]
pub struct Renderer {
    motion: Motion,
    finale: Finale,
    effects: Effects,
    cutter: Rc<Cutter>,
    painter: Option<Painter>,
}

impl Renderer {
    pub fn jump_to(&mut self, model: &BoardModel) {
        self.motion = Motion::at_rest(&model.board());
        self.effects = Effects::default();
    }

    pub fn slide_to(&mut self, model: &BoardModel, duration: Millis) {
        self.motion.follow(&model.board(), model.drag(), time::now(), duration);
    }

    pub fn start_finale(&mut self, model: &BoardModel, slide: Millis) {
        let plays = model.finished() && model.artwork() != Artwork::Numbers;
        self.finale = Finale::new(time::now(), if plays { slide } else { 0 });
    }

    pub fn start_effect(&mut self, model: &BoardModel, slide: Millis) {
        // A picture has its finale for a win.
        let has_finale = model.finished() && model.artwork() != Artwork::Numbers;
        if let Some(feedback) = model.feedback().filter(|&it| it != Feedback::Win || !has_finale) {
            self.effects.start(feedback, time::now(), slide);
        }
    }

    pub fn is_moving(&self, now: Millis) -> bool {
        self.motion.is_moving(now) || self.finale.is_running(now) || self.effects.are_running(now)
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
        let (plain, paused, shown) =
            (artwork == Artwork::Numbers, model.paused(), !model.concealed());
        let has_colors = plain && shown && !model.one_color();
        let scheme = if has_colors { preferences.get(key::MULTI_COLOR) } else { ColorScheme::Off };
        let style = Style {
            layout,
            palette: theme::palette(preferences).for_scheme(scheme),
            anti_alias: preferences.get(key::ANTI_ALIAS),
            font: view.pango_context().font_description().unwrap_or_default(),
            text_scale: (view.settings().gtk_xft_dpi() as f32 / (96.0 * 1024.0)).max(1.0),
            pieces: pieces.clone(),
        };
        self.painter.take_if(|painter| *painter.style() != style);
        let painter =
            self.painter.get_or_insert_with(|| Painter::new(style, &view.pango_context()));
        painter.draw_tray(snapshot);

        let pieces = pieces.filter(|_| shown);
        let numbering = preferences.get(key::PICTURE_NUMBERS);
        let has_hint = model.hint().is_some();
        let is_numbered = |home: Cell| match (&pieces, numbering) {
            (None, _) => shown && plain,
            // A hint speaks of tiles by their numbers.
            _ if has_hint => true,
            (_, PictureNumbers::All) => true,
            (_, PictureNumbers::None) => false,
            (Some(pieces), PictureNumbers::Alike) => pieces.looks_like_another(home),
        };
        if pieces.is_some() && model.preview() {
            return draw_preview(snapshot, painter, model, is_numbered);
        }

        let (board, goal, grids) = (model.board(), model.goal(), model.grids());
        let (dim, lit) = (paused || (shown && !plain), model.lit());
        let is_outside_drill = |tile| shown && model.is_outside_drill(tile);
        let face_of = |cell: Cell, tile: Tile| {
            let home = goal.home(tile);
            let (tint, next_tint) = match scheme {
                _ if dim || is_outside_drill(tile) => (Tint::Dim, None),
                ColorScheme::Grids => grids.tints(home, &goal),
                _ => (scheme.tint(layout.size, cell, home), None),
            };
            let (numbered, piece) = (is_numbered(home), pieces.is_some().then_some(home));
            Face { tint, next_tint, numbered, lit: lit == Some(cell), piece }
        };

        let is_whole = pieces.is_some() && model.finished();
        let wholeness = if is_whole { self.finale.progress(now) } else { 0.0 };
        for (cell, tile) in board.tiles().filter(|_| wholeness < 1.0) {
            let mut place = self.motion.place(tile, now);
            place.x += f64::from(self.effects.shift(cell, now));
            let fades = pieces.is_some() && is_outside_drill(tile);
            if fades {
                snapshot.push_opacity(DIM_PIECE_OPACITY);
            }
            let scale = self.effects.scale(cell, layout.size, now);
            let draw = || painter.draw_tile(snapshot, tile, face_of(cell, tile), place);
            draw_scaled(snapshot, scale, || layout.square(place).center(), draw);
            if fades {
                snapshot.pop();
            }
        }
        finale::draw(snapshot, painter, wholeness);
        self.effects.draw_confetti(snapshot, painter, now);

        if !shown {
            return;
        }
        let pointed_out = model.marks();
        if let Some(cell) = pointed_out.flag {
            marks::draw_flag(snapshot, painter, cell);
        }
        if let Some(tile) = pointed_out.ring {
            marks::draw_ring(snapshot, painter, layout.square(self.motion.place(tile, now)));
        }
        if let Some(push) = pointed_out.arrow {
            marks::draw_arrow(snapshot, painter, board.gap(), push);
        }
    }
}

/// At the usual scale this adds no node, so GTK still sees which tiles have not changed.
fn draw_scaled(
    snapshot: &gtk::Snapshot,
    scale: f32,
    center: impl FnOnce() -> graphene::Point,
    draw: impl FnOnce(),
) {
    if scale == 1.0 {
        return draw();
    }
    let center = center();
    snapshot.save();
    snapshot
        .translate(&graphene::Point::new(center.x() * (1.0 - scale), center.y() * (1.0 - scale)));
    snapshot.scale(scale, scale);
    draw();
    snapshot.restore();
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
