//! Sends the `log` macros of all crates to GLib's log, where `G_MESSAGES_DEBUG=quinze` shows them.

use gtk::glib::{self, LogLevel};
use log::{Level, LevelFilter, Log, Metadata, Record};

const DOMAIN: &str = "quinze";

struct GlibLog;

/// Only the window calls this: GLib logs to standard output, where a command has its result.
pub fn init() {
    if log::set_logger(&GlibLog).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
}

impl Log for GlibLog {
    /// Libraries are left out, because their warnings are about input that Quinze reports itself.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with(DOMAIN)
    }

    /// A full disk or a bad file is no programming error, so nothing is logged as a GLib warning.
    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let level =
                if record.level() <= Level::Info { LogLevel::Info } else { LogLevel::Debug };
            let text = record.args().to_string().replace('\0', "");
            glib::g_log!(DOMAIN, level, "{}: {text}", record.target());
        }
    }

    fn flush(&self) {}
}
