//! The one way to tell the player something. Anyone may post, and the window shows it.

use std::rc::Rc;

use async_channel::{Receiver, Sender};

/// A toast with a button, such as Undo. It is dropped once its toast has gone, so a `Weak` tells
/// whether it still stands.
pub struct Offer {
    pub text: String,
    pub button: String,
    /// With zero, it stands beside a spinner until it is withdrawn.
    pub seconds: u32,
    pub accept: Box<dyn Fn()>,
}

/// All text is plain and already translated.
pub enum Post {
    Toast(String),
    /// Good news about the last solve. It joins the result, since a toast would lie on that.
    Praise(String),
    /// This is too long or too important for a toast.
    Alert {
        heading: String,
        body: String,
    },
    Offer(Rc<Offer>),
    Withdraw(Rc<Offer>),
}

/// Clones share one queue.
#[derive(Clone)]
pub struct Messages {
    sender: Sender<Post>,
    receiver: Receiver<Post>,
}

impl Default for Messages {
    fn default() -> Self {
        let (sender, receiver) = async_channel::unbounded();
        Self { sender, receiver }
    }
}

impl Messages {
    pub fn toast(&self, text: &str) {
        log::debug!("Toast: {text}");
        self.post(Post::Toast(text.to_owned()));
    }

    pub fn praise(&self, text: &str) {
        log::debug!("Praise: {text}");
        self.post(Post::Praise(text.to_owned()));
    }

    pub fn alert(&self, heading: &str, body: &str) {
        log::info!("Alert: {heading}: {body}");
        self.post(Post::Alert { heading: heading.to_owned(), body: body.to_owned() });
    }

    /// Tells the player why a change to the history failed.
    pub fn or_report<T>(&self, result: store::Result<T>) -> Option<T> {
        match &result {
            // Damage has a dialog of its own.
            Ok(_) | Err(store::Error::Cancelled | store::Error::SetAside(_)) => {}
            Err(error) => self.alert(&tr!("That Did Not Work"), &crate::i18n::translate(error)),
        }
        result.ok()
    }

    pub fn post(&self, post: Post) {
        _ = self.sender.try_send(post);
    }

    /// Waits for the oldest post that has not been shown.
    pub async fn next(&self) -> Option<Post> {
        self.receiver.recv().await.ok()
    }

    /// Takes all that has been posted so far.
    #[cfg(test)]
    pub fn take(&self) -> Vec<Post> {
        std::iter::from_fn(|| self.receiver.try_recv().ok()).collect()
    }
}
