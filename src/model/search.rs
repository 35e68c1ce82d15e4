//! Runs the solver off the main thread.

use std::sync::Arc;
use std::time::Duration;

use engine::{Board, Goal};
use gtk::gio;
use solver::{Budget, Cancel, Solution, Solver};

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Runs `work` on another thread, and passes the progress that it reports (0 to 1) to
/// `on_progress` on this one. Dropping the future cancels the work.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce(Cancel, &(dyn Fn(f64) + Sync)) -> T + Send + 'static,
    on_progress: impl Fn(f64),
) -> Option<T> {
    let guard = CancelOnDrop(Cancel::default());
    let cancel = guard.0.clone();
    let (reports, inbox) = async_channel::bounded(1);
    let worker =
        gio::spawn_blocking(move || work(cancel, &|fraction| _ = reports.force_send(fraction)));
    while let Ok(fraction) = inbox.recv().await {
        on_progress(fraction);
    }
    worker.await.ok()
}

/// The best solution found within `limit`, which starts once the solver's tables are built.
pub async fn solve(
    solver: Arc<Solver>,
    position: Board,
    goal: Goal,
    limit: Duration,
    on_progress: impl Fn(f64),
) -> Option<Solution> {
    let work = move |cancel: Cancel, progress: &(dyn Fn(f64) + Sync)| {
        if goal.size().area() <= solver::optimal::MAX_CELLS {
            solver.searcher().prepare(
                goal.board(),
                &Budget { deadline: None, cancel: cancel.clone() },
                progress,
            );
        }
        solver.solve(&position, &goal, &Budget { cancel, ..Budget::lasting(limit) }, progress).ok()
    };
    in_background(work, on_progress).await?
}
