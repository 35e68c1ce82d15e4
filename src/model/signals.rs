//! Typed access to signals that carry no values.

/// Declares `connect_*` methods: `plain_signals! { connect_moved => "moved" }`.
macro_rules! plain_signals {
    ($($(#[$doc:meta])* $method:ident => $name:literal),* $(,)?) => {$(
        $(#[$doc])*
        pub fn $method(&self, handler: impl Fn(&Self) + 'static) -> gtk::glib::SignalHandlerId {
            use gtk::prelude::ObjectExt;
            self.connect_closure($name, false, gtk::glib::closure_local!(move |this: &Self| handler(this)))
        }
    )*};
}

pub(super) use plain_signals;
