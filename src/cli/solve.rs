use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use engine::{Board, Explain, GameTypeRef, Goal, Message, Registry, msg, notation};
use serde::Serialize;
use solver::{Budget, Solution, Solver};

use super::options::{self, TypeOption};
use super::{Answer, Failure, Output, output};
use crate::config;

/// Many times what a 20×20 position takes.
const MAX_LINE_BYTES: u64 = 64 * 1024;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game_type: TypeOption,
    #[arg(long, help = tr!("Solve layer by layer at once, without looking for a shorter way"))]
    quick: bool,
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true)]
    #[arg(help = tr!("The most time to spend on a position"))]
    time_limit: String,
    #[arg(long, help = options::json_help())]
    json: bool,
    #[arg(help = tr!("A position; without one, each line of standard input is solved"))]
    position: Option<String>,
}

/// For a line of input that has no solution, what is unknown is null.
#[derive(Default, Serialize)]
struct Report {
    solution: Option<String>,
    moves: Option<usize>,
    optimal: bool,
    lower_bound: Option<usize>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let job = Job {
            game_type: self.game_type.get(registry)?,
            time_limit: parse_seconds(&self.time_limit)?,
            solver: (!self.quick).then(|| Solver::new(Some(config::cache_dir()))),
            json: self.json,
        };
        match self.position {
            Some(position) => job.print(Some(job.solve(&position)?), output).map(|()| Answer::Done),
            None => job.solve_lines(&mut io::stdin().lock(), output),
        }
    }
}

struct Job {
    game_type: GameTypeRef,
    time_limit: Duration,
    /// `None` for `--quick`.
    solver: Option<Solver>,
    json: bool,
}

impl Job {
    fn solve(&self, position: &str) -> Result<Solution, Failure> {
        let board: Board = position.parse()?;
        let goal = Goal::reachable_from(self.game_type, &board)
            .map_err(|error| Failure::No(error.message()))?;
        let Some(solver) = &self.solver else {
            return Ok(solver::quick(&board, &goal)?);
        };
        let solution =
            solver.solve(&board, &goal, &Budget::lasting(self.time_limit), &table_progress())?;
        if !solution.optimal && !self.json {
            output::warn(&msg!(
                "Not proved to be the shortest. Moves: {moves}, lower bound: {bound}",
                moves = solution.moves.len(),
                bound = solution.lower_bound
            ));
        }
        Ok(solution)
    }

    /// A line without a solution still gets a line of output, so that the two stay in step.
    fn solve_lines(
        &self,
        input: &mut impl BufRead,
        output: &mut Output,
    ) -> Result<Answer, Failure> {
        let (mut answer, mut unread) = (Answer::Done, 0);
        for number in 1u64.. {
            let line = read_line(input).map_err(unreadable)?;
            let result = match &line {
                Line::End => break,
                Line::Text(text) if text.trim().is_empty() => continue,
                Line::Text(text) => self.solve(text),
                Line::TooLong => Err(msg!("The line is longer than the limit of 64 KiB").into()),
            };
            if let Err(Failure::Error(reason) | Failure::No(reason)) = &result {
                let warning = msg!("Line {line}: {reason}", line = number);
                output::warn(&warning.nest("reason", reason.clone()));
                answer = Answer::No;
                unread += u64::from(matches!(result, Err(Failure::Error(_))));
            }
            self.print(result.ok(), output)?;
            if matches!(line, Line::TooLong) {
                input.skip_until(b'\n').map_err(unreadable)?;
            }
        }
        match unread {
            0 => Ok(answer),
            _ => Err(msg!("Lines that could not be read: {count}", count = unread).into()),
        }
    }

    fn print(&self, solution: Option<Solution>, output: &mut Output) -> Result<(), Failure> {
        let report = solution.map_or_else(Report::default, |solution| Report {
            solution: Some(notation::format_moves(&solution.moves)),
            moves: Some(solution.moves.len()),
            optimal: solution.optimal,
            lower_bound: Some(solution.lower_bound),
        });
        if self.json {
            output.json(&report)?;
        } else {
            output.line(report.solution.as_deref().unwrap_or("-"))?;
        }
        output.stream().flush().map_err(Failure::writing)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, Message> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .ok_or_else(|| msg!("“{text}” is not a number of seconds", text = notation::excerpt(text)))
}

/// Reports each quarter once, which suits both a terminal and a log.
fn table_progress() -> impl Fn(f64) + Sync {
    let reported = AtomicU32::new(0);
    move |fraction| {
        let quarters = (fraction * 4.0) as u32;
        if reported.fetch_max(quarters + 1, Ordering::Relaxed) <= quarters {
            output::warn(&msg!(
                "Building the solver’s tables: {percent}%",
                percent = quarters * 25
            ));
        }
    }
}

enum Line {
    Text(String),
    TooLong,
    End,
}

fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
    Ok(if length == 0 {
        Line::End
    } else if length as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        Line::TooLong
    } else {
        Line::Text(String::from_utf8_lossy(&bytes).into_owned())
    })
}

fn unreadable(error: io::Error) -> Message {
    msg!("Cannot read standard input: {cause}", cause = error)
}
