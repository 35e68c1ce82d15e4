//! The page on which replays and solutions play.

mod loss_marks;
mod review_panel;
mod split_list;
mod step_actions;
mod summary;
mod transport;

use std::cell::RefCell;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::TimeFormat;
use gtk::gio;
use gtk::glib::{self, Properties, clone};
use solver::Solver;

use self::review_panel::ReviewPanel;
use self::transport::Transport;

use crate::model::picture::Library;
use crate::model::replay::{Reviewer, Timeline, Viewer};
use crate::model::{CurrentGame, Messages, Preferences, TaskSlot, key};
use crate::ui::actions::Action;
use crate::ui::announce;
use crate::ui::board::{BoardView, keys, scrolling};
use crate::ui::widgets::Panes;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, Properties)]
    #[template(file = "replay_page.ui")]
    #[properties(wrapper_type = super::ReplayPage)]
    pub struct ReplayPage {
        #[property(get, construct_only)]
        viewer: RefCell<Option<Viewer>>,

        #[template_child]
        pub header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub cancel_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub panes: TemplateChild<Panes>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub transport: TemplateChild<Transport>,
        #[template_child]
        pub side: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub side_viewport: TemplateChild<gtk::Viewport>,

        pub reviewer: RefCell<Option<Reviewer>>,
        pub search: TaskSlot,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReplayPage {
        const NAME: &str = "QuinzeReplayPage";
        type Type = super::ReplayPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for ReplayPage {}

    impl WidgetImpl for ReplayPage {
        /// A second try covers the page, and the replay must not play on under it.
        fn unmap(&self) {
            if let Some(viewer) = self.obj().viewer() {
                viewer.playback().pause();
            }
            self.parent_unmap();
        }

        fn unroot(&self) {
            self.search.stop();
            if let Some(reviewer) = self.reviewer.take() {
                reviewer.stop();
            }
            self.parent_unroot();
        }
    }

    impl BinImpl for ReplayPage {}
}

glib::wrapper! {
    pub struct ReplayPage(ObjectSubclass<imp::ReplayPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

type Handler = Box<dyn Fn(&ReplayPage, &Viewer)>;

/// The models that a replay page needs, whatever it plays.
#[derive(Clone, Copy)]
pub struct Models<'a> {
    pub current: &'a CurrentGame,
    pub preferences: &'a Preferences,
    pub messages: &'a Messages,
    pub solver: &'a Arc<Solver>,
    pub library: &'a Library,
}

impl ReplayPage {
    /// Plays `timeline`, with its review beside it.
    pub fn of_timeline(timeline: Timeline, models: Models<'_>) -> Self {
        let viewer = Viewer::new(&tr!("Review"));
        let timeline = Arc::new(timeline);
        let page = Self::new(&viewer, models);
        viewer.watch(timeline.clone());
        viewer.show_picture(timeline.picture.clone(), models.library);

        let reviewer = Reviewer::new(&viewer, timeline, models.solver.clone());
        page.show_review(reviewer, models.preferences.get(key::TIME_FORMAT));
        page
    }

    /// Searches for a solution of the game on the board, and plays that.
    pub fn of_solution(models: Models<'_>) -> Self {
        let viewer = Viewer::new(&tr!("Solution"));
        let page = Self::new(&viewer, models);
        let current = models.current.clone();
        let solver = models.solver.clone();
        viewer.show_picture(current.game().setup().picture, models.library);

        let shown = page.clone();
        page.imp().search.start(async move {
            let on_shown = || {
                shown.focus_first();
                announce::say(&shown, &viewer.subtitle());
            };
            if viewer.watch_solution(&current, solver, on_shown).await.is_none() {
                Action::Back.activate(&shown);
            }
        });
        page
    }

    fn new(viewer: &Viewer, models: Models<'_>) -> Self {
        let page: Self = glib::Object::builder().property("viewer", viewer).build();
        let imp = page.imp();
        page.update_property(&[gtk::accessible::Property::Label(&viewer.title())]);

        let board = viewer.playback().board();
        imp.board.bind(&board, models.preferences);
        scrolling::attach(&imp.board, &board, models.preferences);
        keys::attach_for_watching(&page, &imp.board, models.preferences);
        board.connect_moved(clone!(
            #[weak(rename_to = view)]
            imp.board,
            move |_| view.scroll_to_gap()
        ));

        imp.transport.bind(&viewer.playback(), models.preferences.get(key::TIME_FORMAT));
        let actions = page.actions(viewer, models);
        page.insert_action_group("replay", Some(&actions));
        imp.header_bar.insert_action_group("replay", Some(&actions));
        page
    }

    fn show_review(&self, reviewer: Reviewer, format: TimeFormat) {
        let imp = self.imp();
        imp.side_viewport.set_child(Some(&ReviewPanel::new(&reviewer, format)));
        imp.side.set_visible(true);
        reviewer.connect_losses_changed(clone!(
            #[weak(rename_to = transport)]
            imp.transport,
            move |reviewer| transport.mark_losses(reviewer.losing_moves())
        ));
        imp.reviewer.replace(Some(reviewer));
    }

    /// The window shows this in place of its own.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.imp().header_bar
    }

    pub fn focus_first(&self) {
        if self.viewer().is_some_and(|viewer| viewer.ready()) {
            self.imp().transport.focus_play_button();
        } else {
            self.imp().cancel_button.grab_focus();
        }
    }

    fn actions(&self, viewer: &Viewer, models: Models<'_>) -> gio::SimpleActionGroup {
        let actions = gio::SimpleActionGroup::new();
        let add = |name: &str, run: Handler| {
            let action = gio::SimpleAction::new(name, None);
            action.connect_activate(clone!(
                #[weak(rename_to = page)]
                self,
                #[weak]
                viewer,
                move |_, _| run(&page, &viewer)
            ));
            actions.add_action(&action);
        };
        let copy = |name: &str, text: fn(&Timeline, usize) -> String| {
            let messages = models.messages.clone();
            let run = move |page: &Self, viewer: &Viewer| {
                if let Some(timeline) = viewer.playback().timeline() {
                    page.clipboard()
                        .set_text(&text(&timeline, viewer.playback().moment() as usize));
                    messages.toast(&tr!("Copied"));
                }
            };
            add(name, Box::new(run));
        };

        let current = models.current.clone();
        add("play", Box::new(|_, viewer| viewer.playback().toggle()));
        add("start", Box::new(|_, viewer| viewer.playback().seek(0)));
        add("end", Box::new(|_, viewer| viewer.playback().seek(usize::MAX)));
        add("previous", Box::new(|_, viewer| viewer.playback().step(-1)));
        add("next", Box::new(|_, viewer| viewer.playback().step(1)));
        add("back", Box::new(Self::leave_branch));
        add("cancel-building", Box::new(Self::cancel_building));
        add("try-again", Box::new(move |_, viewer| viewer.try_again(&current)));
        copy("copy-position", Timeline::position_to_copy);
        copy("copy-solution", Timeline::solution_at);
        copy("copy-link", |timeline, _| timeline.link());
        copy("copy-puzzle-link", Timeline::link_at);
        actions
    }

    fn leave_branch(&self, viewer: &Viewer) {
        self.focus_first();
        viewer.jump_to(viewer.subject_moment());
    }

    fn cancel_building(&self, viewer: &Viewer) {
        self.focus_first();
        viewer.cancel_building();
    }
}
