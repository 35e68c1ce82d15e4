use std::fs::File;
use std::io::Read;

use engine::link::{self, LinkError, Puzzle, Replay};
use engine::{Millis, Registry, TimeFormat, msg, notation};
use serde::Serialize;
use solver::analysis::{self, Split};

use super::{Answer, Failure, Output, history, options};
use crate::cli::sandbox;
use crate::i18n::{self, translate};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "LINK|FILE", help = tr!("A replay link, or a file that holds one"))]
    source: String,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(rename = "type")]
    game_type: &'static str,
    /// The first puzzle, with the moves and time of all.
    #[serde(flatten)]
    whole: PuzzleReport,
    solved: bool,
    splits: Vec<SplitReport>,
    puzzles: Vec<PuzzleReport>,
}

#[derive(Serialize)]
struct PuzzleReport {
    size: String,
    position: String,
    solution: String,
    moves: usize,
    time_ms: Millis,
}

#[derive(Serialize)]
struct SplitReport {
    kind: &'static str,
    /// In English, whatever the locale.
    name: String,
    time_ms: Millis,
    moves: usize,
    tps: Option<f64>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let text = if link::is_link(&self.source) { self.source } else { read_file(&self.source)? };
        let replay = link::read(&text, registry)?;
        let splits = analysis::splits(replay.game_type(), &replay.on_one_clock());
        if self.json {
            output.json(&report(&replay, &splits))?;
        } else {
            print(&replay, &splits, output)?;
        }
        Ok(if replay.unsolved_end().is_none() { Answer::Done } else { Answer::No })
    }
}

/// Stops just past the limit for a link, which is enough to have it refused.
fn read_file(path: &str) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let file = File::open(if path == "-" { "/dev/stdin" } else { path });
    match file.and_then(|file| file.take(link::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(_) if path.contains("://") => Err(LinkError::NotALink.into()),
        Err(cause) => {
            sandbox::check_input(path.as_ref())?;
            Err(msg!("Cannot read {file}: {cause}", file = notation::excerpt(path), cause = cause)
                .into())
        }
    }
}

fn report(replay: &Replay, splits: &[Split]) -> Report {
    let split_report = |split: &Split| SplitReport {
        kind: split.stage.id(),
        name: engine::Explain::message(&split.stage).to_string(),
        time_ms: split.time,
        moves: split.moves.len(),
        tps: split.tps().map(|tps| (tps * 1000.0).round() / 1000.0),
    };
    let puzzle_report = |Puzzle { recording, time }: &Puzzle| PuzzleReport {
        size: recording.start().size().to_string(),
        position: recording.start().to_string(),
        solution: recording.solution(),
        moves: recording.moves().len(),
        time_ms: *time,
    };
    Report {
        game_type: replay.game_type().id(),
        whole: PuzzleReport {
            moves: replay.moves(),
            time_ms: replay.time(),
            ..puzzle_report(replay.first())
        },
        solved: replay.unsolved_end().is_none(),
        puzzles: replay.puzzles().iter().map(puzzle_report).collect(),
        splits: splits.iter().map(split_report).collect(),
    }
}

fn print(replay: &Replay, splits: &[Split], output: &mut Output) -> Result<(), Failure> {
    for Puzzle { recording, .. } in replay.puzzles() {
        output.line(format_args!("{}\n{}\n", recording.start(), recording.solution()))?;
    }
    let row = |name: String, time: Millis, moves: usize| {
        let tps = i18n::tps(engine::tps(moves as u32, time));
        [name, i18n::time(time, TimeFormat::Milliseconds), moves.to_string(), tps]
    };
    let mut rows = vec![[tr!("Splits"), tr!("Time"), tr!("Moves"), tr!("TPS")]];
    rows.extend(
        splits.iter().map(|split| row(translate(&split.stage), split.time, split.moves.len())),
    );
    rows.push(row(tr!("Total"), replay.time(), replay.moves()));
    history::table(&rows).try_for_each(|line| output.line(line))?;
    if let Some(end) = replay.unsolved_end() {
        output.line(tr!("Not solved. The moves lead to {position}", position = end))?;
    }
    Ok(())
}
