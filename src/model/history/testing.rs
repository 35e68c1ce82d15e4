//! A history for the tests of the models that use one.

use engine::{Registry, Solve};
use tempfile::TempDir;

use super::{Folders, History};

impl History {
    /// Makes an empty history in a folder of its own.
    pub fn temporary() -> (Self, TempDir) {
        let folder = TempDir::new().unwrap();
        let spare = vec![folder.path().join("spare")];
        let folders = Folders { data: folder.path().to_owned(), spare };
        (Self::new(&Registry::default(), folders, Default::default), folder)
    }

    /// Adds solves to the current session.
    pub async fn add_solves(&self, solves: impl IntoIterator<Item = Solve>) {
        let solves: Vec<Solve> = solves.into_iter().collect();
        let add = move |store: &mut store::Store| {
            solves.iter().try_for_each(|solve| store.add(solve).map(drop))
        };
        self.write(add).await.unwrap();
    }
}
