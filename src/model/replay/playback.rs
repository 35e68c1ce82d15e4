//! Plays a timeline on a board of its own.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use engine::{Millis, Push, Tile};
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::Timeline;
use crate::model::support::signals::publish;
use crate::model::support::time;
use crate::model::{BoardModel, TaskSlot};

/// Across more moves than this, tiles jump rather than slide.
const LONGEST_SLIDE: usize = 20;
/// Between moves the clock is updated this often, in milliseconds.
const CLOCK_TICK: f64 = 50.0;
/// Time to take in a position that has just appeared, before its first move.
const LEAD_IN: Duration = Duration::from_millis(700);

/// Tiles that stand out from the others at some moments.
struct Picked {
    tiles: Vec<Tile>,
    moments: Range<usize>,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Playback)]
    pub struct Playback {
        #[property(get)]
        board: RefCell<BoardModel>,
        /// The number of moves made.
        #[property(get)]
        pub moment: Cell<u32>,
        /// The recorded clock's reading.
        #[property(get)]
        pub clock: Cell<Millis>,
        #[property(get)]
        pub playing: Cell<bool>,
        #[property(get, set, construct, minimum = 0.01, maximum = 100.0, default = 1.0)]
        speed: Cell<f64>,

        pub timeline: RefCell<Option<Arc<Timeline>>>,
        pub(super) picked: RefCell<Option<Picked>>,
        pub player: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Playback {
        const NAME: &str = "QuinzePlayback";
        type Type = super::Playback;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Playback {}
}

glib::wrapper! {
    pub struct Playback(ObjectSubclass<imp::Playback>);
}

impl Default for Playback {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Playback {
    pub fn timeline(&self) -> Option<Arc<Timeline>> {
        self.imp().timeline.borrow().clone()
    }

    /// The last moment.
    pub fn end(&self) -> usize {
        self.timeline().map_or(0, |timeline| timeline.end())
    }

    /// Shows `timeline` at `moment`, paused.
    pub fn load(&self, timeline: Arc<Timeline>, moment: usize) {
        self.pause();
        let moment = moment.min(timeline.end());
        self.jump(&timeline, moment);
        self.imp().moment.set(moment as u32);
        self.imp().clock.set(timeline.time_at(moment));
        self.imp().timeline.replace(Some(timeline));
        self.imp().picked.take();
        self.notify_moment();
        self.notify_clock();
    }

    /// Dims all other tiles at these `moments`, until another timeline is loaded.
    pub fn pick_out(&self, tiles: &[Tile], moments: Range<usize>) {
        self.imp().picked.replace(Some(Picked { tiles: tiles.to_vec(), moments }));
        self.show_picked();
    }

    /// Pauses at `moment`.
    pub fn seek(&self, moment: usize) {
        self.pause();
        if let Some(timeline) = self.timeline() {
            self.show(&timeline, moment.min(timeline.end()));
            publish!(self, clock = timeline.time_at(moment));
        }
    }

    /// Pauses a number of moves later, or earlier.
    pub fn step(&self, moves: isize) {
        self.seek((self.moment() as usize).saturating_add_signed(moves));
    }

    /// Plays on, or from the start if it has ended.
    pub fn play(&self) {
        if self.moment() as usize == self.end() {
            self.seek(0);
        }
        self.imp().player.start(run(self.downgrade()));
        publish!(self, playing = true);
    }

    pub fn toggle(&self) {
        if self.playing() { self.pause() } else { self.play() }
    }

    pub fn pause(&self) {
        self.imp().player.stop();
        publish!(self, playing = false);
    }

    fn show(&self, timeline: &Timeline, moment: usize) {
        let shown = self.imp().moment.replace(moment as u32) as usize;
        if shown == moment {
            return;
        }
        let board = self.board();
        let pushes = timeline.moves()[shown.min(moment)..shown.max(moment)]
            .iter()
            .map(|step| Push::single(step.direction));
        let is_another_puzzle = timeline.index_at(shown) != timeline.index_at(moment);
        if pushes.len() > LONGEST_SLIDE || is_another_puzzle {
            self.jump(timeline, moment);
        } else if shown < moment {
            pushes.for_each(|push| board.push(push));
        } else {
            pushes.rev().for_each(|push| board.push(push.reversed()));
            let (puzzle, moves) = timeline.puzzle_at(moment);
            board.rewind(puzzle, moment - moves.start);
        }

        self.show_picked();
        self.notify_moment();
    }

    fn show_picked(&self) {
        let tiles = match &*self.imp().picked.borrow() {
            None => return,
            Some(picked) if picked.moments.contains(&(self.moment() as usize)) => {
                picked.tiles.clone()
            }
            Some(_) => Vec::new(),
        };
        self.board().set_drill_tiles(&tiles);
    }

    fn jump(&self, timeline: &Timeline, moment: usize) {
        let (puzzle, moves) = timeline.puzzle_at(moment);
        let goal = timeline.goal_at(moment);
        let made = moment - moves.start;
        self.board().replace_with_puzzle(puzzle, made, goal, timeline.frame(), timeline.display);
    }

    /// Shows what had happened by `clock`. Returns the wait until there is more to show.
    fn advance_to(&self, clock: f64) -> Option<Duration> {
        let timeline = self.timeline()?;
        let moment = timeline.moment_at(clock as Millis);
        self.show(&timeline, moment);
        let Some(next) = timeline.moves().get(moment) else {
            publish!(self, clock = timeline.time_at(moment));
            publish!(self, playing = false);
            return None;
        };
        publish!(self, clock = clock as Millis);
        let wait = ((next.at as f64 - clock) / self.speed()).clamp(1.0, CLOCK_TICK);
        Some(Duration::from_millis(wait.ceil() as u64))
    }
}

/// The only timer, which exists only while playing. It follows the real clock, so a slow frame
/// delays no later move.
async fn run(playback: glib::WeakRef<Playback>) {
    let Some((moment, clock)) = playback.upgrade().map(|it| (it.moment(), it.clock())) else {
        return;
    };
    if moment == 0 {
        glib::timeout_future(LEAD_IN).await;
    }

    let mut clock = clock as f64;
    let mut woke = time::now();
    while let Some(playback) = playback.upgrade() {
        let now = time::now();
        clock += (now - woke) as f64 * playback.speed();
        woke = now;

        let Some(wait) = playback.advance_to(clock) else { return };
        // The wait must not keep the playback alive.
        drop(playback);
        glib::timeout_future(wait).await;
    }
}
