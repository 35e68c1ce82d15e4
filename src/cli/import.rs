//! `quinze import`, and its undo.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use engine::{Registry, msg};
use serde::Serialize;
use store::Store;
use store::formats::{DateGuess, DateOrder, Unread};
use store::import::{Batch, Report};

use super::history::{self, CategoryOptions};
use super::progress::ProgressLine;
use super::{Answer, Failure, Output, options, output};
use crate::model::history::files::{backup_failed, today};

#[derive(clap::Args)]
pub struct Args {
    #[arg(
        required_unless_present = "undo",
        help = tr!("A backup, a table of your own, or a file from the Android app, 15puzzle.uk, csTimer or slidysim"),
    )]
    file: Option<PathBuf>,
    #[arg(long, value_name = "ORDER", help = tr!("The order of day, month and year in the file"))]
    date_order: Option<Order>,
    #[arg(long, help = tr!("Report what would be added, and change nothing"))]
    dry_run: bool,
    #[arg(
        long,
        conflicts_with_all = ["file", "date_order", "dry_run", "CategoryOptions"],
        help = tr!("Take the last import back"),
    )]
    undo: bool,
    #[arg(long, help = options::json_help())]
    json: bool,
    #[command(flatten, next_help_heading = tr!("For a file that does not name its board"))]
    board: CategoryOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Dmy,
    Mdy,
    Ymd,
}

impl From<Order> for DateOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Dmy => Self::DayMonthYear,
            Order::Mdy => Self::MonthDayYear,
            Order::Ymd => Self::YearMonthDay,
        }
    }
}

#[derive(Serialize)]
struct JsonReport {
    added: usize,
    duplicates: usize,
    unread: Vec<UnreadRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sessions_left_out: Option<NonZeroUsize>,
}

#[derive(Serialize)]
struct UnreadRow {
    line: u64,
    /// In English, like all JSON.
    reason: String,
}

impl UnreadRow {
    fn new(row: &Unread) -> Self {
        Self { line: row.line, reason: row.reason.to_string() }
    }
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let Some(file) = &self.file else {
            return self.undo(registry, output);
        };
        let input = history::load_file(file, registry)?;
        let read = |order| history::read_file(&input, order, &self.board, registry);
        let mut batch = read(self.date_order.map(Into::into))?;
        if let Some(remark) = batch.remark() {
            output::warn(&remark);
        }
        let sessions_left_out = batch.sessions_left_out;

        let (report, unread) = history::with_store(registry, |store| {
            if let Some(guess) = batch.date_guess.take() {
                let read = |order| read(Some(order)).ok();
                match order_of_stored_solves(store, &guess, read)? {
                    Some(order) if order == guess.used => {}
                    Some(order) => batch = read(order).unwrap_or(batch),
                    None => self.warn_of(&guess),
                }
            }
            let unread = std::mem::take(&mut batch.unread);
            let report = if self.dry_run { store.dry_run(batch)? } else { import(store, batch)? };
            Ok((report, unread))
        })?;

        if self.json {
            output.json(&JsonReport {
                added: report.added,
                duplicates: report.duplicates,
                unread: unread.iter().map(UnreadRow::new).collect(),
                sessions_left_out: NonZeroUsize::new(sessions_left_out),
            })?;
        } else {
            history::warn_of_unread(&unread);
            output.line(tr!(
                "Added: {added}, already there: {duplicates}, unreadable: {unread}",
                added = report.added,
                duplicates = report.duplicates,
                unread = unread.len()
            ))?;
            if self.dry_run {
                output::warn(&msg!("This was a dry run, and nothing has changed"));
            }
        }
        Ok(if unread.is_empty() { Answer::Done } else { Answer::No })
    }

    fn warn_of(&self, guess: &DateGuess) {
        let Some((_, day)) = guess.readings.iter().find(|(order, _)| *order == guess.used) else {
            return;
        };
        output::warn(&if self.dry_run {
            msg!(
                "The dates are ambiguous: “{text}” was read as {date}. If that is wrong, give --date-order",
                text = guess.text,
                date = day
            )
        } else {
            msg!(
                "The dates are ambiguous: “{text}” was read as {date}. If that is wrong, undo the import and give --date-order",
                text = guess.text,
                date = day
            )
        });
    }

    fn undo(&self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let undone = history::with_store(registry, |store| {
            let mut progress = ProgressLine::new(tr!("Undoing…"));
            store.undo_import(None, &mut |done| progress.show(done))
        })?;
        let undone = undone.ok_or_else(|| Failure::No(msg!("There is no import to undo")))?;

        if let Some(kept) = &undone.kept {
            output::warn(&msg!(
                "To bring back what was removed, run: quinze import '{file}'",
                file = kept.display()
            ));
        }
        if self.json {
            output.json(&serde_json::json!({ "file": undone.name, "removed": undone.removed }))?;
        } else if undone.removed == 0 {
            let file = undone.name;
            output.line(tr!(
                "Took back the import of {file}, which had added no solves",
                file = file
            ))?;
        } else {
            output.line(ntr!(
                "Took back {n} solve from {file}",
                "Took back {n} solves from {file}",
                undone.removed,
                file = undone.name
            ))?;
        }
        Ok(Answer::Done)
    }
}

fn import(store: &mut Store, batch: Batch) -> store::Result<Report> {
    let mut progress = ProgressLine::new(tr!("Importing…"));
    let report = store.import(batch, &mut |done| progress.show(done))?;
    // The line has to be cleared before a warning is printed.
    drop(progress);

    if let Err(error) = store.back_up_if_due(today()) {
        output::warn(&backup_failed(&error));
    }
    Ok(report)
}

/// Settles open dates in a file that the history has seen before, such as its own export: the right
/// order is the one in which more rows match stored solves than in any other.
fn order_of_stored_solves(
    store: &Store,
    guess: &DateGuess,
    read: impl Fn(DateOrder) -> Option<Batch>,
) -> store::Result<Option<DateOrder>> {
    if store.is_empty()? {
        return Ok(None);
    }

    let mut matches = Vec::new();
    for &(order, _) in &guess.readings {
        if let Some(batch) = read(order) {
            matches.push((store.dry_run(batch)?.duplicates, order));
        }
    }
    matches.sort_by_key(|&(count, _)| count);
    Ok(match matches[..] {
        [.., (second, _), (most, order)] if most > second => Some(order),
        _ => None,
    })
}
