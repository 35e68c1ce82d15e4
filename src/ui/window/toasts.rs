//! Shows what is posted to [`Messages`], the newest toast at once.
//!
//! libadwaita 1.2 frees a toast that it is still animating if toasts follow each other quickly.
//! So its own queue is never used: the overlay gets a toast only when the last one is gone.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use gtk::{glib, pango};

use crate::model::messages::{Messages, Offer, Post};
use crate::ui::announce;
use crate::ui::widgets::question::until_active;

/// A toast stays at least this long, so that its entrance ends before its exit does.
const SHORTEST_STAY: Duration = Duration::from_millis(120);
const MOST_WAITING_OFFERS: usize = 2;
const EXIT_POLL: Duration = Duration::from_millis(30);

struct Toasts {
    overlay: adw::ToastOverlay,
    /// The last one is to be shown. An offer outlasts the toasts after it, and then comes back.
    wanted: RefCell<Vec<(adw::Toast, Option<Rc<Offer>>)>>,
    changed: async_channel::Sender<()>,
}

pub fn show_messages(overlay: &adw::ToastOverlay, messages: &Messages) {
    let (changed, changes) = async_channel::bounded(1);
    let toasts = Rc::new(Toasts { overlay: overlay.clone(), wanted: RefCell::default(), changed });
    glib::spawn_future_local(toasts.clone().show_in_turn(changes));
    let messages = messages.clone();
    glib::spawn_future_local(async move {
        while let Some(post) = messages.next().await {
            match post {
                Post::Toast(text) => toasts.add(&text, None),
                Post::Offer(offer) => toasts.add(&offer.text.clone(), Some(offer)),
                Post::Withdraw(offer) => toasts.retain(|(_, other)| {
                    !other.as_ref().is_some_and(|other| Rc::ptr_eq(other, &offer))
                }),
                Post::Alert { heading, body } => {
                    glib::spawn_future_local(alert(toasts.overlay.clone(), heading, body));
                }
            }
        }
    });
}

async fn alert(origin: adw::ToastOverlay, heading: String, body: String) {
    let Some(window) = origin.root().and_downcast::<gtk::Window>() else { return };
    until_active(&window).await;
    let dialog = adw::MessageDialog::new(Some(&window), Some(&heading), Some(&body));
    dialog.add_response("close", &tr!("Close"));
    dialog.present();
}

/// Unlike a toast's own title, this is no markup, and wraps on a phone.
fn title(text: &str, is_busy: bool) -> gtk::Box {
    let title = gtk::Box::builder().spacing(10).margin_top(4).margin_bottom(4).build();
    if is_busy {
        title.append(&gtk::Spinner::builder().spinning(true).build());
    }
    let label = gtk::Label::builder().label(text).wrap(true).wrap_mode(pango::WrapMode::WordChar);
    title.append(&label.max_width_chars(28).xalign(0.0).css_classes(["heading"]).build());
    title
}

impl Toasts {
    fn add(&self, text: &str, offer: Option<Rc<Offer>>) {
        let seconds_to_read = 3 + text.len().min(200) as u32 / 15;
        let seconds = offer.as_ref().map_or(seconds_to_read, |offer| offer.seconds);
        let toast = adw::Toast::builder().custom_title(&title(text, seconds == 0));
        let toast = toast.timeout(seconds).build();
        if let Some(offer) = &offer {
            toast.set_button_label(Some(&offer.button));
            let offer = Rc::downgrade(offer);
            toast.connect_button_clicked(move |_| {
                offer.upgrade().iter().for_each(|it| (it.accept)())
            });
        }
        announce::say(&self.overlay, text);
        self.retain(|(_, offer)| offer.is_some());
        let mut wanted = self.wanted.borrow_mut();
        let too_many = wanted.len().saturating_sub(MOST_WAITING_OFFERS);
        wanted.drain(..too_many);
        wanted.push((toast, offer));
    }

    fn retain(&self, is_wanted: impl Fn(&(adw::Toast, Option<Rc<Offer>>)) -> bool) {
        self.wanted.borrow_mut().retain(is_wanted);
        _ = self.changed.try_send(());
    }

    fn next(&self) -> Option<adw::Toast> {
        self.wanted.borrow().last().map(|(toast, _)| toast.clone())
    }

    async fn show_in_turn(self: Rc<Self>, changes: async_channel::Receiver<()>) {
        while changes.recv().await.is_ok() {
            while let Some(toast) = self.next() {
                let (toasts, is_dismissed) = (self.clone(), Rc::new(Cell::new(false)));
                let flag = is_dismissed.clone();
                let handler = toast.connect_dismissed(move |toast| {
                    flag.set(true);
                    // A click on the button dismisses the toast first, and needs its offer after.
                    let (toasts, toast) = (toasts.clone(), toast.clone());
                    glib::spawn_future_local(
                        async move { toasts.retain(|(other, _)| *other != toast) },
                    );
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
