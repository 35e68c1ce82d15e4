//! The square buttons of the picture chooser.

use gtk::prelude::*;
use gtk::{AccessibleRole, gio, glib};

use crate::model::picture::Library;

/// Fills `button` with `face`. Without a caption, only a screen reader gets the `name`.
pub fn fill(button: &impl IsA<gtk::Button>, face: &gtk::Widget, name: &str, captioned: bool) {
    face.add_css_class("face");
    face.set_overflow(gtk::Overflow::Hidden);
    face.set_halign(gtk::Align::Center);
    let content = gtk::Box::new(gtk::Orientation::Vertical, 6);
    content.append(face);
    if captioned {
        let caption = gtk::Label::builder()
            .label(name)
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .max_width_chars(1)
            .justify(gtk::Justification::Center)
            .build();
        content.append(&caption);
    }
    let button = button.as_ref();
    button.set_child(Some(&content));
    button.set_valign(gtk::Align::Start);
    button.add_css_class("flat");
    button.add_css_class("picture-card");
    button.update_property(&[gtk::accessible::Property::Label(name)]);
}

/// A picture's thumbnail, which fills in once it is read.
pub fn thumbnail(library: &Library, name: &str) -> gtk::Widget {
    let image = image();
    let (library, name, weak_image) = (library.clone(), name.to_owned(), image.downgrade());
    glib::spawn_future_local(async move {
        let texture = gio::spawn_blocking(move || library.thumbnail(&name)).await.ok().flatten();
        match (weak_image.upgrade(), texture) {
            (Some(image), Some(texture)) => image.set_paintable(Some(&texture)),
            (Some(image), None) => image.set_icon_name(Some("image-missing-symbolic")),
            (None, _) => {}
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
