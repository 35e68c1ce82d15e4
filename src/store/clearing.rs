//! Deleting a whole session or category, after a copy of it has been kept.

use std::path::PathBuf;

use engine::Category;

use crate::{Progress, Result, SessionId, Store, recovery, write_file};

/// Solves that are cleared together, with their DNFs and practice games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Session(SessionId),
    Category(Category),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cleared {
    pub count: usize,
    /// A backup of the solves. Importing it brings them back. A temporary history keeps none.
    pub copy: Option<PathBuf>,
}

impl Store {
    /// How many solves [`Store::clear`] would delete.
    pub fn size_of_group(&self, group: Group) -> Result<usize> {
        let query = format!("SELECT count(*) FROM solves {}", self.where_in(group)?);
        Ok(self.number(&query, [])?.unwrap_or(0) as usize)
    }

    /// Nothing is deleted unless the copy has been written. The sessions themselves stay, so that
    /// the solves return to them.
    pub fn clear(&mut self, group: Group, progress: Progress) -> Result<Cleared> {
        self.write(|store| {
            let filter = store.where_in(group)?;

            let mut copy = None;
            if let Some(folder) = &store.folder {
                let path =
                    recovery::free_name(&recovery::backup_folder(folder)?, "cleared", "json");
                write_file(&path, |out| store.write_backup(&filter, out, progress))?;
                copy = Some(path);
            }

            let ids = format!("SELECT id FROM solves {filter}");
            store.db.execute(&format!("DELETE FROM recordings WHERE solve IN ({ids})"), [])?;
            let count = store.db.execute(&format!("DELETE FROM solves {filter}"), [])?;
            Ok(Cleared { count, copy })
        })
    }

    fn where_in(&self, group: Group) -> Result<String> {
        Ok(match group {
            Group::Session(session) => format!("WHERE session = {}", session.0),
            Group::Category(category) => match self.category_id(category)? {
                Some(id) => format!("WHERE category = {id}"),
                None => "WHERE false".to_owned(),
            },
        })
    }
}
