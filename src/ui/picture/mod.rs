//! Choosing a picture for the tiles.

mod card;
mod chooser;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use engine::{Board, Setup};
use gtk::glib::{self, clone};
use gtk::{gdk, gio, pango};

use super::actions::Action;
use super::announce;
use super::window::Window;
use crate::i18n::translate;
use crate::model::TaskSlot;
use crate::model::picture::Source;

/// A quicker import needs no sign of progress.
const PATIENCE: Duration = Duration::from_millis(250);

/// Shows each game's picture, adds `Action::ChoosePicture` and takes dropped pictures.
pub fn install(window: &Window) {
    let curator = window.model().pictures.clone();
    curator.on_trouble(clone!(
        #[weak]
        window,
        move |trouble| window.toast(&translate(&trouble))
    ));
    Action::ChoosePicture.install(window, move |window| chooser::present(window, &curator));

    let target = gtk::DropTarget::new(gdk::Texture::static_type(), gdk::DragAction::COPY);
    target.connect_drop(|target, value, _, _| {
        let dropped = target.widget().and_downcast::<Window>().zip(value.get().ok());
        dropped.map(|(window, texture)| play_texture(&window, texture)).is_some()
    });
    window.add_controller(target);
}

/// Loads `file`, then starts a game of `setup` with it.
pub fn play_file(window: &Window, file: gio::File, setup: Setup, position: Option<Board>) {
    play(window, Source::File(file), setup, position);
}

/// Starts a game with a pasted or dropped image.
pub fn play_texture(window: &Window, texture: gdk::Texture) {
    play(window, Source::Texture(texture), window.model().dealer.chosen(), None);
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
    let toast = adw::Toast::builder()
        .custom_title(&title)
        .button_label(tr!("Cancel"))
        .priority(adw::ToastPriority::High)
        .timeout(0)
        .build();
    let curator = window.model().pictures.clone();
    toast.connect_button_clicked(move |_| curator.opening.stop());
    let _shown = DismissOnDrop::new(&toast);
    window.add_toast(toast);
    announce::say(&window, &text);
    std::future::pending().await
}

struct DismissOnDrop(Rc<Cell<Option<adw::Toast>>>);

impl DismissOnDrop {
    fn new(toast: &adw::Toast) -> Self {
        let showing = Rc::new(Cell::new(Some(toast.clone())));
        // libadwaita 1.2 complains if a toast is dismissed twice.
        toast.connect_dismissed(clone!(
            #[weak]
            showing,
            move |_| showing.set(None)
        ));
        Self(showing)
    }
}

impl Drop for DismissOnDrop {
    fn drop(&mut self) {
        if let Some(toast) = self.0.take() {
            toast.dismiss();
        }
    }
}
