//! Mends how the toolkit's own widgets present themselves, wherever they turn up.

use std::cell::Cell;

use adw::prelude::*;
use gtk::accessible::{Property, Relation};
use gtk::glib::translate::{IntoGlib, from_glib_none};
use gtk::glib::{self, gobject_ffi, subclass::SignalId};
use gtk::{AccessibleProperty, AccessibleRelation, AccessibleRole};

use super::properties;

/// From this version on, GTK works names out as ARIA does.
const FIRST_GTK_WITH_ARIA_NAMES: u32 = 12;

fn is_old_gtk() -> bool {
    gtk::minor_version() < FIRST_GTK_WITH_ARIA_NAMES
}

pub fn install() {
    on_every_map();
    gtk::Window::toplevels().connect_items_changed(|windows, position, _, added| {
        for index in position..position + added {
            let Some(window) = windows.item(index).and_downcast::<gtk::Window>() else { continue };
            if is_old_gtk() {
                fix_role(&window);
            }
            report_first_focus(&window);
        }
    });
}

/// A dialog's default button has the focus before a screen reader knows the dialog. Unless it gets
/// the focus once more, the screen reader passes over it, and over any message that it carries.
fn report_first_focus(window: &gtk::Window) {
    let is_reported = Cell::new(false);
    window.connect_is_active_notify(move |window| {
        if !window.is_active() || is_reported.replace(true) {
            return;
        }
        let window = window.clone();
        glib::idle_add_local_once(move || {
            if let Some(button) = window.default_widget()
                && button.is_focus()
            {
                GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
                button.grab_focus();
            }
        });
    });
}

/// GTK 4.8 hands on a window's role only as it opens. A window that was described before that
/// stays a "filler", which never counts as active.
fn fix_role(window: &gtk::Window) {
    let role = window.accessible_role();
    if role != AccessibleRole::Widget {
        window.set_accessible_role(role);
    }
}

fn repair(widget: &gtk::Widget) {
    let labelled = properties::has(widget, AccessibleProperty::Label);
    let labelled_by = properties::has_relation(widget, AccessibleRelation::LabelledBy);
    let is_old = is_old_gtk();

    if is_old && let Some(stack) = widget.parent().and_downcast::<gtk::Stack>() {
        // Without a label, the page is read out as "GtkStackPage".
        let page = stack.page(widget);
        page.update_property(&[Property::Label(&page.title().unwrap_or_default())]);
    }

    if is_old && let Some(toggle) = widget.downcast_ref::<gtk::ToggleButton>() {
        describe_state(toggle);
    }

    if labelled_by && is_old {
        drop_second_name(widget, labelled);
    } else if !labelled && !labelled_by && widget.tooltip_text().is_none() {
        if let Some(label) = inner_label(widget, is_old) {
            widget.update_relation(&[Relation::LabelledBy(&[label.upcast_ref()])]);
        } else if is_old && needs_no_name(widget) {
            // Without an empty label, it is read out by its type, such as "GtkImage".
            widget.update_property(&[Property::Label("")]);
        }
    }
}

/// GTK 4.8 calls a toggle a plain button, so a screen reader does not say whether it is pressed.
fn describe_state(toggle: &gtk::ToggleButton) {
    let opens_menu = toggle
        .parent()
        .is_some_and(|parent| parent.is::<gtk::MenuButton>() || parent.is::<gtk::DropDown>());
    let is_plain = toggle.accessible_role() == AccessibleRole::Button;
    if opens_menu
        || !is_plain
        || properties::has(toggle.upcast_ref(), AccessibleProperty::Description)
    {
        return;
    }

    let describe = |toggle: &gtk::ToggleButton| {
        // Translators: Spoken for the button that is chosen, or switched on.
        let state = if toggle.is_active() { ptr!("button", "Selected") } else { String::new() };
        toggle.update_property(&[Property::Description(&state)]);
    };
    describe(toggle);
    toggle.connect_active_notify(describe);
}

/// GTK 4.8 reads out both a widget's own label and the one that it points to.
fn drop_second_name(widget: &gtk::Widget, labelled: bool) {
    match widget.downcast_ref::<gtk::Button>() {
        Some(button) if button.icon_name().is_some() => {
            let forget_icon =
                |button: &gtk::Button| button.reset_relation(AccessibleRelation::LabelledBy);
            forget_icon(button);
            button.connect_icon_name_notify(forget_icon);
        }
        // A button with an access key would be read as "_Open Open".
        Some(button) if button.uses_underline() && button.label().is_some() => {
            button.reset_property(AccessibleProperty::Label);
        }
        _ if labelled && (widget.is::<gtk::Switch>() || widget.is::<gtk::SpinButton>()) => {
            widget.reset_relation(AccessibleRelation::LabelledBy);
        }
        _ if labelled && widget.accessible_role() == AccessibleRole::Radio => {
            widget.reset_relation(AccessibleRelation::LabelledBy);
        }
        _ if widget.is::<gtk::ListBox>() && is_in_untitled_group(widget) && !labelled => {
            widget.reset_relation(AccessibleRelation::LabelledBy);
            widget.update_property(&[Property::Label("")]);
        }
        _ => {}
    }
}

fn is_in_untitled_group(widget: &gtk::Widget) -> bool {
    let group = widget.ancestor(adw::PreferencesGroup::static_type());
    group.and_downcast::<adw::PreferencesGroup>().is_some_and(|group| group.title().is_empty())
}

/// The text of a button, or of an item in a drop-down.
fn inner_label(widget: &gtk::Widget, is_old: bool) -> Option<gtk::Label> {
    let lists = [adw::ComboRow::static_type(), gtk::DropDown::static_type()];
    let parent = widget.parent()?;
    let is_choice = (parent.is::<gtk::ListView>() || parent.is::<gtk::Stack>())
        && widget.is_focusable()
        && lists.into_iter().any(|list| widget.ancestor(list).is_some());
    let is_old_button = is_old && widget.is::<gtk::Button>();
    if is_choice || is_old_button { first_label(widget) } else { None }
}

fn first_label(widget: &gtk::Widget) -> Option<gtk::Label> {
    if let Some(label) = widget.downcast_ref::<gtk::Label>() {
        return Some(label.clone());
    }
    let mut children = std::iter::successors(widget.first_child(), WidgetExt::next_sibling);
    children.find_map(|child| first_label(&child))
}

/// Whether the widget's role lets it go without a name.
fn needs_no_name(widget: &gtk::Widget) -> bool {
    use AccessibleRole::*;
    matches!(
        widget.accessible_role(),
        Widget | Img | Label | List | Menu | Row | Scrollbar | Search | TabList | Toolbar
    )
}

/// Repairs every widget as it is mapped. That takes an emission hook, which the bindings lack.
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
