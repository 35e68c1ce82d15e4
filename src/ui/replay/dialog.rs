//! The dialog in which replays and solutions play.

use std::cell::RefCell;
use std::sync::Arc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::{Direction, Setup};
use gtk::gdk::{Key, ModifierType};
use gtk::glib;

use super::panes::Panes;
use super::transport::Transport;
use crate::i18n::{self, translate};
use crate::model::TaskSlot;
use crate::model::replay::{Playback, Timeline};
use crate::ui::announce;
use crate::ui::board::BoardView;
use crate::ui::window::Window;

const LARGEST: (i32, i32) = (920, 660);

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "dialog.ui")]
    pub struct ReplayDialog {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub copy_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub pages: TemplateChild<gtk::Stack>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub search_progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub panes: TemplateChild<Panes>,
        #[template_child]
        pub back_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub transport: TemplateChild<Transport>,
        #[template_child]
        pub side: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub findings: TemplateChild<gtk::Box>,

        pub playback: Playback,
        /// What the dialog is about, which a shorter way replaces on the board for a while.
        pub subject: RefCell<Option<Subject>>,
        pub work: TaskSlot,
    }

    #[derive(Clone)]
    pub struct Subject {
        pub timeline: Arc<Timeline>,
        /// Where the shorter way branched off.
        pub left_at: usize,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReplayDialog {
        const NAME: &str = "QuinzeReplayDialog";
        type Type = super::ReplayDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Window);
            for (name, activate) in ACTIONS {
                class.install_action(name, None, move |dialog, _, _| activate(dialog));
            }
            let control = ModifierType::CONTROL_MASK;
            class.add_binding_action(Key::Escape, ModifierType::empty(), "window.close");
            class.add_binding_action(Key::w, control, "window.close");
            class.add_binding_action(Key::c, control, "replay.copy-position");
            class.add_binding_action(
                Key::c,
                control | ModifierType::SHIFT_MASK,
                "replay.copy-link",
            );
            class.add_binding_action(Key::r, control, "replay.try-again");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReplayDialog {}

    impl WidgetImpl for ReplayDialog {
        fn unrealize(&self) {
            self.work.stop();
            self.playback.pause();
            self.parent_unrealize();
        }
    }

    impl WindowImpl for ReplayDialog {}
    impl AdwWindowImpl for ReplayDialog {}
}

