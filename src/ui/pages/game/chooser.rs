//! The popover that sets the game type and the size.

use engine::{Setup, Size};
use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::{Orientation, gio};

use crate::i18n::{self, translate};
use crate::model::{CurrentGame, Preferences, key};
use crate::ui::actions::Action;
use crate::ui::widgets::preference_rows::side_spinner;

const USUAL_SIDES: [u8; 5] = [3, 4, 5, 6, 10];

pub fn attach(button: &gtk::MenuButton, current: &CurrentGame, preferences: &Preferences) {
    let (current, preferences) = (current.clone(), preferences.clone());
    button.set_create_popup_func(move |button| {
        if button.popover().is_none() {
            button.set_popover(Some(&popover(&current, &preferences)));
        }
    });
}

fn popover(current: &CurrentGame, preferences: &Preferences) -> gtk::Popover {
    let content = gtk::Box::new(Orientation::Vertical, 8);
    let scroller = gtk::ScrolledWindow::builder()
        .child(&content)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .propagate_natural_height(true)
        .focusable(false)
        .build();
    let popover = gtk::Popover::builder().child(&scroller).position(gtk::PositionType::Top).build();
    popover.add_css_class("board-chooser");
    popover.update_property(&[gtk::accessible::Property::Label(&tr!("Type and Size"))]);
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&preferences.action(key::GAME_TYPE));
    popover.insert_action_group("chooser", Some(&actions));

    content.append(&type_buttons(current));
    content.append(&size_buttons(current, preferences, &popover));
    for (key, label) in [(key::WIDTH, tr!("Width")), (key::HEIGHT, tr!("Height"))] {
        let row = gtk::Box::new(Orientation::Horizontal, 12);
        row.append(
            &gtk::Label::builder().label(&label).hexpand(true).xalign(0.0).margin_start(6).build(),
        );
        row.append(&side_spinner(preferences, key, &label));
        content.append(&row);
    }
    let picture = gtk::Button::with_label(&tr!("Picture…"));
    picture.connect_clicked(clone!(
        #[weak]
        popover,
        move |button| {
            popover.popdown();
            Action::ChoosePicture.activate(button);
        }
    ));
    content.append(&picture);
    popover
}

fn linked_row() -> gtk::Box {
    gtk::Box::builder().css_classes(["linked"]).build()
}

fn type_buttons(current: &CurrentGame) -> gtk::Box {
    let row = linked_row();
    for game_type in current.registry().game_types() {
        let button =
            gtk::ToggleButton::builder().label(translate(&game_type.name())).hexpand(true).build();
        button.set_detailed_action_name(&format!("chooser.game-type::{}", game_type.id()));
        row.append(&button);
    }
    row
}

fn size_buttons(
    current: &CurrentGame,
    preferences: &Preferences,
    popover: &gtk::Popover,
) -> gtk::Box {
    let row = linked_row();
    for size in USUAL_SIDES.map(|side| Size::clamped(side, side)) {
        let button = gtk::ToggleButton::builder().label(i18n::size(size)).hexpand(true).build();
        let current = current.clone();
        button.set_active(current.chosen().size == size);
        preferences.watch_all(
            &button,
            clone!(
                #[strong]
                current,
                move |button| button.set_active(current.chosen().size == size)
            ),
        );
        button.connect_clicked(clone!(
            #[weak]
            popover,
            move |button| {
                button.set_active(true);
                if current.chosen().size != size {
                    current.deal(Setup { size, ..current.chosen() });
                }
                popover.popdown();
            }
        ));
        row.append(&button);
    }
    row
}
