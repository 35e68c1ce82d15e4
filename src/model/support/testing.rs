//! Helpers for the tests of models, which need a main loop but no display.

use std::time::{Duration, Instant};

use gtk::glib;

/// Runs `test` on a main context of its own, so that tests can run side by side.
pub fn run(test: impl Future<Output = ()>) {
    let context = glib::MainContext::new();
    context.with_thread_default(|| context.block_on(test)).unwrap();
    // Freeing the context could deadlock with a worker thread that is waking one of its tasks.
    std::mem::forget(context);
}

/// Lets the main loop run until `condition` holds.
pub async fn until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never came true");
        glib::timeout_future(Duration::from_millis(1)).await;
    }
}
