//! The message under the board: a mode's rule, a hint, a split, a wrong Check or the result.

use std::cell::{Cell, RefCell};

use engine::{Category, Game, Phase, Recording, TimeFormat};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::{CurrentGame, GameResult};
use super::game::GameModel;
use super::hint;
use super::history::Standing;
use super::preferences::{Preferences, key};
use super::signals::publish;
use crate::figures;
use crate::i18n::translate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Nothing,
    Rule,
    Hint,
    Split,
    Failure,
    Success(Category),
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Notice)]
    pub struct Notice {
        #[property(get)]
        pub shown: Cell<bool>,
        /// The texts outlast `shown`, so that they can fade out.
        #[property(get)]
        pub title: RefCell<String>,
        #[property(get)]
        pub body: RefCell<String>,
        #[property(get)]
        pub css_classes: RefCell<Vec<String>>,
        #[property(get)]
        pub offers_replay: Cell<bool>,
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
    pub fn new(current: &CurrentGame, preferences: &Preferences) -> Self {
        let (notice, game): (Self, _) = (glib::Object::new(), current.game());
        let on = |handle: fn(&Self, &GameModel, TimeFormat)| {
            let (notice, preferences) = (notice.clone(), preferences.clone());
            move |game: &GameModel| handle(&notice, game, preferences.get(key::TIME_FORMAT))
        };
        game.connect_started(on(|notice, game, _| notice.introduce(&game.game())));
        game.connect_next_puzzle(on(Self::show_split));
        game.connect_hinted(on(|notice, game, _| notice.show_hint(game)));
        game.connect_check_failed(on(|notice, _, _| {
            notice.show(Kind::Failure, tr!("Not yet"), "")
        }));
        game.connect_state_changed(on(|notice, game, _| {
            if notice.kind() == Kind::Hint && game.board().hint().is_none() {
                notice.clear();
            }
        }));
        game.board().connect_moved(clone!(
            #[strong]
            notice,
            move |_| {
                // A split stays for the whole of the next puzzle, as a solver has no time to look.
                if notice.kind() != Kind::Split {
                    notice.clear();
                }
            }
        ));
        current.connect_result_changed(clone!(
            #[strong]
            notice,
            #[strong]
            preferences,
            move |current| {
                if let Some(result) = current.result_in_view() {
                    notice.show_result(&result, preferences.get(key::TIME_FORMAT));
                }
            }
        ));
        notice.introduce(&game.game());
        notice
    }

    pub fn kind(&self) -> Kind {
        self.imp().kind.get()
    }

    fn show(&self, kind: Kind, title: String, body: &str) {
        let class = match kind {
            Kind::Failure => "not-yet",
            Kind::Success(_) => "solved",
            _ => "plain",
        };
        self.imp().kind.set(kind);
        let spoken = format!("{title}\n{body}");
        publish!(
            self,
            shown = true,
            title = title,
            body = body.to_owned(),
            css_classes = vec![class.to_owned()],
            offers_replay = matches!(kind, Kind::Success(_)),
        );
        self.set_spoken(spoken);
    }

    fn clear(&self) {
        if self.imp().kind.take() != Kind::Nothing {
            publish!(self, shown = false);
        }
    }

    fn introduce(&self, game: &Game) {
        let setup = game.setup();
        // The last result stays up while the player looks the next shuffle over.
        if self.kind() != Kind::Success(setup.category()) {
            match setup.mode.label().filter(|_| game.phase() == Phase::Ready) {
                Some(label) => {
                    self.show(Kind::Rule, translate(&label), &translate(&setup.mode.summary()));
                }
                None => self.clear(),
            }
        }
    }

    fn show_hint(&self, game: &GameModel) {
        if let Some(hint) = game.board().hint() {
            let action = hint::action(game.game().board(), hint);
            self.show(Kind::Hint, action, &translate(&hint.reason));
        }
    }

    fn show_split(&self, model: &GameModel, format: TimeFormat) {
        let game = model.game();
        let done = &game.puzzles()[..game.current_puzzle()];
        let [earlier @ .., last] = done else { return };
        let time = last.end_time() - earlier.last().map_or(0, Recording::end_time);
        let total = game.puzzle_count();
        let title = tr!("Puzzle {number} of {total} solved", number = done.len(), total = total);
        self.show(Kind::Split, title, &figures::line(time, last.moves().len() as u32, format));
    }

    fn show_result(
        &self,
        GameResult { solve, standing, optimum }: &GameResult,
        format: TimeFormat,
    ) {
        let moves = solve.moves.unwrap_or(0);
        let body = match optimum {
            _ if solve.category.mode.is_timed() => figures::result_line(solve, format),
            None => ntr!("{n} move", "{n} moves", moves),
            Some(best) if best.optimal => ntr!(
                "{n} move; the optimum is {optimum}",
                "{n} moves; the optimum is {optimum}",
                moves,
                optimum = best.moves.len()
            ),
            Some(best) => ntr!(
                "{n} move; the optimum is {low} to {high}",
                "{n} moves; the optimum is {low} to {high}",
                moves,
                low = best.lower_bound,
                high = best.moves.len().min(moves as usize),
            ),
        };
        let title = match standing {
            _ if solve.dnf => return self.show(Kind::Failure, tr!("Not solved"), &body),
            Some(Standing { best_time: true, .. }) => tr!("Solved! New best time"),
            Some(Standing { best_moves: true, .. }) => tr!("Solved! Fewest moves yet"),
            _ => tr!("Solved!"),
        };
        self.show(Kind::Success(solve.category), title, &body);
    }
}
