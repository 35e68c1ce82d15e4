//! The main window: its size, its menu, its messages, and what pauses a game.

mod pages;
mod toasts;

use std::cell::OnceCell;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Board, Game, Setup};
use gtk::gio;
use gtk::glib::{self, clone};
pub use pages::Page;
use toasts::Toasts;

use super::actions::Action;
use super::pages::game::GamePage;
use super::{announce, dialogs, drops, picture, replay, widgets};
use crate::i18n::{self, translate};
use crate::model::{AppModel, TaskSlot, time};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct Window {
        #[template_child]
        pub header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub main_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub mode_menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub toast_overlay: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub pages: TemplateChild<adw::ViewStack>,
        #[template_child]
        pub game_page: TemplateChild<GamePage>,
        #[template_child]
        pub statistics_page: TemplateChild<adw::ViewStackPage>,
        #[template_child]
        pub switcher_bar: TemplateChild<adw::ViewSwitcherBar>,

        pub model: OnceCell<AppModel>,
        pub toasts: OnceCell<Rc<Toasts>>,
        pub shrinking: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "QuinzeWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}
    impl WindowImpl for Window {}
    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    pub fn new(application: &impl IsA<gtk::Application>, model: &AppModel) -> Self {
        let window: Self = glib::Object::builder().property("application", application).build();
        window.imp().model.get_or_init(|| model.clone());
        glib::spawn_future_local(window.clone().show_posts());
        window.restore_size();
        window.imp().game_page.bind(&window);
        window.set_up_pages();
        window.set_up_menu();
        window.pause_when_covered();
        model.dealer.on_abandoned(clone!(
            #[weak]
            window,
            move |game| window.offer_back(game)
        ));
        for install in [
            announce::install,
            drops::install,
            Self::install_history,
            picture::install,
            replay::install,
        ] {
            install(&window);
        }
        window
    }

    #[expect(clippy::expect_used, reason = "`new` sets the model before anything can ask for it")]
    pub fn model(&self) -> &AppModel {
        self.imp().model.get().expect("a window has a model")
    }

    async fn show_posts(self) {
        use crate::model::messages::Post;
        let mut offers = Vec::new();
        while let Some(post) = self.model().messages.next().await {
            match post {
                Post::Toast(text) => self.toast(&text),
                Post::Alert { heading, body } => self.alert(&heading, &body),
                Post::Offer(offer) => {
                    let toast = adw::Toast::builder()
                        .title(glib::markup_escape_text(&offer.text))
                        .button_label(&offer.button)
                        .priority(adw::ToastPriority::High)
                        .timeout(offer.seconds)
                        .build();
                    offers.push((Rc::downgrade(&offer), toast.downgrade()));
                    toast.connect_button_clicked(move |_| (offer.accept)());
                    self.toasts().add(toast);
                }
                Post::Withdraw(offer) => {
                    let shown =
                        offers.iter().filter(|(other, _)| other.as_ptr() == &raw const *offer);
                    shown
                        .filter_map(|(_, toast)| toast.upgrade())
                        .for_each(|toast| self.toasts().withdraw(&toast));
                }
            }
        }
    }

    pub fn game_page(&self) -> &GamePage {
        &self.imp().game_page
    }

    /// Starts a game of `setup` on the game page: from `position`, or else from a shuffle.
    pub fn play(&self, setup: Setup, position: Option<Board>) {
        let dealer = &self.model().dealer;
        match position {
            Some(position) => dealer
                .deal_position(setup, position)
                .unwrap_or_else(|error| self.toast(&translate(&error))),
            None => dealer.deal(setup),
        }
        self.show_page(Page::Game);
    }

    pub fn toasts(&self) -> &Rc<Toasts> {
        self.imp().toasts.get_or_init(|| Toasts::new(&self.imp().toast_overlay))
    }

    /// Shows a message in plain text.
    pub fn toast(&self, text: &str) {
        self.toasts().add_message(text);
    }

    /// Shows a message, in plain text, that is too long or too important for a toast.
    pub fn alert(&self, heading: &str, body: &str) {
        let dialog = adw::MessageDialog::new(Some(self), Some(heading), Some(body));
        dialog.add_response("close", &tr!("Close"));
        if self.is_visible() {
            return dialog.present();
        }
        let window = self.clone();
        glib::spawn_future_local(async move {
            widgets::question::until_active(&window).await;
            dialog.present();
        });
    }

    pub fn import(&self) -> dialogs::import::Import {
        let AppModel { history, filter, messages, .. } = self.model();
        dialogs::import::Import::new(self, history, filter, messages)
    }

    fn install_history(&self) {
        let AppModel { history, filter, messages, game, .. } = self.model();
        self.import().install(self);
        dialogs::recovery::install(&self.import());
        dialogs::export::install(self, history, messages);
        if let Some(column) = self.content().and_downcast::<gtk::Box>() {
            column
                .insert_child_after(&widgets::history_bars(history), Some(&*self.imp().header_bar));
        }

        let show_replay = gio::ActionEntry::builder("show-replay")
            .parameter_type(Some(glib::VariantTy::INT64))
            .activate(|window: &Self, _, id| {
                let id = store::SolveId(id.and_then(glib::Variant::get).unwrap_or_default());
                glib::spawn_future_local(window.clone().show_replay(id));
            });
        self.add_action_entries([show_replay.build()]);

        // Coming from the game, the pages show its category. Between them, they keep the player's.
        let filter = filter.clone();
        let follow = clone!(
            #[weak]
            game,
            move || filter.set_category(game.setup().category())
        );
        follow();
        self.game_page().connect_map(clone!(
            #[strong]
            follow,
            move |_| follow()
        ));
        game.connect_started(move |_| follow());
    }

    async fn show_replay(self, id: store::SolveId) {
        let AppModel { history, messages, registry, .. } = self.model().clone();
        let found = history.read(move |store| store.solve(id, &registry)).await;
        if let Some(stored) = messages.or_report(found).flatten() {
            replay::open(&self, &stored.into());
        }
    }

    pub fn remember_size(&self) {
        let (width, height) = self.default_size();
        let preferences = &self.model().preferences;
        preferences.store("window-width", width.clamp(100, 32767));
        preferences.store("window-height", height.clamp(100, 32767));
        preferences.store("window-maximized", self.is_maximized());
    }

    fn restore_size(&self) {
        let preferences = &self.model().preferences;
        self.set_default_size(preferences.int("window-width"), preferences.int("window-height"));
        self.set_maximized(preferences.boolean("window-maximized"));
        // Quitting, rather than destroying the window, leaves its state for the shutdown to read.
        self.connect_close_request(|window| {
            Action::Quit.activate(window);
            glib::Propagation::Stop
        });
    }

    fn set_up_menu(&self) {
        let model = self.model();
        self.add_action(&model.preferences.create_action("mode"));
        for mode in model.registry.modes() {
            self.imp()
                .mode_menu
                .append(Some(&translate(&mode.name())), Some(&format!("win.mode::{}", mode.id())));
        }
        widgets::set_menu_lazily(&self.imp().menu_button, &self.imp().main_menu);
        Action::Preferences.install(self, dialogs::preferences::present);
        Action::Shortcuts.install(self, |window| {
            dialogs::shortcuts::present(window, &window.model().preferences)
        });
        Action::Lesson.install(self, dialogs::lesson::present);
        Action::About.install(self, dialogs::about::present);
        self.game_page().return_focus_after(&self.imp().menu_button);
    }

    fn pause_when_covered(&self) {
        self.connect_is_active_notify(|window| {
            if !window.is_active() && window.model().preferences.boolean("pause-on-focus-loss") {
                window.pause();
            }
        });
        // Every dialog is a new top-level window.
        gtk::Window::toplevels().connect_items_changed(clone!(
            #[weak(rename_to = window)]
            self,
            move |_, _, _, added| {
                if added > 0 {
                    window.pause();
                }
            }
        ));
    }

    /// Call this before opening a dialog that is not one of GTK's windows, such as a portal's.
    pub fn pause(&self) {
        self.model().game.pause(time::now());
    }

    fn offer_back(&self, game: Game) {
        let elapsed = i18n::time(game.elapsed(time::now()), self.model().preferences.time_format());
        let toast = adw::Toast::builder()
            .title(tr!("Game left at {time}", time = elapsed))
            .button_label(tr!("Bring Back"))
            .priority(adw::ToastPriority::High)
            .timeout(15)
            .build();
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                window.model().dealer.play(game.clone());
                window.show_page(Page::Game);
                window.game_page().focus_board();
            }
        ));
        self.toasts().add(toast);
    }
}
