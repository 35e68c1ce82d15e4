//! What is dropped on the window: pictures to play, and files of solves to import.

use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::{gdk, gio};

use super::picture;
use super::window::Window;
use crate::model::picture::Source;

pub fn install(window: &Window) {
    take_files(window);
    take_images(window);
}

fn take_files(window: &Window) {
    let target = gtk::DropTarget::new(gdk::FileList::static_type(), gdk::DragAction::COPY);
    target.connect_drop(clone!(
        #[weak]
        window,
        #[upgrade_or]
        false,
        move |_, value, _, _| {
            let files = value.get::<gdk::FileList>().map(|list| list.files());
            files.map(|files| glib::spawn_future_local(open_dropped(window, files))).is_ok()
        }
    ));
    window.add_controller(target);
}

async fn open_dropped(window: Window, files: Vec<gio::File>) {
    for file in files {
        let (attribute, flags) =
            (gio::FILE_ATTRIBUTE_STANDARD_CONTENT_TYPE, gio::FileQueryInfoFlags::NONE);
        let info = file.query_info_future(attribute, flags, glib::Priority::DEFAULT).await;
        if info
            .ok()
            .and_then(|info| info.content_type())
            .is_some_and(|kind| kind.starts_with("image/"))
        {
            return picture::play_file(&window, file, window.model().dealer.chosen(), None);
        }
        window.import().file(&file).await;
    }
}

/// An image that is no file, as from a browser.
fn take_images(window: &Window) {
    let formats = gdk::ContentFormats::new(&Source::MIME_TYPES);
    let target = gtk::DropTargetAsync::new(Some(formats), gdk::DragAction::COPY);
    target.connect_drop(clone!(
        #[weak]
        window,
        #[upgrade_or]
        false,
        move |_, drop, _, _| {
            let drop = drop.clone();
            glib::spawn_future_local(async move {
                if let Ok((stream, _)) =
                    drop.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await
                {
                    picture::play_stream(&window, stream).await;
                }
                drop.finish(gdk::DragAction::COPY);
            });
            true
        }
    ));
    window.add_controller(target);
}
