//! A result in words.

use engine::{Ranking, Solve};

use crate::i18n::{self, figures};
use crate::model::history::Standing;
use crate::model::play::current_game::GameResult;
use crate::model::play::daily::DailyLog;
use crate::model::preferences::{Preferences, Showing, key};

pub fn headline(solve: &Solve) -> String {
    if solve.dnf { tr!("Not solved") } else { tr!("Solved!") }
}

/// Whether this is the solve that counts for a daily puzzle's day.
pub fn is_daily_win(solve: &Solve) -> bool {
    solve.daily.is_some() && !solve.marks.practice && !solve.dnf
}

/// The line under the headline.
pub fn summary(result: &GameResult, preferences: &Preferences) -> String {
    let solve = &result.solve;
    // The moves are the whole point of such a game, so they show whatever the preferences say.
    if solve.category.mode.rules().ranking == Ranking::Moves {
        return figures::against_optimum(solve.moves.unwrap_or(0), result.optimum.as_ref());
    }
    figures_switched_on(solve, preferences)
}

pub fn figures_switched_on(solve: &Solve, preferences: &Preferences) -> String {
    let format = preferences.get(key::TIME_FORMAT);
    let is_timed = solve.category.mode.is_timed();
    let is_on = |key| preferences.get::<Showing>(key) != Showing::Never;

    let mut parts = Vec::new();
    if is_timed && is_on(key::SHOW_TIME) {
        parts.push(i18n::time(solve.time, format));
    }
    if let Some(moves) = solve.moves
        && is_on(key::SHOW_MOVES)
    {
        parts.push(ntr!("{n} move", "{n} moves", moves));
    }
    if is_timed && is_on(key::SHOW_TPS) {
        parts.push(tr!("{tps} TPS", tps = i18n::tps(solve.sample().tps())));
    }
    if let Some(memo) = solve.memo_time
        && is_on(key::SHOW_TIME)
    {
        parts.push(figures::memo(memo, format));
    }
    parts.join(" · ")
}

/// What makes this solve special, if anything does.
pub fn distinction(result: &GameResult, daily: &DailyLog) -> Option<String> {
    if is_daily_win(&result.solve) {
        return daily.streak_in_words();
    }
    match result.standing? {
        Standing { is_first: true, .. } => Some(tr!("Your first solve!")),
        Standing { best_time: true, .. } => Some(tr!("New best time")),
        Standing { best_moves: true, .. } => Some(tr!("Fewest moves yet")),
        _ => None,
    }
}

/// The sentence under the distinction.
pub fn comment(result: &GameResult) -> Option<String> {
    let is_first = result.standing.is_some_and(|standing| standing.is_first);
    if is_first && result.solve.daily.is_none() {
        return Some(tr!("Every tile is in its place. Well done!"));
    }
    daily_optimum(result)
}

/// Sets a daily puzzle against its optimum, once that is proved.
fn daily_optimum(result: &GameResult) -> Option<String> {
    let best = result.optimum.as_ref()?;
    if result.solve.daily.is_none() || !best.optimal {
        return None;
    }

    let fewest = best.moves.len() as u32;
    if result.solve.moves == Some(fewest) {
        return Some(tr!("No solution is shorter than yours"));
    }
    Some(ntr!("The shortest solution has {n} move", "The shortest solution has {n} moves", fewest))
}
