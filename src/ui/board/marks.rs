//! Draws a hint over the tiles: a ring on the tile that is on its way, a flag where it is going,
//! and an arrow on what to push.
//!
//! Each mark is white and a dark shade of the accent colour, so that it stands out on any tile or
//! picture. The marks keep to the edges of a cell, because its number is in the middle.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use engine::{Cell, Direction, Push};
use gtk::cairo;
use gtk::graphene::Rect;
use gtk::prelude::*;

use super::painter::Painter;
use crate::ui::palette::{BLACK, Rgb, WHITE};

/// On a smaller tile, the number leaves no room for a circle round it.
const SMALLEST_PITCH_FOR_CIRCLE: f32 = 52.0;
/// In pixels: a flag or an arrow is never drawn smaller than it would be for this pitch.
const SMALLEST_SCALE: f32 = 30.0;

/// Rings the tile that fills `square`.
pub fn draw_ring(snapshot: &gtk::Snapshot, painter: &Painter, square: Rect) {
    let pitch = painter.style().layout.pitch;
    let width = (pitch * 0.045).round().max(2.0);
    let edge = (width / 3.0).round();
    // A thin white line is lost among small tiles, so there the ring is mostly dark.
    let white_width = if pitch < SMALLEST_PITCH_FOR_CIRCLE { 1.0 } else { width };

    let mut ring = painter.outline(square);
    if has_room_for_circle(painter) {
        // A piece of a picture has its number in a corner, which a large circle would cross.
        let share = if painter.style().pieces.is_some() { 0.2 } else { 0.12 };
        let margin = (pitch * share).round();
        ring = painter.rounded(square.inset_r(margin, margin), pitch / 2.0 - margin);
    }
    snapshot.append_border(&ring, &[width + 2.0 * edge; 4], &[shade(painter).opaque(); 4]);
    ring.shrink(edge, edge, edge, edge);
    snapshot.append_border(&ring, &[white_width; 4], &[WHITE.opaque(); 4]);
}

/// Plants a flag in the top right corner of `cell`.
pub fn draw_flag(snapshot: &gtk::Snapshot, painter: &Painter, cell: Cell) {
    const RADIUS: f64 = 0.18;

    let layout = painter.style().layout;
    let square = layout.cell(cell);
    let color = shade(painter);

    // The frame shows which of the four cells at that corner is meant.
    let width = (layout.pitch * 0.035).round().max(2.0);
    let frame = painter.rounded(square, layout.corner_radius() + layout.inset);
    snapshot.append_border(&frame, &[width + layout.inset; 4], &[WHITE.opaque(); 4]);
    snapshot.append_border(&frame, &[width; 4], &[color.opaque(); 4]);

    // The smaller the tile, the more of it the number takes, so the flag moves outwards.
    let inset = if has_room_for_circle(painter) { 0.15 } else { 0.12 };
    let context = canvas(snapshot, painter, square);
    context.translate(
        f64::from(layout.pitch) * (0.5 - inset),
        f64::from(layout.pitch) * (inset - 0.5),
    );
    scale_to_cell(&context, painter);

    context.arc(0.0, 0.0, RADIUS, 0.0, TAU);
    fill_and_outline(&context, color);
    let pole = [(-0.075, 0.115), (-0.075, -0.11), (-0.045, -0.11), (-0.045, 0.115)];
    let cloth = [(-0.05, -0.11), (0.115, -0.04), (-0.05, 0.03)];
    set_color(&context, color);
    for part in [&pole[..], &cloth[..]] {
        trace_polygon(&context, part);
        _ = context.fill();
    }
}

/// Draws a long arrow from the nearest tile of `push` into the gap, and a short one on each tile
/// behind it.
pub fn draw_arrow(snapshot: &gtk::Snapshot, painter: &Painter, gap: Cell, push: Push) {
    let layout = painter.style().layout;
    let angle = match push.direction {
        Direction::Right => 0.0,
        Direction::Down => FRAC_PI_2,
        Direction::Left => PI,
        Direction::Up => -FRAC_PI_2,
    };

    let is_roomy = layout.pitch >= SMALLEST_PITCH_FOR_CIRCLE;

    for distance in 1..=push.tiles {
        // Between small tiles, a whole line of arrows would make the numbers hard to read.
        if !is_roomy && distance > 1 && distance < push.tiles {
            continue;
        }
        let Some(cell) = layout.size.step(gap, push.direction.opposite(), distance) else { return };
        let context = canvas(snapshot, painter, layout.cell(cell));
        context.rotate(angle);
        context.translate(f64::from(layout.pitch) / 2.0, 0.0);
        scale_to_cell(&context, painter);

        if distance == 1 {
            trace_arrow(&context, if is_roomy { -0.15 } else { -0.04 }, 0.5, 0.2);
        } else if is_roomy {
            trace_arrow(&context, -0.16, 0.18, 0.13);
        } else {
            trace_arrow(&context, -0.09, 0.11, 0.1);
        }
        fill_and_outline(&context, shade(painter));
    }
}

fn has_room_for_circle(painter: &Painter) -> bool {
    let style = painter.style();
    let has_short_numbers = style.layout.size.area() <= 100 && style.text_scale <= 1.1;
    style.layout.pitch >= SMALLEST_PITCH_FOR_CIRCLE && has_short_numbers
}

fn shade(painter: &Painter) -> Rgb {
    painter.style().palette.accent.mix(BLACK, 0.55)
}

/// A surface round `square`, with the origin in its middle. GTK 4.8 has no other way to draw a path.
fn canvas(snapshot: &gtk::Snapshot, painter: &Painter, square: Rect) -> cairo::Context {
    let reach = square.width().max(SMALLEST_SCALE) * 0.6;
    let context = snapshot.append_cairo(&square.inset_r(-reach, -reach));
    if !painter.style().anti_alias {
        context.set_antialias(cairo::Antialias::None);
    }
    context.translate(square.center().x().into(), square.center().y().into());
    context
}

/// Makes the side of a cell the unit of length.
fn scale_to_cell(context: &cairo::Context, painter: &Painter) {
    let scale = f64::from(painter.style().layout.pitch.max(SMALLEST_SCALE));
    context.scale(scale, scale);
}

/// An arrow along the x axis, whose head reaches `half_width` to either side.
fn trace_arrow(context: &cairo::Context, tail: f64, tip: f64, half_width: f64) {
    let neck = tip - half_width * 1.3;
    let shaft = half_width * 0.4;
    let corners = [
        (tail, -shaft),
        (neck, -shaft),
        (neck, -half_width),
        (tip, 0.0),
        (neck, half_width),
        (neck, shaft),
        (tail, shaft),
    ];
    trace_polygon(context, &corners);
}

fn trace_polygon(context: &cairo::Context, corners: &[(f64, f64)]) {
    for &(x, y) in corners {
        context.line_to(x, y);
    }
    context.close_path();
}

/// Cairo fails only when memory runs out, and then the mark is simply missing.
fn fill_and_outline(context: &cairo::Context, outline: Rgb) {
    set_color(context, WHITE);
    _ = context.fill_preserve();

    set_color(context, outline);
    let pixels_per_unit = context.matrix().xx().hypot(context.matrix().yx());
    context.set_line_width(f64::max(0.032, 1.5 / pixels_per_unit));
    context.set_line_join(cairo::LineJoin::Round);
    _ = context.stroke();
}

fn set_color(context: &cairo::Context, color: Rgb) {
    let [red, green, blue] = color.channels().map(f64::from);
    context.set_source_rgb(red, green, blue);
}
