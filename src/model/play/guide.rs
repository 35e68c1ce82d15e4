//! Guide Me: a hint after every move, until it is turned off.

use std::cell::{Cell, OnceCell};

use gtk::glib::{self, Properties, clone};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::game::GameModel;

mod imp {
    use super::*;

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::Guide)]
    pub struct Guide {
        #[property(get, construct_only)]
        game: OnceCell<GameModel>,
        #[property(get, set)]
        active: Cell<bool>,
        /// It shows which tile goes where, and leaves the moves to the player.
        #[property(get, set)]
        aim_only: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Guide {
        const NAME: &str = "QuinzeGuide";
        type Type = super::Guide;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Guide {}
}

glib::wrapper! {
    pub struct Guide(ObjectSubclass<imp::Guide>);
}

impl Guide {
    pub fn new(game: &GameModel) -> Self {
        let guide: Self = glib::Object::builder().property("game", game).build();
        game.board().connect_moved(clone!(
            #[weak]
            guide,
            move |_| guide.follow()
        ));
        game.connect_state_changed(clone!(
            #[weak]
            guide,
            move |_| guide.follow()
        ));
        guide.connect_notify_local(None, |guide, _| {
            guide.game().board().set_hint(None);
            guide.follow();
        });
        guide
    }

    /// Shows the next move once, whether or not the guide is on.
    pub fn hint(&self) {
        self.game().board().set_aim_only(false);
        self.game().hint();
    }

    fn follow(&self) {
        let (game, board) = (self.game(), self.game().board());
        if !self.active() || !game.phase().takes_moves() || board.hint().is_some() {
            return;
        }
        board.set_aim_only(self.aim_only());
        game.hint();
    }
}
