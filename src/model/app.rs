//! Builds the models on the real folders, clock and generator.

use std::rc::Rc;
use std::sync::Arc;

use engine::Registry;
use gtk::glib;
use rand::SeedableRng;
use rand::rngs::StdRng;
use solver::Solver;

use super::history::{Folders, History};
use super::picture::Library;
use super::preferences::Preferences;
use super::replay;
use crate::model::learn::{self, Practice};
use crate::model::play::current_game::{CurrentGame, Services};
use crate::model::play::daily::DailyLog;
use crate::model::play::game_picture::GamePicture;
use crate::model::play::help::Help;
use crate::model::play::notice::Notice;
use crate::model::play::saves::Saves;
use crate::model::play::visibility::Visibility;
use crate::model::results::filter::Filter;
use crate::model::results::scoreboard::Scoreboard;
use crate::model::results::{Sources, milestones};
use crate::model::support::messages::Messages;
use crate::model::support::time::Clock;
use crate::process::config;

/// Only the application and the window hold this; they hand each part the models that it shows.
#[derive(Clone)]
pub struct AppModel {
    pub registry: Registry,
    pub preferences: Preferences,
    pub messages: Messages,
    pub history: History,
    pub filter: Filter,
    pub sources: Sources,
    pub session: Scoreboard,
    pub solver: Arc<Solver>,
    pub current: CurrentGame,
    pub pictures: Rc<GamePicture>,
    pub help: Help,
    pub notice: Notice,
    pub visibility: Rc<Visibility>,
    pub daily: DailyLog,
}

impl AppModel {
    pub fn new(registry: Registry) -> Result<Self, glib::Error> {
        let preferences = Preferences::open()?;
        let messages = Messages::default();
        let clock = Clock::default();
        let local_time = clock.local_time.clone();
        let history = History::new(&registry, Folders::of_user(), move || local_time());
        let solver = Arc::new(Solver::new(Some(config::cache_dir())));

        let current = CurrentGame::new(Services {
            registry: registry.clone(),
            preferences: preferences.clone(),
            messages: messages.clone(),
            history: history.clone(),
            solver: solver.clone(),
            saves: Rc::new(Saves::open(&config::data_dir(), &messages)),
            clock,
            rng: StdRng::from_os_rng().into(),
        });
        let library = Library::new(config::data_dir().join("pictures"));
        let pictures = GamePicture::new(library, &current, &messages);
        let help = Help::new(&current);
        let daily = DailyLog::new(&current, &history);
        let notice = Notice::new(&current, &help, &daily, &preferences);
        replay::advise_after_each_solve(&current, &notice, &preferences);
        let visibility = Rc::new(Visibility::new(&current.game(), &preferences));

        let filter = Filter::default();
        let sources = Sources {
            history: history.clone(),
            filter: filter.clone(),
            preferences: preferences.clone(),
            messages: messages.clone(),
        };
        let session = Scoreboard::of_session(&sources);
        milestones::follow(&current, &sources);

        Ok(Self {
            registry,
            preferences,
            messages,
            history,
            filter,
            sources,
            session,
            solver,
            current,
            pictures,
            help,
            notice,
            visibility,
            daily,
        })
    }

    pub fn new_practice(&self) -> Practice {
        Practice::new(learn::Services {
            preferences: self.preferences.clone(),
            messages: self.messages.clone(),
            history: self.history.clone(),
            solver: self.solver.clone(),
            clock: Clock::default(),
            rng: StdRng::from_os_rng().into(),
        })
    }
}
