//! Drop-downs that can shrink, and that a screen reader can name.

use gtk::accessible::Property;
use gtk::prelude::*;
use gtk::{glib, pango};

/// It takes the spare room, and cuts its text short where there is none.
pub fn elastic(name: &str, options: impl IntoIterator<Item = String>) -> gtk::DropDown {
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
    super::name_with_its_button(choice.upcast_ref(), name);
    describe(&choice);
    choice.connect_selected_item_notify(describe);
    choice
}

fn describe(choice: &gtk::DropDown) {
    let selected = choice.selected_item().and_downcast::<gtk::StringObject>();
    if let (Some(selected), Some(button)) = (selected, choice.first_child()) {
        button.update_property(&[Property::Description(&selected.string())]);
    }
}
