//! The message under the board: the welcome, a mode's rule, a hint, a split, a wrong Check or the
//! result.

use std::cell::{Cell, RefCell};

use engine::{Phase, Recording, Solve};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::{CurrentGame, GameResult};
use super::daily;
use super::daily::DailyLog;
use super::game::GameModel;
use super::guide::Guide;
use super::hint;
use crate::i18n::figures;
use crate::i18n::{self, translate};
use crate::model::history::Standing;
use crate::model::preferences::{Key, Preferences, Showing, key};
use crate::model::support::signals::publish;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Nothing,
    Welcome,
    Rule,
    Hint,
    Split,
    Failure,
    Success,
    Record,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Notice)]
    pub struct Notice {
        #[property(get)]
        pub shown: Cell<bool>,
        #[property(get)]
        pub title: RefCell<String>,
        #[property(get)]
        pub body: RefCell<String>,
        #[property(get)]
        pub css_classes: RefCell<Vec<String>>,
        /// It offers to learn, to play a picture, or to just play.
        #[property(get)]
        pub welcomes: Cell<bool>,
        #[property(get)]
        pub offers_guide: Cell<bool>,
        #[property(get)]
        pub offers_aim: Cell<bool>,
        #[property(get)]
        pub offers_copy: Cell<bool>,
        /// What a screen reader should say. It notifies with every notice, even a repeated one.
        #[property(get, set)]
        spoken: RefCell<String>,

        pub kind: Cell<Kind>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Notice {
        const NAME: &str = "QuinzeNotice";
        type Type = super::Notice;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Notice {}
}

glib::wrapper! {
    pub struct Notice(ObjectSubclass<imp::Notice>);
}

impl Notice {
    pub fn new(
        current: &CurrentGame,
        guide: &Guide,
        daily: &DailyLog,
        preferences: &Preferences,
    ) -> Self {
        let (notice, game): (Self, _) = (glib::Object::new(), current.game());
        let on = |handle: fn(&Self, &GameModel, &Preferences)| {
            let (notice, preferences) = (notice.clone(), preferences.clone());
            move |game: &GameModel| handle(&notice, game, &preferences)
        };
        game.connect_started(on(|notice, game, _| notice.introduce(game)));
        game.connect_next_puzzle(on(Self::show_split));
        game.connect_check_failed(on(|notice, _, _| {
            notice.show(Kind::Failure, tr!("Not yet"), "")
        }));
        game.board().connect_decorated(clone!(
            #[strong]
            notice,
            move |board| {
                if notice.kind() == Kind::Hint && board.hint().is_none() {
                    notice.clear();
                }
            }
        ));
        game.connect_hinted(clone!(
            #[strong]
            notice,
            #[weak]
            guide,
            move |game| notice.show_hint(game, guide.active())
        ));
        game.board().connect_moved(clone!(
            #[strong]
            notice,
            move |board| {
                // A split stays for the whole of the next puzzle, as a solver has no time to look.
                if notice.kind() != Kind::Split && board.hint().is_none() {
                    notice.clear();
                }
            }
        ));
        let show_result = clone!(
            #[strong]
            notice,
            #[weak]
            current,
            #[strong]
            preferences,
            move |daily: &DailyLog| {
                let result = current.result_in_view().filter(|_| current.game().phase().is_over());
                result.inspect(|result| notice.show_result(result, daily, &preferences));
            }
        );
        daily.connect_streak_notify(show_result.clone());
        let daily = daily.clone();
        current.connect_result_changed(move |_| show_result(&daily));

        notice.introduce(&game);
        if !preferences.get(key::WELCOMED) && game.phase() == Phase::Ready {
            preferences.set(key::WELCOMED, true);
            notice.show(Kind::Welcome, tr!("Slide the tiles into order"), "");
        }
        notice
    }

    pub fn kind(&self) -> Kind {
        self.imp().kind.get()
    }

    pub fn clear(&self) {
        if self.imp().kind.take() != Kind::Nothing {
            publish!(self, shown = false);
        }
    }

    fn show(&self, kind: Kind, title: String, body: &str) {
        let spoken = format!("{title}\n{body}");
        self.write(kind, title, body);
        self.set_spoken(spoken);
    }

    fn write(&self, kind: Kind, title: String, body: &str) {
        let classes: &[&str] = match kind {
            Kind::Failure => &["not-yet"],
            Kind::Success => &["solved"],
            Kind::Record => &["solved", "record"],
            _ => &[],
        };
        self.imp().kind.set(kind);
        publish!(
            self,
            shown = true,
            title = title,
            body = body.to_owned(),
            css_classes = classes.iter().map(|&class| class.to_owned()).collect::<Vec<_>>(),
            welcomes = kind == Kind::Welcome,
            offers_guide = kind == Kind::Hint,
            offers_aim = kind == Kind::Hint && self.offers_aim(),
            offers_copy = false,
        );
    }

    fn introduce(&self, model: &GameModel) {
        // The guide has begun on the new game already.
        if model.board().hint().is_some() {
            return;
        }
        let (mode, day) = (model.setup().mode, model.game().daily());
        match mode.label().filter(|_| model.phase() == Phase::Ready) {
            Some(label) => {
                let title = day.map_or_else(|| translate(&label), daily::title);
                self.show(Kind::Rule, title, &translate(&mode.summary()));
            }
            None => self.clear(),
        }
    }

    fn show_hint(&self, game: &GameModel, is_guided: bool) {
        if let Some(words) = hint::words(&game.board()) {
            self.write(Kind::Hint, words.title, &words.reason);
            publish!(self, offers_aim = is_guided);
            self.set_spoken(words.spoken);
        }
    }

    fn show_split(&self, model: &GameModel, preferences: &Preferences) {
        let game = model.game();
        let done = &game.puzzles()[..game.current_puzzle()];
        let [earlier @ .., last] = done else { return };
        let time = last.end_time() - earlier.last().map_or(0, Recording::end_time);
        let split = Solve { time, moves: Some(last.moves().len() as u32), ..Solve::default() };
        let total = game.puzzle_count();
        let title = tr!("Puzzle {number} of {total} solved", number = done.len(), total = total);
        if model.board().hint().is_none() {
            self.show(Kind::Split, title, &figures_switched_on(&split, preferences).join(" · "));
        }
    }

    fn show_result(&self, result: &GameResult, daily: &DailyLog, preferences: &Preferences) {
        let GameResult { solve, standing, optimum } = result;
        let mut facts = match solve.category.mode.is_timed() {
            true => figures_switched_on(solve, preferences),
            // The moves are the whole point of such a game.
            false => vec![figures::against_optimum(solve.moves.unwrap_or(0), optimum.as_ref())],
        };
        let is_daily = solve.daily.is_some() && !solve.marks.practice && !solve.dnf;
        facts.extend(daily.streak_in_words().filter(|_| is_daily));
        let (kind, title) = match standing {
            _ if solve.dnf => (Kind::Failure, tr!("Not solved")),
            _ if is_daily => (Kind::Success, tr!("Solved!")),
            Some(Standing { best_time: true, .. }) => (Kind::Record, tr!("Solved! New best time")),
            Some(Standing { best_moves: true, .. }) => {
                (Kind::Record, tr!("Solved! Fewest moves yet"))
            }
            _ => (Kind::Success, tr!("Solved!")),
        };
        self.show(kind, title, &facts.join(" · "));
        publish!(self, offers_copy = is_daily);
    }
}

fn figures_switched_on(solve: &Solve, preferences: &Preferences) -> Vec<String> {
    let format = preferences.get(key::TIME_FORMAT);
    let figures: [(Key<Showing>, _); 4] = [
        (key::SHOW_TIME, Some(i18n::time(solve.time, format))),
        (key::SHOW_MOVES, solve.moves.map(|moves| ntr!("{n} move", "{n} moves", moves))),
        (key::SHOW_TPS, Some(tr!("{tps} TPS", tps = i18n::tps(solve.sample().tps())))),
        (key::SHOW_TIME, solve.memo_time.map(|memo| figures::memo(memo, format))),
    ];
    let shown = figures.into_iter().filter(|(key, _)| preferences.get(*key) != Showing::Never);
    shown.filter_map(|(_, figure)| figure).collect()
}

#[cfg(test)]
mod tests {
    use engine::Direction::Left;

    use super::*;
    use crate::model::Counters;
    use crate::model::play::current_game::testing::{Player, stored};
    use crate::model::preferences::PlayStyle;
    use crate::model::support::testing::run;

    #[test]
    fn the_notice_follows_a_hard_game_which_gives_nothing_away() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let (game, notice) = (current.game(), player.notice(&current));
            player.start(&current, "hard");
            assert_eq!((notice.title().as_str(), game.can_copy()), ("Hard", true));
            player.play(&current, &[Left]);
            game.set_peeking(true);
            assert!(
                !(notice.shown() || game.can_copy() || game.can_hint() || game.can_show_solution())
            );
            game.check(game.now());
            assert_eq!(notice.title(), "Not yet");
            player.play(&current, &[Left]);
            game.check(game.now());
            stored(&current).await;
            assert_eq!(notice.body(), "0:01.0 · 2 moves");
        });
    }

    #[test]
    fn a_win_shows_the_figures_of_the_play_style_and_leaves_with_the_next_shuffle() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let notice = player.notice(&current);
            assert!(notice.welcomes() && !player.notice(&current).welcomes());
            assert_eq!(player.preferences.play_style(), Some(PlayStyle::Standard));
            let figures = ["", "0:01.0 · 2 moves", "0:01.000 · 2 moves · 2.000 TPS"];
            for (style, figures) in PlayStyle::ALL.into_iter().zip(figures) {
                player.preferences.set_play_style(style);
                assert_eq!(player.preferences.play_style(), Some(style));
                player.start(&current, "easy");
                assert!(!notice.shown());
                player.play(&current, &[Left, Left]);
                stored(&current).await;
                assert_eq!((notice.title().as_str(), notice.body().as_str()), ("Solved!", figures));
            }
            player.preferences.set(key::SHOW_TPS, Showing::AfterSolve);
            assert_eq!(player.preferences.play_style(), None);
        });
    }

    #[test]
    fn a_blindfold_game_shows_its_memo_time_and_keeps_its_device() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let notice = player.notice(&current);
            player.preferences.set(key::SHOW_TPS, Showing::Always);
            let counters = Counters::new(&current, &player.preferences);
            player.start(&current, "blindfold");
            player.wait(6000);
            player.play(&current, &[Left, Left]);
            assert_eq!(counters.status(), "Blindfold · Memo 0:07.0 · Practice");
            current.game().check(player.time.get());
            let solve = current.last_solve().unwrap();
            stored(&current).await;
            let line = notice.body();
            assert_eq!(line, "0:08.0 · 2 moves · 2.000 TPS · Memo 0:07.0");
            assert_eq!(solve.device, Some(engine::Device::Keyboard));
        });
    }
}
