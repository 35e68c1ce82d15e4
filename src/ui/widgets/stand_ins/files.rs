//! Asks for a file, through the desktop's portal where there is one.

use std::path::PathBuf;

use gtk::prelude::*;
use gtk::{FileChooserAction, FileChooserNative, gio};

use crate::model::Messages;

pub async fn open(
    parent: &impl IsA<gtk::Window>,
    title: &str,
    filter: Option<&gtk::FileFilter>,
) -> Option<gio::File> {
    let chooser =
        FileChooserNative::new(Some(title), Some(parent), FileChooserAction::Open, None, None);
    if let Some(filter) = filter {
        chooser.add_filter(filter);
    }
    ask(chooser).await
}

pub async fn save(parent: &impl IsA<gtk::Window>, title: &str, name: &str) -> Option<gio::File> {
    let chooser =
        FileChooserNative::new(Some(title), Some(parent), FileChooserAction::Save, None, None);
    chooser.set_current_name(name);
    ask(chooser).await
}

async fn ask(chooser: FileChooserNative) -> Option<gio::File> {
    chooser.set_modal(true);
    let accepted = chooser.run_future().await == gtk::ResponseType::Accept;
    let file = if accepted { chooser.file() } else { None };
    chooser.destroy();
    file
}

/// Tells the player if the file cannot be opened by its path.
pub fn local_path(file: &gio::File, messages: &Messages) -> Option<PathBuf> {
    let path = file.path();
    if path.is_none() {
        messages.alert(&tr!("Not a Local File"), &file.parse_name());
    }
    path
}
