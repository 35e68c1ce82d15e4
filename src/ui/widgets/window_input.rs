//! Lets a widget hear the input of its whole window.

use gtk::prelude::*;

/// Adds `controller` to the window that `widget` is in, or will be put into.
pub fn add_to_window(widget: &impl IsA<gtk::Widget>, controller: impl IsA<gtk::EventController>) {
    let add = move |widget: &gtk::Widget| {
        let is_added = controller.widget().is_some();
        if !is_added && let Some(window) = widget.root() {
            window.add_controller(controller.clone());
        }
    };
    add(widget.as_ref());
    widget.as_ref().connect_root_notify(add);
}
