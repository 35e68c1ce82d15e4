//! Draws the tray and the tiles. A tile's render node is kept until its looks change, so a frame
//! costs little and GTK repaints only what moved.

use std::rc::Rc;

use engine::input::Point;
use engine::{Cell, Tile, Tint};
use gtk::graphene::{self, Rect};
use gtk::prelude::*;
use gtk::{gdk, gsk, pango};

use super::layout::Layout;
use super::pixel_digits;
use crate::model::picture::Pieces;
use crate::ui::palette::{BLACK, Palette, WHITE};

/// Dark enough for white numbers to keep their contrast on a white picture.
const BADGE_OPACITY: f32 = 0.62;

/// What all tiles' looks depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub layout: Layout,
    pub palette: Palette,
    pub anti_alias: bool,
    pub font: pango::FontDescription,
    /// The desktop's text scaling, where 1 is normal.
    pub text_scale: f32,
    pub pieces: Option<Rc<Pieces>>,
}

/// What one tile's looks depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub tint: Tint,
    /// For a bar under the number.
    pub next_tint: Option<Tint>,
    pub numbered: bool,
    /// It is under the pointer, and can be pushed.
    pub lit: bool,
    /// The part of the picture that covers the tint.
    pub piece: Option<Cell>,
}

#[derive(Clone)]
struct Painted {
    face: Face,
    at_origin: gsk::RenderNode,
    placed: Option<(Point, gsk::RenderNode)>,
}

pub struct Painter {
    style: Style,
    text: pango::Layout,
    /// By [`Tile::index`].
    tiles: Vec<Option<Painted>>,
}

