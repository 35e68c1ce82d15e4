//! What any page can ask to practice, in a form that an action can carry.

use std::rc::Rc;

use engine::{Board, Goal, Registry, Tile};
use gtk::glib::Variant;
use gtk::prelude::*;
use serde::{Deserialize, Serialize};

use super::drill::Drill;
use super::first_course::{self, Course};
use super::program::{Program, Services};
use super::retry::Retry;
use super::second_course::{drills, techniques};
use super::step::{Step, numbered};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// The first course, from where the player left it.
    Course,
    /// The lesson or the technique with this id.
    Topic(String),
    Drill(Step),
    /// One moment of a solve, from which the step took `taken` moves.
    TryAgain {
        step: Step,
        start: Board,
        taken: u32,
    },
}

/// A request as JSON.
#[derive(Serialize, Deserialize)]
enum Written {
    Course,
    Topic(String),
    Drill(WrittenStep),
    TryAgain { step: WrittenStep, start: String, taken: u32 },
}

#[derive(Serialize, Deserialize)]
struct WrittenStep {
    game_type: String,
    goal: String,
    earlier: Vec<u16>,
    tiles: Vec<u16>,
}

impl Request {
    /// The parameter for the action `win.practice`.
    pub fn to_variant(&self) -> Variant {
        let written = match self {
            Self::Course => Written::Course,
            Self::Topic(id) => Written::Topic(id.clone()),
            Self::Drill(step) => Written::Drill(WrittenStep::of(step)),
            Self::TryAgain { step, start, taken } => Written::TryAgain {
                step: WrittenStep::of(step),
                start: start.to_string(),
                taken: *taken,
            },
        };
        serde_json::to_string(&written).unwrap_or_default().to_variant()
    }

    /// Returns `None` for anything that cannot be played. Other programs can activate actions too.
    pub fn from_variant(variant: &Variant, registry: &Registry) -> Option<Self> {
        match serde_json::from_str(variant.str()?).ok()? {
            Written::Course => Some(Self::Course),
            Written::Topic(id) => Some(Self::Topic(id)),
            Written::Drill(step) => Some(Self::Drill(step.read(registry)?)),
            Written::TryAgain { step, start, taken } => {
                let step = step.read(registry)?;
                let start = start.parse().ok()?;
                if !step.goal.is_reachable_from(&start) || step.is_done(&start) {
                    return None;
                }
                Some(Self::TryAgain { step, start, taken })
            }
        }
    }

    /// Returns `None` for a topic that does not exist.
    pub(super) fn program(self, services: &Rc<Services>) -> Option<Box<dyn Program>> {
        Some(match self {
            Self::Course => Box::new(Course::resumed(services)),
            Self::Topic(id) => match first_course::lesson_index(&id) {
                Some(index) => Box::new(Course::from_lesson(index, services)),
                None => techniques::find(&id)?.program(services),
            },
            Self::Drill(step) => Box::new(Drill::new(drills::name_of(&step), step, services)),
            Self::TryAgain { step, start, taken } => Box::new(Retry { step, start, taken }),
        })
    }
}

impl WrittenStep {
    fn of(step: &Step) -> Self {
        let numbers = |tiles: &[Tile]| tiles.iter().copied().map(Tile::number).collect();
        Self {
            game_type: step.game_type.id().to_owned(),
            goal: step.goal.board().to_string(),
            earlier: numbers(&step.earlier),
            tiles: numbers(&step.tiles),
        }
    }

    fn read(&self, registry: &Registry) -> Option<Step> {
        let game_type = registry.game_type(&self.game_type).ok()?;
        let goal = Goal::of(game_type, &self.goal.parse().ok()?);
        let step = Step::new(game_type, goal, numbered(&self.earlier), numbered(&self.tiles));

        let is_on_board = |tile: &Tile| step.goal.board().find(*tile).is_some();
        if step.tiles.is_empty() || !step.all_tiles().iter().all(is_on_board) {
            return None;
        }
        Some(step)
    }
}
