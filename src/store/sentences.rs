//! Joins what there is to tell the player into one message.

use engine::{Message, msg};

/// Gives `None` if there is nothing to tell.
pub fn join(sentences: Vec<Message>) -> Option<Message> {
    sentences.into_iter().reduce(|first, second| {
        msg!("{first}. {second}").nest("first", first).nest("second", second)
    })
}
