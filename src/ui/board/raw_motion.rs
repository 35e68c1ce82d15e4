//! Every pointer motion, including those that GTK discards.
//!
//! GTK delivers one motion event a frame, and keeps the ones in between only while a button is
//! held. A speed solver hovers over several tiles within a frame, and a straight line between the
//! surviving samples cuts corners. So this module listens to the display server itself: with a
//! second `wl_pointer` on Wayland, and through the `xevent` signal on X11.
//!
//! Samples wait in a queue until GTK delivers an event at least as new. They thus keep their
//! order among key presses and clicks, and need no thread or timer. Where there is no raw source
//! (a pen, another backend), GTK's own sample is passed on and the input machine interpolates.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gdk_wayland::prelude::*;
use gdk_x11::x11::{xinput2, xlib};
use gtk::{gdk, glib};
use wayland_client::protocol::wl_pointer::{self, WlPointer};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle};

/// In milliseconds. Older samples queued up while a dialog had the pointer, and are not played.
const OLDEST_SAMPLE: u32 = 5000;

/// A pointer position in the surface's coordinates, with an event timestamp.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub x: f64,
    pub y: f64,
    pub timestamp: u32,
}

impl Sample {
    pub fn of(event: &gdk::Event) -> Option<Self> {
        event.position().map(|(x, y)| Self { x, y, timestamp: event.time() })
    }

    /// Timestamps wrap around.
    fn is_after(&self, timestamp: u32) -> bool {
        self.timestamp.wrapping_sub(timestamp).cast_signed() > 0
    }
}

type Queue = Rc<RefCell<VecDeque<Sample>>>;

pub struct RawMotion {
    surface: gdk::Surface,
    queue: Queue,
    newest_passed_on: Option<u32>,
    x11: Option<glib::SignalHandlerId>,
    wayland: Option<WaylandPointer>,
}

impl RawMotion {
    pub fn new(surface: &gdk::Surface) -> Self {
        let queue = Queue::default();
        let x11 = listen_on_x11(surface, queue.clone());
        let mut raw =
            Self { surface: surface.clone(), queue, newest_passed_on: None, x11, wayland: None };
        raw.read_wayland();
        raw
    }

    /// The pointer's path up to and including `event`.
    pub fn samples_until(&mut self, event: &gdk::Event) -> Vec<Sample> {
        self.read_wayland();
        let mut queue = self.queue.borrow_mut();
        let due = queue.iter().take_while(|sample| !sample.is_after(event.time())).count();
        let mut samples: Vec<Sample> = queue.drain(..due).collect();
        if samples.is_empty() {
            let is_new =
                |own: &Sample| self.newest_passed_on.is_none_or(|newest| own.is_after(newest));
            return Sample::of(event).filter(is_new).into_iter().collect();
        }

        samples.retain(|sample| event.time().wrapping_sub(sample.timestamp) < OLDEST_SAMPLE);
        if let Some(newest) = samples.last() {
            self.newest_passed_on = Some(newest.timestamp);
        }
        samples
    }

    fn read_wayland(&mut self) {
        // GTK's own pointer object comes and goes with the mouse, and ours must follow suit.
        let device = self.surface.display().default_seat().and_then(|seat| seat.pointer());
        let device = device.and_downcast::<gdk_wayland::WaylandDevice>();
        if let Some(twin) = device.and_then(|device| device.wl_pointer())
            && self.wayland.as_ref().is_none_or(|ours| ours.twin != twin)
        {
            self.wayland = WaylandPointer::new(&self.surface, twin, self.queue.clone());
        }
        if let Some(pointer) = &mut self.wayland {
            // GTK has read the socket already; this only empties our own queue.
            _ = pointer.events.dispatch_pending(&mut pointer.listener);
        }
    }
}

impl Drop for RawMotion {
    fn drop(&mut self) {
        if let Some(handler) = self.x11.take() {
            self.surface.display().disconnect(handler);
        }
    }
}

#[allow(unsafe_code)]
fn listen_on_x11(surface: &gdk::Surface, queue: Queue) -> Option<glib::SignalHandlerId> {
    let surface = surface.clone().downcast::<gdk_x11::X11Surface>().ok()?;
    let display = surface.display().downcast::<gdk_x11::X11Display>().ok()?;
    let record = move |_: &gdk_x11::X11Display, event: *mut xlib::XEvent| {
        // SAFETY: GDK passes a valid event. It has fetched the data of a generic one, and XInput
        // is the only extension whose generic events it selects with the number of `XI_Motion`.
        let motion = unsafe {
            let cookie = &(*event).generic_event_cookie;
            if cookie.type_ == xlib::GenericEvent && cookie.evtype == xinput2::XI_Motion {
                cookie.data.cast::<xinput2::XIDeviceEvent>().as_ref()
            } else {
                None
            }
        };

        // An emulated motion comes from a finger, which GTK reports as a touch.
        if let Some(motion) = motion
            && motion.event == surface.xid()
            && motion.flags & xinput2::XIPointerEmulated == 0
        {
            let scale = f64::from(surface.scale_factor());
            let x = motion.event_x / scale;
            let y = motion.event_y / scale;
            queue.borrow_mut().push_back(Sample { x, y, timestamp: motion.time as u32 });
        }
        glib::Propagation::Proceed
    };
    // SAFETY: the handler reads the event and does not keep it.
    Some(unsafe { display.connect_xevent(record) })
}

struct WaylandPointer {
    pointer: WlPointer,
    /// GTK's own pointer object, for which ours was made.
    twin: WlPointer,
    events: EventQueue<Listener>,
    listener: Listener,
}

impl WaylandPointer {
    fn new(surface: &gdk::Surface, twin: WlPointer, queue: Queue) -> Option<Self> {
        let seat = surface
            .display()
            .default_seat()
            .and_downcast::<gdk_wayland::WaylandSeat>()?
            .wl_seat()?;
        let surface = surface.downcast_ref::<gdk_wayland::WaylandSurface>()?.wl_surface()?;
        let events = Connection::from_backend(seat.backend().upgrade()?).new_event_queue();
        let pointer = seat.get_pointer(&events.handle(), ());
        Some(Self {
            pointer,
            twin,
            events,
            listener: Listener { surface, is_over_surface: true, entered_at: None, queue },
        })
    }
}

impl Drop for WaylandPointer {
    fn drop(&mut self) {
        if self.pointer.version() >= wl_pointer::REQ_RELEASE_SINCE {
            self.pointer.release();
        }
    }
}

struct Listener {
    surface: WlSurface,
    is_over_surface: bool,
    /// Entering has no timestamp, so it borrows that of the next motion.
    entered_at: Option<(f64, f64)>,
    queue: Queue,
}

impl Dispatch<WlPointer, ()> for Listener {
    fn event(
        this: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_pointer::Event::Enter { surface, surface_x, surface_y, .. } => {
                this.is_over_surface =
                    surface.id().protocol_id() == this.surface.id().protocol_id();
                this.entered_at = Some((surface_x, surface_y));
            }
            wl_pointer::Event::Motion { time, surface_x, surface_y } if this.is_over_surface => {
                let mut queue = this.queue.borrow_mut();
                if let Some((x, y)) = this.entered_at.take() {
                    queue.push_back(Sample { x, y, timestamp: time });
                }
                queue.push_back(Sample { x: surface_x, y: surface_y, timestamp: time });
            }
            _ => {}
        }
    }
}
