//! Files on the command line inside a Flatpak, which sees a home folder that is empty and ends
//! with the process.

use std::path::{self, Path};

use engine::{Message, msg};
use gtk::gio::{self, prelude::*};

/// How to start this program from outside, if it is in a sandbox.
fn command(options: &str) -> Option<String> {
    let id = std::env::var("FLATPAK_ID").ok()?;
    Some(format!("flatpak run {options}{id}"))
}

/// Refuses a file that is missing inside the sandbox, because it may well exist outside.
pub fn check_input(file: &Path) -> Result<(), Message> {
    let Some(command) = command("--file-forwarding ") else { return Ok(()) };
    if file.exists() {
        return Ok(());
    }
    Err(msg!(
        "{file} cannot be seen from Flatpak’s sandbox; hand it over with: {command}",
        file = file.display(),
        command = format!("{command} … @@ '{}' @@", file.display())
    ))
}

/// Refuses to write a file that would vanish with the sandbox.
pub fn check_output(file: &Path) -> Result<(), Message> {
    let Some(command) = command("") else { return Ok(()) };
    if !is_temporary(file) {
        return Ok(());
    }
    Err(msg!(
        "{file} would vanish with Flatpak’s sandbox; use standard output: {command}",
        file = file.display(),
        command = format!("{command} export … > '{}'", file.display())
    ))
}

/// The sandbox's own folders are in memory, or lie in its private `/tmp`.
fn is_temporary(file: &Path) -> bool {
    let file = path::absolute(file).unwrap_or_default();
    let Some(place) = file.ancestors().find(|place| place.exists()) else { return false };

    let is_stream = !place.is_dir() && !place.is_file();
    if is_stream {
        return false;
    }
    place.starts_with("/tmp") || is_in_memory(place)
}

fn is_in_memory(place: &Path) -> bool {
    let attribute = gio::FILE_ATTRIBUTE_FILESYSTEM_TYPE;
    let info = gio::File::for_path(place).query_filesystem_info(attribute, gio::Cancellable::NONE);
    let Ok(info) = info else { return false };
    info.attribute_string(attribute).as_deref() == Some("tmpfs")
}
