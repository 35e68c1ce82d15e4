//! The JSON inside a link, in its two forms.
//!
//! - Short: `[solution, TPS × 1000, position, [time of each move]]`.
//! - Leaderboard: `[{width, height, gameMode, …}, packed details, …]`. The details are
//!   `solutions;seconds;moves;TPS;memo seconds;[times]`. Each field has an entry for each puzzle,
//!   split by commas, but for the times of the moves, where `;` splits the puzzles.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::replay::{Puzzle, Replay, start_of};
use super::{LinkError, packing};
use crate::notation::{MAX_MOVES, MovesError, parse_moves};
use crate::{Board, Classic, Direction, Goal, Millis, Recording, RecordingError, Size, TimeFormat};

/// About thirty years. The limit keeps sums of times from overflowing.
const MAX_TIME: f64 = 1e12;
/// Each puzzle takes a board's memory, however short its solution.
const MAX_PUZZLES: usize = 10_000;
const RELAY: &str = "2-N relay";
const BLINDFOLD: &str = "BLD";
/// The leaderboard writes this for a figure that it does not have.
const UNKNOWN: &str = "-1";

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
    /// Only Quinze writes this, and only where undoing the moves from the classic goal would not
    /// give the right positions.
    positions: Option<Vec<String>>,
}

