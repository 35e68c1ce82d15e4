//! Plays one puzzle after another, on a board of its own and without a clock.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use engine::{Classic, Game, Push};
use gtk::gio;
use gtk::glib::subclass::prelude::*;
use gtk::glib::{self, Properties, clone, prelude::*};
use image::DynamicImage;
use solver::Solver;
use solver::puzzles::{MOST_STARS, Puzzle};

use super::stars::Stars;
use crate::i18n::translate;
use crate::model::board::BoardModel;
use crate::model::board::marks::HintMarks;
use crate::model::picture::{Artwork, BUILT_IN, Library, Picture};
use crate::model::play::game::GameModel;
use crate::model::play::hint;
use crate::model::preferences::{Preferences, key};
use crate::model::support::search;
use crate::model::support::signals::publish;
use crate::model::support::task::TaskSlot;

/// Short puzzles take turns with these pictures, which a small child can read.
const SIMPLE_PICTURES: [&str; 4] = ["cat", "whale", "owl", "train"];
const LONGEST_WITH_SIMPLE_PICTURES: u32 = 14;
/// With the solver's tables, the hardest 4×4 takes a fraction of this.
const HINT_LIMIT: Duration = Duration::from_secs(4);

/// A built-in picture on its way.
pub struct Decoding {
    name: &'static str,
    pixels: gio::JoinHandle<Option<DynamicImage>>,
}

mod imp {
    use super::*;

    pub struct Parts {
        pub stars: Stars,
        pub preferences: Preferences,
        pub library: Library,
        pub solver: Arc<Solver>,
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::PuzzlePlayer)]
    pub struct PuzzlePlayer {
        #[property(get)]
        game: RefCell<GameModel>,
        /// Shows the solved board, or the whole picture.
        #[property(get)]
        goal: RefCell<BoardModel>,
        #[property(get)]
        pub title: RefCell<String>,
        /// The chapter's name.
        #[property(get)]
        pub subtitle: RefCell<String>,
        #[property(get)]
        pub par: Cell<u32>,
        /// What to do or, once the puzzle is solved, how that went.
        #[property(get)]
        pub heading: RefCell<String>,
        #[property(get)]
        pub detail: RefCell<String>,
        #[property(get)]
        pub solved: Cell<bool>,
        #[property(get)]
        pub over_par: Cell<bool>,
        /// What this try has won.
        #[property(get)]
        pub stars_won: Cell<u8>,
        /// What a screen reader should say.
        #[property(get, set)]
        spoken: RefCell<String>,

        pub parts: OnceCell<Parts>,
        /// The one on the board.
        pub puzzle: Cell<Option<Puzzle>>,
        /// This try has had a hint.
        pub helped: Cell<bool>,
        pub hint_search: TaskSlot,
        pub dealing: TaskSlot,
        pub loading_picture: TaskSlot,
        /// The next puzzle's picture is decoded during this one, so that Next shows no blank tiles.
        pub next_picture: RefCell<Option<Decoding>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PuzzlePlayer {
        const NAME: &str = "QuinzePuzzlePlayer";
        type Type = super::PuzzlePlayer;
    }

    #[glib::derived_properties]
    impl ObjectImpl for PuzzlePlayer {}
}

glib::wrapper! {
    pub struct PuzzlePlayer(ObjectSubclass<imp::PuzzlePlayer>);
}

impl PuzzlePlayer {
    pub fn new(
        stars: &Stars,
        preferences: &Preferences,
        library: &Library,
        solver: &Arc<Solver>,
    ) -> Self {
        let player: Self = glib::Object::new();
        player.imp().parts.get_or_init(|| imp::Parts {
            stars: stars.clone(),
            preferences: preferences.clone(),
            library: library.clone(),
            solver: solver.clone(),
        });

        player.goal().set_preview(true);
        player.game().connect_moves_notify(clone!(
            #[weak]
            player,
            move |_| player.show_task()
        ));
        player.game().connect_ended(clone!(
            #[weak]
            player,
            move |_| player.finish()
        ));
        preferences.watch(key::PUZZLE_PICTURES, &player, |player, _| player.show_artwork());
        player
    }

    /// Puts a puzzle on the board. One that is there and unsolved goes on where it was left.
    pub async fn open(&self, puzzle: Puzzle) {
        if self.puzzle() == Some(puzzle) && !self.solved() {
            return;
        }

        let Ok(position) = gio::spawn_blocking(move || puzzle.position()).await else { return };
        let tiles = position.tiles().map(|(_, tile)| tile).collect();
        let Ok(game) = Game::for_tiles(&Classic, position, tiles) else { return };

        self.imp().puzzle.set(Some(puzzle));
        publish!(
            self,
            title = tr!("Puzzle {number}", number = puzzle.number()),
            subtitle = translate(&(puzzle.chapter().name)()),
            par = puzzle.par(),
        );
        self.goal().show_goal(puzzle.goal());
        self.start(game);
        self.show_artwork();
    }

    pub fn puzzle(&self) -> Option<Puzzle> {
        self.imp().puzzle.get()
    }

