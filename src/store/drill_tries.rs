//! The player's tries at drills, which show how they are improving.

use chrono::{DateTime, NaiveDate, NaiveDateTime};
use engine::Millis;
use rusqlite::{Row, named_params};
use serde::{Deserialize, Serialize};

use crate::{Result, Store};

/// One finished try. Its serialized form is that of a backup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillTry {
    /// The app's name for the drill.
    pub drill: String,
    /// The local date and time. The history keeps it to the millisecond.
    pub at: NaiveDateTime,
    /// The position, in the usual notation.
    pub start: String,
    pub moves: u32,
    pub par: u32,
    /// The player had a hint, or had seen the shortest way.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub helped: bool,
    /// It was not the player's first go at this position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<DrillOrigin>,
}

/// The solve that a position was taken from. It is a copy, because the solve may be deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillOrigin {
    #[serde(rename = "date")]
    pub day: Option<NaiveDate>,
    #[serde(rename = "time_ms")]
    pub time: Millis,
    /// The moves that the step took in that solve.
    pub moves: u32,
}

impl Store {
    pub fn add_drill_try(&mut self, new: &DrillTry) -> Result<()> {
        self.write(|store| store.put_drill_try(new, None).map(drop))
    }

    /// The tries at one drill, oldest first.
    pub fn drill_tries(&self, drill: &str) -> Result<Vec<DrillTry>> {
        self.select_drill_tries("WHERE drill = ?", [drill])
    }

    pub(crate) fn all_drill_tries(&self) -> Result<Vec<DrillTry>> {
        self.select_drill_tries("", [])
    }

    /// Adds those that the history lacks. Returns whether there were any.
    pub(crate) fn import_drill_tries(&self, tries: &[DrillTry], import: i64) -> Result<bool> {
        let mut has_added = false;
        for new in tries {
            has_added |= self.put_drill_try(new, Some(import))?;
        }
        Ok(has_added)
    }

    /// Returns false if the history has this try already.
    fn put_drill_try(&self, new: &DrillTry, import: Option<i64>) -> Result<bool> {
        let mut insert = self.db.prepare_cached(
            "INSERT OR IGNORE INTO drill_tries VALUES (:drill, :at_ms, :start, :moves, :par, :helped,
                :repeated, :origin_day, :origin_time_ms, :origin_moves, :import)",
        )?;
        let origin_day = new.origin.and_then(|origin| origin.day);
        let added = insert.execute(named_params! {
            ":drill": new.drill,
            ":at_ms": new.at.and_utc().timestamp_millis(),
            ":start": new.start,
            ":moves": new.moves,
            ":par": new.par,
            ":helped": new.helped,
            ":repeated": new.repeated,
            ":origin_day": origin_day.map(|day| day.to_epoch_days()),
            ":origin_time_ms": new.origin.map(|origin| origin.time.cast_signed()),
            ":origin_moves": new.origin.map(|origin| origin.moves),
            ":import": import,
        })?;
        Ok(added > 0)
    }

    /// A row that cannot be read is left out, so that it does not hide the others.
    fn select_drill_tries(
        &self,
        filter: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<DrillTry>> {
        let query = format!("SELECT * FROM drill_tries {filter} ORDER BY at_ms, rowid");
        let mut statement = self.db.prepare_cached(&query)?;
        let mut rows = statement.query(params)?;

        let mut tries = Vec::new();
        while let Some(row) = rows.next()? {
            tries.extend(read_try(row));
        }
        Ok(tries)
    }
}

fn read_try(row: &Row) -> Option<DrillTry> {
    Some(DrillTry {
        drill: row.get("drill").ok()?,
        at: DateTime::from_timestamp_millis(row.get("at_ms").ok()?)?.naive_utc(),
        start: row.get("start").ok()?,
        moves: row.get("moves").ok()?,
        par: row.get("par").ok()?,
        helped: row.get("helped").ok()?,
        repeated: row.get("repeated").ok()?,
        origin: read_origin(row),
    })
}

fn read_origin(row: &Row) -> Option<DrillOrigin> {
    Some(DrillOrigin {
        day: row.get("origin_day").ok().and_then(NaiveDate::from_epoch_days),
        time: row.get::<_, i64>("origin_time_ms").ok()?.cast_unsigned(),
        moves: row.get("origin_moves").ok()?,
    })
}
