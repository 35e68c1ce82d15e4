//! Dialogs whose answer can be awaited.

use adw::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Never,
}

/// A message in plain text. Esc and the first button answer no.
pub struct Question {
    dialog: adw::MessageDialog,
}

impl Question {
    pub fn new(parent: &impl IsA<gtk::Window>, heading: &str, body: &str, no: &str) -> Self {
        let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
        dialog.add_response("no", no);
        dialog.set_close_response("no");
        dialog.set_default_response(Some("no"));
        Self { dialog }
    }

    /// Adds the button that answers yes, which Enter presses too.
    pub fn suggest(self, yes: &str) -> Self {
        let question = self.offer(yes);
        question.dialog.set_response_appearance("yes", adw::ResponseAppearance::Suggested);
        question.dialog.set_default_response(Some("yes"));
        question
    }

    /// Adds the button that answers yes.
    pub fn offer(self, yes: &str) -> Self {
        self.dialog.add_response("yes", yes);
        self
    }

    pub fn with(self, details: &impl IsA<gtk::Widget>) -> Self {
        self.dialog.set_extra_child(Some(details));
        self
    }

    /// Adds a button that says no for good.
    pub fn discard(self, never: &str) -> Self {
        self.dialog.add_response("never", never);
        self.dialog.set_response_appearance("never", adw::ResponseAppearance::Destructive);
        self
    }

    pub async fn ask(self) -> bool {
        self.answer().await == Answer::Yes
    }

    pub async fn answer(self) -> Answer {
        match self.response().await.as_str() {
            "yes" => Answer::Yes,
            "never" => Answer::Never,
            _ => Answer::No,
        }
    }

    async fn response(self) -> String {
        let (sender, answer) = async_channel::bounded(1);
        self.dialog.connect_response(None, move |_, id| _ = sender.try_send(id.to_owned()));
        self.dialog.present();
        answer.recv().await.unwrap_or_default()
    }
}

/// Offers a button for each of the `labels`, and gives the index of the one that is pressed.
pub async fn choose(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    labels: &[String],
) -> Option<usize> {
    let question = Question::new(parent, heading, body, &tr!("_Cancel"));
    for (index, label) in labels.iter().enumerate() {
        question.dialog.add_response(&index.to_string(), label);
    }
    question.response().await.parse().ok()
}

/// A dialog that is mapped together with its parent at start-up may get no keyboard focus.
pub async fn until_active(window: &impl IsA<gtk::Window>) {
    if !window.is_active() {
        let (sender, activated) = async_channel::bounded(1);
        let handler = window.connect_is_active_notify(move |_| _ = sender.try_send(()));
        _ = activated.recv().await;
        window.disconnect(handler);
    }
}
