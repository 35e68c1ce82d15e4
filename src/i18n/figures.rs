//! The rows of the statistics table, and figures in words, for the window and the command line.

use engine::average::{Figures, Measure, Sample, Score, Summary};
use engine::{Category, Device, Millis, Setup, Solve, TimeFormat};
use solver::Solution;
use store::Entry;

use crate::i18n::{self, NO_VALUE};

pub fn board_name(setup: &Setup) -> String {
    let name = i18n::translate(&setup.game_type.name());
    // Translators: A game type and a size, such as "Classic 4×4".
    tr!("{name} {size}", name = name, size = i18n::size(setup.size))
}

pub fn category_name(category: Category) -> String {
    let Category { game_type, mode, display, size, picture } = category;
    let mut parts =
        vec![i18n::translate(&game_type.name()), i18n::size(size), i18n::translate(&mode.name())];
    parts.extend(display.label().map(|label| i18n::translate(&label)));
    parts.extend(picture.then(|| tr!("Picture Games")));
    parts.join(" · ")
}

pub fn device_name(device: Device) -> String {
    match device {
        Device::Mouse => tr!("Mouse"),
        Device::Keyboard => tr!("Keyboard"),
        Device::Touch => tr!("Touch"),
    }
}

pub fn measure_name(measure: Measure) -> String {
    match measure {
        Measure::Time => tr!("Time"),
        Measure::Moves => tr!("Moves"),
        Measure::Tps => tr!("TPS"),
    }
}

/// Time, moves and TPS on one line.
pub fn line(time: Millis, moves: u32, format: TimeFormat) -> String {
    ntr!(
        "{time} · {n} move · {tps} TPS",
        "{time} · {n} moves · {tps} TPS",
        moves,
        time = i18n::time(time, format),
        tps = i18n::tps(engine::tps(moves, time)),
    )
}

pub fn memo(time: Millis, format: TimeFormat) -> String {
    // Translators: the part of a blindfold solve’s time that went on memorizing
    tr!("Memo {time}", time = i18n::time(time, format))
}

/// What sets a solve apart: each mark's key in JSON, and its name.
pub fn marks(solve: &Solve) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let marks = [
        solve.marks.practice.then(|| ("practice", ptr!("solve", "Practice"))),
        solve.marks.paused.then(|| ("paused", ptr!("solve", "Paused"))),
        solve.marks.peeked.then(|| ("peeked", ptr!("solve", "Peeked"))),
        (solve.marks.random_missing)
            .then(|| ("random_missing", ptr!("solve", "Random missing tile"))),
    ];
    marks.into_iter().flatten()
}

/// The names of a solve's [`marks`], and its memo time.
pub fn remarks(solve: &Solve, format: TimeFormat) -> Vec<String> {
    let names = marks(solve).map(|(_, name)| name);
    names.chain(solve.memo_time.map(|time| memo(time, format))).collect()
}

/// A solve's move count, with the optimum beside it if that is known.
pub fn moves(entry: &Entry) -> String {
    match (entry.moves, entry.optimum) {
        // Translators: a solve’s moves, and the fewest that would have done
        (Some(moves), Some(optimum)) => {
            tr!("{moves} / {optimum}", moves = moves, optimum = optimum)
        }
        (Some(moves), None) => moves.to_string(),
        (None, _) => NO_VALUE.to_owned(),
    }
}

pub fn dnf() -> String {
    // Translators: speed solvers’ short form of "did not finish"
    tr!("DNF")
}

/// Time, moves and TPS.
pub fn cells(score: Option<Score>, format: TimeFormat) -> [String; 3] {
    Measure::ALL.map(|measure| {
        score.map_or_else(|| NO_VALUE.to_owned(), |it| self::score(it, measure, format))
    })
}

pub fn score(score: Score, measure: Measure, format: TimeFormat) -> String {
    score.figures().map_or_else(dnf, |figures| cell(figures, measure, format))
}

pub fn cell(figures: Figures, measure: Measure, format: TimeFormat) -> String {
    let moves = |moves: f64| i18n::decimal(moves, if moves.fract() == 0.0 { 0 } else { 1 });
    match measure {
        Measure::Time => i18n::time(figures.time, format),
        Measure::Moves => figures.moves.map_or_else(|| NO_VALUE.to_owned(), moves),
        Measure::Tps => i18n::tps(figures.tps),
    }
}

pub fn solves(count: usize) -> String {
    ntr!("{n} solve", "{n} solves", count, n = i18n::count(count))
}

/// The number of solves, and that of the DNFs if there are any.
pub fn attempts(finished: usize, dnfs: usize) -> String {
    match dnfs {
        0 => solves(finished),
        _ => format!("{} · {}", solves(finished), dnf_count(dnfs)),
    }
}

pub fn dnf_count(count: usize) -> String {
    ntr!("{n} DNF", "{n} DNFs", count, n = i18n::count(count))
}

pub fn average_name(span: usize) -> String {
    // Translators: the average of the last 5, 12, 25 or more solves
    tr!("Average of {count}", count = span)
}

/// A solve that stands out: its key in JSON, its name, and its index in the samples.
pub type Single = (&'static str, String, Option<usize>);

pub fn singles(summary: &Summary, samples: &[Sample]) -> [Single; 5] {
    [
        ("single", tr!("Last solve"), samples.len().checked_sub(1)),
        ("best_time", tr!("Best time"), summary.best_time),
        ("best_moves", tr!("Fewest moves"), summary.best_moves),
        ("worst_time", tr!("Worst time"), summary.worst_time),
        ("worst_moves", tr!("Most moves"), summary.worst_moves),
    ]
}

/// A number of moves beside the fewest that would have done, as far as that is known.
pub fn against_optimum(moves: u32, optimum: Option<&Solution>) -> String {
    let Some(best) = optimum else { return ntr!("{n} move", "{n} moves", moves) };
    let (low, high) = (best.lower_bound, best.moves.len().min(moves as usize));
    match low >= high {
        true => ntr!(
            "{n} move; the optimum is {optimum}",
            "{n} moves; the optimum is {optimum}",
            moves,
            optimum = high
        ),
        false => ntr!(
            "{n} move; the optimum is {low} to {high}",
            "{n} moves; the optimum is {low} to {high}",
            moves,
            low = low,
            high = high,
        ),
    }
}
