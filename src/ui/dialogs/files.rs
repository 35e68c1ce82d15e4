//! Asks for a file, through the desktop's portal where there is one.

use std::path::PathBuf;

use gtk::prelude::*;
use gtk::{FileChooserAction, FileChooserNative, gio};

use crate::ui::window::Window;

pub async fn open(
    window: &Window,
    title: &str,
    filter: Option<&gtk::FileFilter>,
) -> Option<gio::File> {
    let chooser =
        FileChooserNative::new(Some(title), Some(window), FileChooserAction::Open, None, None);
    filter.inspect(|filter| chooser.add_filter(filter));
    ask(window, chooser).await
}

pub async fn save(window: &Window, title: &str, suggested_name: &str) -> Option<gio::File> {
    let chooser =
        FileChooserNative::new(Some(title), Some(window), FileChooserAction::Save, None, None);
    chooser.set_current_name(suggested_name);
    ask(window, chooser).await
}

async fn ask(window: &Window, chooser: FileChooserNative) -> Option<gio::File> {
    chooser.set_modal(true);
    window.pause();
    let accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    let file = chooser.file().filter(|_| accepted);
    chooser.destroy();
    file
}

/// Says so if the file is not one that can be opened by its path.
pub fn local_path(window: &Window, file: &gio::File) -> Option<PathBuf> {
    let path = file.path();
    if path.is_none() {
        window.alert(&tr!("Not a Local File"), &file.parse_name());
    }
    path
}
