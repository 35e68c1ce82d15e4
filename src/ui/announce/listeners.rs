//! Finds out whether a screen reader is running, and whether it is too old to hear announcements.
//! An old screen reader meets a new GTK when a Flatpak runs on Debian 12, for example.

use std::cell::Cell;

use gtk::prelude::*;
use gtk::{gio, glib};

const REGISTRY: &str = "org.a11y.atspi.Registry";
const REGISTRY_PATH: &str = "/org/a11y/atspi/registry";

thread_local! {
    static MISS_ANNOUNCEMENTS: Cell<bool> = Cell::default();
}

pub fn miss_announcements() -> bool {
    MISS_ANNOUNCEMENTS.get()
}

/// Keeps [`miss_announcements`] up to date, and calls `on_arrival` when a screen reader turns up.
pub fn watch(on_arrival: impl Fn() + 'static) {
    glib::spawn_future_local(async move {
        let Some(bus) = accessibility_bus().await else { return };
        let (changed, changes) = async_channel::bounded(1);
        let _subscription = bus.subscribe_to_signal(
            None,
            Some(REGISTRY),
            None,
            Some(REGISTRY_PATH),
            None,
            gio::DBusSignalFlags::NONE,
            move |_| _ = changed.try_send(()),
        );

        let mut was_present = false;
        loop {
            let reply = call(&bus, REGISTRY, REGISTRY_PATH, "GetRegisteredEvents").await;
            let (listeners,): (Vec<(String, String)>,) = reply.unwrap_or_default();
            let hears = |kind| listeners.iter().any(|(_, event)| event.contains(kind));
            let is_present = hears("AccessibleDescription");
            MISS_ANNOUNCEMENTS.set(is_present && !hears("Announcement"));
            if is_present && !was_present {
                on_arrival();
            }
            was_present = is_present;

            if changes.recv().await.is_err() {
                break;
            }
        }
    });
}

async fn accessibility_bus() -> Option<gio::DBusConnection> {
    let address = match std::env::var("AT_SPI_BUS_ADDRESS") {
        Ok(address) => address,
        Err(_) => {
            let session = gio::bus_get_future(gio::BusType::Session).await.ok()?;
            call::<(String,)>(&session, "org.a11y.Bus", "/org/a11y/bus", "GetAddress").await?.0
        }
    };
    let flags = gio::DBusConnectionFlags::AUTHENTICATION_CLIENT
        | gio::DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    gio::DBusConnection::for_address_future(&address, flags, None).await.ok()
}

/// Calls a method without arguments, on the interface that has the same name as the service.
async fn call<Reply: FromVariant>(
    bus: &gio::DBusConnection,
    service: &str,
    path: &str,
    method: &str,
) -> Option<Reply> {
    let flags = gio::DBusCallFlags::NO_AUTO_START;
    let reply = bus.call_future(Some(service), path, service, method, None, None, flags, -1).await;
    reply.ok()?.get()
}
