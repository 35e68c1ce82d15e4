//! Sessions: runs of solves, each lasting until the player starts another.

use chrono::NaiveDate;

use crate::{Result, SessionId, Store};

const LONGEST_NAME: usize = 100;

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
        let mut statement = self.db.prepare_cached("SELECT * FROM sessions ORDER BY id")?;
        let rows = statement.query_map([], |row| {
            // A bad value costs only that detail.
            let id = row.get("id")?;
            Ok(Session {
                id: SessionId(id),
                name: row.get("name").ok(),
                started: row.get("started").ok().and_then(NaiveDate::from_epoch_days),
                uid: row.get("uid").unwrap_or(id),
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// The session that new solves join. Until one is played or started here, it is the one that
    /// was imported last.
    pub fn current_session(&self) -> Result<Option<SessionId>> {
        let last = self.number("SELECT max(id) FROM sessions", [])?;
        Ok(self.open_session()?.or(last.map(SessionId)))
    }

    pub fn start_session(&mut self, today: NaiveDate) -> Result<SessionId> {
        self.write(|store| {
            // Sessions in which nothing happened would only pile up.
            store.db.execute_batch(
                "DELETE FROM sessions WHERE id = (SELECT session FROM state) AND name IS NULL
                 AND NOT EXISTS (SELECT * FROM solves WHERE session = sessions.id)",
            )?;
            store.open_new_session(today)
        })
    }

    /// Makes new solves join an earlier session.
    pub fn resume_session(&mut self, id: SessionId) -> Result<()> {
        self.write(|store| store.set_open_session(id))
    }

    /// A blank name takes the name away.
    pub fn rename_session(&mut self, id: SessionId, name: &str) -> Result<()> {
        let statement = "UPDATE sessions SET name = ? WHERE id = ?";
        self.write(|store| {
            store.db.execute(statement, (tidy(name), id.0))?;
            Ok(())
        })
    }

    /// The session that was last played in or chosen, if there is one yet.
    pub(crate) fn open_session(&self) -> Result<Option<SessionId>> {
        Ok(self.number("SELECT id FROM state JOIN sessions ON id = session", [])?.map(SessionId))
    }

    pub(crate) fn set_open_session(&self, id: SessionId) -> Result<()> {
        let statement = "UPDATE state SET session = id FROM sessions WHERE id = ?";
        self.db.execute(statement, [id.0])?;
        Ok(())
    }

    pub(crate) fn open_new_session(&self, today: NaiveDate) -> Result<SessionId> {
        let id = self.add_session(rand::random(), None, Some(today), None)?;
        self.set_open_session(id)?;
        Ok(id)
    }

    pub(crate) fn add_session(
        &self,
        uid: i64,
        name: Option<&str>,
        started: Option<NaiveDate>,
        import: Option<i64>,
    ) -> Result<SessionId> {
        let mut insert =
            self.db.prepare_cached("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?)")?;
        let started = started.map(|day| day.to_epoch_days());
        Ok(SessionId(insert.insert((uid, name.and_then(tidy), started, import))?))
    }
}

/// Makes a name one short line.
fn tidy(name: &str) -> Option<String> {
    let letters = name.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let name: String = letters.take(LONGEST_NAME).collect();
    if name.trim().is_empty() { None } else { Some(name) }
}
