//! A history for the tests of the models that use one.

use engine::{Registry, Solve};
use tempfile::TempDir;

use super::{Folders, History};

impl History {
    /// Makes an empty history in a folder of its own.
    pub fn temporary() -> (Self, TempDir) {
        let folder = TempDir::new().unwrap();
        let folders = Folders {
            data: folder.path().to_owned(),
            spare: vec![folder.path().join("spare")],
            old_spare: Vec::new(),
        };
        (Self::new(&Registry::default(), folders, Default::default), folder)
    }

    /// Adds solves to the current session.
    pub async fn add_solves(&self, solves: impl IntoIterator<Item = Solve>) {
        let solves: Vec<Solve> = solves.into_iter().collect();
        let add = move |store: &mut store::Store| {
            for solve in &solves {
                store.add(solve)?;
            }
            Ok(())
        };
        self.write(add).await.unwrap();
    }
}
