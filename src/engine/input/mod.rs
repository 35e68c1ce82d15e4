//! Turns presses, motions and keys into pushes.
//!
//! The machine only interprets: it is told where the gap is, and answers with the pushes to play.
//! It knows no toolkit, so every gesture has a plain unit test.

mod path;
mod press;

pub use path::Point;
pub use press::Drag;
use press::{Press, Verdict};

use crate::{Board, Cell, Direction, Millis, Push, Size};

/// Fast fingers land out of order. A tap that is impossible now is kept for this long, in case the
/// next tap makes it possible.
const OVERTAKING_WINDOW: Millis = 100;

/// Tells fingers, and the mouse, apart.
pub type ContactId = usize;

/// Every other contact is a finger.
pub const MOUSE: ContactId = ContactId::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Press(ContactId, Point),
    Motion(ContactId, Point),
    Release(ContactId, Point),
    Cancel(ContactId),
    /// The pointer moved with no button held. Sent only if the player wants pointer hover.
    Hover(Point),
    /// Like `Hover`, but with Ctrl or a button held, which stops every move but a click. The
    /// contact is the mouse's.
    Hold(ContactId, Point),
    /// Pointer hover rests until the pointer next enters the gap.
    Disarm,
    Key {
        direction: Direction,
        whole_line: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// The desktop's drag threshold, in tiles.
    pub drag_threshold: f64,
    pub move_on_press: bool,
}

#[derive(Debug, Default)]
pub struct Machine {
    /// At most one press is undecided, since the next finger to land settles it.
    press: Option<(ContactId, Press)>,
    /// Contacts that began on the gap, and where each was last seen.
    strokes: Vec<(ContactId, Point)>,
    /// Impossible taps, with the times of their presses.
    early_taps: Vec<(Cell, Millis)>,
    /// Where pointer hover last saw the mouse.
    pointer: Option<Point>,
    /// The pointer has been in the gap, so from now on it pushes the tiles that it enters.
    pointer_armed: bool,
    refused: Option<Cell>,
}

/// The pushes that one event leads to, and where they leave the gap.
struct Plan {
    size: Size,
    gap: Cell,
    pushes: Vec<Push>,
}

impl Plan {
    /// Adds the push that starts at `cell`. Returns false if that is not in line with the gap.
    fn push_from(&mut self, cell: Cell) -> bool {
        let Some(push) = Push::from_cell(cell, self.gap) else {
            return false;
        };
        self.pushes.push(push);
        self.gap = cell;
        true
    }

    fn push_by_key(&mut self, direction: Direction, whole_line: bool) {
        let reach = if whole_line { Size::MAX_SIDE } else { 1 };
        let line =
            (1..=reach).map_while(|tiles| self.size.step(self.gap, direction.opposite(), tiles));
        if let Some(cell) = line.last() {
            self.push_from(cell);
        }
    }
}

impl Machine {
    /// The pushes to play on `board`, in order, for an event that happened at `now`.
    pub fn handle(
        &mut self,
        event: Event,
        now: Millis,
        board: &Board,
        options: Options,
    ) -> Vec<Push> {
        let mut plan = Plan { size: board.size(), gap: board.gap(), pushes: Vec::new() };
        self.refused = None;
        match event {
            Event::Press(contact, point) => {
                self.settle(now, options, &mut plan);
                self.land(contact, point, now, options, &mut plan);
            }
            Event::Motion(contact, point) => {
                if self.follow(contact, point, &mut plan).is_some_and(Press::has_crossed_a_tile) {
                    self.settle(now, options, &mut plan);
                }
            }
            Event::Release(contact, point) => {
                if self.follow(contact, point, &mut plan).is_some() {
                    self.settle(now, options, &mut plan);
                }
                self.forget(contact);
            }
            Event::Cancel(contact) => self.forget(contact),
            Event::Hover(point) => self.hover(point, &mut plan),
            Event::Hold(contact, point) => self.hold(contact, point, plan.size),
            Event::Disarm => self.disarm(),
            Event::Key { direction, whole_line } => {
                self.settle(now, options, &mut plan);
                self.disarm();
                plan.push_by_key(direction, whole_line);
            }
        }
        plan.pushes
    }

