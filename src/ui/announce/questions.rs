//! What a player can ask to hear, and by which keys.

use gtk::glib::Propagation;
use gtk::prelude::*;

/// In the order of [`engine::Direction::ALL`].
pub const EXPLORING_KEYS: [&str; 4] =
    ["<Control>Up", "<Control>Down", "<Control>Left", "<Control>Right"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Board,
    Row,
    Column,
    Gap,
    Goal,
    Time,
}

/// The name and accelerator of each key that is there for a screen reader's user.
pub fn shortcuts() -> Vec<(String, &'static str)> {
    let exploring = [
        // Translators: Goes to the next cell, to hear what it holds, without moving a tile.
        tr!("Explore Upwards"),
        tr!("Explore Downwards"),
        tr!("Explore to the Left"),
        tr!("Explore to the Right"),
    ];
    let questions = [
        (tr!("Read the Board"), Question::Board),
        (tr!("Read the Row"), Question::Row),
        (tr!("Read the Column"), Question::Column),
        (tr!("Find the Gap"), Question::Gap),
        (tr!("Read the Goal"), Question::Goal),
        (tr!("Read the Time and Moves"), Question::Time),
    ];
    let asking = questions.map(|(name, question)| (name, question.accelerator()));
    exploring.into_iter().zip(EXPLORING_KEYS).chain(asking).collect()
}

/// An accelerator as the player's language spells it.
pub fn accelerator_label(accelerator: &str) -> String {
    match gtk::accelerator_parse(accelerator) {
        Some((key, modifiers)) => gtk::accelerator_get_label(key, modifiers).into(),
        None => String::new(),
    }
}

impl Question {
    pub fn accelerator(self) -> &'static str {
        match self {
            Self::Board => "<Alt>b",
            Self::Row => "<Alt>r",
            Self::Column => "<Alt>c",
            Self::Gap => "<Alt>e",
            Self::Goal => "<Alt>g",
            Self::Time => "<Alt>t",
        }
    }

    /// Makes the key have `reply` spoken. In the scope `Managed` it does so while `widget` shows,
    /// wherever in its window the focus is. In `Local` it does so while `widget` has the focus.
    pub fn install<W: IsA<gtk::Widget>>(
        self,
        widget: &W,
        scope: gtk::ShortcutScope,
        reply: impl Fn(&W) -> String + 'static,
    ) {
        let action = gtk::CallbackAction::new(move |widget, _| {
            if let Some(widget) = widget.downcast_ref::<W>() {
                super::voice::answer(widget, &reply(widget));
            }
            Propagation::Stop
        });
        let trigger = gtk::ShortcutTrigger::parse_string(self.accelerator());

        let controller = gtk::ShortcutController::new();
        controller.set_scope(scope);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
        widget.add_controller(controller);
    }
}
