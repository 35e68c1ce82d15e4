//! The controls that choose a category.

use std::cell::Cell;
use std::rc::Rc;

use engine::{Category, Registry, Size};
use gtk::glib::{self, clone};
use gtk::prelude::*;

use crate::i18n::translate;
use crate::model::history::Filter;
use crate::ui::widgets::{Pair, choice};

const SPACING: i32 = 6;

/// Shows and changes `filter`. `trailing` goes at the very end.
pub fn build(filter: &Filter, registry: &Registry, trailing: Option<&gtk::Widget>) -> Pair {
    let sides = || (Size::MIN_SIDE..=Size::MAX_SIDE).map(|side| side.to_string());
    let choices = [
        choice::elastic(&tr!("Type"), registry.game_types().iter().map(|t| translate(&t.name()))),
        choice::elastic(&tr!("Mode"), registry.modes().iter().map(|mode| translate(&mode.name()))),
        choice::elastic(&tr!("Width"), sides()),
        choice::elastic(&tr!("Height"), sides()),
    ];
    let picture = gtk::ToggleButton::builder()
        .icon_name("image-x-generic-symbolic")
        .tooltip_text(tr!("Picture Games"))
        .build();
    picture.update_property(&[gtk::accessible::Property::Label(&tr!("Picture Games"))]);

    let [game_type, mode, width, height] = &choices;
    let size =
        line([width.upcast_ref(), gtk::Label::new(Some("×")).upcast_ref(), height.upcast_ref()]);
    size.set_direction(gtk::TextDirection::Ltr);
    let pair: Pair =
        glib::Object::builder().property("threshold", 560).property("spacing", SPACING).build();
    pair.add_css_class("history-controls");
    line([game_type.upcast_ref(), mode.upcast_ref()]).set_parent(&pair);
    line([size.upcast_ref(), picture.upcast_ref()].into_iter().chain(trailing)).set_parent(&pair);

    let picker = Rc::new(Picker {
        registry: registry.clone(),
        choices,
        picture,
        is_showing: Cell::new(false),
    });
    picker.show(filter.get());
    let choose = clone!(
        #[weak]
        picker,
        #[weak]
        filter,
        move || picker.choose(&filter)
    );
    for choice in &picker.choices {
        choice.connect_selected_notify(clone!(
            #[strong]
            choose,
            move |_| choose()
        ));
    }
    picker.picture.connect_toggled(move |_| choose());
    filter.connect_changed(move |filter| picker.show(filter.get()));
    pair
}

fn line<'a>(parts: impl IntoIterator<Item = &'a gtk::Widget>) -> gtk::Box {
    let line = gtk::Box::new(gtk::Orientation::Horizontal, SPACING);
    parts.into_iter().for_each(|part| line.append(part));
    line
}

/// Lives as long as the filter.
struct Picker {
    registry: Registry,
    /// Type, mode, width and height.
    choices: [gtk::DropDown; 4],
    picture: gtk::ToggleButton,
    /// The controls change one by one, and the states between are nobody's choice.
    is_showing: Cell<bool>,
}

impl Picker {
    fn show(&self, Category { game_type, mode, size, picture }: Category) {
        let positions = [
            self.registry.game_types().iter().position(|&other| other == game_type),
            self.registry.modes().iter().position(|&other| other == mode),
            Some((size.width() - Size::MIN_SIDE).into()),
            Some((size.height() - Size::MIN_SIDE).into()),
        ];
        self.is_showing.set(true);
        for (choice, position) in self.choices.iter().zip(positions) {
            choice.set_selected(position.unwrap_or(0) as u32);
        }
        self.picture.set_active(picture);
        self.is_showing.set(false);
    }

    fn choose(&self, filter: &Filter) {
        let [game_type, mode, width, height] =
            self.choices.each_ref().map(|c| c.selected() as usize);
        let side = |position: usize| Size::MIN_SIDE.saturating_add(position as u8);
        if !self.is_showing.get()
            && let Some(&game_type) = self.registry.game_types().get(game_type)
            && let Some(&mode) = self.registry.modes().get(mode)
        {
            let size = Size::clamped(side(width), side(height));
            filter.set(Category { game_type, mode, size, picture: self.picture.is_active() });
        }
    }
}
