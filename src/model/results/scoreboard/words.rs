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
    /// The average and its `solves`, a line each with the solve's marks and its shuffle.
    pub fn text(&self, average: &Average, solves: &[Solve]) -> String {
        let mut lines = vec![
            format!("Quinze · {}", figures::category_name(self.category)),
            format!("{}: {}", average.pick.name(), self.figures_line(average.score, None)),
        ];

        for (number, (solve, is_dropped)) in (1..).zip(solves.iter().zip(self.dropped(average))) {
            let dropped = if is_dropped { Some(average.pick.measure) } else { None };
            let mut parts = vec![self.figures_line(solve.sample().into(), dropped)];
            parts.extend(figures::remarks(solve, TimeFormat::Seconds));
            if let [puzzle] = &solve.puzzles[..] {
                parts.push(puzzle.start().to_string());
            }
            lines.push(format!("{number}. {}", parts.join(" · ")));
        }
        lines.join("\n")
    }

    /// A figure that the average drops is in brackets, as speed solvers write it.
    fn figures_line(&self, score: Score, dropped: Option<Measure>) -> String {
        if score == Score::Dnf {
            return if dropped.is_some() {
                format!("({})", figures::dnf())
            } else {
                figures::dnf()
            };
        }

        let mut cells = Vec::new();
        for &measure in self.measures().iter() {
            let mut figure = figures::score(score, measure, TimeFormat::Seconds);
            if dropped == Some(measure) {
                figure = format!("({figure})");
            }
            cells.push(format!("{} {figure}", figures::measure_name(measure)));
        }
        cells.join(" · ")
    }
}
