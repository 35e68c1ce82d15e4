//! Pasting into the main window.

use engine::link::LinkError;
use engine::{Explain, Message, Setup};
use gtk::prelude::*;
use gtk::{gdk, gio, glib};

use crate::i18n::translate;
use crate::model::AppModel;
use crate::model::picture::Source;
use crate::model::replay::Timeline;
use crate::model::replay::pasted::{Context, Pasted};

/// The window's shortcuts come before those of a text field that has the focus.
pub fn left_to_entry(window: &impl IsA<gtk::Root>, action: &str) -> bool {
    let entry = window.focus().and_downcast::<gtk::Text>();
    entry.is_some_and(|entry| entry.activate_action(action, None).is_ok())
}

/// Plays a position or a picture. Moves and links come back as a timeline to watch.
pub async fn paste(clipboard: &gdk::Clipboard, model: &AppModel) -> Option<Timeline> {
    // Text comes first, because office programs offer a picture of any text that they copy.
    let reason = match paste_text(clipboard, model).await {
        Ok(timeline) => return timeline,
        Err(reason) => reason,
    };
    if paste_picture(clipboard, model).await.is_none() {
        model.messages.alert(&tr!("Cannot Paste"), &translate(&reason));
    }
    None
}

async fn paste_text(
    clipboard: &gdk::Clipboard,
    model: &AppModel,
) -> Result<Option<Timeline>, Message> {
    let text = clipboard.read_text_future().await.ok().flatten().unwrap_or_default();
    let context = Context::of(&model.current.game().game(), &model.registry);
    let game_type_before = context.game_type;
    let pasted = gio::spawn_blocking(move || context.interpret(&text)).await;
    let (game_type, position) = match pasted.map_err(|_| LinkError::UnknownText.message())?? {
        Pasted::Watch(timeline) => return Ok(Some(timeline)),
        Pasted::Play(game_type, position) => (game_type, position),
    };
    model.current.deal_from(Setup { game_type, ..model.current.chosen() }, Some(position));
    if game_type != game_type_before {
        // Translators: the name is that of a game type, such as Snake
        model.messages.toast(&tr!("Type changed to {name}", name = translate(&game_type.name())));
    }
    Ok(None)
}

async fn paste_picture(clipboard: &gdk::Clipboard, model: &AppModel) -> Option<()> {
    let formats = clipboard.formats();
    if Source::MIME_TYPES.iter().any(|mime_type| formats.contain_mime_type(mime_type))
        && let Ok((stream, _)) =
            clipboard.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await
    {
        model.pictures.receive(stream).await;
        return Some(());
    }
    let files = clipboard.read_value_future(gdk::FileList::static_type(), glib::Priority::DEFAULT);
    let files = files.await.ok()?.get::<Option<gdk::FileList>>().ok()??.files();
    model.pictures.open(Source::File(files.into_iter().find(|file| file.is_native())?));
    Some(())
}
