//! Typed access to the settings.

pub mod key;
pub mod keymap;

mod play_style;
mod values;

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use engine::{Listing, Registry, Setup, Size};
use gtk::prelude::*;
use gtk::{gio, glib};
pub use key::Key;
pub use play_style::PlayStyle;
pub use values::{Animation, Choice, PictureNumbers, Showing, Theme, Value};

use crate::process::{bundle, config};

/// Clones refer to the same settings.
#[derive(Clone, Debug)]
pub struct Preferences {
    settings: gio::Settings,
    /// A setup is stored one key at a time. Watchers must not start a game at each step.
    is_writing_setup: Rc<Cell<bool>>,
}

impl Preferences {
    /// Unlike `gio::Settings::new`, this does not abort when no schema is installed.
    pub fn open() -> Result<Self, glib::Error> {
        if let Some(folder) = config::SCHEMA_DIR
            && let Ok(installed) = schema_in(Path::new(folder))
        {
            return Ok(Self::new(&installed, None));
        }

        let folder = bundle::unpack("gschemas").map_err(|error| failure(&error.to_string()))?;
        Ok(Self::new(&schema_in(&folder)?, None))
    }

    /// Preferences that start from the defaults and touch no file.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        let source = gio::SettingsSchemaSource::from_directory(env!("OUT_DIR"), None, false);
        let schema = source.unwrap().lookup(config::APP_ID, false).unwrap();
        Self::new(&schema, Some(&gio::memory_settings_backend_new()))
    }

    fn new(schema: &gio::SettingsSchema, backend: Option<&gio::SettingsBackend>) -> Self {
        let settings = gio::Settings::new_full(schema, backend, None);
        Self { settings, is_writing_setup: Rc::default() }
    }

    pub fn get<T: Value>(&self, key: Key<T>) -> T {
        T::read(&self.settings.value(key.name)).unwrap_or_default()
    }

    /// If the administrator has locked the key, its old value stays in force.
    pub fn set<T: Value>(&self, key: Key<T>, value: T) {
        self.store(key.name, &value.stored());
    }

    fn store(&self, name: &str, value: &glib::Variant) {
        if self.settings.value(name) != *value
            && let Err(error) = self.settings.set_value(name, value)
        {
            log::info!("The setting {name} was not changed: {error}");
        }
    }

    /// `None` if the preferences are a mix of the player's own.
    pub fn play_style(&self) -> Option<PlayStyle> {
        let is_set = |(name, value): &(&str, glib::Variant)| self.settings.value(name) == *value;
        PlayStyle::ALL.into_iter().find(|style| style.values().iter().all(is_set))
    }

    pub fn set_play_style(&self, style: PlayStyle) {
        for (name, value) in style.values() {
            self.store(name, &value);
        }
    }

    /// Calls `apply` now and whenever the value changes, for as long as `owner` lives.
    pub fn watch<T: Value, O: ObjectType>(
        &self,
        key: Key<T>,
        owner: &O,
        apply: impl Fn(&O, T) + 'static,
    ) {
        let preferences = self.clone();
        let name = key.name;
        let read = move || T::read(&preferences.settings.value(name)).unwrap_or_default();
        apply(owner, read());
        self.connect(&format!("changed::{name}"), owner, move |owner| apply(owner, read()));
    }

    /// Calls `changed` after a change of any preference, for as long as `owner` lives.
    pub fn watch_all<O: ObjectType>(&self, owner: &O, changed: impl Fn(&O) + 'static) {
        self.connect("changed", owner, changed);
    }

    /// Calls `changed` after anything but [`Preferences::set_setup`] has changed a key of the setup.
    pub fn watch_setup<O: ObjectType>(&self, owner: &O, changed: fn(&O)) {
        let names = [key::GAME_TYPE.name, key::MODE.name, key::DISPLAY.name, key::PICTURE.name];
        for name in
            names.into_iter().chain([key::WIDTH.name, key::HEIGHT.name, key::MISSING_TILE.name])
        {
            let is_writing_setup = self.is_writing_setup.clone();
            self.connect(&format!("changed::{name}"), owner, move |owner| {
                if !is_writing_setup.get() {
                    changed(owner);
                }
            });
        }
    }

    fn connect<O: ObjectType>(&self, signal: &str, owner: &O, handler: impl Fn(&O) + 'static) {
        let weak_owner = owner.downgrade();
        let closure = glib::RustClosure::new_local(move |_| {
            handler(&weak_owner.upgrade()?);
            None
        });
        owner.watch_closure(&closure);
        self.settings.connect_closure(signal, false, closure);
    }

    /// Starts a binding of `key` to a property.
    pub fn bind<'a, T>(
        &'a self,
        key: Key<T>,
        object: &'a impl IsA<glib::Object>,
        property: &'a str,
    ) -> gio::BindingBuilder<'a> {
        self.settings.bind(key.name, object, property)
    }

    /// An action, named after `key`, whose state is the stored value.
    pub fn action<T>(&self, key: Key<T>) -> gio::Action {
        self.settings.create_action(key.name)
    }

    pub fn setup(&self, registry: &Registry) -> Setup {
        let usual = Setup::default();
        let side = |key: Key<i32>| u8::try_from(self.get(key)).unwrap_or_default();
        // A setting of an earlier release can name a mode that is not on offer any more.
        let mode = match registry.mode(&self.get(key::MODE)) {
            Ok(mode) if mode.listing() != Listing::Unlisted => mode,
            _ => usual.mode,
        };
        Setup {
            game_type: registry.game_type(&self.get(key::GAME_TYPE)).unwrap_or(usual.game_type),
            mode,
            display: registry.display(&self.get(key::DISPLAY)).unwrap_or(usual.display),
            size: Size::clamped(side(key::WIDTH), side(key::HEIGHT)),
            missing: self.get(key::MISSING_TILE),
            picture: Some(self.get(key::PICTURE)).filter(|name| !name.is_empty()),
        }
    }

    pub fn set_setup(&self, setup: &Setup) {
        self.is_writing_setup.set(true);
        self.set(key::GAME_TYPE, setup.game_type.id().to_owned());
        self.set(key::MODE, setup.mode.id());
        self.set(key::DISPLAY, setup.display.id().to_owned());
        self.set(key::WIDTH, setup.size.width().into());
        self.set(key::HEIGHT, setup.size.height().into());
        self.set(key::MISSING_TILE, setup.missing);
        self.set(key::PICTURE, setup.picture.clone().unwrap_or_default());
        self.is_writing_setup.set(false);
    }
}

