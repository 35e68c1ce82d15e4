//! Pauses the game when the player cannot see all of it.

use std::cell::Cell;

use super::game::GameModel;
use crate::model::preferences::{Preferences, key};

/// What the window shows in front of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Covers {
    /// Another page shows, such as Records or a replay.
    pub page: bool,
    pub dialogs: usize,
}

/// The window only reports here. Whether that pauses the game is decided nowhere else.
pub struct Visibility {
    game: GameModel,
    preferences: Preferences,
    covers: Cell<Covers>,
}

impl Visibility {
    pub fn new(game: &GameModel, preferences: &Preferences) -> Self {
        Self { game: game.clone(), preferences: preferences.clone(), covers: Cell::default() }
    }

    pub fn set_covers(&self, covers: Covers) {
        let before = self.covers.replace(covers);
        // The answer to a dialog can resume the game before that dialog has gone. So it is each
        // new cover that pauses, and not the state of being covered.
        let has_new_page = covers.page && !before.page;
        if has_new_page || covers.dialogs > before.dialogs {
            self.game.pause();
        }
        self.game.set_covered(covers != Covers::default());
    }

    pub fn focus_lost(&self) {
        if self.preferences.get(key::PAUSE_ON_FOCUS_LOSS) {
            self.game.pause();
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Direction::Left;
    use engine::Phase;

    use super::*;
    use crate::model::play::current_game::testing::Player;
    use crate::model::support::testing::run;

    const PAGE: Covers = Covers { page: true, dialogs: 0 };
    const DIALOG: Covers = Covers { page: false, dialogs: 1 };

    #[test]
    fn each_cover_pauses_and_only_the_player_resumes() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let game = current.game();
            let visibility = Visibility::new(&game, &player.preferences);
            for covers in [PAGE, DIALOG] {
                player.start(&current, "easy");
                player.play(&current, &[Left]);
                visibility.set_covers(covers);
                visibility.set_covers(Covers::default());
                assert_eq!(game.phase(), Phase::Paused);
            }

            for (pauses, phase) in [(false, Phase::Running), (true, Phase::Paused)] {
                game.resume(game.now());
                player.preferences.set(key::PAUSE_ON_FOCUS_LOSS, pauses);
                visibility.focus_lost();
                assert_eq!(game.phase(), phase);
            }
        });
    }

    #[test]
    fn a_blindfold_game_that_is_dealt_under_a_dialog_begins_as_that_closes() {
        run(async {
            let player = Player::new();
            let current = player.launch();
            let game = current.game();
            let visibility = Visibility::new(&game, &player.preferences);
            visibility.set_covers(DIALOG);
            current.deal(player.setup("blindfold", 3));
            player.wait(60_000);
            assert!(!game.game().shows_tiles());

            visibility.set_covers(Covers::default());
            player.wait(1000);
            assert_eq!((game.phase(), game.elapsed()), (Phase::Ready, 1000));
            assert!(!game.game().marks().paused);
        });
    }
}
