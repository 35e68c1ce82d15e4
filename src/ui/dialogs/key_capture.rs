//! Asks for the new key of a command, and names the command that has it already.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::gdk::{self, Key};
use gtk::glib::{self, Propagation, clone};

use crate::i18n::translate;
use crate::model::Preferences;
use crate::model::preferences::keymap::{Command, Keymap, Keystroke};
use crate::ui::announce;
use crate::ui::board::keys;

pub fn present(parent: &impl IsA<gtk::Window>, preferences: &Preferences, command: Command) {
    let dialog = adw::MessageDialog::new(
        Some(parent),
        Some(&translate(&command.name())),
        Some(&tr!("Press a key, or Backspace for none.")),
    );
    dialog.add_response("cancel", &tr!("_Cancel"));
    dialog.add_response("replace", &tr!("_Replace"));
    dialog.set_response_appearance("replace", adw::ResponseAppearance::Suggested);
    dialog.set_response_enabled("replace", false);
    dialog.set_close_response("cancel");

    // This holds a key while the player decides whether to take it from another command.
    let contested: Rc<RefCell<Option<Keystroke>>> = Rc::default();

    let controller = gtk::EventControllerKey::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    controller.connect_key_pressed(clone!(
        #[weak]
        dialog,
        #[strong]
        preferences,
        #[strong]
        contested,
        #[upgrade_or]
        Propagation::Proceed,
        move |controller, key, code, modifiers| {
            if contested.borrow().is_some() || !can_be_bound(controller, key, modifiers) {
                return Propagation::Proceed;
            }

            let stroke = keys::keystroke(&WidgetExt::display(&dialog), key, code);
            let mut keymap = Keymap::load(&preferences);
            if key == Key::BackSpace {
                keymap.unbind(command);
            } else if let Some(other) = keymap.command(&stroke)
                && other != command
            {
                contested.replace(Some(stroke));
                ask_to_replace(&dialog, other);
                return Propagation::Stop;
            } else {
                keymap.bind(command, &stroke);
            }
            keymap.store(&preferences);
            dialog.close();
            Propagation::Stop
        }
    ));
    dialog.add_controller(controller);

    dialog.connect_response(
        Some("replace"),
        clone!(
            #[strong]
            preferences,
            move |_, _| {
                let Some(stroke) = contested.take() else { return };
                let mut keymap = Keymap::load(&preferences);
                keymap.bind(command, &stroke);
                keymap.store(&preferences);
            }
        ),
    );
    dialog.present();
}

/// Modifiers, shortcuts and the keys that work the window keep their meaning.
fn can_be_bound(controller: &gtk::EventControllerKey, key: Key, held: gdk::ModifierType) -> bool {
    let event = controller.current_event().and_then(|event| event.downcast::<gdk::KeyEvent>().ok());
    let is_modifier = event.is_some_and(|event| event.is_modifier());
    let is_reserved =
        matches!(key, Key::Escape | Key::Tab | Key::ISO_Left_Tab | Key::F1 | Key::F10 | Key::F11);
    !is_modifier && !is_reserved && !held.intersects(keys::SHORTCUT_MODIFIERS)
}

fn ask_to_replace(dialog: &adw::MessageDialog, other: Command) {
    let question = tr!(
        "This key is used for “{command}”. Use it here instead?",
        command = translate(&other.name())
    );
    dialog.set_body(&question);
    dialog.set_response_enabled("replace", true);
    announce::say(dialog, &question);
}
