//! The desktop's settings for motion, colour and fonts.
//!
//! GTK 4.8 and libadwaita 1.2 lack these properties, so they are looked up by name at run time.

use std::cell::OnceCell;

use gtk::prelude::*;
use gtk::{gdk, glib};

use super::palette::Rgb;

/// From libadwaita 1.6.
const ACCENT: &str = "accent-color-rgba";
/// From GTK 4.22.
const REDUCED_MOTION: &str = "gtk-interface-reduced-motion";
/// From GTK 4.16.
const FONT_RENDERING: &str = "gtk-font-rendering";

/// Whether nothing should slide, grow or shake.
pub fn reduces_motion() -> bool {
    let Some(settings) = gtk::Settings::default() else { return false };
    if !settings.is_gtk_enable_animations() {
        return true;
    }
    let Some(value) = property(&settings, REDUCED_MOTION) else { return false };
    glib::EnumValue::from_value(&value).is_some_and(|(_, choice)| choice.nick() == "reduce")
}

/// The desktop's accent colour or, on an older libadwaita, the theme's. The first call has to come
/// before the app's own style sheet overrides the theme's colour.
pub fn accent() -> Option<Rgb> {
    thread_local! {
        static OF_THEME: OnceCell<Option<gdk::RGBA>> = const { OnceCell::new() };
    }
    let look_up = || adw::Bin::new().style_context().lookup_color("accent_bg_color");
    let color: gdk::RGBA = match property(&adw::StyleManager::default(), ACCENT) {
        Some(value) => value.get().ok()?,
        None => OF_THEME.with(|color| *color.get_or_init(look_up))?,
    };
    Some(Rgb::from_channels([color.red(), color.green(), color.blue()]))
}

/// When GTK chooses how to render fonts, Cairo draws text a little beyond what GTK repaints, and
/// specks of it stay behind. The desktop's own font settings do not have that fault.
pub fn avoid_text_specks() {
    let is_cairo = std::env::var_os("GSK_RENDERER").is_some_and(|name| name == "cairo");
    if is_cairo
        && let Some(settings) = gtk::Settings::default()
        && let Some(property) = settings.find_property(FONT_RENDERING)
        && let Some(class) = glib::EnumClass::with_type(property.value_type())
        && let Some(manual) = class.to_value_by_nick("manual")
    {
        settings.set_property_from_value(FONT_RENDERING, &manual);
        settings.set_gtk_hint_font_metrics(true);
    }
}

fn property(object: &impl IsA<glib::Object>, name: &str) -> Option<glib::Value> {
    object.find_property(name)?;
    Some(object.property_value(name))
}
