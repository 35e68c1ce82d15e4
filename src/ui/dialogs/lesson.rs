//! "How to Play": short exercises on a board of their own, which leave no record.

use std::cell::Cell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk;
use gtk::glib::{self, Propagation, clone};

use crate::i18n::translate;
use crate::model::keymap::Command;
use crate::model::lesson::EXERCISES;
use crate::model::{GameModel, Preferences, hint};
use crate::ui::announce;
use crate::ui::board::{BoardView, gestures, keys};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "lesson.ui")]
    pub struct Lesson {
        #[template_child]
        pub heading: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub body: TemplateChild<gtk::Box>,
        #[template_child]
        pub board: TemplateChild<BoardView>,
        #[template_child]
        pub instruction: TemplateChild<gtk::Label>,
        #[template_child]
        pub advice: TemplateChild<gtk::Label>,
        #[template_child]
        pub back_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub next_button: TemplateChild<gtk::Button>,

        pub game: GameModel,
        pub exercise: Cell<usize>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Lesson {
        const NAME: &str = "QuinzeLesson";
        type Type = super::Lesson;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.add_binding_action(gdk::Key::Escape, gdk::ModifierType::empty(), "window.close");
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Lesson {}
    impl WidgetImpl for Lesson {}
    impl WindowImpl for Lesson {}
    impl AdwWindowImpl for Lesson {}
}

glib::wrapper! {
    pub struct Lesson(ObjectSubclass<imp::Lesson>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

pub fn present(window: &gtk::Window, preferences: &Preferences) {
    let lesson: Lesson = glib::Object::builder().property("transient-for", window).build();
    let imp = lesson.imp();
    if window.height() < 480 && window.width() > window.height() {
        imp.body.set_orientation(gtk::Orientation::Horizontal);
        lesson.set_default_size(600, 320);
    }
    imp.board.bind(&imp.game.board(), preferences);
    gestures::attach(&imp.board, &imp.game, preferences, |_| ());
    keys::attach(
        &imp.board,
        &imp.game,
        preferences,
        clone!(
            #[weak]
            lesson,
            #[upgrade_or]
            Propagation::Proceed,
            move |command| {
                if command != Command::NewGame {
                    return Propagation::Proceed;
                }
                lesson.go_on();
                Propagation::Stop
            }
        ),
    );
    imp.game.board().connect_moved(clone!(
        #[weak]
        lesson,
        move |_| lesson.advise()
    ));
    lesson.present();
    lesson.begin(0);
}

#[gtk::template_callbacks]
impl Lesson {
    #[template_callback]
    fn go_back(&self) {
        self.begin(self.imp().exercise.get().saturating_sub(1));
    }

    #[template_callback]
    fn go_on(&self) {
        self.begin(self.imp().exercise.get() + 1);
    }

    fn begin(&self, index: usize) {
        let imp = self.imp();
        let Some((exercise, game)) =
            EXERCISES.get(index).and_then(|exercise| Some((exercise, exercise.game()?)))
        else {
            return self.close();
        };
        imp.exercise.set(index);
        imp.game.start(game);
        imp.heading.set_title(&translate(&(exercise.title)()));
        imp.heading.set_subtitle(&tr!(
            "Step {number} of {total}",
            number = index + 1,
            total = EXERCISES.len()
        ));
        imp.instruction.set_label(&translate(&(exercise.instruction)()));
        imp.back_button.set_sensitive(index > 0);
        imp.next_button.set_label(&if index + 1 < EXERCISES.len() {
            tr!("Next")
        } else {
            tr!("Done")
        });
        imp.board.grab_focus();
        announce::say(self, &imp.instruction.label());
        self.advise();
    }

    fn advise(&self) {
        let imp = self.imp();
        let Some(exercise) = EXERCISES.get(imp.exercise.get()) else { return };
        let board = imp.game.board();
        let done = exercise.is_done(&board.board());
        let advice = solver::hint(&board.board(), &board.goal()).filter(|_| !done);
        board.set_hint(advice);
        let text = match &advice {
            Some(advice) if exercise.explains => translate(&advice.reason),
            Some(advice) => hint::action(&board.board(), *advice),
            None => tr!("Well done!"),
        };
        imp.advice.set_label(&text);
        imp.next_button.set_css_classes(if done {
            &["pill", "suggested-action"]
        } else {
            &["pill"]
        });
        let action =
            advice.filter(|_| exercise.explains).map(|advice| hint::action(&board.board(), advice));
        announce::say(self, &format!("{}\n{text}", action.unwrap_or_default()));
    }
}
