//! The game page: counters, the board, a line for notices, and a few quiet buttons.

pub mod chooser;

mod arrangement;
mod controls;
mod counters;
mod goal_preview;
mod notice;
mod verdict;

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use counters::Counters;
use gtk::glib::{self, Properties, clone};
use notice::Notice;

use crate::figures;
use crate::model::GameModel;
use crate::ui::board::BoardView;
use crate::ui::window::Window;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "game_page.ui")]
    #[properties(wrapper_type = super::GamePage)]
    pub struct GamePage {
        /// Only the board and the clock show.
        #[property(get, set)]
        focus_view: Cell<bool>,

        #[template_child]
        pub counters: TemplateChild<Counters>,
        #[template_child]
        pub stage: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub paused_sign: TemplateChild<gtk::Box>,
        #[template_child]
        pub footer: TemplateChild<gtk::Box>,
        #[template_child]
        pub notice: TemplateChild<Notice>,
        #[template_child]
        pub blind_controls: TemplateChild<gtk::Box>,
        #[template_child]
        pub peek_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub chooser_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub chooser_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub goal_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub pause_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub leave_focus_view: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GamePage {
        const NAME: &str = "QuinzeGamePage";
        type Type = super::GamePage;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_css_name("gamepage");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for GamePage {
        fn dispose(&self) {
            self.dispose_template();
        }
    }

    impl WidgetImpl for GamePage {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let minimum = arrangement::minimum(self, orientation);
            (minimum, minimum, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            arrangement::allocate(self, width, height);
        }
    }
}

glib::wrapper! {
    pub struct GamePage(ObjectSubclass<imp::GamePage>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl GamePage {
    pub fn bind(&self, window: &Window) {
        let (imp, model) = (self.imp(), window.model());
        let board = model.game.board();
        imp.board.bind(&board, &model.preferences);
        imp.counters.bind(&model.game, &model.preferences);
        board.bind_property("paused", &*imp.paused_sign, "visible").sync_create().build();
        board.bind_property("blind", &*imp.blind_controls, "visible").sync_create().build();
        board.connect_replaced(clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.queue_allocate()
        ));
        model.game.connect_started(clone!(
            #[weak(rename_to = page)]
            self,
            move |game| page.name_board(game)
        ));
        self.name_board(&model.game);

        chooser::attach(&imp.chooser_button, model);
        goal_preview::attach(&imp.goal_button, model);
        self.return_focus_after(&imp.chooser_button);
        self.return_focus_after(&imp.goal_button);
        controls::install(self, window);
        verdict::install(&imp.notice, &imp.counters, model);
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    pub fn focus_board(&self) {
        self.board().grab_focus();
    }

    /// Once `button`'s popover closes, the keys play the game again.
    pub fn return_focus_after(&self, button: &gtk::MenuButton) {
        // The button has no `active` property on GTK 4.8, but the toggle inside it has.
        let Some(toggle) = button.first_child().and_downcast::<gtk::ToggleButton>() else {
            return;
        };
        toggle.connect_active_notify(clone!(
            #[weak(rename_to = page)]
            self,
            move |toggle| {
                if !toggle.is_active() && page.is_mapped() {
                    // GTK moves the focus itself right after this, so ours has to come later.
                    glib::idle_add_local_once(move || page.focus_board());
                }
            }
        ));
    }

    fn name_board(&self, game: &GameModel) {
        self.imp().chooser_label.set_label(&figures::board_name(&game.setup()));
    }
}
