//! Shows toasts, the newest at once.
//!
//! libadwaita 1.2 frees a toast that it is still animating if toasts follow each other quickly.
//! So its own queue is never used: the overlay gets a toast only when the last one is gone.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::{glib, pango};

use crate::ui::announce;

/// Long enough for the toast's entrance to end before its exit does.
const SHORTEST_STAY: Duration = Duration::from_millis(120);
const MOST_STEPPING_ASIDE: usize = 2;
const EXIT_POLL: Duration = Duration::from_millis(30);

pub struct Toasts {
    overlay: adw::ToastOverlay,
    /// The last one is to be shown.
    wanted: RefCell<Vec<adw::Toast>>,
    changed: async_channel::Sender<()>,
}

impl Toasts {
    pub fn new(overlay: &adw::ToastOverlay) -> Rc<Self> {
        let (changed, changes) = async_channel::bounded(1);
        let toasts =
            Rc::new(Self { overlay: overlay.clone(), wanted: RefCell::default(), changed });
        glib::spawn_future_local(toasts.clone().show_in_turn(changes));
        toasts
    }

    /// Replaces the other toasts. One of high priority only steps aside, and comes back.
    pub fn add(&self, toast: adw::Toast) {
        let plain = toast.title().and_then(|markup| pango::parse_markup(&markup, '\0').ok());
        announce::say(&self.overlay, plain.as_ref().map_or("", |(_, text, _)| text));
        self.change(|wanted| {
            wanted.retain(|older| older.priority() == adw::ToastPriority::High);
            wanted.drain(..wanted.len().saturating_sub(MOST_STEPPING_ASIDE));
            wanted.push(toast);
        });
    }

    /// Shows a message in plain text. Unlike a toast's own title, it wraps on a phone.
    pub fn add_message(&self, text: &str) {
        let title = gtk::Label::builder()
            .label(text)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
            .max_width_chars(28)
            .xalign(0.0)
            .margin_top(4)
            .margin_bottom(4)
            .css_classes(["heading"])
            .build();
        let seconds_to_read = 3 + text.len().min(200) as u32 / 15;
        self.add(adw::Toast::builder().custom_title(&title).timeout(seconds_to_read).build());
        announce::say(&self.overlay, text);
    }

    /// Whether the toast is showing or waiting to.
    pub fn holds(&self, toast: &adw::Toast) -> bool {
        self.wanted.borrow().contains(toast)
    }

    /// Use this instead of `Toast::dismiss`.
    pub fn withdraw(&self, toast: &adw::Toast) {
        self.change(|wanted| wanted.retain(|other| other != toast));
    }

    fn change(&self, change: impl FnOnce(&mut Vec<adw::Toast>)) {
        change(&mut self.wanted.borrow_mut());
        _ = self.changed.try_send(());
    }

    fn next(&self) -> Option<adw::Toast> {
        self.wanted.borrow().last().cloned()
    }

    async fn show_in_turn(self: Rc<Self>, changes: async_channel::Receiver<()>) {
        while changes.recv().await.is_ok() {
            while let Some(toast) = self.next() {
                let (toasts, is_dismissed) = (self.clone(), Rc::new(Cell::new(false)));
                let flag = is_dismissed.clone();
                let handler = toast.connect_dismissed(move |toast| {
                    flag.set(true);
                    toasts.withdraw(toast);
                });
                self.overlay.add_toast(toast.clone());
                glib::timeout_future(SHORTEST_STAY).await;
                while self.next().as_ref() == Some(&toast) && changes.recv().await.is_ok() {}
                toast.disconnect(handler);
                if !is_dismissed.get() {
                    toast.dismiss();
                }
                while self.overlay.last_child() != self.overlay.child() {
                    glib::timeout_future(EXIT_POLL).await;
                }
            }
        }
    }
}
