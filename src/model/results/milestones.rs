//! Tells the player when a solve has reached a level or made a best average.

use std::cell::Cell;

use engine::average::Measure;
use gtk::glib;
use store::{SolveId, Store};

use super::sources::Sources;
use crate::i18n::figures;
use crate::model::play::current_game::CurrentGame;
use crate::model::preferences::key;

/// Looks at each solve of `current` once it is stored.
pub fn follow(current: &CurrentGame, sources: &Sources) {
    let sources = sources.clone();
    let last_seen = Cell::new(None);
    current.connect_result_changed(move |current| {
        let Some(result) = current.result_in_view() else { return };
        let Some(standing) = result.standing else { return };
        if last_seen.replace(Some(standing.id)) != Some(standing.id) {
            let measure = result.solve.category.mode.ranks_by();
            glib::spawn_future_local(announce(sources.clone(), standing.id, measure));
        }
    });
}

async fn announce(sources: Sources, id: SolveId, measure: Measure) {
    let trim = sources.trim();
    let read = move |store: &Store| store.milestones(id, trim);
    // The window reports a failing history by itself.
    let Ok(milestones) = sources.history.read(read).await else { return };

    let mut news = Vec::new();
    if let Some(level) = milestones.level
        && sources.shows_levels()
    {
        news.push(tr!("Level {number} reached!", number = level.number));
    }

    // Averages are for the players who have asked to see their session.
    if sources.preferences.get(key::SHOW_SESSION) && !milestones.best_averages.is_empty() {
        let mut averages = Vec::new();
        for (span, average) in milestones.best_averages {
            let figure = figures::cell(average, measure, sources.time_format());
            averages.push(format!("{} {figure}", figures::short_average_name(span)));
        }
        news.push(tr!("New best average: {averages}", averages = averages.join(" · ")));
    }

    if !news.is_empty() {
        sources.messages.praise(&news.join(" "));
    }
}

#[cfg(test)]
mod tests {
    use engine::Solve;

    use super::*;
    use crate::model::preferences::PlayStyle;
    use crate::model::support::messages::Post;
    use crate::model::support::testing::run;

    /// Plays solves of so many seconds, and returns what the player is told after the last.
    async fn news_after(sources: &Sources, seconds: &[u64]) -> Option<String> {
        let mut id = SolveId::default();
        for seconds in seconds {
            let solve = Solve { time: seconds * 1000, moves: Some(90), ..Solve::default() };
            id = sources.history.write(move |store| store.add(&solve)).await.unwrap();
        }
        announce(sources.clone(), id, Measure::Time).await;
        match sources.messages.take().pop()? {
            Post::Praise(text) => Some(text),
            _ => panic!("a milestone should be praised"),
        }
    }

    #[test]
    fn a_level_is_announced_once_and_never_in_the_relaxed_style() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            assert_eq!(news_after(&sources, &[31; 11]).await, None);
            assert_eq!(news_after(&sources, &[31]).await.unwrap(), "Level 4 reached!");
            assert_eq!(news_after(&sources, &[1]).await, None);
            assert_eq!(news_after(&sources, &[1]).await.unwrap(), "Level 5 reached!");
            assert_eq!(news_after(&sources, &[1, 1]).await, None);

            sources.preferences.set_play_style(PlayStyle::Relaxed);
            assert_eq!(news_after(&sources, &[1]).await, None);
        });
    }

    #[test]
    fn a_best_average_is_announced_only_if_it_lies_within_one_session() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            sources.preferences.set(key::SHOW_SESSION, true);
            assert_eq!(news_after(&sources, &[30, 30, 10, 10, 10]).await, None);
            sources.history.write(|store| store.start_session(Default::default())).await.unwrap();
            assert_eq!(news_after(&sources, &[10, 10]).await, None);

            // The five solves of 10 s in a row were no average, so 12 s is the best so far.
            let news = news_after(&sources, &[13, 13, 13]).await;
            assert_eq!(news.unwrap(), "New best average: ao5 0:12.0");
        });
    }
}
