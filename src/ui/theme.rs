//! Day and night, and the accent colour.

use std::fmt::Write;

use adw::prelude::*;
use gtk::gdk;
use gtk::glib::clone;

use super::palette::{ACCENTS, Palette};
use crate::model::Preferences;

/// The colours in force.
pub fn palette(preferences: &Preferences) -> Palette {
    let style = adw::StyleManager::default();
    Palette::new(&preferences.string("color"), style.is_dark(), style.is_high_contrast())
}

pub fn install(display: &gdk::Display, preferences: &Preferences) {
    let style = adw::StyleManager::default();
    preferences.watch_keys(&["theme"], &style, |style, preferences| {
        style.set_color_scheme(match preferences.string("theme").as_str() {
            "day" => adw::ColorScheme::ForceLight,
            "night" => adw::ColorScheme::ForceDark,
            _ => adw::ColorScheme::Default,
        });
    });

    let accent = gtk::CssProvider::new();
    let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION;
    gtk::style_context_add_provider_for_display(display, &accent, priority);
    let recolor = |provider: &gtk::CssProvider, preferences: &Preferences| {
        provider.load_from_data(&accent_css(palette(preferences)));
    };
    preferences.watch_keys(&["color"], &accent, recolor);
    style.connect_dark_notify(clone!(
        #[strong]
        preferences,
        move |_| recolor(&accent, &preferences)
    ));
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
