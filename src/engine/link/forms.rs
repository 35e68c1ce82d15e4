//! The JSON inside a link.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{LinkError, packing, start_of};
use crate::notation::parse_moves;
use crate::{Board, Classic, Direction, Goal, Millis, Recording, RecordingError, Size};

/// About thirty years. The limit keeps sums of times from overflowing.
const MAX_TIME: f64 = 1e12;

#[derive(Deserialize)]
struct Score {
    width: usize,
    height: usize,
    time: f64,
}

pub fn write(recording: &Recording, begun: Millis) -> String {
    let times: Vec<_> =
        recording.moves().iter().map(|step| step.at.saturating_sub(begun)).collect();
    let tps = crate::tps(times.len() as u32, times.last().copied().unwrap_or(0));
    let tps = (tps.unwrap_or(0.0) * 1000.0).round() as u64;
    serde_json::json!([recording.solution(), tps, recording.start().to_string(), times]).to_string()
}

/// The recording, and the time that it took.
pub fn read(json: &str) -> Result<(Recording, Millis), LinkError> {
    let elements = Elements(json.trim_start().strip_prefix('[').ok_or(LinkError::Damaged)?);
    if elements.start_with('{') { read_leaderboard(elements) } else { read_short(elements) }
}

fn read_short(mut elements: Elements) -> Result<(Recording, Millis), LinkError> {
    let moves = parse_moves(&elements.take::<String>()?)?;
    let tps = elements.take::<Option<f64>>()?.filter(|&tps| tps > 0.0);
    let start = elements.take::<String>()?.parse()?;
    let duration = moves.len() as f64 * 1e6 / tps.unwrap_or(f64::INFINITY);
    let recording = timed(start, &moves, elements, duration)?;
    let time = recording.end_time();
    Ok((recording, time))
}

fn read_leaderboard(mut elements: Elements) -> Result<(Recording, Millis), LinkError> {
    let score: Score = elements.take()?;
    let size = Size::new(score.width, score.height)?;
    let details = packing::unpack(&elements.take::<String>()?).map_err(|error| match error {
        LinkError::Truncated => LinkError::Damaged,
        other => other,
    })?;
    let fields: Vec<&str> = details.splitn(6, ';').collect();
    if fields[0].contains(',') {
        return Err(LinkError::SeveralPuzzles);
    }
    let moves = parse_moves(fields[0])?;
    let start =
        start_of(&Goal::new(&Classic, size), &moves).map_err(RecordingError::ImpossibleMove)?;
    let recording = timed(start, &moves, Elements(fields.get(5).unwrap_or(&"")), score.time)?;
    let time = millis(score.time)?.max(recording.end_time());
    Ok((recording, time))
}

/// Moves without a list of `times` are spread evenly over `duration`.
fn timed(
    start: Board,
    moves: &[Direction],
    mut times: Elements,
    duration: f64,
) -> Result<Recording, LinkError> {
    let times: Vec<f64> = if times.start_with('[') { times.take()? } else { Vec::new() };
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
