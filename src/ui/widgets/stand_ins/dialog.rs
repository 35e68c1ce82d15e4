//! What a plain window lacks to behave as a dialog.

use gtk::glib;
use gtk::prelude::*;

/// Gives `dialog` this size, or that of its parent where that is smaller. Its default button, if
/// it has one, starts with the focus.
pub fn fit_dialog(dialog: &impl IsA<gtk::Window>, width: i32, height: i32) {
    match dialog.transient_for() {
        Some(parent) => {
            dialog.set_default_size(width.min(parent.width()), height.min(parent.height()));
        }
        None => dialog.set_default_size(width, height),
    }

    if let Some(button) = dialog.default_widget() {
        GtkWindowExt::set_focus(dialog, Some(&button));
    }
}

/// Shows `dialog`, and waits until it has closed.
pub async fn until_closed(dialog: &impl IsA<gtk::Window>) {
    let (sender, closed) = async_channel::bounded(1);
    dialog.connect_close_request(move |_| {
        _ = sender.try_send(());
        glib::Propagation::Proceed
    });
    dialog.present();
    _ = closed.recv().await;
}
