//! What a board view shows. The game, the goal preview, the lesson and replays each have one.

pub mod grids;
pub mod marks;
pub mod sound;
pub mod zoom;

use std::cell::{Cell, Ref, RefCell};
use std::sync::LazyLock;

use engine::input::Drag;
use engine::{Board, Classic, DisplayRef, Goal, Phase, Push, Recording, ShownBoard, Size, Tile};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::picture::Artwork;
use crate::model::board::grids::Grids;
use crate::model::board::marks::HintMarks;
use crate::model::support::signals::{plain_signals, publish};

/// A brief answer to the player, which changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The tile in this cell cannot move.
    Nudge(engine::Cell),
    Win,
    PersonalBest,
}

mod imp {
    use super::*;

    pub struct Position {
        pub shown: ShownBoard,
        pub frame: Size,
        pub grids: Grids,
    }

    impl Position {
        pub fn new(board: Board, goal: Goal) -> Self {
            let frame = board.size();
            let grids = Grids::new(&board, &goal);
            Self { shown: ShownBoard::new(board, goal), frame, grids }
        }
    }

    impl Default for Position {
        fn default() -> Self {
            let goal = Goal::new(&Classic, Size::default());
            Self::new(goal.board().clone(), goal)
        }
    }

    #[derive(Default, Properties)]
    #[properties(wrapper_type = super::BoardModel)]
    pub struct BoardModel {
        /// The mode forbids colouring the tiles by place, even while their numbers show.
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
        pub marks: Cell<HintMarks>,
        pub drill_tiles: RefCell<Vec<Tile>>,
        pub lit: Cell<Option<engine::Cell>>,
        pub feedback: Cell<Option<Feedback>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardModel {
        const NAME: &str = "QuinzeBoardModel";
        type Type = super::BoardModel;
    }

    #[glib::derived_properties]
    impl ObjectImpl for BoardModel {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 5]> = LazyLock::new(|| {
                ["replaced", "moved", "display-changed", "decorated", "feedback"]
                    .map(|name| Signal::builder(name).build())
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
        /// The same tiles show something else, as when a pause hides them.
        connect_display_changed => "display-changed",
        /// Something other than the position has changed how the tiles look.
        connect_decorated => "decorated",
        /// There is a new [`BoardModel::feedback`].
        connect_feedback => "feedback",
    }

    /// The position, and what each of its tiles shows.
    pub fn shown(&self) -> Ref<'_, ShownBoard> {
        Ref::map(self.imp().position.borrow(), |position| &position.shown)
    }

    pub fn display(&self) -> DisplayRef {
        self.shown().display()
    }

    pub fn board(&self) -> Ref<'_, Board> {
        Ref::map(self.shown(), ShownBoard::board)
    }

