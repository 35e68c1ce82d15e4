//! The popover that shows the goal of the current game.

use gtk::glib::{self, Propagation, clone};
use gtk::prelude::*;

use crate::model::keymap::{Command, Keymap};
use crate::model::picture::Artwork;
use crate::model::{BoardModel, Preferences};
use crate::ui::board::{BoardView, keys};

const MAX_LENGTH: i32 = 310;
const NUMBER_PITCH: i32 = 52;

pub fn attach(button: &gtk::MenuButton, playing: &BoardModel, preferences: &Preferences) {
    let (playing, preferences) = (playing.clone(), preferences.clone());
    button.set_create_popup_func(move |button| {
        button.set_popover(Some(&popover(button, &playing, &preferences)))
    });
}

/// The focus view has no button for the goal, so there the popover hangs from another.
pub fn show_below(
    button: &gtk::Button,
    board: &BoardView,
    playing: &BoardModel,
    preferences: &Preferences,
) {
    let (popover, board) = (popover(button, playing, preferences), board.clone());
    popover.set_position(gtk::PositionType::Bottom);
    popover.set_parent(button);
    popover.connect_closed(move |popover| {
        let (popover, board) = (popover.clone(), board.clone());
        // GTK still needs the parent right after this, and moves the focus to it.
        glib::idle_add_local_once(move || {
            popover.unparent();
            board.grab_focus();
        });
    });
    popover.popup();
}

fn popover(
    button: &impl IsA<gtk::Widget>,
    playing: &BoardModel,
    preferences: &Preferences,
) -> gtk::Popover {
    let preview = BoardModel::default();
    let goal = playing.goal().clone();
    let size = goal.size();
    preview.replace(goal.board().clone(), goal);
    preview.set_one_color(playing.one_color());
    preview.set_preview(true);
    preview.set_artwork(playing.artwork());

    let view = BoardView::default();
    view.bind(&preview, preferences);
    view.set_focusable(true);
    view.update_property(&[gtk::accessible::Property::Label(&tr!("Goal"))]);
    // A picture's details are worth all the room.
    let pitch = if playing.artwork() == Artwork::Numbers { NUMBER_PITCH } else { MAX_LENGTH };
    let length = |tiles: u8| (i32::from(tiles) * pitch).min(MAX_LENGTH);
    let room = button.root().map_or(i32::MAX, |window| window.height() - 110);
    let (width, height) = view.fitted(length(size.width()), length(size.height()).min(room));
    view.set_size_request(width, height);

    let popover = gtk::Popover::builder().child(&view).position(gtk::PositionType::Top).build();
    popover.update_property(&[gtk::accessible::Property::Label(&tr!("Goal"))]);
    let (controller, preferences) = (gtk::EventControllerKey::new(), preferences.clone());
    controller.connect_key_pressed(clone!(
        #[weak]
        popover,
        #[upgrade_or]
        Propagation::Proceed,
        move |_, key, code, _| {
            let stroke = keys::keystroke(&popover.display(), key, code);
            if Keymap::load(&preferences).command(&stroke) == Some(Command::Goal) {
                popover.popdown();
            }
            Propagation::Proceed
        }
    ));
    popover.add_controller(controller);
    playing.connect_closure(
        "decorated",
        false,
        glib::closure_local!(
            #[watch]
            preview,
            move |playing: BoardModel| preview.set_artwork(playing.artwork())
        ),
    );
    playing.connect_closure(
        "replaced",
        false,
        glib::closure_local!(
            #[watch]
            popover,
            move |_: BoardModel| popover.popdown()
        ),
    );
    popover
}
