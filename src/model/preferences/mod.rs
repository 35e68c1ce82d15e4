//! Typed access to the settings.

pub mod key;

mod values;

use std::ops::Deref;
use std::path::Path;

use engine::{ColorScheme, Millis, Missing, Registry, Setup, Size, TimeFormat};
use gtk::prelude::*;
use gtk::{gio, glib};
pub use key::Key;
pub use values::{Animation, Choice, PictureNumbers, Showing, Theme, Value};

use crate::{bundle, config};

#[derive(Clone, Debug)]
pub struct Preferences(gio::Settings);

impl Preferences {
    /// The keys that make up [`Preferences::setup`].
    pub const SETUP_KEYS: &[&str] =
        &["game-type", "mode", "width", "height", "missing-tile", "picture"];

    /// Unlike `gio::Settings::new`, this does not abort when no schema is installed.
    pub fn open() -> Result<Self, glib::Error> {
        let failed = |cause: &str| glib::Error::new(gio::IOErrorEnum::Failed, cause);
        let schema_in = |folder: &Path| {
            gio::SettingsSchemaSource::from_directory(folder, None, false)?
                .lookup(config::APP_ID, false)
                .ok_or_else(|| failed(config::APP_ID))
        };
        let schema = match config::SCHEMA_DIR.map(|folder| schema_in(folder.as_ref())) {
            Some(Ok(installed)) => installed,
            _ => {
                schema_in(&bundle::unpack("gschemas").map_err(|error| failed(&error.to_string()))?)?
            }
        };
        Ok(Self(gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None)))
    }

    /// Preferences that start from the defaults and touch no file.
    #[cfg(test)]
    pub fn in_memory() -> Self {
        let source = gio::SettingsSchemaSource::from_directory(env!("OUT_DIR"), None, false);
        let schema = source.unwrap().lookup(config::APP_ID, false).unwrap();
        Self(gio::Settings::new_full(&schema, Some(&gio::memory_settings_backend_new()), None))
    }

    pub fn get<T: Value>(&self, key: Key<T>) -> T {
        T::read(&self.0.value(key.name)).unwrap_or_default()
    }

    /// If the administrator has locked the key, its old value stays in force.
    pub fn set<T: Value>(&self, key: Key<T>, value: T) {
        let value = value.stored();
        if self.0.value(key.name) != value
            && let Err(error) = self.0.set_value(key.name, &value)
        {
            log::info!("The setting {} was not changed: {error}", key.name);
        }
    }

    /// Calls `apply` now and whenever the value changes, for as long as `owner` lives.
    pub fn watch<T: Value, O: ObjectType>(
        &self,
        key: Key<T>,
        owner: &O,
        apply: impl Fn(&O, T) + 'static,
    ) {
        let name = key.name;
        let read = move |settings: &gio::Settings| T::read(&settings.value(name));
        apply(owner, read(&self.0).unwrap_or_default());
        let weak_owner = owner.downgrade();
        let closure = glib::RustClosure::new_local(move |values| {
            apply(&weak_owner.upgrade()?, read(&values[0].get().ok()?)?);
            None
        });
        owner.watch_closure(&closure);
        self.0.connect_closure(&format!("changed::{name}"), false, closure);
    }

    /// Calls `apply` now and whenever one of `keys` changes, for as long as `owner` lives.
    pub fn watch_keys<O: ObjectType>(
        &self,
        keys: &'static [&str],
        owner: &O,
        apply: impl Fn(&O, &Self) + 'static,
    ) {
        apply(owner, self);
        let weak_owner = owner.downgrade();
        let closure = glib::RustClosure::new_local(move |values| {
            let (settings, key) = (values[0].get().ok()?, values[1].get::<&str>().ok()?);
            if keys.contains(&key) {
                apply(&weak_owner.upgrade()?, &Self(settings));
            }
            None
        });
        owner.watch_closure(&closure);
        self.connect_closure("changed", false, closure);
    }

    /// Stores a value. If the administrator has locked the key, the old value stays in force.
    pub fn store(&self, key: &str, value: impl Into<glib::Variant>) {
        let value = value.into();
        if self.value(key) != value {
            _ = self.set_value(key, &value);
        }
    }

    /// The values that the schema allows for `key`, in its order.
    pub fn choices(&self, key: &str) -> Vec<String> {
        let range = self.settings_schema().map(|schema| schema.key(key).range());
        range.and_then(|range| range.child_value(1).as_variant()?.get()).unwrap_or_default()
    }

    pub fn setup(&self, registry: &Registry) -> Setup {
        let usual = Setup::default();
        let side = |key| u8::try_from(self.int(key)).unwrap_or_default();
        Setup {
            game_type: registry.game_type(&self.string("game-type")).unwrap_or(usual.game_type),
            mode: registry.mode(&self.string("mode")).unwrap_or(usual.mode),
            size: Size::clamped(side("width"), side("height")),
            missing: if self.string("missing-tile") == "random" {
                Missing::Random
            } else {
                Missing::Last
            },
            picture: Some(self.string("picture").to_string()).filter(|name| !name.is_empty()),
        }
    }

    pub(super) fn store_setup(&self, setup: &Setup) {
        self.store("game-type", setup.game_type.id());
        self.store("mode", setup.mode.id());
        self.store("width", i32::from(setup.size.width()));
        self.store("height", i32::from(setup.size.height()));
        self.store(
            "missing-tile",
            if setup.missing == Missing::Random { "random" } else { "last" },
        );
        self.store("picture", setup.picture.as_deref().unwrap_or_default());
    }

    pub fn color_scheme(&self) -> ColorScheme {
        match self.string("multi-color").as_str() {
            "rows" => ColorScheme::Rows,
            "columns" => ColorScheme::Columns,
            "fringe" => ColorScheme::Fringe,
            "fringe-3" => ColorScheme::Fringe3,
            "solved" => ColorScheme::Solved,
            _ => ColorScheme::Off,
        }
    }

    /// How long a tile takes to slide.
    pub fn animation(&self) -> Millis {
        match self.string("animation").as_str() {
            "off" => 0,
            "fast" => 150,
            _ => 300,
        }
    }

    pub fn time_format(&self) -> TimeFormat {
        match self.string("time-format").as_str() {
            "milliseconds" => TimeFormat::Milliseconds,
            "seconds" => TimeFormat::Seconds,
            "whole-seconds" => TimeFormat::WholeSeconds,
            _ => TimeFormat::Tenths,
        }
    }

    /// For `show-moves`, `show-time` and `show-tps`.
    pub fn showing(&self, key: &str) -> Showing {
        match self.string(key).as_str() {
            "off" => Showing::Never,
            "after-solve" => Showing::AfterSolve,
            _ => Showing::Always,
        }
    }
}

impl Deref for Preferences {
    type Target = gio::Settings;

    fn deref(&self) -> &gio::Settings {
        &self.0
    }
}
