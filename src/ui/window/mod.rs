//! The main window. It puts the pages and dialogs together, and only the application imports it.

mod clipboard;
mod drops;
mod help;
mod layers;
mod toasts;

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, Properties, clone};

use self::layers::Layers;
use super::actions::Action;
use super::dialogs::import::Import;
use super::pages::drill::DrillPage;
use super::pages::game::GamePage;
use super::pages::records::RecordsPage;
use super::pages::replay::{self, ReplayPage};
use super::pages::statistics::StatisticsPage;
use super::{dialogs, widgets};
use crate::model::learn::drill::Drill;
use crate::model::replay::Timeline;
use crate::model::results::overview::Overview;
use crate::model::results::records::{Deletions, Records};
use crate::model::results::scoreboard::Scoreboard;
use crate::model::results::statistics::Statistics;
use crate::model::{AppModel, GameModel, Notice, TaskSlot, key};

const GAME: &str = "game";
const RECORDS: &str = "records";
const STATISTICS: &str = "statistics";
const SHRINKING_TIME: Duration = Duration::from_millis(300);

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

        pub parts: OnceCell<(AppModel, GamePage)>,
        pub drill: OnceCell<(Drill, DrillPage)>,
        pub layers: OnceCell<Layers>,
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
        let AppModel { preferences, messages, history, filter, current, pictures, .. } = model;
        let window: Self = glib::Object::builder()
            .property("application", application)
            .property("default-width", preferences.get(key::WINDOW_WIDTH))
            .property("default-height", preferences.get(key::WINDOW_HEIGHT))
            .property("maximized", preferences.get(key::WINDOW_MAXIMIZED))
            .build();
        let notice = Notice::new(current, &model.guide, &model.daily, preferences);
        let (imp, game_page) = (window.imp(), GamePage::new(current, &notice, preferences));
        game_page.set_session_panel(&widgets::SessionPanel::new(&model.session));
        imp.parts.get_or_init(|| (model.clone(), game_page.clone()));
        window.bind_property("focus-view", &game_page, "focus-view").build();
        widgets::return_focus_after(&imp.menu_button, game_page.board());
        imp.bars.append(&widgets::history_bars(history));
        toasts::show_messages(&imp.toast_overlay, &game_page.free_room(), messages);

        let import = Import::new(&window, history, filter, messages);
        import.install(&window);
        dialogs::recovery::install(&import);
        dialogs::export::install(&window, history, messages);
        drops::install(&window, pictures, import, messages);
        window.install_game_actions();
        window.install_page_actions();
        window.install_menu();
        window.follow_game();
        window.page_changed();
        window.title_changed();
        window
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets them")]
    fn parts(&self) -> &(AppModel, GamePage) {
        self.imp().parts.get().expect("a window has its models")
    }

    fn model(&self) -> &AppModel {
        &self.parts().0
    }

    fn game_page(&self) -> &GamePage {
        &self.parts().1
    }

    pub fn remember_size(&self) {
        let ((width, height), preferences) = (self.default_size(), &self.model().preferences);
        preferences.set(key::WINDOW_WIDTH, width.clamp(100, 32767));
        preferences.set(key::WINDOW_HEIGHT, height.clamp(100, 32767));
        preferences.set(key::WINDOW_MAXIMIZED, self.is_maximized());
    }

    /// Each page is built on its first visit, so that start-up pays only for the game.
    fn build_page(&self, name: &str) -> gtk::Widget {
        let AppModel { history, filter, preferences, messages, session, .. } = self.model();
        let overview = || Overview::new(history, filter, preferences);
        match name {
            RECORDS => {
                let records = Records::new(history, filter, preferences);
                let bests =
                    Scoreboard::new(history, filter, preferences, messages, store::Scope::AllTime);
                RecordsPage::new(&records, Deletions::new(history, messages), &overview(), &bests)
                    .upcast()
            }
            STATISTICS => {
                let statistics = Statistics::new(history, filter, preferences, messages);
                StatisticsPage::new(&statistics, &overview(), session).upcast()
            }
            _ => self.game_page().clone().upcast(),
        }
    }

    fn show_page(&self, name: &str) {
        self.uncover();
        self.imp().pages.set_visible_child_name(name);
    }

    fn page_changed(&self) {
        let (pages, AppModel { current, filter, .. }) = (&self.imp().pages, self.model());
        let holder = pages.visible_child().and_downcast::<adw::Bin>();
        let Some((name, holder)) = pages.visible_child_name().zip(holder) else { return };
        if holder.child().is_none() {
            holder.set_child(Some(&self.build_page(&name)));
        }
        if name == GAME {
            // The other pages open on the game's category, and then keep the player's choice.
            filter.set_category(current.game().setup().category());
            self.game_page().board().grab_focus();
            return;
        }
        current.game().pause();
        self.switch_focus_view(false);
        // Unless the player is on the view switcher, the focus has just lost its place.
        let focus = GtkWindowExt::focus(self).filter(|focus| focus.is_mapped());
        let switcher = focus.and_then(|focus| focus.ancestor(adw::ViewSwitcher::static_type()));
        if switcher.is_none() && holder.focus_child().is_none() {
            holder.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn replay_models(&self) -> replay::Models<'_> {
        let AppModel { current, preferences, messages, solver, pictures, .. } = self.model();
        replay::Models { current, preferences, messages, solver, library: &pictures.library }
    }

    fn watch(&self, timeline: Option<Timeline>) {
        if let Some(timeline) = timeline {
            self.open_replay(&ReplayPage::of_timeline(timeline, self.replay_models()));
        }
    }

    async fn watch_stored(self, id: store::SolveId) {
        let AppModel { history, messages, .. } = self.model().clone();
        let found = history.read(move |store| store.solve(id)).await;
        self.watch(messages.or_report(found).flatten().and_then(|it| Timeline::of_solve(&it)));
    }

    fn layers(&self) -> &Layers {
        self.imp().layers.get_or_init(|| Layers::new(&self.imp().bars, &self.imp().stack))
    }

    fn cover(&self, page: &impl IsA<gtk::Widget>, header_bar: &adw::HeaderBar) {
        self.game().pause();
        self.layers().push(page, header_bar);
        self.set_covered(true);
    }

    fn go_back(&self) {
        self.layers().pop();
        self.set_covered(!self.layers().is_empty());
    }

    fn uncover(&self) {
        while self.covered() {
            self.go_back();
        }
    }

    fn open_replay(&self, page: &ReplayPage) {
        self.uncover();
        self.cover(page, page.header_bar());
        page.focus_first();
    }

    fn open_drill(&self, start: impl FnOnce(&Drill)) {
        let (drill, page) = self.imp().drill.get_or_init(|| {
            let drill = self.model().new_drill();
            (drill.clone(), DrillPage::new(&drill, &self.model().preferences))
        });
        self.uncover();
        self.cover(page, page.header_bar());
        start(drill);
        page.fill_menu(drill);
        page.board().grab_focus();
    }

    fn watch_optimum(&self) {
        if let Some(optimum) = self.imp().drill.get().and_then(|(drill, _)| drill.optimum()) {
            let page = ReplayPage::of_moves(optimum, self.replay_models());
            self.cover(&page, page.header_bar());
            page.focus_first();
        }
    }

    /// Each action is enabled by a property of a model, and only while nothing covers the game.
    fn install_game_actions(&self) {
        let current = self.model().current.clone();
        let game = current.game();
        let enable = |action: gio::SimpleAction, enabled: Option<gtk::PropertyExpression>| {
            let enabled =
                enabled.map_or(gtk::ConstantExpression::new(true).upcast(), |it| it.upcast());
            let inputs: [gtk::Expression; 2] =
                [enabled, self.property_expression_weak("covered").upcast()];
            let both = glib::closure!(|_: Option<glib::Object>, enabled: bool, covered: bool| {
                enabled && !covered
            });
            let expression = gtk::ClosureExpression::new::<bool>(inputs, both);
            expression.bind(&action, "enabled", glib::Object::NONE);
        };
        let install =
            |action: Action, enabled, run: fn(&Self)| enable(action.install(self, run), enabled);
        let when = |property| Some(game.property_expression_weak(property));
        let after_a_game = || Some(current.property_expression_weak("has-result"));
        Action::NewGame.install(self, |window| window.model().current.new_game());
        install(Action::Restart, None, |window| window.model().current.same_shuffle_again());
        install(Action::Goal, None, |window| {
            let preferences = &window.model().preferences;
            preferences.set(key::SHOW_GOAL, !preferences.get(key::SHOW_GOAL));
        });
        install(Action::Pause, when("can-pause"), |window| window.game().toggle_pause());
        install(Action::Check, when("can-check"), |window| {
            window.game().check(window.game().now())
        });
        install(Action::Undo, when("can-undo"), |window| window.game().undo(window.game().now()));
        install(Action::Hint, when("can-hint"), |window| {
            if window.game_page().is_mapped() {
                help::offer(window, &window.model().guide, |window| window.model().guide.hint());
            }
        });
        enable(help::install_guide(self, &self.model().guide), None);
        install(Action::ShowSolution, when("can-show-solution"), |window| {
            help::offer(window, &window.model().guide, |window| {
                window.open_replay(&ReplayPage::of_solution(window.replay_models()));
            });
        });
        install(Action::ReplayLast, after_a_game(), |window| window.watch(window.last_timeline()));
        install(Action::CopyPosition, when("can-copy"), |window| {
            if !clipboard::left_to_entry(window, "clipboard.copy") {
                window.copy(Some(window.game().position_to_copy()));
            }
        });
        install(Action::CopySolution, after_a_game(), |window| {
            window.copy(window.last_timeline().map(|last| last.solution_at(last.end())));
        });
        install(Action::CopyLink, after_a_game(), |window| {
            window.copy(window.last_timeline().map(|last| last.link()));
        });
        Action::CopyDailyResult
            .install(self, |window| window.copy(window.model().daily.result_to_copy()));
        install(Action::Paste, None, |window| {
            if !clipboard::left_to_entry(window, "clipboard.paste") {
                let window = window.clone();
                glib::spawn_future_local(async move {
                    window.watch(clipboard::paste(window.upcast_ref(), window.model()).await);
                });
            }
        });
    }

    fn game(&self) -> GameModel {
        self.model().current.game()
    }

    fn last_timeline(&self) -> Option<Timeline> {
        Timeline::of_solve(&*self.model().current.last_solve()?)
    }

    fn copy(&self, text: Option<String>) {
        if let Some(text) = text {
            self.clipboard().set_text(&text);
            self.model().messages.toast(&tr!("Copied"));
        }
    }

    fn install_page_actions(&self) {
        let (imp, preferences) = (self.imp(), &self.model().preferences);
        Action::GamePage.install(self, |window| window.show_page(GAME));
        Action::RecordsPage.install(self, |window| window.show_page(RECORDS));
        let statistics =
            Action::StatisticsPage.install(self, |window| window.show_page(STATISTICS));
        preferences.bind(key::STATISTICS, &statistics, "enabled").get().build();
        preferences.bind(key::STATISTICS, &*imp.statistics_page, "visible").get().build();
        Action::Back.install(self, Self::go_back);
        Action::Lesson.install(self, |window| window.open_drill(Drill::start_course));
        Action::WatchOptimum.install(self, Self::watch_optimum);
        Action::FocusView.install(self, |window| window.switch_focus_view(!window.focus_view()));
        let show_replay = gio::ActionEntry::builder("show-replay")
            .parameter_type(Some(glib::VariantTy::INT64))
            .activate(|window: &Self, _, id| {
                let id = store::SolveId(id.and_then(glib::Variant::get).unwrap_or_default());
                glib::spawn_future_local(window.clone().watch_stored(id));
            });
        let drill = gio::ActionEntry::builder("drill")
            .parameter_type(Some(glib::VariantTy::STRING))
            .activate(|window: &Self, _, stage| {
                let stage = stage.and_then(glib::Variant::str).unwrap_or_default();
                let size = window.model().filter.category().size;
                window.open_drill(|drill| drill.start_stage(stage, size));
            });
        self.add_action_entries([show_replay.build(), drill.build()]);
        imp.pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.page_changed()
        ));
    }

    fn install_menu(&self) {
        let imp = self.imp();
        // No menu has this action, but other programs may use it.
        self.add_action(&self.model().preferences.action(key::MODE));
        widgets::set_menu_lazily(&imp.menu_button, &imp.main_menu);
        let open = |action: Action, present: fn(&gtk::Window, &AppModel)| {
            action.install(self, move |window| present(window.upcast_ref(), window.model()));
        };
        open(Action::Preferences, |parent, model| {
            dialogs::preferences::present(parent, &model.preferences);
        });
        open(Action::ChoosePicture, |parent, model| {
            let (pictures, preferences) = (model.pictures.clone(), model.preferences.clone());
            glib::spawn_future_local(dialogs::picture_chooser::present(
                parent.clone(),
                pictures,
                preferences,
                model.current.chosen(),
            ));
        });
        open(Action::ChooseGame, |parent, model| {
            dialogs::new_game::present(parent, &model.current, &model.pictures, &model.preferences);
        });
        open(Action::Daily, |parent, model| dialogs::daily::present(parent, &model.daily));
        open(Action::Shortcuts, |parent, model| {
            dialogs::shortcuts::present(parent, &model.preferences)
        });
        open(Action::SetUpPuzzle, |parent, model| {
            dialogs::position_editor::present(parent, &model.current, &model.guide);
        });
        open(Action::About, |parent, _| dialogs::about::present(parent));
    }

    /// Shows each game that the player asks for, and pauses it when something covers it.
    fn follow_game(&self) {
        let AppModel { current, filter, .. } = self.model().clone();
        current.game().connect_started(move |game| filter.set_category(game.setup().category()));
        current.connect_requested(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                window.show_page(GAME);
                window.game_page().board().grab_focus();
            }
        ));
        self.connect_is_active_notify(|window| {
            if !window.is_active() && window.model().preferences.get(key::PAUSE_ON_FOCUS_LOSS) {
                window.game().pause();
            }
        });
        // Every dialog is a new top-level window.
        gtk::Window::toplevels().connect_items_changed(move |_, _, _, added| {
            if added > 0 {
                current.game().pause();
            }
        });
    }

    fn switch_focus_view(&self, on: bool) {
        if on == self.focus_view() {
            return;
        }
        self.set_focus_view(on);
        self.set_fullscreened(on);
        if on {
            self.show_page(GAME);
            self.game_page().board().grab_focus();
        } else {
            self.withhold_menu_key();
        }
    }

    #[template_callback]
    fn fullscreen_changed(&self) {
        if !self.is_fullscreen() {
            self.set_focus_view(false);
            self.withhold_menu_key();
        }
    }

    /// On X11 the window moves before it shrinks. Meanwhile the menu button is off the screen, and
    /// F10 would raise a critical in GTK.
    fn withhold_menu_key(&self) {
        let button = self.imp().menu_button.get();
        button.set_primary(false);
        self.imp().shrinking.start(async move {
            glib::timeout_future_with_priority(glib::Priority::LOW, SHRINKING_TIME).await;
            button.set_primary(true);
        });
    }

    /// The title changes during an allocation, when the bar has been measured already. Without
    /// animations, revealing it at once would give it a negative height.
    #[template_callback]
    fn title_changed(&self) {
        let (title, bar) = (self.imp().switcher.get(), self.imp().switcher_bar.get());
        glib::idle_add_local_once(move || bar.set_reveal(title.is_title_visible()));
    }

    #[template_callback(function)]
    fn shows_own_bars(focus_view: bool, covered: bool) -> bool {
        !focus_view && !covered
    }
}
