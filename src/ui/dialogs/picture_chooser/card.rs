//! The square buttons of the picture chooser.

use gtk::prelude::*;
use gtk::{AccessibleRole, gio, glib};

use crate::model::picture::Library;

/// Fills `button` with `face`. The `name` is its tooltip, and what a screen reader calls it.
pub fn fill(button: &impl IsA<gtk::Button>, face: &gtk::Widget, name: &str) {
    face.add_css_class("face");
    face.set_overflow(gtk::Overflow::Hidden);

    // A column has no baseline. The faces have different ones, which would make a grid's row taller.
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.append(face);

    let button = button.as_ref();
    button.set_child(Some(&column));
    button.set_halign(gtk::Align::Center);
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    button.add_css_class("picture-card");
    button.set_tooltip_text(Some(name));
    button.update_property(&[gtk::accessible::Property::Label(name)]);
}

/// A picture's thumbnail, which fills in once it is read.
pub fn thumbnail(library: &Library, name: &str) -> gtk::Widget {
    let image = image();
    let weak_image = image.downgrade();
    let library = library.clone();
    let name = name.to_owned();

    glib::spawn_future_local(async move {
        let texture = gio::spawn_blocking(move || library.thumbnail(&name)).await;
        let Some(image) = weak_image.upgrade() else { return };
        match texture {
            Ok(Some(texture)) => image.set_paintable(Some(&texture)),
            _ => image.set_icon_name(Some("image-missing-symbolic")),
        }
    });
    image.upcast()
}

pub fn icon(name: &str) -> gtk::Widget {
    let image = image();
    image.add_css_class("symbol");
    image.set_icon_name(Some(name));
    image.upcast()
}

/// A small board of numbered tiles.
pub fn numbers() -> gtk::Widget {
    let grid = gtk::Grid::builder().row_homogeneous(true).column_homogeneous(true).build();
    grid.set_direction(gtk::TextDirection::Ltr);
    for index in 0..8 {
        let tile = gtk::Label::builder().accessible_role(AccessibleRole::Presentation).build();
        tile.set_label(&(index + 1).to_string());
        grid.attach(&tile, index % 3, index / 3, 1, 1);
    }
    grid.upcast()
}

fn image() -> gtk::Image {
    gtk::Image::builder().accessible_role(AccessibleRole::Presentation).build()
}
