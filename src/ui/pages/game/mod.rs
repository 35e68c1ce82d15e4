//! The game page: counters, the board, a line for notices, and a few quiet buttons.

mod arrangement;
mod goal;
mod notice_view;
mod speech;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use arrangement::Arrangement;
use gtk::gdk::{self, EventType};
use gtk::glib::{self, Propagation, Properties, clone};
use notice_view::NoticeView;

use crate::model::preferences::keymap::Command;
use crate::model::{Counters, CurrentGame, GameModel, Notice, Preferences};
use crate::ui::actions::Action;
use crate::ui::board::{BoardView, gestures, keys, scrolling};
use crate::ui::widgets::{Panes, SessionPanel};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "game_page.ui")]
    #[properties(wrapper_type = super::GamePage)]
    pub struct GamePage {
        #[property(get, construct_only)]
        game: RefCell<Option<GameModel>>,
        #[property(get, construct_only)]
        counters: RefCell<Option<Counters>>,
        #[property(get, construct_only)]
        notice: RefCell<Option<Notice>>,
        /// Only the board and the clock show.
        #[property(get, set)]
        focus_view: Cell<bool>,

        #[template_child]
        pub arrangement: TemplateChild<Arrangement>,
        #[template_child]
        pub top: TemplateChild<gtk::Stack>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub peek_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub notice_view: TemplateChild<NoticeView>,
        #[template_child]
        pub goal_button: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub panes: TemplateChild<Panes>,
        #[template_child]
        pub session_panel: TemplateChild<adw::Bin>,
        #[template_child]
        pub goal_panel: TemplateChild<adw::Bin>,
        #[template_child]
        pub goal_thumbnail: TemplateChild<adw::Bin>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GamePage {
        const NAME: &str = "QuinzeGamePage";
        type Type = super::GamePage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for GamePage {}
    impl WidgetImpl for GamePage {}
    impl BinImpl for GamePage {}
}

glib::wrapper! {
    pub struct GamePage(ObjectSubclass<imp::GamePage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl GamePage {
    pub fn new(current: &CurrentGame, notice: &Notice, preferences: &Preferences) -> Self {
        let game = current.game();
        let counters = Counters::new(current, preferences);
        let page: Self = glib::Object::builder()
            .property("game", &game)
            .property("counters", &counters)
            .property("notice", notice)
            .build();
        let imp = page.imp();
        page.bind_property("focus-view", &counters, "minimal").build();
        page.bind_property("focus-view", notice, "minimal").build();
        notice
            .bind_property("has-result", &*imp.top, "visible-child-name")
            .transform_to(|_, has_result: bool| {
                Some(if has_result { "result" } else { "counters" })
            })
            .build();

        imp.board.bind(&game.board(), preferences);
        scrolling::attach(&imp.board, &game.board(), preferences);
        let arrangement = imp.arrangement.get();
        game.board().connect_replaced(move |_| arrangement.queue_allocate());

        let parts = goal::Parts {
            button: imp.goal_button.get(),
            panes: imp.panes.get(),
            panel: imp.goal_panel.get(),
            thumbnail: imp.goal_thumbnail.get(),
        };
        goal::attach(parts, &game, preferences);
        speech::attach(&imp.board, &game, notice, preferences);

        page.attach_input(current, preferences);
        page
    }

    fn attach_input(&self, current: &CurrentGame, preferences: &Preferences) {
        let game = current.game();
        let board = self.board();

        let on_click_when_over = clone!(
            #[strong]
            current,
            move |now| current.click_for_next(now)
        );
        gestures::attach(board, &game, preferences, on_click_when_over);

        let on_command = clone!(
            #[strong]
            current,
            #[strong]
            board,
            move |command| run(command, &current, &board)
        );
        keys::attach(board, &game, preferences, on_command);
        hold_to_peek(&self.imp().peek_button, &game);
    }

    /// Shows `panel` beside the board while it is visible, except in the focus view.
    pub fn set_session_panel(&self, panel: &SessionPanel) {
        let holder = &*self.imp().session_panel;
        holder.set_child(Some(panel));
        let inputs = [
            panel.property_expression_weak("visible"),
            self.property_expression_weak("focus-view"),
        ];
        let shows = glib::closure!(|_: Option<glib::Object>, wanted: bool, focus_view: bool| {
            wanted && !focus_view
        });
        gtk::ClosureExpression::new::<bool>(inputs, shows).bind(
            holder,
            "visible",
            glib::Object::NONE,
        );
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    /// Nothing that the game needs lies here, so toasts may.
    pub fn free_room(&self) -> gtk::Widget {
        self.imp().notice_view.get().upcast()
    }

    #[template_callback(function)]
    fn is_set(text: &str) -> bool {
        !text.is_empty()
    }

    #[template_callback(function)]
    fn either(first: bool, second: bool) -> bool {
        first || second
    }

    #[template_callback(function)]
    fn until_over(is_wanted: bool, is_over: bool) -> bool {
        is_wanted && !is_over
    }

    #[template_callback(function)]
    fn result_classes(is_won: bool) -> Vec<String> {
        vec![if is_won { "won" } else { "lost" }.to_owned()]
    }

    #[template_callback(function)]
    fn next_name(shows_finished_picture: bool) -> String {
        if shows_finished_picture { tr!("Next Picture") } else { ptr!("command", "New Game") }
    }

    #[template_callback(function)]
    fn pause_sign(clock_runs_on: bool) -> String {
        if clock_runs_on { tr!("The clock runs on") } else { tr!("Paused") }
    }

    /// The figures make room for the goal.
    #[template_callback(function)]
    fn counters_classes(has_goal: bool) -> Vec<String> {
        let mut classes = vec!["counters".to_owned()];
        if has_goal {
            classes.push("with-goal".to_owned());
        }
        classes
    }

    #[template_callback(function)]
    fn pause_icon(paused: bool) -> &'static str {
        if paused { "media-playback-start-symbolic" } else { "media-playback-pause-symbolic" }
    }

    #[template_callback(function)]
    fn pause_name(paused: bool) -> String {
        if paused { ptr!("command", "Resume") } else { ptr!("command", "Pause") }
    }

    /// A template cannot bind an accessible name.
    #[template_callback]
    fn name_after_tooltip(button: &gtk::Button) {
        let name = button.tooltip_text().unwrap_or_default();
        button.update_property(&[gtk::accessible::Property::Label(&name)]);
    }
}

/// Runs the commands that need more than the game itself.
fn run(command: Command, current: &CurrentGame, origin: &BoardView) -> Propagation {
    let now = current.game().now();
    match command {
        Command::NewGame => current.check_or_deal(now),
        // Once there is nothing to check, Enter presses the main button.
        Command::Check if current.is_ready_for_next(now) => Action::Next.activate(origin),
        Command::Restart => Action::Restart.activate(origin),
        Command::Pause if current.game().can_pause() => Action::Pause.activate(origin),
        Command::Goal => Action::Goal.activate(origin),
        Command::Hint => Action::Hint.activate(origin),
        Command::LargerBoard => current.resize(1),
        Command::SmallerBoard => current.resize(-1),
        _ => return Propagation::Proceed,
    }
    Propagation::Stop
}

/// Reads raw events, so that the hold lasts while other fingers play.
fn hold_to_peek(button: &gtk::Button, game: &GameModel) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let pressed = game.clone();
    controller.connect_event(move |_, event| {
        let is_space = event.downcast_ref().map(gdk::KeyEvent::keyval) == Some(gdk::Key::space);
        match event.event_type() {
            EventType::ButtonPress | EventType::TouchBegin => pressed.set_peeking(true),
            EventType::KeyPress if is_space => pressed.set_peeking(true),
            EventType::KeyRelease if is_space => pressed.set_peeking(false),
            EventType::ButtonRelease
            | EventType::TouchEnd
            | EventType::TouchCancel
            | EventType::GrabBroken => pressed.set_peeking(false),
            _ => {}
        }
        Propagation::Proceed
    });
    button.add_controller(controller);

    // The release of Space would go to whatever has the focus next.
    let game = game.clone();
    button.connect_has_focus_notify(move |_| game.set_peeking(false));
}
