//! Reviews the puzzle that a [`Viewer`] has on its board.
//!
//! Each finding is published as soon as it is known: the splits first, then their grades, and
//! last the shortest solution of the whole puzzle, which may have to wait for the solver's tables.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use engine::link::Puzzle;
use engine::{Board, Direction, GameTypeRef, Goal, Recording, Tile};
use gtk::gio;
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::analysis::{Detail, PlayedStep, Review};
use solver::{Budget, Solver, optimal};

use super::timeline::Timeline;
use super::viewer::Viewer;
use crate::model::learn::{Request, Step};
use crate::model::support::search;
use crate::model::support::signals::{plain_signals, publish};
use crate::model::support::task::TaskSlot;

/// For the grades of one puzzle. A 4×4 takes a fraction of a second, and a 5×5 some seconds.
const GRADING_LIMIT: Duration = Duration::from_secs(20);
/// For the shortest solution of a whole puzzle.
const SOLVING_LIMIT: Duration = Duration::from_secs(5);

struct Sources {
    viewer: Viewer,
    timeline: Arc<Timeline>,
    solver: Arc<Solver>,
}

/// What is known of one puzzle so far.
#[derive(Clone, Default)]
struct Findings {
    review: Option<Rc<Review>>,
    is_graded: bool,
    shortest: Option<Vec<Direction>>,
    is_complete: bool,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Reviewer)]
    pub struct Reviewer {
        /// The index of the puzzle under review.
        #[property(get)]
        pub index: Cell<u32>,
        /// How many of that puzzle's moves have been made on the board.
        #[property(get)]
        pub moment: Cell<u32>,
        /// Whether the grades are still to come.
        #[property(get)]
        pub grading: Cell<bool>,

        pub(super) sources: OnceCell<Sources>,
        /// By the index of the puzzle.
        pub(super) findings: RefCell<HashMap<usize, Findings>>,
        pub work: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Reviewer {
        const NAME: &str = "QuinzeReviewer";
        type Type = super::Reviewer;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Reviewer {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                ["review-changed", "losses-changed", "shortest-changed"]
                    .map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Reviewer(ObjectSubclass<imp::Reviewer>);
}

impl Reviewer {
    plain_signals! {
        /// There is another [`Reviewer::review`].
        connect_review_changed => "review-changed",
        /// There are other [`Reviewer::losing_moves`].
        connect_losses_changed => "losses-changed",
        /// There is another [`Reviewer::shortest_length`].
        connect_shortest_changed => "shortest-changed",
    }

    /// Starts on the first puzzle of `timeline`, which `viewer` plays.
    pub fn new(viewer: &Viewer, timeline: Arc<Timeline>, solver: Arc<Solver>) -> Self {
        let reviewer: Self = glib::Object::new();
        reviewer.imp().sources.get_or_init(|| Sources { viewer: viewer.clone(), timeline, solver });
        viewer.playback().connect_moment_notify(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.follow_board()
        ));
        viewer.connect_on_branch_notify(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.emit_by_name::<()>("losses-changed", &[])
        ));
        reviewer.begin();
        reviewer
    }

    /// Ends the searches, which keep the reviewer alive until then.
    pub fn stop(&self) {
        self.imp().work.stop();
    }

    pub fn timeline(&self) -> &Timeline {
        &self.sources().timeline
    }

    /// The puzzle under review.
    pub fn puzzle(&self) -> &Puzzle {
        &self.timeline().replay().puzzles()[self.index() as usize]
    }

    /// `None` for the instant that it takes to find the splits.
    pub fn review(&self) -> Option<Rc<Review>> {
        self.findings().review
    }

    /// The fewest moves that solve the whole puzzle, once that is proved.
    pub fn shortest_length(&self) -> Option<usize> {
        Some(self.findings().shortest?.len())
    }

    /// The moment of the timeline after each losing move of this puzzle, with what the move lost.
    /// There are none while a better way is on the board.
    pub fn losing_moves(&self) -> Vec<(usize, u8)> {
        if self.sources().viewer.on_branch() {
            return Vec::new();
        }
        let Some(review) = self.review() else { return Vec::new() };
        let losing = review.losing_moves().into_iter();
        losing.map(|(index, lost)| (self.in_timeline(index + 1), lost)).collect()
    }

    /// The request to play `step` again, from the position in which it began.
    pub fn second_try(&self, step: &PlayedStep) -> Request {
        let game_type = self.timeline().game_type();
        let start = self.puzzle().recording.position_after(step.moves.start);
        let goal = Goal::of(game_type, &start);
        Request::TryAgain {
            step: Step::new(game_type, goal, step.earlier.clone(), step.tiles.clone()),
            start,
            taken: step.moves.len() as u32,
        }
    }

    /// Puts the start of another puzzle on the board.
    pub fn go_to_puzzle(&self, index: usize) {
        if index < self.timeline().puzzles().len() {
            self.sources().viewer.jump_to(self.timeline().moves_of(index).start);
        }
    }

    /// Pauses where `moves` of this puzzle begin. While they last, `tiles` are picked out.
    pub fn go_to(&self, moves: &Range<usize>, tiles: &[Tile]) {
        let viewer = &self.sources().viewer;
        let first = self.in_timeline(moves.start);
        viewer.jump_to(first);
        viewer.playback().pick_out(tiles, first..first + moves.len());
    }

    /// Shows the position at which the player hesitated longest.
    pub fn go_to_longest_pause(&self) {
        let Some(review) = self.review() else { return };
        if let Some((_, pause)) = review.longest_pause() {
            self.sources().viewer.jump_to(self.in_timeline(pause.moment));
        }
    }

    /// Plays a shortest way through `step`, with its tiles picked out.
    pub fn watch_better_way(&self, step: &PlayedStep, name: &str) {
        // Translators: the part is such as "Row 1" or "Tiles 3 and 4"
        let title = ntr!("{part} in {n} move", "{part} in {n} moves", step.par(), part = name);
        let viewer = &self.sources().viewer;
        viewer.branch_off(self.in_timeline(step.moves.start), &step.shortest, title);
        viewer.playback().pick_out(&step.tiles, 0..step.par() + 1);
    }

    /// Plays the shortest solution of the whole puzzle, if it is known.
    pub fn watch_shortest(&self) {
        let Some(moves) = self.findings().shortest else { return };
        let title = ntr!("Solved in {n} move", "Solved in {n} moves", moves.len());
        self.sources().viewer.branch_off(self.in_timeline(0), &moves, title);
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn sources(&self) -> &Sources {
        self.imp().sources.get().expect("a reviewer has its sources")
    }

    fn findings(&self) -> Findings {
        let index = self.index() as usize;
        self.imp().findings.borrow().get(&index).cloned().unwrap_or_default()
    }

    fn change_findings(&self, change: impl FnOnce(&mut Findings)) {
        let index = self.index() as usize;
        change(self.imp().findings.borrow_mut().entry(index).or_default());
    }

    /// Turns a moment of this puzzle into one of the whole timeline.
    fn in_timeline(&self, moment: usize) -> usize {
        self.timeline().moves_of(self.index() as usize).start + moment
    }

    fn follow_board(&self) {
        let moment = self.sources().viewer.subject_moment();
        let index = self.timeline().index_at(moment);
        let is_another = index != self.index() as usize;
        let within_puzzle = moment - self.timeline().moves_of(index).start;
        publish!(self, index = index as u32, moment = within_puzzle as u32);
        if is_another {
            self.begin();
        }
    }

    /// Shows what is known of the puzzle, and goes on with the rest. Starting this work ends that
    /// on the puzzle before, so a finding always belongs to the puzzle under review.
    fn begin(&self) {
        self.announce_review();
        self.emit_by_name::<()>("shortest-changed", &[]);
        self.imp().work.start(self.clone().examine());
    }

    /// Finds what is not yet known of the puzzle.
    async fn examine(self) {
        let Sources { timeline, solver, .. } = self.sources();
        let recording = Arc::new(self.puzzle().without_memo());

        if !self.findings().is_graded {
            let Some(review) = cut(timeline.game_type(), recording.clone()).await else { return };
            self.publish_review(review.clone(), !review.is_gradable());
            if review.is_gradable()
                && let Some(graded) = grade(review, recording.clone(), solver.clone()).await
            {
                self.publish_review(graded, true);
            }
        }

        if !self.findings().is_complete {
            let start = recording.start().clone();
            let goal = Goal::of(timeline.game_type(), &start);
            self.publish_shortest(shortest(start, goal, solver.clone()).await);
        }
    }

    fn publish_review(&self, review: Review, is_graded: bool) {
        self.change_findings(|findings| {
            findings.review = Some(Rc::new(review));
            findings.is_graded = is_graded;
        });
        self.announce_review();
    }

    fn announce_review(&self) {
        publish!(self, grading = !self.findings().is_graded);
        self.emit_by_name::<()>("review-changed", &[]);
        self.emit_by_name::<()>("losses-changed", &[]);
    }

    fn publish_shortest(&self, shortest: Option<Vec<Direction>>) {
        let played = &self.puzzle().recording;
        if let Some(review) = self.review()
            && let Some(shortest) = &shortest
            && shortest.len() == played.moves().len()
            && played.end() == *review.goal.board()
        {
            self.publish_review(Review { is_shortest: true, ..Review::clone(&review) }, true);
        }

        self.change_findings(|findings| {
            findings.shortest = shortest;
            findings.is_complete = true;
        });
        self.emit_by_name::<()>("shortest-changed", &[]);
    }
}

async fn cut(game_type: GameTypeRef, recording: Arc<Recording>) -> Option<Review> {
    gio::spawn_blocking(move || Review::new(game_type, &recording)).await.ok()
}

async fn grade(
    mut review: Review,
    recording: Arc<Recording>,
    solver: Arc<Solver>,
) -> Option<Review> {
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let budget = Budget { cancel, ..Budget::lasting(GRADING_LIMIT) };
        search::at_low_priority(|| review.grade(&recording, Detail::EveryMove, &solver, &budget));
        review
    };
    search::in_background(work, |_| ()).await
}

/// A solution that is proved to be the shortest. Larger boards than the 4×4 seldom get a proof.
async fn shortest(start: Board, goal: Goal, solver: Arc<Solver>) -> Option<Vec<Direction>> {
    if goal.size().area() > optimal::MAX_CELLS {
        return None;
    }
    let solution = search::solve(solver, start, goal, SOLVING_LIMIT, |_| ()).await?;
    if solution.optimal { Some(solution.moves) } else { None }
}
