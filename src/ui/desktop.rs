//! What the desktop asks for. Newer libraries tell more, through properties that the floor lacks.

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
    gtk::Settings::default().is_some_and(|settings| {
        let wish = property(&settings, REDUCED_MOTION);
        let wish = wish.as_ref().and_then(glib::EnumValue::from_value);
        !settings.is_gtk_enable_animations() || wish.is_some_and(|(_, it)| it.nick() == "reduce")
    })
}

/// The desktop's accent colour or, on an older libadwaita, the theme's. The first call has to come
/// before the app's own style sheet covers that.
pub fn accent() -> Option<Rgb> {
    thread_local! {
        static OF_THEME: OnceCell<Option<gdk::RGBA>> = const { OnceCell::new() };
    }
    let look_up = || adw::Bin::new().style_context().lookup_color("accent_bg_color");
    let chosen = property(&adw::StyleManager::default(), ACCENT).and_then(|it| it.get().ok());
    let color = chosen.or_else(|| OF_THEME.with(|color| *color.get_or_init(look_up)))?;
    Some(Rgb::from_channels([color.red(), color.green(), color.blue()]))
}

/// When GTK chooses how to render fonts, Cairo draws text a little beyond what GTK repaints, and
/// specks of it stay behind. The desktop's own font settings do not have that fault.
pub fn avoid_text_specks() {
    let is_cairo = std::env::var_os("GSK_RENDERER").is_some_and(|name| name == "cairo");
    if let Some(settings) = gtk::Settings::default().filter(|_| is_cairo)
        && let Some(class) = settings.find_property(FONT_RENDERING)
        && let Some(class) = glib::EnumClass::with_type(class.value_type())
        && let Some(manual) = class.to_value_by_nick("manual")
    {
        settings.set_property_from_value(FONT_RENDERING, &manual);
        settings.set_gtk_hint_font_metrics(true);
    }
}

fn property(object: &impl IsA<glib::Object>, name: &str) -> Option<glib::Value> {
    object.find_property(name).map(|_| object.property_value(name))
}
