//! What a board view shows. The game, the goal preview, the lesson and replays each have one.

pub mod grids;
pub mod marks;
pub mod sound;
pub mod zoom;

use std::cell::{Cell, Ref, RefCell};
use std::sync::LazyLock;

use engine::input::Drag;
use engine::{Board, Classic, Goal, Phase, Push, Recording, Size, Tile};
use gtk::glib::subclass::Signal;
use gtk::glib::{self, Properties};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use solver::Hint;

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
        pub board: Board,
        pub goal: Goal,
        pub frame: Size,
        pub grids: Grids,
    }

    impl Default for Position {
        fn default() -> Self {
            let goal = Goal::new(&Classic, Size::default());
            let grids = Grids::new(goal.board(), &goal);
            Self { board: goal.board().clone(), frame: goal.size(), goal, grids }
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
        /// A hint shows its tile and where that is going, but not what to push.
        #[property(get, set)]
        pub aim_only: Cell<bool>,

        pub artwork: RefCell<Artwork>,
        pub position: RefCell<Position>,
        pub last_push: Cell<Option<Push>>,
        pub drag: Cell<Option<Drag>>,
        pub hint: Cell<Option<Hint>>,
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
            static SIGNALS: LazyLock<[Signal; 4]> = LazyLock::new(|| {
                ["replaced", "moved", "decorated", "feedback"]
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
        /// Something other than the position has changed how the tiles look.
        connect_decorated => "decorated",
        /// There is a new [`BoardModel::feedback`].
        connect_feedback => "feedback",
    }

    pub fn board(&self) -> Ref<'_, Board> {
        Ref::map(self.imp().position.borrow(), |position| &position.board)
    }

    pub fn goal(&self) -> Ref<'_, Goal> {
        Ref::map(self.imp().position.borrow(), |position| &position.goal)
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

    /// Whether there is a drill, and it is about other tiles.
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

    pub fn hint(&self) -> Option<Hint> {
        self.imp().hint.get()
    }

    /// What is pointed out: by the hint if there is one, or else by a lesson.
    pub fn marks(&self) -> HintMarks {
        match self.hint() {
            Some(hint) if self.aim_only() => HintMarks::of_aim(hint),
            Some(hint) => HintMarks::of_hint(hint),
            None => self.imp().marks.get(),
        }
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
        let grids = Grids::new(&board, &goal);
        self.set_position(imp::Position { frame: board.size(), board, goal, grids });
    }

    pub fn show_goal(&self, goal: Goal) {
        self.replace(goal.board().clone(), goal);
    }

    /// Shows at once where the first `moves` of `puzzle` lead, in a corner of `frame`.
    pub fn replace_with_puzzle(&self, puzzle: &Recording, moves: usize, goal: Goal, frame: Size) {
        let (board, grids) = (puzzle.position_after(moves), Grids::after(puzzle, moves, &goal));
        let frame = frame.max_sides(board.size());
        self.set_position(imp::Position { board, goal, frame, grids });
    }

    /// Slides tiles, if the push is possible.
    pub fn push(&self, push: Push) {
        let mut position = self.imp().position.borrow_mut();
        let imp::Position { board, goal, grids, .. } = &mut *position;
        if board.push(push) {
            grids.follow(board, goal);
            drop(position);
            self.forget_decorations(Some(push));
            self.emit_by_name::<()>("moved", &[]);
        }
    }

    /// Takes the grids colours some levels on, or back.
    pub fn step_grids(&self, levels: isize) {
        let mut grids = self.grids().clone();
        grids.step(levels, &self.board(), &self.goal());
        self.set_grids(grids);
    }

    pub fn set_grids(&self, grids: Grids) {
        self.imp().position.borrow_mut().grids = grids;
        self.emit_by_name::<()>("decorated", &[]);
    }

    /// Dims all other tiles, until the position is replaced. With no tiles, none is dimmed.
    pub fn set_drill_tiles(&self, tiles: &[Tile]) {
        self.imp().drill_tiles.replace(tiles.to_vec());
        self.emit_by_name::<()>("decorated", &[]);
    }

    /// Lights the tile in `cell` until the next move, if it can be pushed.
    pub fn point_at(&self, cell: Option<engine::Cell>) {
        let lit = cell.filter(|&cell| Push::from_cell(cell, self.board().gap()).is_some());
        if self.imp().lit.replace(lit) != lit {
            self.emit_by_name::<()>("decorated", &[]);
        }
    }

    pub fn nudge(&self, cell: engine::Cell) {
        self.give(Feedback::Nudge(cell));
    }

    /// A board whose game is won does this by itself, but cannot know of a personal best.
    pub fn celebrate(&self, is_best: bool) {
        self.give(if is_best { Feedback::PersonalBest } else { Feedback::Win });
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
        let is_newly_won = finished && !self.finished();
        publish!(self, paused = paused, finished = finished, concealed = concealed);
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
        self.imp().hint.set(None);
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
        let (model, tiles) = (BoardModel::default(), [1, 2].map(|n| Tile::new(n).unwrap()));
        model.set_drill_tiles(&tiles[..1]);
        model.push(Push::single(Direction::Down));
        assert_eq!(tiles.map(|tile| model.is_outside_drill(tile)), [false, true]);
        let goal = model.goal().clone();
        model.replace(goal.board().clone(), goal);
        assert_eq!(tiles.map(|tile| model.is_outside_drill(tile)), [false, false]);
    }

    #[test]
    fn a_win_is_celebrated_once_and_a_loss_never() {
        let (model, given) = (BoardModel::default(), Rc::new(RefCell::new(Vec::new())));
        let heard = given.clone();
        model.connect_feedback(move |model| heard.borrow_mut().extend(model.feedback()));
        for phase in [Phase::Running, Phase::Lost, Phase::Running, Phase::Solved, Phase::Solved] {
            model.set_state(false, phase);
        }
        assert_eq!(*given.borrow(), [Feedback::Win]);
    }
}
