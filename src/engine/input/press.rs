//! One press on a tile: is it a click, a swipe or a drag?

use super::Point;
use crate::{Cell, Millis, Push};

/// A line of tiles that is following a finger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drag {
    pub push: Push,
    /// From 0 (at rest) to 1 (a whole cell further).
    pub progress: f64,
}

/// A press that ends this soon is a click or a swipe.
const QUICK: Millis = 200;
/// In tiles: a quick press that goes less far is a click, and one that goes further a swipe.
const SWIPE_DISTANCE: f64 = 1.0 / 3.0;
const HALFWAY: f64 = 0.5;

#[derive(Debug)]
pub struct Press {
    pub cell: Cell,
    pub began: Millis,
    origin: Point,
    point: Point,
    /// The greatest distance from the origin so far.
    travel: f64,
}

pub enum Verdict {
    Tap,
    /// A drag or a swipe went far enough, so its tiles move.
    Complete,
    /// A drag fell short, so nothing moves.
    SlideBack,
}

impl Press {
    pub fn new(cell: Cell, point: Point, now: Millis) -> Self {
        Self { cell, began: now, origin: point, point, travel: 0.0 }
    }

    pub fn move_to(&mut self, point: Point) {
        self.point = point;
        self.travel = self.travel.max((point.x - self.origin.x).hypot(point.y - self.origin.y));
    }

    pub fn has_crossed_a_tile(&self) -> bool {
        self.travel >= 1.0
    }

    pub fn drag(&self, gap: Cell) -> Option<Drag> {
        let push = Push::from_cell(self.cell, gap)?;
        let (rows, columns) = push.direction.delta();
        let towards_gap = (self.point.x - self.origin.x) * f64::from(columns)
            + (self.point.y - self.origin.y) * f64::from(rows);
        Some(Drag { push, progress: towards_gap.clamp(0.0, 1.0) })
    }

    /// What the press means if it ends at `now`.
    pub fn verdict(&self, now: Millis, gap: Cell, drag_threshold: f64) -> Verdict {
        let quick = now.saturating_sub(self.began) <= QUICK;
        let progress = match self.drag(gap) {
            Some(drag) => drag.progress,
            None => 0.0,
        };

        if self.travel <= drag_threshold || (quick && self.travel < SWIPE_DISTANCE) {
            Verdict::Tap
        } else if progress > HALFWAY || (quick && progress >= SWIPE_DISTANCE) {
            Verdict::Complete
        } else {
            Verdict::SlideBack
        }
    }
}
