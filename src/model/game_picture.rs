//! Keeps the game's picture on its board, and starts games with the pictures that a player brings.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use engine::{Board, Message, Phase, Setup, msg};
use gtk::gio;
use gtk::glib::{self, clone};
use image::DynamicImage;
use solver::Cancel;

use super::current_game::CurrentGame;
use super::messages::{Messages, Offer, Post};
use super::picture::{self, Artwork, KEPT, Library, Picture, Source};
use super::search::in_background;
use super::task::TaskSlot;
use crate::i18n::translate;

/// A quicker import needs no sign of progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

pub struct GamePicture {
    pub library: Library,
    current: CurrentGame,
    messages: Messages,
    opening: TaskSlot,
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

impl GamePicture {
    pub fn new(library: Library, current: &CurrentGame, messages: &Messages) -> Rc<Self> {
        picture::return_large_blocks();
        let model = Rc::new(Self {
            library,
            current: current.clone(),
            messages: messages.clone(),
            opening: TaskSlot::default(),
            loading: TaskSlot::default(),
            imported: RefCell::default(),
            begun: RefCell::default(),
        });
        current.game().connect_started(clone!(
            #[weak]
            model,
            move |_| model.show_on_board()
        ));
        current.game().connect_state_changed(clone!(
            #[weak]
            model,
            move |_| model.remember_begun()
        ));
        model.remember_begun();
        model.show_on_board();
        model
    }

    /// The name of the picture on the board.
    pub fn name(&self) -> Option<String> {
        self.current.game().setup().picture
    }

    /// Starts a game with a picture of the library, or with numbers, unless it has them already.
    pub fn choose(&self, picture: Option<String>) {
        self.opening.stop();
        if picture != self.name() {
            self.current.deal(Setup { picture, ..self.current.chosen() });
        }
    }

    /// Starts a game with a picture from outside.
    pub fn open(self: &Rc<Self>, source: Source) {
        self.open_for(source, self.current.chosen(), None);
    }

    /// Starts a game with a pasted or dropped image.
    pub async fn receive(self: &Rc<Self>, stream: gio::InputStream) {
        match Source::receive(stream).await {
            Ok(source) => self.open(source),
            Err(trouble) => self.messages.toast(&translate(&trouble)),
        }
    }

    /// A failure gets a toast, since a dialog would pause the game that goes on.
    pub fn open_for(self: &Rc<Self>, source: Source, setup: Setup, position: Option<Board>) {
        let model = self.clone();
        self.opening.start(async move {
            let progress = TaskSlot::default();
            progress.start(model.clone().offer_to_cancel());
            let outcome = model.import(source).await;
            progress.stop();
            match outcome {
                Ok(name) => {
                    model.current.deal_from(Setup { picture: Some(name), ..setup }, position)
                }
                Err(trouble) => model.messages.toast(&translate(&trouble)),
            }
        });
    }

    /// Deletes the copies of the player's pictures, but for the one on the board.
    pub async fn clear(&self) {
        let (library, current) = (self.library.clone(), self.name());
        _ = gio::spawn_blocking(move || library.prune(0, current.as_slice())).await;
    }

    /// The offer stands until this future is dropped.
    async fn offer_to_cancel(self: Rc<Self>) {
        struct WithdrawOnDrop(Messages, Rc<Offer>);
        impl Drop for WithdrawOnDrop {
            fn drop(&mut self) {
                self.0.post(Post::Withdraw(self.1.clone()));
            }
        }

        glib::timeout_future(PROGRESS_DELAY).await;
        let messages = self.messages.clone();
        let offer = Rc::new(Offer {
            text: tr!("Opening the picture…"),
            button: tr!("Cancel"),
            seconds: 0,
            accept: Box::new(move || self.opening.stop()),
        });
        messages.post(Post::Offer(offer.clone()));
        let _shown = WithdrawOnDrop(messages, offer);
        std::future::pending().await
    }

    /// Returns the name for [`Setup::picture`]. Dropping the future cancels the import.
    async fn import(&self, source: Source) -> Result<String, Message> {
        let library = self.library.clone();
        let mut needed = self.begun.borrow().clone();
        needed.extend(self.name());
        let work =
            in_background(move |cancel, _| import(source, &library, &needed, &cancel), |_| ());
        let Import { name, pixels, stored } =
            work.await.unwrap_or_else(|| Err(msg!("The picture is damaged")))?;
        // Without its copy the picture still plays, until the app is closed.
        stored.unwrap_or_else(|trouble| self.messages.toast(&translate(&trouble)));
        self.imported.replace(Some(Picture::new(name.clone(), pixels)));
        Ok(name)
    }

    fn remember_begun(&self) {
        let mut begun = self.begun.borrow_mut();
        let picture = self.name().filter(|name| !begun.contains(name));
        begun.extend(picture.filter(|_| self.current.game().phase() != Phase::Ready));
    }

    fn show_on_board(self: &Rc<Self>) {
        let (board, imported) = (self.current.game().board(), self.imported.take());
        self.loading.stop();
        let Some(name) = self.name() else {
            return board.set_artwork(Artwork::Numbers);
        };
        if matches!(board.artwork(), Artwork::Picture(shown) if shown.name == name) {
            return;
        }
        if let Some(picture) = imported.filter(|picture| picture.name == name) {
            return board.set_artwork(Artwork::Picture(picture));
        }
        board.set_artwork(Artwork::Loading);
        let (model, library) = (self.clone(), self.library.clone());
        self.loading.start(async move {
            let loaded = gio::spawn_blocking(move || {
                library.mark_played(&name);
                library.load(&name).map(|pixels| (name, pixels))
            });
            match loaded.await.ok().flatten() {
                Some((name, pixels)) => {
                    board.set_artwork(Artwork::Picture(Picture::new(name, pixels)))
                }
                None => model.fall_back_on_numbers(),
            }
        });
    }

    fn fall_back_on_numbers(&self) {
        let game = self.current.game();
        game.board().set_artwork(Artwork::Numbers);
        self.messages.toast(&tr!("The picture is missing or damaged, so the tiles show numbers"));
        // A game that is begun, or whose position was asked for, is worth more than its picture.
        if game.phase() == Phase::Ready && !game.game().marks().practice {
            self.current.deal(Setup { picture: None, ..game.setup() });
        }
    }
}

fn import(
    source: Source,
    library: &Library,
    needed: &[String],
    cancel: &Cancel,
) -> Result<Import, Message> {
    let pixels = source.decode(cancel)?;
    let name = Library::name_for(&pixels);
    if cancel.is_cancelled() {
        return Err(msg!("Cancelled"));
    }
    let stored = library.store(&name, &pixels);
    library.prune(KEPT, needed);
    Ok(Import { name, pixels, stored })
}
