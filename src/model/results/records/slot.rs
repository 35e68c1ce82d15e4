//! The items of the list of records.

use std::cell::RefCell;

use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, prelude::*};

use super::ranking::Record;

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::RecordSlot)]
    pub struct RecordSlot {
        /// This is `None` until the record has been read.
        #[property(get, set, nullable)]
        record: RefCell<Option<Record>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordSlot {
        const NAME: &str = "QuinzeRecordSlot";
        type Type = super::RecordSlot;
    }

    #[glib::derived_properties]
    impl ObjectImpl for RecordSlot {}
}

glib::wrapper! {
    /// A position in the ranking. It stays while solves come and go, and so do its row, the
    /// scrolling and the focus.
    pub struct RecordSlot(ObjectSubclass<imp::RecordSlot>);
}
