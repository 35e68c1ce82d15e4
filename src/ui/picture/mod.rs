//! Choosing a picture for the tiles.

mod card;
mod chooser;

use std::cell::{Cell, OnceCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use engine::{Board, Message, Setup};
use gtk::glib::{self, clone};
use gtk::{gdk, gio, pango};

use super::actions::Action;
use super::announce;
use super::window::Window;
use crate::config;
use crate::i18n::translate;
use crate::model::TaskSlot;
use crate::model::picture::{Curator, Library, Source};

/// A quicker import needs no sign of progress.
const PATIENCE: Duration = Duration::from_millis(250);

thread_local! {
    // The process has one window, which opens one picture at a time. Neither is dropped, since
    // the main loop is gone by the time that the thread ends.
    static CURATOR: ManuallyDrop<OnceCell<Rc<Curator>>> = ManuallyDrop::default();
    static OPENING: ManuallyDrop<TaskSlot> = ManuallyDrop::default();
}

/// Shows each game's picture, adds `Action::ChoosePicture` and takes dropped pictures.
pub fn install(window: &Window) {
    let curator = curator(window);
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

fn curator(window: &Window) -> Rc<Curator> {
    let create = || {
        let (model, library) = (window.model(), Library::new(config::data_dir().join("pictures")));
        let on_trouble = clone!(
            #[weak]
            window,
            move |trouble| report(&window, &trouble)
        );
        Curator::new(library, &model.game, &model.dealer, on_trouble)
    };
    CURATOR.with(|curator| curator.get_or_init(create).clone())
}

fn play(window: &Window, source: Source, setup: Setup, position: Option<Board>) {
    let window = window.clone();
    let open = async move {
        let progress = TaskSlot::default();
        progress.start(show_progress(window.clone()));
        let outcome = curator(&window).import(source).await;
        progress.stop();
        match outcome {
            Ok(name) => window.play(Setup { picture: Some(name), ..setup }, position),
            Err(trouble) => report(&window, &trouble),
        }
    };
    OPENING.with(|opening| opening.start(open));
}

fn stop_opening() {
    OPENING.with(|opening| opening.stop());
}

/// A toast, since a dialog would pause the game. Unlike the usual kind, it wraps.
fn report(window: &Window, trouble: &Message) {
    let text = translate(trouble);
    let title = gtk::Label::builder()
        .label(&text)
        .wrap(true)
        .wrap_mode(pango::WrapMode::WordChar)
        .max_width_chars(28)
        .xalign(0.0)
        .margin_top(4)
        .margin_bottom(4)
        .css_classes(["heading"])
        .build();
    let toast = adw::Toast::builder().custom_title(&title).timeout(8).build();
    toast.set_priority(adw::ToastPriority::High);
    window.add_toast(toast);
    announce::say(window, &text);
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
    toast.connect_button_clicked(|_| stop_opening());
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
