//! Asks before a whole session or category is cleared.

use gtk::prelude::*;
use store::Group;

use super::question::{Answer, Question};
use crate::i18n::{self, figures};
use crate::model::results::deletions::Deletions;

/// Clears `group`, if the player confirms that in a dialog over the window of `origin`.
pub async fn ask_and_clear(origin: gtk::Widget, deletions: Deletions, group: Group) {
    let Some(window) = origin.root().and_downcast::<gtk::Window>() else { return };
    let Some(count) = deletions.size_of(group).await else { return };

    let heading = match group {
        Group::Session(_) => tr!("Clear This Session?"),
        Group::Category(category) => {
            // Translators: a board and its mode, such as "Classic 4×4 · Hard"
            tr!("Clear {category}?", category = figures::short_category_name(category))
        }
    };
    let body = match group {
        Group::Session(_) => ntr!(
            "This deletes the session’s {n} game. A copy is kept, so you can undo it.",
            "This deletes the session’s {n} games, on all boards. A copy is kept, so you can undo it.",
            count,
            n = i18n::count(count)
        ),
        Group::Category(_) => ntr!(
            "This deletes its {n} game. A copy is kept, so you can undo it.",
            "This deletes its {n} games, from all sessions. A copy is kept, so you can undo it.",
            count,
            n = i18n::count(count)
        ),
    };

    let question = Question::new(&window, &heading, &body, &tr!("_Cancel"));
    if question.discard(&tr!("C_lear")).answer().await == Answer::Never {
        deletions.clear(group).await;
    }
}
