//! Averages in words: their names, and their text for a forum or a chat.

use engine::average::{Measure, Score};
use engine::{Solve, TimeFormat};

use super::scores::{Average, Mark, Pick, Scores};
use crate::i18n::figures;

impl Pick {
    pub fn name(self) -> String {
        match (self.is_best, self.span) {
            (false, 1) => tr!("Last solve"),
            (true, 1) => tr!("Best solve"),
            (false, span) => figures::average_name(span),
            (true, span) => tr!("Best average of {count}", count = span),
        }
    }
}

impl Mark {
    /// An arrow points the way that the figure went, so a better time has one that points down.
    pub fn sign(self, measure: Measure) -> char {
        let more_is_better = measure == Measure::Tps;
        match (self, more_is_better) {
            (Self::Record, _) => '★',
            (Self::Better, true) | (Self::Worse, false) => '▴',
            (Self::Better, false) | (Self::Worse, true) => '▾',
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Better => ptr!("average", "better"),
            Self::Worse => ptr!("average", "worse"),
            Self::Record => ptr!("average", "record"),
        }
    }
}

impl Average {
    pub fn figure(&self, format: TimeFormat) -> String {
        figures::score(self.score, self.pick.measure, format)
    }

    /// Its name with its figure.
    pub fn title(&self, format: TimeFormat) -> String {
        format!("{}: {}", self.pick.name(), self.figure(format))
    }
}

impl Scores {
    /// The average and its `solves`, a line each with the shuffle. Dropped figures are in brackets,
    /// as speed solvers write them.
    pub fn text(&self, average: &Average, solves: &[Solve]) -> String {
        let line = |score: Score, dropped: Option<Measure>| {
            let cell = |&measure: &Measure| {
                let figure = figures::score(score, measure, TimeFormat::Seconds);
                let figure = if dropped == Some(measure) { format!("({figure})") } else { figure };
                format!("{} {figure}", figures::measure_name(measure))
            };
            match (score, dropped) {
                (Score::Dnf, None) => figures::dnf(),
                (Score::Dnf, Some(_)) => format!("({})", figures::dnf()),
                _ => self.measures().iter().map(cell).collect::<Vec<_>>().join(" · "),
            }
        };
        let mut lines = vec![
            format!("Quinze · {}", figures::category_name(self.category)),
            format!("{}: {}", average.pick.name(), line(average.score, None)),
        ];
        for (number, (solve, is_dropped)) in (1..).zip(solves.iter().zip(self.dropped(average))) {
            let figures = line(solve.sample().into(), is_dropped.then_some(average.pick.measure));
            lines.push(match &solve.puzzles[..] {
                [puzzle] => format!("{number}. {figures} · {}", puzzle.start()),
                _ => format!("{number}. {figures}"),
            });
        }
        lines.join("\n")
    }
}
