//! What a board view shows. The game, the goal preview, the lesson and replays each have one.

use std::cell::{Cell, Ref, RefCell};
use std::sync::LazyLock;

use engine::input::Drag;
use engine::{Board, Classic, Goal, Phase, Push, Size};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::Hint;

use super::picture::Artwork;
use super::signals::{plain_signals, publish};

mod imp {
    use super::*;

    pub struct Position {
        pub board: Board,
        pub goal: Goal,
    }

    impl Default for Position {
        fn default() -> Self {
            let goal = Goal::new(&Classic, Size::default());
            Self { board: goal.board().clone(), goal }
        }
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::BoardModel)]
    pub struct BoardModel {
        /// Nothing may tell the tiles apart.
        #[property(get)]
        pub concealed: Cell<bool>,
        /// The mode allows no multi-colour, even while the numbers show.
        #[property(get, set)]
        pub one_color: Cell<bool>,
        #[property(get)]
        pub paused: Cell<bool>,
        /// The game on this board has been won.
        #[property(get)]
        pub finished: Cell<bool>,
        /// The board only shows a goal, so its picture is whole.
        #[property(get, set)]
        pub preview: Cell<bool>,

        pub artwork: RefCell<Artwork>,
        pub position: RefCell<Position>,
        pub last_push: Cell<Option<Push>>,
        pub drag: Cell<Option<Drag>>,
        pub hint: Cell<Option<Hint>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardModel {
        const NAME: &str = "QuinzeBoardModel";
        type Type = super::BoardModel;
    }

    #[glib::derived_properties]
    impl ObjectImpl for BoardModel {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                ["replaced", "moved", "decorated"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    pub struct BoardModel(ObjectSubclass<imp::BoardModel>);
}

impl Default for BoardModel {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl BoardModel {
    plain_signals! {
        /// Another position, perhaps of another size, is on the board.
        connect_replaced => "replaced",
        /// The tiles of [`BoardModel::last_push`] slid.
        connect_moved => "moved",
        /// The drag, the hint or the artwork changed.
        connect_decorated => "decorated",
    }

    pub fn board(&self) -> Ref<'_, Board> {
        Ref::map(self.imp().position.borrow(), |position| &position.board)
    }

    pub fn goal(&self) -> Ref<'_, Goal> {
        Ref::map(self.imp().position.borrow(), |position| &position.goal)
    }

    pub fn last_push(&self) -> Option<Push> {
        self.imp().last_push.get()
    }

    pub fn drag(&self) -> Option<Drag> {
        self.imp().drag.get()
    }

    pub fn hint(&self) -> Option<Hint> {
        self.imp().hint.get()
    }

    pub fn artwork(&self) -> Artwork {
        self.imp().artwork.borrow().clone()
    }

    pub fn set_artwork(&self, artwork: Artwork) {
        if self.imp().artwork.replace(artwork.clone()) != artwork {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    /// Shows `board` at once, without animation.
    pub fn replace(&self, board: Board, goal: Goal) {
        self.imp().position.replace(imp::Position { board, goal });
        self.forget_decorations(None);
        self.emit_by_name::<()>("replaced", &[]);
    }

    /// Slides tiles, if the push is possible.
    pub fn push(&self, push: Push) {
        if self.imp().position.borrow_mut().board.push(push) {
            self.forget_decorations(Some(push));
            self.emit_by_name::<()>("moved", &[]);
        }
    }

    pub fn set_drag(&self, drag: Option<Drag>) {
        if self.imp().drag.replace(drag) != drag {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    pub fn set_hint(&self, hint: Option<Hint>) {
        if self.imp().hint.replace(hint) != hint {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    pub fn set_state(&self, concealed: bool, phase: Phase) {
        let (paused, finished) = (phase == Phase::Paused, phase == Phase::Solved);
        publish!(self, paused = paused, finished = finished, concealed = concealed);
    }

    fn forget_decorations(&self, last_push: Option<Push>) {
        self.imp().last_push.set(last_push);
        self.imp().drag.set(None);
        self.imp().hint.set(None);
    }
}
