//! A category's level in words: where the player stands, the next target, and what to work on.

use engine::average::Figures;
use engine::level::{LEVEL_SPAN, Ladder, Level, Weakness};
use engine::{Category, Millis, TimeFormat};

use crate::i18n::{self, figures};

#[derive(Clone, Debug, PartialEq)]
pub struct LevelReport {
    pub category: Category,
    pub title: String,
    /// How much of the way to the next level is done, from 0 to 1.
    pub progress: f64,
    pub target: String,
    /// Whether moves or speed is the weaker.
    pub advice: Option<String>,
}

impl LevelReport {
    /// `best` is the category's best average of 12, and `attempts` counts those of the current
    /// session. A mode without a clock has no levels.
    pub fn new(
        category: Category,
        best: Option<Figures>,
        attempts: usize,
        format: TimeFormat,
    ) -> Option<Self> {
        let ladder = Ladder::of(category)?;
        let Some(best) = best else {
            return Some(Self::before_first_level(category, attempts));
        };

        let level = ladder.level(best.time);
        // A blindfold time is mostly memorising, which says nothing of moves or speed.
        let advice = if category.mode.has_memo() { None } else { advice(ladder, best) };
        Some(Self {
            category,
            title: figures::level_name(level),
            progress: level.progress,
            target: target(level, best.time, format),
            advice,
        })
    }

    fn before_first_level(category: Category, attempts: usize) -> Self {
        let target = match LEVEL_SPAN.saturating_sub(attempts) {
            0 => tr!("You get a level for 12 games in a row with at most one left unfinished."),
            missing => ntr!(
                "{n} more solve gives you your first level.",
                "{n} more solves give you your first level.",
                missing
            ),
        };
        Self {
            category,
            title: tr!("Your First Level"),
            progress: attempts.min(LEVEL_SPAN - 1) as f64 / LEVEL_SPAN as f64,
            target,
            advice: None,
        }
    }
}

fn target(level: Level, best: Millis, format: TimeFormat) -> String {
    let Some(target) = level.target else {
        let best = i18n::time(best, format);
        return tr!("This is the top level. Your best average of 12 is {best}.", best = best);
    };

    tr!(
        "For level {next}, average under {target} over 12 solves. Your best so far is {best}.",
        next = level.number + 1,
        target = figures::round_time(target, format),
        best = i18n::time(best, figures::distinguishing_format([target, best], format)),
    )
}

fn advice(ladder: Ladder, best: Figures) -> Option<String> {
    let moves = best.moves?.round() as usize;
    let typical = ladder.typical_moves(best.time);
    Some(match ladder.weakness(best)? {
        Weakness::Moves => ntr!(
            "Work on fewer moves: you take {n} move, and others with your time take about {typical}.",
            "Work on fewer moves: you take {n} moves, and others with your time take about {typical}.",
            moves,
            typical = typical
        ),
        Weakness::Speed => ntr!(
            "Work on speed: you take only {n} move, and others with your time take about {typical}.",
            "Work on speed: you take only {n} moves, and others with your time take about {typical}.",
            moves,
            typical = typical
        ),
        Weakness::Neither => ntr!(
            "Your moves and speed are in balance: you take {n} move, much like others with your time.",
            "Your moves and speed are in balance: you take {n} moves, much like others with your time.",
            moves
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(best: Option<(Millis, f64)>, attempts: usize) -> LevelReport {
        let best = best.map(|(time, moves)| Figures { time, moves: Some(moves), tps: None });
        LevelReport::new(Category::default(), best, attempts, TimeFormat::Tenths).unwrap()
    }

    #[test]
    fn the_first_target_is_twelve_solves() {
        let report = report(None, 9);
        assert_eq!(report.target, "3 more solves give you your first level.");
        assert_eq!(report.progress, 0.75);
    }

    #[test]
    fn a_level_has_one_target_and_names_the_weakness() {
        let slow_hands = report(Some((23_456, 90.0)), 0);
        assert_eq!(slow_hands.title, "Level 5");
        assert_eq!(
            slow_hands.target,
            "For level 6, average under 0:20 over 12 solves. Your best so far is 0:23.4."
        );
        assert!(slow_hands.advice.unwrap().starts_with("Work on speed: you take only 90 moves"));

        let long_way = report(Some((3540, 200.0)), 0);
        assert!(
            long_way.target.ends_with("under 0:03.5 over 12 solves. Your best so far is 0:03.540.")
        );
        assert!(long_way.advice.unwrap().starts_with("Work on fewer moves"));
    }
}
