//! Takes an import back: the solves and sessions that it added, and the gaps that it filled.

use engine::msg;
use rusqlite::{Connection, OptionalExtension};

use super::ImportId;
use crate::{Error, Progress, Result, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undone {
    /// The file's name.
    pub name: String,
    pub removed: usize,
}

impl Store {
    /// Takes back the last import that changed anything, which must be `expected` if that is given.
    pub fn undo_import(
        &mut self,
        expected: Option<ImportId>,
        progress: Progress,
    ) -> Result<Option<Undone>> {
        self.write(|db| {
            let query = "SELECT id, name FROM imports ORDER BY id DESC LIMIT 1";
            let last: Option<(i64, String)> =
                db.query_row(query, [], |row| row.try_into()).optional()?;
            match (last, expected) {
                (Some((id, _)), Some(ImportId(expected))) if id > expected => {
                    Err(msg!("A later import has to be undone first").into())
                }
                (Some((id, name)), _) if expected.is_none_or(|expected| expected.0 == id) => {
                    Ok(Some(Undone { name, removed: undo(db, id, progress)? }))
                }
                _ => Ok(None),
            }
        })
    }
}

/// Returns the number of solves removed. A session that has since been played in stays.
fn undo(db: &Connection, import: i64, progress: Progress) -> Result<usize> {
    let run = |statement| db.execute(statement, [import]);
    run("DELETE FROM recordings WHERE solve IN (
            SELECT id FROM solves WHERE import = ?1
            UNION ALL SELECT solve FROM amendments WHERE import = ?1 AND NOT recorded)")?;
    let removed = remove_solves(db, import, progress)?;
    run("UPDATE solves SET (day, second, session, turn, marks, optimum) =
            (old.day, old.second, old.session, old.turn, old.marks, old.optimum)
         FROM amendments AS old WHERE old.import = ? AND old.solve = solves.id")?;
    run("DELETE FROM sessions
         WHERE import = ? AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)")?;
    run("DELETE FROM amendments WHERE import = ?")?;
    run("DELETE FROM imports WHERE id = ?")?;
    db.execute_batch(
        "UPDATE state SET session = NULL WHERE session NOT IN (SELECT id FROM sessions)",
    )?;
    Ok(removed)
}

/// A stretch of ids at a time, with a report between them.
fn remove_solves(db: &Connection, import: i64, progress: Progress) -> Result<usize> {
    const STRETCH: i64 = 10_000;
    let query = "SELECT ifnull(min(id), 1), ifnull(max(id), 0) FROM solves WHERE import = ?";
    let (first, last): (i64, i64) = db.query_row(query, [import], |row| row.try_into())?;
    let mut delete = db.prepare("DELETE FROM solves WHERE import = ? AND id >= ? AND id < ?")?;
    let mut removed = 0;
    for start in (first..=last).step_by(STRETCH as usize) {
        if !progress((start - first) as f64 / (last - first + 1) as f64) {
            return Err(Error::Cancelled);
        }
        removed += delete.execute([import, start, start + STRETCH])?;
    }
    Ok(removed)
}
