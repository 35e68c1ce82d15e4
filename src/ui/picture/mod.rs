//! Choosing a picture for the tiles.

mod card;
mod chooser;

use std::time::Duration;

use adw::prelude::*;
use engine::{Board, Setup};
use gtk::glib::{self, clone};
use gtk::{gio, pango};

use super::actions::Action;
use super::announce;
use super::window::Window;
use crate::i18n::translate;
use crate::model::TaskSlot;
use crate::model::picture::Source;

/// A quicker import needs no sign of progress.
const PATIENCE: Duration = Duration::from_millis(250);

/// Shows each game's picture, and adds `Action::ChoosePicture`.
pub fn install(window: &Window) {
    let curator = window.model().pictures.clone();
    curator.on_trouble(clone!(
        #[weak]
        window,
        move |trouble| window.toast(&translate(&trouble))
    ));
    Action::ChoosePicture.install(window, move |window| chooser::present(window, &curator));
}

/// Loads `file`, then starts a game of `setup` with it.
pub fn play_file(window: &Window, file: gio::File, setup: Setup, position: Option<Board>) {
    play(window, Source::File(file), setup, position);
}

/// Starts a game with a pasted or dropped image.
pub async fn play_stream(window: &Window, stream: gio::InputStream) {
    match Source::receive(stream).await {
        Ok(source) => play(window, source, window.model().dealer.chosen(), None),
        Err(trouble) => window.toast(&translate(&trouble)),
    }
}

fn play(window: &Window, source: Source, setup: Setup, position: Option<Board>) {
    let (curator, window) = (&window.model().pictures, window.clone());
    let open = async move {
        let progress = TaskSlot::default();
        progress.start(show_progress(window.clone()));
        let outcome = window.model().pictures.import(source).await;
        progress.stop();
        match outcome {
            Ok(name) => window.play(Setup { picture: Some(name), ..setup }, position),
            // A toast, since a dialog would pause the game.
            Err(trouble) => window.toast(&translate(&trouble)),
        }
    };
    curator.opening.start(open);
}

/// Puts up a toast with a spinner and Cancel after a moment, and takes it down when dropped.
async fn show_progress(window: Window) {
    glib::timeout_future(PATIENCE).await;
    let text = tr!("Opening the picture…");
    let title = gtk::Box::new(gtk::Orientation::Horizontal, 10);
    title.append(&gtk::Spinner::builder().spinning(true).build());
    let label = gtk::Label::builder().label(&text).ellipsize(pango::EllipsizeMode::End);
    title.append(&label.css_classes(["heading"]).build());
    let toast =
        adw::Toast::builder().custom_title(&title).button_label(tr!("Cancel")).timeout(0).build();
    let curator = window.model().pictures.clone();
    toast.connect_button_clicked(move |_| curator.opening.stop());
    window.toasts().add(toast.clone());
    let _shown = WithdrawOnDrop(window.clone(), toast);
    announce::say(&window, &text);
    std::future::pending().await
}

struct WithdrawOnDrop(Window, adw::Toast);

impl Drop for WithdrawOnDrop {
    fn drop(&mut self) {
        self.0.toasts().withdraw(&self.1);
    }
}
