//! The automatic backup.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::OnceLock;

use chrono::{NaiveDate, NaiveDateTime};
use gtk::glib::subclass::{Signal, prelude::*};
use gtk::glib::{self, prelude::*};
use store::Error;

use super::access::Access;
use super::files::backup_failed;
use crate::i18n::translate;

/// Gives the local date and time.
pub type Now = Rc<dyn Fn() -> NaiveDateTime>;

mod imp {
    use super::*;

    pub struct Parts {
        pub access: Access,
        pub now: Now,
    }

    #[derive(Default)]
    pub struct Backups {
        pub parts: OnceCell<Parts>,
        pub failed_on: Cell<Option<NaiveDate>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Backups {
        const NAME: &str = "QuinzeBackups";
        type Type = super::Backups;
    }

    impl ObjectImpl for Backups {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| {
                [Signal::builder("failed").param_types([glib::Type::STRING]).build()]
            })
        }
    }
}

glib::wrapper! {
    pub struct Backups(ObjectSubclass<imp::Backups>);
}

impl Backups {
    pub fn new(access: &Access, now: Now) -> Self {
        let backups: Self = glib::Object::new();
        backups.imp().parts.get_or_init(|| imp::Parts { access: access.clone(), now });
        backups
    }

    pub fn connect_failed(&self, handler: impl Fn(String) + 'static) {
        let closure = glib::closure_local!(move |_: &Self, sentence: String| handler(sentence));
        self.connect_closure("failed", false, closure);
    }

    /// Queues a backup if one is due. After a failure, none is tried for the rest of the day.
    pub fn make_if_due(&self) {
        let Some(parts) = self.imp().parts.get() else { return };
        let today = (parts.now)().date();
        if self.imp().failed_on.get() == Some(today) {
            return;
        }

        let made = parts.access.write(move |store| store.back_up_if_due(today));
        let backups = self.clone();
        glib::spawn_future_local(async move {
            match made.await {
                // Damage is reported as a loss, which is the greater news.
                Ok(()) | Err(Error::SetAside(_)) => {}
                Err(error) => backups.report(&error, today),
            }
        });
    }

    /// Several attempts may have been queued, and only the first failure is reported.
    fn report(&self, error: &Error, today: NaiveDate) {
        if self.imp().failed_on.replace(Some(today)) != Some(today) {
            self.emit_by_name::<()>("failed", &[&translate(&backup_failed(error))]);
        }
    }
}
