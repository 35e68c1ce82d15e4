//! Sends text to a screen reader as an announcement, or else as the focused widget's
//! description, whose changes Orca speaks. (It ignores a cell's or a row's new name.)

use std::cell::RefCell;

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{AccessibleProperty, glib};

use super::{announcement, listeners, properties};

pub fn send(window: &gtk::Window, text: &str) {
    let text = text.replace('\0', "");
    if listeners::miss_announcements() || !announcement::try_send(window, &text) {
        describe_focus(window, text);
    }
}

/// A widget's description that has been replaced by a message. It is put back only once the focus has
/// moved on, because that change would be spoken too.
struct Replacement {
    window: glib::WeakRef<gtk::Window>,
    handlers: [glib::SignalHandlerId; 2],
    widget: glib::WeakRef<gtk::Widget>,
    original: Option<String>,
    message: String,
}

thread_local! {
    static REPLACEMENT: RefCell<Option<Replacement>> = RefCell::default();
}

/// Gives the widget that carries a message its own description back.
pub fn restore_description() {
    if let Some(replacement) = REPLACEMENT.take() {
        replacement.undo();
    }
}

fn describe_focus(window: &gtk::Window, mut message: String) {
    let widget = GtkWindowExt::focus(window).unwrap_or_else(|| window.clone().upcast());
    let current = properties::description(&widget);

    let mut original = current.clone();
    if let Some(earlier) = REPLACEMENT.take() {
        if earlier.is_showing_on(&widget) {
            original = earlier.disconnect();
        } else {
            earlier.undo();
        }
    }

    // A screen reader speaks only a change, so a repeated message has to differ a little.
    if current.as_ref() == Some(&message) {
        message.push(' ');
    }
    widget.update_property(&[Property::Description(&message)]);

    let check_later = |_: &gtk::Window| {
        glib::idle_add_local_once(restore_if_focus_left);
    };
    let handlers = [
        window.connect_focus_widget_notify(check_later),
        window.connect_is_active_notify(check_later),
    ];
    REPLACEMENT.set(Some(Replacement {
        window: window.downgrade(),
        handlers,
        widget: widget.downgrade(),
        original,
        message,
    }));
}

fn restore_if_focus_left() {
    let has_focus = REPLACEMENT.with_borrow(|it| it.as_ref().is_some_and(Replacement::has_focus));
    if !has_focus {
        restore_description();
    }
}

impl Replacement {
    /// This turns false once the widget's owner has given it a new description.
    fn is_showing_on(&self, widget: &gtk::Widget) -> bool {
        self.widget.upgrade().as_ref() == Some(widget)
            && properties::description(widget).as_ref() == Some(&self.message)
    }

    fn has_focus(&self) -> bool {
        let Some(window) = self.window.upgrade() else { return false };
        window.is_active() && GtkWindowExt::focus(&window) == self.widget.upgrade()
    }

    /// Stops following the focus, and returns the original description.
    fn disconnect(self) -> Option<String> {
        if let Some(window) = self.window.upgrade() {
            for handler in self.handlers {
                window.disconnect(handler);
            }
        }
        self.original
    }

    fn undo(self) {
        let widget = self.widget.upgrade().filter(|widget| self.is_showing_on(widget));
        let original = self.disconnect();
        let Some(widget) = widget else { return };
        match original {
            Some(text) => widget.update_property(&[Property::Description(&text)]),
            None => widget.reset_property(AccessibleProperty::Description),
        }
    }
}
