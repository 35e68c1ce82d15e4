//! Keeps slow reloads from piling up.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib::{self, prelude::*};

/// Runs one load at a time. Any number of requests during a load lead to one more after it.
#[derive(Debug, Default)]
pub struct Reloader(Rc<Cell<State>>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    Requested,
    Loading,
}

impl Reloader {
    /// `load` should read what it needs from `owner` when it starts.
    pub fn request<O: ObjectType, Load: Future<Output = ()>>(
        &self,
        owner: &O,
        load: impl Fn(O) -> Load + 'static,
    ) {
        if self.0.replace(State::Requested) != State::Idle {
            return;
        }

        let state = self.0.clone();
        let owner = owner.downgrade();
        glib::spawn_future_local(async move {
            while state.replace(State::Loading) == State::Requested
                && let Some(owner) = owner.upgrade()
            {
                load(owner).await;
            }
            state.set(State::Idle);
        });
    }
}
