//! Shows what is posted to [`Messages`], the newest toast at once.
//!
//! libadwaita's toasts always lie at the bottom, where they cover the game's buttons. These lie in
//! the room for notices while the game shows.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::{Align, Orientation, gdk, pango};

use crate::model::support::messages::{Messages, Offer, Post};
use crate::model::{Notice, TaskSlot};
use crate::ui::announce;
use crate::ui::widgets::question::{Question, until_active};

const MOST_WAITING_OFFERS: usize = 2;
const LETTERS_READ_IN_A_SECOND: u32 = 15;

#[derive(Clone)]
struct Toast {
    text: String,
    offer: Option<Rc<Offer>>,
}

struct Toasts {
    overlay: gtk::Overlay,
    /// The last one shows. An offer outlasts the toasts after it, and then comes back.
    wanted: RefCell<Vec<Toast>>,
    shown: RefCell<Option<gtk::Box>>,
    timeout: TaskSlot,
}

/// While `free_room` shows, toasts lie there. Praise goes to `notice` if that shows a result.
pub fn show_messages(
    overlay: &gtk::Overlay,
    free_room: &impl IsA<gtk::Widget>,
    notice: &Notice,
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
    notice.connect_has_result_notify(clone!(
        #[strong]
        toasts,
        move |notice| {
            if notice.has_result() {
                toasts.drop_passing_offers();
            }
        }
    ));

    let notice = notice.clone();
    let messages = messages.clone();
    glib::spawn_future_local(async move {
        while let Some(post) = messages.next().await {
            toasts.show(post, &notice);
        }
    });
}

/// Centres `toast` on `room`. With `None`, the overlay puts it at the bottom.
fn place_in(
    room: &gtk::Widget,
    overlay: &gtk::Overlay,
    toast: &gtk::Widget,
) -> Option<gdk::Rectangle> {
    if !room.is_mapped() {
        return None;
    }
    let room = room.compute_bounds(overlay)?;

    let (least, natural, ..) = toast.measure(Orientation::Horizontal, -1);
    let width = natural.min(room.width() as i32).max(least);
    let height = toast.measure(Orientation::Vertical, width).1;
    let x = room.center().x() as i32 - width / 2;
    let y = room.center().y() as i32 - height / 2;
    Some(gdk::Rectangle::new(x.max(0), y.max(0), width, height))
}

async fn alert(origin: gtk::Overlay, heading: String, body: String) {
    let Some(window) = origin.root().and_downcast::<gtk::Window>() else { return };
    until_active(&window).await;
    Question::new(&window, &heading, &body, &tr!("_Close")).ask().await;
}

impl Toast {
    /// With zero, it stays until it is withdrawn.
    fn seconds(&self) -> u32 {
        match &self.offer {
            Some(offer) => offer.seconds,
            None => 3 + self.text.len().min(200) as u32 / LETTERS_READ_IN_A_SECOND,
        }
    }

    fn spoken(&self) -> String {
        let Some(offer) = &self.offer else { return self.text.clone() };
        // Translators: Spoken after a message that has a button, such as Undo.
        let way = tr!("Tab leads to the button {name}", name = offer.button);
        format!("{}\n{way}", self.text)
    }

    fn makes(&self, offer: &Rc<Offer>) -> bool {
        self.offer.as_ref().is_some_and(|own| Rc::ptr_eq(own, offer))
    }
}

impl Toasts {
    fn show(self: &Rc<Self>, post: Post, notice: &Notice) {
        match post {
            Post::Toast(text) => self.add(Toast { text, offer: None }),
            Post::Praise(text) => {
                if !notice.add_remark(&text) {
                    self.add(Toast { text, offer: None });
                }
            }
            Post::Offer(offer) => self.add(Toast { text: offer.text.clone(), offer: Some(offer) }),
            Post::Withdraw(offer) => {
                self.wanted.borrow_mut().retain(|toast| !toast.makes(&offer));
                self.show_last();
            }
            Post::Alert { heading, body } => {
                glib::spawn_future_local(alert(self.overlay.clone(), heading, body));
            }
        }
    }