/// The boards of one solve in a slidysim mode. A marathon repeats its board.
fn sizes(game_mode: &str, first: Size) -> Vec<Size> {
    let width = first.width();
    let height = first.height();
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

/// The short form has no place for a second puzzle, or for a memo time.
pub fn write(replay: &Replay) -> String {
    match replay.puzzles() {
        [puzzle] if !replay.is_blindfold() => write_short(puzzle),
        _ => write_leaderboard(replay),
    }
}

fn write_short(puzzle: &Puzzle) -> String {
    let recording = &puzzle.recording;
    let tps = thousandths(puzzle.sample().tps());
    json!([recording.solution(), tps, recording.start().to_string(), recording.times()]).to_string()
}

fn write_leaderboard(replay: &Replay) -> String {
    let puzzles = replay.puzzles();
    let size = replay.first().recording.start().size();
    let game_mode = game_mode(replay);
    let result = replay.average().unwrap_or_else(|| replay.total().into());
    let tps = thousandths(result.tps);
    let mut score = json!({
        "width": size.width(),
        "height": size.height(),
        "gameMode": game_mode,
        "avglen": replay.solves().len(),
        "time": result.time,
        "moves": thousandths(result.moves),
        "tps": tps,
    });

    let goals = sizes(&game_mode, size).into_iter().cycle().map(|size| Goal::new(&Classic, size));
    if !puzzles.iter().zip(goals).all(|(puzzle, goal)| puzzle.recording.end() == *goal.board()) {
        let starts = puzzles.iter().map(|puzzle| puzzle.recording.start().to_string());
        score["positions"] = starts.collect();
    }

    // The viewer also expects an event, the TPS, the size, a title, a video, a rank and a flag.
    let details = packing::pack(&details(replay));
    let title = "<span>Quinze</span>";
    json!([score, details, {}, tps, size.width(), size.height(), title, -1, "alpha", false])
        .to_string()
}

/// slidysim's name for the kind of solve.
fn game_mode(replay: &Replay) -> String {
    let solve = replay.solves().next().unwrap_or_default();
    let boards: Vec<Size> = solve.iter().map(|puzzle| puzzle.recording.start().size()).collect();
    match boards[..] {
        [_] if replay.is_blindfold() => BLINDFOLD.to_owned(),
        [_] => "Standard".to_owned(),
        [first, ..] if boards == sizes(RELAY, first) => RELAY.to_owned(),
        _ => format!("Marathon {}", boards.len()),
    }
}

fn details(replay: &Replay) -> String {
    let list = |separator, entry: fn(&Puzzle) -> String| {
        replay.puzzles().iter().map(entry).collect::<Vec<_>>().join(separator)
    };
    let solutions = list(",", |puzzle| puzzle.recording.solution());
    let seconds = list(",", |puzzle| TimeFormat::Seconds.format(puzzle.time));
    let moves = list(",", |puzzle| puzzle.recording.moves().len().to_string());
    let tps = list(",", |puzzle| format!("{:.3}", puzzle.sample().tps().unwrap_or(0.0)));
    let memos = if replay.is_blindfold() { list(",", memo_seconds) } else { UNKNOWN.to_owned() };
    let times = list(";", |puzzle| {
        puzzle.recording.times().iter().map(Millis::to_string).collect::<Vec<_>>().join(",")
    });
    format!("{solutions};{seconds};{moves};{tps};{memos};[{times}]")
}

fn memo_seconds(puzzle: &Puzzle) -> String {
    match puzzle.memo {
        Some(memo) => TimeFormat::Seconds.format(memo),
        None => UNKNOWN.to_owned(),
    }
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
    let tps_in_thousandths = elements.take::<Option<f64>>()?;
    let start = elements.take::<String>()?.parse()?;
    let times = if elements.start_with('[') { elements.take()? } else { Vec::new() };

    let duration = match tps_in_thousandths {
        Some(tps) if tps > 0.0 => moves.len() as f64 * 1e6 / tps,
        _ => 0.0,
    };
    Ok(Puzzle::new(timed(start, &moves, times, 0.0..duration)?, 0))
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
    let fields: Vec<&str> = fields.splitn(6, ';').collect();
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let solutions = solutions(field(0))?;
    let mut seconds = field(1).split(',');
    let mut memos = field(4).split(',');
    let mut times = times.split(']').next().unwrap_or_default().split(';');
    let mut positions = score.positions.into_iter().flatten();

    let mut puzzles = Vec::new();
    for (moves, &size) in solutions.iter().zip(sizes.iter().cycle()) {
        let start = match positions.next() {
            Some(position) => position.parse()?,
            None => start_of(&Goal::new(&Classic, size), moves)
                .map_err(RecordingError::ImpossibleMove)?,
        };
        let mut time = known_millis(seconds.next()).unwrap_or(0.0);
        if solutions.len() == 1 {
            time = score.time.max(0.0);
        }
        let memo = known_millis(memos.next()).filter(|&memo| memo <= time);
        let times = Elements(&format!("[{}]", times.next().unwrap_or_default())).take()?;

        let recording = timed(start, moves, times, memo.unwrap_or(0.0)..time)?;
        let time = millis(time)?.max(recording.end_time());
        puzzles.push(Puzzle { recording, time, memo: memo.map(millis).transpose()? });
    }

    let solves = match score.avglen {
        Some(solves) if puzzles.len().is_multiple_of(solves) => solves,
        _ => 1,
    };
    Ok((puzzles, solves))
}

/// An entry of a list of seconds, unless it is missing or [`UNKNOWN`].
fn known_millis(seconds: Option<&str>) -> Option<f64> {
    let seconds: f64 = seconds?.trim().parse().ok()?;
    if seconds >= 0.0 { Some(seconds * 1000.0) } else { None }
}

/// The limit on moves holds for all puzzles together.
fn solutions(list: &str) -> Result<Vec<Vec<Direction>>, LinkError> {
    if list.split(',').nth(MAX_PUZZLES).is_some() {
        return Err(LinkError::TooManyPuzzles);
    }

    let mut solutions = Vec::new();
    let mut total = 0;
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

/// Moves without `times` are spread evenly over `span`, in milliseconds.
fn timed(
    start: Board,
    moves: &[Direction],
    times: Vec<f64>,
    span: Range<f64>,
) -> Result<Recording, LinkError> {
    let mut times: Vec<Millis> = times.into_iter().map(millis).collect::<Result<_, _>>()?;
    if times.is_empty() {
        let first = millis(span.start)?;
        let even = Recording::evenly_timed(start.clone(), moves, millis(span.end - span.start)?)?;
        times = even.times().into_iter().map(|time| first + time).collect();
    }
    Ok(Recording::new(start, moves, &times)?)
}

fn millis(time: f64) -> Result<Millis, LinkError> {
    if !(0.0..=MAX_TIME).contains(&time) {
        return Err(LinkError::Damaged);
    }
    Ok(time.round() as Millis)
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
