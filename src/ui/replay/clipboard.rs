//! Copying from the main window, and pasting into it.

use engine::link::LinkError;
use engine::{Explain, Message, Setup, Solve};
use gtk::prelude::*;
use gtk::{gdk, gio, glib};

use crate::i18n::translate;
use crate::model::Phase;
use crate::model::picture::Source;
use crate::model::replay::Timeline;
use crate::model::replay::pasted::{Context, Pasted};
use crate::ui::picture;
use crate::ui::window::Window;

fn copy(window: &Window, text: &str) {
    window.clipboard().set_text(text);
    window.toast(&tr!("Copied"));
}

/// The position on the board or, once that is solved, the shuffle that it came from.
pub fn copy_position(window: &Window) {
    if left_to_entry(window, "clipboard.copy") {
        return;
    }
    let model = &window.model().game;
    let position = match model.game() {
        game if model.phase() == Phase::Solved => {
            game.puzzles()[game.current_puzzle()].start().clone()
        }
        game => game.board().clone(),
    };
    copy(window, &position.to_string());
}

/// Of a challenge, the last puzzle's.
pub fn copy_solution(window: &Window, solve: &Solve) {
    if let Some(puzzle) = solve.puzzles.last() {
        copy(window, &puzzle.solution());
    }
}

pub fn copy_link(window: &Window, solve: &Solve) {
    if let Some(timeline) = Timeline::of_solve(solve) {
        copy(window, &timeline.link_at(timeline.end()));
    }
}

pub fn paste(window: &Window) {
    if left_to_entry(window, "clipboard.paste") {
        return;
    }
    let window = window.clone();
    glib::spawn_future_local(async move {
        // Text comes first, because office programs offer a picture of any text that they copy.
        if let Err(reason) = paste_text(&window).await
            && paste_picture(&window).await.is_none()
        {
            window.alert(&tr!("Cannot Paste"), &translate(&reason));
        }
    });
}

/// The window's shortcuts come before those of a text field that has the focus.
fn left_to_entry(window: &Window, action: &str) -> bool {
    let entry = GtkWindowExt::focus(window).and_downcast::<gtk::Text>();
    entry.is_some_and(|entry| entry.activate_action(action, None).is_ok())
}

async fn paste_text(window: &Window) -> Result<(), Message> {
    let text = window.clipboard().read_text_future().await.ok().flatten().unwrap_or_default();
    let context = context(window);
    let game_type_before = context.game_type;
    let pasted = gio::spawn_blocking(move || context.interpret(&text)).await;
    match pasted.map_err(|_| LinkError::UnknownText.message())?? {
        Pasted::Watch(timeline) => super::watch(window, timeline),
        Pasted::Play(game_type, position) => {
            window.play(Setup { game_type, ..window.model().dealer.chosen() }, Some(position));
            if game_type != game_type_before {
                let name = translate(&game_type.name());
                // Translators: the name is that of a game type, such as Snake
                window.toast(&tr!("Type changed to {name}", name = name));
            }
        }
    }
    Ok(())
}

fn context(window: &Window) -> Context {
    let game = window.model().game.game();
    let start = game.puzzles()[game.current_puzzle()].start();
    Context {
        registry: window.model().registry.clone(),
        game_type: game.setup().game_type,
        size: game.board().size(),
        positions: vec![start.clone(), game.board().clone()],
    }
}

async fn paste_picture(window: &Window) -> Option<()> {
    let clipboard = window.clipboard();
    let formats = clipboard.formats();
    if Source::MIME_TYPES.iter().any(|mime_type| formats.contain_mime_type(mime_type))
        && let Ok((stream, _)) =
            clipboard.read_future(&Source::MIME_TYPES, glib::Priority::DEFAULT).await
    {
        picture::play_stream(window, stream).await;
        return Some(());
    }
    let files = clipboard.read_value_future(gdk::FileList::static_type(), glib::Priority::DEFAULT);
    let files = files.await.ok()?.get::<Option<gdk::FileList>>().ok()??.files();
    let file = files.into_iter().find(|file| file.is_native())?;
    picture::play_file(window, file, window.model().dealer.chosen(), None);
    Some(())
}
