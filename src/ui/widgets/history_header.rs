//! The top of a page of results: its title, its menu, and the device that it keeps to.

use adw::prelude::*;
use engine::Device;
use gtk::glib::{self, clone};
use gtk::{gio, pango};

use super::parts::{menu_button, ornament};
use super::results_page::column;
use crate::i18n::figures;
use crate::model::Filter;

/// In the action, a device is its place in [`Device::ALL`], and any device is this.
const ANY_DEVICE: i32 = -1;

/// The page's `menu` gains the choice of a device, before its last section.
pub fn history_header(
    title: &impl IsA<gtk::Widget>,
    menu_name: &str,
    menu: &gio::Menu,
    filter: &Filter,
) -> gtk::Box {
    // Translators: This opens a list of devices: mouse, keyboard and touch.
    menu.insert_submenu(menu.n_items() - 1, Some(&tr!("Solves _Made With")), &device_menu());
    let button = menu_button(menu_name, menu);
    button.set_has_frame(false);
    button.set_valign(gtk::Align::Start);
    title.set_hexpand(true);
    let top = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    top.append(title);
    top.append(&button);

    let header = column(6);
    header.add_css_class("history-controls");
    header.append(&top);
    header.append(&device_reminder(filter));

    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&device_action(filter));
    header.insert_action_group("filter", Some(&actions));
    header
}

/// A flat button with an icon, such as the one that leads back.
pub fn icon_button(icon_name: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::builder()
        .icon_name(icon_name)
        .tooltip_text(name)
        .has_frame(false)
        .focus_on_click(false)
        .valign(gtk::Align::Center)
        .build();
    button.update_property(&[gtk::accessible::Property::Label(name)]);
    button
}

fn device_menu() -> gio::Menu {
    let menu = gio::Menu::new();
    menu.append(Some(&tr!("Any Device")), Some(&format!("filter.device({ANY_DEVICE})")));
    for device in Device::ALL {
        let action = format!("filter.device({})", number_of(Some(device)));
        menu.append(Some(&figures::device_name(device)), Some(&action));
    }
    menu
}

fn number_of(device: Option<Device>) -> i32 {
    match device {
        Some(device) => device as i32,
        None => ANY_DEVICE,
    }
}

fn device_action(filter: &Filter) -> gio::SimpleAction {
    let state = |filter: &Filter| number_of(filter.selection().device).to_variant();
    let action =
        gio::SimpleAction::new_stateful("device", Some(glib::VariantTy::INT32), &state(filter));
    action.connect_activate(clone!(
        #[weak]
        filter,
        move |_, number| {
            let number = number.and_then(glib::Variant::get).unwrap_or(ANY_DEVICE);
            filter
                .set_device(Device::ALL.into_iter().find(|&each| number_of(Some(each)) == number));
        }
    ));
    filter.connect_changed(clone!(
        #[weak]
        action,
        move |filter| action.set_state(&state(filter))
    ));
    action
}

/// This button shows while a device is chosen, and leads back to all of them.
fn device_reminder(filter: &Filter) -> gtk::Button {
    let label = gtk::Label::builder().ellipsize(pango::EllipsizeMode::End).build();
    let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    content.append(&label);
    content.append(&ornament("window-close-symbolic"));
    let button = gtk::Button::builder().child(&content).halign(gtk::Align::Start).build();
    button.connect_clicked(clone!(
        #[weak]
        filter,
        move |_| filter.set_device(None)
    ));

    let show = clone!(
        #[weak]
        button,
        move |filter: &Filter| {
            let device = filter.selection().device;
            button.set_visible(device.is_some());
            if let Some(device) = device {
                // Translators: the device is "Mouse", "Keyboard" or "Touch"
                label.set_label(&tr!("Only: {device}", device = figures::device_name(device)));
                button.update_property(&[gtk::accessible::Property::Label(&label.label())]);
            }
        }
    );
    show(filter);
    filter.connect_changed(show);
    button
}
