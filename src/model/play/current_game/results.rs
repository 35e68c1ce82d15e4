//! Stores the result of a game, and learns how good it was.

use std::rc::Rc;
use std::time::Duration;

use engine::{Phase, Ranking, Solve};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::{Solution, optimal};

use super::{CurrentGame, GameResult, Services};
use crate::model::history::Standing;
use crate::model::preferences::key;
use crate::model::support::search;
use crate::model::support::signals::publish;

const OPTIMUM_TIME_LIMIT: Duration = Duration::from_secs(5);

type Search = glib::JoinHandle<Option<Solution>>;

impl CurrentGame {
    /// The last game that ended.
    pub fn last_solve(&self) -> Option<Rc<Solve>> {
        let result = self.imp().result.borrow();
        Some(result.as_ref()?.solve.clone())
    }

    /// The last result, until another game is begun or another category is dealt.
    pub fn result_in_view(&self) -> Option<GameResult> {
        let imp = self.imp();
        if imp.is_result_in_view.get() { imp.result.borrow().clone() } else { None }
    }

    pub(super) fn put_result_away_if_outdated(&self) {
        let game = self.game();
        let category_of_result = self.last_solve().map(|solve| solve.category);
        if game.game().is_under_way() || category_of_result != Some(game.setup().category()) {
            self.imp().is_result_in_view.set(false);
        }
    }

    /// A game that ranks by moves is searched while it is played, so that its optimum is ready.
    pub(super) fn search_for_optimum_early(&self) {
        if let Some(unwanted) = self.imp().optimum_search.take() {
            unwanted.abort();
        }
        if self.game().setup().mode.rules().ranking == Ranking::Moves {
            self.imp().optimum_search.replace(Some(self.search_for_optimum()));
        }
    }

    /// The work goes on to its end, however soon the next game starts.
    pub(super) fn store_result(&self) {
        let imp = self.imp();
        let Services { history, preferences, .. } = self.services();
        let Some(solve) = self.game().game().solve() else { return };
        log::info!("A game ended after {} ms and {:?} moves", solve.time, solve.moves);

        let trim = preferences.get(key::AVERAGE_TRIM);
        let stored = history.record(imp.id.get(), solve.clone(), trim);
        // A daily puzzle is timed, so the search waits until it cannot slow the game.
        let is_small_daily =
            solve.daily.is_some() && solve.category.size.area() <= optimal::MAX_CELLS;
        let search = if is_small_daily {
            Some(self.search_for_optimum())
        } else {
            imp.optimum_search.take()
        };

        let result =
            GameResult { solve: Rc::new(solve), is_settled: false, standing: None, optimum: None };
        imp.unsettled.set(imp.unsettled.get() + 1);
        imp.ended_at.set(self.game().now());
        imp.result.replace(Some(result.clone()));
        imp.is_result_in_view.set(true);
        publish!(self, has_result = true);

        let current = self.clone();
        glib::spawn_future_local(async move {
            let standing = stored.await.ok().flatten();
            let result = current.settle(result, standing);
            if let Some(search) = search {
                current.add_optimum(result, search.await.ok().flatten());
            }
        });
    }

    fn settle(&self, result: GameResult, standing: Option<Standing>) -> GameResult {
        let unsettled = &self.imp().unsettled;
        unsettled.set(unsettled.get().saturating_sub(1));
        self.save();

        let result = GameResult { is_settled: true, standing, ..result };
        self.update_result(&result);
        let is_special = standing.is_some_and(|it| it.is_first || it.best_time || it.best_moves);
        if is_special && self.game().phase() == Phase::Solved {
            self.game().board().celebrate(true);
        }
        result
    }

    fn add_optimum(&self, result: GameResult, optimum: Option<Solution>) {
        if let Some(best) = &optimum
            && best.optimal
            && let Some(standing) = result.standing
        {
            self.services().history.set_optimum(standing.id, best.moves.len() as u32);
        }
        self.update_result(&GameResult { optimum, ..result });
    }

    /// Does nothing if a later game has ended in the meantime.
    fn update_result(&self, result: &GameResult) {
        if self.last_solve().is_some_and(|last| Rc::ptr_eq(&last, &result.solve)) {
            self.imp().result.replace(Some(result.clone()));
            self.emit_by_name::<()>("result-changed", &[]);
        }
    }

    fn search_for_optimum(&self) -> Search {
        let model = self.game();
        let start = model.game().puzzles()[0].start().clone();
        let goal = model.game().goal().clone();
        let search = search::solve(self.solver(), start, goal, OPTIMUM_TIME_LIMIT, |_| ());
        glib::spawn_future_local(search)
    }
}
