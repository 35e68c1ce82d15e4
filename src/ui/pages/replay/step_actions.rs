//! What a player can do with a step that lost moves: try it again, or watch the better way.

use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::prelude::*;
use solver::analysis::{PlayedStep, Split};

use crate::i18n::review as words;
use crate::model::replay::Reviewer;
use crate::ui::widgets::{Pair, extra_moves_badge};

/// Narrower than this, the card's two buttons go one above the other.
const WIDTH_FOR_BOTH_BUTTONS: i32 = 290;

/// One of the costliest moments. Trying comes first, because watching gives the answer away.
pub fn card(reviewer: &Reviewer, split: &Split, step: &PlayedStep) -> gtk::Box {
    let name = words::step_name(split, step);
    let heading = gtk::Box::builder().spacing(8).build();
    let title = gtk::Label::builder().label(&name).xalign(0.0).wrap(true).hexpand(true).build();
    title.add_css_class("title-4");
    heading.append(&title);
    heading.append(&extra_moves_badge(step.over_par()));
    let result = words::against_par(step.moves.len(), step.par());

    let try_again = labelled_button(&tr!("Try Again"));
    try_again.add_css_class("suggested-action");
    let watch = labelled_button(&tr!("Show a Better Way"));
    connect(reviewer, split, step, &try_again, &watch);
    let buttons: Pair = glib::Object::builder()
        .property("threshold", WIDTH_FOR_BOTH_BUTTONS)
        .property("spacing", 8)
        .property("margin-top", 8)
        .build();
    try_again.set_parent(&buttons);
    watch.set_parent(&buttons);

    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .accessible_role(gtk::AccessibleRole::Group)
        .build();
    card.add_css_class("card");
    card.update_property(&[Property::Label(&name), Property::Description(&result)]);
    card.append(&heading);
    card.append(&gtk::Label::builder().label(&result).xalign(0.0).wrap(true).build());
    card.append(&buttons);
    card
}

/// The same two buttons for a row of the list. A step at par only keeps their room, so that the
/// bars of all steps have one scale.
pub fn icon_buttons(reviewer: &Reviewer, split: &Split, step: &PlayedStep) -> [gtk::Widget; 2] {
    let try_again = icon_button("view-refresh-symbolic", &tr!("Try Again"));
    let watch = icon_button("media-playback-start-symbolic", &tr!("Show a Better Way"));
    connect(reviewer, split, step, &try_again, &watch);

    let buttons = [try_again.upcast::<gtk::Widget>(), watch.upcast()];
    for button in &buttons {
        button.set_child_visible(step.over_par() > 0);
    }
    buttons
}

fn connect(
    reviewer: &Reviewer,
    split: &Split,
    step: &PlayedStep,
    try_again: &gtk::Button,
    watch: &gtk::Button,
) {
    // GTK warns of an action that is named before it has its target.
    try_again.set_action_target_value(Some(&reviewer.second_try(step).to_variant()));
    try_again.set_action_name(Some("win.practice"));

    let name = words::step_name(split, step);
    let step = step.clone();
    watch.connect_clicked(clone!(
        #[weak]
        reviewer,
        move |_| reviewer.watch_better_way(&step, &name)
    ));
}

/// Its label wraps, so that a long translation cannot widen the panel.
fn labelled_button(name: &str) -> gtk::Button {
    let label = gtk::Label::builder().label(name).wrap(true).justify(gtk::Justification::Center);
    let button = gtk::Button::builder().child(&label.build()).build();
    button.update_property(&[Property::Label(name)]);
    button
}

fn icon_button(icon_name: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::builder().icon_name(icon_name).tooltip_text(name).build();
    button.set_valign(gtk::Align::Center);
    button.add_css_class("flat");
    button.add_css_class("circular");
    button.update_property(&[Property::Label(name)]);
    button
}
