//! Sends text to a screen reader as an announcement, or else as the focused widget's
//! description, whose changes Orca speaks. (It ignores a cell's or a row's new name.)

use std::cell::RefCell;
use std::ffi::{c_char, c_int, c_void};
use std::sync::LazyLock;

use gtk::accessible::Property;
use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;
use gtk::{AccessibleProperty, glib};

use super::{listeners, properties};

type Announce = unsafe extern "C" fn(*mut gtk::ffi::GtkAccessible, *const c_char, c_int);

/// `GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_HIGH`: the latest move matters more than the one before.
const PRIORITY: c_int = 2;

/// `gtk_accessible_announce`, if the GTK that is running has it: 4.14 and later do.
#[allow(unsafe_code)]
static ANNOUNCE: LazyLock<Option<Announce>> = LazyLock::new(|| {
    // SAFETY: the name is a C string. The result is null, which is `None`, or GTK's function,
    // which has this signature.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_DEFAULT, c"gtk_accessible_announce".as_ptr());
        std::mem::transmute::<*mut c_void, Option<Announce>>(symbol)
    }
});

pub fn send(window: &gtk::Window, text: &str) {
    let text = text.replace('\0', "");
    match *ANNOUNCE {
        Some(announce) if !listeners::miss_announcements() => {
            let accessible: &gtk::Accessible = window.upcast_ref();
            #[allow(unsafe_code)]
            // SAFETY: both pointers outlive the call, which keeps neither.
            unsafe {
                announce(accessible.to_glib_none().0, text.to_glib_none().0, PRIORITY);
            }
        }
        _ => describe_focus(window, text),
    }
}

/// A description that has been replaced by a message. It is put back only once the focus has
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

pub fn restore_description() {
    REPLACEMENT.take().into_iter().for_each(Replacement::undo);
}

fn describe_focus(window: &gtk::Window, mut message: String) {
    let widget = GtkWindowExt::focus(window).unwrap_or_else(|| window.clone().upcast());
    let current = properties::description(&widget);
    let original = match REPLACEMENT.take() {
        Some(replaced) if replaced.is_of(&widget) => replaced.end(),
        other => {
            other.into_iter().for_each(Replacement::undo);
            current.clone()
        }
    };
    // Only a change is heard.
    if current.as_ref() == Some(&message) {
        message.push(' ');
    }
    widget.update_property(&[Property::Description(&message)]);
    let undo_later = |_: &gtk::Window| {
        glib::idle_add_local_once(|| {
            let left = REPLACEMENT
                .with_borrow_mut(|replaced| replaced.take_if(|replaced| !replaced.has_focus()));
            left.into_iter().for_each(Replacement::undo);
        });
    };
    let handlers = [
        window.connect_focus_widget_notify(undo_later),
        window.connect_is_active_notify(undo_later),
    ];
    let (window, widget) = (window.downgrade(), widget.downgrade());
    REPLACEMENT.set(Some(Replacement { window, handlers, widget, original, message }));
}

impl Replacement {
    /// False once the widget's owner has given it a new description.
    fn is_of(&self, widget: &gtk::Widget) -> bool {
        self.widget.upgrade().as_ref() == Some(widget)
            && properties::description(widget).as_ref() == Some(&self.message)
    }

    fn has_focus(&self) -> bool {
        let window = self.window.upgrade().filter(|window| window.is_active());
        window.is_some_and(|window| GtkWindowExt::focus(&window) == self.widget.upgrade())
    }

    fn end(self) -> Option<String> {
        if let Some(window) = self.window.upgrade() {
            self.handlers.into_iter().for_each(|handler| window.disconnect(handler));
        }
        self.original
    }

    fn undo(self) {
        let widget = self.widget.upgrade().filter(|widget| self.is_of(widget));
        match (widget, self.end()) {
            (Some(widget), Some(text)) => widget.update_property(&[Property::Description(&text)]),
            (Some(widget), None) => widget.reset_property(AccessibleProperty::Description),
            (None, _) => {}
        }
    }
}
