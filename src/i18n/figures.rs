//! Categories, solves and averages in words, for the window and the command line.

use engine::average::{self, Figures, Measure, Sample, Score, Trim};
use engine::level::Level;
use engine::{Category, Device, GameTypeRef, Millis, Setup, Size, Solve, TimeFormat};
use solver::Solution;
use store::Entry;

use crate::i18n::{self, NO_VALUE, translate};

pub fn board_name(setup: &Setup) -> String {
    type_and_size(setup.game_type, setup.size)
}

fn type_and_size(game_type: GameTypeRef, size: Size) -> String {
    // Translators: A game type and a size, such as "Classic 4×4".
    tr!("{name} {size}", name = translate(&game_type.name()), size = i18n::size(size))
}

/// Names the mode even if it is the usual one, for text that is read outside the app.
pub fn category_name(category: Category) -> String {
    let mut parts = vec![
        translate(&category.game_type.name()),
        i18n::size(category.size),
        translate(&category.mode.name()),
    ];
    parts.extend(what_tiles_show(category));
    parts.join(" · ")
}

/// The board, and only what sets the category apart from an ordinary game on it.
pub fn short_category_name(category: Category) -> String {
    let mut parts = vec![type_and_size(category.game_type, category.size)];
    if let Some(label) = category.mode.label() {
        parts.push(translate(&label));
    }
    parts.extend(what_tiles_show(category));
    parts.join(" · ")
}

/// Plain numbers need no words.
fn what_tiles_show(category: Category) -> Vec<String> {
    let mut parts = Vec::new();
    if let Some(label) = category.display.label() {
        parts.push(translate(&label));
    }
    if category.picture {
        parts.push(tr!("Picture Games"));
    }
    parts
}

pub fn level_name(level: Level) -> String {
    tr!("Level {number}", number = level.number)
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
    let mut marks = Vec::new();
    if solve.marks.practice {
        marks.push(("practice", ptr!("solve", "Practice")));
    }
    if solve.marks.paused {
        marks.push(("paused", ptr!("solve", "Paused")));
    }
    if solve.marks.peeked {
        marks.push(("peeked", ptr!("solve", "Peeked")));
    }
    if solve.marks.random_missing {
        marks.push(("random_missing", ptr!("solve", "Random missing tile")));
    }
    marks.into_iter()
}

/// The names of a solve's [`marks`], and its memo time.
pub fn remarks(solve: &Solve, format: TimeFormat) -> Vec<String> {
    let mut remarks: Vec<String> = marks(solve).map(|(_, name)| name).collect();
    if let Some(time) = solve.memo_time {
        remarks.push(memo(time, format));
    }
    remarks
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
pub fn cells(result: Option<Score>, format: TimeFormat) -> [String; 3] {
    Measure::ALL.map(|measure| match result {
        Some(result) => score(result, measure, format),
        None => NO_VALUE.to_owned(),
    })
}

pub fn score(score: Score, measure: Measure, format: TimeFormat) -> String {
    match score {
        Score::Finished(figures) => cell(figures, measure, format),
        Score::Dnf => dnf(),
    }
}

pub fn cell(figures: Figures, measure: Measure, format: TimeFormat) -> String {
    match (measure, figures.moves) {
        (Measure::Time, _) => i18n::time(figures.time, format),
        (Measure::Tps, _) => i18n::tps(figures.tps),
        (Measure::Moves, Some(moves)) if moves.fract() == 0.0 => i18n::decimal(moves, 0),
        (Measure::Moves, Some(moves)) => i18n::decimal(moves, 1),
        (Measure::Moves, None) => NO_VALUE.to_owned(),
    }
}

/// The figure that `category` ranks by, for a column that holds times as well as move counts.
pub fn ranked_figure(figures: Figures, category: Category, format: TimeFormat) -> String {
    let measure = category.mode.ranks_by();
    let figure = cell(figures, measure, format);
    match figures.moves {
        Some(moves) if measure == Measure::Moves => {
            ntr!("{n} move", "{n} moves", moves.ceil() as usize, n = figure)
        }
        _ => figure,
    }
}

/// Returns the `preferred` format, or milliseconds if two of the `times` differ but would read alike.
pub fn distinguishing_format(
    times: impl IntoIterator<Item = Millis>,
    preferred: TimeFormat,
) -> TimeFormat {
    let mut times: Vec<Millis> = times.into_iter().collect();
    times.sort_unstable();
    times.dedup();
    let read_alike = |pair: &[Millis]| preferred.format(pair[0]) == preferred.format(pair[1]);
    if times.windows(2).any(read_alike) { TimeFormat::Milliseconds } else { preferred }
}

/// Writes a round time exactly, but without needless zeros: `0:20`, `0:03.5`.
pub fn round_time(time: Millis, preferred: TimeFormat) -> String {
    let exact = if preferred == TimeFormat::Seconds { preferred } else { TimeFormat::Milliseconds };
    let text = i18n::time(time, exact);
    let without_zeros = text.trim_end_matches('0');
    without_zeros.trim_end_matches(|mark: char| !mark.is_ascii_digit()).to_owned()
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

/// A span of 1 is a single solve.
pub fn short_average_name(span: usize) -> String {
    match span {
        // Translators: one solve, as opposed to an average; a short row title
        1 => tr!("Single"),
        // Translators: speed solvers’ short form of "average of 5", "of 12" and so on
        _ => tr!("ao{count}", count = span),
    }
}

/// Says why an average is not the plain mean of its solves.
pub fn trim_note(trim: Trim) -> String {
    match trim {
        Trim::One => tr!("An average leaves out its best and its worst solve."),
        Trim::FivePercent => {
            tr!("An average leaves out the best and the worst 5 percent of its solves.")
        }
    }
}

/// A solve that stands out among some attempts.
pub struct Single {
    pub json_key: &'static str,
    pub name: String,
    /// Its index in the attempts, if there is such a solve.
    pub index: Option<usize>,
}

pub fn singles(samples: &[Sample]) -> [Single; 5] {
    let single = |json_key, name, index| Single { json_key, name, index };
    [
        single("single", tr!("Last solve"), samples.len().checked_sub(1)),
        single("best_time", tr!("Best time"), average::best_solve(samples, Measure::Time)),
        single("best_moves", tr!("Fewest moves"), average::best_solve(samples, Measure::Moves)),
        single("worst_time", tr!("Worst time"), average::worst_solve(samples, Measure::Time)),
        single("worst_moves", tr!("Most moves"), average::worst_solve(samples, Measure::Moves)),
    ]
}

/// A number of moves beside the fewest that would have done, as far as that is known.
pub fn against_optimum(moves: u32, optimum: Option<&Solution>) -> String {
    let Some(best) = optimum else { return ntr!("{n} move", "{n} moves", moves) };
    let low = best.lower_bound;
    let high = best.moves.len().min(moves as usize);
    if low >= high {
        return against_proved_optimum(moves, high);
    }
    ntr!(
        "{n} move; the shortest way has {low} to {high}",
        "{n} moves; the shortest way has {low} to {high}",
        moves,
        low = low,
        high = high,
    )
}

pub fn against_proved_optimum(moves: u32, optimum: usize) -> String {
    ntr!(
        "{n} move; the shortest way has {optimum}",
        "{n} moves; the shortest way has {optimum}",
        moves,
        optimum = optimum
    )
}
