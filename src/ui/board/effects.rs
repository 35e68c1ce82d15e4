//! The board's brief answers: a tile that shakes, a ripple for a win and confetti for a best.
//!
//! They are only drawn. The game takes input throughout, and a new position ends them.

use std::f32::consts::{PI, TAU};

use engine::{Cell, Millis, Size, Tint};
use gtk::graphene::{Point, Rect};
use gtk::prelude::*;

use super::painter::Painter;
use crate::model::Feedback;

/// In tiles: how far a nudged tile goes to each side.
const SHAKE: f32 = 0.06;
/// How much smaller a tile is at the bottom of the ripple.
const RIPPLE_DEPTH: f32 = 0.16;
/// The share of the ripple's time for which each tile is in it.
const RIPPLE_WIDTH: f32 = 0.45;
const CONFETTI: u8 = 70;

#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: Millis,
    end: Millis,
}

impl Span {
    /// From 0 to 1, while it lasts.
    fn progress(self, now: Millis) -> Option<f32> {
        if !(self.start..self.end).contains(&now) {
            return None;
        }
        Some((now - self.start) as f32 / (self.end - self.start) as f32)
    }
}

#[derive(Debug, Default)]
pub struct Effects {
    nudged: Cell,
    shake: Span,
    ripple: Span,
    confetti: Span,
}

impl Effects {
    /// Each effect lasts a multiple of `slide`, the time of a move. So with animation off, where a
    /// move takes no time, there are no effects either.
    pub fn start(&mut self, feedback: Feedback, now: Millis, slide: Millis) {
        let span = |slides: Millis| Span { start: now, end: now + slides * slide };
        match feedback {
            Feedback::Nudge(cell) => {
                self.nudged = cell;
                self.shake = span(1);
            }
            Feedback::Win => self.ripple = span(3),
            Feedback::PersonalBest => self.confetti = span(6),
        }
    }

    pub fn are_running(&self, now: Millis) -> bool {
        [self.shake, self.ripple, self.confetti].iter().any(|span| now < span.end)
    }

    /// In tiles: how far to the right the tile in `cell` is drawn.
    pub fn shift(&self, cell: Cell, now: Millis) -> f32 {
        if cell != self.nudged {
            return 0.0;
        }
        let Some(progress) = self.shake.progress(now) else { return 0.0 };

        // The tile swings to and fro twice, less each time.
        SHAKE * (1.0 - progress) * (2.0 * TAU * progress).sin()
    }

    /// The ripple runs from the top left corner to the opposite one.
    pub fn scale(&self, cell: Cell, size: Size, now: Millis) -> f32 {
        let Some(progress) = self.ripple.progress(now) else { return 1.0 };
        let along = f32::from(cell.row + cell.column) / f32::from(size.width() + size.height() - 2);
        match (progress - along * (1.0 - RIPPLE_WIDTH)) / RIPPLE_WIDTH {
            own @ 0.0..1.0 => 1.0 - RIPPLE_DEPTH * (PI * own).sin().powi(2),
            _ => 1.0,
        }
    }

    /// Scraps are thrown up from the middle of the lower edge, and fall back out of the tray.
    pub fn draw_confetti(&self, snapshot: &gtk::Snapshot, painter: &Painter, now: Millis) {
        let Some(time) = self.confetti.progress(now) else { return };
        let tray = painter.style().layout.tray();
        let palette = painter.style().palette;
        let side = (tray.width().min(tray.height()) / 36.0).clamp(4.0, 16.0);

        snapshot.push_clip(&tray);
        for index in 0..CONFETTI {
            // The fractions of multiples of irrational numbers look random, and need no generator.
            let [sideways, strength, spin] =
                [0.618_034, 0.754_878, 0.569_84].map(|step| (f32::from(index) * step).fract());
            let flight = time * (1.35 - 0.35 * strength);
            let height = (0.4 + 0.6 * strength) * 4.0 * flight * (1.0 - flight);
            let x = tray.center().x() + tray.width() * (sideways - 0.5) * flight.sqrt();
            let y = tray.y() + tray.height() * (1.0 - height) + side;

            let tint = Tint::Group { index: index % 5 * 2 + 1, count: 10, second_shade: false };
            snapshot.save();
            snapshot.translate(&Point::new(x, y));
            snapshot.rotate(1440.0 * (spin - 0.5) * (time + 1.0));
            let scrap = Rect::new(-side / 2.0, -side / 4.0, side, side / 2.0);
            snapshot.append_color(&palette.fill(tint).opaque(), &scrap);
            snapshot.restore();
        }
        snapshot.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ripple_reaches_the_far_corner_last_and_leaves_every_tile_whole() {
        let mut effects = Effects::default();
        effects.start(Feedback::Win, 1000, 300);
        let corners = [Cell::new(0, 0), Cell::new(3, 3)];
        let dips = |now| corners.map(|cell| effects.scale(cell, Size::default(), now) < 1.0);
        assert_eq!([1200, 1700, 1900].map(dips), [[true, false], [false, true], [false, false]]);
    }

    #[test]
    fn a_nudge_shakes_one_tile() {
        let mut effects = Effects::default();
        effects.start(Feedback::Nudge(Cell::new(1, 2)), 1000, 300);
        assert!(effects.shift(Cell::new(1, 2), 1040) > 0.0);
        assert_eq!(effects.shift(Cell::new(1, 1), 1040), 0.0);
    }

    #[test]
    fn nothing_runs_without_animation() {
        for feedback in [Feedback::Nudge(Cell::default()), Feedback::Win, Feedback::PersonalBest] {
            let running = [0, 300].map(|slide| {
                let mut effects = Effects::default();
                effects.start(feedback, 1000, slide);
                effects.are_running(1000)
            });
            assert_eq!(running, [false, true], "{feedback:?}");
        }
    }
}
