//! The controls that choose a category.

use engine::{Category, Mode, Registry, Size};
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::choice;
use super::results_page::column;
use crate::i18n::translate;
use crate::model::Filter;

/// Shows and changes `filter`. Pictures and displays are offered only to a player who has used them.
pub fn category_picker(filter: &Filter, registry: &Registry) -> gtk::Box {
    let types = registry.game_types().iter().map(|&each| (each, translate(&each.name())));
    let modes = registry.modes().into_iter().map(|each| (each, mode_label(each)));
    let usual = gtk::Box::new(gtk::Orientation::Horizontal, 0);
    usual
        .append(&part(&tr!("Type"), filter, types, |old, game_type| Category { game_type, ..old }));
    usual.append(&part(&tr!("Mode"), filter, modes, with_mode));
    usual.append(&size_choice(filter));

    let rare = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    rare.append(&length_spinner(filter));
    rare.append(&display_choice(filter, registry));
    rare.append(&picture_toggle(filter));

    let picker = column(0);
    picker.append(&usual);
    picker.append(&rare);
    picker
}

/// A length is chosen beside the list of modes, so the list leaves it out.
fn mode_label(mode: Mode) -> String {
    if mode.length().is_some() { translate(&mode.family_name()) } else { translate(&mode.name()) }
}

/// A mode with a length takes over the one that is shown.
fn with_mode(shown: Category, mode: Mode) -> Category {
    let same_length = shown.mode.length().and_then(|length| mode.with_length(length));
    Category { mode: same_length.unwrap_or(mode), ..shown }
}

fn size_choice(filter: &Filter) -> gtk::Box {
    let sides = || (Size::MIN_SIDE..=Size::MAX_SIDE).map(|side| (side, side.to_string()));
    let with_width =
        |old: Category, width| Category { size: Size::clamped(width, old.size.height()), ..old };
    let with_height =
        |old: Category, height| Category { size: Size::clamped(old.size.width(), height), ..old };

    // The width comes first in every language.
    let size = gtk::Box::new(gtk::Orientation::Horizontal, 0);
    size.set_direction(gtk::TextDirection::Ltr);
    size.append(&part(&tr!("Width"), filter, sides(), with_width));
    size.append(&gtk::Label::new(Some("×")));
    size.append(&part(&tr!("Height"), filter, sides(), with_height));
    size
}

fn display_choice(filter: &Filter, registry: &Registry) -> gtk::DropDown {
    let displays = registry.displays().iter().map(|&each| (each, translate(&each.name())));
    // Translators: what the tiles show, such as numbers or arrows
    let choice =
        part(&tr!("Display"), filter, displays, |old, display| Category { display, ..old });
    show_if_played(&choice, filter, |category| !category.display.is_usual());
    choice
}

/// Makes the drop-down for one part of the category. `with` puts a value into that part.
fn part<T: Copy + 'static>(
    name: &str,
    filter: &Filter,
    options: impl Iterator<Item = (T, String)>,
    with: fn(Category, T) -> Category,
) -> gtk::DropDown {
    let (values, labels): (Vec<T>, Vec<String>) = options.unzip();
    let drop_down = choice::flat_drop_down(name, labels);
    let show = clone!(
        #[weak]
        drop_down,
        #[strong]
        values,
        move |filter: &Filter| {
            // The value that is shown is the one that would change nothing.
            let category = filter.category();
            if let Some(position) =
                values.iter().position(|&value| with(category, value) == category)
            {
                drop_down.set_selected(position as u32);
            }
        }
    );
    show(filter);
    filter.connect_changed(show);

    let filter = filter.clone();
    drop_down.connect_selected_notify(move |drop_down| {
        if let Some(&value) = values.get(drop_down.selected() as usize) {
            filter.set_category(with(filter.category(), value));
        }
    });
    drop_down
}

fn length_spinner(filter: &Filter) -> gtk::SpinButton {
    let (shortest, longest) = Mode::LENGTHS.into_inner();
    let spinner = gtk::SpinButton::with_range(shortest.into(), longest.into(), 1.0);
    spinner.set_width_chars(3);
    spinner.set_max_width_chars(6);
    spinner.update_property(&[Property::Label(&tr!("Number of Puzzles"))]);
    let show = clone!(
        #[weak]
        spinner,
        move |filter: &Filter| {
            let length = filter.category().mode.length();
            spinner.set_visible(length.is_some());
            if let Some(length) = length {
                spinner.set_value(length.into());
            }
        }
    );
    show(filter);
    filter.connect_changed(show);

    let filter = filter.clone();
    spinner.connect_value_changed(move |spinner| {
        let shown = filter.category();
        if let Some(mode) = shown.mode.with_length(spinner.value() as u32) {
            filter.set_category(Category { mode, ..shown });
        }
    });
    spinner
}

fn picture_toggle(filter: &Filter) -> gtk::ToggleButton {
    let toggle = gtk::ToggleButton::builder()
        .icon_name("image-x-generic-symbolic")
        .tooltip_text(tr!("Picture Games"))
        .has_frame(false)
        .active(filter.category().picture)
        .build();
    toggle.update_property(&[Property::Label(&tr!("Picture Games"))]);
    show_if_played(&toggle, filter, |category| category.picture);
    filter.connect_changed(clone!(
        #[weak]
        toggle,
        move |filter| toggle.set_active(filter.category().picture)
    ));

    let filter = filter.clone();
    toggle.connect_toggled(move |toggle| {
        filter.set_category(Category { picture: toggle.is_active(), ..filter.category() });
    });
    toggle
}

/// Shows `control` while one of the filter's choices `needs_it`.
fn show_if_played(
    control: &impl IsA<gtk::Widget>,
    filter: &Filter,
    needs_it: fn(&Category) -> bool,
) {
    let control = control.upcast_ref::<gtk::Widget>();
    let show = clone!(
        #[weak]
        control,
        move |filter: &Filter| control.set_visible(filter.choices().iter().any(needs_it))
    );
    show(filter);
    filter.connect_choices_changed(show);
}
