//! Import, export, the history's troubles, and the parts that its two pages share.

pub mod export;
pub mod import;
pub mod picker;

mod banner;
mod recovery;
mod reloading;

use adw::prelude::*;
use engine::Solve;
use gtk::glib::{self, clone};
pub use reloading::keep_up_to_date;
use store::SolveId;

use super::window::Window;
use super::{replay, widgets};
use crate::i18n::translate;

pub fn install(window: &Window) {
    banner::install(window);
    follow_the_game(window);
    recovery::install(window);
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

/// Marks a row whose solve can be replayed.
pub fn replay_sign() -> gtk::Image {
    let sign = widgets::ornament("quinze-replay-symbolic");
    sign.set_halign(gtk::Align::End);
    sign.add_css_class("dim-label");
    sign
}
