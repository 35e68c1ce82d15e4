//! The figures of a whole replay, in words.

use engine::average::{Figures, Measure};
use engine::link::Puzzle;
use engine::{Millis, Solve, TimeFormat};

use super::timeline::Timeline;
use crate::i18n::{self, figures};

/// Tenths of a second say too little about a solve that is faster than this.
const FAST: Millis = 10_000;

pub struct Totals {
    /// What the figures are of. It is empty for a single puzzle.
    pub heading: String,
    pub figures: Vec<(Measure, String)>,
    /// The memo time, the solve's marks, and whether it is unsolved.
    pub remarks: String,
    /// The format of the times.
    pub format: TimeFormat,
}

impl Totals {
    /// An average has its average, and anything else the sum of its puzzles.
    pub fn of(timeline: &Timeline, preferred: TimeFormat) -> Self {
        let replay = timeline.replay();
        let average = replay.average();
        let result: Figures = average.unwrap_or_else(|| replay.total().into());
        let heading = if average.is_some() {
            figures::average_name(replay.solves().len())
        } else if replay.puzzles().len() > 1 {
            tr!("Total")
        } else {
            String::new()
        };

        let needs_thousandths = average.is_some() || result.time < FAST;
        let format = match preferred {
            TimeFormat::Tenths | TimeFormat::WholeSeconds if needs_thousandths => {
                TimeFormat::Milliseconds
            }
            _ => preferred,
        };
        let measures = if timeline.is_timed() { &Measure::ALL[..] } else { &[Measure::Moves] };
        let figures = measures.iter().map(|&it| (it, figures::cell(result, it, format))).collect();

        let memo_time = if average.is_some() { None } else { replay.first().memo };
        let solve = Solve { marks: timeline.marks, memo_time, ..Solve::default() };
        let mut remarks = figures::remarks(&solve, format);
        if !timeline.is_solved() {
            remarks.insert(0, tr!("Not solved"));
        }
        Self { heading, figures, remarks: remarks.join(" · "), format }
    }

    /// The figures of one of several puzzles, but for its time.
    pub fn line(puzzle: &Puzzle, format: TimeFormat) -> String {
        let mut parts = vec![
            ntr!("{n} move", "{n} moves", puzzle.recording.moves().len()),
            tr!("{tps} TPS", tps = i18n::tps(puzzle.sample().tps())),
        ];
        parts.extend(puzzle.memo.map(|memo| figures::memo(memo, format)));
        parts.join(" · ")
    }
}
