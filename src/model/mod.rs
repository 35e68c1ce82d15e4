//! GObjects and list models over the engine, the solver and the store.

pub mod hint;
pub mod history;
pub mod keymap;
pub mod lesson;
pub mod messages;
pub mod picture;
pub mod preferences;
pub mod records;
pub mod replay;
pub mod search;
pub mod statistics;
pub mod time;

mod autosave;
mod board;
mod dealer;
mod disk;
mod filter;
mod game;
mod reloader;
mod signals;
mod task;
#[cfg(test)]
mod testing;

use std::rc::Rc;
use std::sync::Arc;

pub use autosave::Autosave;
pub use board::{BoardModel, Highlight};
pub use dealer::Dealer;
use engine::Registry;
pub use filter::Filter;
pub use game::{GameModel, Phase};
use gtk::glib;
use history::History;
pub use messages::Messages;
use picture::{Curator, Library};
pub use preferences::{Preferences, Showing, key};
use reloader::Reloader;
use solver::Solver;
pub use task::TaskSlot;

use crate::config;

/// The models that the window's parts share. Clones refer to the same ones.
#[derive(Clone)]
pub struct AppModel {
    pub registry: Registry,
    pub preferences: Preferences,
    pub messages: Messages,
    pub game: GameModel,
    pub dealer: Rc<Dealer>,
    pub history: History,
    pub filter: Filter,
    pub pictures: Rc<Curator>,
    pub solver: Arc<Solver>,
}

impl AppModel {
    pub fn new(registry: Registry) -> Result<Self, glib::Error> {
        let preferences = Preferences::open()?;
        let game = GameModel::default();
        let dealer = Dealer::new(&registry, &preferences, &game);
        Ok(Self {
            pictures: Curator::new(
                Library::new(config::data_dir().join("pictures")),
                &game,
                &dealer,
            ),
            dealer,
            history: History::new(&registry, &preferences),
            solver: Arc::new(Solver::new(Some(config::cache_dir()))),
            messages: Messages::default(),
            filter: Filter::default(),
            registry,
            preferences,
            game,
        })
    }
}
