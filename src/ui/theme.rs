//! Day and night, and the accent colour.

use std::fmt::Write;

use gtk::gdk;
use gtk::glib::clone;

use super::palette::{ACCENTS, Palette};
use crate::model::preferences::{Preferences, Theme, key};

/// The colours in force.
pub fn palette(preferences: &Preferences) -> Palette {
    let style = adw::StyleManager::default();
    Palette::new(&preferences.get(key::COLOR), style.is_dark(), style.is_high_contrast())
}

pub fn install(display: &gdk::Display, preferences: &Preferences) {
    let style = adw::StyleManager::default();
    preferences.watch(key::THEME, &style, |style, theme| {
        style.set_color_scheme(match theme {
            Theme::Day => adw::ColorScheme::ForceLight,
            Theme::Night => adw::ColorScheme::ForceDark,
            Theme::System => adw::ColorScheme::Default,
        });
    });

    let accent = gtk::CssProvider::new();
    let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION;
    gtk::style_context_add_provider_for_display(display, &accent, priority);
    let recolor = clone!(
        #[strong]
        preferences,
        move |_: &adw::StyleManager| accent.load_from_data(&accent_css(palette(&preferences)))
    );
    style.connect_dark_notify(recolor.clone());
    preferences.watch(key::COLOR, &style, move |style, _| recolor(style));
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
