//! Tells the player how the game went: the success message, a challenge's splits, a wrong Check.

use std::cell::RefCell;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use engine::{Board, Game, Solve};
use gtk::glib::{self, clone};
use solver::Solution;

use super::counters::Counters;
use super::notice::{Notice, Tone};
use crate::figures;
use crate::i18n::translate;
use crate::model::history::Standing;
use crate::model::{AppModel, Phase, TaskSlot, search};

const OPTIMUM_TIME_LIMIT: Duration = Duration::from_secs(5);
const DISK_PATIENCE: Duration = Duration::from_secs(1);

struct Verdict {
    notice: Notice,
    counters: Counters,
    model: AppModel,
    /// The solve that the success message is about, and what has been learnt of it since.
    shown: RefCell<Option<(Solve, Option<Standing>)>>,
    announcing: TaskSlot,
    /// For a game without a clock: its start, and the shortest solution found for that.
    optimum: RefCell<Option<(Board, Solution)>>,
    optimum_search: TaskSlot,
}

pub fn install(notice: &Notice, counters: &Counters, model: &AppModel) {
    let verdict = Rc::new(Verdict {
        notice: notice.clone(),
        counters: counters.clone(),
        model: model.clone(),
        shown: RefCell::default(),
        announcing: TaskSlot::default(),
        optimum: RefCell::default(),
        optimum_search: TaskSlot::default(),
    });
    verdict.game_started();
    let game = &model.game;
    game.connect_started(clone!(
        #[weak]
        verdict,
        move |_| verdict.game_started()
    ));
    game.board().connect_moved(clone!(
        #[weak]
        verdict,
        move |_| verdict.tiles_moved()
    ));
    game.connect_next_puzzle(clone!(
        #[weak]
        verdict,
        move |game| verdict.show_split(&game.game())
    ));
    game.connect_check_failed(clone!(
        #[weak]
        notice,
        move |_| notice.post(Tone::Warning, &tr!("Not yet"), "")
    ));
    game.connect_phase_notify(clone!(
        #[weak]
        notice,
        move |game| {
            if game.phase() == Phase::Paused && notice.tone() == Some(Tone::Hint) {
                game.board().set_highlight(None);
                notice.clear();
            }
        }
    ));
    game.connect_solved(move |game| {
        let solve = game.game().solve();
        solve.into_iter().for_each(|solve| verdict.solved(solve));
    });
}

impl Verdict {
    fn game_started(self: &Rc<Self>) {
        let game = self.model.game.game().clone();
        let setup = game.setup();
        // The last result stays up while the player looks the next shuffle over.
        let shown = self.shown.borrow().as_ref().map(|(solve, _)| solve.category);
        let is_other_notice = self.notice.tone().is_some_and(|tone| tone != Tone::Success);
        if is_other_notice || shown != Some(setup.category()) {
            self.clear();
            if !setup.mode.is_plain() && game.phase() == engine::Phase::Ready {
                self.notice.post(
                    Tone::Info,
                    &translate(&setup.mode.name()),
                    &translate(&setup.mode.summary()),
                );
            }
        }
        self.optimum_search.stop();
        if !setup.mode.is_timed() {
            let (verdict, start) = (self.clone(), game.puzzles()[0].start().clone());
            self.optimum_search.start(async move {
                let solver = verdict.model.solver.clone();
                let found = search::solve(
                    solver,
                    start.clone(),
                    game.goal().clone(),
                    OPTIMUM_TIME_LIMIT,
                    |_| (),
                )
                .await;
                verdict.optimum.replace(found.map(|best| (start, best)));
                if verdict.model.game.phase() == Phase::Solved {
                    verdict.show_success();
                }
            });
        }
    }

    fn tiles_moved(&self) {
        // A split stays for the whole of the next puzzle, since a solver has no time to look.
        let is_split =
            self.notice.tone() == Some(Tone::Info) && self.model.game.game().current_puzzle() > 0;
        if (self.notice.tone().is_some() || self.shown.borrow().is_some()) && !is_split {
            self.clear();
        }
    }

    fn clear(&self) {
        self.notice.clear();
        self.shown.take();
        self.announcing.stop();
        self.counters.set_averages(None);
    }

    fn show_split(&self, game: &Game) {
        let done = &game.puzzles()[..game.current_puzzle()];
        let [earlier @ .., last] = done else { return };
        let time = last.end_time() - earlier.last().map_or(0, engine::Recording::end_time);
        let title = tr!(
            "Puzzle {number} of {total} solved",
            number = done.len(),
            total = game.puzzles().len()
        );
        self.notice.post(Tone::Info, &title, &self.figures(time, last.moves().len() as u32));
    }

    /// Announces the solve once it is on disk, so that a crash cannot take back what the player
    /// has seen. Only a slow or failing disk gets the message out sooner.
    fn solved(self: &Rc<Self>, solve: Solve) {
        let stored = self.model.history.record(solve.clone());
        self.shown.replace(Some((solve, None)));
        let verdict = self.clone();
        self.announcing.start(async move {
            let mut stored = pin!(stored);
            let standing = match glib::future_with_timeout(DISK_PATIENCE, &mut stored).await {
                Ok(standing) => standing,
                Err(_) => {
                    verdict.show_success();
                    stored.await
                }
            };
            if let Some((_, known)) = &mut *verdict.shown.borrow_mut() {
                *known = standing;
            }
            verdict.counters.set_averages(
                standing.and_then(|known| Some((known.average_of_5?, known.average_of_12))),
            );
            verdict.show_success();
        });
    }

    fn show_success(&self) {
        let Some((solve, standing)) = &*self.shown.borrow() else { return };
        let timed = solve.category.mode.is_timed();
        let title = match standing {
            Some(Standing { best_time: true, .. }) if timed => tr!("Solved! New best time"),
            Some(Standing { best_moves: true, .. }) => tr!("Solved! Fewest moves yet"),
            _ => tr!("Solved!"),
        };
        let body = if timed {
            self.figures(solve.time, solve.moves.unwrap_or(0))
        } else {
            self.score(solve, *standing)
        };
        self.notice.post(Tone::Success, &title, &body);
    }

    fn figures(&self, time: engine::Millis, moves: u32) -> String {
        figures::line(time, moves, self.model.preferences.time_format())
    }

    /// The move count against the optimum, which also goes into the history once it is proved.
    fn score(&self, solve: &Solve, standing: Option<Standing>) -> String {
        let optimum = self.optimum.borrow();
        let of_this_solve = optimum.as_ref().filter(|(start, _)| start == solve.puzzles[0].start());
        match of_this_solve.map(|(_, best)| best) {
            Some(best) if best.optimal => {
                if let Some(standing) = standing {
                    self.model.history.set_optimum(standing.id, best.moves.len() as u32);
                }
                ntr!(
                    "{n} move; the optimum is {optimum}",
                    "{n} moves; the optimum is {optimum}",
                    solve.moves.unwrap_or(0),
                    optimum = best.moves.len()
                )
            }
            Some(best) => ntr!(
                "{n} move; the optimum is {low} to {high}",
                "{n} moves; the optimum is {low} to {high}",
                solve.moves.unwrap_or(0),
                low = best.lower_bound,
                high = best.moves.len().min(solve.moves.unwrap_or(0) as usize),
            ),
            None => ntr!("{n} move", "{n} moves", solve.moves.unwrap_or(0)),
        }
    }
}
