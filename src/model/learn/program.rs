//! What a course, a drill and a retry have in common: they lead from one round to the next.

use std::cell::RefCell;
use std::sync::Arc;

use rand::rngs::StdRng;
use solver::Solver;

use super::exercise::{Caption, Exercise, Outcome};
use super::scene::Scene;
use crate::model::history::History;
use crate::model::preferences::Preferences;
use crate::model::support::messages::Messages;
use crate::model::support::time::Clock;

pub struct Services {
    pub preferences: Preferences,
    pub messages: Messages,
    pub history: History,
    pub solver: Arc<Solver>,
    pub clock: Clock,
    pub rng: RefCell<StdRng>,
}

pub trait Program {
    fn first_round(&mut self) -> Round;

    /// Returns `None` if the program is over.
    fn next_round(&mut self, choice: Choice) -> Option<Round>;

    /// Takes note of a finished exercise, and says how it went.
    fn conclude(&mut self, outcome: &Outcome) -> Verdict;
}

/// The button with which the player has left a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Main,
    /// Skip, or the second answer to a question.
    Other,
    /// Back to the demonstration.
    Watch,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub title: String,
    pub subtitle: String,
    pub activity: Activity,
    /// The program has a demonstration to go back to.
    pub can_watch: bool,
}

/// Each `next` is the label of the main button, and says where that leads.
#[derive(Clone, Debug)]
pub enum Activity {
    Watch {
        scenes: Vec<Scene>,
        next: String,
    },
    /// A position to look at, and two answers.
    Choose {
        scene: Scene,
        main: String,
        other: String,
    },
    /// A task that cannot be done without moving an earlier tile. `discovery` shows once one moves.
    Experiment {
        exercise: Exercise,
        discovery: Caption,
        next: String,
    },
    Play {
        exercise: Exercise,
        can_skip: bool,
    },
    /// The end of the first course.
    Farewell,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub caption: Caption,
    /// The label of the main button.
    pub next: String,
    /// The main button repeats the round, so there has to be another way on.
    pub can_skip: bool,
}
