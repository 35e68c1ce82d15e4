//! Pasting into the main window.

use engine::link::LinkError;
use engine::{Explain, Message, Setup};
use gtk::prelude::*;
use gtk::{gdk, gio, glib};

use crate::i18n::translate;
use crate::model::AppModel;
use crate::model::picture::Source;
use crate::model::replay::Timeline;
use crate::model::replay::pasted::{Context, Pasted, Reading};
use crate::ui::widgets::question;

/// Runs `action` on the text field that has the focus, and returns false if none has. The window's
/// shortcuts would otherwise take Ctrl+C and Ctrl+V away from it.
pub fn left_to_entry(window: &impl IsA<gtk::Root>, action: &str) -> bool {
    let entry = window.focus().and_downcast::<gtk::Text>();
    entry.is_some_and(|entry| entry.activate_action(action, None).is_ok())
}

/// Plays a position or a picture. Moves and links come back as a timeline to watch.
pub async fn paste(window: &gtk::Window, model: &AppModel) -> Option<Timeline> {
    let clipboard = window.clipboard();
    // Text comes first, because office programs offer a picture of any text that they copy.
    let reading = match read_text(&clipboard, model).await {
        Ok(Pasted::Certain(reading)) => reading,
        Ok(Pasted::Question { heading, body, choices }) => {
            let labels: Vec<_> = choices.iter().map(|(label, _)| translate(label)).collect();
            let heading = translate(&heading);
            let body = translate(&body);
            let chosen = question::choose(window, &heading, &body, &labels).await?;
            choices.into_iter().nth(chosen)?.1
        }
        Err(reason) => {
            if !paste_picture(&clipboard, model).await {
                model.messages.alert(&tr!("Cannot Paste"), &translate(&reason));
            }
            return None;
        }
    };
    match reading {
        Reading::Watch(timeline) => return Some(timeline),
        Reading::Play(game_type, position) => {
            model.current.deal_from(Setup { game_type, ..model.current.chosen() }, Some(position));
        }
    }
    None
}

async fn read_text(clipboard: &gdk::Clipboard, model: &AppModel) -> Result<Pasted, Message> {
    let text = clipboard.read_text_future().await.ok().flatten().unwrap_or_default();
    let context = Context::of(&model.current.game().game(), &model.registry);
    let pasted = gio::spawn_blocking(move || context.interpret(&text)).await;
    pasted.map_err(|_| LinkError::UnknownText.message())?
}

/// Returns false if the clipboard holds neither an image nor a file.
async fn paste_picture(clipboard: &gdk::Clipboard, model: &AppModel) -> bool {
    let formats = clipboard.formats();
    if Source::MIME_TYPES.iter().any(|mime_type| formats.contain_mime_type(mime_type))
        && let Ok((stream, _)) =
            clipboard.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await
    {
        model.pictures.receive(stream).await;
        return true;
    }

    let Some(file) = read_local_file(clipboard).await else { return false };
    model.pictures.open(Source::File(file));
    true
}

async fn read_local_file(clipboard: &gdk::Clipboard) -> Option<gio::File> {
    let read = clipboard.read_value_future(gdk::FileList::static_type(), glib::Priority::DEFAULT);
    let value = read.await.ok()?;
    let list = value.get::<Option<gdk::FileList>>().ok().flatten()?;
    list.files().into_iter().find(|file| file.is_native())
}
