//! The one place to choose a game: its type, size, picture, mode and display.

mod modes;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Goal, Missing, Numbers, Setup, Size};
use gtk::glib::{self, clone};
use gtk::{gdk, gio};

use self::modes::ModeList;
use super::picture_chooser::{self, PictureChooser};
use crate::i18n::{self, translate};
use crate::model::picture::{Artwork, Picture};
use crate::model::preferences::Choice;
use crate::model::{BoardModel, CurrentGame, GamePicture, Photo, Preferences, TaskSlot};
use crate::ui::board::BoardView;
use crate::ui::widgets::{self, preference_rows};

const USUAL_SIDES: [u8; 5] = [3, 4, 5, 6, 10];
/// The numbers of a larger goal could not be read in the preview.
const LARGEST_NUMBERS_PREVIEW: u8 = 4;
const LARGEST_PICTURE_PREVIEW: u8 = 6;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "new_game.ui")]
    pub struct NewGameDialog {
        #[template_child]
        pub preview: TemplateChild<BoardView>,
        #[template_child]
        pub types: TemplateChild<gtk::Box>,
        #[template_child]
        pub sizes: TemplateChild<gtk::Box>,
        #[template_child]
        pub picture_chooser: TemplateChild<PictureChooser>,
        #[template_child]
        pub mode_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub board_group: TemplateChild<adw::PreferencesGroup>,

        pub pictures: OnceCell<Rc<GamePicture>>,
        /// The choices so far, but for the mode, which `modes` knows.
        pub setup: RefCell<Setup>,
        pub modes: OnceCell<ModeList>,
        pub size_buttons: RefCell<Vec<(Size, gtk::ToggleButton)>>,
        /// The spin buttons for the width and the height.
        pub sides: OnceCell<[gtk::SpinButton; 2]>,
        pub goal: BoardModel,
        pub picture_loading: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for NewGameDialog {
        const NAME: &str = "QuinzeNewGameDialog";
        type Type = super::NewGameDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
            class.install_action_async("photo.choose", None, |dialog, _, _| dialog.choose_photo());
            class.install_action("photo.crop", None, |dialog, _, _| dialog.crop_photo());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for NewGameDialog {}
    impl WidgetImpl for NewGameDialog {}
    impl WindowImpl for NewGameDialog {}
    impl AdwWindowImpl for NewGameDialog {}
}

glib::wrapper! {
    pub struct NewGameDialog(ObjectSubclass<imp::NewGameDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Opens the dialog with the choices of `setup`.
pub fn present(
    parent: &gtk::Window,
    current: &CurrentGame,
    pictures: &Rc<GamePicture>,
    preferences: &Preferences,
    setup: Setup,
) {
    let dialog: NewGameDialog = glib::Object::builder().property("transient-for", parent).build();
    widgets::fit_dialog(&dialog, 420, 720);

    let imp = dialog.imp();
    imp.pictures.get_or_init(|| pictures.clone());
    imp.setup.replace(setup.clone());
    imp.preview.bind(&imp.goal, preferences);
    imp.modes.get_or_init(|| ModeList::new(&imp.mode_group, current.registry(), setup.mode));

    dialog.offer_types(current, &setup);
    dialog.offer_sizes();
    dialog.offer_pictures(pictures, preferences, &setup);
    dialog.offer_missing_tile(&setup);
    dialog.offer_displays(current, &setup);
    dialog.show_setup();
    dialog.present();
}

#[gtk::template_callbacks]
impl NewGameDialog {
    fn offer_types(&self, current: &CurrentGame, setup: &Setup) {
        let types = &self.imp().types;
        for &game_type in current.registry().game_types() {
            let button = gtk::ToggleButton::with_label(&translate(&game_type.name()));
            button.set_group(types.first_child().and_downcast_ref::<gtk::ToggleButton>());
            button.set_active(game_type == setup.game_type);
            button.connect_clicked(self.setter(move |setup, _| setup.game_type = game_type));
            types.append(&button);
        }
    }

    fn offer_sizes(&self) {
        let imp = self.imp();
        for size in USUAL_SIDES.map(|side| Size::clamped(side, side)) {
            let button = gtk::ToggleButton::builder().label(i18n::size(size)).hexpand(true).build();
            button.connect_clicked(self.setter(move |setup, _| setup.size = size));
            imp.sizes.append(&button);
            imp.size_buttons.borrow_mut().push((size, button));
        }

        let [width, height] = imp.sides.get_or_init(|| {
            [tr!("Width"), tr!("Height")].map(|title| {
                let (row, spinner) =
                    widgets::spin_row(&title, Size::MIN_SIDE.into(), Size::MAX_SIDE.into());
                imp.board_group.add(&row);
                spinner
            })
        });
        width.connect_value_changed(self.setter(|setup, width: &gtk::SpinButton| {
            setup.size = Size::clamped(width.value() as u8, setup.size.height());
        }));
        height.connect_value_changed(self.setter(|setup, height: &gtk::SpinButton| {
            setup.size = Size::clamped(setup.size.width(), height.value() as u8);
        }));
    }

    fn offer_pictures(&self, pictures: &Rc<GamePicture>, preferences: &Preferences, setup: &Setup) {
        let chooser = &self.imp().picture_chooser;
        chooser.connect_picture_notify(self.setter(|setup, chooser: &PictureChooser| {
            setup.picture = chooser.picture();
        }));
        chooser.connect_picture_notify(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |chooser| dialog.preview_picture(chooser.picture())
        ));
        chooser.fill(pictures, preferences, setup.picture.clone());
    }

    fn offer_missing_tile(&self, setup: &Setup) {
        let labels: gtk::StringList = Missing::ENTRIES.iter().map(|(.., label)| label()).collect();
        let selected = Missing::ENTRIES.iter().position(|(value, ..)| *value == setup.missing);
        let row = preference_rows::combo_row(&tr!("Missing Tile"), &labels);
        row.set_selected(selected.unwrap_or(0) as u32);

        row.connect_selected_notify(self.setter(|setup, row: &adw::ComboRow| {
            if let Some(&(missing, ..)) = Missing::ENTRIES.get(row.selected() as usize) {
                setup.missing = missing;
            }
        }));
        self.imp().board_group.add(&row);
    }

    fn offer_displays(&self, current: &CurrentGame, setup: &Setup) {
        let displays = current.registry().displays().to_vec();
        let options = displays.iter().map(|display| (display.name(), display.summary())).collect();
        let selected = displays.iter().position(|&display| display == setup.display).unwrap_or(0);
        // Translators: What the tiles show: their numbers, arrows, distances and so on.
        let row = preference_rows::explained_choice(&ptr!("tiles", "Display"), options, selected);

        row.connect_selected_notify(self.setter(move |setup, row: &adw::ComboRow| {
            if let Some(&display) = displays.get(row.selected() as usize) {
                setup.display = display;
            }
        }));
        let imp = self.imp();
        imp.picture_chooser
            .bind_property("picture", &row, "visible")
            .transform_to(|_, picture: Option<String>| Some(picture.is_none()))
            .sync_create()
            .build();
        imp.board_group.add(&row);
    }

    /// Makes a signal handler that changes the setup by what its control shows.
    fn setter<Control: 'static>(
        &self,
        set: impl Fn(&mut Setup, &Control) + 'static,
    ) -> impl Fn(&Control) + 'static {
        clone!(
            #[weak(rename_to = dialog)]
            self,
            move |control: &Control| {
                set(&mut dialog.imp().setup.borrow_mut(), control);
                dialog.show_setup();
            }
        )
    }

    /// Brings the preview, and both ways to choose a size, in line with the setup.
    fn show_setup(&self) {
        let imp = self.imp();
        let Setup { game_type, size, picture, .. } = imp.setup.borrow().clone();

        let largest =
            if picture.is_some() { LARGEST_PICTURE_PREVIEW } else { LARGEST_NUMBERS_PREVIEW };
        let preview_size = Size::clamped(size.width().min(largest), size.height().min(largest));
        imp.goal.show_goal(Goal::new(game_type, preview_size));

        if let Some([width, height]) = imp.sides.get() {
            width.set_value(size.width().into());
            height.set_value(size.height().into());
        }
        for (usual, button) in imp.size_buttons.borrow().iter() {
            button.set_active(*usual == size);
        }
    }

    fn preview_picture(&self, name: Option<String>) {
        let imp = self.imp();
        let Some(pictures) = imp.pictures.get() else { return };
        let Some(name) = name else {
            imp.picture_loading.stop();
            imp.goal.set_artwork(Artwork::Numbers);
            return;
        };

        let goal = imp.goal.clone();
        let library = pictures.library.clone();
        goal.set_artwork(Artwork::Loading);
        imp.picture_loading.start(async move {
            let wanted = name.clone();
            if let Ok(Some(pixels)) = gio::spawn_blocking(move || library.load(&wanted)).await {
                goal.set_artwork(Artwork::Picture(Picture::new(name, pixels)));
            }
        });
    }

    /// The game that Play would start.
    fn chosen(&self) -> Setup {
        let imp = self.imp();
        // A number that is still being typed counts too.
        for spinner in imp.sides.get().into_iter().flatten() {
            spinner.update();
        }

        let mut setup = imp.setup.borrow().clone();
        if let Some(modes) = imp.modes.get() {
            setup.mode = modes.mode();
        }
        // Any other display would hide the picture.
        if setup.picture.is_some() {
            setup.display = &Numbers;
        }
        setup
    }

    async fn choose_photo(self) {
        if let Some(source) = picture_chooser::ask_for_file(self.upcast_ref()).await {
            self.frame_and_play(Photo::New(source));
        }
    }

    fn crop_photo(&self) {
        if let Some(name) = self.chosen().picture {
            self.frame_and_play(Photo::Kept(name));
        }
    }

    /// A photo is framed for the chosen board, so the dialog for that takes over from this one.
    fn frame_and_play(&self, photo: Photo) {
        let Some(pictures) = self.imp().pictures.get() else { return };
        let Some(parent) = self.transient_for() else { return };

        let setup = Setup { display: &Numbers, ..self.chosen() };
        self.close();
        picture_chooser::frame_and_play(parent, pictures, photo, setup);
    }

    #[template_callback]
    fn start(&self) {
        let Some(pictures) = self.imp().pictures.get() else { return };

        let setup = self.chosen();
        self.close();
        pictures.choose(setup);
    }
}
