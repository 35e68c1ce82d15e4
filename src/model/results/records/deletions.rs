//! Deleting solves, with Undo.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gtk::glib;
use store::{Deleted, SolveId, Store};

use crate::model::Messages;
use crate::model::history::History;
use crate::model::support::messages::{Offer, Post};

/// One offer stands for all solves that were deleted while it showed. Undo outlasts the offer.
#[derive(Clone)]
pub struct Deletions {
    history: History,
    messages: Messages,
    latest: Rc<RefCell<(Vec<Deleted>, Weak<Offer>)>>,
}

impl Deletions {
    pub fn new(history: &History, messages: &Messages) -> Self {
        Self { history: history.clone(), messages: messages.clone(), latest: Rc::default() }
    }

    pub async fn delete(self, id: SolveId) {
        let deleted = self.history.write(move |store| store.delete(id)).await;
        let Some(deleted) = self.messages.or_report(deleted).flatten() else { return };
        let (mut solves, offer) = self.latest.take();
        match offer.upgrade() {
            Some(offer) => self.messages.post(Post::Withdraw(offer)),
            None => solves.clear(),
        }
        solves.push(deleted);
        let deletions = self.clone();
        let offer = Rc::new(Offer {
            text: ntr!("{n} solve deleted", "{n} solves deleted", solves.len()),
            button: tr!("Undo"),
            seconds: 10,
            accept: Box::new(move || _ = glib::spawn_future_local(deletions.clone().undo())),
        });
        self.latest.replace((solves, Rc::downgrade(&offer)));
        self.messages.post(Post::Offer(offer));
    }

    pub async fn undo(self) {
        let (solves, offer) = self.latest.take();
        if let Some(offer) = offer.upgrade() {
            self.messages.post(Post::Withdraw(offer));
        }
        if !solves.is_empty() {
            let restore = move |store: &mut Store| solves.iter().try_for_each(|s| store.restore(s));
            self.messages.or_report(self.history.write(restore).await);
        }
    }
}