    /// The tiles to draw out of place, if a finger is dragging any.
    pub fn drag(&self, board: &Board) -> Option<Drag> {
        let (_, press) = self.press.as_ref()?;
        press.drag(board.gap()).filter(|drag| drag.progress > 0.0)
    }

    /// The tile that the last event tried to move, if it is not in line with the gap.
    pub fn refused(&self) -> Option<Cell> {
        self.refused
    }

    /// Drops the presses under way. Pointer hover goes on from where it is, since the clock runs.
    pub fn next_puzzle(&mut self) {
        *self =
            Self { pointer: self.pointer, pointer_armed: self.pointer_armed, ..Self::default() };
    }

    /// Drops every gesture under way: for a new game, a pause, or a board that has moved on screen.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Handles a finger that has just touched the board, or a button that has just gone down.
    fn land(
        &mut self,
        contact: ContactId,
        point: Point,
        now: Millis,
        options: Options,
        plan: &mut Plan,
    ) {
        self.forget(contact);
        self.pointer = None;
        match point.cell(plan.size) {
            Some(cell) if cell == plan.gap => self.strokes.push((contact, point)),
            Some(cell) if options.move_on_press => self.tap(cell, now, plan),
            Some(cell) => self.press = Some((contact, Press::new(cell, point, now))),
            None => {}
        }
    }

    /// Moves a contact on, and returns its press if that is the undecided one.
    fn follow(&mut self, contact: ContactId, point: Point, plan: &mut Plan) -> Option<&Press> {
        if let Some((_, last)) = self.strokes.iter_mut().find(|(id, _)| *id == contact) {
            for cell in path::cells_entered(*last, point, plan.size) {
                plan.push_from(cell);
            }
            *last = point;
        }

        let (pressing, press) = self.press.as_mut()?;
        if *pressing != contact {
            return None;
        }
        press.move_to(point);
        Some(press)
    }

    /// Decides what the undecided press means, if there is one, and plays that.
    fn settle(&mut self, now: Millis, options: Options, plan: &mut Plan) {
        let Some((_, press)) = self.press.take() else {
            return;
        };
        match press.verdict(now, plan.gap, options.drag_threshold) {
            Verdict::Tap => self.tap(press.cell, press.began, plan),
            Verdict::Complete => _ = plan.push_from(press.cell),
            Verdict::SlideBack if press.drag(plan.gap).is_none() => self.refused = Some(press.cell),
            Verdict::SlideBack => {}
        }
    }

    fn tap(&mut self, cell: Cell, pressed: Millis, plan: &mut Plan) {
        self.early_taps.retain(|&(_, at)| pressed.saturating_sub(at) <= OVERTAKING_WINDOW);
        if !plan.push_from(cell) {
            self.early_taps.push((cell, pressed));
            self.refused = Some(cell);
            return;
        }

        // Each push may make another of the kept taps possible.
        while let Some(index) = self.early_taps.iter().position(|&(early, _)| plan.push_from(early))
        {
            self.early_taps.remove(index);
        }
    }

    fn hover(&mut self, point: Point, plan: &mut Plan) {
        if self.press.is_some() || !self.strokes.is_empty() {
            return;
        }
        let last = self.pointer.replace(point).unwrap_or(point);
        if last.cell(plan.size) == Some(plan.gap) {
            self.pointer_armed = true;
        }

        for cell in path::cells_entered(last, point, plan.size) {
            if self.pointer_armed {
                plan.push_from(cell);
            } else if cell == plan.gap {
                self.pointer_armed = true;
            }
        }
    }

    /// Stops pointer hover. The pointer's place is kept, so that hover starts again at once if the
    /// button is let go in the gap.
    fn hold(&mut self, contact: ContactId, point: Point, size: Size) {
        // A press that stays on its tile can still become a click.
        let is_on_pressed_tile =
            self.press.as_ref().is_some_and(|(_, press)| point.cell(size) == Some(press.cell));
        if !is_on_pressed_tile {
            self.forget(contact);
        }
        self.pointer = Some(point);
        self.pointer_armed = false;
    }

    fn disarm(&mut self) {
        self.pointer = None;
        self.pointer_armed = false;
    }

    fn forget(&mut self, contact: ContactId) {
        self.press.take_if(|(id, _)| *id == contact);
        self.strokes.retain(|(id, _)| *id != contact);
    }
}