impl Painter {
    pub fn new(style: Style, context: &pango::Context) -> Self {
        let text = pango::Layout::new(context);
        let mut font = style.font.clone();
        font.set_weight(pango::Weight::Bold);
        font.set_absolute_size(f64::from(font_size(&style)) * f64::from(pango::SCALE));
        text.set_font_description(Some(&font));
        Self { tiles: vec![None; style.layout.size.area()], text, style }
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn draw_tray(&self, snapshot: &gtk::Snapshot) {
        let Style { layout, palette, .. } = self.style;
        let tray = self.rounded(layout.tray(), layout.corner_radius() + layout.inset + layout.rim);
        fill(snapshot, &tray, &palette.tray().opaque());
        if palette.high_contrast {
            snapshot.append_border(&tray, &[1.0; 4], &[palette.foreground().opaque(); 4]);
        }
    }

    pub fn draw_tile(&mut self, snapshot: &gtk::Snapshot, tile: Tile, face: Face, place: Point) {
        let kept = self.tiles.get_mut(tile.index()).and_then(Option::take);
        let Some(mut painted) =
            kept.filter(|kept| kept.face == face).or_else(|| self.paint(tile, face))
        else {
            return;
        };
        painted.placed.take_if(|(at, _)| *at != place);
        let (_, node) = painted.placed.get_or_insert_with(|| {
            let shift =
                gsk::Transform::new().translate(&self.style.layout.square(place).top_left());
            (place, gsk::TransformNode::new(&painted.at_origin, &shift).upcast())
        });
        snapshot.append_node(node);
        if let Some(slot) = self.tiles.get_mut(tile.index()) {
            *slot = Some(painted);
        }
    }

    /// The outline of the tile that fills the cell-sized `square`.
    pub fn outline(&self, square: Rect) -> gsk::RoundedRect {
        let Layout { inset, pitch, .. } = self.style.layout;
        // On the smallest tiles, one pixel between neighbours is all that can be spared.
        let bounds = match pitch < 28.0 {
            true => Rect::new(square.x(), square.y(), pitch - 1.0, pitch - 1.0),
            false => square.inset_r(inset, inset),
        };
        self.rounded(bounds, self.style.layout.corner_radius())
    }

    /// Draws `tile`'s number on a dark patch in the corner of `area`, to be read on any picture.
    pub fn draw_badge(&self, snapshot: &gtk::Snapshot, tile: Tile, area: &Rect) {
        let Layout { pitch, inset, .. } = self.style.layout;
        let font_size = font_size(&self.style);
        let digits = (tile.number().ilog10() + 1) as f32;
        let width = (font_size * (0.62 * digits + 0.5).max(1.4)).round().min(area.width());
        let height = (font_size * 1.4).round().min(area.height());
        let margin = if pitch < 56.0 { 0.0 } else { inset + 1.0 };
        let badge = Rect::new(area.x() + margin, area.y() + margin, width, height);
        let radius = (self.style.layout.corner_radius() - margin).min(height / 2.0);
        fill(snapshot, &self.rounded(badge, radius), &BLACK.with_alpha(BADGE_OPACITY));
        if self.style.anti_alias {
            self.draw_number(snapshot, tile, &badge, &WHITE.opaque());
        } else {
            // These digits leave a tile's wide margins, which a badge has not.
            let room = badge.inset_r(0.0, -height / 4.0);
            pixel_digits::draw(snapshot, tile.number(), digits as usize, &room, &WHITE.opaque());
        }
    }

    fn paint(&self, tile: Tile, face: Face) -> Option<Painted> {
        let snapshot = gtk::Snapshot::new();
        let square = Rect::new(0.0, 0.0, self.style.layout.pitch, self.style.layout.pitch);
        let outline = self.outline(square);
        match face.piece.and_then(|cell| self.style.pieces.as_ref()?.texture(cell)) {
            Some(texture) => {
                snapshot.push_rounded_clip(&outline);
                snapshot.append_texture(texture, &square);
                snapshot.pop();
                self.draw_edge(&snapshot, &outline);
                if face.numbered {
                    self.draw_badge(&snapshot, tile, outline.bounds());
                }
            }
            None => self.paint_plain(&snapshot, tile, face, outline),
        }
        if face.lit {
            // The glow keeps to the edge, so the number's contrast stays as it is.
            let reach = self.style.layout.pitch * 0.04;
            let blur = if self.style.anti_alias { 2.0 * reach } else { 0.0 };
            snapshot.append_inset_shadow(&outline, &WHITE.with_alpha(0.4), 0.0, 0.0, reach, blur);
        }
        Some(Painted { face, at_origin: snapshot.to_node()?, placed: None })
    }

    /// Keeps a piece apart from the tray, and the gap from a piece, where their colours agree.
    fn draw_edge(&self, snapshot: &gtk::Snapshot, outline: &gsk::RoundedRect) {
        let palette = self.style.palette;
        let alpha = if palette.high_contrast { 1.0 } else { 0.16 };
        snapshot.append_border(outline, &[1.0; 4], &[palette.foreground().with_alpha(alpha); 4]);
    }

    fn paint_plain(
        &self,
        snapshot: &gtk::Snapshot,
        tile: Tile,
        face: Face,
        outline: gsk::RoundedRect,
    ) {
        let Style { layout, palette, anti_alias, .. } = self.style;
        let color = palette.fill(face.tint);
        let mut top = *outline.bounds();
        if anti_alias && layout.pitch >= 28.0 {
            // A darker lower edge gives the tile some thickness.
            let edge = (layout.pitch * 0.035).round();
            top = Rect::new(top.x(), top.y(), top.width(), top.height() - edge);
            let lower_half =
                Rect::new(top.x(), top.center().y().round(), top.width(), layout.pitch);
            snapshot.push_rounded_clip(&outline);
            snapshot.append_color(&color.mix(BLACK, 0.24).opaque(), &lower_half);
            snapshot.pop();
        }
        fill(snapshot, &self.rounded(top, layout.corner_radius()), &color.opaque());
        if palette.high_contrast {
            let width = (layout.pitch / 50.0).ceil();
            snapshot.append_border(&outline, &[width; 4], &[palette.foreground().opaque(); 4]);
        }
        if let Some(next) = face.next_tint {
            let height = (top.height() * 0.16).round().max(2.0);
            let margin = (top.height() * 0.08).round();
            let (left, width) = ((top.width() * 0.2).round(), top.width());
            top = Rect::new(top.x(), top.y(), width, top.height() - height);
            let bar = Rect::new(
                top.x() + left,
                top.y() + top.height() - margin,
                width - 2.0 * left,
                height,
            );
            if layout.pitch >= 20.0 {
                // The bar may have the tile's own colour.
                snapshot.append_color(&color.ink().with_alpha(0.6), &bar.inset_r(-1.0, -1.0));
            }
            snapshot.append_color(&palette.fill(next).opaque(), &bar);
        }
        if face.numbered {
            self.draw_number(snapshot, tile, &top, &color.ink().opaque());
        }
    }

    fn draw_number(&self, snapshot: &gtk::Snapshot, tile: Tile, area: &Rect, ink: &gdk::RGBA) {
        if !self.style.anti_alias {
            return pixel_digits::draw(
                snapshot,
                tile.number(),
                most_digits(&self.style),
                area,
                ink,
            );
        }
        self.text.set_text(&tile.to_string());
        let (ink_box, line_box) = self.text.pixel_extents();
        let x = area.center().x() - line_box.width() as f32 / 2.0;
        let baseline = (self.text.baseline() / pango::SCALE) as f32;
        let y = area.center().y() - f32::midpoint(ink_box.y() as f32, baseline);
        snapshot.save();
        snapshot.translate(&graphene::Point::new(x.round(), y.round()));
        snapshot.append_layout(&self.text, ink);
        snapshot.restore();
    }

    pub fn rounded(&self, bounds: Rect, radius: f32) -> gsk::RoundedRect {
        gsk::RoundedRect::from_rect(bounds, if self.style.anti_alias { radius } else { 0.0 })
    }
}

pub fn fill(snapshot: &gtk::Snapshot, shape: &gsk::RoundedRect, color: &gdk::RGBA) {
    snapshot.push_rounded_clip(shape);
    snapshot.append_color(color, shape.bounds());
    snapshot.pop();
}

fn most_digits(style: &Style) -> usize {
    style.layout.size.area().ilog10() as usize + 1
}

/// The font in which the longest number just fits a tile of this side.
fn largest_font(style: &Style, side: f32) -> f32 {
    side * match most_digits(style) {
        ..=2 => 0.62,
        3 => 0.47,
        _ => 0.36,
    }
}

/// Numbers grow with the tile, take more of a small one, and follow large text as far as they fit.
fn font_size(style: &Style) -> f32 {
    let pitch = style.layout.pitch;
    let usual = match (&style.pieces, style.anti_alias) {
        (None, _) => (pitch * 0.36).max(15.0),
        (Some(_), true) => (pitch * 0.14).max(11.0),
        (Some(_), false) => (pitch * 0.14).max(17.0),
    };
    (usual * style.text_scale).min(largest_font(style, pitch)).max(1.0)
}
