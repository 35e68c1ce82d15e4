//! slidysim's `solves.db`. A row of `solves` names a range of `single_solves`, one for each
//! puzzle, and each of those a range of `move_times`.

use std::collections::HashSet;

use engine::notation::{MAX_MOVES, excerpt, parse_moves};
use engine::{
    Board, Category, Classic, Device, DisplayRef, Explain, Goal, Marks, Message, Millis, Mode,
    Numbers, Recording, Registry, Size, Solve, msg,
};
use rusqlite::types::FromSql;
use rusqlite::{Connection, Row};

use super::attempt::Attempt;
use super::options::ReadOptions;
use crate::progress::report_item;
use crate::{Progress, Result};

/// Counts of moves are stored in thousandths.
const MOVE: u64 = 1000;

pub fn is_history(db: &Connection) -> bool {
    has_table(db, "solves") && has_table(db, "single_solves")
}

/// A view does not count, because reading one need never end.
fn has_table(db: &Connection, name: &str) -> bool {
    let query = "SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?";
    db.query_row(query, [name], |_| Ok(())).is_ok()
}

/// Tells `visit` of each attempt, or of why it is unreadable, with its id.
pub fn for_each(
    db: &Connection,
    options: &ReadOptions,
    registry: &Registry,
    progress: Progress,
    mut visit: impl FnMut(u64, Result<Attempt, Message>) -> Result<()>,
) -> Result<()> {
    let replays = Replays { db, has_times: has_table(db, "move_times") };
    let total = db.query_row("SELECT count(*) FROM solves", [], |row| row.get(0)).unwrap_or(0);
    let mut statement = db.prepare("SELECT rowid, * FROM solves ORDER BY rowid")?;
    let mut rows = statement.query([])?;

    let mut seen = HashSet::new();
    let mut id: i64 = 0;
    loop {
        report_item(progress, seen.len(), total)?;
        let row = match rows.next() {
            Ok(None) => return Ok(()),
            // Through a damaged page, SQLite can go round in a circle.
            Ok(Some(row)) if row.get(0).is_ok_and(|id: i64| seen.insert(id)) => row,
            _ => {
                let damage = msg!("A part of the database is damaged from here on");
                return visit(id.unsigned_abs() + 1, Err(damage));
            }
        };

        id = row.get(0)?;
        let attempt = read_solve(row, registry).map(|mut solve| {
            solve.puzzles = replays.of(row, &solve).unwrap_or_default();
            let time = solve.time;
            Attempt::new(solve, optional(row, "timestamp"), time, options)
        });
        visit(id.unsigned_abs(), attempt)?;
    }
}

fn optional<T: FromSql>(row: &Row, column: &str) -> Option<T> {
    row.get(column).ok()
}

fn required<T: FromSql>(row: &Row, column: &str) -> Result<T, Message> {
    optional(row, column)
        .ok_or_else(|| msg!("The column “{name}” has no valid value", name = column))
}

fn read_solve(row: &Row, registry: &Registry) -> Result<Solve, Message> {
    let size = Size::new(required(row, "width")?, required(row, "height")?);
    let size = size.map_err(|error| error.message())?;
    let mode = mode(row, registry)?;

    let text = |column| optional::<String>(row, column);
    let controls = text("controls").unwrap_or_default();
    let display = display(row, registry);
    let practice = controls == "Keyboard+macros"
        || display.is_none()
        || text("scrambler").is_some_and(|scrambler| scrambler != "Random permutation");

    let moves = optional::<u64>(row, "moves").and_then(|moves| u32::try_from(moves / MOVE).ok());
    let time = required(row, "time")?;
    Ok(Solve {
        category: Category {
            mode,
            display: display.unwrap_or(&Numbers),
            size,
            ..Category::default()
        },
        time,
        moves: moves.filter(|&moves| moves > 0),
        memo_time: optional(row, "memo_time").filter(|&memo| mode.has_memo() && memo <= time),
        dnf: !required::<bool>(row, "completed")? || optional(row, "success") == Some(false),
        device: match controls.as_str() {
            "Mouse" => Some(Device::Mouse),
            "Keyboard" | "Keyboard+macros" => Some(Device::Keyboard),
            _ => None,
        },
        marks: Marks { practice, ..Marks::default() },
        ..Solve::default()
    })
}

