//! Trying one moment of a solve again.

use engine::Board;

use super::exercise::{Caption, Exercise, Outcome};
use super::grade::grade;
use super::program::{Activity, Choice, Program, Round, Verdict};
use super::step::Step;

pub struct Retry {
    pub step: Step,
    pub start: Board,
    /// The moves that the step took from here in the solve.
    pub taken: u32,
}

impl Program for Retry {
    fn first_round(&mut self) -> Round {
        let text = ntr!(
            "In your solve, this took {n} move. Par is the fewest that can do it.",
            "In your solve, this took {n} moves. Par is the fewest that can do it.",
            self.taken
        );
        let exercise = Exercise::against_par(self.step.clone(), self.start.clone(), text);
        Round {
            title: tr!("Try Again"),
            subtitle: String::new(),
            activity: Activity::Play { exercise, can_skip: false },
            can_watch: false,
        }
    }

    fn next_round(&mut self, _: Choice) -> Option<Round> {
        None
    }

    fn conclude(&mut self, outcome: &Outcome) -> Verdict {
        let text = if outcome.moves < self.taken {
            ntr!(
                "That is {n} move fewer than in your solve.",
                "That is {n} moves fewer than in your solve.",
                self.taken - outcome.moves
            )
        } else {
            ntr!(
                "In your solve, it took {n} move.",
                "In your solve, it took {n} moves.",
                self.taken
            )
        };
        Verdict {
            caption: Caption { title: grade(outcome), text },
            next: tr!("Back to the Review"),
            can_skip: false,
        }
    }
}
