//! Changes stored solves for an import, and keeps what they were for its undo.

use chrono::{NaiveTime, Timelike};
use engine::{Marks, Millis, Solve};

use super::matching::is_penalised;
use super::placing::Place;
use crate::categories::Categories;
use crate::{Entry, Result, SessionId, SolveId, Store};

/// The columns that an import may change. The table of amendments has the same ones.
pub const AMENDED: &str = "day, second, session, turn, marks, optimum, memo_ms, device, \
    picture_name, daily, time_ms, dnf, category, practice, uid";

impl Store {
    /// Gives the stored solve with the id of `twin` what it lacks and the twin has, and the twin's
    /// uid. Returns whether that changed anything.
    pub(super) fn amend(
        &self,
        categories: &mut Categories,
        twin: Entry,
        import: i64,
    ) -> Result<bool> {
        let Some(old) = self.find(categories, twin.id)? else { return Ok(false) };
        let mut solve = combine(&old, &twin);
        if !twin.puzzles.is_empty() && !self.has_sound_recording(&old)? {
            solve.puzzles = twin.solve.puzzles;
        }
        if solve == old.solve && twin.uid == old.uid {
            return Ok(false);
        }

        self.keep_for_undo(old.id, import)?;
        self.put(categories, &Entry { solve, uid: twin.uid, ..old })?;
        Ok(true)
    }

    fn has_sound_recording(&self, entry: &Entry) -> Result<bool> {
        Ok(entry.has_recording && self.load_puzzles(&mut entry.clone())?)
    }

    pub(super) fn move_solve(&self, id: SolveId, place: Place, import: i64) -> Result<()> {
        self.keep_for_undo(id, import)?;
        let update = "UPDATE solves SET session = ?, turn = ? WHERE id = ?";
        let session = place.session.map(|session| session.0);
        self.db.prepare_cached(update)?.execute((session, place.turn, id.0))?;
        Ok(())
    }

    /// Removes a session whose solves have all moved to another.
    pub(super) fn remove_joined_session(&self, id: SessionId, import: i64) -> Result<()> {
        self.db.execute(
            "INSERT INTO joined_sessions
             SELECT id, uid, name, started, import, ? FROM sessions WHERE id = ?",
            [import, id.0],
        )?;
        self.db.execute("DELETE FROM sessions WHERE id = ?", [id.0])?;
        Ok(())
    }

    /// Only the first call for a solve counts, since that is how the import found it.
    fn keep_for_undo(&self, id: SolveId, import: i64) -> Result<()> {
        let insert = format!(
            "INSERT OR IGNORE INTO amendments (import, solve, recorded, {AMENDED})
             SELECT ?, id, EXISTS (SELECT * FROM recordings WHERE solve = id), {AMENDED}
             FROM solves WHERE id = ?"
        );
        self.db.prepare_cached(&insert)?.execute([import, id.0])?;
        Ok(())
    }
}

/// All that two accounts of one solve tell, without its puzzles. No file says when it was written,
/// so a penalty is never taken away again: the result is the same whichever account came first.
fn combine(old: &Solve, twin: &Solve) -> Solve {
    let may_have_penalty = old.moves.is_none() || twin.moves.is_none();
    // A slidysim solve is stored as practice for as long as Quinze lacks its display.
    let has_found_display =
        old.marks.practice && !twin.marks.practice && old.category.display != twin.category.display;

    Solve {
        category: if has_found_display { twin.category } else { old.category },
        time: better_time(old, twin),
        moves: old.moves,
        dnf: old.dnf || (twin.dnf && may_have_penalty),
        optimum: old.optimum.or(twin.optimum),
        memo_time: old.memo_time.or(twin.memo_time),
        device: old.device.or(twin.device),
        picture_name: old.picture_name.clone().or_else(|| twin.picture_name.clone()),
        daily: old.daily.or(twin.daily),
        day: old.day.or(twin.day),
        time_of_day: better_time_of_day(old.time_of_day, twin.time_of_day),
        marks: Marks {
            practice: old.marks.practice && !has_found_display,
            paused: old.marks.paused || twin.marks.paused,
            peeked: old.marks.peeked || twin.marks.peeked,
            random_missing: old.marks.random_missing || twin.marks.random_missing,
        },
        puzzles: Vec::new(),
    }
}

/// Prefers the time with a penalty, and milliseconds to hundredths.
fn better_time(old: &Solve, twin: &Solve) -> Millis {
    let is_missing = old.dnf && old.time == 0;
    let is_finer = old.time.is_multiple_of(10) && old.time.abs_diff(twin.time) < 10;
    if is_missing || is_finer || is_penalised(old.time, twin.time) { twin.time } else { old.time }
}

/// Brings back the seconds that a spreadsheet has cut off.
fn better_time_of_day(old: Option<NaiveTime>, twin: Option<NaiveTime>) -> Option<NaiveTime> {
    match (old, twin) {
        (Some(old), Some(twin)) if old.second() == 0 => old.with_second(twin.second()),
        _ => old.or(twin),
    }
}
