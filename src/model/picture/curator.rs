//! Keeps the game's picture on its board, and takes new pictures into the library.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Mutex;

use engine::{Message, Setup, msg};
use gtk::gio;
use gtk::glib::{self, clone};
use image::DynamicImage;
use solver::Cancel;

use super::library::KEPT;
use super::{Artwork, Library, Picture, Source, memory};
use crate::model::search::in_background;
use crate::model::{Dealer, GameModel, Phase, TaskSlot};

/// A decoder cannot be stopped halfway, so cancelled imports would otherwise pile up in memory.
static ONE_IMPORT_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Curator {
    library: Library,
    game: GameModel,
    dealer: Rc<Dealer>,
    on_trouble: OnceCell<Box<dyn Fn(Message)>>,
    /// The one picture that is being opened.
    pub opening: TaskSlot,
    loading: TaskSlot,
    /// The last import, until its game starts.
    imported: RefCell<Option<Rc<Picture>>>,
    /// The pictures of the games begun in this run, which may yet be brought back.
    begun: RefCell<Vec<String>>,
}

struct Import {
    name: String,
    pixels: DynamicImage,
    stored: Result<(), Message>,
}

impl Curator {
    pub fn new(library: Library, game: &GameModel, dealer: &Rc<Dealer>) -> Rc<Self> {
        memory::return_large_blocks();
        let curator = Rc::new(Self {
            library,
            game: game.clone(),
            dealer: dealer.clone(),
            on_trouble: OnceCell::new(),
            opening: TaskSlot::default(),
            loading: TaskSlot::default(),
            imported: RefCell::default(),
            begun: RefCell::default(),
        });
        game.connect_started(clone!(
            #[weak]
            curator,
            move |_| curator.dress_board()
        ));
        game.connect_phase_notify(clone!(
            #[weak]
            curator,
            move |_| curator.remember_begun()
        ));
        curator.remember_begun();
        curator.dress_board();
        curator
    }

    /// Sets who hears when a picture's copy cannot be written or read.
    pub fn on_trouble(&self, handler: impl Fn(Message) + 'static) {
        _ = self.on_trouble.set(Box::new(handler));
    }

    fn report(&self, trouble: Message) {
        if let Some(handler) = self.on_trouble.get() {
            handler(trouble);
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Returns the name for [`Setup::picture`]. Dropping the future cancels the import.
    pub async fn import(&self, source: Source) -> Result<String, Message> {
        let library = self.library.clone();
        let mut needed = self.begun.borrow().clone();
        needed.extend(self.game.setup().picture);
        let work =
            in_background(move |cancel, _| import(source, &library, &needed, &cancel), |_| ());
        let Import { name, pixels, stored } =
            work.await.unwrap_or_else(|| Err(msg!("The picture is damaged")))?;
        // Without its copy the picture still plays, until the app is closed.
        stored.unwrap_or_else(|trouble| self.report(trouble));
        self.imported.replace(Some(Picture::new(name.clone(), pixels)));
        Ok(name)
    }

    /// Deletes the copies of the player's pictures, but for the one on the board.
    pub async fn clear(&self) {
        let (library, current) = (self.library.clone(), self.game.setup().picture);
        _ = gio::spawn_blocking(move || library.prune(0, current.as_slice())).await;
    }

    fn remember_begun(&self) {
        let mut begun = self.begun.borrow_mut();
        let picture = self.game.setup().picture.filter(|name| !begun.contains(name));
        begun.extend(picture.filter(|_| self.game.phase() != Phase::Ready));
    }

    fn dress_board(self: &Rc<Self>) {
        let (board, imported) = (self.game.board(), self.imported.take());
        self.loading.stop();
        let Some(name) = self.game.setup().picture else {
            return board.set_artwork(Artwork::Numbers);
        };
        if matches!(board.artwork(), Artwork::Picture(shown) if shown.name == name) {
            return;
        }
        if let Some(picture) = imported.filter(|picture| picture.name == name) {
            return board.set_artwork(Artwork::Picture(picture));
        }
        board.set_artwork(Artwork::Loading);
        let (curator, library) = (Rc::downgrade(self), self.library.clone());
        self.loading.start(async move {
            let loaded = gio::spawn_blocking(move || {
                library.mark_played(&name);
                library.load(&name).map(|pixels| (name, pixels))
            });
            match (loaded.await.ok().flatten(), curator.upgrade()) {
                (Some((name, pixels)), _) => {
                    board.set_artwork(Artwork::Picture(Picture::new(name, pixels)))
                }
                (None, Some(curator)) => curator.fall_back_on_numbers(),
                (None, None) => {}
            }
        });
    }

    fn fall_back_on_numbers(&self) {
        self.game.board().set_artwork(Artwork::Numbers);
        self.report(msg!("The picture is missing or damaged, so the tiles show numbers"));
        // A game that is begun, or whose position was asked for, is worth more than its picture.
        if self.game.phase() == Phase::Ready && !self.game.practice() {
            self.dealer.deal(Setup { picture: None, ..self.game.setup() });
        }
    }
}

fn import(
    source: Source,
    library: &Library,
    needed: &[String],
    cancel: &Cancel,
) -> Result<Import, Message> {
    let _turn = ONE_IMPORT_AT_A_TIME.lock();
    let carry_on = || if cancel.is_cancelled() { Err(msg!("Cancelled")) } else { Ok(()) };
    carry_on()?;
    let pixels = source.decode(cancel)?;
    let name = Library::name_for(&pixels);
    carry_on()?;
    let stored = library.store(&name, &pixels);
    library.prune(KEPT, needed);
    Ok(Import { name, pixels, stored })
}