    pub fn task(&self) -> String {
        ntr!("Solve it in {n} move", "Solve it in {n} moves", self.par())
    }

    pub fn start_over(&self) {
        let game = self.game().game().again();
        self.start(game);
    }

    pub fn undo(&self) {
        self.game().undo(self.game().now());
    }

    /// Shows the next move of a shortest way, until a tile moves.
    pub fn hint(&self) {
        if !self.solved() {
            publish!(self, detail = tr!("Searching…"));
            self.imp().hint_search.start(self.clone().search_hint());
        }
    }

    /// Goes on to the next puzzle, solved or not. Returns false after the last.
    pub fn go_on(&self) -> bool {
        let Some(next) = self.puzzle().and_then(Puzzle::next) else { return false };
        let player = self.clone();
        self.imp().dealing.start(async move { player.open(next).await });
        true
    }

    fn start(&self, game: Game) {
        self.imp().helped.set(false);
        publish!(self, solved = false, stars_won = 0);
        self.game().start(game);
        self.show_task();
    }

    fn show_task(&self) {
        self.imp().hint_search.stop();

        let moves = self.game().moves();
        let is_very_first = self.puzzle() == Some(Puzzle::default()) && moves == 0;
        let detail = if is_very_first {
            tr!("Slide the tiles until they look like this")
        } else {
            ntr!("{n} move so far", "{n} moves so far", moves)
        };
        publish!(self, heading = self.task(), detail = detail, over_par = moves > self.par());
    }

    /// A move ends this search, so its answer is always for the position on the board.
    async fn search_hint(self) {
        let board = self.game().board();
        let position = board.board().clone();
        let goal = board.goal().clone();
        let solver = self.parts().solver.clone();
        let way = search::solve(solver, position.clone(), goal, HINT_LIMIT, |_| ()).await;
        let Some(&direction) = way.as_ref().and_then(|way| way.moves.first()) else { return };

        let push = Push::single(direction);
        let words = hint::push_in_words(&position, push);
        self.imp().helped.set(true);
        board.set_marks(HintMarks::of_push(push));
        self.set_spoken(words.clone());
        publish!(&self, detail = words);
    }

    fn finish(&self) {
        let Some(puzzle) = self.puzzle() else { return };
        let moves = self.game().moves();
        let helped = self.imp().helped.get();
        let stars = if helped { 1 } else { puzzle.stars_for(moves) };
        self.parts().stars.award(puzzle, stars);

        let heading = match stars {
            MOST_STARS => tr!("Perfect!"),
            2 => tr!("Well done!"),
            _ => tr!("Solved!"),
        };
        let detail = if helped {
            tr!("Can you do it without a hint?")
        } else if stars == MOST_STARS {
            ntr!("{n} move. No way is shorter.", "{n} moves. No way is shorter.", moves)
        } else {
            ntr!(
                "{n} move. Can you do it in {par}?",
                "{n} moves. Can you do it in {par}?",
                moves,
                par = puzzle.par()
            )
        };
        let won = ntr!("{n} star", "{n} stars", u32::from(stars));
        self.set_spoken(format!("{heading}\n{won}\n{detail}"));
        publish!(self, heading = heading, detail = detail, stars_won = stars, solved = true);
    }

    fn show_artwork(&self) {
        self.imp().loading_picture.stop();
        let Some(puzzle) = self.puzzle() else { return };
        if !self.parts().preferences.get(key::PUZZLE_PICTURES) {
            self.set_artwork(Artwork::Numbers);
            return;
        }

        self.set_artwork(Artwork::Loading);
        let Decoding { name, pixels } = match self.imp().next_picture.take() {
            Some(decoding) if decoding.name == picture_of(puzzle) => decoding,
            _ => self.decode_picture(puzzle),
        };

        let player = self.clone();
        self.imp().loading_picture.start(async move {
            let artwork = match pixels.await {
                Ok(Some(pixels)) => Artwork::Picture(Picture::new(name.to_owned(), pixels)),
                _ => Artwork::Numbers,
            };
            player.set_artwork(artwork);

            let next = puzzle.next().map(|next| player.decode_picture(next));
            player.imp().next_picture.replace(next);
        });
    }

    fn decode_picture(&self, puzzle: Puzzle) -> Decoding {
        let name = picture_of(puzzle);
        let library = self.parts().library.clone();
        Decoding { name, pixels: gio::spawn_blocking(move || library.load(name)) }
    }

    fn set_artwork(&self, artwork: Artwork) {
        self.game().board().set_artwork(artwork.clone());
        self.goal().set_artwork(artwork);
    }

    fn parts(&self) -> &imp::Parts {
        self.imp().parts.get().unwrap_or_else(|| unreachable!("PuzzlePlayer::new sets the parts"))
    }
}

fn picture_of(puzzle: Puzzle) -> &'static str {
    let turn = puzzle.number() as usize - 1;
    if puzzle.par() <= LONGEST_WITH_SIMPLE_PICTURES {
        SIMPLE_PICTURES[turn % SIMPLE_PICTURES.len()]
    } else {
        BUILT_IN[turn % BUILT_IN.len()].name
    }
}
