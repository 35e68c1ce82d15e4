//! The JSON inside a link, in its two forms.
//!
//! - Short: `[solution, TPS × 1000, position, [time of each move]]`.
//! - Leaderboard: `[{width, height, gameMode, …}, packed details, …]`. The details are
//!   `solutions;seconds;moves;TPS;blind seconds;[times]`. Each field has an entry for each puzzle,
//!   split by commas, but for the times of the moves, where `;` splits the puzzles.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::replay::{Puzzle, Replay, start_of};
use super::{LinkError, packing};
use crate::average::{self, Figures, Sample, Trim};
use crate::notation::{MAX_MOVES, MovesError, parse_moves};
use crate::{Board, Classic, Direction, Goal, Millis, Recording, RecordingError, Size, TimeFormat};

/// About thirty years. The limit keeps sums of times from overflowing.
const MAX_TIME: f64 = 1e12;
/// Each puzzle takes a board's memory, however short its solution.
const MAX_PUZZLES: usize = 10_000;
const RELAY: &str = "2-N relay";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Score {
    width: usize,
    height: usize,
    time: f64,
    #[serde(default)]
    game_mode: String,
    /// The number of solves.
    avglen: Option<usize>,
    /// Our addition, for puzzles that undoing the moves from the classic goal does not give.
    positions: Option<Vec<String>>,
}

/// The boards of one solve in a slidysim mode. A marathon repeats its board.
fn sizes(game_mode: &str, first: Size) -> Vec<Size> {
    let (width, height) = (first.width(), first.height());
    let down_from = |side| (Size::MIN_SIDE..=side).rev();
    let narrowing = |height| down_from(width).map(move |width| Size::clamped(width, height));
    match game_mode {
        RELAY => down_from(width.min(height)).map(|side| Size::clamped(side, side)).collect(),
        "Width relay" => narrowing(height).collect(),
        "Height relay" => down_from(height).map(|height| Size::clamped(width, height)).collect(),
        "Everything-up-to relay" => down_from(height).flat_map(narrowing).collect(),
        _ => vec![first],
    }
}

pub fn write(replay: &Replay) -> String {
    let [Puzzle { recording, .. }] = replay.puzzles() else { return write_leaderboard(replay) };
    let tps = crate::tps(recording.moves().len() as u32, recording.end_time());
    json!([
        recording.solution(),
        thousandths(tps),
        recording.start().to_string(),
        recording.times()
    ])
    .to_string()
}

fn write_leaderboard(replay: &Replay) -> String {
    let (puzzles, solves) = (replay.puzzles(), replay.solves().len());
    let boards = || puzzles.iter().map(|puzzle| puzzle.recording.start());
    let first = replay.first().recording.start().size();
    let game_mode = match puzzles.len() / solves {
        1 => "Standard".to_owned(),
        count if boards().take(count).map(Board::size).eq(sizes(RELAY, first)) => RELAY.to_owned(),
        count => format!("Marathon {count}"),
    };
    let result = result_of(replay);
    let tps = thousandths(result.tps);
    let mut score = json!({
        "width": first.width(), "height": first.height(), "gameMode": game_mode, "avglen": solves,
        "time": result.time, "moves": thousandths(result.moves), "tps": tps,
    });
    let goals = sizes(&game_mode, first).into_iter().cycle().map(|size| Goal::new(&Classic, size));
    if !puzzles.iter().zip(goals).all(|(puzzle, goal)| puzzle.recording.end() == *goal.board()) {
        score["positions"] = boards().map(Board::to_string).collect();
    }
    // The viewer also expects an event, the TPS, the size, a title, a video, a rank and a flag.
    let (details, title) = (packing::pack(&details(puzzles)), "<span>Quinze</span>");
    json!([score, details, {}, tps, first.width(), first.height(), title, -1, "alpha", false])
        .to_string()
}

fn details(puzzles: &[Puzzle]) -> String {
    let list = |separator, entry: fn(&Puzzle) -> String| {
        puzzles.iter().map(entry).collect::<Vec<_>>().join(separator)
    };
    format!(
        "{};{};{};{};-1;[{}]",
        list(",", |puzzle| puzzle.recording.solution()),
        list(",", |puzzle| TimeFormat::Seconds.format(puzzle.time)),
        list(",", |puzzle| puzzle.recording.moves().len().to_string()),
        list(",", |puzzle| {
            let tps = crate::tps(puzzle.recording.moves().len() as u32, puzzle.time);
            format!("{:.3}", tps.unwrap_or(0.0))
        }),
        list(";", |puzzle| {
            puzzle.recording.times().iter().map(Millis::to_string).collect::<Vec<_>>().join(",")
        }),
    )
}

/// The average of the solves, or the total of too few to have one.
fn result_of(replay: &Replay) -> Figures {
    let sample = |puzzles: &[Puzzle]| Sample {
        time: puzzles.iter().map(|puzzle| puzzle.time).sum(),
        moves: Some(puzzles.iter().map(|puzzle| puzzle.recording.moves().len() as u32).sum()),
        ..Sample::default()
    };
    let samples: Vec<_> = replay.solves().map(sample).collect();
    let average = average::average(&samples, Trim::One).and_then(average::Score::figures);
    average.unwrap_or_else(|| sample(replay.puzzles()).into())
}

