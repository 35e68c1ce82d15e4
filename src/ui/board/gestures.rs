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
use super::sounds;
use super::view::BoardView;
use crate::model::{GameModel, Preferences, key};
use crate::ui::widgets::add_to_window;

/// Holding any of these stops pointer hover.
const HOVER_BRAKES: ModifierType = ModifierType::CONTROL_MASK
    .union(ModifierType::BUTTON1_MASK)
    .union(ModifierType::BUTTON2_MASK)
    .union(ModifierType::BUTTON3_MASK);

struct Gestures {
    view: glib::WeakRef<BoardView>,
    game: GameModel,
    preferences: Preferences,
    on_click_after_end: Box<dyn Fn(Millis)>,
    /// Where the board lay on the screen when it was last looked at: its x, its y and its pitch.
    placement: Cell<Option<[f32; 3]>>,
    /// The mouse's further buttons that are down. Events have no mask for them.
    side_buttons: RefCell<Vec<u32>>,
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
        placement: Cell::new(None),
        side_buttons: RefCell::default(),
        raw_motion: RefCell::new(None),
    });

    sounds::attach(&game.board(), preferences);

    // Hover listens on the whole window, since fast hands overshoot the board.
    let hover = gtk::EventControllerLegacy::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    hover.connect_event(clone!(
        #[strong]
        gestures,
        move |_, event| {
            gestures.track_side_buttons(event);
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
        let gestures = weak_gestures.clone();
        let weak_view = view.downgrade();
        if let Some(surface) = view.native().and_then(|native| native.surface()) {
            surface.connect_layout(move |_, _, _| {
                if let Some(gestures) = gestures.upgrade()
                    && let Some(view) = weak_view.upgrade()
                {
                    gestures.follow_layout(&view);
                }
            });
        }
    });

    let board = game.board();
    let pointer = gtk::EventControllerMotion::new();
    pointer.connect_leave(move |_| board.point_at(None));
    view.add_controller(pointer);

    let contacts = gtk::EventControllerLegacy::new();
    contacts.connect_event(move |_, event| gestures.contact(event));
    view.add_controller(contacts);
    view.connect_unmap(clone!(
        #[weak]
        game,
        move |_| game.cancel_input()
    ));
}

impl Gestures {
    /// Handles a finger or the primary button, and lets any other event proceed.
    fn contact(&self, event: &gdk::Event) -> Propagation {
        let Some(view) = self.view.upgrade() else { return Propagation::Proceed };
        let is_primary =
            || event.downcast_ref().map(gdk::ButtonEvent::button) == Some(gdk::BUTTON_PRIMARY);
        // This is a closure because asking for the sequence of anything but a touch panics.
        let finger = || event.event_sequence().as_ptr() as ContactId;
        let here = Sample::of(event).unwrap_or_default();
        match event.event_type() {
            EventType::ButtonPress if is_primary() => self.press(&view, MOUSE, here),
            EventType::TouchBegin => self.press(&view, finger(), here),
            EventType::MotionNotify if self.hovers() => return Propagation::Proceed,
            EventType::MotionNotify
                if event.modifier_state().contains(ModifierType::BUTTON1_MASK) =>
            {
                self.follow(&view, MOUSE, event)
            }
            // GTK makes up motions without a time for a pointer that is at rest.
            EventType::MotionNotify if here.timestamp != 0 => {
                self.light(&view, here);
                return Propagation::Proceed;
            }
            EventType::TouchUpdate => self.follow(&view, finger(), event),
            EventType::ButtonRelease if is_primary() => {
                if self.hovers() {
                    self.send(&view, here, |point| Event::Hold(MOUSE, point));
                }
                self.send(&view, here, |point| Event::Release(MOUSE, point))
            }
            EventType::TouchEnd => self.send(&view, here, |point| Event::Release(finger(), point)),
            EventType::TouchCancel => {
                self.game.input(Event::Cancel(finger()), self.game.now(), Options::default())
            }
            EventType::GrabBroken => self.game.cancel_input(),
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    /// Whether pointer hover is on, in which case the mouse can click but not drag.
    fn hovers(&self) -> bool {
        self.raw_motion.borrow().is_some()
    }

    /// Lights the tile under the pointer.
    fn light(&self, view: &BoardView, sample: Sample) {
        let layout = view.layout();
        let cell = match widget_point(view, sample) {
            Some(point) if self.game.takes_moves() => {
                layout.locate(point.x(), point.y()).cell(layout.size)
            }
            _ => None,
        };
        self.game.board().point_at(cell);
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
        let raw_motion = match view.native().and_then(|native| native.surface()) {
            Some(surface) if is_wanted => Some(RawMotion::new(&surface)),
            _ => None,
        };
        self.raw_motion.replace(raw_motion);
    }

    fn hover(&self, event: &gdk::Event) {
        if event.event_type() != EventType::MotionNotify {
            return;
        }
        let Some(view) = self.view.upgrade() else { return };
        let Some(window) = view.native() else { return };
        let samples = match self.raw_motion.borrow_mut().as_mut() {
            Some(raw_motion) => raw_motion.samples_until(event),
            None => return,
        };

        let is_over_popover = event.surface() != window.surface();
        let is_held = event.modifier_state().intersects(HOVER_BRAKES)
            || !self.side_buttons.borrow().is_empty();
        let seen = view.scrolled_part();
        for sample in samples {
            // Beyond the edge of a scrolled board lie tiles that the player cannot see.
            let is_out_of_sight = seen.is_some_and(|seen| {
                widget_point(&view, sample).is_none_or(|point| !seen.contains_point(&point))
            });
            self.send(&view, sample, |point| {
                if is_held {
                    Event::Hold(MOUSE, point)
                } else if is_over_popover || is_out_of_sight {
                    Event::Disarm
                } else {
                    Event::Hover(point)
                }
            });
        }
    }

    fn track_side_buttons(&self, event: &gdk::Event) {
        let button = event.downcast_ref().map(gdk::ButtonEvent::button);
        let mut held = self.side_buttons.borrow_mut();
        match event.event_type() {
            EventType::ButtonPress => held.extend(button.filter(|&it| it > gdk::BUTTON_SECONDARY)),
            EventType::ButtonRelease => held.retain(|&it| Some(it) != button),
            // Another window will get the release.
            EventType::GrabBroken | EventType::FocusChange => held.clear(),
            _ => {}
        }
    }

    /// Returns the layout, and drops the gestures under way if it has changed. After a resize, a
    /// rotation or scrolling, a finger that has not moved is over another tile.
    fn follow_layout(&self, view: &BoardView) -> Layout {
        let layout = view.layout();
        let seen = view.scrolled_part().unwrap_or_else(graphene::Rect::zero);
        let placement = Some([layout.x - seen.x(), layout.y - seen.y(), layout.pitch]);
        if self.placement.replace(placement) != placement {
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
        let event = event(layout.locate(point.x(), point.y()));

        // With pointer hover, a held button is how the player stops moves, so it must make none.
        let is_brake = self.hovers() && matches!(event, Event::Press(MOUSE, _));
        let options = Options {
            drag_threshold: f64::from(view.settings().gtk_dnd_drag_threshold())
                / f64::from(layout.pitch),
            move_on_press: self.preferences.get(key::MOVE_ON_PRESS) && !is_brake,
        };
        self.game.input(event, self.game.time_of_event(sample.timestamp), options);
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
