//! The top of the Records and Statistics pages: a newcomer's solves or else the filters, and
//! notes on what the page leaves out.

use std::cell::RefCell;

use adw::prelude::*;
use engine::Device;
use gtk::glib::{self, clone};
use gtk::{gio, pango};

use super::parts::{menu_button, ornament};
use crate::i18n::figures;
use crate::model::Filter;
use crate::model::results::overview::{Greeting, Overview, Played};

const ANY_DEVICE: i32 = -1;

/// `filters` has a button for the page's `menu`, and the greeting gets another. The menu gains the
/// choice of a device.
pub fn history_header(
    overview: &Overview,
    filters: &impl IsA<gtk::Widget>,
    menu_name: &str,
    menu: &gio::Menu,
) -> gtk::Box {
    let column = || gtk::Box::new(gtk::Orientation::Vertical, 6);
    let (root, welcome, filters) = (column(), column(), filters.clone().upcast::<gtk::Widget>());
    let heading = gtk::Label::builder().xalign(0.0).hexpand(true).wrap(true).build();
    heading.set_css_classes(&["title-3", "greeting"]);
    let top = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    top.append(&heading);
    top.append(&menu_button(menu_name, menu));
    let cards = Cards::new(&overview.filter());
    welcome.append(&top);
    welcome.append(&cards.root);
    let note = gtk::Label::builder().xalign(0.0).wrap(true).css_classes(["practice-note"]).build();
    note.set_label(&tr!(
        "A hint or a known shuffle makes a game practice, which counts for neither records nor averages."
    ));
    root.add_css_class("history-controls");
    root.append(&welcome);
    root.append(&filters);
    root.append(&device_choice(&overview.filter(), &root, menu));
    root.append(&note);

    let show = move |overview: &Overview| {
        let is_known = overview.greeting().is_some();
        let Greeting { is_newcomer, played, solved, explains_practice } =
            overview.greeting().unwrap_or_default();
        welcome.set_visible(is_newcomer);
        filters.set_visible(is_known && !is_newcomer);
        note.set_visible(explains_practice);
        heading.set_label(&ntr!(
            "You have solved {n} puzzle",
            "You have solved {n} puzzles",
            solved
        ));
        heading.set_visible(solved > 0);
        top.set_halign(if solved > 0 { gtk::Align::Fill } else { gtk::Align::End });
        cards.show(&played);
    };
    show(overview);
    overview.connect_greeting_notify(show);
    // The handlers keep the model for as long as the header lives.
    let (shown, hidden) = (overview.clone(), overview.clone());
    root.connect_map(move |_| shown.set_active(true));
    root.connect_unmap(move |_| hidden.set_active(false));
    root
}

/// A button for each category that has been played.
struct Cards {
    root: gtk::ScrolledWindow,
    row: gtk::Box,
    filter: Filter,
    shown: RefCell<Vec<(Played, gtk::ToggleButton)>>,
}

impl Cards {
    fn new(filter: &Filter) -> Self {
        let row = gtk::Box::builder().spacing(6).css_classes(["played"]).build();
        let root = gtk::ScrolledWindow::builder()
            .vscrollbar_policy(gtk::PolicyType::Never)
            .focusable(false)
            .child(&gtk::Viewport::builder().scroll_to_focus(true).child(&row).build())
            .build();
        Self { root, row, filter: filter.clone(), shown: RefCell::default() }
    }

    fn show(&self, played: &[Played]) {
        if !self.shown.borrow().iter().map(|(played, _)| played).eq(played) {
            let cards = played.iter().map(|played| (played.clone(), self.add(played))).collect();
            self.shown.replace(cards).iter().for_each(|(_, old)| self.row.remove(old));
        }
        for (played, card) in self.shown.borrow().iter() {
            card.set_active(played.category == self.filter.category());
        }
        self.root.set_visible(!played.is_empty());
    }

    fn add(&self, &Played { category, ref summary }: &Played) -> gtk::ToggleButton {
        let (name, lines) =
            (figures::category_name(category), gtk::Box::new(gtk::Orientation::Vertical, 0));
        lines.append(&gtk::Label::builder().label(&name).xalign(0.0).build());
        lines.append(
            &gtk::Label::builder().label(summary).xalign(0.0).css_classes(["caption"]).build(),
        );
        let card = gtk::ToggleButton::builder().child(&lines).build();
        card.update_property(&[gtk::accessible::Property::Label(&format!("{name}, {summary}"))]);
        let filter = self.filter.clone();
        card.connect_clicked(move |card| {
            card.set_active(true);
            filter.set_category(category);
        });
        self.row.append(&card);
        card
    }
}

/// Adds the devices to `menu`, with their action on `owner`. The button that it returns shows
/// while one is chosen, and leads back to all.
fn device_choice(filter: &Filter, owner: &gtk::Box, menu: &gio::Menu) -> gtk::Button {
    let section = gio::Menu::new();
    section.append(Some(&tr!("Any Device")), Some(&format!("filter.device({ANY_DEVICE})")));
    for device in Device::ALL {
        let action = format!("filter.device({})", device as i32);
        section.append(Some(&figures::device_name(device)), Some(&action));
    }
    menu.insert_section(menu.n_items() - 1, None, &section);

    let action = gio::SimpleAction::new_stateful(
        "device",
        Some(glib::VariantTy::INT32),
        &ANY_DEVICE.to_variant(),
    );
    let chosen = filter.clone();
    action.connect_activate(move |_, number| {
        let number = number.and_then(glib::Variant::get::<i32>);
        chosen.set_device(Device::ALL.into_iter().find(|&device| Some(device as i32) == number));
    });
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&action);
    owner.insert_action_group("filter", Some(&actions));

    let label = gtk::Label::builder().ellipsize(pango::EllipsizeMode::End).build();
    let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    content.append(&label);
    content.append(&ornament("window-close-symbolic"));
    let button = gtk::Button::builder().child(&content).halign(gtk::Align::Start).build();
    let cleared = filter.clone();
    button.connect_clicked(move |_| cleared.set_device(None));
    let show = clone!(
        #[weak]
        button,
        move |filter: &Filter| {
            let device = filter.selection().device;
            action.set_state(&device.map_or(ANY_DEVICE, |device| device as i32).to_variant());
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
