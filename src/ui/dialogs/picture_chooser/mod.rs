//! The dialog that offers numbers, the built-in pictures and the player's own.

mod card;
mod framer;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Setup;
use gtk::glib::{self, clone};
use gtk::{gdk, gio};

use crate::i18n::translate;
use crate::model::picture::{BUILT_IN, Library, Source};
use crate::model::{GamePicture, Photo, Preferences, key};
use crate::ui::widgets::{self, files};

/// What the player has picked.
pub enum Picked {
    /// A picture of the library, or else numbers.
    Kept(Option<String>),
    /// One of their own in the library, to be framed anew.
    ToFrame(String),
    /// A file that is yet to be chosen.
    File,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "chooser.ui")]
    pub struct PictureChooser {
        #[template_child]
        pub built_in: TemplateChild<gtk::Grid>,
        #[template_child]
        pub own: TemplateChild<gtk::Grid>,
        #[template_child]
        pub file_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub clear_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub frame_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub numbering: TemplateChild<gtk::Box>,

        pub pictures: OnceCell<Rc<GamePicture>>,
        pub chosen_before: RefCell<Option<String>>,
        pub picked: RefCell<Option<Picked>>,
        pub columns: Cell<i32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PictureChooser {
        const NAME: &str = "QuinzePictureChooser";
        type Type = super::PictureChooser;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PictureChooser {}
    impl WidgetImpl for PictureChooser {}
    impl WindowImpl for PictureChooser {}
    impl AdwWindowImpl for PictureChooser {}
}

glib::wrapper! {
    pub struct PictureChooser(ObjectSubclass<imp::PictureChooser>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Starts a game of `setup` with the picture that the player picks.
pub async fn present(
    window: gtk::Window,
    pictures: Rc<GamePicture>,
    preferences: Preferences,
    setup: Setup,
) {
    if let Some(picked) = ask(&window, &pictures, &preferences, &setup).await {
        play(&window, &pictures, picked, setup).await;
    }
}

pub async fn play(window: &gtk::Window, pictures: &Rc<GamePicture>, picked: Picked, setup: Setup) {
    let photo = match picked {
        Picked::Kept(picture) => return pictures.choose(Setup { picture, ..setup }),
        Picked::ToFrame(name) => Photo::Kept(name),
        Picked::File => {
            let filter = gtk::FileFilter::new();
            filter.set_name(Some(&tr!("Pictures")));
            Source::MIME_TYPES.iter().for_each(|mime_type| filter.add_mime_type(mime_type));
            filter.add_pixbuf_formats();
            let Some(file) = files::open(window, &tr!("Pictures"), Some(&filter)).await else {
                return;
            };
            Photo::New(Source::File(file))
        }
    };
    let (window, size) = (window.clone(), setup.size);
    pictures.open_framed(photo, setup, move |preview| framer::ask(window, preview, size));
}

pub async fn ask(
    window: &gtk::Window,
    pictures: &Rc<GamePicture>,
    preferences: &Preferences,
    setup: &Setup,
) -> Option<Picked> {
    let chooser: PictureChooser = glib::Object::builder().property("transient-for", window).build();
    let imp = chooser.imp();
    imp.pictures.get_or_init(|| pictures.clone());
    imp.chosen_before.replace(setup.picture.clone());
    imp.columns.set(3);
    if window.height() < 480 && window.width() >= 600 {
        imp.columns.set(6);
        chooser.add_css_class("low");
        imp.numbering.set_orientation(gtk::Orientation::Horizontal);
        chooser.set_default_size(620, 350);
    }
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&preferences.action(key::PICTURE_NUMBERS));
    chooser.insert_action_group("chooser", Some(&actions));

    chooser.show_built_in(&pictures.library);
    card::fill(&*imp.file_button, &card::icon("list-add-symbolic"), &tr!("Choose a File…"), true);
    glib::spawn_future_local(chooser.clone().show_own(pictures.library.clone()));
    widgets::until_closed(&chooser).await;
    chooser.imp().picked.take()
}

#[gtk::template_callbacks]
impl PictureChooser {
    fn current(&self) -> Option<String> {
        self.imp().chosen_before.borrow().clone()
    }

    fn show_built_in(&self, library: &Library) {
        let grid = &self.imp().built_in;
        let numbers = self.offer(grid, 0, None);
        // Translators: Tiles with numbers rather than a picture.
        card::fill(&numbers, &card::numbers(), &ptr!("picture", "Numbers"), true);
        for (place, picture) in (1..).zip(BUILT_IN) {
            let button = self.offer(grid, place, Some(picture.name.to_owned()));
            let title = translate(&(picture.title)());
            card::fill(&button, &card::thumbnail(library, picture.name), &title, true);
        }
    }

    async fn show_own(self, library: Library) {
        let listing = library.clone();
        let names = gio::spawn_blocking(move || listing.recent()).await.unwrap_or_default();
        let imp = self.imp();
        while let Some(button) = imp.file_button.next_sibling() {
            imp.own.remove(&button);
        }
        // An empty last column keeps a short row in line with the rows above.
        let last_column = imp.columns.get() - 1;
        if names.len() < last_column as usize {
            imp.own.attach(&adw::Bin::new(), last_column, 0, 1, 1);
        }
        let current = self.current();
        imp.clear_button.set_sensitive(names.iter().any(|name| Some(name) != current.as_ref()));
        imp.frame_button.set_visible(names.iter().any(|name| Some(name) == current.as_ref()));
        for (place, name) in (1..).zip(names) {
            let face = card::thumbnail(&library, &name);
            // Translators: What a screen reader calls one of the player's recent pictures.
            let title = tr!("Your picture {number}", number = place);
            card::fill(&self.offer(&imp.own, place, Some(name)), &face, &title, false);
        }
    }

    /// Adds a button that picks `picture`.
    fn offer(&self, grid: &gtk::Grid, place: i32, picture: Option<String>) -> gtk::ToggleButton {
        let button = gtk::ToggleButton::builder().active(picture == self.current()).build();
        let columns = self.imp().columns.get();
        grid.attach(&button, place % columns, place / columns, 1, 1);
        if button.is_active() {
            GtkWindowExt::set_focus(self, Some(&button));
        }
        button.connect_clicked(clone!(
            #[weak(rename_to = chooser)]
            self,
            move |_| chooser.pick(Picked::Kept(picture.clone()))
        ));
        button
    }

    fn pick(&self, picked: Picked) {
        self.imp().picked.replace(Some(picked));
        self.close();
    }

    #[template_callback]
    fn frame(&self) {
        self.current().into_iter().for_each(|name| self.pick(Picked::ToFrame(name)));
    }

    #[template_callback]
    async fn clear(self) {
        let Some(pictures) = self.imp().pictures.get().cloned() else { return };
        self.imp().file_button.grab_focus();
        pictures.clear().await;
        self.show_own(pictures.library.clone()).await;
    }

    #[template_callback]
    fn choose_file(&self) {
        self.pick(Picked::File);
    }
}
