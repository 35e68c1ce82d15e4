//! Finds out whether the screen reader is too old for announcements. It can be while GTK is new,
//! as with a Flatpak on Debian 12.

use std::cell::{Cell, RefCell};

use gtk::prelude::*;
use gtk::{gio, glib};

use super::channel;

const REGISTRY: &str = "org.a11y.atspi.Registry";
const REGISTRY_PATH: &str = "/org/a11y/atspi/registry";

thread_local! {
    static MISS_ANNOUNCEMENTS: Cell<bool> = Cell::default();
    static SUBSCRIPTION: RefCell<Option<gio::SignalSubscription>> = RefCell::default();
}

pub fn miss_announcements() -> bool {
    MISS_ANNOUNCEMENTS.get()
}

/// Keeps [`miss_announcements`] up to date. Without an accessibility bus, nobody is listening.
pub fn watch() {
    if !channel::can_announce() {
        return;
    }
    glib::spawn_future_local(async {
        let Some(bus) = accessibility_bus().await else { return };
        SUBSCRIPTION.set(Some(bus.subscribe_to_signal(
            None,
            Some(REGISTRY),
            None,
            Some(REGISTRY_PATH),
            None,
            gio::DBusSignalFlags::NONE,
            |signal| drop(glib::spawn_future_local(refresh(signal.connection.clone()))),
        )));
        refresh(bus).await;
    });
}

async fn refresh(bus: gio::DBusConnection) {
    let reply = call(&bus, REGISTRY, REGISTRY_PATH, "GetRegisteredEvents").await;
    let (listeners,): (Vec<(String, String)>,) = reply.unwrap_or_default();
    let anyone_hears = |kind: &str| listeners.iter().any(|(_, event)| event.contains(kind));
    MISS_ANNOUNCEMENTS.set(anyone_hears("AccessibleDescription") && !anyone_hears("Announcement"));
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

/// Both services name their interface after themselves.
async fn call<Reply: FromVariant>(
    bus: &gio::DBusConnection,
    service: &str,
    path: &str,
    method: &str,
) -> Option<Reply> {
    let flags = gio::DBusCallFlags::NO_AUTO_START;
    bus.call_future(Some(service), path, service, method, None, None, flags, -1).await.ok()?.get()
}