fn schema_in(folder: &Path) -> Result<gio::SettingsSchema, glib::Error> {
    let source = gio::SettingsSchemaSource::from_directory(folder, None, false)?;
    source.lookup(config::APP_ID, false).ok_or_else(|| failure(config::APP_ID))
}

fn failure(cause: &str) -> glib::Error {
    glib::Error::new(gio::IOErrorEnum::Failed, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A choice that the schema lacks could not be stored, and one that the type lacks not read.
    #[test]
    fn every_type_has_the_choices_of_its_key() {
        fn check<T: Choice + std::fmt::Debug>(key: Key<T>) {
            let preferences = Preferences::in_memory();
            let range = preferences.settings.settings_schema().unwrap().key(key.name).range();
            let mut allowed: Vec<String> =
                range.child_value(1).as_variant().unwrap().get().unwrap();
            let mut ids: Vec<_> = T::ENTRIES.iter().map(|entry| entry.1).collect();
            allowed.sort();
            ids.sort();
            assert_eq!(ids, allowed);
            for &(value, ..) in T::ENTRIES {
                preferences.set(key, value);
                assert_eq!(preferences.get(key), value);
            }
        }
        check(key::MISSING_TILE);
        check(key::PICTURE_NUMBERS);
        check(key::THEME);
        check(key::MULTI_COLOR);
        check(key::ANIMATION);
        check(key::TIME_FORMAT);
        check(key::AVERAGE_TRIM);
        check(key::SHOW_MOVES);
        check(key::SHOW_TIME);
        check(key::SHOW_TPS);
    }
}
