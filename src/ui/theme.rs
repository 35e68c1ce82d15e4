//! Day and night, and the accent colour.

use std::fmt::Write;

use gtk::gdk;
use gtk::glib::clone;
use gtk::prelude::*;

use super::desktop;
use super::palette::{ACCENTS, DESKTOP, Palette};
use crate::model::preferences::{Preferences, Theme, key};

/// The colours in force.
pub fn palette(preferences: &Preferences) -> Palette {
    palette_of(&preferences.get(key::COLOR))
}

fn palette_of(accent_id: &str) -> Palette {
    let style = adw::StyleManager::default();
    let palette = Palette::new(accent_id, style.is_dark(), style.is_high_contrast());
    if accent_id == DESKTOP
        && let Some(color) = desktop::accent()
    {
        return palette.with_accent(color);
    }
    palette
}

pub fn install(display: &gdk::Display, preferences: &Preferences) {
    desktop::avoid_text_specks();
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
    for property in ["dark", "accent-color"] {
        let recolor = recolor.clone();
        style.connect_notify_local(Some(property), move |style, _| recolor(style));
    }
    preferences.watch(key::COLOR, &style, move |style, _| recolor(style));
}

fn accent_css(palette: Palette) -> String {
    let mut css = format!(
        "@define-color accent_bg_color {}; @define-color accent_fg_color {}; @define-color accent_color {};",
        palette.accent,
        palette.accent.ink(),
        palette.accent_text(),
    );
    for id in ACCENTS.map(|accent| accent.id).into_iter().chain([DESKTOP]) {
        let color = palette_of(id).accent;
        _ = write!(css, ".swatch.{id} {{ background: {color}; color: {}; }}", color.ink());
    }
    css
}
