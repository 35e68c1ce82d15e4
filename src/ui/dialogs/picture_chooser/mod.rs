//! The part of the New Game dialog that offers numbers, the built-in pictures and the player's own.
//!
//! Its buttons for a new photo and for cropping one ask the dialog, through the actions
//! `photo.choose` and `photo.crop`, because both depend on the chosen board.

mod card;
mod framer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Setup;
use gtk::gio;
use gtk::glib::{self, clone};

use crate::i18n::translate;
use crate::model::picture::{BUILT_IN, Source};
use crate::model::{GamePicture, Photo, Preferences, key};
use crate::ui::widgets::{files, preference_rows};

/// This many cards fit side by side on a phone.
const COLUMNS: i32 = 4;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "chooser.ui")]
    #[properties(wrapper_type = super::PictureChooser)]
    pub struct PictureChooser {
        /// The name of the chosen picture. Without one, the tiles show numbers.
        #[property(get, set, nullable)]
        picture: RefCell<Option<String>>,
        /// All the cards show. Until then a player of numbers sees one row, and the modes below it.
        #[property(get, set)]
        unfolded: Cell<bool>,

        #[template_child]
        pub grid: TemplateChild<gtk::Grid>,
        #[template_child]
        pub own_buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub crop_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub forget_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub numbering: TemplateChild<gtk::ListBox>,

        pub card_count: Cell<i32>,
        pub pictures: OnceCell<Rc<GamePicture>>,
        /// The names of the player's own pictures, the latest first.
        pub own: RefCell<Vec<String>>,
        /// The cards that stand for a choice, each with its picture.
        pub cards: RefCell<Vec<(Option<String>, gtk::ToggleButton)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PictureChooser {
        const NAME: &str = "QuinzePictureChooser";
        type Type = super::PictureChooser;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for PictureChooser {}
    impl WidgetImpl for PictureChooser {}
    impl BoxImpl for PictureChooser {}
}

glib::wrapper! {
    pub struct PictureChooser(ObjectSubclass<imp::PictureChooser>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

/// Lets the player choose a picture file. Returns `None` if they cancel.
pub async fn ask_for_file(parent: &gtk::Window) -> Option<Source> {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(&tr!("Pictures")));
    for mime_type in Source::MIME_TYPES {
        filter.add_mime_type(mime_type);
    }
    filter.add_pixbuf_formats();

    files::open(parent, &tr!("Pictures"), Some(&filter)).await.map(Source::File)
}

/// Lets the player frame `photo` for the board of `setup`, and then starts that game.
pub fn frame_and_play(parent: gtk::Window, pictures: &Rc<GamePicture>, photo: Photo, setup: Setup) {
    let size = setup.size;
    pictures.open_framed(photo, setup, move |preview| framer::ask(parent, preview, size));
}

#[gtk::template_callbacks]
impl PictureChooser {
    /// Offers the pictures of the library, with `chosen` marked.
    pub fn fill(
        &self,
        pictures: &Rc<GamePicture>,
        preferences: &Preferences,
        chosen: Option<String>,
    ) {
        let imp = self.imp();
        imp.pictures.get_or_init(|| pictures.clone());
        // Translators: Which pieces of a picture carry their number.
        let title = tr!("Numbers on Pieces");
        imp.numbering.append(&preference_rows::choice(preferences, key::PICTURE_NUMBERS, title));

        let numbers = self.add_card(None);
        // Translators: Tiles with numbers rather than a picture.
        card::fill(&numbers, &card::numbers(), &ptr!("picture", "Numbers"));
        for picture in BUILT_IN {
            let button = self.add_card(Some(picture.name.to_owned()));
            let thumbnail = card::thumbnail(&pictures.library, picture.name);
            card::fill(&button, &thumbnail, &translate(&(picture.title)()));
        }

        let file_button = gtk::Button::builder().action_name("photo.choose").build();
        card::fill(&file_button, &card::icon("list-add-symbolic"), &tr!("Choose a File…"));
        self.append_to_grid(&file_button);
        self.add_more_button();

        self.connect_picture_notify(Self::show_choice);
        self.connect_unfolded_notify(Self::show_choice);
        self.set_picture(chosen);
        glib::spawn_future_local(self.clone().show_own());
    }

    /// Replaces the cards of the player's own pictures with those that the library has now.
    async fn show_own(self) {
        let imp = self.imp();
        let Some(pictures) = imp.pictures.get() else { return };
        let library = pictures.library.clone();
        let names = gio::spawn_blocking(move || library.recent()).await.unwrap_or_default();

        // Their cards are the last ones.
        let old_count = imp.own.replace(names.clone()).len();
        for _ in 0..old_count {
            let last = imp.cards.borrow_mut().pop();
            if let Some((_, button)) = last {
                imp.grid.remove(&button);
                imp.card_count.set(imp.card_count.get() - 1);
            }
        }

        for (number, name) in (1..).zip(names) {
            let thumbnail = card::thumbnail(&pictures.library, &name);
            // Translators: The name of one of the player's recent pictures.
            let title = tr!("Your picture {number}", number = number);
            card::fill(&self.add_card(Some(name)), &thumbnail, &title);
        }
        self.show_choice();
    }

    /// Adds an empty card that chooses `picture`.
    fn add_card(&self, picture: Option<String>) -> gtk::ToggleButton {
        let button = gtk::ToggleButton::new();
        self.append_to_grid(&button);
        self.imp().cards.borrow_mut().push((picture.clone(), button.clone()));

        button.connect_clicked(clone!(
            #[weak(rename_to = chooser)]
            self,
            move |_| chooser.set_picture(picture.clone())
        ));
        button
    }

    fn append_to_grid(&self, card: &impl IsA<gtk::Widget>) {
        let imp = self.imp();
        let place = imp.card_count.get();
        imp.card_count.set(place + 1);
        imp.grid.attach(card, place % COLUMNS, place / COLUMNS, 1, 1);

        // While the chooser is folded, it has one row, which ends with the button that unfolds it.
        if place >= COLUMNS - 1 {
            self.bind_property("unfolded", card.as_ref(), "visible").sync_create().build();
        }
    }

    fn add_more_button(&self) {
        let button = gtk::Button::new();
        card::fill(&button, &card::icon("pan-down-symbolic"), &tr!("More Pictures"));
        self.bind_property("unfolded", &button, "visible").invert_boolean().sync_create().build();

        let grid = &self.imp().grid;
        let covered = grid.child_at(COLUMNS - 1, 0);
        grid.attach(&button, COLUMNS - 1, 0, 1, 1);
        button.connect_clicked(clone!(
            #[weak(rename_to = chooser)]
            self,
            move |_| {
                chooser.set_unfolded(true);
                if let Some(card) = &covered {
                    card.grab_focus();
                }
            }
        ));
    }

    /// Marks the chosen card, and shows the controls that apply to it.
    fn show_choice(&self) {
        let imp = self.imp();
        let chosen = self.picture();
        for (picture, button) in imp.cards.borrow().iter() {
            button.set_active(*picture == chosen);
        }
        imp.numbering.set_visible(chosen.is_some());
        if chosen.is_some() && !self.unfolded() {
            self.set_unfolded(true);
        }

        let own = imp.own.borrow();
        let on_board = imp.pictures.get().and_then(|pictures| pictures.name());
        let can_crop = own.iter().any(|name| Some(name) == chosen.as_ref());
        let can_forget = own.iter().any(|name| Some(name) != on_board.as_ref());
        imp.crop_button.set_visible(can_crop);
        imp.forget_button.set_visible(can_forget);
        imp.own_buttons.set_visible(self.unfolded() && (can_crop || can_forget));
    }

    /// Deletes the player's own pictures, but for the one on the board.
    #[template_callback]
    async fn forget(self) {
        let imp = self.imp();
        let Some(pictures) = imp.pictures.get() else { return };

        let is_own_chosen = self.picture().is_some_and(|name| imp.own.borrow().contains(&name));
        if is_own_chosen {
            self.set_picture(pictures.name());
        }
        // The button is about to vanish, and the focus must not vanish with it.
        imp.grid.child_focus(gtk::DirectionType::TabForward);

        pictures.clear().await;
        self.clone().show_own().await;
    }
}
