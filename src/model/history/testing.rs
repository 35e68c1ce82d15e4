//! A history for the tests of the models that show one.

use engine::{Registry, Solve};
use gtk::glib::{self, subclass::prelude::*};
use store::Keeper;
use tempfile::TempDir;

use super::History;

impl History {
    /// Makes an empty history in a folder of its own.
    pub fn temporary() -> (Self, TempDir) {
        let (history, folder) = (glib::Object::new::<Self>(), TempDir::new().unwrap());
        history.imp().registry.get_or_init(Registry::default);
        for worker in [&history.imp().reader, &history.imp().writer] {
            let keeper = Keeper::new(folder.path().to_owned());
            drop(worker.run(move |usual| Ok(std::mem::replace(usual, keeper))));
        }
        (history, folder)
    }

    /// Adds solves to the current session.
    pub async fn add_solves(&self, solves: impl IntoIterator<Item = Solve>) {
        let solves: Vec<Solve> = solves.into_iter().collect();
        let add = move |store: &mut store::Store| {
            solves.iter().try_for_each(|solve| store.add(solve, Default::default()).map(drop))
        };
        self.write(add).await.unwrap();
    }
}
