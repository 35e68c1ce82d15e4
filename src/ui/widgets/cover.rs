//! What the pages that cover the main ones have in common: a header bar with a way back.

use gtk::gio;
use gtk::prelude::*;

use crate::ui::actions::Action;

pub fn header_bar(title: &adw::WindowTitle) -> adw::HeaderBar {
    let name = tr!("Back");
    let back = gtk::Button::builder()
        .icon_name("go-previous-symbolic")
        .action_name(Action::Back.detailed_name())
        .tooltip_text(&name)
        .build();
    back.update_property(&[gtk::accessible::Property::Label(&name)]);

    let header_bar = adw::HeaderBar::builder().title_widget(title).build();
    header_bar.add_css_class("flat");
    header_bar.pack_start(&back);
    close_on_alt_left(&header_bar);
    header_bar
}

/// Gives `actions` to a page or a header bar that may be shown more than once.
///
/// GTK 4.8 disables a widget's own actions when the widget is put back into the window. So they are
/// inserted anew each time.
pub fn insert_actions(
    widget: &impl IsA<gtk::Widget>,
    prefix: &'static str,
    actions: &gio::SimpleActionGroup,
) {
    let actions = actions.clone();
    widget.connect_map(move |widget| widget.insert_action_group(prefix, Some(&actions)));
}

/// Makes Alt+Left go back while the focus is within `widget`. The window does the same for Esc.
pub fn close_on_alt_left(widget: &impl IsA<gtk::Widget>) {
    let trigger = gtk::ShortcutTrigger::parse_string("<Alt>Left");
    let action = gtk::NamedAction::new(Action::Back.detailed_name());

    let controller = gtk::ShortcutController::new();
    controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
    widget.add_controller(controller);
}
