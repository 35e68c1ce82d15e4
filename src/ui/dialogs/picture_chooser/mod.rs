//! The dialog that offers numbers, the built-in pictures and the player's own.

mod card;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, clone};
use gtk::{gdk, gio};

use crate::i18n::translate;
use crate::model::picture::{BUILT_IN, Library, Source};
use crate::model::{GamePicture, Preferences, key};
use crate::ui::widgets::files;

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
        pub numbering: TemplateChild<gtk::Box>,

        pub pictures: OnceCell<Rc<GamePicture>>,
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

pub fn present(window: &gtk::Window, pictures: &Rc<GamePicture>, preferences: &Preferences) {
    let chooser: PictureChooser = glib::Object::builder().property("transient-for", window).build();
    let imp = chooser.imp();
    imp.pictures.get_or_init(|| pictures.clone());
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
    chooser.present();
}

#[gtk::template_callbacks]
impl PictureChooser {
    fn current(&self) -> Option<String> {
        self.imp().pictures.get()?.name()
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
        for (place, name) in (1..).zip(names) {
            let face = card::thumbnail(&library, &name);
            // Translators: What a screen reader calls one of the player's recent pictures.
            let title = tr!("Your picture {number}", number = place);
            card::fill(&self.offer(&imp.own, place, Some(name)), &face, &title, false);
        }
    }

    /// Adds a button that starts a game with `picture`.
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
            move |_| chooser.choose(picture.clone())
        ));
        button
    }

    fn choose(&self, picture: Option<String>) {
        self.close();
        self.imp().pictures.get().inspect(|pictures| pictures.choose(picture));
    }

    #[template_callback]
    async fn clear(self) {
        let Some(pictures) = self.imp().pictures.get().cloned() else { return };
        self.imp().file_button.grab_focus();
        pictures.clear().await;
        self.show_own(pictures.library.clone()).await;
    }

    #[template_callback]
    async fn choose_file(self) {
        let pictures = self.imp().pictures.get().cloned();
        let Some((window, pictures)) = self.transient_for().zip(pictures) else { return };
        self.close();
        let filter = gtk::FileFilter::new();
        filter.set_name(Some(&tr!("Pictures")));
        Source::MIME_TYPES.iter().for_each(|mime_type| filter.add_mime_type(mime_type));
        filter.add_pixbuf_formats();
        if let Some(file) = files::open(&window, &tr!("Pictures"), Some(&filter)).await {
            pictures.open(Source::File(file));
        }
    }
}
