//! Runs the solver off the main thread.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use engine::{Board, Goal};
use gtk::gio;
use solver::{Budget, Cancel, Solution, Solver, TileSolver, optimal};

/// With this, the solver gets a tenth of a core that the game wants too.
const NICENESS: i32 = 10;
/// A small board is searched only this long without its tables, since building them is quicker.
const LIMIT_WITHOUT_TABLES: Duration = Duration::from_millis(400);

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

/// Whether a search for `goal` could use tables that are yet to be built.
pub async fn lacks_tables(solver: Arc<Solver>, goal: Goal) -> bool {
    let work =
        move || optimal::has_tables(goal.size()) && !solver.searcher().is_ready(goal.board());
    gio::spawn_blocking(work).await.unwrap_or(false)
}

/// Builds the tables for `goal`, however long it takes. Returns false if `stop` ended it.
pub async fn build_tables(
    solver: Arc<Solver>,
    goal: Goal,
    stop: Cancel,
    on_progress: impl Fn(f64),
) -> bool {
    let _guard = CancelOnDrop(stop.clone());
    let work = move |_, progress: &(dyn Fn(f64) + Sync)| {
        let budget = Budget { deadline: None, cancel: stop };
        at_low_priority(|| solver.searcher().prepare(goal.board(), &budget, progress))
    };
    in_background(work, on_progress).await.flatten().unwrap_or(false)
}

/// The best solution found within `limit`, with the tables that are ready.
pub async fn solve_at_once(
    solver: Arc<Solver>,
    position: Board,
    goal: Goal,
    limit: Duration,
) -> Option<Solution> {
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let is_small = goal.size().area() <= optimal::MAX_CELLS;
        let lacks_tables = is_small && !solver.searcher().is_ready(goal.board());
        let limit = if lacks_tables { limit.min(LIMIT_WITHOUT_TABLES) } else { limit };
        let budget = Budget { cancel, ..Budget::lasting(limit) };
        at_low_priority(|| solver.solve_without_building(&position, &goal, &budget).ok())
    };
    in_background(work, |_| ()).await??
}

/// The shortest way found within `limit` to bring the solver's tiles home.
pub async fn solve_tiles(
    solver: Arc<Mutex<TileSolver>>,
    position: Board,
    limit: Duration,
) -> Option<Solution> {
    let work = move |cancel, _: &(dyn Fn(f64) + Sync)| {
        let solver = &mut *solver.lock().ok()?;
        let budget = Budget { cancel, ..Budget::lasting(limit) };
        at_low_priority(|| solver.solve(&position, &budget).ok())?
    };
    in_background(work, |_| ()).await?
}

/// Finds an answer that nobody is waiting for. A small board's tables are built first, since they
/// take a few seconds and nearly always give a proof.
pub async fn solve(
    solver: Arc<Solver>,
    position: Board,
    goal: Goal,
    limit: Duration,
    on_progress: impl Fn(f64),
) -> Option<Solution> {
    if goal.size().area() <= optimal::MAX_CELLS {
        build_tables(solver.clone(), goal.clone(), Cancel::default(), on_progress).await;
    }
    solve_at_once(solver, position, goal, limit).await
}

/// Runs `work` so that it, and the threads that it starts, give way to the game.
///
/// It gets a thread of its own, because a thread of GIO's pool could not get its priority back.
pub fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    let lowered = || {
        // On Linux this acts on the calling thread alone.
        _ = rustix::process::nice(NICENESS);
        work()
    };
    thread::scope(|scope| thread::Builder::new().spawn_scoped(scope, lowered).ok()?.join().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn niceness() -> i32 {
        let status = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        status.rsplit(") ").next().unwrap().split(' ').nth(16).unwrap().parse().unwrap()
    }

    #[test]
    fn work_and_its_threads_give_way_but_the_caller_does_not() {
        let before = niceness();
        let inside = at_low_priority(|| thread::spawn(niceness).join().unwrap());
        assert_eq!((inside, niceness()), (Some((before + NICENESS).min(19)), before));
    }
}
