//! The rows of the statistics table, and figures in words, for the window and the command line.

use engine::average::{Figures, Sample, Summary};
use engine::{Millis, Setup, TimeFormat};
use store::Entry;

use crate::i18n::{self, NO_VALUE};

pub fn board_name(setup: &Setup) -> String {
    let name = i18n::translate(&setup.game_type.name());
    // Translators: A game type and a size, such as "Classic 4×4".
    tr!("{name} {size}", name = name, size = i18n::size(setup.size))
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

/// Time, moves and TPS.
pub fn cells(figures: Option<Figures>, format: TimeFormat) -> [String; 3] {
    let moves = |moves: f64| i18n::decimal(moves, if moves.fract() == 0.0 { 0 } else { 1 });
    [
        figures.map_or_else(|| NO_VALUE.to_owned(), |figures| i18n::time(figures.time, format)),
        figures.and_then(|figures| figures.moves).map_or_else(|| NO_VALUE.to_owned(), moves),
        i18n::tps(figures.and_then(|figures| figures.tps)),
    ]
}

pub fn solves(count: usize) -> String {
    ntr!("{n} solve", "{n} solves", count, n = i18n::count(count))
}

pub fn average_name(span: usize) -> String {
    // Translators: the average of the last 5, 12, 50 or 100 solves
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
