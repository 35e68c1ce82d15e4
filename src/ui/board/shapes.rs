//! Draws plain shapes, such as those that a display puts on a tile in place of its number.

use gtk::graphene::{Point, Rect};
use gtk::prelude::*;
use gtk::{gdk, gsk};

/// The length of an arrow or a bar, as a share of the tile's side.
const LENGTH: f32 = 0.56;
/// The width of their lines, as a share of the tile's side.
const LINE_WIDTH: f32 = 0.085;

pub fn fill(snapshot: &gtk::Snapshot, shape: &gsk::RoundedRect, color: &gdk::RGBA) {
    snapshot.push_rounded_clip(shape);
    snapshot.append_color(color, shape.bounds());
    snapshot.pop();
}

/// Draws an arrow across the middle of `area`. With no direction it is a dot.
pub fn draw_arrow(snapshot: &gtk::Snapshot, down: i8, right: i8, area: &Rect, ink: &gdk::RGBA) {
    let half_length = area.width() * LENGTH / 2.0;
    let width = line_width(area);

    snapshot.save();
    snapshot.translate(&area.center());
    if down == 0 && right == 0 {
        let dot = Rect::new(-width, -width, 2.0 * width, 2.0 * width);
        fill(snapshot, &gsk::RoundedRect::from_rect(dot, width), ink);
    } else {
        // The shaft and the two sides of the head are lines that all end in the tip.
        snapshot.rotate(f32::from(down).atan2(f32::from(right)).to_degrees());
        snapshot.translate(&Point::new(half_length - width / 2.0, 0.0));
        for (angle, length) in [(0.0, 2.0), (42.0, 0.95), (-42.0, 0.95)] {
            let length = length * half_length;
            let line = Rect::new(width / 2.0 - length, -width / 2.0, length, width);
            snapshot.save();
            snapshot.rotate(angle);
            // The line is all border. Filling it would take a rotated clip, which OpenGL can only
            // draw off the screen, once for every line on the board.
            let outline = gsk::RoundedRect::from_rect(line, width / 2.0);
            snapshot.append_border(&outline, &[width / 2.0; 4], &[*ink; 4]);
            snapshot.restore();
        }
    }
    snapshot.restore();
}

/// Draws a lying bar, a standing bar, or both as a cross.
pub fn draw_bars(
    snapshot: &gtk::Snapshot,
    lying: bool,
    standing: bool,
    area: &Rect,
    ink: &gdk::RGBA,
) {
    let length = (area.width() * LENGTH * 0.8).round();
    let thickness = line_width(area);
    let draw = |width: f32, height: f32| {
        let x = (area.center().x() - width / 2.0).round();
        let y = (area.center().y() - height / 2.0).round();
        let bar = Rect::new(x, y, width, height);
        fill(snapshot, &gsk::RoundedRect::from_rect(bar, thickness / 2.0), ink);
    };

    if lying {
        draw(length, thickness);
    }
    if standing {
        draw(thickness, length);
    }
}

fn line_width(area: &Rect) -> f32 {
    (area.width() * LINE_WIDTH).round().max(1.5)
}
