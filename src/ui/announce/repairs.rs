//! Mends how the toolkit's own widgets present themselves, wherever they turn up.

use gtk::accessible::{Property, Relation};
use gtk::glib::translate::{IntoGlib, from_glib_none};
use gtk::glib::{self, gobject_ffi, subclass::SignalId};
use gtk::prelude::*;
use gtk::{AccessibleProperty, AccessibleRelation, AccessibleRole};

use super::properties;

/// From this version on, GTK works names out as ARIA does.
const FIRST_SOUND_GTK: u32 = 12;

pub fn install() {
    on_every_map();
    gtk::Window::toplevels().connect_items_changed(|windows, position, _, added| {
        let new = (position..position + added).filter_map(|index| windows.item(index));
        // GTK 4.8 presents a plain window as a mere filler.
        new.filter_map(|window| window.downcast::<gtk::Window>().ok())
            .filter(|window| window.accessible_role() == AccessibleRole::Widget)
            .for_each(|window| window.set_accessible_role(AccessibleRole::Window));
    });
}

fn repair(widget: &gtk::Widget) {
    let labelled = properties::has(widget, AccessibleProperty::Label);
    let labelled_by = properties::has_relation(widget, AccessibleRelation::LabelledBy);
    let is_old = gtk::minor_version() < FIRST_SOUND_GTK;
    if labelled && labelled_by {
        // The two would be read one after the other.
        if is_old && (widget.is::<gtk::Switch>() || widget.is::<gtk::SpinButton>()) {
            widget.reset_relation(AccessibleRelation::LabelledBy);
        }
    } else if !labelled && !labelled_by && widget.tooltip_text().is_none() {
        if let Some(label) = choice_label(widget) {
            widget.update_relation(&[Relation::LabelledBy(&[label.upcast_ref()])]);
        } else if is_old && is_scenery(widget) {
            // Or else it is read out as "GtkImage".
            widget.update_property(&[Property::Label("")]);
        }
    }
}

/// The text of an item in a drop-down list.
fn choice_label(widget: &gtk::Widget) -> Option<gtk::Label> {
    let lists = [adw::ComboRow::static_type(), gtk::DropDown::static_type()];
    let is_choice = widget.parent()?.is::<gtk::ListView>()
        && lists.into_iter().any(|list| widget.ancestor(list).is_some());
    is_choice.then(|| first_label(widget))?
}

fn first_label(widget: &gtk::Widget) -> Option<gtk::Label> {
    let mut children = std::iter::successors(widget.first_child(), WidgetExt::next_sibling);
    widget.downcast_ref().cloned().or_else(|| children.find_map(|child| first_label(&child)))
}

fn is_scenery(widget: &gtk::Widget) -> bool {
    use AccessibleRole::*;
    matches!(
        widget.accessible_role(),
        Widget | Img | Label | List | Menu | Row | Scrollbar | Search | TabList | Toolbar
    )
}

/// The bindings have no emission hooks.
#[allow(unsafe_code)]
fn on_every_map() {
    unsafe extern "C" fn hook(
        _: *mut gobject_ffi::GSignalInvocationHint,
        _: u32,
        values: *const gobject_ffi::GValue,
        _: glib::ffi::gpointer,
    ) -> glib::ffi::gboolean {
        // SAFETY: the first value of an emission is the instance, here a widget.
        let widget: gtk::Widget = unsafe {
            from_glib_none(gobject_ffi::g_value_get_object(values).cast::<gtk::ffi::GtkWidget>())
        };
        repair(&widget);
        true.into_glib()
    }

    if let Some(map) = SignalId::lookup("map", gtk::Widget::static_type()) {
        // SAFETY: the hook has no data, and lasts as long as the process.
        unsafe {
            let no_data = std::ptr::null_mut();
            gobject_ffi::g_signal_add_emission_hook(map.into_glib(), 0, Some(hook), no_data, None);
        }
    }
}
