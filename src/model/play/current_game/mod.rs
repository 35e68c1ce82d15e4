//! The life of the game on the board: dealing it, saving it, and storing its result.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use chrono::NaiveDate;
use engine::{Board, Game, Millis, Mode, Phase, Registry, Setup, Solve};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use rand::rngs::StdRng;
use solver::{Solution, Solver};

use super::game::GameModel;
use super::saved_game::SavedGame;
use crate::i18n::{self, translate};
use crate::model::history::{History, Standing};
use crate::model::preferences::{Preferences, key};
use crate::model::support::messages::{Messages, Offer, Post};
use crate::model::support::search;
use crate::model::support::signals::{plain_signals, publish};
use crate::model::support::time::Clock;

/// An abandoned game is worth offering back once it has run this long.
const WORTH_KEEPING: Millis = 10_000;
/// A click this soon after a solve is the tail of that solve.
const CLICK_DELAY: Millis = 500;
const SAVE_INTERVAL: Millis = 750;
const DAILY_TRIES_KEPT: usize = 50;
const OPTIMUM_TIME_LIMIT: Duration = Duration::from_secs(5);

/// All that a game needs from outside itself.
pub struct Services {
    pub registry: Registry,
    pub preferences: Preferences,
    pub messages: Messages,
    pub history: History,
    pub solver: Arc<Solver>,
    pub saved: SavedGame,
    pub clock: Clock,
    pub rng: RefCell<StdRng>,
}

