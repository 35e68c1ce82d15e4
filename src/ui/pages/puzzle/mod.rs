//! The page on which a puzzle of the ladder is played.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, Propagation, Properties, clone};

use crate::model::preferences::keymap::Command;
use crate::model::puzzles::PuzzlePlayer;
use crate::model::{Preferences, key};
use crate::ui::actions::Action;
use crate::ui::announce::{self, words};
use crate::ui::board::{BoardView, gestures, keys};
use crate::ui::widgets::{Panes, StarRow, cover};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "puzzle_page.ui")]
    #[properties(wrapper_type = super::PuzzlePage)]
    pub struct PuzzlePage {
        #[property(get, construct_only)]
        player: RefCell<Option<PuzzlePlayer>>,

        #[template_child]
        pub header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub panes: TemplateChild<Panes>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub task: TemplateChild<gtk::Box>,
        #[template_child]
        pub goal: TemplateChild<BoardView>,
        #[template_child]
        pub stars: TemplateChild<adw::Bin>,
        #[template_child]
        pub moves_bar: TemplateChild<gtk::LevelBar>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PuzzlePage {
        const NAME: &str = "QuinzePuzzlePage";
        type Type = super::PuzzlePage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for PuzzlePage {}
    impl WidgetImpl for PuzzlePage {}
    impl BinImpl for PuzzlePage {}
}

glib::wrapper! {
    pub struct PuzzlePage(ObjectSubclass<imp::PuzzlePage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl PuzzlePage {
    pub fn new(player: &PuzzlePlayer, preferences: &Preferences) -> Self {
        let page: Self = glib::Object::builder().property("player", player).build();
        page.attach_board(player, preferences);
        page.follow_progress(player);
        page.install_actions(player, preferences);
        page.speak(player);

        // The goal stands beside the task under the board, and above it in a side panel.
        let task = page.imp().task.get();
        page.imp().panes.connect_wide_notify(move |panes| {
            if panes.wide() {
                task.set_orientation(gtk::Orientation::Vertical);
            } else {
                task.set_orientation(gtk::Orientation::Horizontal);
            }
        });
        page
    }

    /// The window shows this in place of its own.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.imp().header_bar
    }

    pub fn focus_first(&self) {
        self.imp().board.grab_focus();
    }

    fn attach_board(&self, player: &PuzzlePlayer, preferences: &Preferences) {
        let game = player.game();
        let board = self.imp().board.get();
        board.bind(&game.board(), preferences);
        self.imp().goal.bind(&player.goal(), preferences);

        gestures::attach(&board, &game, preferences, |_| ());
        let on_command = clone!(
            #[weak(rename_to = page)]
            self,
            #[weak]
            player,
            #[upgrade_or]
            Propagation::Proceed,
            move |command| page.run(command, &player)
        );
        keys::attach(&board, &game, preferences, on_command);
    }

    fn speak(&self, player: &PuzzlePlayer) {
        self.connect_map(Self::introduce);
        player.game().connect_started(clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.introduce()
        ));
        player.connect_spoken_notify(clone!(
            #[weak(rename_to = page)]
            self,
            move |player| announce::say(&page, &player.spoken())
        ));
    }

    fn introduce(&self) {
        // Words for a hidden page are lost, and would then be left out as a repeat when it shows.
        if !self.is_mapped() {
            return;
        }

        let Some(player) = self.player() else { return };
        let board = words::overview(&player.game().board().shown());
        announce::say(self, &[player.title(), player.task(), board].join("\n"));
    }

    fn follow_progress(&self, player: &PuzzlePlayer) {
        let stars = StarRow::default();
        self.imp().stars.set_child(Some(&stars.widget));
        player.connect_stars_won_notify(move |player| stars.set_won(player.stars_won()));

        // The bar has a block for each move of the par, and turns gray after that.
        let bar = self.imp().moves_bar.get();
        player.connect_over_par_notify(clone!(
            #[weak]
            bar,
            move |player| {
                if player.over_par() {
                    bar.add_css_class("over-par");
                } else {
                    bar.remove_css_class("over-par");
                }
            }
        ));
        player.bind_property("par", &bar, "max-value").build();
        player.game().connect_moves_notify(move |game| {
            bar.set_value(bar.max_value().min(game.moves().into()));
        });

        player.connect_title_notify(clone!(
            #[weak(rename_to = page)]
            self,
            move |player| page
                .update_property(&[gtk::accessible::Property::Label(&player.title())])
        ));
    }

    fn install_actions(&self, player: &PuzzlePlayer, preferences: &Preferences) {
        let undo = self.action("undo", |_, player| player.undo());
        player.game().bind_property("can-undo", &undo, "enabled").sync_create().build();

        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&undo);
        actions.add_action(&self.action("start-over", |_, player| player.start_over()));
        actions.add_action(&self.action("hint", |_, player| player.hint()));
        actions.add_action(&self.action("next", Self::go_on));
        actions.add_action(&preferences.action(key::PUZZLE_PICTURES));
        cover::insert_actions(self, "puzzle", &actions);
        cover::insert_actions(self.header_bar(), "puzzle", &actions);
    }

    /// Each action gives the focus back to the board, so that the arrow keys go on moving tiles.
    fn action(&self, name: &str, run: fn(&Self, &PuzzlePlayer)) -> gio::SimpleAction {
        let action = gio::SimpleAction::new(name, None);
        action.connect_activate(clone!(
            #[weak(rename_to = page)]
            self,
            move |_, _| {
                page.focus_first();
                if let Some(player) = page.player() {
                    run(&page, &player);
                }
            }
        ));
        action
    }

    fn go_on(&self, player: &PuzzlePlayer) {
        if !player.go_on() {
            Action::Back.activate(self);
        }
    }

    fn run(&self, command: Command, player: &PuzzlePlayer) -> Propagation {
        match command {
            Command::NewGame | Command::Check if player.solved() => self.go_on(player),
            Command::Hint => player.hint(),
            Command::Restart => player.start_over(),
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    #[template_callback(function)]
    fn not(value: bool) -> bool {
        !value
    }
}
