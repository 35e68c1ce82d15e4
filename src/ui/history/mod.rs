//! Import, export, the history's troubles, and the parts that its two pages share.

pub mod choice;
pub mod export;
pub mod import;
pub mod picker;
pub mod question;

mod banner;
mod columns;
mod pair;

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
pub use columns::{Columns, Width};
use engine::Solve;
use gtk::glib::{self, clone};
use gtk::{gdk, gio};
pub use pair::Pair;
use question::{Answer, Question};
use store::SolveId;

use super::window::Window;
use super::{picture, replay};
use crate::i18n::{self, translate};

pub fn install(window: &Window) {
    banner::install(window);
    follow_the_game(window);
    take_drops(window);

    let is_asking = Rc::new(Cell::new(false));
    window.model().history.connect_lost(clone!(
        #[weak]
        window,
        move |fate| {
            if !is_asking.replace(true) {
                glib::spawn_future_local(clone!(
                    #[strong]
                    is_asking,
                    async move {
                        offer_backup(&window, fate).await;
                        is_asking.set(false);
                    }
                ));
            }
        }
    ));
}

/// Coming from the game, the pages show its category. Between them, they keep the player's choice.
fn follow_the_game(window: &Window) {
    let follow = clone!(
        #[weak]
        window,
        move || {
            let model = window.model();
            model.history.filter().set(model.game.setup().category());
        }
    );
    follow();
    window.game_page().connect_map(clone!(
        #[strong]
        follow,
        move |_| follow()
    ));
    window.model().game.connect_started(move |_| follow());
}

fn take_drops(window: &Window) {
    let target = gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY);
    target.connect_drop(clone!(
        #[weak]
        window,
        #[upgrade_or]
        false,
        move |_, value, _, _| {
            let files = value.get::<gdk::FileList>().map(|list| list.files());
            files.map(|files| glib::spawn_future_local(open_dropped(window, files))).is_ok()
        }
    ));
    window.add_controller(target);
}

async fn open_dropped(window: Window, files: Vec<gio::File>) {
    for file in files {
        let (attribute, flags) =
            (gio::FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE, gio::FileQueryInfoFlags::NONE);
        let info = file.query_info_future(attribute, flags, glib::Priority::DEFAULT).await;
        if info
            .ok()
            .and_then(|info| info.content_type())
            .is_some_and(|kind| kind.starts_with("image/"))
        {
            return picture::play_file(&window, file, window.model().dealer.chosen(), None);
        }
        if let Some(path) = question::local_path(&window, &file) {
            import::import(&window, path).await;
        }
    }
}

/// `fate` tells what became of the old history.
async fn offer_backup(window: &Window, fate: Option<String>) {
    let (history, heading) = (&window.model().history, tr!("The History Could Not Be Read"));
    let Ok(Some(backup)) = history.read(|store| store.offered_backup()).await else {
        return fate.iter().for_each(|fate| window.alert(&heading, fate));
    };
    window.until_active().await;
    let offer = tr!("Restore the automatic backup of {date}?", date = i18n::date(backup.day));
    let body = fate.into_iter().chain([offer]).collect::<Vec<_>>().join("\n\n");
    let question = Question::new(window, &heading, &body, &tr!("Not Now"));
    match question.discard(&tr!("Start Afresh")).suggest(&tr!("Restore")).answer().await {
        Answer::Yes => import::import(window, backup.path).await,
        Answer::Never => drop(history.write(|store| store.decline_backup())),
        Answer::No => {}
    }
}

/// Calls `reload` whenever `page` comes into view, and while it is in view, whenever the history,
/// the filter or one of the preferences in `keys` changes.
pub fn reload_while_shown<P: IsA<gtk::Widget>>(
    page: &P,
    window: &Window,
    keys: &'static [&'static str],
    reload: fn(&P),
) {
    let weak_page = page.downgrade();
    let if_shown =
        move || weak_page.upgrade().filter(|page| page.is_mapped()).iter().for_each(reload);
    let model = window.model();
    model.history.connect_changed(clone!(
        #[strong]
        if_shown,
        move |_| if_shown()
    ));
    model.history.filter().connect_changed(clone!(
        #[strong]
        if_shown,
        move |_| if_shown()
    ));
    model.preferences.watch(keys, page, move |_, _| if_shown());
    page.connect_map(reload);
    page.connect_map(|page| {
        // Unless the player is on the view switcher, the focus has just lost its place.
        if page.root().and_then(|root| root.focus()).is_none_or(|focus| !focus.is_mapped()) {
            page.child_focus(gtk::DirectionType::TabForward);
        }
    });
}

pub async fn open_replay(window: Window, id: SolveId) {
    let registry = window.model().registry.clone();
    match window.model().history.read(move |store| store.solve(id, &registry)).await {
        Ok(Some(stored)) if !stored.puzzles.is_empty() => {
            replay::open(&window, &Solve::from(stored))
        }
        Ok(_) => {}
        Err(error) => report_failure(&window, &error),
    }
}

pub fn report_failure(window: &Window, error: &store::Error) {
    // Damage has a dialog of its own.
    if !matches!(error, store::Error::SetAside(_)) {
        window.alert(&tr!("That Did Not Work"), &translate(error));
    }
}

pub fn show_error(status: &adw::StatusPage, error: &str) {
    status.set_icon_name(Some("dialog-warning-symbolic"));
    status.set_title(&tr!("The History Could Not Be Read"));
    status.set_description(Some(&glib::markup_escape_text(error)));
}

pub fn menu_button(name: &str, menu: &gio::Menu) -> gtk::Widget {
    let button = gtk::MenuButton::builder()
        .icon_name("view-more-symbolic")
        .menu_model(menu)
        .tooltip_text(name)
        .build();
    name_with_its_button(button.upcast_ref(), name);
    button.upcast()
}

/// In a menu button or a drop-down, it is the button inside that takes the focus.
fn name_with_its_button(control: &gtk::Widget, name: &str) {
    for part in [Some(control.clone()), control.first_child()].into_iter().flatten() {
        part.reset_relation(gtk::AccessibleRelation::LabelledBy);
        part.update_property(&[gtk::accessible::Property::Label(name)]);
    }
}
