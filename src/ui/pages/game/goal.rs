//! Keeps the goal in sight: in the side panel of a wide window, and beside the counters otherwise.

use adw::prelude::*;
use gtk::glib::{self, clone, closure_local};

use crate::model::{BoardModel, Preferences, key};
use crate::ui::board::BoardView;
use crate::ui::widgets::Panes;

/// The two places for the goal. At most one of them holds it.
#[derive(Clone)]
pub struct Places {
    pub panes: Panes,
    pub panel: adw::Bin,
    pub thumbnail: adw::Bin,
}

pub fn attach(places: Places, playing: &BoardModel, preferences: &Preferences) {
    let place = clone!(
        #[strong]
        playing,
        #[strong]
        preferences,
        #[strong]
        places,
        move |panes: &Panes| {
            for (place, fits) in [(&places.panel, panes.wide()), (&places.thumbnail, !panes.wide())]
            {
                let shows = fits && preferences.get(key::SHOW_GOAL);
                place.set_child(shows.then(|| view(&playing, &preferences)).as_ref());
                place.set_visible(shows);
            }
        }
    );
    places.panes.connect_wide_notify(place.clone());
    preferences.watch(key::SHOW_GOAL, &places.panes, move |panes, _| place(panes));

    // On a phone, a picture's details need a closer look now and then.
    let (tap, thumbnail) = (gtk::GestureClick::new(), places.thumbnail.clone());
    tap.connect_released(move |_, _, _, _| match thumbnail.has_css_class("enlarged") {
        true => thumbnail.remove_css_class("enlarged"),
        false => thumbnail.add_css_class("enlarged"),
    });
    places.thumbnail.add_controller(tap);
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
