//! Draws the tray and the tiles. A tile's render node is kept until its looks change, so a frame
//! costs little and GTK repaints only what moved.

use std::rc::Rc;

use engine::input::Point;
use engine::{Symbol, Tile, Tint};
use gtk::graphene::{self, Rect};
use gtk::prelude::*;
use gtk::{gdk, gsk, pango};

use super::layout::Layout;
use super::looks::Looks;
use super::pixel_digits;
use super::shapes::{self, fill};
use crate::model::picture::Pieces;
use crate::ui::palette::{BLACK, Palette, WHITE};

/// Dark enough for white numbers to keep their contrast on a white picture.
const BADGE_OPACITY: f32 = 0.62;
/// In pixels: below this pitch, tiles lose their margins and their thickness.
const SMALL_PITCH: f32 = 28.0;

/// What all the tiles have in common.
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

/// A tile as it was last drawn.
#[derive(Clone)]
struct Painted {
    looks: Looks,
    at_origin: gsk::RenderNode,
    place: Point,
    /// The same node, moved to `place`.
    placed: gsk::RenderNode,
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
        let tray = self.rounded(layout.tray(), layout.tray_radius());
        fill(snapshot, &tray, &palette.tray().opaque());
        if palette.high_contrast {
            snapshot.append_border(&tray, &[1.0; 4], &[palette.foreground().opaque(); 4]);
        }
    }

    pub fn draw_tile(&mut self, snapshot: &gtk::Snapshot, tile: Tile, looks: Looks, place: Point) {
        let at_origin = match &self.tiles[tile.index()] {
            Some(kept) if kept.looks == looks && kept.place == place => {
                snapshot.append_node(&kept.placed);
                return;
            }
            Some(kept) if kept.looks == looks => Some(kept.at_origin.clone()),
            _ => self.paint(looks),
        };
        let Some(at_origin) = at_origin else {
            return;
        };

        let shift = gsk::Transform::new().translate(&self.style.layout.square(place).top_left());
        let placed = gsk::TransformNode::new(&at_origin, &shift).upcast();
        snapshot.append_node(&placed);
        self.tiles[tile.index()] = Some(Painted { looks, at_origin, place, placed });
    }

    /// The outline of the tile that fills the cell-sized `square`.
    pub fn outline(&self, square: Rect) -> gsk::RoundedRect {
        let Layout { inset, pitch, .. } = self.style.layout;
        // On the smallest tiles, one pixel between neighbours is all that can be spared.
        let bounds = if pitch < SMALL_PITCH {
            Rect::new(square.x(), square.y(), pitch - 1.0, pitch - 1.0)
        } else {
            square.inset_r(inset, inset)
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
            self.draw_number(snapshot, tile.number(), &badge, &WHITE.opaque());
        } else {
            // Pixel digits leave wide margins, so they are given more room than the badge has.
            let room = badge.inset_r(0.0, -height / 4.0);
            pixel_digits::draw(snapshot, tile.number(), digits as usize, &room, &WHITE.opaque());
        }
    }

    /// Draws a tile with its top left corner at the origin.
    fn paint(&self, looks: Looks) -> Option<gsk::RenderNode> {
        let snapshot = gtk::Snapshot::new();
        let pitch = self.style.layout.pitch;
        let square = Rect::new(0.0, 0.0, pitch, pitch);
        let outline = self.outline(square);

        if let Some(cell) = looks.piece
            && let Some(pieces) = &self.style.pieces
            && let Some(texture) = pieces.texture(cell)
        {
            snapshot.push_rounded_clip(&outline);
            snapshot.append_texture(texture, &square);
            snapshot.pop();
            self.draw_edge(&snapshot, &outline);
            if let Symbol::Number(tile) = looks.symbol {
                self.draw_badge(&snapshot, tile, outline.bounds());
            }
        } else {
            self.paint_plain(&snapshot, looks, outline);
        }

        if looks.lit {
            // The glow keeps to the edge, so the number's contrast stays as it is.
            let reach = pitch * 0.04;
            let blur = if self.style.anti_alias { 2.0 * reach } else { 0.0 };
            snapshot.append_inset_shadow(&outline, &WHITE.with_alpha(0.4), 0.0, 0.0, reach, blur);
        }
        snapshot.to_node()
    }

    /// Keeps a piece apart from the tray, and the gap from a piece, where their colours agree.
    fn draw_edge(&self, snapshot: &gtk::Snapshot, outline: &gsk::RoundedRect) {
        let palette = self.style.palette;
        let alpha = if palette.high_contrast { 1.0 } else { 0.16 };
        snapshot.append_border(outline, &[1.0; 4], &[palette.foreground().with_alpha(alpha); 4]);
    }

    fn paint_plain(&self, snapshot: &gtk::Snapshot, looks: Looks, outline: gsk::RoundedRect) {
        let Style { layout, palette, anti_alias, .. } = self.style;
        let color = palette.fill(looks.tint);

        let mut top = *outline.bounds();
        if anti_alias && layout.pitch >= SMALL_PITCH {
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

        if let Some(next) = looks.next_tint {
            top = self.draw_bar(snapshot, next, looks.tint, top);
        }

        let ink = color.ink().with_alpha(f32::from(looks.opacity) / 100.0);
        match looks.symbol {
            Symbol::Hidden => {}
            Symbol::Number(tile) => self.draw_number(snapshot, tile.number(), &top, &ink),
            Symbol::Distance(steps) => self.draw_number(snapshot, steps.into(), &top, &ink),
            Symbol::Arrow { down, right } => shapes::draw_arrow(snapshot, down, right, &top, &ink),
            Symbol::Bars { in_row, in_column } => {
                shapes::draw_bars(snapshot, in_row, in_column, &top, &ink);
            }
        }
    }

    /// Draws a bar of `tint` near the lower edge of `area`, and returns the room that is left.
    fn draw_bar(&self, snapshot: &gtk::Snapshot, tint: Tint, behind: Tint, area: Rect) -> Rect {
        let Style { layout, palette, .. } = self.style;
        let height = (area.height() * 0.16).round().max(2.0);
        let bottom_margin = (area.height() * 0.08).round();
        let side_margin = (area.width() * 0.2).round();
        let y = area.y() + area.height() - height - bottom_margin;
        let bar = Rect::new(area.x() + side_margin, y, area.width() - 2.0 * side_margin, height);

        if layout.pitch >= 20.0 {
            // The bar may have the tile's own colour, so it gets an outline.
            let outline = palette.fill(behind).ink().with_alpha(0.6);
            snapshot.append_color(&outline, &bar.inset_r(-1.0, -1.0));
        }
        snapshot.append_color(&palette.fill(tint).opaque(), &bar);
        Rect::new(area.x(), area.y(), area.width(), area.height() - height)
    }

    fn draw_number(&self, snapshot: &gtk::Snapshot, number: u16, area: &Rect, ink: &gdk::RGBA) {
        if !self.style.anti_alias {
            pixel_digits::draw(snapshot, number, most_digits(&self.style), area, ink);
            return;
        }

        // The digits themselves are centred, and not the line, which has room for descenders.
        self.text.set_text(&number.to_string());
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
