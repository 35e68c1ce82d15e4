//! Opens the map of the puzzles over the main pages, and a puzzle over the map.

use std::cell::LazyCell;
use std::rc::Rc;

use gtk::prelude::*;
use gtk::{gio, glib};
use solver::puzzles::Puzzle;

use super::Window;
use crate::model::AppModel;
use crate::model::puzzles::{PuzzlePlayer, Stars};
use crate::ui::actions::Action;
use crate::ui::pages::puzzle::PuzzlePage;
use crate::ui::pages::puzzle_map::PuzzleMapPage;

#[derive(Clone)]
struct Puzzles {
    player: PuzzlePlayer,
    map: PuzzleMapPage,
    page: PuzzlePage,
}

impl Puzzles {
    fn new(model: &AppModel) -> Self {
        let stars = Stars::new(&model.history, &model.messages);
        let library = &model.pictures.library;
        let player = PuzzlePlayer::new(&stars, &model.preferences, library, &model.solver);
        let page = PuzzlePage::new(&player, &model.preferences);
        Self { player, map: PuzzleMapPage::new(&stars), page }
    }
}

impl Window {
    pub(super) fn install_puzzles(&self) {
        // They are built on the first visit, so that start-up pays only for the game.
        let model = self.model().clone();
        let puzzles = Rc::new(LazyCell::new(move || Puzzles::new(&model)));

        let for_map = puzzles.clone();
        Action::Puzzles.install(self, move |window| window.open_map(&for_map.map));

        let play = gio::ActionEntry::builder("play-puzzle")
            .parameter_type(Some(glib::VariantTy::UINT32))
            .activate(move |window: &Self, _, number| {
                let number = number.and_then(glib::Variant::get);
                let Some(puzzle) = number.and_then(Puzzle::numbered) else { return };
                let opening = window.clone().open_puzzle(Puzzles::clone(&puzzles), puzzle);
                glib::spawn_future_local(opening);
            });
        self.add_action_entries([play.build()]);
    }

    fn open_map(&self, map: &PuzzleMapPage) {
        self.uncover();
        self.cover(map, map.header_bar());
        map.focus_first();
    }

    async fn open_puzzle(self, puzzles: Puzzles, puzzle: Puzzle) {
        let Puzzles { player, map, page } = puzzles;
        player.open(puzzle).await;

        // While the puzzle was dealt, the player may have left the map or pressed twice.
        if map.is_mapped() && page.parent().is_none() {
            self.cover(&page, page.header_bar());
            page.focus_first();
        }
    }
}
