//! The game page: counters, the board, a line for notices, and a few quiet buttons.

mod arrangement;
mod chooser;
mod goal_preview;
mod speech;

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use arrangement::Arrangement;
use gtk::gdk::{self, EventType};
use gtk::glib::{self, Propagation, Properties, clone};

use crate::model::keymap::Command;
use crate::model::{Counters, CurrentGame, GameModel, Notice, Preferences};
use crate::ui::actions::Action;
use crate::ui::board::{BoardView, gestures, keys, scrolling};
use crate::ui::widgets::Panes;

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
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub peek_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub chooser_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub goal_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub leave_focus_view: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GamePage {
        const NAME: &str = "QuinzeGamePage";
        type Type = super::GamePage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Panes::ensure_type();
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
    pub fn new(current: &CurrentGame, preferences: &Preferences) -> Self {
        let game = current.game();
        let (counters, notice) =
            (Counters::new(current, preferences), Notice::new(current, preferences));
        let page: Self = glib::Object::builder()
            .property("game", &game)
            .property("counters", &counters)
            .property("notice", &notice)
            .build();
        let imp = page.imp();
        page.bind_property("focus-view", &counters, "minimal").build();
        imp.board.bind(&game.board(), preferences);
        scrolling::attach(&imp.board, &game.board(), preferences);
        let arrangement = imp.arrangement.get();
        game.board().connect_replaced(move |_| arrangement.queue_allocate());

        chooser::attach(&imp.chooser_button, current, preferences);
        goal_preview::attach(&imp.goal_button, &game.board(), preferences);
        page.return_focus_after(&imp.chooser_button);
        page.return_focus_after(&imp.goal_button);
        speech::attach(&imp.board, &game, &notice, preferences);

        let (clicked, typed, board) = (current.clone(), current.clone(), imp.board.get());
        gestures::attach(&imp.board, &game, preferences, move |now| clicked.click_for_next(now));
        keys::attach(&imp.board, &game, preferences, move |command| run(command, &typed, &board));
        hold_to_peek(&imp.peek_button, &game);
        page
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    pub fn show_goal(&self, preferences: &Preferences) {
        let imp = self.imp();
        // A popover cannot point at a button that has not been laid out yet.
        let is_placed = |button: &gtk::Widget| button.is_mapped() && button.width() > 0;
        if is_placed(imp.goal_button.upcast_ref()) {
            imp.goal_button.popup();
        } else if let Some(game) =
            self.game().filter(|_| is_placed(imp.leave_focus_view.upcast_ref()))
        {
            goal_preview::show_below(&imp.leave_focus_view, &imp.board, &game.board(), preferences);
        }
    }

    /// Once `button`'s popover closes, the keys play the game again.
    pub fn return_focus_after(&self, button: &gtk::MenuButton) {
        // The button has no `active` property on GTK 4.8, but the toggle inside it has.
        let Some(toggle) = button.first_child().and_downcast::<gtk::ToggleButton>() else {
            return;
        };
        toggle.connect_active_notify(clone!(
            #[weak(rename_to = board)]
            self.board(),
            move |toggle| {
                // GTK moves the focus itself right after this, so ours has to come later.
                if !toggle.is_active() {
                    glib::idle_add_local_once(move || _ = board.is_mapped() && board.grab_focus());
                }
            }
        ));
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

fn run(command: Command, current: &CurrentGame, origin: &BoardView) -> Propagation {
    let action = match command {
        Command::NewGame => {
            current.check_or_deal(current.game().now());
            return Propagation::Stop;
        }
        Command::Restart => Action::Restart,
        Command::Pause => Action::Pause,
        Command::Goal => Action::Goal,
        Command::Hint => Action::Hint,
        Command::LargerBoard | Command::SmallerBoard => {
            current.resize(if command == Command::LargerBoard { 1 } else { -1 });
            return Propagation::Stop;
        }
        _ => return Propagation::Proceed,
    };
    action.activate(origin);
    Propagation::Stop
}

/// Reads raw events, so that the hold lasts while other fingers play.
fn hold_to_peek(button: &gtk::Button, game: &GameModel) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let (pressed, left) = (game.clone(), game.clone());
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
    button.connect_has_focus_notify(move |_| left.set_peeking(false));
}
