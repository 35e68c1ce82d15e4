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
    let target = gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY);
    let (for_files, messages) = (pictures.clone(), messages.clone());
    target.connect_drop(move |_, value, _, _| {
        let Ok(files) = value.get().map(|list: gdk::FileList| list.files()) else { return false };
        // GIO would fetch a web address, and Quinze never uses the network.
        if files.iter().all(|file| file.is_native()) {
            glib::spawn_future_local(open_files(files, for_files.clone(), import.clone()));
        } else {
            messages.toast(&tr!("Only files on this computer can be opened; save it first"));
        }
        true
    });
    window.add_controller(target);

    // A browser drops an image that is no file.
    let formats = gdk::ContentFormats::new(&Source::MIME_TYPES);
    let target = gtk::DropTargetAsync::new(Some(formats), gdk::DragAction::COPY);
    let pictures = pictures.clone();
    target.connect_drop(move |_, drop, _, _| {
        glib::spawn_future_local(open_image(drop.clone(), pictures.clone()));
        true
    });
    window.add_controller(target);
}

async fn open_files(files: Vec<gio::File>, pictures: Rc<GamePicture>, import: Import) {
    for file in files {
        let (attribute, flags) =
            (gio::FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE, gio::FileQueryInfoFlags::NONE);
        let info = file.query_info_future(attribute, flags, glib::Priority::DEFAULT).await;
        let kind = info.ok().and_then(|info| info.content_type());
        if kind.is_some_and(|kind| kind.starts_with("image/")) {
            return pictures.open(Source::File(file));
        }
        import.file(&file).await;
    }
}

async fn open_image(drop: gdk::Drop, pictures: Rc<GamePicture>) {
    if let Ok((stream, _)) = drop.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await {
        pictures.receive(stream).await;
    }
    drop.finish(gdk::DragAction::COPY);
}
