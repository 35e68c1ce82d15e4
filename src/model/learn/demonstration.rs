//! Plays scenes on a board that the player only watches.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use engine::Push;
use gtk::glib;

use super::scene::Scene;
use crate::model::board::BoardModel;
use crate::model::board::marks::HintMarks;
use crate::model::support::task::TaskSlot;

/// The time to start reading the caption, before anything moves.
const READING_TIME: Duration = Duration::from_millis(900);
/// A scene's pushes take about this long together, within the limits for one push.
const SCENE_TIME: Duration = Duration::from_secs(6);
const QUICKEST_PUSH: Duration = Duration::from_millis(400);
const SLOWEST_PUSH: Duration = Duration::from_millis(850);

#[derive(Default)]
pub struct Demonstration {
    board: BoardModel,
    scenes: RefCell<Vec<Scene>>,
    index: Cell<usize>,
    playback: TaskSlot,
}

impl Demonstration {
    pub fn board(&self) -> &BoardModel {
        &self.board
    }

    pub fn scene(&self) -> Option<Scene> {
        self.scenes.borrow().get(self.index()).cloned()
    }

    pub fn index(&self) -> usize {
        self.index.get()
    }

    pub fn scene_count(&self) -> usize {
        self.scenes.borrow().len()
    }

    pub fn has_next(&self) -> bool {
        self.index() + 1 < self.scene_count()
    }

    pub fn start(&self, scenes: Vec<Scene>) {
        self.scenes.replace(scenes);
        self.play(0);
    }

    pub fn next(&self) {
        self.play(self.index() + 1);
    }

    pub fn previous(&self) {
        self.play(self.index().saturating_sub(1));
    }

    pub fn again(&self) {
        self.play(self.index());
    }

    pub fn stop(&self) {
        self.playback.stop();
    }

    fn play(&self, index: usize) {
        let Some(scene) = self.scenes.borrow().get(index).cloned() else { return };
        self.index.set(index);

        self.board.replace(scene.start.clone(), scene.goal.clone());
        self.board.set_drill_tiles(&scene.bright);
        self.board.set_marks(scene.marks);
        self.playback.start(play_moves(self.board.clone(), scene));
    }
}

/// An arrow announces each push, so that the eye is there when the tiles slide.
async fn play_moves(board: BoardModel, scene: Scene) {
    let runs = scene.moves.chunk_by(PartialEq::eq);
    let pushes: Vec<Push> =
        runs.map(|run| Push { direction: run[0], tiles: run.len() as u8 }).collect();
    if pushes.is_empty() {
        return;
    }
    let pace = (SCENE_TIME / pushes.len() as u32).clamp(QUICKEST_PUSH, SLOWEST_PUSH);

    glib::timeout_future(READING_TIME).await;
    for push in pushes {
        board.set_marks(HintMarks { arrow: Some(push), ..scene.marks });
        glib::timeout_future(pace.mul_f32(0.6)).await;

        board.push(push);
        board.set_marks(scene.marks);
        glib::timeout_future(pace.mul_f32(0.4)).await;
    }
}
