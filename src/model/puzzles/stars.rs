//! The stars that the player has won. They are kept in the history.

use std::cell::{OnceCell, RefCell};
use std::sync::OnceLock;

use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, clone, prelude::*};
use solver::puzzles::{MOST_STARS, Puzzle};
use store::{Award, Store};

use crate::i18n::translate;
use crate::model::history::History;
use crate::model::support::messages::Messages;
use crate::model::support::signals::plain_signals;

mod imp {
    use super::*;

    pub struct Parts {
        pub history: History,
        pub messages: Messages,
    }

    #[derive(Default)]
    pub struct Stars {
        pub parts: OnceCell<Parts>,
        pub stored: RefCell<Vec<Award>>,
        /// What has been won in this run. It shows even while the history cannot take it.
        pub won: RefCell<Vec<Award>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Stars {
        const NAME: &str = "QuinzeStars";
        type Type = super::Stars;
    }

    impl ObjectImpl for Stars {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("changed").build()])
        }
    }
}

glib::wrapper! {
    pub struct Stars(ObjectSubclass<imp::Stars>);
}

impl Stars {
    pub fn new(history: &History, messages: &Messages) -> Self {
        let stars: Self = glib::Object::new();
        let parts = imp::Parts { history: history.clone(), messages: messages.clone() };
        stars.imp().parts.get_or_init(|| parts);

        history.connect_changed(clone!(
            #[weak]
            stars,
            move |_| _ = glib::spawn_future_local(stars.load())
        ));
        glib::spawn_future_local(stars.clone().load());
        stars
    }

    plain_signals! { connect_changed => "changed" }

    /// The best result in a puzzle, or 0 if it has not been solved.
    pub fn of(&self, puzzle: Puzzle) -> u8 {
        let stored = self.imp().stored.borrow();
        let won = self.imp().won.borrow();
        let results = stored.iter().chain(&*won).filter(|award| award.puzzle == puzzle.number());
        results.map(|award| award.stars).max().unwrap_or(0)
    }

    /// How many of the stars of these puzzles have been won, and how many there are.
    pub fn count(&self, puzzles: impl Iterator<Item = Puzzle>) -> (u32, u32) {
        let mut won = 0;
        let mut total = 0;
        for puzzle in puzzles {
            won += u32::from(self.of(puzzle));
            total += u32::from(MOST_STARS);
        }
        (won, total)
    }

    /// The first puzzle that is not solved, or else the first that has a star left to win.
    pub fn suggested(&self) -> Option<Puzzle> {
        let unsolved = Puzzle::all().find(|&puzzle| self.of(puzzle) == 0);
        unsolved.or_else(|| Puzzle::all().find(|&puzzle| self.of(puzzle) < MOST_STARS))
    }

    pub fn award(&self, puzzle: Puzzle, stars: u8) {
        let Some(imp::Parts { history, messages }) = self.imp().parts.get() else { return };
        self.imp().won.borrow_mut().push(Award { puzzle: puzzle.number(), stars });
        self.emit_by_name::<()>("changed", &[]);

        // All of this run's are written, which makes up for any earlier write that failed.
        let won = self.imp().won.borrow().clone();
        let written = history.write(move |store| store.add_awards(&won));
        history.back_up_if_due();

        let messages = messages.clone();
        glib::spawn_future_local(async move {
            if let Err(error) = written.await {
                let reason = translate(&error);
                messages.toast(&tr!("The stars could not be saved. {reason}", reason = reason));
            }
        });
    }

    async fn load(self) {
        let Some(parts) = self.imp().parts.get() else { return };
        let Ok(awards) = parts.history.read(Store::awards).await else { return };
        if self.imp().stored.replace(awards.clone()) != awards {
            self.emit_by_name::<()>("changed", &[]);
        }
    }
}