/// A game that has ended, and what has been learnt of it since.
#[derive(Clone)]
pub struct GameResult {
    pub solve: Rc<Solve>,
    pub standing: Option<Standing>,
    /// For a game that ranks by moves, the shortest solution that was found.
    pub optimum: Option<Solution>,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::CurrentGame)]
    pub struct CurrentGame {
        #[property(get, construct_only)]
        game: OnceCell<GameModel>,
        /// Whether a game has ended since the app started.
        #[property(get)]
        pub has_result: Cell<bool>,

        pub services: OnceCell<Services>,
        pub result: RefCell<Option<GameResult>>,
        pub is_result_in_view: Cell<bool>,
        pub ended_at: Cell<Millis>,
        pub saved_at: Cell<Millis>,
        /// How many results are on their way to the history.
        pub unsettled: Cell<u32>,
        pub optimum_search: RefCell<Option<glib::JoinHandle<Option<Solution>>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CurrentGame {
        const NAME: &str = "QuinzeCurrentGame";
        type Type = super::CurrentGame;
    }

    #[glib::derived_properties]
    impl ObjectImpl for CurrentGame {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["requested", "result-changed"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct CurrentGame(ObjectSubclass<imp::CurrentGame>);
}

impl CurrentGame {
    /// Takes up the saved game, or else deals the one that the preferences ask for.
    pub fn new(services: Services) -> Self {
        let game = GameModel::new(&services.clock);
        let current: Self = glib::Object::builder().property("game", &game).build();
        let services = current.imp().services.get_or_init(|| services);
        let saved = services.saved.load(&services.registry).unwrap_or_else(|trouble| {
            services.messages.alert(&tr!("Cannot Open the Save"), &trouble);
            None
        });
        // A game that was never begun gives way to newer preferences, and to a new day. One
        // that is memorised on the clock must not be seen twice.
        let is_wanted = |saved: &Game| {
            let mode = saved.setup().mode;
            saved.phase() != Phase::Ready
                || (*saved.setup() == current.chosen() && !mode.is_dated() && !mode.has_memo())
        };
        current
            .start(saved.filter(is_wanted).unwrap_or_else(|| current.shuffled(current.chosen())));
        current.follow_game();
        services.preferences.watch_setup(&current, |current| {
            if current.chosen() != current.game().setup() {
                current.start(current.shuffled(current.chosen()));
            }
        });
        current
    }

    plain_signals! {
        /// The player has asked for the game that has just started, and so wants to see it.
        connect_requested => "requested",
        /// More is known of the result. It comes first once the solve is on disk, so that a crash
        /// cannot take back what the player has seen.
        connect_result_changed => "result-changed",
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn services(&self) -> &Services {
        self.imp().services.get().expect("a game has its services")
    }

    pub fn registry(&self) -> &Registry {
        &self.services().registry
    }

    /// The setup that the preferences ask for.
    pub fn chosen(&self) -> Setup {
        self.services().preferences.setup(&self.services().registry)
    }

    /// The last game that ended.
    pub fn last_solve(&self) -> Option<Rc<Solve>> {
        Some(self.imp().result.borrow().as_ref()?.solve.clone())
    }

    /// The last result, until another game is begun or another category is dealt.
    pub fn result_in_view(&self) -> Option<GameResult> {
        self.imp().result.borrow().clone().filter(|_| self.imp().is_result_in_view.get())
    }

    pub fn today(&self) -> NaiveDate {
        (self.services().clock.local_time)().date()
    }

    /// There is one daily puzzle a day, so an ordinary one follows it.
    pub fn new_game(&self) {
        let setup = self.chosen();
        self.deal(if setup.mode.is_dated() { Setup { mode: Mode::EASY, ..setup } } else { setup });
    }

    /// Answers the key for a new game, which first ends a game that waits only for its Check.
    pub fn check_or_deal(&self, now: Millis) {
        if !self.game().try_check(now) {
            self.new_game();
        }
    }

    /// Starts a new game of `setup`, which becomes the preference.
    pub fn deal(&self, setup: Setup) {
        self.play(self.shuffled(setup));
    }

    /// Starts a practice game from `position`, or else from a shuffle.
    pub fn deal_from(&self, mut setup: Setup, position: Option<Board>) {
        let Some(position) = position else { return self.deal(setup) };
        // One given position can be neither a run of puzzles nor the puzzle of the day.
        if setup.mode.sizes(position.size()).len() > 1 || setup.mode.is_dated() {
            setup.mode = Mode::EASY;
        }
        let game = Game::from_position(setup, position, &mut *self.services().rng.borrow_mut());
        match game {
            Ok(game) => self.play(game),
            Err(error) => self.services().messages.toast(&translate(&error)),
        }
    }

    /// Starts a new game whose sides are longer by `step`, as far as the limits allow.
    pub fn resize(&self, step: i8) {
        let setup = self.chosen();
        let [width, height] =
            [setup.size.width(), setup.size.height()].map(|side| side.saturating_add_signed(step));
        let size = engine::Size::clamped(width, height);
        if size != setup.size {
            self.deal(Setup { size, ..setup });
        }
    }

    pub fn same_shuffle_again(&self) {
        let again = self.game().game().again();
        self.play(again);
    }

    /// Answers a click on a finished board.
    pub fn click_for_next(&self, now: Millis) {
        let waits = self.services().preferences.get(key::NEW_GAME_DELAY);
        if !waits || now >= self.imp().ended_at.get() + CLICK_DELAY {
            self.new_game();
        }
    }

    /// Waits until the game and its results are on disk. The app calls this as it exits.
    pub fn finish(&self) {
        self.services().history.finish();
        self.imp().unsettled.set(0);
        self.save();
        self.services().saved.close();
    }

    fn follow_game(&self) {
        let game = self.game();
        game.connect_state_changed(clone!(
            #[weak(rename_to = current)]
            self,
            move |game| {
                let category = current.last_solve().map(|solve| solve.category);
                if game.can_pause() || category != Some(game.setup().category()) {
                    current.imp().is_result_in_view.set(false);
                }
                current.remember_daily_try();
                if !game.phase().is_over() {
                    current.save();
                }
            }
        ));
        game.connect_elapsed_notify(clone!(
            #[weak(rename_to = current)]
            self,
            move |game| {
                let is_due = game.now() >= current.imp().saved_at.get() + SAVE_INTERVAL;
                if is_due && game.phase() == Phase::Running {
                    current.save();
                }
            }
        ));
        game.connect_ended(clone!(
            #[weak(rename_to = current)]
            self,
            move |_| current.store_result()
        ));
        self.save();
    }

    fn shuffled(&self, setup: Setup) -> Game {
        let Services { clock, rng, preferences, .. } = self.services();
        let mut game = Game::deal(setup, clock.today(), &mut *rng.borrow_mut());
        let tries = preferences.get(key::DAILY_PUZZLES_TRIED);
        if self.daily_puzzle(&game).is_some_and(|puzzle| tries.contains(&puzzle)) {
            game.mark_practice();
        }
        game
    }

    fn play(&self, game: Game) {
        self.start(game);
        self.emit_by_name::<()>("requested", &[]);
    }

    fn start(&self, game: Game) {
        let (setup, start) = (game.setup().clone(), game.puzzles()[0].start().clone());
        log::debug!("Starting {} {} from {start}", setup.game_type.id(), setup.mode.id());
        let mut replaced = self.game().start(game);
        self.services().preferences.set_setup(&setup);
        self.search_for_optimum();
        let dnf = self.record_dnf(&replaced);
        // The copy on the board can be studied off the clock.
        if *replaced.puzzles()[0].start() == start {
            replaced.mark_practice();
        }
        if replaced.phase() == Phase::Paused && replaced.elapsed(0) >= WORTH_KEEPING {
            self.offer_back(replaced, dnf);
        }
    }

    fn record_dnf(&self, left: &Game) -> Option<i64> {
        let Services { history, preferences, clock, .. } = self.services();
        let dnf = left.given_up(clock.now()).filter(|_| preferences.get(key::COUNT_DNFS))?;
        let uid = rand::random();
        history.add(uid, dnf);
        Some(uid)
    }

    fn bring_back(&self, game: Game, dnf: Option<i64>) {
        self.play(game);
        if let Some(dnf) = dnf {
            self.services().history.withdraw(dnf);
        }
    }

    fn offer_back(&self, game: Game, dnf: Option<i64>) {
        let Services { preferences, messages, .. } = self.services();
        let time = i18n::time(game.elapsed(0), preferences.get(key::TIME_FORMAT));
        messages.post(Post::Offer(Rc::new(Offer {
            text: tr!("Game left at {time}", time = time),
            button: tr!("Bring Back"),
            seconds: 15,
            accept: Box::new(clone!(
                #[weak(rename_to = current)]
                self,
                move || current.bring_back(game.clone(), dnf)
            )),
        })));
    }

    /// While a result is not yet safe, the file keeps the game that led to it.
    fn save(&self) {
        if self.imp().unsettled.get() == 0 && self.services().history.solves_at_risk() == 0 {
            let (mut snapshot, now) = (self.game().game().clone(), self.game().now());
            snapshot.pause(now);
            self.imp().saved_at.set(now);
            self.services().saved.write(snapshot);
        }
    }

    fn search_for_optimum(&self) {
        let model = self.game();
        let game = model.game();
        let search = (!game.setup().mode.is_timed()).then(|| {
            let (solver, start) =
                (self.services().solver.clone(), game.puzzles()[0].start().clone());
            let goal = game.goal().clone();
            glib::spawn_future_local(search::solve(solver, start, goal, OPTIMUM_TIME_LIMIT, |_| ()))
        });
        self.imp().optimum_search.replace(search).inspect(|unwanted| unwanted.abort());
    }

    /// The work goes on to its end, however soon the next game starts.
    fn store_result(&self) {
        let (imp, Services { history, preferences, .. }) = (self.imp(), self.services());
        let Some(solve) = self.game().game().solve() else { return };
        log::info!("A game ended after {} ms and {:?} moves", solve.time, solve.moves);
        let stored =
            history.record(rand::random(), solve.clone(), preferences.get(key::AVERAGE_TRIM));
        let mut result = GameResult { solve: Rc::new(solve), standing: None, optimum: None };
        imp.unsettled.set(imp.unsettled.get() + 1);
        imp.ended_at.set(self.game().now());
        imp.result.replace(Some(result.clone()));
        imp.is_result_in_view.set(true);
        publish!(self, has_result = true);

        let (current, search) = (self.clone(), imp.optimum_search.take());
        glib::spawn_future_local(async move {
            let stored = stored.await;
            current.imp().unsettled.set(current.imp().unsettled.get().saturating_sub(1));
            current.save();
            result.standing = stored.ok().flatten();
            current.update_result(&result);
            let is_best = result.standing.is_some_and(|it| it.best_time || it.best_moves);
            if is_best && current.game().phase() == Phase::Solved {
                current.game().board().celebrate(true);
            }

            let Some(search) = search else { return };
            result.optimum = search.await.ok().flatten();
            let proved = result.optimum.as_ref().filter(|best| best.optimal);
            if let Some((best, standing)) = proved.zip(result.standing) {
                current.services().history.set_optimum(standing.id, best.moves.len() as u32);
            }
            current.update_result(&result);
        });
    }

    fn update_result(&self, result: &GameResult) {
        if self.last_solve().is_some_and(|last| Rc::ptr_eq(&last, &result.solve)) {
            self.imp().result.replace(Some(result.clone()));
            self.emit_by_name::<()>("result-changed", &[]);
        }
    }

    /// What the preferences call a daily puzzle that has been tried.
    fn daily_puzzle(&self, game: &Game) -> Option<String> {
        let (setup, start) = (game.setup(), game.puzzles()[0].start());
        let today = || self.services().clock.today();
        setup.mode.is_dated().then(|| format!("{} {} {start}", today(), setup.game_type.id()))
    }

    fn remember_daily_try(&self) {
        let (game, preferences) = (self.game(), &self.services().preferences);
        let is_tried = game.phase() != Phase::Ready || game.game().marks().practice;
        let Some(puzzle) = self.daily_puzzle(&game.game()).filter(|_| is_tried) else { return };
        let mut tries = preferences.get(key::DAILY_PUZZLES_TRIED);
        if !tries.contains(&puzzle) {
            tries.insert(0, puzzle);
            tries.truncate(DAILY_TRIES_KEPT);
            preferences.set(key::DAILY_PUZZLES_TRIED, tries);
        }
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
