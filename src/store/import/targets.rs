//! Finds the stored session that each of a file's sessions goes into.

use std::collections::{HashMap, HashSet};

use super::batch::Batch;
use super::matching::Pairing;
use crate::backup::FileSession;
use crate::{Result, Session, SessionId, Store};

/// The stored sessions that the file's go into.
#[derive(Default)]
pub struct Targets {
    /// By the uid of the file's session.
    pub of_file: HashMap<SessionId, SessionId>,
    /// Imported sessions that have proved to be parts of another, each with that other.
    pub joined: HashMap<SessionId, SessionId>,
}

impl Targets {
    /// A session is found by its uid, or continues an imported one that has some of its solves, or
    /// is new. Further imported sessions with some of its solves were excerpts, and join it.
    pub fn find(store: &Store, batch: &Batch, pairing: &Pairing, import: i64) -> Result<Self> {
        let known = store.sessions()?;
        let by_uid: HashMap<i64, SessionId> = known.iter().map(|old| (old.uid, old.id)).collect();
        let was_imported = |session: &&Session| session.started.is_none();
        let imported: HashSet<_> = known.iter().filter(was_imported).map(|old| old.id).collect();
        let contents = Contents::of_sessions(batch, pairing);

        let mut targets = Self::default();
        // The player's open session, and one that is a target itself, must go on existing.
        let mut lasting: HashSet<SessionId> = store.open_session()?.into_iter().collect();
        for session in &batch.sessions {
            let uid = SessionId(session.id.0);
            if targets.of_file.contains_key(&uid) {
                continue;
            }
            let content = contents.get(&uid);
            let mut shared = content.map(|content| content.shared.clone()).unwrap_or_default();
            shared.retain(|id| imported.contains(id));

            let same = by_uid.get(&uid.0).copied();
            let continued = if session.started.is_none() { shared.first().copied() } else { None };
            let is_needed = match content {
                Some(content) => content.needs_session || !shared.is_empty(),
                // A session that the player started is worth keeping even while it is empty.
                None => session.started.is_some(),
            };
            let target = match same.or(continued) {
                Some(id) => targets.joined.get(&id).copied().unwrap_or(id),
                None if is_needed => add_session(store, session, import)?,
                None => continue,
            };

            lasting.insert(target);
            for excerpt in shared.into_iter().filter(|id| !lasting.contains(id)) {
                targets.joined.entry(excerpt).or_insert(target);
            }
            if session.current && same.is_none() {
                store.set_open_session(target)?;
            }
            targets.of_file.insert(uid, target);
        }
        Ok(targets)
    }

    /// The session itself, and then those that join it.
    pub fn parts_of(&self, target: SessionId) -> Vec<SessionId> {
        let joining = self.joined.iter().filter(|&(_, &other)| other == target);
        let mut parts: Vec<SessionId> = joining.map(|(&part, _)| part).collect();
        parts.sort_unstable();
        parts.insert(0, target);
        parts
    }
}

fn add_session(store: &Store, session: &FileSession, import: i64) -> Result<SessionId> {
    store.add_session(session.id.0, session.name.as_deref(), session.started, Some(import))
}

/// Where the solves of one of the file's sessions are so far.
#[derive(Default)]
struct Contents {
    /// The stored sessions that have some of them.
    shared: Vec<SessionId>,
    /// Whether some are in no stored session.
    needs_session: bool,
}

impl Contents {
    fn of_sessions(batch: &Batch, pairing: &Pairing) -> HashMap<SessionId, Self> {
        let mut all: HashMap<SessionId, Self> = HashMap::new();
        for (at, row) in batch.rows.iter().enumerate() {
            let Some(uid) = row.session else { continue };
            let contents = all.entry(uid).or_default();
            match pairing.partner(at).and_then(|stored| stored.session) {
                Some(session) if contents.shared.contains(&session) => {}
                Some(session) => contents.shared.push(session),
                None => contents.needs_session = true,
            }
        }
        all
    }
}
