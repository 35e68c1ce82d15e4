//! The solves of one file, ready to be merged.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use engine::{Category, Message, Registry, msg, nmsg};

use super::row::{Row, group_by};
use crate::backup::{FileSession, Uid};
use crate::categories::Categories;
use crate::formats::{DateGuess, Unread};
use crate::{Award, DrillTry, Entry, Result, SessionId, SolveId, Store, connection, sentences};

/// Past this, the reasons would fill memory and nobody would read them.
const MAX_UNREAD_ROWS: usize = 100_000;

/// The solves of one file. Their figures are in memory, and their replays in a temporary file.
#[derive(Debug)]
pub struct Batch {
    /// The file's name.
    pub name: String,
    pub unread: Vec<Unread>,
    /// Set when the file's dates left their order open.
    pub date_guess: Option<DateGuess>,
    /// How many of csTimer's sessions are of other puzzles.
    pub sessions_left_out: usize,
    pub(super) path: PathBuf,
    /// The solves in the file's order. They name their sessions by uid.
    pub(super) rows: Vec<Row>,
    pub(super) categories: Categories,
    pub(super) sessions: Vec<FileSession>,
    pub(super) awards: Vec<Award>,
    pub(super) drill_tries: Vec<DrillTry>,
    /// The uids that the file gave its solves. A CSV file has none.
    pub(super) uids: HashSet<i64>,
    /// Whether the file is a backup or a database of Quinze's own.
    pub(super) is_history: bool,
    /// Whether the turns are those of another copy of the history, and not worked out here.
    pub(super) has_own_turns: bool,
    /// The solves that have more to them than a row holds. The row of such a solve has its id here.
    pub(super) details: Store,
}

impl Batch {
    pub(super) fn new(path: &Path, registry: &Registry) -> Result<Self> {
        let details = Store::temporary(registry)?;
        connection::drop_indexes(&details.db)?;
        // Nothing is ever committed, because nothing is to last.
        details.db.execute_batch("BEGIN")?;

        Ok(Self {
            name: String::new(),
            unread: Vec::new(),
            date_guess: None,
            sessions_left_out: 0,
            path: path.to_owned(),
            rows: Vec::new(),
            categories: Categories::default(),
            sessions: Vec::new(),
            awards: Vec::new(),
            drill_tries: Vec::new(),
            uids: HashSet::new(),
            is_history: false,
            has_own_turns: false,
            details,
        })
    }

    /// What the player should know of the file, beside its unreadable rows.
    pub fn remark(&self) -> Option<Message> {
        let mut sentences = Vec::new();
        if !self.awards.is_empty() {
            let stars: usize = self.awards.iter().map(|award| usize::from(award.stars)).sum();
            sentences.push(nmsg!(
                "The file also holds {n} star won in Puzzles",
                "The file also holds {n} stars won in Puzzles",
                stars
            ));
        }
        if !self.drill_tries.is_empty() {
            sentences.push(nmsg!(
                "The file also holds {n} try at a drill",
                "The file also holds {n} tries at drills",
                self.drill_tries.len()
            ));
        }
        if self.sessions_left_out > 0 {
            sentences.push(nmsg!(
                "{n} session of another puzzle was left out",
                "{n} sessions of other puzzles were left out",
                self.sessions_left_out
            ));
        }

        sentences::join(sentences)
    }

    /// The categories that the solves are in.
    pub fn categories(&self) -> Vec<Category> {
        self.categories.0.iter().map(|&(_, category)| category).collect()
    }

    /// Visits the solves in the order of play, one session after another, without their puzzles.
    pub fn for_each(&self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        for mut indexes in group_by(0..self.rows.len(), |at| self.rows[at].session) {
            indexes.sort_by_key(|&at| self.rows[at].turn);
            for at in indexes {
                visit(self.entry(&self.rows[at])?)?;
            }
        }
        Ok(())
    }

    /// All that the file tells of a solve, except its puzzles.
    fn entry(&self, row: &Row) -> Result<Entry> {
        let details = if row.id == SolveId::default() {
            None
        } else {
            self.details.find(&self.categories, row.id)?
        };
        let entry = details.unwrap_or_else(|| {
            let category = self.categories.get(row.category).unwrap_or_default();
            Entry { solve: row.solve(category), ..Entry::default() }
        });
        Ok(Entry { uid: row.uid, session: row.session, turn: row.turn, ..entry })
    }

    pub(super) fn whole_entry(&self, row: &Row) -> Result<Entry> {
        let mut entry = self.entry(row)?;
        if entry.has_recording {
            self.details.load_puzzles(&mut entry)?;
        }
        Ok(entry)
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<()> {
        let entry = Entry { id: SolveId::default(), ..entry };
        let category = self.categories.find_or_add(&self.details, entry.category)?;
        let mut row = Row::new(&entry, category);
        if row.solve(entry.category) != entry.solve {
            row.id = self.details.put(&mut self.categories, &entry)?;
        }
        self.rows.push(row);
        Ok(())
    }

    pub(super) fn add_session(&mut self, name: Option<String>) -> SessionId {
        let uid = rand::random();
        self.sessions.push(FileSession { id: Uid(uid), name, started: None, current: false });
        SessionId(uid)
    }

    /// Notes a row that cannot be read, and refuses the whole file once there are too many.
    pub(super) fn skip(&mut self, line: u64, reason: Message) -> Result<()> {
        self.unread.push(Unread { line, reason });
        if self.unread.len() <= MAX_UNREAD_ROWS {
            return Ok(());
        }

        let first = self.unread.swap_remove(0);
        let refusal = msg!(
            "More than 100,000 rows are unreadable, starting with line {line}: {reason}",
            line = first.line
        );
        Err(refusal.nest("reason", first.reason).into())
    }
}
