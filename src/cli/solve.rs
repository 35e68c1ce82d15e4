use std::collections::BTreeSet;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use engine::notation::{self, Mover};
use engine::{Board, Goal, GoalError, Message, Registry, Tile, msg};
use serde::Serialize;
use solver::{Budget, Solution, Solver, TileSolver};

use super::options::{self, GoalChoice, GoalOptions, MoverOption};
use super::positions::Positions;
use super::{Answer, Failure, Output, output};
use crate::process::config;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    goal: GoalOptions,
    #[command(flatten)]
    mover: MoverOption,
    #[arg(long, value_name = "TILES", allow_hyphen_values = true)]
    #[arg(help = tr!("Bring only these tiles home, such as 1-4,5,9,13"))]
    tiles: Option<String>,
    #[arg(long, help = tr!("Solve layer by layer at once, without looking for a shorter way"))]
    quick: bool,
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true)]
    #[arg(help = tr!("The most time to spend on a position"))]
    time_limit: String,
    #[arg(long, help = options::json_help())]
    json: bool,
    #[arg(allow_hyphen_values = true)]
    #[arg(help = tr!("A position; without one, each line or grid of standard input is solved"))]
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
        let mut job = Job {
            registry,
            goal: self.goal.get(registry)?,
            tiles: self.tiles.as_deref().map(parse_tiles).transpose()?,
            time_limit: parse_seconds(&self.time_limit)?,
            quick: self.quick,
            json: self.json,
            mover: self.mover.get(),
            solver: Solver::new(Some(config::cache_dir())),
            tile_solver: None,
        };
        let Some(position) = self.position else {
            return job.solve_input(output);
        };
        let solution = job.solve(&position.parse()?)?;
        job.print(Some(solution), output).map(|()| Answer::Done)
    }
}

struct Job<'a> {
    registry: &'a Registry,
    goal: GoalChoice,
    /// `None` stands for all tiles.
    tiles: Option<Vec<Tile>>,
    time_limit: Duration,
    quick: bool,
    json: bool,
    mover: Mover,
    solver: Solver,
    /// The one for the last position's goal.
    tile_solver: Option<TileSolver>,
}

impl Job<'_> {
    fn solve(&mut self, board: &Board) -> Result<Solution, Failure> {
        let goal = self.goal.of(board)?;
        if !goal.is_reachable_from(board) {
            return Err(Failure::No(self.goal.out_of_reach(board, self.registry)));
        }
        let solution = self.search(board, &goal)?;
        if !solution.optimal && !self.json && !self.quick {
            output::warn(&msg!(
                "Not proved to be the shortest. Moves: {moves}, lower bound: {bound}",
                moves = solution.moves.len(),
                bound = solution.lower_bound
            ));
        }
        Ok(solution)
    }

    fn search(&mut self, board: &Board, goal: &Goal) -> Result<Solution, Failure> {
        let budget = Budget::lasting(if self.quick { Duration::ZERO } else { self.time_limit });
        if let Some(tiles) = &self.tiles {
            let last = goal.size().area();
            if let Some(tile) = tiles.iter().find(|tile| tile.index() >= last) {
                return Err(GoalError::NoSuchTile { number: tile.number(), last }.into());
            }
            if !goal.board().tiles().all(|(_, tile)| tiles.contains(&tile)) {
                self.tile_solver.take_if(|solver| solver.goal() != goal);
                let solver = self.tile_solver.get_or_insert_with(|| TileSolver::new(goal, tiles));
                return Ok(solver.solve(board, &budget)?);
            }
        }
        if self.quick {
            return Ok(solver::quick(board, goal)?);
        }
        Ok(self.solver.solve(board, goal, &budget, &table_progress())?)
    }

    /// A position without a solution still gets a line of output, so that the two stay in step.
    fn solve_input(&mut self, output: &mut Output) -> Result<Answer, Failure> {
        let (mut answer, mut unread) = (Answer::Done, 0);
        let mut positions = Positions::new(std::io::stdin().lock());
        while let Some((number, position)) = positions.read()? {
            let result = position.map_err(Failure::Error).and_then(|board| self.solve(&board));
            if let Err(Failure::Error(reason) | Failure::No(reason)) = &result {
                let warning = msg!("Line {line}: {reason}", line = number);
                output::warn(&warning.nest("reason", reason.clone()));
                answer = Answer::No;
                unread += u64::from(matches!(result, Err(Failure::Error(_))));
            }
            self.print(result.ok(), output)?;
        }
        match unread {
            0 => Ok(answer),
            _ => Err(msg!("Lines that could not be read: {count}", count = unread).into()),
        }
    }

    fn print(&self, solution: Option<Solution>, output: &mut Output) -> Result<(), Failure> {
        let report = solution.map_or_else(Report::default, |solution| Report {
            solution: Some(notation::format_moves(&self.mover.convert(&solution.moves))),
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

/// Reads numbers and ranges, such as `1-4,5,9,13`.
fn parse_tiles(text: &str) -> Result<Vec<Tile>, Message> {
    let mut ranges = BTreeSet::new();
    for part in text.split(',') {
        let number = |text: &str| text.trim().parse::<u16>().ok().filter(|&number| number > 0);
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let range = number(first).zip(number(last)).filter(|(first, last)| first <= last);
        let (first, last) = range.ok_or_else(|| {
            msg!(
                "“{text}” is not a tile or a range of tiles; write them like 1-4,5,9,13",
                text = notation::excerpt(part)
            )
        })?;
        ranges.insert((first, last));
    }
    // Each number is listed once, however many ranges hold it.
    let mut tiles: Vec<Tile> = Vec::new();
    for (first, last) in ranges {
        let listed = tiles.last().map_or(0, |tile| tile.number());
        tiles.extend((first.max(listed)..=last).filter(|&n| n > listed).filter_map(Tile::new));
    }
    Ok(tiles)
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
