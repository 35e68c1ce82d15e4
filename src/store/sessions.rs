//! Sessions: runs of solves, each lasting until the player starts another.

use chrono::NaiveDate;
use rusqlite::{Connection, params};

use crate::entry::{day_from_number, day_number};
use crate::{Result, Store};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub id: SessionId,
    pub name: Option<String>,
    /// `None` for a session that was read from another program's file.
    pub started: Option<NaiveDate>,
    pub(crate) uid: i64,
}

impl Store {
    /// Oldest first.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        all(&self.db)
    }

    /// The session that new solves join. Until one is played or started here, it is the one that
    /// was imported last.
    pub fn current_session(&self) -> Result<Option<SessionId>> {
        one(&self.db, "SELECT ifnull(session, (SELECT max(id) FROM sessions)) FROM state")
    }

    pub fn start_session(&mut self, today: NaiveDate) -> Result<SessionId> {
        self.write(|db| {
            // Sessions in which nothing happened would only pile up.
            db.execute_batch(
                "DELETE FROM sessions WHERE id = (SELECT session FROM state) AND name IS NULL
                 AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)",
            )?;
            start(db, today)
        })
    }

    /// Makes new solves join an earlier session.
    pub fn resume_session(&mut self, id: SessionId) -> Result<()> {
        self.write(|db| make_current(db, id))
    }

    /// A blank name takes the name away.
    pub fn rename_session(&mut self, id: SessionId, name: &str) -> Result<()> {
        self.write(|db| {
            db.execute("UPDATE sessions SET name = ? WHERE id = ?", params![tidy(name), id.0])?;
            Ok(())
        })
    }
}

/// One short line.
fn tidy(name: &str) -> Option<String> {
    let letters = name.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    Some(letters.take(LONGEST_NAME).collect::<String>()).filter(|name| !name.trim().is_empty())
}

fn one(db: &Connection, query: &str) -> Result<Option<SessionId>> {
    Ok(db.query_row(query, [], |row| row.get::<_, Option<i64>>(0))?.map(SessionId))
}

pub fn all(db: &Connection) -> Result<Vec<Session>> {
    let mut statement =
        db.prepare_cached("SELECT id, uid, name, started FROM sessions ORDER BY id")?;
    let rows = statement.query_map([], |row| {
        let (id, uid, name, started): (_, _, _, Option<i32>) = row.try_into()?;
        Ok(Session { id: SessionId(id), uid, name, started: started.and_then(day_from_number) })
    })?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// The session that new solves join, if there is one yet.
pub fn open(db: &Connection) -> Result<Option<SessionId>> {
    one(db, "SELECT session FROM state")
}

pub fn start(db: &Connection, today: NaiveDate) -> Result<SessionId> {
    let id = add(db, rand::random(), None, Some(today), None)?;
    make_current(db, id)?;
    Ok(id)
}

pub fn add(
    db: &Connection,
    uid: i64,
    name: Option<&str>,
    started: Option<NaiveDate>,
    import: Option<i64>,
) -> Result<SessionId> {
    db.prepare_cached("INSERT INTO sessions (uid, name, started, import) VALUES (?, ?, ?, ?)")?
        .execute(params![uid, name.and_then(tidy), started.map(day_number), import])?;
    Ok(SessionId(db.last_insert_rowid()))
}

pub fn make_current(db: &Connection, id: SessionId) -> Result<()> {
    db.execute(
        "UPDATE state SET session = ?1 WHERE EXISTS (SELECT * FROM sessions WHERE id = ?1)",
        [id.0],
    )?;
    Ok(())
}

pub fn next_turn(db: &Connection, id: SessionId) -> Result<i64> {
    let query = "SELECT ifnull(max(turn), 0) + 1 FROM solves WHERE session = ?";
    Ok(db.query_row(query, [id.0], |row| row.get(0))?)
}
