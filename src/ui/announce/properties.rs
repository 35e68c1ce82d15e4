//! Reads accessible attributes back. GTK has getters only among its helpers for tests, which the
//! bindings leave out.
#![allow(unsafe_code)]

use std::ffi::c_char;

use gtk::glib::translate::{IntoGlib, ToGlibPtr, from_glib_full};
use gtk::prelude::*;
use gtk::{AccessibleProperty, AccessibleRelation, ffi};

pub fn has(widget: &gtk::Widget, property: AccessibleProperty) -> bool {
    let accessible: &gtk::Accessible = widget.upcast_ref();
    // SAFETY: the pointer is valid for the call.
    unsafe {
        ffi::gtk_test_accessible_has_property(accessible.to_glib_none().0, property.into_glib())
            != 0
    }
}

pub fn has_relation(widget: &gtk::Widget, relation: AccessibleRelation) -> bool {
    let accessible: &gtk::Accessible = widget.upcast_ref();
    // SAFETY: the pointer is valid for the call.
    unsafe {
        ffi::gtk_test_accessible_has_relation(accessible.to_glib_none().0, relation.into_glib())
            != 0
    }
}

pub fn description(widget: &gtk::Widget) -> Option<String> {
    if !has(widget, AccessibleProperty::Description) {
        return None;
    }
    let accessible: &gtk::Accessible = widget.upcast_ref();
    // SAFETY: this property takes one string to compare with. The result is null if they are
    // equal, and otherwise a copy of the actual value, which we own.
    unsafe {
        let actual: *mut c_char = ffi::gtk_test_accessible_check_property(
            accessible.to_glib_none().0,
            AccessibleProperty::Description.into_glib(),
            c"".as_ptr(),
        );
        from_glib_full(actual)
    }
}
