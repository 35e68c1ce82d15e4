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
        job.print(Some(solution), output)?;
        Ok(Answer::Done)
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
    /// This is kept for as long as the positions have the same goal, because it holds tables.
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

            let is_whole_board = goal.board().tiles().all(|(_, tile)| tiles.contains(&tile));
            if !is_whole_board {
                if self.tile_solver.as_ref().is_some_and(|solver| solver.goal() != goal) {
                    self.tile_solver = None;
                }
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
        let mut answer = Answer::Done;
        let mut unread: u64 = 0;
        let mut positions = Positions::new(std::io::stdin().lock());
        while let Some((number, position)) = positions.read()? {
            let result = match position {
                Ok(board) => self.solve(&board),
                Err(reason) => Err(Failure::Error(reason)),
            };
            if let Err(Failure::Error(reason) | Failure::No(reason)) = &result {
                let warning = msg!("Line {line}: {reason}", line = number);
                output::warn(&warning.nest("reason", reason.clone()));
                answer = Answer::No;
            }
            if let Err(Failure::Error(_)) = result {
                unread += 1;
            }
            self.print(result.ok(), output)?;
        }

        if unread > 0 {
            return Err(msg!("Lines that could not be read: {count}", count = unread).into());
        }
        Ok(answer)
    }

    fn print(&self, solution: Option<Solution>, output: &mut Output) -> Result<(), Failure> {
        let report = match solution {
            None => Report::default(),
            Some(solution) => Report {
                solution: Some(notation::format_moves(&self.mover.convert(&solution.moves))),
                moves: Some(solution.moves.len()),
                optimal: solution.optimal,
                lower_bound: Some(solution.lower_bound),
            },
        };

        if self.json {
            output.json(&report)?;
        } else {
            output.line(report.solution.as_deref().unwrap_or("-"))?;
        }
        output.stream().flush().map_err(Failure::writing)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, Message> {
    if let Ok(seconds) = text.parse()
        && let Ok(duration) = Duration::try_from_secs_f64(seconds)
    {
        return Ok(duration);
    }
    Err(msg!("“{text}” is not a number of seconds", text = notation::excerpt(text)))
}

/// Reads numbers and ranges, such as `1-4,5,9,13`.
fn parse_tiles(text: &str) -> Result<Vec<Tile>, Message> {
    let mut ranges = BTreeSet::new();
    for part in text.split(',') {
        let Some(range) = parse_range(part) else {
            return Err(msg!(
                "“{text}” is not a tile or a range of tiles; write them like 1-4,5,9,13",
                text = notation::excerpt(part)
            ));
        };
        ranges.insert(range);
    }

    // The ranges are sorted, so each adds only the numbers above those that are listed already.
    let mut tiles = Vec::new();
    let mut listed = 0;
    for (first, last) in ranges {
        if last > listed {
            tiles.extend((first.max(listed + 1)..=last).filter_map(Tile::new));
            listed = last;
        }
    }
    Ok(tiles)
}

/// The first and the last number of `1-4`, or of a single `5`.
fn parse_range(text: &str) -> Option<(u16, u16)> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let first: u16 = first.trim().parse().ok()?;
    let last: u16 = last.trim().parse().ok()?;
    if first == 0 || first > last {
        return None;
    }
    Some((first, last))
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
