//! Buttons and icons that several widgets are made of.

use gtk::gio;
use gtk::prelude::*;

use super::choice;

/// A button with three dots.
pub fn menu_button(name: &str, menu: &gio::Menu) -> gtk::MenuButton {
    let button =
        gtk::MenuButton::builder().icon_name("view-more-symbolic").tooltip_text(name).build();
    set_menu_lazily(&button, menu);
    choice::name_with_its_button(button.upcast_ref(), name);
    button
}

/// The menu's widgets are made when it first opens, which it may never do.
pub fn set_menu_lazily(button: &gtk::MenuButton, menu: &gio::Menu) {
    let menu = menu.clone();
    button.set_create_popup_func(move |button| {
        if button.menu_model().is_none() {
            button.set_menu_model(Some(&menu));
        }
    });
}

/// An icon that screen readers pass over.
pub fn ornament(icon_name: &str) -> gtk::Image {
    let image = gtk::Image::builder().icon_name(icon_name);
    image.accessible_role(gtk::AccessibleRole::Presentation).build()
}

/// Marks a row whose solve can be replayed.
pub fn replay_sign() -> gtk::Image {
    let sign = ornament("quinze-replay-symbolic");
    sign.set_halign(gtk::Align::End);
    sign.add_css_class("dim-label");
    sign
}
