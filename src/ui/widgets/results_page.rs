//! What the pages of results are made of: their margins, and what shows in place of content.

use adw::prelude::*;
use gtk::glib::{self, clone};
use gtk::pango;

use crate::model::results::{UpdateState, Updater};

/// Gives `content` the width and the side margins of a preferences page.
pub fn clamped(content: &impl IsA<gtk::Widget>) -> adw::Clamp {
    content.set_margin_start(12);
    content.set_margin_end(12);
    adw::Clamp::builder().maximum_size(760).tightening_threshold(640).child(content).build()
}

/// Scrolls up and down, and follows the keyboard's focus.
pub fn scrolled(content: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(content).build();
    gtk::ScrolledWindow::builder()
        .hscrollbar_policy(gtk::PolicyType::Never)
        .focusable(false)
        .child(&viewport)
        .build()
}

pub fn column(spacing: i32) -> gtk::Box {
    gtk::Box::new(gtk::Orientation::Vertical, spacing)
}

/// A label for whole sentences, or for a heading that may be long.
///
/// It breaks only between words. A label that breaks inside them can report two different least
/// widths, and GTK raises a critical for that in a horizontal box.
pub fn paragraph(css_classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().css_classes(css_classes).wrap(true).xalign(0.0).build()
}

/// A centred caption for one of several equal columns, which may be narrower than a word.
pub fn narrow_caption(text: &str, css_classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .css_classes(css_classes)
        .wrap(true)
        .wrap_mode(pango::WrapMode::WordChar)
        .justify(gtk::Justification::Center)
        // Without a least width, centred Chinese or Japanese text measures less than nothing.
        .width_chars(4)
        .build()
}

/// It keeps some height inside a page that scrolls.
pub fn status_page(icon_name: &str, title: &str, description: &str) -> adw::StatusPage {
    adw::StatusPage::builder()
        .icon_name(icon_name)
        .title(title)
        .description(description)
        .css_classes(["compact"])
        .vexpand(true)
        .height_request(200)
        .build()
}

/// Shows `content` once the `updater` has loaded it, or else why that failed. The updater is
/// active for as long as this is on the screen.
pub fn when_loaded(updater: &Updater, content: &impl IsA<gtk::Widget>) -> gtk::Stack {
    let failure = status_page("dialog-warning-symbolic", &tr!("The History Could Not Be Read"), "");
    updater.connect_error_notify(clone!(
        #[weak]
        failure,
        move |updater| failure.set_description(Some(&glib::markup_escape_text(&updater.error())))
    ));

    let stack = gtk::Stack::builder().hhomogeneous(false).vhomogeneous(false).vexpand(true).build();
    stack.add_named(&adw::Bin::new(), Some("loading"));
    stack.add_named(content, Some("ready"));
    stack.add_named(&failure, Some("failed"));
    let page_name = |_: &glib::Binding, state| {
        Some(match state {
            UpdateState::Loading => "loading",
            UpdateState::Ready => "ready",
            UpdateState::Failed => "failed",
        })
    };
    updater
        .bind_property("state", &stack, "visible-child-name")
        .transform_to(page_name)
        .sync_create()
        .build();

    stack.connect_map(clone!(
        #[strong]
        updater,
        move |_| updater.set_active(true)
    ));
    stack.connect_unmap(clone!(
        #[strong]
        updater,
        move |_| updater.set_active(false)
    ));
    stack
}
