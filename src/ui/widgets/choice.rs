//! Drop-downs that can shrink, and that a screen reader can name.

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{glib, pango};

/// It takes the spare room, and cuts its text short where there is none.
pub fn drop_down(name: &str, options: impl IntoIterator<Item = String>) -> gtk::DropDown {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build();
        let text = item.property_expression("item").chain_property::<gtk::StringObject>("string");
        text.bind(&label, "label", glib::Object::NONE);
        item.set_child(Some(&label));
    });
    let choice = gtk::DropDown::from_strings(&[]);
    choice.set_list_factory(choice.factory().as_ref());
    choice.set_factory(Some(&factory));
    choice.set_model(Some(&options.into_iter().collect::<gtk::StringList>()));
    choice.set_hexpand(true);
    choice.set_tooltip_text(Some(name));
    name_with_its_button(choice.upcast_ref(), name);
    describe(&choice);
    choice.connect_selected_item_notify(describe);
    choice
}

/// It has no frame, and takes only the room that its text needs.
pub fn flat_drop_down(name: &str, options: impl IntoIterator<Item = String>) -> gtk::DropDown {
    let choice = drop_down(name, options);
    choice.set_hexpand(false);
    if let Some(button) = choice.first_child() {
        button.add_css_class("flat");
    }
    choice
}

/// In a menu button or a drop-down, it is the button inside that takes the focus.
pub(super) fn name_with_its_button(control: &gtk::Widget, name: &str) {
    for part in [Some(control.clone()), control.first_child()].into_iter().flatten() {
        part.reset_relation(gtk::AccessibleRelation::LabelledBy);
        part.update_property(&[Property::Label(name)]);
    }
}

fn describe(choice: &gtk::DropDown) {
    let selected = choice.selected_item().and_downcast::<gtk::StringObject>();
    if let Some(selected) = selected
        && let Some(button) = choice.first_child()
    {
        button.update_property(&[Property::Description(&selected.string())]);
    }
}
