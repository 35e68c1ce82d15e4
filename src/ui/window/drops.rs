//! What is dropped on the window: pictures to play, and files of solves to import.

use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gdk, gio, glib};

use crate::model::picture::Source;
use crate::model::{GamePicture, Messages};
use crate::ui::dialogs::import::Import;

pub fn install(
    window: &impl IsA<gtk::Widget>,
    pictures: &Rc<GamePicture>,
    import: Import,
    messages: &Messages,
) {
    window.add_controller(files_target(pictures.clone(), import, messages.clone()));
    window.add_controller(image_target(pictures.clone()));
}

fn files_target(pictures: Rc<GamePicture>, import: Import, messages: Messages) -> gtk::DropTarget {
    let target = gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY);
    target.connect_drop(move |_, value, _, _| {
        let Ok(list) = value.get::<gdk::FileList>() else { return false };
        let files = list.files();
        // GIO would fetch a web address, and Quinze never uses the network.
        if files.iter().all(|file| file.is_native()) {
            glib::spawn_future_local(open_files(files, pictures.clone(), import.clone()));
        } else {
            messages.toast(&tr!("Only files on this computer can be opened; save it first"));
        }
        true
    });
    target
}

/// A browser drops an image that is no file.
fn image_target(pictures: Rc<GamePicture>) -> gtk::DropTargetAsync {
    let formats = gdk::ContentFormats::new(&Source::MIME_TYPES);
    let target = gtk::DropTargetAsync::new(Some(formats), gdk::DragAction::COPY);
    target.connect_drop(move |_, drop, _, _| {
        glib::spawn_future_local(open_image(drop.clone(), pictures.clone()));
        true
    });
    target
}

/// Imports one file after another, until one of them is a picture to play.
async fn open_files(files: Vec<gio::File>, pictures: Rc<GamePicture>, import: Import) {
    for file in files {
        if is_image(&file).await {
            return pictures.open(Source::File(file));
        }
        import.file(&file).await;
    }
}

async fn is_image(file: &gio::File) -> bool {
    let query = file.query_info_future(
        gio::FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE,
        gio::FileQueryInfoFlags::NONE,
        glib::Priority::DEFAULT,
    );
    let Ok(info) = query.await else { return false };
    info.content_type().is_some_and(|kind| kind.starts_with("image/"))
}

async fn open_image(drop: gdk::Drop, pictures: Rc<GamePicture>) {
    if let Ok((stream, _)) = drop.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await {
        pictures.receive(stream).await;
    }
    drop.finish(gdk::DragAction::COPY);
}
