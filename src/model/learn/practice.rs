//! Runs a course, a drill or a retry, and decides what its page shows.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::attempt::Attempt;
use super::demonstration::Demonstration;
use super::exercise::{Caption, Exercise, Help, Hints};
use super::first_course;
use super::program::{Activity, Choice, Program, Round, Services, Verdict};
use super::request::Request;
use super::scene::Scene;
use crate::model::board::BoardModel;
use crate::model::board::marks::HintMarks;
use crate::model::support::signals::{plain_signals, publish};

/// All that changes on the page. A button without a label is hidden.
#[derive(Default)]
struct View {
    lead: String,
    caption: Caption,
    /// What is spoken in place of the caption.
    spoken: Option<String>,
    main_label: String,
    answer_label: String,
    watching: bool,
    playing: bool,
    can_go_back: bool,
    can_repeat: bool,
    can_hint: bool,
    can_skip: bool,
    has_count: bool,
    offers_shortest_way: bool,
}

mod imp {
    use super::*;

    pub struct Parts {
        pub services: Rc<Services>,
        pub attempt: Attempt,
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Practice)]
    pub struct Practice {
        #[property(get)]
        pub title: RefCell<String>,
        #[property(get)]
        pub subtitle: RefCell<String>,
        /// A quiet line above the caption, which says where in the round the player is.
        #[property(get)]
        pub lead: RefCell<String>,
        #[property(get)]
        pub heading: RefCell<String>,
        #[property(get)]
        pub text: RefCell<String>,
        /// What a screen reader should say.
        #[property(get)]
        pub spoken: RefCell<String>,
        /// The main button leads on. It is hidden while there is something to play.
        #[property(get)]
        pub main_label: RefCell<String>,
        /// The second answer, if the round is a question.
        #[property(get)]
        pub answer_label: RefCell<String>,
        /// The demonstration's board shows, rather than the attempt's.
        #[property(get)]
        pub watching: Cell<bool>,
        /// The attempt's board waits for moves.
        #[property(get)]
        pub playing: Cell<bool>,
        /// The first course is over.
        #[property(get)]
        pub farewell: Cell<bool>,
        #[property(get)]
        pub can_go_back: Cell<bool>,
        #[property(get)]
        pub can_watch: Cell<bool>,
        #[property(get)]
        pub can_repeat: Cell<bool>,
        #[property(get)]
        pub can_hint: Cell<bool>,
        #[property(get)]
        pub can_skip: Cell<bool>,
        #[property(get)]
        pub offers_shortest_way: Cell<bool>,
        /// The moves and the par, such as "12 moves · Par 17", or nothing in a lesson.
        #[property(get)]
        pub count: RefCell<String>,

        pub parts: OnceCell<Parts>,
        pub demonstration: Demonstration,
        pub program: RefCell<Option<Box<dyn Program>>>,
        pub round: RefCell<Option<Rc<Round>>>,
        pub verdict: RefCell<Option<Verdict>>,
        pub shows_shortest_way: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Practice {
        const NAME: &str = "QuinzePractice";
        type Type = super::Practice;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Practice {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["round-started", "ended"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Practice(ObjectSubclass<imp::Practice>);
}

impl Practice {
    pub fn new(services: Services) -> Self {
        let practice: Self = glib::Object::new();
        let attempt = Attempt::new(&services.solver);
        attempt.connect_changed(clone!(
            #[weak]
            practice,
            move |_| practice.refresh()
        ));
        attempt.connect_finished(clone!(
            #[weak]
            practice,
            move |_| practice.conclude()
        ));

        practice.imp().parts.get_or_init(|| imp::Parts { services: Rc::new(services), attempt });
        practice
    }

    plain_signals! {
        connect_round_started => "round-started",
        /// The program is over, so its page should close.
        connect_ended => "ended",
    }

    pub fn attempt(&self) -> &Attempt {
        &self.parts().attempt
    }

    pub fn demonstration(&self) -> &Demonstration {
        &self.imp().demonstration
    }

    pub fn visible_board(&self) -> BoardModel {
        if self.watching() {
            self.demonstration().board().clone()
        } else {
            self.attempt().game().board()
        }
    }

    pub fn open(&self, request: Request) {
        let Some(mut program) = request.program(&self.parts().services) else {
            return self.emit_by_name::<()>("ended", &[]);
        };
        let round = program.first_round();
        self.imp().program.replace(Some(program));
        self.begin(round);
    }

    /// Ends all searches and playback, once the page is out of sight.
    pub fn close(&self) {
        self.imp().program.take();
        self.imp().round.take();
        self.demonstration().stop();
        self.attempt().stop();
    }

    pub fn press_main(&self) {
        if self.main_label().is_empty() {
            return;
        }
        if self.watching() && self.demonstration().has_next() {
            self.demonstration().next();
            return self.refresh();
        }
        self.leave_round(Choice::Main);
    }

    /// Skips the round, or gives the second answer to its question.
    pub fn press_other(&self) {
        if self.can_skip() || !self.answer_label().is_empty() {
            self.leave_round(Choice::Other);
        }
    }

    /// Goes to the scene before.
    pub fn go_back(&self) {
        if self.can_go_back() {
            self.demonstration().previous();
            self.refresh();
        }
    }

    /// Goes back to the demonstration of the lesson or the technique.
    pub fn watch(&self) {
        if self.can_watch() {
            self.leave_round(Choice::Watch);
        }
    }

    /// Plays the scene again, or goes back to the exercise's start position.
    pub fn again(&self) {
        if !self.can_repeat() {
            return;
        }
        if self.attempt().exercise().is_none() {
            return self.demonstration().again();
        }

        self.imp().verdict.take();
        self.imp().shows_shortest_way.set(false);
        self.demonstration().stop();
        self.attempt().again();
    }

    pub fn undo(&self) {
        let game = self.attempt().game();
        game.undo(game.now());
    }

    pub fn hint(&self) {
        if self.can_hint() {
            self.attempt().ask_for_hint();
        }
    }

    pub fn watch_shortest_way(&self) {
        let Some(scene) = self.shortest_way() else { return };
        self.attempt().note_help();
        self.imp().shows_shortest_way.set(true);
        self.demonstration().start(vec![scene]);
        self.refresh();
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().expect("practice has its parts")
    }

    fn leave_round(&self, choice: Choice) {
        let next = match self.imp().program.borrow_mut().as_mut() {
            Some(program) => program.next_round(choice),
            None => None,
        };
        match next {
            Some(round) => self.begin(round),
            None => self.emit_by_name::<()>("ended", &[]),
        }
    }

    fn begin(&self, round: Round) {
        let imp = self.imp();
        let round = Rc::new(round);
        imp.round.replace(Some(round.clone()));
        imp.verdict.take();
        imp.shows_shortest_way.set(false);
        self.demonstration().stop();

        // The page hears of the round first, and of its caption after that.
        let _all_at_once = self.freeze_notify();
        imp.spoken.take();
        match &round.activity {
            Activity::Watch { scenes, .. } => self.start_demonstration(scenes.clone()),
            Activity::Choose { scene, .. } => self.start_demonstration(vec![scene.clone()]),
            Activity::Experiment { exercise, .. } | Activity::Play { exercise, .. } => {
                self.attempt().start(exercise.clone());
            }
            Activity::Farewell => self.attempt().stop(),
        }
        self.refresh();
        self.emit_by_name::<()>("round-started", &[]);
    }

    fn start_demonstration(&self, scenes: Vec<Scene>) {
        self.attempt().stop();
        self.demonstration().start(scenes);
    }

    fn conclude(&self) {
        let Some(outcome) = self.attempt().outcome() else { return };
        if let Some(program) = self.imp().program.borrow_mut().as_mut() {
            self.imp().verdict.replace(Some(program.conclude(&outcome)));
        }
        self.refresh();
    }

    /// The way is kept back until the player has tried.
    fn shortest_way(&self) -> Option<Scene> {
        let exercise = self.attempt().exercise()?;
        let way = self.attempt().outcome()?.shortest?;
        let title =
            if way.optimal { tr!("The shortest way") } else { tr!("The shortest way found") };
        let text = ntr!(
            "Watch how the bright tiles come home in {n} move.",
            "Watch how the bright tiles come home in {n} moves.",
            way.moves.len()
        );
        Some(Scene {
            caption: Caption { title, text },
            start: exercise.start.clone(),
            goal: exercise.step.goal.clone(),
            moves: way.moves,
            marks: HintMarks::default(),
            bright: exercise.step.all_tiles(),
        })
    }

    fn refresh(&self) {
        let Some(round) = self.imp().round.borrow().clone() else { return };
        let view = match &round.activity {
            Activity::Watch { next, .. } => self.watch_view(next),
            Activity::Choose { scene, main, other } => View {
                caption: scene.caption.clone(),
                main_label: main.clone(),
                answer_label: other.clone(),
                watching: true,
                ..View::default()
            },
            Activity::Experiment { exercise, discovery, next } => {
                self.experiment_view(exercise, discovery, next)
            }
            Activity::Play { exercise, can_skip } => match self.imp().verdict.borrow().clone() {
                Some(verdict) => self.verdict_view(exercise, verdict),
                None => self.play_view(exercise, *can_skip),
            },
            Activity::Farewell => View::default(),
        };

        let Caption { title, text } = view.caption;
        let spoken = view.spoken.unwrap_or_else(|| format!("{title}\n{text}"));
        publish!(
            self,
            title = round.title.clone(),
            subtitle = round.subtitle.clone(),
            farewell = matches!(round.activity, Activity::Farewell),
            watching = view.watching,
            playing = view.playing,
            lead = view.lead,
            heading = title,
            text = text,
            count = if view.has_count { self.count_in_words() } else { String::new() },
            main_label = view.main_label,
            answer_label = view.answer_label,
            can_go_back = view.can_go_back,
            can_watch = round.can_watch && view.playing,
            can_repeat = view.can_repeat,
            can_hint = view.can_hint,
            can_skip = view.can_skip,
            offers_shortest_way = view.offers_shortest_way,
            spoken = spoken,
        );
    }

    fn watch_view(&self, next: &str) -> View {
        let demonstration = self.demonstration();
        let Some(scene) = demonstration.scene() else { return View::default() };
        let number = demonstration.index() + 1;
        let total = demonstration.scene_count();
        View {
            // Translators: The parts of a demonstration are counted.
            lead: tr!("Part {number} of {total}", number = number, total = total),
            main_label: if demonstration.has_next() { tr!("Continue") } else { next.to_owned() },
            watching: true,
            can_go_back: demonstration.index() > 0,
            can_repeat: !scene.moves.is_empty(),
            caption: scene.caption,
            ..View::default()
        }
    }

    fn experiment_view(&self, exercise: &Exercise, discovery: &Caption, next: &str) -> View {
        let attempt = self.attempt();
        let is_discovered =
            attempt.is_done() || !exercise.step.has_earlier_tiles_home(&attempt.position());
        View {
            caption: if is_discovered { discovery.clone() } else { exercise.task.clone() },
            main_label: next.to_owned(),
            playing: !is_discovered,
            can_repeat: true,
            ..View::default()
        }
    }

    fn play_view(&self, exercise: &Exercise, can_skip: bool) -> View {
        let mut view = View {
            caption: exercise.task.clone(),
            can_skip,
            playing: true,
            can_repeat: true,
            can_hint: exercise.help != Help::Arrows,
            has_count: exercise.has_par(),
            ..View::default()
        };

        if let Some(hint) = self.attempt().hint() {
            view.caption = Caption { title: hint.title, text: hint.reason };
            view.spoken = Some(hint.spoken);
            view.lead = match exercise.hints {
                Hints::Method => first_course::current_step(exercise, &self.attempt().position()),
                Hints::ArrowOnly => exercise.task.title.clone(),
                Hints::Shortest => String::new(),
            };
        }
        view
    }

    fn verdict_view(&self, exercise: &Exercise, verdict: Verdict) -> View {
        let mut view = View {
            caption: verdict.caption,
            main_label: verdict.next,
            can_skip: verdict.can_skip,
            can_repeat: exercise.has_par(),
            has_count: exercise.has_par(),
            ..View::default()
        };

        if let Some(scene) = self.shortest_way() {
            view.offers_shortest_way = true;
            if self.imp().shows_shortest_way.get() {
                view.caption = scene.caption;
                view.watching = true;
            }
        }
        view
    }

    fn count_in_words(&self) -> String {
        let moves = ntr!("{n} move", "{n} moves", self.attempt().moves());
        let par = match self.attempt().pars().and_then(|pars| pars.shortest) {
            Some(way) if way.optimal => tr!("Par {moves}", moves = way.moves.len()),
            // Translators: the fewest moves that were found, which may not be the fewest possible
            Some(way) => tr!("Best found: {moves}", moves = way.moves.len()),
            None => tr!("Par {moves}", moves = "…"),
        };
        format!("{moves} · {par}")
    }
}