/// Gives `None` for a display that Quinze lacks.
fn display(row: &Row, registry: &Registry) -> Option<DisplayRef> {
    let name = optional::<String>(row, "display_type");
    let id = match name.as_deref() {
        None | Some("Standard") => "numbers",
        Some("Fading tiles") => "fading",
        Some("Adjacent tiles") => "adjacent",
        // The others have the same name here as there.
        Some(name) => name,
    };
    registry.display(id).ok()
}

fn mode(row: &Row, registry: &Registry) -> Result<Mode, Message> {
    let id = match required::<String>(row, "solve_type")?.as_str() {
        "Standard" => "easy",
        "BLD" => "blindfold",
        "2-N relay" => "relay",
        "Width relay" => "relay-width",
        "Height relay" => "relay-height",
        "Everything-up-to relay" => "relay-all",
        "Marathon" => &format!("marathon-{}", required::<u32>(row, "marathon_length")?),
        other => &excerpt(other),
    };
    registry.mode(id).map_err(|error| error.message())
}

struct Replays<'a> {
    db: &'a Connection,
    has_times: bool,
}

impl Replays<'_> {
    /// The puzzles of an attempt, on one clock, for as long as their moves are known. slidysim
    /// keeps none of the puzzle at which a run was given up.
    fn of(&self, row: &Row, solve: &Solve) -> Option<Vec<Recording>> {
        let range: [i64; 2] = [optional(row, "single_start_id")?, optional(row, "single_end_id")?];
        let query = "SELECT * FROM single_solves WHERE rowid BETWEEN ? AND ? ORDER BY rowid";
        let mut statement = self.db.prepare_cached(query).ok()?;
        let mut singles = statement.query(range).ok()?;

        let mut puzzles = Vec::new();
        let mut clock = 0;
        let mut moves_left = (solve.moves? as usize).min(MAX_MOVES);
        while let Some(single) = singles.next().ok()? {
            let Some(puzzle) = self.puzzle(single, solve, clock) else { break };
            moves_left = moves_left.checked_sub(puzzle.moves().len())?;
            clock = clock.checked_add(optional(single, "time")?)?;
            puzzles.push(puzzle);
        }
        Some(puzzles)
    }

    /// `clock` is the time at which the puzzle was dealt.
    fn puzzle(&self, single: &Row, solve: &Solve, clock: Millis) -> Option<Recording> {
        let start: Board = optional::<String>(single, "scramble")?.parse().ok()?;
        let moves = parse_moves(&optional::<String>(single, "solution")?).ok()?;
        if moves.is_empty() || optional(single, "moves") != Some(moves.len() as u64 * MOVE) {
            return None;
        }

        let times = match self.move_times(single, moves.len()) {
            Some(times) => times,
            None => {
                let first = solve.memo_time.unwrap_or(0);
                let span = optional::<Millis>(single, "time")?.checked_sub(first)?;
                let even = Recording::evenly_timed(start.clone(), &moves, span).ok()?;
                even.times().iter().map(|time| first + time).collect()
            }
        };
        let times: Vec<_> = times.iter().map(|time| time.saturating_add(clock)).collect();

        let goal = Goal::of(&Classic, &start);
        let played = Recording::new(start, &moves, &times).ok()?;
        if solve.dnf || played.end() == *goal.board() { Some(played) } else { None }
    }

    fn move_times(&self, single: &Row, count: usize) -> Option<Vec<Millis>> {
        if !self.has_times {
            return None;
        }
        let first: i64 = optional(single, "move_times_start_id")?;
        let last: i64 = optional(single, "move_times_end_id")?;
        let query = "SELECT time FROM move_times WHERE rowid BETWEEN ? AND ? ORDER BY rowid";
        let mut statement = self.db.prepare_cached(query).ok()?;
        let times = statement.query_map([first, last], |row| row.get(0)).ok()?;
        let times: Vec<Millis> = times.take(count + 1).collect::<Result<_, _>>().ok()?;
        if times.len() == count && times.is_sorted() { Some(times) } else { None }
    }
}
