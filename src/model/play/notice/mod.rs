//! What the game page says around the board: the welcome, a mode's rule, a hint, a split, a wrong
//! Check or the result.
//!
//! It is worked out afresh after every change, so the order of the changes does not matter.

mod result;
#[cfg(test)]
mod tests;

use std::cell::{Cell, OnceCell, RefCell};

use engine::{Phase, Recording, Solve};
use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::current_game::{CurrentGame, GameResult};
use super::daily::{self, DailyLog};
use super::game::GameModel;
use super::help::Help;
use crate::i18n::translate;
use crate::model::preferences::{Preferences, key};
use crate::model::support::signals::publish;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Nothing,
    Welcome,
    Rule,
    Hint,
    Split,
    NotYet,
    Result,
}

#[derive(Clone, Debug, Default)]
pub struct Content {
    kind: Kind,
    title: String,
    body: String,
    spoken: String,
}

impl Content {
    fn new(kind: Kind, title: String, body: String) -> Self {
        Self { kind, spoken: format!("{title}\n{body}"), title, body }
    }
}

pub struct Sources {
    current: CurrentGame,
    help: Help,
    daily: DailyLog,
    preferences: Preferences,
}

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Notice)]
    pub struct Notice {
        /// A result's headline and figures take the place of the counters.
        #[property(get)]
        pub has_result: Cell<bool>,
        #[property(get)]
        pub is_won: Cell<bool>,
        #[property(get)]
        pub headline: RefCell<String>,
        #[property(get)]
        pub figures: RefCell<String>,

        /// Whether there is anything to show under the board.
        #[property(get)]
        pub shown: Cell<bool>,
        #[property(get)]
        pub title: RefCell<String>,
        #[property(get)]
        pub body: RefCell<String>,
        #[property(get)]
        pub css_classes: RefCell<Vec<String>>,

        /// It offers the other things to do: to learn, to solve puzzles and to play a picture.
        #[property(get)]
        pub welcomes: Cell<bool>,
        #[property(get)]
        pub offers_guide: Cell<bool>,
        #[property(get)]
        pub offers_aim: Cell<bool>,
        #[property(get)]
        pub offers_copy: Cell<bool>,

        /// The window shows only the board and the clock, so nothing else is offered.
        #[property(get, set)]
        minimal: Cell<bool>,

        /// What a screen reader should say. It notifies each time, even for the same words.
        #[property(get, set)]
        spoken: RefCell<String>,

        pub sources: OnceCell<Sources>,
        /// A message about something that happened, which the game's state does not tell.
        pub event: RefCell<Option<Content>>,
        /// The sentences that other models have added to the result.
        pub remarks: RefCell<Vec<String>>,
        pub advice: RefCell<Option<String>>,
        /// What has been spoken of the content that shows.
        pub said: RefCell<String>,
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
        help: &Help,
        daily: &DailyLog,
        preferences: &Preferences,
    ) -> Self {
        let notice: Self = glib::Object::new();
        notice.imp().sources.get_or_init(|| Sources {
            current: current.clone(),
            help: help.clone(),
            daily: daily.clone(),
            preferences: preferences.clone(),
        });

        let game = current.game();
        game.connect_started(notice.handler(Self::forget_last_game));
        game.board().connect_moved(notice.handler(Self::forget_event));
        game.connect_next_puzzle(notice.handler(Self::note_split));
        game.connect_check_failed(notice.handler(Self::note_wrong_check));
        game.connect_updated(notice.handler(Self::follow_game));
        help.connect_hint_changed(notice.handler(Self::refresh_and_repeat));
        current.connect_result_changed(notice.handler(Self::refresh));
        daily.connect_changed(notice.handler(Self::refresh));
        notice.connect_minimal_notify(Self::refresh);

        notice.imp().event.replace(notice.welcome());
        notice.refresh();
        notice
    }

    /// Adds a sentence to the result. Returns false if no result shows.
    pub fn add_remark(&self, sentence: &str) -> bool {
        if !self.has_result() {
            return false;
        }
        self.imp().remarks.borrow_mut().push(sentence.to_owned());
        self.refresh();
        true
    }

    /// The result shows this sentence unless it has news, as there is no room for both.
    pub fn set_advice(&self, advice: Option<String>) {
        self.imp().advice.replace(advice);
        self.refresh();
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn sources(&self) -> &Sources {
        self.imp().sources.get().expect("a notice has its sources")
    }

    fn game(&self) -> GameModel {
        self.sources().current.game()
    }

    /// Makes a signal handler that calls `method` for as long as the notice lives.
    fn handler<Emitter>(&self, method: fn(&Self)) -> impl Fn(&Emitter) + use<Emitter> {
        clone!(
            #[weak(rename_to = notice)]
            self,
            move |_: &Emitter| method(&notice)
        )
    }

    /// The first screen of each run offers the other things to do, unless a mode's rule needs
    /// the room. Only the very first also says what the game is about.
    fn welcome(&self) -> Option<Content> {
        let preferences = &self.sources().preferences;
        let is_fresh = self.game().phase() == Phase::Ready;
        if is_fresh && !preferences.get(key::WELCOMED) {
            preferences.set(key::WELCOMED, true);
            let title = tr!("Slide the tiles into order");
            return Some(Content::new(Kind::Welcome, title, String::new()));
        }
        if self.introduction().is_some() {
            return None;
        }
        Some(Content { kind: Kind::Welcome, ..Content::default() })
    }

    fn forget_last_game(&self) {
        let imp = self.imp();
        imp.event.take();
        imp.remarks.take();
        imp.advice.take();
        imp.said.take();
    }

    /// A split stays for the whole of the next puzzle, as a solver has no time to look at once.
    fn forget_event(&self) {
        self.imp().event.borrow_mut().take_if(|event| event.kind != Kind::Split);
    }

    fn note_split(&self) {
        let model = self.game();
        let game = model.game();
        let done = &game.puzzles()[..game.current_puzzle()];
        let [earlier @ .., last] = done else { return };

        let time = last.end_time() - earlier.last().map_or(0, Recording::end_time);
        let split = Solve { time, moves: Some(last.moves().len() as u32), ..Solve::default() };
        let total = game.puzzle_count();
        let title = tr!("Puzzle {number} of {total} solved", number = done.len(), total = total);
        let body = result::figures_switched_on(&split, &self.sources().preferences);
        self.imp().event.replace(Some(Content::new(Kind::Split, title, body)));
    }

    fn note_wrong_check(&self) {
        self.imp().event.replace(Some(Content::new(Kind::NotYet, tr!("Not yet"), String::new())));
        self.refresh_and_repeat();
    }

    /// This runs after every move, and in the middle of most games there is nothing to do.
    fn follow_game(&self) {
        let is_quiet = !self.shown() && self.imp().event.borrow().is_none();
        if !(is_quiet && self.game().phase() == Phase::Running) {
            self.refresh();
        }
    }

    fn refresh_and_repeat(&self) {
        self.imp().said.take();
        self.refresh();
    }

    fn refresh(&self) {
        let content = match self.settled_result() {
            Some(result) => self.show_result(&result),
            None => {
                self.hide_result();
                self.content_during_play()
            }
        };

        let kind = content.kind;
        let css_classes = match kind {
            Kind::NotYet => vec!["not-yet".to_owned()],
            Kind::Result => vec!["result".to_owned()],
            _ => Vec::new(),
        };
        publish!(
            self,
            shown = kind != Kind::Nothing,
            title = content.title,
            body = content.body,
            css_classes = css_classes,
            welcomes = kind == Kind::Welcome,
            offers_guide = kind == Kind::Hint,
            offers_aim = kind == Kind::Hint && self.sources().help.guiding(),
        );
        self.speak_news(content.spoken);
    }

    /// A result grows line by line, and each line is spoken once.
    fn speak_news(&self, spoken: String) {
        let said = self.imp().said.replace(spoken.clone());
        let is_news = |line: &&str| !line.is_empty() && !said.lines().any(|old| old == *line);
        let news: Vec<&str> = spoken.lines().filter(is_news).collect();
        if !news.is_empty() {
            self.set_spoken(news.join("\n"));
        }
    }

    fn content_during_play(&self) -> Content {
        if self.game().is_over() {
            return Content::default();
        }
        if let Some(words) = self.sources().help.words() {
            let content = Content::new(Kind::Hint, words.title, words.reason);
            return Content { spoken: words.spoken, ..content };
        }
        if let Some(event) = self.imp().event.borrow().clone() {
            return event;
        }
        self.introduction().or_else(|| self.standing_offer()).unwrap_or_default()
    }

    /// A player who opens no menu must be able to get back to the other things to do, so every new
    /// board offers them. A speed solver's board stays bare.
    fn standing_offer(&self) -> Option<Content> {
        let is_racing = self.minimal() || self.sources().preferences.get(key::SHOW_SESSION);
        if is_racing || self.game().phase() != Phase::Ready {
            return None;
        }
        Some(Content { kind: Kind::Welcome, ..Content::default() })
    }

    /// What a player has to know before the first move of a game that is not the ordinary one.
    fn introduction(&self) -> Option<Content> {
        let game = self.game();
        if game.phase() != Phase::Ready {
            return None;
        }

        let mode = game.setup().mode;
        let missing_tile = game.missing_tile_in_words();
        // A mode for practice has no rule that could cost the player anything.
        let label = if mode.is_practice() { None } else { mode.label() };
        let Some(label) = label else {
            let body = tr!("The gap ends in the place of that tile");
            return Some(Content::new(Kind::Rule, missing_tile?, body));
        };

        let title = match game.game().daily() {
            Some(day) => daily::title(day),
            None => translate(&label),
        };
        let mut lines = vec![translate(&mode.summary())];
        if mode.is_dated() && game.game().marks().practice {
            lines = vec![tr!("This try is practice, and does not count for your streak")];
        }
        lines.extend(missing_tile);
        Some(Content::new(Kind::Rule, title, lines.join("\n")))
    }

    fn settled_result(&self) -> Option<GameResult> {
        if !self.game().is_over() {
            return None;
        }
        self.sources().current.result_in_view().filter(|result| result.is_settled)
    }

    /// Publishes what stands above the board, and returns what goes under it.
    fn show_result(&self, result: &GameResult) -> Content {
        let Sources { daily, preferences, .. } = self.sources();
        let headline = result::headline(&result.solve);
        let figures = result::summary(result, preferences);
        let title = result::distinction(result, daily).unwrap_or_default();

        let mut lines = Vec::from_iter(result::comment(result));
        lines.extend(self.imp().remarks.borrow().iter().cloned());
        if lines.is_empty() {
            lines.extend(self.imp().advice.borrow().clone());
        }
        let body = lines.join("\n");
        let spoken = format!("{headline}\n{figures}\n{title}\n{body}");

        publish!(
            self,
            has_result = true,
            is_won = !result.solve.dnf,
            headline = headline,
            figures = figures,
            offers_copy = result::is_daily_win(&result.solve),
        );
        Content { kind: Kind::Result, title, body, spoken }
    }

    fn hide_result(&self) {
        publish!(
            self,
            has_result = false,
            headline = String::new(),
            figures = String::new(),
            offers_copy = false,
        );
    }
}
