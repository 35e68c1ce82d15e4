//! Style sheets, day and night, and the accent colour.

use std::fmt::Write;

use adw::prelude::*;
use gtk::glib::clone;
use gtk::{gdk, gio};

use super::palette::{ACCENTS, Palette};
use crate::config;
use crate::model::Preferences;

/// The colours in force.
pub fn palette(preferences: &Preferences) -> Palette {
    let style = adw::StyleManager::default();
    Palette::new(&preferences.string("color"), style.is_dark(), style.is_high_contrast())
}

pub fn install(display: &gdk::Display, preferences: &Preferences) {
    let folder = format!("{}/styles/", config::RESOURCE_PATH);
    for name in gio::resources_enumerate_children(&folder, gio::ResourceLookupFlags::NONE)
        .unwrap_or_default()
    {
        add_provider(display).load_from_resource(&format!("{folder}{name}"));
    }

    let style = adw::StyleManager::default();
    preferences.watch(&["theme"], &style, |style, preferences| {
        style.set_color_scheme(match preferences.string("theme").as_str() {
            "day" => adw::ColorScheme::ForceLight,
            "night" => adw::ColorScheme::ForceDark,
            _ => adw::ColorScheme::Default,
        });
    });

    let accent = add_provider(display);
    let recolor = |provider: &gtk::CssProvider, preferences: &Preferences| {
        provider.load_from_data(&accent_css(palette(preferences)));
    };
    preferences.watch(&["color"], &accent, recolor);
    style.connect_dark_notify(clone!(
        #[strong]
        preferences,
        move |_| recolor(&accent, &preferences)
    ));
}

fn add_provider(display: &gdk::Display) -> gtk::CssProvider {
    let provider = gtk::CssProvider::new();
    gtk::style_context_add_provider_for_display(
        display,
        &provider,
        gtk::STYLE_PROVIDER_PRIORITY_APPLICATION,
    );
    provider
}

fn accent_css(palette: Palette) -> String {
    let mut css = format!(
        "@define-color accent_bg_color {}; @define-color accent_fg_color {}; @define-color accent_color {};",
        palette.accent,
        palette.accent.ink(),
        palette.accent_text(),
    );
    for accent in ACCENTS {
        _ = write!(
            css,
            ".swatch.{} {{ background: {}; color: {}; }}",
            accent.id,
            accent.color,
            accent.color.ink()
        );
    }
    css
}
