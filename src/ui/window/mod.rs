//! The main window. It puts the pages and dialogs together, and only the application imports it.
//!
//! This file builds the window. Each of its other jobs has a file of its own in this folder.

mod clipboard;
mod dialogs;
mod drops;
mod focus_view;
mod game_actions;
mod help;
mod layers;
mod learning;
mod pages;
mod panel_room;
mod puzzles;
mod replays;
mod toasts;
mod visibility;

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, Properties};

use self::layers::Layers;
use super::actions::Action;
use super::pages::game::GamePage;
use super::pages::practice::PracticePage;
use super::widgets;
use crate::model::{AppModel, GameModel, TaskSlot, key};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "window.ui")]
    #[properties(wrapper_type = super::Window)]
    pub struct Window {
        /// A replay or a drill covers the pages.
        #[property(get, set)]
        covered: Cell<bool>,
        /// Only the board and the clock show.
        #[property(get, set)]
        focus_view: Cell<bool>,

        #[template_child]
        pub bars: TemplateChild<gtk::Box>,
        #[template_child]
        pub daily_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub daily_dot: TemplateChild<adw::Bin>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub main_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub switcher: TemplateChild<adw::ViewSwitcherTitle>,
        #[template_child]
        pub switcher_bar: TemplateChild<adw::ViewSwitcherBar>,
        #[template_child]
        pub toast_overlay: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub stack: TemplateChild<gtk::Stack>,
        #[template_child]
        pub pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub statistics_page: TemplateChild<adw::ViewStackPage>,

        pub model: OnceCell<AppModel>,
        pub game_page: OnceCell<GamePage>,
        pub practice_page: OnceCell<PracticePage>,
        pub layers: OnceCell<Layers>,
        /// Waits while the window shrinks back from full screen.
        pub shrinking: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "QuinzeWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}

    impl WindowImpl for Window {
        /// Quitting, rather than destroying the window, leaves its size for the shutdown to read.
        fn close_request(&self) -> glib::Propagation {
            Action::Quit.activate(&*self.obj());
            glib::Propagation::Stop
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

#[gtk::template_callbacks]
impl Window {
    pub fn new(application: &impl IsA<gtk::Application>, model: &AppModel) -> Self {
        let preferences = &model.preferences;
        let window: Self = glib::Object::builder()
            .property("application", application)
            .property("default-width", preferences.get(key::WINDOW_WIDTH))
            .property("default-height", preferences.get(key::WINDOW_HEIGHT))
            .property("maximized", preferences.get(key::WINDOW_MAXIMIZED))
            .build();
        let imp = window.imp();
        imp.model.get_or_init(|| model.clone());

        let game_page = window.game_page();
        imp.bars.append(&widgets::history_bars(&model.history));
        let free_room = game_page.free_room();
        toasts::show_messages(&imp.toast_overlay, &free_room, &model.notice, &model.messages);
        widgets::set_menu_lazily(&imp.menu_button, &imp.main_menu);
        widgets::return_focus_after(&imp.menu_button, game_page.board());

        window.install_dialogs();
        window.install_game_actions();
        window.install_help();
        window.install_replays();
        window.install_learning();
        window.install_puzzles();
        window.install_focus_view();
        window.install_pages();
        window.install_panel_room();
        window.install_visibility();
        window.install_ways_back();
        window.mark_waiting_daily();
        window.title_changed();
        window
    }

    pub fn remember_size(&self) {
        let preferences = &self.model().preferences;
        let (width, height) = self.default_size();
        preferences.set(key::WINDOW_WIDTH, width.clamp(100, 32767));
        preferences.set(key::WINDOW_HEIGHT, height.clamp(100, 32767));
        preferences.set(key::WINDOW_MAXIMIZED, self.is_maximized());
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn model(&self) -> &AppModel {
        self.imp().model.get().expect("a window has its models")
    }

    fn game(&self) -> GameModel {
        self.model().current.game()
    }

    fn game_page(&self) -> &GamePage {
        self.imp().game_page.get_or_init(|| {
            let AppModel { current, notice, preferences, session, .. } = self.model();
            let page = GamePage::new(current, notice, preferences);
            page.set_session_panel(&widgets::SessionPanel::new(session));
            self.bind_property("focus-view", &page, "focus-view").build();
            page
        })
    }

    fn layers(&self) -> &Layers {
        let imp = self.imp();
        imp.layers.get_or_init(|| Layers::new(&imp.bars, &imp.stack))
    }

    /// Lays `page` over whatever shows, until the player goes back.
    fn cover(&self, page: &impl IsA<gtk::Widget>, header_bar: &adw::HeaderBar) {
        self.layers().push(page, header_bar);
        self.set_covered(true);
    }

    fn go_back(&self) {
        self.layers().pop();
        self.set_covered(!self.layers().is_empty());
    }

    /// Closes every page that covers the main ones.
    fn uncover(&self) {
        while self.covered() {
            self.go_back();
        }
    }

    /// Esc closes whatever is on top, unless a widget there has a use for the key.
    fn install_ways_back(&self) {
        Action::Back.install(self, Self::go_back);

        let close_top = gtk::CallbackAction::new(|window, _| {
            match window.downcast_ref::<Self>() {
                Some(window) if window.covered() => window.go_back(),
                Some(window) if window.focus_view() => window.leave_focus_view(),
                _ => return glib::Propagation::Proceed,
            }
            glib::Propagation::Stop
        });
        let escape = gtk::ShortcutTrigger::parse_string("Escape");
        let controller = gtk::ShortcutController::new();
        controller.add_shortcut(gtk::Shortcut::new(escape, Some(close_top)));
        self.add_controller(controller);
    }

    /// Puts a dot on the calendar while today's puzzle is waiting, and says so in its tooltip.
    fn mark_waiting_daily(&self) {
        let imp = self.imp();
        let daily = &self.model().daily;
        daily.bind_property("is-waiting", &*imp.daily_dot, "visible").sync_create().build();

        let tooltip = |_: &glib::Binding, is_waiting: bool| {
            Some(if is_waiting {
                tr!("Today’s puzzle is waiting")
            } else {
                ptr!("mode", "Daily Puzzle")
            })
        };
        let binding = daily.bind_property("is-waiting", &*imp.daily_button, "tooltip-text");
        binding.transform_to(tooltip).sync_create().build();
    }

    /// Moves the view switcher to the bottom when the header bar has no room for it.
    ///
    /// The title changes during an allocation, when the bottom bar has been measured already.
    /// Without animations, revealing that bar at once would give it a negative height.
    #[template_callback]
    fn title_changed(&self) {
        let title = self.imp().switcher.get();
        let bar = self.imp().switcher_bar.get();
        glib::idle_add_local_once(move || bar.set_reveal(title.is_title_visible()));
    }

    #[template_callback(function)]
    fn shows_own_bars(focus_view: bool, covered: bool) -> bool {
        !focus_view && !covered
    }
}
