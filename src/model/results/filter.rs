//! The category whose solves are shown, and perhaps the device that they were made with.

use std::cell::Cell;
use std::sync::OnceLock;

use engine::{Category, Device};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, prelude::*};
use store::Selection;

use crate::model::support::signals::plain_signals;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Filter(pub Cell<Selection>);

    #[glib::object_subclass]
    impl ObjectSubclass for Filter {
        const NAME: &str = "QuinzeFilter";
        type Type = super::Filter;
    }

    impl ObjectImpl for Filter {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("changed").build()])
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
    plain_signals! { connect_changed => "changed" }

    pub fn selection(&self) -> Selection {
        self.imp().0.get()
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

    fn select(&self, selection: Selection) {
        if self.imp().0.replace(selection) != selection {
            self.emit_by_name::<()>("changed", &[]);
        }
    }

    /// Turns to the first of `categories`, unless one of them is shown already.
    pub fn show_one_of(&self, categories: &[Category]) {
        if let Some(&first) = categories.first().filter(|_| !categories.contains(&self.category()))
        {
            self.set_category(first);
        }
    }
}
