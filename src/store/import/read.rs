//! Reads a file of any kind into a batch.

use std::path::Path;

use engine::{Message, Registry, Solve, msg};

use super::batch::Batch;
use super::input::{Input, Kind, cannot_read};
use super::order::Numbers;
use super::row::Row;
use crate::formats::{self, Attempt, ReadOptions, Table, cstimer_json, cstimer_text, slidysim};
use crate::progress::step;
use crate::{Entry, Error, Progress, Result, SessionId, connection, entry};

/// A longer break between two solves, in milliseconds, ends a sitting.
const LONGEST_BREAK: i64 = 60 * 60 * 1000;

impl Batch {
    pub fn read(
        input: &Input,
        options: &ReadOptions,
        registry: &Registry,
        progress: Progress,
    ) -> Result<Self> {
        let mut batch = Self::new(&input.path, registry)?;
        batch.name = input.name.file_name().unwrap_or_default().to_string_lossy().into_owned();

        let outcome = match input.kind {
            Kind::Database => batch.read_database(&input.path, options, registry, progress),
            Kind::CsTimerExport => batch.read_cstimer_export(input, options, progress),
            Kind::Backup => batch.read_backup(&input.path, registry, progress),
            Kind::Text => batch.read_text(input, options, registry, progress),
        };
        match outcome {
            Ok(()) => Ok(batch),
            Err(Error::Damaged) => {
                Err(msg!("The file is damaged, or is no history that Quinze knows").into())
            }
            Err(Error::Newer) => Err(msg!("The file comes from a newer release of Quinze").into()),
            Err(Error::Output(cause)) => Err(cannot_read(&input.name, &cause)),
            Err(other) => Err(other),
        }
    }

    fn read_text(
        &mut self,
        input: &Input,
        options: &ReadOptions,
        registry: &Registry,
        progress: Progress,
    ) -> Result<()> {
        let bytes = input.bytes()?;
        let text = formats::decode(&bytes)?;
        let name = input.name.file_stem().map(|stem| stem.to_string_lossy().into_owned());

        let table = Table::find(&text, options, registry, &mut step(progress, 0.0, 0.4))?;
        let progress = &mut step(progress, 0.4, 1.0);
        if let Some(table) = table {
            let session = if table.is_session() { Some(self.add_session(name)) } else { None };
            self.date_guess = table.date_guess.clone();
            table.for_each(progress, |line, attempt| self.add_attempt(line, attempt, session))?;
        } else {
            if cstimer_text::is_list(&text) {
                let session = Some(self.add_session(name));
                let add = |line, attempt| self.add_attempt(line, attempt, session);
                self.date_guess = cstimer_text::for_each(&text, options, progress, add)?;
            }
            if self.rows.is_empty() && self.unread.is_empty() {
                return Err(no_solves().into());
            }
        }
        self.give_turns(Numbers::Counted);
        Ok(())
    }

    fn read_cstimer_export(
        &mut self,
        input: &Input,
        options: &ReadOptions,
        progress: Progress,
    ) -> Result<()> {
        let export = cstimer_json::Export::read(&input.bytes()?)?;
        self.sessions_left_out = export.left_out;

        let share = 1.0 / export.sessions.len() as f64;
        for (index, session) in export.sessions.iter().enumerate() {
            let id = self.add_session(Some(session.name.clone()));
            let start = index as f64 * share;
            session.for_each(
                options,
                &mut step(progress, start, start + share),
                |line, attempt| self.add_attempt(line, attempt, Some(id)),
            )?;
        }
        self.give_turns(Numbers::UnixTime);
        Ok(())
    }

    fn read_database(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        registry: &Registry,
        progress: Progress,
    ) -> Result<()> {
        let db = connection::open_for_reading(path)?;
        if !slidysim::is_history(&db) {
            return self.read_history(db, registry, progress);
        }

        slidysim::for_each(&db, options, registry, progress, |line, attempt| {
            self.add_attempt(line, attempt, None)
        })?;
        self.divide_into_sittings();
        self.give_turns(Numbers::UnixTime);
        Ok(())
    }

    /// Gives sessions to slidysim's solves, which have none. Each row's number is the Unix time at
    /// which its solve ended.
    fn divide_into_sittings(&mut self) {
        let mut indexes: Vec<usize> = (0..self.rows.len()).collect();
        indexes.sort_by_key(|&at| self.rows[at].turn);

        let mut session = None;
        let mut last_end = 0;
        for at in indexes {
            let row = self.rows[at];
            let start = row.turn - row.time as i64;
            if session.is_none() || start - last_end > LONGEST_BREAK {
                session = Some(self.add_session(Some(name_of_sitting(&row))));
            }
            self.rows[at].session = session;
            last_end = row.turn;
        }
    }

    fn add_attempt(
        &mut self,
        line: u64,
        attempt: Result<Attempt, Message>,
        session: Option<SessionId>,
    ) -> Result<()> {
        let Attempt { solve, uid, number } = match attempt.and_then(checked) {
            Ok(attempt) => attempt,
            Err(reason) => return self.skip(line, reason),
        };
        // Two equal rows are two solves, so the second needs a uid of its own.
        let uid = match uid {
            Some(uid) if self.uids.insert(uid) => uid,
            _ => rand::random(),
        };
        // A row without a number stays behind the row before it.
        let turn = number.or(self.rows.last().map(|row| row.turn)).unwrap_or(0);
        self.add(Entry { solve, uid, session, turn, ..Entry::default() })
    }
}

fn no_solves() -> Message {
    msg!(
        "Quinze found no solves in this file; if it is a table, give it columns such as Date, Time and Moves, and save it as CSV in UTF-8"
    )
}

fn name_of_sitting(first: &Row) -> String {
    match (first.day, first.time_of_day) {
        (Some(day), Some(time)) => format!("slidysim {day} {}", time.format("%H:%M")),
        _ => "slidysim".to_owned(),
    }
}

/// A replay that contradicts its solve is dropped, and the solve is kept.
fn checked(mut attempt: Attempt) -> Result<Attempt, Message> {
    if entry::check(&attempt.solve).is_err() {
        attempt.solve.puzzles.clear();
        entry::check(&attempt.solve)?;
    }
    if is_too_fast(&attempt.solve) {
        return Err(msg!("The solve’s time is impossibly short"));
    }
    Ok(attempt)
}

/// A clock starts with the first push, which moves at most a line of tiles. Each further move takes
/// a millisecond at the very least.
fn is_too_fast(solve: &Solve) -> bool {
    if solve.dnf {
        return false;
    }
    let Some(moves) = solve.moves else { return solve.time == 0 };

    let size = solve.category.size;
    let longest_line = size.width().max(size.height());
    u64::from(moves) > u64::from(longest_line) + solve.time
}
