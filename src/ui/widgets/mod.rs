//! Small widgets that know no page and no dialog.

pub mod choice;
pub mod cover;
pub mod preference_rows;
pub mod results_page;
pub mod table;

mod category_picker;
mod clear_question;
mod columns;
mod history_bars;
mod history_header;
mod level_card;
mod par_bar;
mod par_row;
mod parts;
mod session_panel;
mod shrink;
mod spoken_card;
mod stand_ins;
mod star_row;
mod window_input;

pub use category_picker::category_picker;
pub use clear_question::ask_and_clear;
pub use columns::{Columns, Width};
use gtk::prelude::*;
use gtk::{gio, glib};
pub use history_bars::history_bars;
pub use history_header::{history_header, icon_button};
pub use level_card::LevelCard;
pub use par_row::{ParRow, extra_moves_badge, par_legend};
pub use parts::{ornament, replay_sign, set_menu_lazily};
pub use session_panel::{AverageView, SessionPanel, session_view};
pub use shrink::Shrink;
pub use spoken_card::SpokenCard;
pub use stand_ins::dialog::{fit_dialog, until_closed};
pub use stand_ins::pair::Pair;
pub use stand_ins::panes::Panes;
pub use stand_ins::rows::spin_row;
pub use stand_ins::{files, question};
pub use star_row::StarRow;
pub use window_input::add_to_window;

/// Once `button`'s popover closes, the keys go to `target` again.
pub fn return_focus_after(button: &gtk::MenuButton, target: &impl IsA<gtk::Widget>) {
    // The button has no `active` property on GTK 4.8, but the toggle inside it has.
    let Some(toggle) = button.first_child().and_downcast::<gtk::ToggleButton>() else { return };
    let target = target.as_ref().downgrade();
    toggle.connect_active_notify(move |toggle| {
        // GTK moves the focus itself right after this, so ours has to come later.
        if !toggle.is_active()
            && let Some(target) = target.upgrade()
        {
            glib::idle_add_local_once(move || {
                if target.is_mapped() {
                    target.grab_focus();
                }
            });
        }
    });
}

/// Makes keys such as `<Control>z` activate `action` for as long as `page` is on the screen.
pub fn add_page_shortcut(page: &impl IsA<gtk::Widget>, keys: &str, action: &str) {
    let trigger = gtk::ShortcutTrigger::parse_string(keys);
    let controller = gtk::ShortcutController::new();
    controller.set_scope(gtk::ShortcutScope::Managed);
    controller.add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new(action))));
    page.add_controller(controller);
}

/// Adds an action that starts `run` on the main loop, for as long as `owner` lives.
pub fn add_action<O: ObjectType, Run: Future<Output = ()> + 'static>(
    actions: &impl IsA<gio::ActionMap>,
    name: &str,
    owner: &O,
    run: impl Fn(O) -> Run + 'static,
) -> gio::SimpleAction {
    let action = gio::SimpleAction::new(name, None);
    let owner = owner.downgrade();
    action.connect_activate(move |_, _| {
        if let Some(owner) = owner.upgrade() {
            glib::spawn_future_local(run(owner));
        }
    });
    actions.add_action(&action);
    action
}
