//! The page on which the course and the drills are played.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, Propagation, Properties, clone};

use crate::model::Preferences;
use crate::model::learn::drill::Drill;
use crate::model::preferences::keymap::Command;
use crate::ui::actions::Action;
use crate::ui::announce;
use crate::ui::board::{BoardView, gestures, keys};
use crate::ui::widgets::{self, Panes};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "drill_page.ui")]
    #[properties(wrapper_type = super::DrillPage)]
    pub struct DrillPage {
        #[property(get, construct_only)]
        drill: RefCell<Option<Drill>>,

        #[template_child]
        pub header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for DrillPage {
        const NAME: &str = "QuinzeDrillPage";
        type Type = super::DrillPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Panes::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for DrillPage {}

    impl WidgetImpl for DrillPage {
        fn unroot(&self) {
            self.obj().drill().inspect(|drill| drill.stop());
            self.parent_unroot();
        }
    }

    impl BinImpl for DrillPage {}
}

glib::wrapper! {
    pub struct DrillPage(ObjectSubclass<imp::DrillPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl DrillPage {
    pub fn new(drill: &Drill, preferences: &Preferences) -> Self {
        let page: Self = glib::Object::builder().property("drill", drill).build();
        let (imp, game) = (page.imp(), drill.game());
        imp.board.bind(&game.board(), preferences);
        gestures::attach(&imp.board, &game, preferences, |_| ());
        keys::attach(
            &imp.board,
            &game,
            preferences,
            clone!(
                #[weak]
                page,
                #[upgrade_or]
                Propagation::Proceed,
                move |command| page.run(command)
            ),
        );
        let board = imp.board.get();
        drill.connect_spoken_notify(move |drill| announce::say(&board, &drill.spoken()));
        widgets::return_focus_after(&imp.menu_button, &*imp.board);

        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&gio::PropertyAction::new("skill", drill, "skill"));
        actions.add_action(&gio::PropertyAction::new("own-positions", drill, "own-positions"));
        let commands = [
            ("hint", (|_, drill| drill.hint()) as fn(&Self, &Drill)),
            ("again", |_, drill| drill.again()),
            ("next", Self::go_on),
        ];
        for (name, run) in commands {
            let action = gio::SimpleAction::new(name, None);
            action.connect_activate(clone!(
                #[weak]
                page,
                #[weak]
                drill,
                move |_, _| {
                    page.board().grab_focus();
                    run(&page, &drill);
                }
            ));
            actions.add_action(&action);
        }
        page.insert_action_group("drill", Some(&actions));
        imp.header_bar.insert_action_group("drill", Some(&actions));
        drill.connect_title_notify(clone!(
            #[weak]
            page,
            move |drill| page.update_property(&[gtk::accessible::Property::Label(&drill.title())])
        ));
        page
    }

    /// The window shows this in place of its own.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.imp().header_bar
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    /// Lists the skills that the drill now offers.
    pub fn fill_menu(&self, drill: &Drill) {
        let (menu, skills, sources) = (gio::Menu::new(), gio::Menu::new(), gio::Menu::new());
        for (id, name) in drill.skills() {
            skills.append(Some(&name), Some(&format!("drill.skill::{id}")));
        }
        menu.append_section(None, &skills);
        if !drill.teaches() {
            sources.append(Some(&tr!("Where My Solves Lost Most")), Some("drill.own-positions"));
            menu.append_section(None, &sources);
        }
        self.imp().menu_button.set_menu_model(Some(&menu));
    }

    fn go_on(&self, drill: &Drill) {
        if !drill.go_on() {
            Action::Back.activate(self);
        }
    }

    fn run(&self, command: Command) -> Propagation {
        let Some(drill) = self.drill() else { return Propagation::Proceed };
        match command {
            // A beginner who presses Space in the midst of a try should not lose it.
            Command::NewGame if drill.teaches() && !drill.done() => {}
            Command::NewGame if drill.suggests_again() => drill.again(),
            Command::NewGame => self.go_on(&drill),
            Command::Restart => drill.again(),
            Command::Hint => drill.hint(),
            _ => return Propagation::Proceed,
        }
        Propagation::Stop
    }

    #[template_callback(function)]
    fn not(value: bool) -> bool {
        !value
    }

    #[template_callback(function)]
    fn pill(is_done: bool, is_suggested: bool) -> Vec<String> {
        let suggested = (is_done && is_suggested).then_some("suggested-action");
        ["pill"].into_iter().chain(suggested).map(str::to_owned).collect()
    }
}
