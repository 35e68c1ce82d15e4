//! Every gesture, as plain events.
#![allow(clippy::unwrap_used)]

use quinze_engine::input::{Event, Machine, Options, Point};
use quinze_engine::notation::format_moves;
use quinze_engine::{Board, Cell, Direction, Millis};

/// Plays what the machine decides, on a 4×4 with the gap at the bottom right.
struct Hand {
    machine: Machine,
    board: Board,
    options: Options,
    played: Vec<Direction>,
}

impl Hand {
    fn new() -> Self {
        Self {
            machine: Machine::default(),
            board: "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0".parse().unwrap(),
            options: Options { drag_threshold: 0.08, move_on_press: false },
            played: Vec::new(),
        }
    }

    fn send(&mut self, now: Millis, event: Event) -> &mut Self {
        for push in self.machine.handle(event, now, &self.board, self.options) {
            assert!(self.board.push(push));
            self.played.extend(vec![push.direction; push.tiles.into()]);
        }
        self
    }

    fn press(&mut self, now: Millis, finger: usize, x: f64, y: f64) -> &mut Self {
        self.send(now, Event::Press(finger, Point::new(x, y)))
    }

    fn glide(&mut self, now: Millis, finger: usize, x: f64, y: f64) -> &mut Self {
        self.send(now, Event::Motion(finger, Point::new(x, y)))
    }

    fn release(&mut self, now: Millis, finger: usize, x: f64, y: f64) -> &mut Self {
        self.send(now, Event::Release(finger, Point::new(x, y)))
    }

    fn tap(&mut self, now: Millis, x: f64, y: f64) -> &mut Self {
        self.press(now, 0, x, y).release(now + 10, 0, x, y)
    }

    fn hover(&mut self, points: &[(f64, f64)]) -> &mut Self {
        for &(x, y) in points {
            self.send(0, Event::Hover(Point::new(x, y)));
        }
        self
    }

    fn moves(&self) -> String {
        format_moves(&self.played)
    }
}

/// Presses the far end of the bottom row, travels, and lets go after `duration`.
fn stroke(right: f64, down: f64, duration: Millis) -> String {
    Hand::new().press(0, 0, 0.5, 3.5).release(duration, 0, 0.5 + right, 3.5 + down).moves()
}

#[test]
fn a_click_pushes_the_line_and_an_impossible_one_nothing() {
    assert_eq!(Hand::new().tap(0, 1.5, 3.5).moves(), "R2");
    assert_eq!(Hand::new().tap(0, 1.5, 1.5).tap(500, 3.5, 3.5).tap(900, 4.5, 3.5).moves(), "");
}

#[test]
fn a_click_is_still_or_quick() {
    assert_eq!(stroke(0.0, 0.07, 5000), "R3");
    assert_eq!(stroke(0.0, 0.3, 200), "R3");
    assert_eq!(stroke(0.0, 0.3, 201), "");
}

#[test]
fn a_slow_drag_completes_past_halfway() {
    assert_eq!(stroke(0.4, 0.0, 600), "");
    assert_eq!(stroke(0.6, 0.0, 600), "R3");
}

#[test]
fn a_swipe_completes_early_but_only_towards_the_gap() {
    assert_eq!(stroke(0.34, 0.0, 150), "R3");
    assert_eq!(stroke(-0.4, 0.0, 150), "");
    assert_eq!(stroke(0.0, -0.4, 150), "");
}

#[test]
fn a_drag_that_returns_is_no_click() {
    assert_eq!(
        Hand::new().press(0, 0, 2.5, 3.5).glide(100, 0, 3.2, 3.5).release(600, 0, 2.5, 3.5).moves(),
        ""
    );
}

#[test]
fn dragged_tiles_follow_until_a_cancel() {
    let mut hand = Hand::new();
    hand.press(0, 0, 1.5, 3.5).glide(50, 0, 2.25, 3.4);
    let drag = hand.machine.drag(&hand.board).unwrap();
    assert_eq!(drag.push.tiles, 2);
    assert_eq!(drag.progress, 0.75);

    hand.send(60, Event::Cancel(0)).release(70, 0, 2.25, 3.4);
    assert_eq!(hand.machine.drag(&hand.board), None);
    assert_eq!(hand.moves(), "");
}

#[test]
fn a_press_is_settled_by_a_whole_tile_or_another_finger() {
    assert_eq!(Hand::new().press(0, 0, 2.5, 3.5).glide(900, 0, 3.5, 3.5).moves(), "R");
    let mut hand = Hand::new();
    assert_eq!(hand.press(0, 0, 2.5, 3.5).press(30, 1, 2.5, 2.5).moves(), "R");
    assert_eq!(hand.release(40, 1, 2.5, 2.5).release(50, 0, 2.5, 3.5).moves(), "RD");
}

