//! A chosen category.

use std::cell::Cell;
use std::sync::OnceLock;

use engine::{Category, Setup};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, prelude::*};

use crate::model::signals::plain_signals;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Filter(pub Cell<Option<Category>>);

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

    pub fn get(&self) -> Category {
        self.imp().0.get().unwrap_or_else(|| Setup::default().category())
    }

    pub fn set(&self, category: Category) {
        if self.imp().0.replace(Some(category)) != Some(category) {
            self.emit_by_name::<()>("changed", &[]);
        }
    }
}
