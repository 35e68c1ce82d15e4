//! Translation, and numbers and dates in the locale's form.

use std::ffi::CStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use engine::{Explain, Millis, Size, TimeFormat};
use gettextrs::{LocaleCategory, gettext, ngettext, pgettext};
use gtk::glib;

use crate::process::{bundle, config};

/// A translated sentence: `tr!("Tile {tile} is repeated", tile = 7)`.
macro_rules! tr {
    ($($message:tt)*) => { $crate::i18n::translate(&engine::msg!($($message)*)) };
}

/// A translated sentence with plural forms: `ntr!("{n} move", "{n} moves", count)`.
macro_rules! ntr {
    ($($message:tt)*) => { $crate::i18n::translate(&engine::nmsg!($($message)*)) };
}

/// A translated word with a context: `ptr!("board cell", "Empty")`.
macro_rules! ptr {
    ($($message:tt)*) => { $crate::i18n::translate(&engine::pmsg!($($message)*)) };
}

// This comes after the macros, because a macro is known only below its definition.
pub mod figures;
pub mod review;

/// Must run before any thread starts, because `setlocale` is not thread-safe.
pub fn init() {
    gettextrs::setlocale(LocaleCategory::LcAll, "");

    // Any failure leaves the app in English, which is better than not starting.
    if let Some(folder) = locale_dir() {
        _ = gettextrs::bindtextdomain(config::GETTEXT_DOMAIN, folder);
    }
    _ = gettextrs::bind_textdomain_codeset(config::GETTEXT_DOMAIN, "UTF-8");
    _ = gettextrs::textdomain(config::GETTEXT_DOMAIN);
}

/// Mirrors the window when Quinze's own language asks for it. Left to itself, GTK may go by its own
/// catalogues, which need not be installed. Call this once GTK has started.
pub fn set_text_direction() {
    // Translators: "rtl" if your language is written from right to left, else "ltr".
    if ptr!("text direction", "ltr") == "rtl" {
        gtk::Widget::set_default_direction(gtk::TextDirection::Rtl);
    }
}

/// The installed translations, or else the bundled ones of the player's languages.
fn locale_dir() -> Option<PathBuf> {
    if let Some(installed) = config::LOCALE_DIR.map(Path::new)
        && installed.is_dir()
    {
        return Some(installed.to_owned());
    }

    let mut bundled = None;
    for language in glib::language_names() {
        if let Ok(folder) = bundle::unpack(&format!("locale/{language}/")) {
            bundled.get_or_insert(folder.join("locale"));
        }
    }
    bundled
}

/// An error, hint or name from the inner crates, in the player's language.
pub fn translate(subject: &impl Explain) -> String {
    subject.message().render(&|message| match (message.context, message.plural) {
        (_, Some((plural, count))) => {
            ngettext(message.text, plural, count.try_into().unwrap_or(u32::MAX))
        }
        (Some(context), None) => pgettext(context, message.text),
        (None, None) => gettext(message.text),
    })
}

/// What stands in for a figure that is unknown or undefined.
pub const NO_VALUE: &str = "–";

static DECIMAL_MARK: LazyLock<String> = LazyLock::new(|| {
    #[allow(unsafe_code)]
    // SAFETY: the result is a C string that stays valid until the locale changes, and only `init`
    // changes it.
    let mark = unsafe { CStr::from_ptr(libc::nl_langinfo(libc::RADIXCHAR)) };
    mark.to_str().unwrap_or(".").to_owned()
});

/// A number of solves, with its digits grouped: 100,000.
pub fn count(count: impl TryInto<u64>) -> String {
    let count: u64 = count.try_into().unwrap_or(0);
    let mut buffer = [0_u8; 64];
    #[allow(unsafe_code)]
    // SAFETY: the format takes one 64-bit number, and `snprintf` stays within the given length.
    unsafe {
        libc::snprintf(buffer.as_mut_ptr().cast(), buffer.len(), c"%'llu".as_ptr(), count);
    }
    match CStr::from_bytes_until_nul(&buffer).map(CStr::to_str) {
        Ok(Ok(grouped)) => grouped.to_owned(),
        _ => count.to_string(),
    }
}

/// The items one after another, with the language's own comma between them.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    // Translators: what stands between the items of a list, as in "5, 9, 13"
    items.join(&ptr!("list", ", "))
}

pub fn decimal(value: f64, places: usize) -> String {
    format!("{value:.places$}").replace('.', &DECIMAL_MARK)
}

pub fn time(time: Millis, format: TimeFormat) -> String {
    format.format(time).replace('.', &DECIMAL_MARK)
}

pub fn tps(tps: Option<f64>) -> String {
    match tps {
        Some(tps) => decimal(tps, 3),
        None => NO_VALUE.to_owned(),
    }
}

/// The width comes first in every language. Right-to-left text would swap the two numbers, so there
/// they are wrapped in Unicode's marks for a left-to-right run.
pub fn size(size: Size) -> String {
    let text = format!("{}×{}", size.width(), size.height());
    let right_to_left = gtk::is_initialized_main_thread()
        && gtk::Widget::default_direction() == gtk::TextDirection::Rtl;
    if right_to_left { format!("\u{2066}{text}\u{2069}") } else { text }
}

pub fn date(day: NaiveDate) -> String {
    // Translators: a date in a narrow column, in the codes of strftime. Keep "%x", the locale's own
    // form, unless that is wider than ten digits.
    format_date(day, &ptr!("short date", "%x"))
}

/// `pattern` is in the codes of `strftime`.
pub fn format_date(day: NaiveDate, pattern: &str) -> String {
    let noon =
        glib::DateTime::from_utc(day.year(), day.month() as i32, day.day() as i32, 12, 0, 0.0);
    match noon.and_then(|noon| noon.format(pattern)) {
        Ok(text) => text.into(),
        Err(_) => day.to_string(),
    }
}
