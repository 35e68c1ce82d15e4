//! Work that ends when its owner lets go of it.

use std::cell::RefCell;

use gtk::glib;

/// Holds one future on the main loop. Starting another, or dropping the slot, aborts it.
#[derive(Debug, Default)]
pub struct TaskSlot(RefCell<Option<glib::JoinHandle<()>>>);

impl TaskSlot {
    pub fn start(&self, task: impl Future<Output = ()> + 'static) {
        self.stop();
        self.0.replace(Some(glib::spawn_future_local(task)));
    }

    pub fn stop(&self) {
        if let Some(task) = self.0.take() {
            task.abort();
        }
    }
}

impl Drop for TaskSlot {
    fn drop(&mut self) {
        self.stop();
    }
}
