//! The page on which lessons, techniques, drills and retries are watched and played.

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::Key;
use gtk::gio;
use gtk::glib::{self, Propagation, clone};

use crate::model::Preferences;
use crate::model::learn::Practice;
use crate::model::preferences::keymap::Command;
use crate::ui::actions::Action;
use crate::ui::announce::{self, words};
use crate::ui::board::{BoardView, gestures, keys};
use crate::ui::widgets::{Panes, cover};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "practice_page.ui")]
    pub struct PracticePage {
        #[template_child]
        pub screens: TemplateChild<gtk::Stack>,
        #[template_child]
        pub round: TemplateChild<Panes>,
        #[template_child]
        pub farewell: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub boards: TemplateChild<gtk::Stack>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub watched_board: TemplateChild<BoardView>,
        #[template_child]
        pub side: TemplateChild<gtk::Box>,
        #[template_child]
        pub count: TemplateChild<gtk::Label>,
        #[template_child]
        pub lead: TemplateChild<gtk::Label>,
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub text: TemplateChild<gtk::Label>,
        #[template_child]
        pub shortest_way_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub back_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub watch_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub undo_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub again_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub hint_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub main_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub answer_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub skip_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub game_button: TemplateChild<gtk::Button>,

        pub header_bar: OnceCell<adw::HeaderBar>,
        pub title: adw::WindowTitle,
        pub practice: OnceCell<Practice>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PracticePage {
        const NAME: &str = "QuinzePracticePage";
        type Type = super::PracticePage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Panes::ensure_type();
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PracticePage {}

    impl WidgetImpl for PracticePage {
        fn unroot(&self) {
            if let Some(practice) = self.practice.get() {
                practice.close();
            }
            self.parent_unroot();
        }
    }

    impl BinImpl for PracticePage {}
}

glib::wrapper! {
    pub struct PracticePage(ObjectSubclass<imp::PracticePage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl PracticePage {
    pub fn new(practice: &Practice, preferences: &Preferences) -> Self {
        let page: Self = glib::Object::new();
        page.imp().practice.get_or_init(|| practice.clone());
        cover::close_on_alt_left(&page);

        page.bind_boards(practice, preferences);
        page.bind_texts(practice);
        page.bind_buttons(practice);
        page.install_actions(practice);
        page.follow(practice);
        page
    }

    #[expect(clippy::expect_used, reason = "the only constructor sets it")]
    pub fn practice(&self) -> &Practice {
        self.imp().practice.get().expect("the page has its model")
    }

    /// The window shows this in place of its own.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        self.imp().header_bar.get_or_init(|| cover::header_bar(&self.imp().title))
    }

    fn bind_boards(&self, practice: &Practice, preferences: &Preferences) {
        let imp = self.imp();
        let game = practice.attempt().game();
        imp.watched_board.bind(practice.demonstration().board(), preferences);
        imp.board.bind(&game.board(), preferences);

        gestures::attach(&imp.board, game, preferences, |_| ());
        let on_command = clone!(
            #[weak]
            practice,
            #[upgrade_or]
            Propagation::Proceed,
            move |command| run(&practice, command)
        );
        keys::attach(&imp.board, game, preferences, on_command);

        // The keys of a player who has overshot the last move must not wander off the main button.
        let arrows = gtk::EventControllerKey::new();
        arrows.connect_key_pressed(|_, key, _, _| match key {
            Key::Up | Key::Down | Key::Left | Key::Right => Propagation::Stop,
            _ => Propagation::Proceed,
        });
        imp.main_button.add_controller(arrows);
    }

    fn bind_texts(&self, practice: &Practice) {
        let imp = self.imp();
        practice.bind_property("title", &imp.title, "title").build();
        practice.bind_property("subtitle", &imp.title, "subtitle").build();

        bind_label(practice, "count", &*imp.count);
        bind_label(practice, "lead", &*imp.lead);
        bind_label(practice, "heading", &*imp.heading);
        bind_label(practice, "text", &*imp.text);
    }

    fn bind_buttons(&self, practice: &Practice) {
        let imp = self.imp();
        for (property, button) in
            [("main-label", &imp.main_button), ("answer-label", &imp.answer_button)]
        {
            bind_label(practice, property, &**button);
            if let Some(label) = button.child().and_downcast::<gtk::Label>() {
                label.set_wrap(true);
                label.set_natural_wrap_mode(gtk::NaturalWrapMode::None);
                label.set_justify(gtk::Justification::Center);
            }
        }

        let conditions = [
            ("offers-shortest-way", &imp.shortest_way_button),
            ("can-go-back", &imp.back_button),
            ("can-watch", &imp.watch_button),
            ("playing", &imp.undo_button),
            ("can-repeat", &imp.again_button),
            ("can-hint", &imp.hint_button),
            ("can-skip", &imp.skip_button),
        ];
        for (property, button) in conditions {
            practice.bind_property(property, &**button, "visible").sync_create().build();
        }
    }

    fn install_actions(&self, practice: &Practice) {
        let actions = gio::SimpleActionGroup::new();
        let add = |name: &str, run: fn(&Practice)| {
            let action = gio::SimpleAction::new(name, None);
            action.connect_activate(clone!(
                #[weak]
                practice,
                move |_, _| run(&practice)
            ));
            actions.add_action(&action);
        };

        add("main", Practice::press_main);
        add("other", Practice::press_other);
        add("go-back", Practice::go_back);
        add("watch", Practice::watch);
        add("undo", Practice::undo);
        add("again", Practice::again);
        add("hint", Practice::hint);
        add("watch-shortest-way", Practice::watch_shortest_way);
        cover::insert_actions(self, "practice", &actions);
    }

    fn follow(&self, practice: &Practice) {
        let on = |handle: fn(&Self)| {
            clone!(
                #[weak(rename_to = page)]
                self,
                move |_: &Practice| handle(&page)
            )
        };

        practice.connect_round_started(on(Self::begin_round));
        practice.connect_ended(on(|page| Action::Back.activate(page)));
        practice.connect_spoken_notify(on(|page| announce::say(page, &page.practice().spoken())));
        practice.connect_watching_notify(on(Self::arrange));
        practice.connect_playing_notify(on(Self::arrange));
        practice.connect_main_label_notify(on(Self::arrange));
        practice.connect_can_go_back_notify(on(Self::arrange));
        self.imp().round.connect_wide_notify(clone!(
            #[weak(rename_to = page)]
            self,
            move |round| page.fit_side(round.wide())
        ));
    }

    /// Beside the board, the caption and its buttons stay together in the middle.
    fn fit_side(&self, is_wide: bool) {
        const HEIGHT_BESIDE_BOARD: i32 = 300;
        let imp = self.imp();
        let has_room = is_wide && imp.round.height() > HEIGHT_BESIDE_BOARD + 80;
        imp.side.set_valign(if has_room { gtk::Align::Center } else { gtk::Align::Fill });
        imp.side.set_height_request(if has_room { HEIGHT_BESIDE_BOARD } else { -1 });
    }

    /// Shows the right board, and puts the focus where the next key is wanted.
    fn arrange(&self) {
        let imp = self.imp();
        let practice = self.practice();
        if practice.farewell() {
            imp.screens.set_visible_child(&*imp.farewell);
            imp.game_button.grab_focus();
            return;
        }

        imp.screens.set_visible_child(&*imp.round);
        imp.boards.set_visible_child(if practice.watching() {
            &*imp.watched_board
        } else {
            &*imp.board
        });

        // Two answers to a question look alike, so that neither seems to be the right one.
        if practice.answer_label().is_empty() {
            imp.main_button.add_css_class("suggested-action");
        } else {
            imp.main_button.remove_css_class("suggested-action");
        }

        if practice.playing() {
            imp.board.grab_focus();
        } else {
            imp.main_button.set_visible(true);
            imp.main_button.grab_focus();
        }
    }

    fn begin_round(&self) {
        let imp = self.imp();
        let practice = self.practice();
        self.arrange();
        self.update_property(&[gtk::accessible::Property::Label(&practice.title())]);

        let mut lines = vec![practice.title(), practice.subtitle()];
        if practice.farewell() {
            lines.push(imp.farewell.title().into());
            lines.extend(imp.farewell.description().map(String::from));
        } else {
            lines.push(words::overview(&practice.visible_board().shown()));
        }
        announce::forget_moves();
        announce::answer(self, &lines.join("\n"));
    }
}

/// Shows a text property as the widget's label, and hides the widget while that is empty.
fn bind_label(practice: &Practice, property: &str, widget: &impl IsA<gtk::Widget>) {
    let widget = widget.as_ref();
    practice.bind_property(property, widget, "label").sync_create().build();
    practice
        .bind_property(property, widget, "visible")
        .transform_to(|_, text: String| Some(!text.is_empty()))
        .sync_create()
        .build();
}

fn run(practice: &Practice, command: Command) -> Propagation {
    match command {
        Command::NewGame => practice.press_main(),
        Command::Restart => practice.again(),
        Command::Hint => practice.hint(),
        _ => return Propagation::Proceed,
    }
    Propagation::Stop
}
