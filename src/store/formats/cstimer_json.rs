//! csTimer's main export, which holds all its sessions, of any puzzle.

use std::collections::BTreeMap;

use engine::notation::excerpt;
use engine::{Explain, Message, Millis, Size, Solve, msg};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::attempt::Attempt;
use super::cstimer::{self, SizeSurvey};
use super::encoding;
use super::options::ReadOptions;
use crate::progress::report_item;
use crate::{Error, Progress, Result};

const FIFTEEN_PUZZLES: [&str; 6] = ["15p", "15pm", "15pat", "15prp", "15prap", "15prmp"];
const EIGHT_PUZZLES: [&str; 3] = ["8prp", "8prap", "8prmp"];

/// The penalty that marks an unfinished attempt. Any other is milliseconds to add.
const DNF: f64 = -1.0;

/// A sliding-puzzle session.
pub struct Session {
    pub name: String,
    size: Size,
    rows: Vec<Box<RawValue>>,
}

pub struct Export {
    pub sessions: Vec<Session>,
    /// How many sessions with solves are of other puzzles.
    pub left_out: usize,
}

/// Tells by the name of the first member, for which the `start` of a file is enough.
pub fn is_export(start: &[u8]) -> bool {
    let text = encoding::decode(start).unwrap_or_default();
    let name = text.trim_start().strip_prefix('{').and_then(|rest| rest.split('"').nth(1));
    name.is_some_and(|name| name == "properties" || session_number(name).is_some())
}

fn session_number(member: &str) -> Option<u32> {
    member.strip_prefix("session")?.parse().ok()
}

/// Any part of the file may be JSON inside a string, as all parts were in older exports.
fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Message> {
    let inner = serde_json::from_str::<String>(json);
    serde_json::from_str(inner.as_deref().unwrap_or(json)).map_err(|error| {
        if error.is_eof() {
            msg!("The file is cut short")
        } else if error.is_syntax() && inner.is_err() {
            msg!(
                "The file is damaged at line {line}, column {column}",
                line = error.line(),
                column = error.column()
            )
        } else {
            msg!("The file is damaged")
        }
    })
}

impl Export {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let members: Members = parse(&encoding::decode(bytes)?)?;
        // The scrambles tell the boards, so damage here costs only the names of the sessions.
        let descriptions = descriptions(&members).unwrap_or_default();
        let numbered: BTreeMap<u32, Box<RawValue>> = (members.into_iter())
            .filter_map(|(name, json)| Some((session_number(&name)?, json)))
            .collect();

        let mut export = Self { sessions: Vec::new(), left_out: 0 };
        for (number, json) in numbered {
            let rows: Vec<_> = parse::<Option<_>>(json.get())?.unwrap_or_default();
            if rows.is_empty() {
                continue;
            }
            let description = &descriptions[number.to_string()];
            let name = match &description["name"] {
                Value::String(name) => name.clone(),
                Value::Number(name) => name.to_string(),
                _ => number.to_string(),
            };
            match size_of(&rows, description) {
                Some(size) => export.sessions.push(Session { name, size, rows }),
                None => export.left_out += 1,
            }
        }
        Ok(export)
    }
}

type Members = BTreeMap<String, Box<RawValue>>;

/// The name and the settings of each session, by its number.
fn descriptions(members: &Members) -> Result<Value, Message> {
    let Some(properties) = members.get("properties") else { return Ok(Value::Null) };
    match parse::<Members>(properties.get())?.get("sessionData") {
        Some(json) => parse(json.get()),
        None => Ok(Value::Null),
    }
}

/// The scrambles decide. The session's scramble type is only the one that was chosen last, so it
/// counts just where they tell nothing.
fn size_of(rows: &[Box<RawValue>], description: &Value) -> Option<Size> {
    let mut survey = SizeSurvey::default();
    for row in rows {
        survey.add(scramble_in(&parse(row.get()).unwrap_or_default()));
    }
    if survey.is_of_other_puzzle() {
        return None;
    }
    survey.size().or_else(|| size_of_type(description))
}

fn size_of_type(description: &Value) -> Option<Size> {
    // Exports from before 2019 have the type under another name.
    let kind = description["opt"]["scrType"].as_str().or(description["scr"].as_str())?;
    match kind {
        kind if FIFTEEN_PUZZLES.contains(&kind) => Some(Size::clamped(4, 4)),
        kind if EIGHT_PUZZLES.contains(&kind) => Some(Size::clamped(3, 3)),
        _ => None,
    }
}

fn scramble_in(row: &Value) -> &str {
    row[1].as_str().unwrap_or_default().trim()
}

impl Session {
    /// Tells `visit` of each attempt, or of why it is unreadable, with its number in the session.
    pub fn for_each(
        &self,
        options: &ReadOptions,
        progress: Progress,
        mut visit: impl FnMut(u64, Result<Attempt, Message>) -> Result<()>,
    ) -> Result<()> {
        for (index, row) in self.rows.iter().enumerate() {
            report_item(progress, index, self.rows.len())?;
            let attempt = self.read_row(row, options).map_err(|error| {
                msg!("In the session “{name}”: {reason}", name = excerpt(&self.name))
                    .nest("reason", error.message())
            });
            visit(index as u64 + 1, attempt)?;
        }
        Ok(())
    }

    /// A row is `[[penalty, milliseconds, …], scramble, comment, Unix seconds, …]`.
    fn read_row(&self, row: &RawValue, options: &ReadOptions) -> Result<Attempt> {
        let row: Value = parse(row.get()).unwrap_or_default();
        let damaged = || Error::Refused(msg!("The solve is damaged, or of an unknown kind"));
        let penalty = row[0][0].as_f64().ok_or_else(damaged)?;
        let measured = row[0][1].as_f64().ok_or_else(damaged)?;
        if measured < 0.0 || (penalty < 0.0 && penalty != DNF) {
            return Err(damaged());
        }

        // The session knows its size, so the player's board gives only the type and the mode.
        let size = cstimer::category(scramble_in(&row), None, Some(self.size))?.size;
        let solve = Solve {
            category: cstimer::category_of_size(size, options.board),
            time: (measured + penalty.max(0.0)).round() as Millis,
            dnf: penalty == DNF,
            ..Solve::default()
        };
        let moment = row[3].as_f64().map(|seconds| (seconds * 1000.0) as i64);
        Ok(Attempt::new(solve, moment, measured as Millis, options))
    }
}
