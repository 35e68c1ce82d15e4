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

    /// Whether help would use up the one try at a daily puzzle that counts.
    pub fn costs_the_daily_try(&self) -> bool {
        let game = self.game();
        game.setup().mode.is_dated() && !game.game().marks().practice
    }

    fn follow(&self) {
        let (game, board) = (self.game(), self.game().board());
        if !self.active() || !game.phase().takes_moves() || board.hint().is_some() {
            return;
        }
        if self.costs_the_daily_try() {
            return self.set_active(false);
        }
        board.set_aim_only(self.aim_only());
        game.hint();
    }
}

#[cfg(test)]
mod tests {
    use engine::Phase;

    use super::*;
    use crate::model::play::current_game::testing::Player;
    use crate::model::support::testing::run;

    #[test]
    fn it_leads_through_one_game_after_another_until_it_is_turned_off() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let (game, guide) = (current.game(), Guide::new(&current.game()));
            guide.set_active(true);
            while let Some(hint) = game.board().hint() {
                player.play(&current, &[hint.push.direction]);
            }
            assert_eq!(game.phase(), Phase::Solved);

            current.new_game();
            guide.set_aim_only(true);
            assert!(game.board().hint().is_some() && game.board().aim_only());
            guide.set_active(false);
            assert!(game.board().hint().is_none());
            current.new_game();
            assert!(!game.game().marks().practice);
        });
    }

    #[test]
    fn it_steps_aside_for_the_daily_puzzle() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let guide = Guide::new(&current.game());
            guide.set_active(true);
            current.deal(player.setup("daily", 3));
            assert!(!guide.active() && guide.costs_the_daily_try());
        });
    }
}