glib::wrapper! {
    pub struct ReplayDialog(ObjectSubclass<imp::ReplayDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

type Activate = fn(&ReplayDialog);

const ACTIONS: [(&str, Activate); 10] = [
    ("replay.play", |dialog| match dialog.playback() {
        playback if playback.playing() => playback.pause(),
        playback => playback.play(),
    }),
    ("replay.start", |dialog| dialog.playback().seek(0)),
    ("replay.end", |dialog| dialog.playback().seek(usize::MAX)),
    ("replay.previous", |dialog| dialog.playback().step(-1)),
    ("replay.next", |dialog| dialog.playback().step(1)),
    ("replay.back", ReplayDialog::come_back),
    ("replay.try-again", ReplayDialog::try_again),
    ("replay.copy-position", |dialog| dialog.copy(position_to_copy)),
    ("replay.copy-solution", |dialog| dialog.copy(|it, moment| it.puzzle_at(moment).0.solution())),
    ("replay.copy-link", |dialog| dialog.copy(Timeline::link_at)),
];

/// The position on the board or, at the end, the shuffle that it came from.
fn position_to_copy(timeline: &Timeline, moment: usize) -> String {
    if moment == timeline.end() && timeline.is_solved() {
        timeline.puzzle_at(moment).0.start().to_string()
    } else {
        timeline.position_at(moment).to_string()
    }
}

/// Shows reported progress on `bar`, which appears with the first report.
pub fn progress_to(bar: &gtk::ProgressBar) -> impl Fn(f64) + use<> {
    let bar = bar.downgrade();
    move |fraction| {
        if let Some(bar) = bar.upgrade() {
            bar.set_fraction(fraction);
            bar.set_visible(true);
        }
    }
}

impl ReplayDialog {
    /// It shows a search under way until there is something to [`watch`](Self::watch).
    pub fn new(window: &Window, title: &str) -> Self {
        let dialog: Self = glib::Object::builder()
            .property("transient-for", window)
            .property("title", title)
            .build();
        // No larger than the window, which is known to fit the screen.
        dialog.set_default_size(window.width().min(LARGEST.0), window.height().min(LARGEST.1));
        let (imp, preferences) = (dialog.imp(), &window.model().preferences);
        imp.heading.set_title(title);
        imp.board.bind(&imp.playback.board(), preferences);
        imp.transport.bind(&imp.playback, preferences.time_format());
        dialog
    }

    pub fn playback(&self) -> &Playback {
        &self.imp().playback
    }

    pub fn search_progress(&self) -> &gtk::ProgressBar {
        &self.imp().search_progress
    }

    /// Makes room for the analysis, and returns the box that takes it.
    pub fn reveal_findings(&self) -> &gtk::Box {
        self.imp().side.set_visible(true);
        &self.imp().findings
    }

    pub fn set_subtitle(&self, subtitle: &str) {
        self.imp().heading.set_subtitle(subtitle);
    }

    /// Runs `task` until the dialog closes.
    pub fn work(&self, task: impl Future<Output = ()> + 'static) {
        self.imp().work.start(task);
    }

    pub fn watch(&self, timeline: Arc<Timeline>) {
        let imp = self.imp();
        let size = i18n::size(timeline.puzzles()[0].start().size());
        let mut facts = vec![translate(&timeline.game_type.name()), size];
        if !timeline.mode.is_plain() {
            facts.push(translate(&timeline.mode.name()));
        }
        self.set_subtitle(&facts.join(" · "));
        imp.subject.replace(Some(imp::Subject { timeline: timeline.clone(), left_at: 0 }));
        imp.playback.load(timeline, 0);
        imp.playback.play();
        imp.pages.set_visible_child(&*imp.panes);
        // Even out of sight, it would keep the frame clock running.
        imp.spinner.stop();
        imp.copy_button.set_visible(true);
        imp.transport.focus_play_button();
    }

    /// Pauses the subject at `moment`.
    pub fn jump_to(&self, moment: usize) {
        let Some(subject) = self.subject() else { return };
        self.playback().load(subject.timeline, moment);
        self.imp().back_button.set_visible(false);
    }

    /// Plays other `moves` from the subject's position at `moment`.
    pub fn branch_off(&self, moment: usize, moves: &[Direction]) {
        let Some(imp::Subject { timeline, .. }) = self.subject() else { return };
        let Ok(branch) = Timeline::steady(timeline.game_type, timeline.position_at(moment), moves)
        else {
            return;
        };
        self.imp().subject.replace(Some(imp::Subject { timeline, left_at: moment }));
        self.imp().back_button.set_visible(true);
        self.playback().load(Arc::new(branch), 0);
        self.playback().play();
    }

    /// Whether the board shows a shorter way rather than the subject.
    pub fn is_on_branch(&self) -> bool {
        let shown = self.playback().timeline().zip(self.subject());
        shown.is_some_and(|(shown, subject)| !Arc::ptr_eq(&shown, &subject.timeline))
    }

    fn subject(&self) -> Option<imp::Subject> {
        self.imp().subject.borrow().clone()
    }

    fn come_back(&self) {
        self.imp().transport.focus_play_button();
        self.jump_to(self.subject().map_or(0, |subject| subject.left_at));
    }

    fn copy(&self, text: fn(&Timeline, usize) -> String) {
        let Some(timeline) = self.playback().timeline() else { return };
        self.clipboard().set_text(&text(&timeline, self.playback().moment() as usize));
        // One at a time: see `ui::window::toasts`.
        let overlay = &self.imp().toasts;
        if overlay.last_child() == overlay.child() {
            overlay.add_toast(adw::Toast::builder().title(tr!("Copied")).timeout(2).build());
        }
        announce::say(self, &tr!("Copied"));
    }

    fn try_again(&self) {
        let window = self.transient_for().and_downcast::<Window>();
        let Some((window, subject)) = window.zip(self.subject()) else { return };
        let moment =
            if self.is_on_branch() { subject.left_at } else { self.playback().moment() as usize };
        let Timeline { game_type, mode, .. } = *subject.timeline;
        let setup = Setup { game_type, mode, ..window.model().dealer.chosen() };
        self.close();
        window.play(setup, Some(subject.timeline.puzzle_at(moment).0.start().clone()));
        window.game_page().focus_board();
    }
}
