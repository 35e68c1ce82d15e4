//! Opens the map of the puzzles over the main pages, and a puzzle over the map.

use adw::subclass::prelude::*;
use gtk::prelude::*;
use gtk::{gio, glib};
use solver::puzzles::Puzzle;

use super::Window;
use crate::model::puzzles::{PuzzlePlayer, Stars};
use crate::ui::actions::Action;
use crate::ui::pages::puzzle::PuzzlePage;
use crate::ui::pages::puzzle_map::PuzzleMapPage;

pub struct Puzzles {
    player: PuzzlePlayer,
    map: PuzzleMapPage,
    page: PuzzlePage,
}

impl Window {
    pub(super) fn install_puzzles(&self) {
        Action::Puzzles.install(self, Self::open_map);

        let play = gio::ActionEntry::builder("play-puzzle")
            .parameter_type(Some(glib::VariantTy::UINT32))
            .activate(|window: &Self, _, number| {
                let number = number.and_then(glib::Variant::get);
                if let Some(puzzle) = number.and_then(Puzzle::numbered) {
                    glib::spawn_future_local(window.clone().open_puzzle(puzzle));
                }
            });
        self.add_action_entries([play.build()]);
    }

    /// They are built on the first visit, so that start-up pays only for the game.
    fn puzzles(&self) -> &Puzzles {
        self.imp().puzzles.get_or_init(|| {
            let model = self.model();
            let stars = Stars::new(&model.history, &model.messages);
            let player = PuzzlePlayer::new(&stars, &model.preferences, &model.pictures.library);
            let page = PuzzlePage::new(&player, &model.preferences);
            Puzzles { player, map: PuzzleMapPage::new(&stars), page }
        })
    }

    fn open_map(&self) {
        let map = &self.puzzles().map;
        self.uncover();
        self.cover(map, map.header_bar());
        map.focus_first();
    }

    async fn open_puzzle(self, puzzle: Puzzle) {
        let Puzzles { player, map, page } = self.puzzles();
        player.open(puzzle).await;

        // While the puzzle was dealt, the player may have left the map or pressed twice.
        if map.is_mapped() && page.parent().is_none() {
            self.cover(page, page.header_bar());
            page.focus_first();
        }
    }
}
