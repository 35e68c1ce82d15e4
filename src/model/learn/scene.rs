//! The parts of a demonstration, and the short form in which the courses write them.

use engine::{Board, Cell, Classic, Direction, Goal, Push, Tile, notation};

use super::exercise::Caption;
use super::step::numbered;
use crate::model::board::marks::HintMarks;

/// One caption, and the moves that it explains.
#[derive(Clone, Debug)]
pub struct Scene {
    pub caption: Caption,
    pub start: Board,
    pub goal: Goal,
    pub moves: Vec<Direction>,
    pub marks: HintMarks,
    /// The other tiles are faded. If there are none, all are bright.
    pub bright: Vec<Tile>,
}

impl Scene {
    pub fn end(&self) -> Board {
        let mut board = self.start.clone();
        _ = board.play(self.moves.iter().copied());
        board
    }
}

/// A scene on a classic board, as a course writes it down.
#[derive(Default)]
pub struct Script {
    pub title: String,
    pub text: String,
    /// Without one, the scene goes on from the one before.
    pub position: Option<&'static str>,
    pub moves: Moves,
    pub ring: Option<u16>,
    pub flag: Option<Cell>,
    /// An arrow that stays, for a move that is not made.
    pub arrow: Option<Direction>,
    pub bright: &'static [u16],
}

#[derive(Clone, Copy, Default)]
pub enum Moves {
    #[default]
    None,
    Given(&'static str),
    /// The method's moves, until the ringed tile is at the flag or else the bright ones are home.
    ByMethod,
}

/// Works the scripts out. It stops at one that has a mistake, which the tests rule out.
pub fn scenes(scripts: Vec<Script>) -> Vec<Scene> {
    let mut scenes: Vec<Scene> = Vec::new();
    for script in scripts {
        let Some(scene) = scene(script, scenes.last()) else { break };
        scenes.push(scene);
    }
    scenes
}

fn scene(script: Script, before: Option<&Scene>) -> Option<Scene> {
    let start = match script.position {
        Some(position) => position.parse().ok()?,
        None => before?.end(),
    };
    let mut scene = Scene {
        caption: Caption { title: script.title, text: script.text },
        goal: Goal::reachable_from(&Classic, &start).ok()?,
        start,
        moves: Vec::new(),
        marks: HintMarks {
            ring: script.ring.and_then(Tile::new),
            flag: script.flag,
            arrow: script.arrow.map(Push::single),
        },
        bright: numbered(script.bright),
    };

    scene.moves = match script.moves {
        Moves::None => Vec::new(),
        Moves::Given(moves) => notation::parse_moves(moves).ok()?,
        Moves::ByMethod => moves_by_method(&scene)?,
    };
    scene.start.clone().play(scene.moves.iter().copied()).ok()?;
    Some(scene)
}

fn moves_by_method(scene: &Scene) -> Option<Vec<Direction>> {
    let has_arrived = |board: &Board| match scene.marks.flag {
        Some(flag) => board.tile(flag) == scene.marks.ring,
        None => scene.bright.iter().all(|&tile| board.tile(scene.goal.home(tile)) == Some(tile)),
    };

    let mut board = scene.start.clone();
    let mut moves = Vec::new();
    while !has_arrived(&board) {
        let direction = solver::hint(&board, &scene.goal)?.push.direction;
        board.slide(direction);
        moves.push(direction);
    }
    Some(moves)
}
