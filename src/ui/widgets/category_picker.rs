//! The controls that choose a category.

use engine::{Category, Mode, Registry, Size};
use gtk::glib::{self, clone};
use gtk::prelude::*;

use super::choice;
use super::stand_ins::pair::Pair;
use crate::i18n::translate;
use crate::model::Filter;

const SPACING: i32 = 6;

/// Shows and changes `filter`. `trailing` goes at the very end.
pub fn category_picker(
    filter: &Filter,
    registry: &Registry,
    trailing: Option<&gtk::Widget>,
) -> Pair {
    let line = || gtk::Box::new(gtk::Orientation::Horizontal, SPACING);
    let (kind, size, rest) = (line(), line(), line());

    let types = registry.game_types().iter().map(|&each| (each, translate(&each.name())));
    kind.append(&part(&tr!("Type"), filter, types, |old, game_type| Category { game_type, ..old }));
    let modes = registry.modes().into_iter().map(|each| (each, mode_label(each)));
    kind.append(&part(&tr!("Mode"), filter, modes, with_mode));
    kind.append(&length_spinner(filter));

    let sides = || (Size::MIN_SIDE..=Size::MAX_SIDE).map(|side| (side, side.to_string()));
    size.set_direction(gtk::TextDirection::Ltr);
    size.append(&part(&tr!("Width"), filter, sides(), |old, width| Category {
        size: Size::clamped(width, old.size.height()),
        ..old
    }));
    size.append(&gtk::Label::new(Some("×")));
    size.append(&part(&tr!("Height"), filter, sides(), |old, height| Category {
        size: Size::clamped(old.size.width(), height),
        ..old
    }));
    rest.append(&size);
    rest.append(&picture_toggle(filter));
    trailing.inspect(|widget| rest.append(*widget));

    let pair: Pair =
        glib::Object::builder().property("threshold", 560).property("spacing", SPACING).build();
    kind.set_parent(&pair);
    rest.set_parent(&pair);
    pair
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

/// Makes the drop-down for one part of the category. `with` puts a value into that part.
fn part<T: Copy + 'static>(
    name: &str,
    filter: &Filter,
    options: impl Iterator<Item = (T, String)>,
    with: fn(Category, T) -> Category,
) -> gtk::DropDown {
    let (values, labels): (Vec<T>, Vec<String>) = options.unzip();
    let drop_down = choice::drop_down(name, labels);
    let show = clone!(
        #[weak]
        drop_down,
        #[strong]
        values,
        move |filter: &Filter| {
            let category = filter.category();
            let position = values.iter().position(|&value| with(category, value) == category);
            position.inspect(|&position| drop_down.set_selected(position as u32));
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
    spinner.update_property(&[gtk::accessible::Property::Label(&tr!("Number of Puzzles"))]);
    let show = clone!(
        #[weak]
        spinner,
        move |filter: &Filter| {
            let length = filter.category().mode.length();
            spinner.set_visible(length.is_some());
            length.inspect(|&length| spinner.set_value(length.into()));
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
        .active(filter.category().picture)
        .build();
    toggle.update_property(&[gtk::accessible::Property::Label(&tr!("Picture Games"))]);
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
