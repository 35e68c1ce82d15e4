//! Takes an import back.

use std::path::{Path, PathBuf};

use engine::msg;
use rusqlite::OptionalExtension;

use super::amend::AMENDED;
use super::merge::ImportId;
use crate::progress::{self, step};
use crate::{Progress, Result, Store, recovery, write_file};

/// Solves are deleted in stretches of this many ids, so that progress shows between them.
const STRETCH: i64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undone {
    /// The file's name.
    pub name: String,
    pub removed: usize,
    /// A backup of what was taken back, which is never removed.
    pub kept: Option<PathBuf>,
}

impl Store {
    /// Takes back the last import, which must be `expected` if that is given. What it removes is
    /// first written to a backup, and if that fails, nothing is removed.
    pub fn undo_import(
        &mut self,
        expected: Option<ImportId>,
        progress: Progress,
    ) -> Result<Option<Undone>> {
        self.write(|store| {
            // A later import that changed nothing is not in the way of the expected one.
            let query = "SELECT id, name, changed FROM imports WHERE changed OR ? ORDER BY id DESC";
            let last = store.db.query_row(query, [expected.is_none()], |row| row.try_into());
            let Some((id, name, changed)) = last.optional()? else { return Ok(None) };
            if let Some(ImportId(expected)) = expected {
                if id > expected {
                    return Err(msg!("A later import has to be undone first").into());
                }
                if id < expected {
                    return Ok(None);
                }
            }

            let kept = match &store.folder {
                Some(folder) if changed => Some(store.keep_import(folder, id, progress)?),
                _ => None,
            };
            let removed = store.remove_added(id, progress)?;
            store.revert_changes(id)?;
            Ok(Some(Undone { name, removed, kept }))
        })
    }

    fn keep_import(&self, folder: &Path, import: i64, progress: Progress) -> Result<PathBuf> {
        let path = recovery::free_name(&recovery::backup_folder(folder)?, "undone", "json");
        let filter = format!(
            "WHERE import = {import} OR id IN (SELECT solve FROM amendments WHERE import = {import})"
        );
        write_file(&path, |out| self.write_backup(&filter, out, &mut step(progress, 0.0, 0.5)))?;
        Ok(path)
    }

    /// Returns the number of solves removed.
    fn remove_added(&self, import: i64, progress: Progress) -> Result<usize> {
        self.db.execute(
            "DELETE FROM recordings WHERE solve IN (SELECT id FROM solves WHERE import = ?1
             UNION ALL SELECT solve FROM amendments WHERE import = ?1 AND NOT recorded)",
            [import],
        )?;

        let last = self.number("SELECT max(id) FROM solves", [])?.unwrap_or(0);
        let next = "SELECT min(id) FROM solves WHERE import = ? AND id >= ?";
        let delete = "DELETE FROM solves WHERE import = ? AND id BETWEEN ? AND ?";
        let mut removed = 0;
        let mut end = 0;
        while let Some(start) = self.number(next, [import, end])? {
            progress::report(&mut step(progress, 0.5, 1.0), start as f64 / last as f64)?;
            end = start.saturating_add(STRETCH);
            removed += self.db.execute(delete, [import, start, end])?;
        }
        Ok(removed)
    }

    /// A session that the import added stays if it has since been played in.
    fn revert_changes(&self, import: i64) -> Result<()> {
        let revert_solves = format!(
            "UPDATE solves SET ({AMENDED}) =
                (SELECT {AMENDED} FROM amendments WHERE import = ?1 AND solve = id)
             WHERE id IN (SELECT solve FROM amendments WHERE import = ?1)"
        );
        for statement in [
            &revert_solves,
            "INSERT OR IGNORE INTO sessions
             SELECT id, uid, name, started, import FROM joined_sessions WHERE joined_by = ?",
            "DELETE FROM sessions
             WHERE import = ? AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)",
            "DELETE FROM joined_sessions WHERE joined_by = ?",
            "DELETE FROM awards WHERE import = ?",
            "DELETE FROM drill_tries WHERE import = ?",
            "DELETE FROM amendments WHERE import = ?",
            "DELETE FROM imports WHERE id = ?",
        ] {
            self.db.execute(statement, [import])?;
        }
        Ok(())
    }
}
