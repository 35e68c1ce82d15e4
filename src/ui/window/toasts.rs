//! Shows what is posted to [`Messages`], the newest toast at once.
//!
//! libadwaita's toasts always lie at the bottom, where they cover the game's buttons. These lie in
//! the room for notices while the game shows.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::{Align, Orientation, gdk, pango};

use crate::model::TaskSlot;
use crate::model::support::messages::{Messages, Offer, Post};
use crate::ui::announce;
use crate::ui::widgets::question::{Question, until_active};

const MOST_WAITING_OFFERS: usize = 2;

struct Toasts {
    overlay: gtk::Overlay,
    /// The last one shows. An offer outlasts the toasts after it, and then comes back.
    wanted: RefCell<Vec<(String, Option<Rc<Offer>>)>>,
    shown: RefCell<Option<gtk::Box>>,
    timeout: TaskSlot,
}

/// While `free_room` shows, toasts lie there.
pub fn show_messages(
    overlay: &gtk::Overlay,
    free_room: &impl IsA<gtk::Widget>,
    messages: &Messages,
) {
    let free_room = free_room.as_ref().clone();
    overlay.connect_get_child_position(move |overlay, toast| place_in(&free_room, overlay, toast));
    let toasts = Rc::new(Toasts {
        overlay: overlay.clone(),
        wanted: RefCell::default(),
        shown: RefCell::default(),
        timeout: TaskSlot::default(),
    });
    let messages = messages.clone();
    glib::spawn_future_local(async move {
        while let Some(post) = messages.next().await {
            match post {
                Post::Toast(text) | Post::Praise(text) => toasts.add(text, None),
                Post::Offer(offer) => toasts.add(offer.text.clone(), Some(offer)),
                Post::Withdraw(offer) => toasts.withdraw(&offer),
                Post::Alert { heading, body } => {
                    glib::spawn_future_local(alert(toasts.overlay.clone(), heading, body));
                }
            }
        }
    });
}

fn place_in(
    room: &gtk::Widget,
    overlay: &gtk::Overlay,
    toast: &gtk::Widget,
) -> Option<gdk::Rectangle> {
    let room = room.is_mapped().then(|| room.compute_bounds(overlay))??;
    let (least, natural, ..) = toast.measure(Orientation::Horizontal, -1);
    let width = natural.min(room.width() as i32).max(least);
    let height = toast.measure(Orientation::Vertical, width).1;
    let (x, y) = (room.center().x() as i32 - width / 2, room.center().y() as i32 - height / 2);
    Some(gdk::Rectangle::new(x.max(0), y.max(0), width, height))
}

async fn alert(origin: gtk::Overlay, heading: String, body: String) {
    let Some(window) = origin.root().and_downcast::<gtk::Window>() else { return };
    until_active(&window).await;
    Question::new(&window, &heading, &body, &tr!("Close")).ask().await;
}

impl Toasts {
    fn add(self: &Rc<Self>, text: String, offer: Option<Rc<Offer>>) {
        announce::say(&self.overlay, &text);
        let mut wanted = self.wanted.take();
        wanted.retain(|(_, offer)| offer.is_some());
        wanted.drain(..wanted.len().saturating_sub(MOST_WAITING_OFFERS));
        wanted.push((text, offer));
        self.wanted.replace(wanted);
        self.show_last();
    }

    fn withdraw(self: &Rc<Self>, offer: &Rc<Offer>) {
        let is_it =
            |other: &Option<Rc<Offer>>| other.as_ref().is_some_and(|it| Rc::ptr_eq(it, offer));
        self.wanted.borrow_mut().retain(|(_, other)| !is_it(other));
        self.show_last();
    }

    fn dismiss(self: &Rc<Self>) -> Option<Rc<Offer>> {
        let (_, offer) = self.wanted.borrow_mut().pop()?;
        self.show_last();
        offer
    }

    fn show_last(self: &Rc<Self>) {
        self.timeout.stop();
        if let Some(old) = self.shown.take() {
            if old.focus_child().is_some() {
                self.overlay
                    .child()
                    .inspect(|page| _ = page.child_focus(gtk::DirectionType::TabForward));
            }
            self.overlay.remove_overlay(&old);
        }
        let Some((text, offer)) = self.wanted.borrow().last().cloned() else { return };
        let seconds_to_read = 3 + text.len().min(200) as u32 / 15;
        let seconds = offer.as_ref().map_or(seconds_to_read, |offer| offer.seconds);
        let toast = self.toast(&text, offer.as_deref());
        self.overlay.add_overlay(&toast);
        self.shown.replace(Some(toast.clone()));
        if seconds > 0 {
            let toasts = self.clone();
            self.timeout.start(async move {
                glib::timeout_future_seconds(seconds).await;
                // It stays for as long as the player is reaching for it.
                let in_use = gtk::StateFlags::PRELIGHT | gtk::StateFlags::FOCUS_WITHIN;
                while toast.state_flags().intersects(in_use) {
                    glib::timeout_future_seconds(1).await;
                }
                toasts.dismiss();
            });
        }
    }

    fn toast(self: &Rc<Self>, text: &str, offer: Option<&Offer>) -> gtk::Box {
        let toast = gtk::Box::builder().spacing(6).halign(Align::Center).valign(Align::End);
        let toast = toast.css_classes(["toast"]).build();
        if offer.is_some_and(|offer| offer.seconds == 0) {
            toast.append(&gtk::Spinner::builder().spinning(true).build());
        }
        let label =
            gtk::Label::builder().label(text).wrap(true).wrap_mode(pango::WrapMode::WordChar);
        toast.append(&label.max_width_chars(48).xalign(0.0).build());
        let button = || gtk::Button::builder().focus_on_click(false).valign(Align::Center);
        if let Some(offer) = offer {
            let accept = button().label(&offer.button).build();
            accept.connect_clicked(clone!(
                #[weak(rename_to = toasts)]
                self,
                move |_| toasts.dismiss().iter().for_each(|offer| (offer.accept)())
            ));
            toast.append(&accept);
        }
        let close = button().icon_name("window-close-symbolic").css_classes(["flat", "circular"]);
        let close = close.tooltip_text(tr!("Dismiss")).build();
        close.update_property(&[gtk::accessible::Property::Label(&tr!("Dismiss"))]);
        close.connect_clicked(clone!(
            #[weak(rename_to = toasts)]
            self,
            move |_| _ = toasts.dismiss()
        ));
        toast.append(&close);
        toast
    }
}
