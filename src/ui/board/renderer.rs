//! Draws one frame of the board: the tray, the tiles on their way, and what lies over them.

use std::rc::Rc;

use engine::{ColorScheme, Millis};
use gtk::graphene;
use gtk::prelude::*;

use super::cutter::Cutter;
use super::effects::Effects;
use super::finale::{self, Finale};
use super::layout::Layout;
use super::looks::{self, TileLooks};
use super::marks;
use super::motion::Motion;
use super::painter::{Painter, Style};
use crate::model::picture::Artwork;

use crate::model::support::time;
use crate::model::{BoardModel, Feedback, Preferences, key};
use crate::ui::palette::{BLACK, WHITE};
use crate::ui::theme;

/// A piece of a picture cannot take the dim colour, so it fades instead.
const DIM_PIECE_OPACITY: f64 = 0.35;
/// The `gtk-xft-dpi` setting at the normal text size, in 1024ths of a dot per inch.
const NORMAL_DPI: f32 = 96.0 * 1024.0;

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
        let slide = if has_finale(model) { slide } else { 0 };
        self.finale = Finale::new(time::now(), slide);
    }

    pub fn start_effect(&mut self, model: &BoardModel, slide: Millis) {
        let Some(feedback) = model.feedback() else {
            return;
        };
        // A picture's finale takes the place of the ripple.
        if feedback == Feedback::Win && has_finale(model) {
            return;
        }
        self.effects.start(feedback, time::now(), slide);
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
        let now = time::now();
        let scheme = looks::scheme_for(model, preferences.get(key::MULTI_COLOR));
        let style = self.style(view, layout, model, scheme, preferences);
        let pieces = style.pieces.clone();
        let numbering = preferences.get(key::PICTURE_NUMBERS);
        let tiles = TileLooks::new(model, scheme, pieces.as_deref(), numbering);

        // The painter keeps the tiles that it has drawn, so it lasts for as long as the style does.
        let mut painter = match self.painter.take() {
            Some(painter) if *painter.style() == style => painter,
            _ => Painter::new(style, &view.pango_context()),
        };

        painter.draw_tray(snapshot);
        if tiles.shows_pieces() && model.preview() {
            draw_preview(snapshot, &painter, model, &tiles);
        } else {
            let is_whole = tiles.shows_pieces() && model.finished();
            let wholeness = if is_whole { self.finale.progress(now) } else { 0.0 };
            if wholeness < 1.0 {
                self.draw_tiles(snapshot, &mut painter, model, &tiles, now);
            }
            finale::draw(snapshot, &painter, wholeness);
            self.effects.draw_confetti(snapshot, &painter, now);
            if !model.display().is_blank() {
                self.draw_marks(snapshot, &painter, model, now);
            }
        }
        self.painter = Some(painter);
    }

    fn style(
        &self,
        view: &gtk::Widget,
        layout: Layout,
        model: &BoardModel,
        scheme: ColorScheme,
        preferences: &Preferences,
    ) -> Style {
        // A blank board keeps its pieces, so that they are at hand when the game goes on.
        let display = model.display();
        let keeps_picture = display.is_usual() || display.is_blank();
        let artwork = if keeps_picture { model.artwork() } else { Artwork::Numbers };
        Style {
            layout,
            palette: theme::palette(preferences).for_scheme(scheme),
            anti_alias: preferences.get(key::ANTI_ALIAS),
            font: view.pango_context().font_description().unwrap_or_default(),
            text_scale: (view.settings().gtk_xft_dpi() as f32 / NORMAL_DPI).max(1.0),
            pieces: self.cutter.pieces(view, &artwork, layout),
        }
    }

    fn draw_tiles(
        &self,
        snapshot: &gtk::Snapshot,
        painter: &mut Painter,
        model: &BoardModel,
        tiles: &TileLooks,
        now: Millis,
    ) {
        let layout = painter.style().layout;
        for (cell, tile) in model.board().tiles() {
            let mut place = self.motion.place(tile, now);
            place.x += f64::from(self.effects.shift(cell, now));
            let looks = tiles.looks(tile, cell);
            let fades = looks.piece.is_some() && model.is_outside_drill(tile);
            let scale = self.effects.scale(cell, layout.size, now);

            if fades {
                snapshot.push_opacity(DIM_PIECE_OPACITY);
            }
            // A tile at its usual scale gets no transform, so that GTK sees it has not changed.
            if scale == 1.0 {
                painter.draw_tile(snapshot, tile, looks, place);
            } else {
                snapshot.save();
                scale_round(snapshot, layout.square(place).center(), scale);
                painter.draw_tile(snapshot, tile, looks, place);
                snapshot.restore();
            }
            if fades {
                snapshot.pop();
            }
        }
    }

    fn draw_marks(
        &self,
        snapshot: &gtk::Snapshot,
        painter: &Painter,
        model: &BoardModel,
        now: Millis,
    ) {
        let pointed_out = model.marks();
        if let Some(cell) = pointed_out.flag {
            marks::draw_flag(snapshot, painter, cell);
        }
        if let Some(tile) = pointed_out.ring {
            let square = painter.style().layout.square(self.motion.place(tile, now));
            marks::draw_ring(snapshot, painter, square);
        }
        if let Some(push) = pointed_out.arrow {
            marks::draw_arrow(snapshot, painter, model.board().gap(), push);
        }
    }
}

/// Whether the board holds a solved picture, which then becomes whole.
fn has_finale(model: &BoardModel) -> bool {
    model.finished() && model.artwork() != Artwork::Numbers
}

fn scale_round(snapshot: &gtk::Snapshot, center: graphene::Point, scale: f32) {
    let shift = 1.0 - scale;
    snapshot.translate(&graphene::Point::new(center.x() * shift, center.y() * shift));
    snapshot.scale(scale, scale);
}

/// The whole picture, with the numbers that the tiles have and a ring where the gap belongs.
fn draw_preview(
    snapshot: &gtk::Snapshot,
    painter: &Painter,
    model: &BoardModel,
    tiles: &TileLooks,
) {
    let board = model.board();
    let layout = painter.style().layout;

    finale::draw(snapshot, painter, 1.0);
    for (cell, tile) in board.tiles() {
        if tiles.is_piece_numbered(cell) {
            painter.draw_badge(snapshot, tile, painter.outline(layout.cell(cell)).bounds());
        }
    }

    let ring = painter.outline(layout.cell(board.gap()));
    snapshot.append_border(&ring, &[3.0; 4], &[BLACK.with_alpha(0.4); 4]);
    snapshot.append_border(&ring, &[2.0; 4], &[WHITE.opaque(); 4]);
}
