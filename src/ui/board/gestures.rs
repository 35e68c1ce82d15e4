//! Translates mouse and touch events for the input machine, which decides what they mean.
//!
//! GTK's gestures follow one finger and drop motion, so this reads the events themselves.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use engine::input::{ContactId, Event, MOUSE, Options};
use engine::{Millis, Phase};
use gtk::gdk::{self, EventType, ModifierType};
use gtk::glib::{self, Propagation, clone};
use gtk::graphene;
use gtk::prelude::*;

use super::layout::Layout;
use super::raw_motion::{RawMotion, Sample};
use super::view::BoardView;
use crate::model::{GameModel, Preferences, key};
use crate::ui::widgets::add_to_window;

struct Gestures {
    view: glib::WeakRef<BoardView>,
    game: GameModel,
    preferences: Preferences,
    on_click_after_end: Box<dyn Fn(Millis)>,
    /// Where the board was last seen.
    layout: Cell<Option<Layout>>,
    raw_motion: RefCell<Option<RawMotion>>,
}

/// Lets `view` play `game`.
pub fn attach(
    view: &BoardView,
    game: &GameModel,
    preferences: &Preferences,
    on_click_after_end: impl Fn(Millis) + 'static,
) {
    let gestures = Rc::new(Gestures {
        view: view.downgrade(),
        game: game.clone(),
        preferences: preferences.clone(),
        on_click_after_end: Box::new(on_click_after_end),
        layout: Cell::new(None),
        raw_motion: RefCell::new(None),
    });

    // Hover listens on the whole window, since fast hands overshoot the board.
    let hover = gtk::EventControllerLegacy::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    hover.connect_event(clone!(
        #[strong]
        gestures,
        move |_, event| {
            gestures.hover(event);
            Propagation::Proceed
        }
    ));
    add_to_window(view, hover);

    let listen = clone!(
        #[weak]
        gestures,
        move |view: &BoardView| gestures.update_raw_motion(view)
    );
    view.connect_map(listen.clone());
    view.connect_unmap(listen.clone());
    preferences.watch(key::POINTER_HOVER, view, move |view, _| listen(view));

    let weak_gestures = Rc::downgrade(&gestures);
    view.connect_realize(move |view| {
        let (gestures, weak_view) = (weak_gestures.clone(), view.downgrade());
        if let Some(surface) = view.native().and_then(|native| native.surface()) {
            surface.connect_layout(move |_, _, _| {
                if let Some((gestures, view)) = gestures.upgrade().zip(weak_view.upgrade()) {
                    gestures.follow_layout(&view);
                }
            });
        }
    });

    let contacts = gtk::EventControllerLegacy::new();
    contacts.connect_event(move |_, event| match gestures.contact(event) {
        Some(()) => Propagation::Stop,
        None => Propagation::Proceed,
    });
    view.add_controller(contacts);
    view.connect_unmap(clone!(
        #[weak]
        game,
        move |_| game.cancel_input()
    ));
}

impl Gestures {
    /// Handles a finger or the primary button; `None` for any other event.
    fn contact(&self, event: &gdk::Event) -> Option<()> {
        let view = self.view.upgrade()?;
        let is_primary =
            || event.downcast_ref().map(gdk::ButtonEvent::button) == Some(gdk::BUTTON_PRIMARY);
        // Asking any other event for its sequence panics.
        let finger = || event.event_sequence().as_ptr() as ContactId;
        let here = Sample::of(event).unwrap_or_default();
        match event.event_type() {
            EventType::ButtonPress if is_primary() => self.press(&view, MOUSE, here),
            EventType::TouchBegin => self.press(&view, finger(), here),
            EventType::MotionNotify
                if event.modifier_state().contains(ModifierType::BUTTON1_MASK) =>
            {
                self.follow(&view, MOUSE, event)
            }
            EventType::TouchUpdate => self.follow(&view, finger(), event),
            EventType::ButtonRelease if is_primary() => {
                self.send(&view, here, |point| Event::Release(MOUSE, point))
            }
            EventType::TouchEnd => self.send(&view, here, |point| Event::Release(finger(), point)),
            EventType::TouchCancel => {
                self.game.input(Event::Cancel(finger()), self.game.now(), Options::default())
            }
            EventType::GrabBroken => self.game.cancel_input(),
            _ => return None,
        }
        Some(())
    }

