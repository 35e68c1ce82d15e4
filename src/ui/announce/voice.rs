//! Gathers what happens together into one utterance, so that speech keeps up with the game.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use engine::{Push, ShownBoard};
use gtk::glib;
use gtk::prelude::*;

use super::channel;
use super::words::Moves;

/// This is long enough for all that one key press sets off, and too short to notice.
const BATCHING_DELAY: Duration = Duration::from_millis(40);
/// Moves that come faster than they can be said wait, and are merged.
const MOVE_SPEAKING_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Voice {
    window: glib::WeakRef<gtk::Window>,
    moves: Moves,
    lines: Vec<String>,
    /// The timer exists only while there is something to say.
    timer: Option<(Instant, glib::SourceId)>,
    /// This is set while the words wait for their window to get the focus.
    activation: Option<glib::SignalHandlerId>,
    last_spoke: Option<Instant>,
    /// What [`say`] was last given, so that it can leave out a repeat.
    last_said: String,
}

thread_local! {
    static VOICE: RefCell<Voice> = RefCell::default();
}

/// Has `text` spoken without moving the focus, unless it has only just been. `origin` is any
/// widget of the window concerned; if that window lacks the focus, the words wait for it.
pub fn say(origin: &impl IsA<gtk::Widget>, text: &str) {
    let is_repeat = VOICE.with_borrow_mut(|voice| {
        let is_recent = voice.last_spoke.is_some_and(|then| then.elapsed() < MOVE_SPEAKING_TIME);
        let is_same = voice.last_said == text;
        voice.last_said = text.to_owned();
        is_recent && is_same
    });
    if !is_repeat {
        answer(origin, text);
    }
}

/// Like [`say`], for what the player asked to hear, and so may hear twice.
pub fn answer(origin: &impl IsA<gtk::Widget>, text: &str) {
    VOICE.with_borrow_mut(|voice| {
        voice.turn_to(origin.as_ref());
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        voice.lines.retain(|waiting| !lines.contains(&waiting.as_str()));
        voice.lines.extend(lines.into_iter().map(str::to_owned));
        voice.speak_by(Instant::now() + BATCHING_DELAY);
    });
}

/// Tells of `push`, which has led to `shown`.
pub fn tell_move(origin: &impl IsA<gtk::Widget>, shown: &ShownBoard, push: Push) {
    VOICE.with_borrow_mut(|voice| {
        voice.turn_to(origin.as_ref());
        voice.moves.add(shown, push);
        voice.last_said.clear();

        let mut due = Instant::now() + BATCHING_DELAY;
        if let Some(then) = voice.last_spoke {
            due = due.max(then + MOVE_SPEAKING_TIME);
        }
        voice.speak_by(due);
    });
}

/// Drops the moves not yet told, when their position is gone.
pub fn forget_moves() {
    VOICE.with_borrow_mut(|voice| voice.moves = Moves::default());
}

impl Voice {
    /// Drops what is stale: words for another window, and those that have been kept waiting.
    fn turn_to(&mut self, origin: &gtk::Widget) {
        let old = self.window.upgrade();
        let new = origin.root().and_downcast::<gtk::Window>();
        if self.stop_waiting() || old != new {
            self.moves = Moves::default();
            self.lines.clear();
            self.window.set(new.as_ref());
        }
    }

    /// Returns whether words were waiting for their window to get the focus.
    fn stop_waiting(&mut self) -> bool {
        let Some(handler) = self.activation.take() else { return false };
        let Some(window) = self.window.upgrade() else { return false };
        window.disconnect(handler);
        true
    }

    /// Sets the timer for `due`, unless it goes off sooner already.
    fn speak_by(&mut self, due: Instant) {
        if self.timer.as_ref().is_some_and(|(planned, _)| *planned <= due) {
            return;
        }
        if let Some((_, later)) = self.timer.take() {
            later.remove();
        }

        let wait = due.saturating_duration_since(Instant::now());
        let source = glib::timeout_add_local_once(wait, || {
            VOICE.with_borrow_mut(|voice| {
                voice.timer = None;
                voice.speak();
            });
        });
        self.timer = Some((due, source));
    }

    fn speak(&mut self) {
        let Some(window) = self.window.upgrade() else { return };
        self.stop_waiting();
        if !window.is_active() {
            self.activation = Some(window.connect_is_active_notify(|_| {
                VOICE.with_borrow_mut(|voice| voice.speak_by(Instant::now() + BATCHING_DELAY));
            }));
            return;
        }

        let mut lines = std::mem::take(&mut self.moves).into_lines();
        lines.append(&mut self.lines);
        if !lines.is_empty() {
            self.last_spoke = Some(Instant::now());
            channel::send(&window, &sentences(&lines));
        }
    }
}

/// Joins lines with full stops, at which a speech synthesizer pauses. Middle dots become commas,
/// because it would read them out.
fn sentences(lines: &[String]) -> String {
    let mut sentences = lines.to_vec();
    for sentence in &mut sentences {
        if sentence.ends_with(char::is_alphanumeric) {
            sentence.push('.');
        }
    }
    sentences.join(" ").replace(" · ", ", ")
}
