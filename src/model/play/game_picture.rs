//! Keeps the game's picture on its board, and starts games with the pictures that a player brings.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use engine::{Board, Message, Phase, Setup, msg};
use gtk::glib::{self, clone};
use gtk::{gdk, gio};
use image::DynamicImage;
use solver::Cancel;

use super::current_game::CurrentGame;
use crate::i18n::translate;
use crate::model::picture;
use crate::model::picture::{Artwork, Frame, KEPT, Library, Picture, Source};
use crate::model::support::messages::{Messages, Offer, Post};
use crate::model::support::search::in_background;
use crate::model::support::task::TaskSlot;

/// A picture that opens within this time needs no sign of progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// The longer side of the copy that a photo is framed on.
const PREVIEW_SIDE: u32 = 1200;

/// A picture of the player's.
pub enum Photo {
    New(Source),
    /// The name of one in the library.
    Kept(String),
}

pub struct GamePicture {
    pub library: Library,
    current: CurrentGame,
    messages: Messages,
    opening: TaskSlot,
    loading: TaskSlot,
    /// The last import, until its game starts.
    imported: RefCell<Option<Rc<Picture>>>,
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
        });
        current.game().connect_started(clone!(
            #[weak]
            model,
            move |_| model.show_on_board()
        ));
        model.show_on_board();
        model
    }

    /// The name of the picture on the board.
    pub fn name(&self) -> Option<String> {
        self.current.game().setup().picture
    }

    /// Starts a game of `setup`, in place of one whose picture is still being opened.
    pub fn choose(&self, setup: Setup) {
        self.opening.stop();
        self.current.deal(setup);
    }

    /// Starts a game with the part of a photo that the player chooses. `ask` is given a preview.
    pub fn open_framed<Answer: Future<Output = Option<Frame>>>(
        self: &Rc<Self>,
        photo: Photo,
        setup: Setup,
        ask: impl FnOnce(gdk::Texture) -> Answer + 'static,
    ) {
        let model = self.clone();
        self.opening.start(async move {
            let library = model.library.clone();
            let load = move |cancel: &Cancel| {
                let pixels = match photo {
                    Photo::New(source) => source.decode(cancel)?,
                    Photo::Kept(name) => library.load(&name).ok_or_else(damaged)?,
                };
                Ok((picture::texture_of(pixels.thumbnail(PREVIEW_SIDE, PREVIEW_SIDE)), pixels))
            };
            let Some((preview, pixels)) = model.with_progress(load).await else { return };
            if let Some(frame) = ask(preview).await {
                model.play(move |_| Ok(frame.cut_from(&pixels)), setup, None).await;
            }
        });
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

    pub fn open_for(self: &Rc<Self>, source: Source, setup: Setup, position: Option<Board>) {
        let model = self.clone();
        self.opening.start(async move {
            model.play(move |cancel| source.decode(cancel), setup, position).await;
        });
    }

    /// Deletes the copies of the player's pictures, but for the one on the board.
    pub async fn clear(&self) {
        let library = self.library.clone();
        let on_board = self.name();
        _ = gio::spawn_blocking(move || library.prune(0, on_board.as_slice())).await;
    }

    /// Shows a toast with a Cancel button, until this future is dropped.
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

    /// Runs `work` on another thread. A failure gets a toast, since a dialog would pause the game
    /// that goes on.
    async fn with_progress<T: Send + 'static>(
        self: &Rc<Self>,
        work: impl FnOnce(&Cancel) -> Result<T, Message> + Send + 'static,
    ) -> Option<T> {
        let progress = TaskSlot::default();
        progress.start(self.clone().offer_to_cancel());
        let outcome = in_background(move |cancel, _| work(&cancel), |_| ()).await;
        match outcome.unwrap_or_else(|| Err(damaged())) {
            Ok(value) => Some(value),
            Err(trouble) => {
                self.messages.toast(&translate(&trouble));
                None
            }
        }
    }

    /// Keeps the picture that `make` gives in the library, and starts a game with it.
    async fn play(
        self: &Rc<Self>,
        make: impl FnOnce(&Cancel) -> Result<DynamicImage, Message> + Send + 'static,
        setup: Setup,
        position: Option<Board>,
    ) {
        let library = self.library.clone();
        let needed = self.pictures_in_use();
        let work =
            self.with_progress(move |cancel| import(make(cancel)?, &library, &needed, cancel));
        let Some(Import { name, pixels, stored }) = work.await else { return };

        // Without its copy the picture still plays, until the app is closed.
        if let Err(trouble) = stored {
            self.messages.toast(&translate(&trouble));
        }
        self.imported.replace(Some(Picture::new(name.clone(), pixels)));
        self.current.deal_from(Setup { picture: Some(name), ..setup }, position);
    }

    /// The pictures of the game on the board, and of those that can be continued.
    fn pictures_in_use(&self) -> Vec<String> {
        let left_games = self.current.left_games();
        let of_left_games = left_games.iter().filter_map(|left| left.game.setup().picture.clone());
        of_left_games.chain(self.name()).collect()
    }

    fn show_on_board(self: &Rc<Self>) {
        let board = self.current.game().board();
        let imported = self.imported.take();
        self.loading.stop();

        let Some(name) = self.name() else {
            return board.set_artwork(Artwork::Numbers);
        };
        if matches!(board.artwork(), Artwork::Picture(shown) if shown.name == name) {
            return;
        }
        if let Some(picture) = imported
            && picture.name == name
        {
            return board.set_artwork(Artwork::Picture(picture));
        }

        board.set_artwork(Artwork::Loading);
        self.loading.start(self.clone().load_onto_board(name));
    }

    async fn load_onto_board(self: Rc<Self>, name: String) {
        let library = self.library.clone();
        let wanted = name.clone();
        let loaded = gio::spawn_blocking(move || {
            library.mark_played(&wanted);
            library.load(&wanted)
        });

        let Ok(Some(pixels)) = loaded.await else { return self.fall_back_on_numbers() };
        self.current.game().board().set_artwork(Artwork::Picture(Picture::new(name, pixels)));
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

fn damaged() -> Message {
    msg!("The picture is damaged")
}

fn import(
    pixels: DynamicImage,
    library: &Library,
    needed: &[String],
    cancel: &Cancel,
) -> Result<Import, Message> {
    let name = Library::name_for(&pixels);
    if cancel.is_cancelled() {
        return Err(msg!("Cancelled"));
    }
    let stored = library.store(&name, &pixels);
    library.prune(KEPT, needed);
    Ok(Import { name, pixels, stored })
}
