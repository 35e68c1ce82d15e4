//! The one place to choose a game: its type, size, picture and mode.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Goal, Missing, Mode, Registry, Setup, Size};
use gtk::gdk;
use gtk::glib::{self, clone};

use super::picture_chooser::{self, Picked};
use crate::i18n::{self, translate};
use crate::model::picture::BUILT_IN;
use crate::model::preferences::Choice;
use crate::model::{BoardModel, CurrentGame, GamePicture, Preferences};
use crate::ui::board::BoardView;
use crate::ui::widgets::{self, preference_rows};

const USUAL_SIDES: [u8; 5] = [3, 4, 5, 6, 10];
/// The numbers of a larger goal could not be read in the preview.
const LARGEST_PREVIEW: u8 = 4;
/// The registry's later modes are for experts, and start folded away.
const MODES_IN_SIGHT: usize = 4;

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
        pub picture_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub modes: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub more_modes: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub length_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub length: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub width: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub height: TemplateChild<gtk::SpinButton>,
        #[template_child]
        pub missing: TemplateChild<adw::ComboRow>,

        pub models: OnceCell<(CurrentGame, Rc<GamePicture>, Preferences)>,
        /// What Play would start.
        pub setup: RefCell<Setup>,
        pub goal: BoardModel,
        pub size_buttons: RefCell<Vec<(Size, gtk::ToggleButton)>>,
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

pub fn present(
    parent: &gtk::Window,
    current: &CurrentGame,
    pictures: &Rc<GamePicture>,
    preferences: &Preferences,
) {
    let dialog: NewGameDialog = glib::Object::builder().property("transient-for", parent).build();
    let (imp, setup) = (dialog.imp(), current.chosen());
    widgets::fit_dialog(&dialog, 420, 680);
    imp.models.get_or_init(|| (current.clone(), pictures.clone(), preferences.clone()));
    imp.goal.set_preview(true);
    imp.preview.bind(&imp.goal, preferences);
    dialog.offer_types(current.registry(), &setup);
    dialog.offer_sizes(&setup);
    dialog.offer_modes(current.registry(), setup.mode);
    dialog.change(|chosen| *chosen = setup);
    dialog.present();
}

#[gtk::template_callbacks]
impl NewGameDialog {
    /// Makes a handler that changes the setup by what its control shows.
    fn setter<Control>(
        &self,
        set: impl Fn(&mut Setup, &Control) + 'static,
    ) -> impl Fn(&Control) + 'static
    where
        Control: 'static,
    {
        clone!(
            #[weak(rename_to = dialog)]
            self,
            move |control: &Control| dialog.change(|setup| set(setup, control))
        )
    }

    fn offer_types(&self, registry: &Registry, setup: &Setup) {
        let types = &self.imp().types;
        for &game_type in registry.game_types() {
            let button = gtk::ToggleButton::with_label(&translate(&game_type.name()));
            button.set_group(types.first_child().and_downcast_ref::<gtk::ToggleButton>());
            button.set_active(game_type == setup.game_type);
            button.connect_clicked(self.setter(move |setup, _| setup.game_type = game_type));
            types.append(&button);
        }
    }

    fn offer_sizes(&self, setup: &Setup) {
        let imp = self.imp();
        for size in USUAL_SIDES.map(|side| Size::clamped(side, side)) {
            let button = gtk::ToggleButton::builder().label(i18n::size(size)).hexpand(true).build();
            button.connect_clicked(self.setter(move |setup, _| setup.size = size));
            imp.sizes.append(&button);
            imp.size_buttons.borrow_mut().push((size, button));
        }
        imp.width.connect_value_changed(self.setter(|setup, width: &gtk::SpinButton| {
            setup.size = Size::clamped(width.value() as u8, setup.size.height());
        }));
        imp.height.connect_value_changed(self.setter(|setup, height: &gtk::SpinButton| {
            setup.size = Size::clamped(setup.size.width(), height.value() as u8);
        }));
        let labels: gtk::StringList = Missing::ENTRIES.iter().map(|(.., label)| label()).collect();
        let selected = Missing::ENTRIES.iter().position(|(value, ..)| *value == setup.missing);
        imp.missing.set_model(Some(&labels));
        imp.missing.set_selected(selected.unwrap_or(0) as u32);
        imp.missing.connect_selected_notify(self.setter(|setup, row: &adw::ComboRow| {
            let entry = Missing::ENTRIES.get(row.selected() as usize);
            setup.missing = entry.map(|(value, ..)| *value).unwrap_or_default();
        }));
    }

