//! GTK's own announcements. They came with GTK 4.14, so the functions are looked up at run time.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int};
use std::sync::LazyLock;

use gtk::ffi::{GtkATContext, GtkAccessible};
use gtk::glib::translate::{ToGlibPtr, from_glib_full};
use gtk::prelude::*;
use libloading::os::unix::Library;

/// `GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_HIGH`: the latest move matters more than the one before.
const PRIORITY: c_int = 2;

struct Functions {
    get_context: unsafe extern "C" fn(*mut GtkAccessible) -> *mut GtkATContext,
    announce: unsafe extern "C" fn(*mut GtkAccessible, *const c_char, c_int),
}

static FUNCTIONS: LazyLock<Option<Functions>> = LazyLock::new(|| {
    let program = Library::this();
    // SAFETY: these are the signatures in GTK's headers, and GTK is never unloaded.
    unsafe {
        Some(Functions {
            get_context: *program.get(b"gtk_accessible_get_at_context").ok()?,
            announce: *program.get(b"gtk_accessible_announce").ok()?,
        })
    }
});

/// Returns false if the GTK that is running cannot announce anything.
pub fn try_send(window: &gtk::Window, text: &str) -> bool {
    let Some(functions) = &*FUNCTIONS else { return false };
    let accessible: &gtk::Accessible = window.upcast_ref();

    // SAFETY: the pointer outlives the call, whose result is null or a reference that we own.
    let context: Option<gtk::ATContext> =
        unsafe { from_glib_full((functions.get_context)(accessible.to_glib_none().0)) };
    // Without an accessibility bus GTK falls back on a context that has no `announce` method, and
    // would crash by calling it all the same.
    if context.is_none_or(|context| context.type_().name() != "GtkAtSpiContext") {
        return false;
    }

    // SAFETY: both pointers outlive the call, which keeps neither.
    unsafe { (functions.announce)(accessible.to_glib_none().0, text.to_glib_none().0, PRIORITY) };
    true
}