    fn press(&self, view: &BoardView, contact: ContactId, sample: Sample) {
        view.grab_focus();
        match self.game.phase() {
            Phase::Paused => self.game.resume(self.game.time_of_event(sample.timestamp)),
            Phase::Solved | Phase::Lost => {
                (self.on_click_after_end)(self.game.time_of_event(sample.timestamp))
            }
            Phase::Ready | Phase::Running => {
                self.send(view, sample, |point| Event::Press(contact, point))
            }
        }
    }

    /// GTK delivers one motion a frame; while a button is held, it keeps the rest as history.
    fn follow(&self, view: &BoardView, contact: ContactId, event: &gdk::Event) {
        let history = if event.event_type() == EventType::MotionNotify {
            event.history()
        } else {
            Vec::new()
        };
        let earlier = history.iter().map(|step| Sample {
            x: step.axes()[gdk::ffi::GDK_AXIS_X as usize],
            y: step.axes()[gdk::ffi::GDK_AXIS_Y as usize],
            timestamp: step.time(),
        });
        for sample in earlier.chain(Sample::of(event)) {
            self.send(view, sample, |point| Event::Motion(contact, point));
        }
    }

    /// Listens from before the pointer's first motion, which would otherwise come thinned out.
    fn update_raw_motion(&self, view: &BoardView) {
        let is_wanted = view.is_mapped() && self.preferences.get(key::POINTER_HOVER);
        let surface = view.native().and_then(|native| native.surface()).filter(|_| is_wanted);
        self.raw_motion.replace(surface.as_ref().map(RawMotion::new));
    }

    fn hover(&self, event: &gdk::Event) -> Option<()> {
        let view = self.view.upgrade().filter(|_| event.event_type() == EventType::MotionNotify)?;
        let samples = self.raw_motion.borrow_mut().as_mut()?.samples_until(event);
        let is_over_popover = event.surface() != view.native()?.surface();
        let state = event.modifier_state();
        if state.contains(ModifierType::CONTROL_MASK) || is_over_popover {
            self.game.input(Event::Disarm, self.game.now(), Options::default());
        } else if !state.contains(ModifierType::BUTTON1_MASK) {
            for sample in samples {
                self.send(&view, sample, Event::Hover);
            }
        }
        Some(())
    }

    /// After a resize or rotation, a finger that has not moved is over another tile.
    fn follow_layout(&self, view: &BoardView) -> Layout {
        let layout = view.layout();
        if self.layout.replace(Some(layout)) != Some(layout) {
            self.game.cancel_input();
        }
        layout
    }

    fn send(
        &self,
        view: &BoardView,
        sample: Sample,
        event: impl FnOnce(engine::input::Point) -> Event,
    ) {
        let Some(point) = widget_point(view, sample) else {
            return;
        };
        let layout = self.follow_layout(view);
        let options = Options {
            drag_threshold: f64::from(view.settings().gtk_dnd_drag_threshold())
                / f64::from(layout.pitch),
            move_on_press: self.preferences.get(key::MOVE_ON_PRESS),
        };
        self.game.input(
            event(layout.locate(point.x(), point.y())),
            self.game.time_of_event(sample.timestamp),
            options,
        );
    }
}

/// Events have the surface's coordinates, which include the window's shadow.
fn widget_point(view: &BoardView, sample: Sample) -> Option<graphene::Point> {
    let native = view.native()?;
    let (left, top) = native.surface_transform();
    native.compute_point(
        view,
        &graphene::Point::new((sample.x - left) as f32, (sample.y - top) as f32),
    )
}