    fn offer_modes(&self, registry: &Registry, chosen: Mode) {
        let imp = self.imp();
        let modes = registry.modes();
        let chosen_index = modes.iter().position(|mode| {
            *mode == chosen || mode.length().is_some() && chosen.length().is_some()
        });
        let mut first = None;
        for (index, &mode) in modes.iter().enumerate() {
            let summary = match mode.length() {
                Some(_) => tr!("Any number of puzzles on one clock"),
                None => translate(&mode.summary()),
            };
            let name = if mode.length().is_some() { mode.family_name() } else { mode.name() };
            let (row, radio) = preference_rows::radio(&translate(&name), &summary);
            radio.set_group(first.as_ref());
            radio.set_active(Some(index) == chosen_index);
            radio.connect_toggled(self.setter(move |setup, radio: &gtk::CheckButton| {
                setup.mode = if radio.is_active() { mode } else { setup.mode };
            }));
            imp.modes.add(&row);
            if index >= MODES_IN_SIGHT {
                let folded = imp.more_modes.bind_property("visible", &row, "visible");
                folded.invert_boolean().sync_create().build();
            }
            if index == MODES_IN_SIGHT {
                imp.more_modes.connect_activated(move |more| {
                    more.set_visible(false);
                    row.grab_focus();
                });
            }
            if let Some(length) = mode.length() {
                imp.length.set_value(chosen.length().unwrap_or(length).into());
                imp.modes.add(&*imp.length_row);
            }
            first.get_or_insert(radio);
        }
        imp.modes.add(&*imp.more_modes);
        imp.more_modes.set_visible(chosen_index < Some(MODES_IN_SIGHT));
    }

    /// Changes the setup, and brings the controls in line with it.
    fn change(&self, change: impl FnOnce(&mut Setup)) {
        let imp = self.imp();
        change(&mut imp.setup.borrow_mut());
        let Setup { game_type, size, mode, picture, .. } = imp.setup.borrow().clone();
        let [width, height] = [size.width(), size.height()].map(|side| side.min(LARGEST_PREVIEW));
        imp.goal.show_goal(Goal::new(game_type, Size::clamped(width, height)));
        imp.width.set_value(size.width().into());
        imp.height.set_value(size.height().into());
        for (usual, button) in imp.size_buttons.borrow().iter() {
            button.set_active(*usual == size);
        }
        imp.length_row.set_visible(mode.length().is_some());
        let built_in = BUILT_IN.iter().find(|built_in| Some(built_in.name) == picture.as_deref());
        imp.picture_row.set_subtitle(&match (built_in, picture) {
            (Some(built_in), _) => translate(&(built_in.title)()),
            (None, Some(_)) => tr!("One of your own"),
            (None, None) => ptr!("picture", "Numbers"),
        });
    }

    /// A number that is still being typed counts too.
    fn setup(&self) -> Setup {
        let imp = self.imp();
        [&imp.width, &imp.height, &imp.length].iter().for_each(|spinner| spinner.update());
        let setup = imp.setup.borrow().clone();
        let marathon = setup.mode.with_length(imp.length.value() as u32);
        Setup { mode: marathon.unwrap_or(setup.mode), ..setup }
    }

    #[template_callback]
    async fn choose_picture(self) {
        let Some((_, pictures, preferences)) = self.imp().models.get() else { return };
        let (setup, parent) = (self.setup(), self.transient_for());
        match picture_chooser::ask(self.upcast_ref(), pictures, preferences, &setup).await {
            Some(Picked::Kept(picture)) => self.change(|setup| setup.picture = picture),
            // A new photo is framed for this very board, so its game starts at once.
            Some(picked) => {
                self.close();
                let Some(parent) = parent else { return };
                picture_chooser::play(&parent, pictures, picked, setup).await;
            }
            None => {}
        }
    }

    #[template_callback]
    fn start(&self) {
        let setup = self.setup();
        self.close();
        self.imp().models.get().inspect(|(current, ..)| current.deal(setup));
    }
}
