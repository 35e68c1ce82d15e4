//! Small widgets that know nothing of the game.

pub mod choice;

mod columns;
mod pair;

pub use columns::{Columns, Width, column_spans};
use gtk::gio;
use gtk::prelude::*;
pub use pair::Pair;

/// A button with three dots.
pub fn menu_button(name: &str, menu: &gio::Menu) -> gtk::MenuButton {
    let button =
        gtk::MenuButton::builder().icon_name("view-more-symbolic").tooltip_text(name).build();
    set_menu_lazily(&button, menu);
    name_with_its_button(button.upcast_ref(), name);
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

/// In a menu button or a drop-down, it is the button inside that takes the focus.
fn name_with_its_button(control: &gtk::Widget, name: &str) {
    for part in [Some(control.clone()), control.first_child()].into_iter().flatten() {
        part.reset_relation(gtk::AccessibleRelation::LabelledBy);
        part.update_property(&[gtk::accessible::Property::Label(name)]);
    }
}
