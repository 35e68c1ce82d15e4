//! A review in words, for the window and the command line.

use engine::{Millis, Tile, TimeFormat};
use solver::analysis::{PlayedStep, Review, Split};

use crate::i18n::{self, translate};

/// Such as "Tile 1", or "Tiles 5, 9 and 13".
pub fn tiles(tiles: &[Tile]) -> String {
    match tiles {
        [] => String::new(),
        [tile] => tr!("Tile {tile}", tile = tile),
        [others @ .., last] => {
            // Translators: such as "Tiles 3 and 4" or "Tiles 5, 9 and 13"
            tr!("Tiles {others} and {last}", others = i18n::list(others), last = last)
        }
    }
}

/// The name of a step: its tiles, or its split's name if it is the whole of that.
pub fn step_name(split: &Split, step: &PlayedStep) -> String {
    if step.moves == split.moves { translate(&split.stage) } else { tiles(&step.tiles) }
}

/// Such as "31 moves, where 17 would do".
pub fn against_par(moves: usize, par: usize) -> String {
    if moves == par {
        return ntr!("{n} move, the fewest possible", "{n} moves, the fewest possible", moves);
    }
    ntr!("{n} move, where {par} would do", "{n} moves, where {par} would do", moves, par = par)
}

/// A short time, such as "2.3 s". It has hundredths where tenths would tell too little.
pub fn seconds(time: Millis) -> String {
    let places = if time < 1000 { 2 } else { 1 };
    // Translators: a number of seconds, such as 2.3
    tr!("{seconds} s", seconds = i18n::decimal(time as f64 / 1000.0, places))
}

/// The time, the speed and the pauses of some moves, such as "4.2 s · 9.0 TPS · 0.6 s in pauses".
/// Only a player whose clock shows thousandths gets them here.
pub fn timing(moves: f64, time: Millis, pause: Millis, format: TimeFormat) -> String {
    let is_precise = matches!(format, TimeFormat::Milliseconds | TimeFormat::Seconds);
    let written = |time| if is_precise { i18n::time(time, format) } else { seconds(time) };

    let mut parts = vec![written(time)];
    if time > 0 {
        let tps = i18n::decimal(moves * 1000.0 / time as f64, if is_precise { 3 } else { 1 });
        parts.push(tr!("{tps} TPS", tps = tps));
    }
    if pause > 0 {
        // Translators: the time that a player spent looking or thinking, such as "0.6 s"
        parts.push(tr!("{time} in pauses", time = written(pause)));
    }
    parts.join(" · ")
}

/// What to make of the extra moves in a solve's parts.
pub fn conclusion(review: &Review) -> String {
    if review.is_shortest {
        return tr!("No way is shorter: the extra moves in one part saved as many in another.");
    }
    causes(review.execution(), review.plan())
}

/// Where extra moves came from: from the steps, or from the choice of them.
pub fn causes(execution: usize, plan: usize) -> String {
    let mut sentences = Vec::new();
    if execution > 0 {
        sentences.push(ntr!(
            "Doing the same steps perfectly would save {n} move.",
            "Doing the same steps perfectly would save {n} moves.",
            execution
        ));
    }
    if plan > 0 {
        sentences.push(ntr!(
            "Planning more tiles at once would save {n} move.",
            "Planning more tiles at once would save {n} moves.",
            plan
        ));
    }
    sentences.join(" ")
}

/// The one thing that a player should hear about a solve, if there is any.
pub fn verdict(review: &Review) -> Option<String> {
    if review.is_shortest {
        return Some(tr!("No solution is shorter than yours"));
    }
    if let Some(&(split, step)) = review.costliest().first() {
        // Translators: the part is such as "Row 1" or "Tiles 3 and 4"
        return Some(ntr!(
            "{part}: you took {n} move, where {par} would do.",
            "{part}: you took {n} moves, where {par} would do.",
            step.moves.len(),
            part = step_name(split, step),
            par = step.par(),
        ));
    }

    if review.splits.iter().all(|split| split.grade.is_some()) && !review.splits.is_empty() {
        return Some(tr!("Every step took the fewest moves, or nearly."));
    }

    let (split, pause) = review.longest_pause()?;
    // Translators: the part is such as "Row 1", and the time such as "2.3 s"
    Some(tr!(
        "{part}: your longest pause was here, {time}.",
        part = translate(&split.stage),
        time = seconds(pause.time),
    ))
}
