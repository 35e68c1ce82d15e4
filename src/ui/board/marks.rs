//! Draws a hint over the tiles: an arrow on the tile to push, and a ring on the cell aimed at.

use engine::Direction;
use gtk::graphene::{Point, Rect};
use gtk::gsk;
use gtk::prelude::*;
use solver::Hint;

use super::painter::{Painter, fill};

pub fn draw(snapshot: &gtk::Snapshot, painter: &Painter, hint: Hint) {
    let layout = painter.style().layout;
    let ink = painter.style().palette.foreground();
    let stroke = (layout.pitch * 0.04).ceil().max(2.0);

    // Each mark is two-toned, so that it stands out on any tile or picture.
    let ring = painter.outline(layout.cell(hint.target));
    snapshot.append_border(&ring, &[stroke * 1.5; 4], &[ink.ink().opaque(); 4]);
    snapshot.append_border(&ring, &[stroke; 4], &[ink.opaque(); 4]);

    let radius = (layout.pitch * 0.15).max(7.0);
    let disc = |radius: f32| {
        gsk::RoundedRect::from_rect(Rect::new(-radius, -radius, 2.0 * radius, 2.0 * radius), radius)
    };
    snapshot.save();
    snapshot.translate(&layout.cell(hint.cell).center());
    snapshot.rotate(match hint.push.direction {
        Direction::Right => 0.0,
        Direction::Down => 90.0,
        Direction::Left => 180.0,
        Direction::Up => 270.0,
    });
    snapshot.translate(&Point::new(layout.pitch * 0.5 - radius * 0.55, 0.0));
    fill(snapshot, &disc(radius + stroke / 2.0), &ink.ink().opaque());
    fill(snapshot, &disc(radius), &ink.opaque());
    // Two sides of a square standing on its corner make a chevron.
    snapshot.translate(&Point::new(-radius * 0.18, 0.0));
    snapshot.rotate(45.0);
    let (half, width) = (radius * 0.4, radius * 0.24);
    let square = gsk::RoundedRect::from_rect(Rect::new(-half, -half, 2.0 * half, 2.0 * half), 0.0);
    snapshot.append_border(&square, &[width, width, 0.0, 0.0], &[ink.ink().opaque(); 4]);
    snapshot.restore();
}