#[test]
fn a_tap_that_lands_too_early_waits_100_ms() {
    assert_eq!(Hand::new().tap(0, 2.5, 2.5).tap(100, 2.5, 3.5).moves(), "RD");
    assert_eq!(Hand::new().tap(0, 2.5, 2.5).tap(101, 2.5, 3.5).moves(), "R");
    assert_eq!(Hand::new().tap(0, 1.5, 1.5).tap(20, 2.5, 1.5).tap(40, 2.5, 3.5).moves(), "RD2R");
}

#[test]
fn move_on_press_does_not_wait_or_drag() {
    let mut hand = Hand::new();
    hand.options.move_on_press = true;
    assert_eq!(hand.press(0, 0, 2.5, 3.5).moves(), "R");
    assert_eq!(hand.glide(20, 0, 3.5, 3.5).release(30, 0, 3.5, 3.5).moves(), "R");
}

#[test]
fn held_hover_plays_every_cell_on_its_path() {
    let mut hand = Hand::new();
    hand.press(0, 0, 3.5, 3.5).glide(10, 0, 0.5, 3.5).glide(20, 0, 1.9, 1.2);
    assert_eq!(hand.moves(), "R3DLD");
    assert_eq!(hand.release(30, 0, 1.9, 1.2).glide(40, 0, 2.5, 1.2).moves(), "R3DLD");
}

#[test]
fn pointer_hover_arms_in_the_gap() {
    assert_eq!(Hand::new().hover(&[(0.5, 3.5), (2.5, 3.5)]).moves(), "");
    assert_eq!(Hand::new().hover(&[(2.5, 3.5), (3.5, 3.5), (3.5, 1.5)]).moves(), "D2");
}

#[test]
fn overshooting_keeps_pointer_hover_armed_and_ctrl_does_not() {
    let mut hand = Hand::new();
    assert_eq!(hand.hover(&[(3.5, 3.5), (-2.0, 3.5), (-2.0, 2.5), (1.5, 2.5)]).moves(), "R3DL");
    assert_eq!(hand.send(0, Event::Disarm).hover(&[(2.5, 2.5), (3.5, 2.5)]).moves(), "R3DL");
}

#[test]
fn keys_move_a_tile_or_the_whole_line() {
    let key = |direction, whole_line| Event::Key { direction, whole_line };
    let mut hand = Hand::new();
    hand.send(0, key(Direction::Up, false))
        .send(0, key(Direction::Right, false))
        .send(0, key(Direction::Down, true));
    assert_eq!(hand.moves(), "RD3");
}

#[test]
fn a_tile_out_of_line_is_refused_whether_clicked_or_dragged() {
    let mut hand = Hand::new();
    assert_eq!(hand.tap(0, 1.5, 0.5).machine.refused(), Some(Cell::new(0, 1)));
    assert_eq!(hand.press(500, 0, 2.5, 1.5).machine.refused(), None);
    assert_eq!(hand.release(1500, 0, 2.9, 1.5).machine.refused(), Some(Cell::new(1, 2)));
    assert_eq!(hand.press(2000, 0, 2.5, 3.5).release(3000, 0, 2.8, 3.5).machine.refused(), None);
}

#[test]
fn pointer_hover_needs_no_trip_to_the_gap_of_a_runs_next_puzzle() {
    let mut hand = Hand::new();
    hand.hover(&[(3.5, 3.5)]);
    hand.board = "1 2 3 4/5 0 7 8/9 10 11 12/13 14 15 6".parse().unwrap();
    hand.machine.next_puzzle();
    assert_eq!(hand.hover(&[(3.5, 1.5)]).moves(), "L2");
    hand.machine.reset();
    assert_eq!(hand.hover(&[(0.5, 3.5), (0.5, 1.5)]).moves(), "L2");
}

#[test]
fn a_held_button_stops_every_move_but_a_click() {
    let hold = |x, y| Event::Hold(0, Point::new(x, y));
    let mut hand = Hand::new();
    hand.hover(&[(3.5, 3.5)]).press(0, 0, 3.5, 3.5).send(10, hold(1.5, 3.5));
    assert_eq!(hand.release(20, 0, 1.5, 3.5).hover(&[(0.5, 3.5)]).moves(), "");
    hand.press(500, 0, 0.5, 3.5).send(510, hold(3.5, 3.5));
    assert_eq!(hand.release(520, 0, 3.5, 3.5).moves(), "");
    assert_eq!(hand.hover(&[(3.5, 2.5)]).moves(), "D");
    hand.press(900, 0, 3.5, 1.5).send(910, hold(3.5, 1.55));
    assert_eq!(hand.release(920, 0, 3.5, 1.55).moves(), "D2");
}
