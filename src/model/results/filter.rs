//! The category whose solves are shown, and perhaps the device that they were made with.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;

use engine::{Category, Device};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, prelude::*};
use store::Selection;

use crate::model::support::signals::plain_signals;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Filter {
        pub selection: Cell<Selection>,
        pub is_held: Cell<bool>,
        pub played: RefCell<Vec<Category>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Filter {
        const NAME: &str = "QuinzeFilter";
        type Type = super::Filter;
    }

    impl ObjectImpl for Filter {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                ["changed", "choices-changed"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct Filter(ObjectSubclass<imp::Filter>);
}

impl Default for Filter {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl Filter {
    plain_signals! {
        connect_changed => "changed",
        /// The [choices](Self::choices) may have changed, or which of them is selected.
        connect_choices_changed => "choices-changed",
    }

    pub fn selection(&self) -> Selection {
        self.imp().selection.get()
    }

    pub fn category(&self) -> Category {
        self.selection().category
    }

    pub fn set_category(&self, category: Category) {
        self.select(Selection { category, ..self.selection() });
    }

    pub fn set_device(&self, device: Option<Device>) {
        self.select(Selection { device, ..self.selection() });
    }

    /// The category is held while the game shows, because the session panel has to show the game's.
    pub fn set_held(&self, is_held: bool) {
        self.imp().is_held.set(is_held);
    }

    /// Turns to the first of `categories`, unless the category is held or is one of them already.
    pub fn show_one_of(&self, categories: &[Category]) {
        if !self.imp().is_held.get()
            && !categories.contains(&self.category())
            && let Some(&first) = categories.first()
        {
            self.set_category(first);
        }
    }

    /// The categories that are worth offering: those that were played, and the selected one.
    pub fn choices(&self) -> Vec<Category> {
        let mut choices = self.imp().played.borrow().clone();
        if !choices.contains(&self.category()) {
            choices.push(self.category());
        }
        choices
    }

    pub fn set_played(&self, played: Vec<Category>) {
        if self.imp().played.replace(played.clone()) != played {
            self.emit_by_name::<()>("choices-changed", &[]);
        }
    }

    fn select(&self, selection: Selection) {
        if self.imp().selection.replace(selection) != selection {
            self.emit_by_name::<()>("changed", &[]);
            self.emit_by_name::<()>("choices-changed", &[]);
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Size;

    use super::*;

    #[test]
    fn an_import_turns_to_its_board_unless_the_game_shows() {
        let imported = Category { size: Size::clamped(3, 3), ..Category::default() };
        let filter = Filter::default();

        filter.set_held(true);
        filter.show_one_of(&[imported]);
        assert_eq!(filter.category(), Category::default());

        filter.set_held(false);
        filter.show_one_of(&[imported]);
        assert_eq!(filter.category(), imported);
    }
}
