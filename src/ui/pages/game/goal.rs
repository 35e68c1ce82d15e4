//! Keeps the goal in sight: in the side panel of a wide window, and beside the counters otherwise.

use std::rc::Rc;

use adw::prelude::*;
use gtk::glib::{self, clone, closure_local};

use crate::model::{BoardModel, GameModel, Preferences, key};
use crate::ui::board::BoardView;
use crate::ui::widgets::Panes;

const ENLARGED: &str = "enlarged";

/// The button that shows the goal, and the two places for it. At most one of them holds it.
pub struct Parts {
    pub button: gtk::ToggleButton,
    pub panes: Panes,
    pub panel: adw::Bin,
    pub thumbnail: adw::Bin,
}

struct GoalPreview {
    parts: Parts,
    game: GameModel,
    preferences: Preferences,
}

pub fn attach(parts: Parts, game: &GameModel, preferences: &Preferences) {
    let preview =
        Rc::new(GoalPreview { parts, game: game.clone(), preferences: preferences.clone() });
    let Parts { button, panes, thumbnail, .. } = &preview.parts;

    preview.follow_game();
    game.connect_started(clone!(
        #[strong]
        preview,
        move |_| preview.follow_game()
    ));
    panes.connect_wide_notify(clone!(
        #[weak]
        preview,
        move |_| preview.place()
    ));
    preferences.watch_all(
        panes,
        clone!(
            #[weak]
            preview,
            move |_| preview.place()
        ),
    );
    button.connect_toggled(clone!(
        #[weak]
        preview,
        move |button| preview.preferences.set(preview.key(), button.is_active())
    ));

    // A phone has little room, so a tap trades the thumbnail's size against the board's.
    let tap = gtk::GestureClick::new();
    tap.connect_released(clone!(
        #[weak]
        preview,
        move |_, _, _, _| preview.enlarge(!preview.parts.thumbnail.has_css_class(ENLARGED))
    ));
    thumbnail.add_controller(tap);
}

impl GoalPreview {
    fn key(&self) -> key::Key<bool> {
        key::show_goal_of(&self.game.setup())
    }

    fn follow_game(&self) {
        // Without a clock beside it, a picture has room to be large.
        let setup = self.game.setup();
        self.enlarge(setup.picture.is_some() && !setup.mode.is_timed());
        self.place();
    }

    fn enlarge(&self, is_enlarged: bool) {
        if is_enlarged {
            self.parts.thumbnail.add_css_class(ENLARGED);
        } else {
            self.parts.thumbnail.remove_css_class(ENLARGED);
        }
    }

    fn place(&self) {
        let shows = self.preferences.get(self.key());
        let is_wide = self.parts.panes.wide();
        self.parts.button.set_active(shows);
        self.fill(&self.parts.panel, shows && is_wide);
        self.fill(&self.parts.thumbnail, shows && !is_wide);
    }

    fn fill(&self, place: &adw::Bin, shows: bool) {
        if !shows {
            place.set_child(gtk::Widget::NONE);
        } else if place.child().is_none() {
            place.set_child(Some(&view(&self.game.board(), &self.preferences)));
        }
        place.set_visible(shows);
    }
}

/// A view that follows the goal and the picture of `playing`.
fn view(playing: &BoardModel, preferences: &Preferences) -> BoardView {
    let preview = BoardModel::default();
    preview.set_preview(true);
    let follow = |preview: &BoardModel, playing: &BoardModel| {
        if *preview.goal() != *playing.goal() {
            preview.show_goal(playing.goal().clone());
        }
        preview.set_one_color(playing.one_color());
        preview.set_artwork(playing.artwork());
    };
    follow(&preview, playing);
    for signal in ["replaced", "decorated"] {
        let closure = closure_local!(
            #[watch]
            preview,
            move |playing: BoardModel| follow(preview, &playing)
        );
        playing.connect_closure(signal, false, closure);
    }

    let view = BoardView::default();
    view.bind(&preview, preferences);
    view.update_property(&[gtk::accessible::Property::Label(&tr!("Goal"))]);
    view
}
