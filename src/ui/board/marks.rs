//! Draws a hint over the tiles: a ring on the tile that is travelling, its ghost where it is going,
//! and an arrow on the tile to push.
//!
//! Each mark is two-toned, so that it stands out on any tile or picture.

use engine::{Cell, Direction, Tile};
use gtk::graphene::{Point, Rect};
use gtk::gsk;
use gtk::prelude::*;
use solver::Hint;

use super::painter::{Face, Painter, fill};

/// The side of a ghost that shares its cell with a tile, as a share of the cell's.
const SMALL_GHOST: f32 = 0.42;

fn stroke(painter: &Painter) -> f32 {
    (painter.style().layout.pitch * 0.04).ceil().max(2.0)
}

/// Rings the tile that fills `square`.
pub fn draw_ring(snapshot: &gtk::Snapshot, painter: &Painter, square: Rect) {
    let (ink, stroke) = (painter.style().palette.foreground(), stroke(painter));
    let ring = painter.outline(square);
    snapshot.append_border(&ring, &[stroke * 1.5; 4], &[ink.ink().opaque(); 4]);
    snapshot.append_border(&ring, &[stroke; 4], &[ink.opaque(); 4]);
}

/// Where the cell is taken, the ghost keeps to a corner, so that both numbers can be read.
pub fn draw_ghost(
    snapshot: &gtk::Snapshot,
    painter: &Painter,
    (tile, face): (Tile, Face),
    cell: Cell,
    is_taken: bool,
) {
    let (layout, palette) = (painter.style().layout, painter.style().palette);
    let (square, stroke) = (layout.cell(cell), stroke(painter));
    let outline = painter.outline(square);
    let mut area = square;
    if is_taken {
        let (bounds, side) = (outline.bounds(), (layout.pitch * SMALL_GHOST).round());
        area = Rect::new(bounds.x() + bounds.width() - side, bounds.y(), side, side);
        let backing = painter.rounded(area, layout.corner_radius());
        fill(snapshot, &backing, &palette.tray().opaque());
        area = area.inset_r(stroke / 2.0, stroke / 2.0);
    }
    snapshot.push_opacity(if is_taken { 0.9 } else { 0.5 });
    painter.draw_copy(snapshot, tile, face, &area);
    snapshot.pop();
    draw_dashes(snapshot, painter, &outline);
}

/// A ring that is cut into dashes, since the tile is not there yet.
fn draw_dashes(snapshot: &gtk::Snapshot, painter: &Painter, outline: &gsk::RoundedRect) {
    const PARTS: u8 = 7;
    let (ink, stroke) = (painter.style().palette.foreground(), stroke(painter));
    let (bounds, step) = (outline.bounds(), outline.bounds().width() / f32::from(PARTS));
    snapshot.append_border(outline, &[stroke; 4], &[ink.ink().opaque(); 4]);
    let parts = (0..PARTS).step_by(2);
    let is_outer = |part: u8| part == 0 || part == PARTS - 1;
    for (row, column) in
        parts.clone().flat_map(|row| parts.clone().map(move |column| (row, column)))
    {
        if is_outer(row) || is_outer(column) {
            let (x, y) =
                (bounds.x() + f32::from(column) * step, bounds.y() + f32::from(row) * step);
            snapshot.push_clip(&Rect::new(x, y, step, step));
            snapshot.append_border(outline, &[stroke; 4], &[ink.opaque(); 4]);
            snapshot.pop();
        }
    }
}

pub fn draw_arrow(snapshot: &gtk::Snapshot, painter: &Painter, hint: Hint) {
    let layout = painter.style().layout;
    let (ink, stroke) = (painter.style().palette.foreground(), stroke(painter));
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
