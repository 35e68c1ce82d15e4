//! The keys that work in every dialog: Esc closes it, and Ctrl+Q quits.
//!
//! The application's accelerators reach only its own windows, which dialogs are not. And at the
//! oldest libadwaita, only some kinds of dialog close with Esc.

use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::actions::Action;

pub fn install(application: &impl IsA<gtk::Application>) {
    let application = application.as_ref();
    gtk::Window::toplevels().connect_items_changed(clone!(
        #[weak]
        application,
        move |toplevels, first, _, added| {
            for index in first..first + added {
                if let Some(window) = toplevels.item(index).and_downcast::<gtk::Window>()
                    && !window.is::<gtk::ApplicationWindow>()
                {
                    window.add_controller(quit_key(&application));
                    window.add_controller(close_key());
                }
            }
        }
    ));
}

fn quit_key(application: &gtk::Application) -> gtk::ShortcutController {
    let application = application.downgrade();
    let quit = gtk::CallbackAction::new(move |_, _| {
        if let Some(application) = application.upgrade() {
            application.activate_action("quit", None);
        }
        glib::Propagation::Stop
    });
    let trigger = gtk::ShortcutTrigger::parse_string(&Action::Quit.accelerators().join("|"));

    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.add_shortcut(gtk::Shortcut::new(trigger, Some(quit)));
    controller
}

/// A popover or a subpage within the dialog gets the key first.
fn close_key() -> gtk::ShortcutController {
    let trigger = gtk::ShortcutTrigger::parse_string("Escape");
    let close = gtk::NamedAction::new("window.close");

    let controller = gtk::ShortcutController::new();
    controller.add_shortcut(gtk::Shortcut::new(trigger, Some(close)));
    controller
}