    pub fn goal(&self) -> Ref<'_, Goal> {
        Ref::map(self.shown(), ShownBoard::goal)
    }

    /// The size that a view makes room for. In a run it is that of the largest puzzle.
    pub fn frame(&self) -> Size {
        self.imp().position.borrow().frame
    }

    pub fn grids(&self) -> Ref<'_, Grids> {
        Ref::map(self.imp().position.borrow(), |position| &position.grids)
    }

    pub fn feedback(&self) -> Option<Feedback> {
        self.imp().feedback.get()
    }

    /// The movable tile under the pointer.
    pub fn lit(&self) -> Option<engine::Cell> {
        self.imp().lit.get()
    }

    /// Whether `tile` is dimmed because a drill is about other tiles.
    pub fn is_outside_drill(&self, tile: Tile) -> bool {
        let tiles = self.imp().drill_tiles.borrow();
        !tiles.is_empty() && !tiles.contains(&tile)
    }

    pub fn last_push(&self) -> Option<Push> {
        self.imp().last_push.get()
    }

    pub fn drag(&self) -> Option<Drag> {
        self.imp().drag.get()
    }

    /// What a hint or a lesson points out.
    pub fn marks(&self) -> HintMarks {
        self.imp().marks.get()
    }

    /// Points something out until the next move.
    pub fn set_marks(&self, marks: HintMarks) {
        if self.imp().marks.replace(marks) != marks {
            self.emit_by_name::<()>("decorated", &[]);
        }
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
        self.set_position(imp::Position::new(board, goal));
    }

    pub fn show_goal(&self, goal: Goal) {
        self.replace(goal.board().clone(), goal);
    }

    /// Shows the position after the first `moves` of `puzzle`, without animation. A board that is
    /// smaller than `frame` sits in a corner of it.
    pub fn replace_with_puzzle(
        &self,
        puzzle: &Recording,
        moves: usize,
        goal: Goal,
        frame: Size,
        display: DisplayRef,
    ) {
        let frame = frame.max_sides(goal.size());
        let grids = Grids::after(puzzle, moves, &goal);
        let shown = ShownBoard::after(puzzle, moves, goal, display);
        self.set_position(imp::Position { shown, frame, grids });
    }

    /// Slides tiles, if the push is possible.
    pub fn push(&self, push: Push) {
        let mut position = self.imp().position.borrow_mut();
        let imp::Position { shown, grids, .. } = &mut *position;
        if !shown.push(push) {
            return;
        }
        grids.follow(shown.board(), shown.goal());
        drop(position);

        self.forget_decorations(Some(push));
        self.emit_by_name::<()>("moved", &[]);
    }

    /// Forgets all but the first `moves` of `puzzle`, after the later ones have been pushed back.
    /// Faded numbers and the grids colours depend on the way to a position, so they need this.
    pub fn rewind(&self, puzzle: &Recording, moves: usize) {
        let goal = self.goal().clone();
        let grids = Grids::after(puzzle, moves, &goal);
        let shown = ShownBoard::after(puzzle, moves, goal, self.display());
        self.imp().position.replace(imp::Position { shown, frame: self.frame(), grids });
        self.emit_by_name::<()>("display-changed", &[]);
    }

    /// Steps the grids colours forward by `levels`, or back if that is negative.
    pub fn step_grids(&self, levels: isize) {
        let mut position = self.imp().position.borrow_mut();
        let imp::Position { shown, grids, .. } = &mut *position;
        grids.step(levels, shown.board(), shown.goal());
        drop(position);

        self.emit_by_name::<()>("decorated", &[]);
    }

    /// Dims all other tiles, until the position is replaced. With no tiles, none is dimmed.
    pub fn set_drill_tiles(&self, tiles: &[Tile]) {
        self.imp().drill_tiles.replace(tiles.to_vec());
        self.emit_by_name::<()>("decorated", &[]);
    }

    /// Lights the tile in `cell` until the next move, if it can be pushed.
    pub fn point_at(&self, cell: Option<engine::Cell>) {
        let gap = self.board().gap();
        let lit = cell.filter(|&cell| Push::from_cell(cell, gap).is_some());
        if self.imp().lit.replace(lit) != lit {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    pub fn nudge(&self, cell: engine::Cell) {
        self.give(Feedback::Nudge(cell));
    }

    /// Only a personal best needs this call, since the board celebrates an ordinary win by itself.
    pub fn celebrate(&self, is_best: bool) {
        self.give(if is_best { Feedback::PersonalBest } else { Feedback::Win });
    }

    pub fn set_drag(&self, drag: Option<Drag>) {
        if self.imp().drag.replace(drag) != drag {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    pub fn clear_marks(&self) {
        self.set_marks(HintMarks::default());
    }

    /// Follows the game: what its tiles show, and whether it is paused or won.
    pub fn set_state(&self, display: DisplayRef, phase: Phase) {
        let finished = phase == Phase::Solved;
        let is_newly_won = finished && !self.finished();
        let is_new_display = display != self.display();

        self.imp().position.borrow_mut().shown.set_display(display);
        publish!(self, paused = phase == Phase::Paused, finished = finished);
        if is_new_display {
            self.emit_by_name::<()>("display-changed", &[]);
        }

        if !phase.takes_moves() {
            self.point_at(None);
        }
        if is_newly_won {
            self.celebrate(false);
        }
    }

    fn set_position(&self, position: imp::Position) {
        self.imp().position.replace(position);
        self.imp().drill_tiles.take();
        self.forget_decorations(None);
        self.emit_by_name::<()>("replaced", &[]);
    }

    fn give(&self, feedback: Feedback) {
        self.imp().feedback.set(Some(feedback));
        self.emit_by_name::<()>("feedback", &[]);
    }

    fn forget_decorations(&self, last_push: Option<Push>) {
        self.imp().last_push.set(last_push);
        self.imp().drag.set(None);
        self.imp().marks.take();
        self.imp().lit.set(None);
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use engine::Direction;

    use super::*;

    #[test]
    fn only_a_movable_tile_is_lit_and_only_until_a_move() {
        let model = BoardModel::default();
        let lit = [(3, 0), (1, 1), (3, 3), (0, 3)].map(|(row, column)| {
            model.point_at(Some(engine::Cell::new(row, column)));
            model.lit().is_some()
        });
        assert_eq!(lit, [true, false, false, true]);
        model.push(Push::single(Direction::Down));
        assert_eq!(model.lit(), None);
    }

    #[test]
    fn a_drill_lasts_through_moves_but_not_into_another_position() {
        let model = BoardModel::default();
        let tiles = [1, 2].map(|number| Tile::new(number).unwrap());
        model.set_drill_tiles(&tiles[..1]);
        model.push(Push::single(Direction::Down));
        assert_eq!(tiles.map(|tile| model.is_outside_drill(tile)), [false, true]);
        let goal = model.goal().clone();
        model.replace(goal.board().clone(), goal);
        assert_eq!(tiles.map(|tile| model.is_outside_drill(tile)), [false, false]);
    }

    #[test]
    fn a_faded_number_comes_back_when_its_moves_are_rewound() {
        let model = BoardModel::default();
        let goal = model.goal().clone();
        let puzzle = Recording::evenly_timed(goal.board().clone(), &[Direction::Down], 0).unwrap();
        let opacity = || model.shown().face_at(engine::Cell::new(2, 3)).unwrap().opacity;

        model.replace_with_puzzle(&puzzle, 1, goal, Size::default(), &engine::Fading);
        model.push(Push::single(Direction::Up));
        assert_eq!(opacity(), 75);
        model.rewind(&puzzle, 0);
        assert_eq!(opacity(), 100);
    }

    #[test]
    fn a_win_is_celebrated_once_and_a_loss_never() {
        let model = BoardModel::default();
        let given = Rc::new(RefCell::new(Vec::new()));
        let heard = given.clone();
        model.connect_feedback(move |model| heard.borrow_mut().extend(model.feedback()));
        for phase in [Phase::Running, Phase::Lost, Phase::Running, Phase::Solved, Phase::Solved] {
            model.set_state(&engine::Numbers, phase);
        }
        assert_eq!(*given.borrow(), [Feedback::Win]);
    }
}
