//! Shorthands for the signals and read-only properties of models.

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

/// Sets the fields behind an object's properties, and then notifies those that have changed:
/// `publish!(self, moves = 3, can_undo = true)`.
macro_rules! publish {
    ($object:expr, $($field:ident = $value:expr),+ $(,)?) => {{
        let _all_at_once = gtk::prelude::ObjectExt::freeze_notify($object);
        $(
            let value = $value;
            if $object.imp().$field.replace(value.clone()) != value {
                gtk::prelude::ObjectExt::notify($object, &stringify!($field).replace('_', "-"));
            }
        )+
    }};
}

pub(in crate::model) use {plain_signals, publish};
