//! The category whose solves are shown.

use std::cell::Cell;
use std::sync::OnceLock;

use engine::Category;
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, prelude::*};

use super::signals::plain_signals;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Filter(pub Cell<Category>);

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

    pub fn category(&self) -> Category {
        self.imp().0.get()
    }

    pub fn set_category(&self, category: Category) {
        if self.imp().0.replace(category) != category {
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