    fn add(self: &Rc<Self>, toast: Toast) {
        announce::say(&self.overlay, &toast.spoken());

        let mut wanted = self.wanted.take();
        wanted.retain(|earlier| earlier.offer.is_some());
        wanted.drain(..wanted.len().saturating_sub(MOST_WAITING_OFFERS));
        wanted.push(toast);
        self.wanted.replace(wanted);
        self.show_last();
    }

    /// An offer from before the last game would cover its result. A plain toast stays, since it may
    /// tell of a failure to keep this very game.
    fn drop_passing_offers(self: &Rc<Self>) {
        self.wanted.borrow_mut().retain(|toast| toast.offer.is_none() || toast.seconds() == 0);
        self.show_last();
    }

    /// Returns the offer that the toast made.
    fn dismiss(self: &Rc<Self>) -> Option<Rc<Offer>> {
        let toast = self.wanted.borrow_mut().pop()?;
        self.show_last();
        toast.offer
    }

    fn show_last(self: &Rc<Self>) {
        self.hide();
        let Some(toast) = self.wanted.borrow().last().cloned() else { return };
        let view = self.view_of(&toast);
        self.overlay.add_overlay(&view);
        self.shown.replace(Some(view.clone()));

        if toast.seconds() > 0 {
            self.timeout.start(self.clone().dismiss_after(toast.seconds(), view));
        }
    }

    fn hide(&self) {
        self.timeout.stop();
        let Some(view) = self.shown.take() else { return };
        if view.focus_child().is_some()
            && let Some(page) = self.overlay.child()
        {
            page.child_focus(gtk::DirectionType::TabForward);
        }
        self.overlay.remove_overlay(&view);
    }

    async fn dismiss_after(self: Rc<Self>, seconds: u32, view: gtk::Box) {
        glib::timeout_future_seconds(seconds).await;
        // It stays for as long as the player is reaching for it.
        let in_use = gtk::StateFlags::PRELIGHT | gtk::StateFlags::FOCUS_WITHIN;
        while view.state_flags().intersects(in_use) {
            glib::timeout_future_seconds(1).await;
        }
        self.dismiss();
    }

    fn view_of(self: &Rc<Self>, toast: &Toast) -> gtk::Box {
        let view = gtk::Box::builder()
            .spacing(6)
            .halign(Align::Center)
            .valign(Align::End)
            .css_classes(["toast"])
            .build();
        if toast.seconds() == 0 {
            view.append(&gtk::Spinner::builder().spinning(true).build());
        }

        let label = gtk::Label::builder()
            .label(&toast.text)
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
            // Squeezed to a letter or two, Arabic text has two least widths, and GTK raises a critical.
            .width_chars(10)
            .max_width_chars(48)
            .xalign(0.0)
            .hexpand(true)
            .build();
        view.append(&label);

        if let Some(offer) = &toast.offer {
            view.append(&self.accept_button(offer));
        }
        view.append(&self.close_button());
        view
    }

    fn accept_button(self: &Rc<Self>, offer: &Offer) -> gtk::Button {
        let button = gtk::Button::builder()
            .label(&offer.button)
            .focus_on_click(false)
            .valign(Align::Center)
            .build();
        button.connect_clicked(clone!(
            #[weak(rename_to = toasts)]
            self,
            move |_| {
                if let Some(offer) = toasts.dismiss() {
                    (offer.accept)();
                }
            }
        ));
        button
    }

    fn close_button(self: &Rc<Self>) -> gtk::Button {
        let button = gtk::Button::builder()
            .icon_name("window-close-symbolic")
            .tooltip_text(tr!("Dismiss"))
            .css_classes(["flat", "circular"])
            .focus_on_click(false)
            .valign(Align::Center)
            .build();
        button.update_property(&[gtk::accessible::Property::Label(&tr!("Dismiss"))]);
        button.connect_clicked(clone!(
            #[weak(rename_to = toasts)]
            self,
            move |_| _ = toasts.dismiss()
        ));
        button
    }
}