fn thousandths(figure: Option<f64>) -> u64 {
    (figure.unwrap_or(0.0) * 1000.0).round() as u64
}

/// The puzzles, and the number of solves that they make.
pub fn read(json: &str) -> Result<(Vec<Puzzle>, usize), LinkError> {
    let elements = Elements(json.trim_start().strip_prefix('[').ok_or(LinkError::Damaged)?);
    if elements.start_with('{') {
        read_leaderboard(elements)
    } else {
        Ok((vec![read_short(elements)?], 1))
    }
}

fn read_short(mut elements: Elements) -> Result<Puzzle, LinkError> {
    let moves = parse_moves(&elements.take::<String>()?)?;
    if moves.is_empty() {
        return Err(LinkError::NoSolution);
    }
    let tps = elements.take::<Option<f64>>()?.filter(|&tps| tps > 0.0);
    let start = elements.take::<String>()?.parse()?;
    let times = if elements.start_with('[') { elements.take()? } else { Vec::new() };
    let duration = moves.len() as f64 * 1e6 / tps.unwrap_or(f64::INFINITY);
    Ok(Puzzle::new(timed(start, &moves, times, duration)?, 0))
}

fn read_leaderboard(mut elements: Elements) -> Result<(Vec<Puzzle>, usize), LinkError> {
    let score: Score = elements.take()?;
    let sizes = sizes(&score.game_mode, Size::new(score.width, score.height)?);
    if !elements.start_with('"') {
        return Err(LinkError::NoSolution);
    }
    let details = packing::unpack(&elements.take::<String>()?).map_err(|error| match error {
        LinkError::Truncated => LinkError::Damaged,
        other => other,
    })?;
    let (fields, times) = details.split_once('[').unwrap_or((&details, ""));
    let mut fields = fields.split(';');
    let solutions = solutions(fields.next().unwrap_or_default())?;
    let mut seconds = fields.next().unwrap_or_default().split(',');
    let mut times = times.split(']').next().unwrap_or_default().split(';');
    let mut positions = score.positions.into_iter().flatten();

    let mut puzzles = Vec::new();
    for (moves, &size) in solutions.iter().zip(sizes.iter().cycle()) {
        let start = match positions.next() {
            Some(position) => position.parse()?,
            None => start_of(&Goal::new(&Classic, size), moves)
                .map_err(RecordingError::ImpossibleMove)?,
        };
        let seconds = seconds.next().and_then(|seconds| seconds.trim().parse::<f64>().ok());
        let time = if solutions.len() == 1 { score.time } else { seconds.unwrap_or(0.0) * 1000.0 };
        // The leaderboard writes -1 for what it does not know.
        let time = time.max(0.0);
        let times = Elements(&format!("[{}]", times.next().unwrap_or_default())).take()?;
        let recording = timed(start, moves, times, time)?;
        puzzles.push(Puzzle { time: millis(time)?.max(recording.end_time()), recording });
    }
    let solves = score.avglen.filter(|&solves| puzzles.len().checked_rem(solves) == Some(0));
    Ok((puzzles, solves.unwrap_or(1)))
}

/// The limit on moves holds for all puzzles together.
fn solutions(list: &str) -> Result<Vec<Vec<Direction>>, LinkError> {
    if list.split(',').nth(MAX_PUZZLES).is_some() {
        return Err(LinkError::TooManyPuzzles);
    }
    let (mut solutions, mut total) = (Vec::new(), 0);
    for solution in list.split(',') {
        let moves = parse_moves(solution)?;
        total += moves.len();
        if total > MAX_MOVES {
            return Err(MovesError::TooMany.into());
        }
        solutions.push(moves);
    }
    if total == 0 { Err(LinkError::NoSolution) } else { Ok(solutions) }
}

/// Moves without `times` are spread evenly over `duration`.
fn timed(
    start: Board,
    moves: &[Direction],
    times: Vec<f64>,
    duration: f64,
) -> Result<Recording, LinkError> {
    if times.is_empty() {
        return Ok(Recording::evenly_timed(start, moves, millis(duration)?)?);
    }
    let times: Vec<Millis> = times.into_iter().map(millis).collect::<Result<_, _>>()?;
    Ok(Recording::new(start, moves, &times)?)
}

fn millis(time: f64) -> Result<Millis, LinkError> {
    (0.0..=MAX_TIME).contains(&time).then(|| time.round() as Millis).ok_or(LinkError::Damaged)
}

/// The rest of a JSON array. Elements are read one by one, so those not needed cost no memory.
struct Elements<'a>(&'a str);

impl Elements<'_> {
    fn start_with(&self, bracket: char) -> bool {
        self.0.trim_start().starts_with(bracket)
    }

    fn take<T: DeserializeOwned>(&mut self) -> Result<T, LinkError> {
        let mut values = serde_json::Deserializer::from_str(self.0).into_iter();
        let value = values.next().and_then(Result::ok).ok_or(LinkError::Damaged)?;
        let rest = self.0[values.byte_offset()..].trim_start();
        self.0 = rest.strip_prefix(',').unwrap_or(rest);
        Ok(value)
    }
}
