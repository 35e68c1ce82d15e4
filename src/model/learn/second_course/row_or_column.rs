//! The drill in which the player chooses the first line, and then solves it.

use std::rc::Rc;

use engine::Board;

use crate::model::board::marks::HintMarks;
use crate::model::learn::exercise::{Caption, Exercise, Outcome, proved_length};
use crate::model::learn::grade::{grade, paragraph};
use crate::model::learn::memory::Memory;
use crate::model::learn::program::{Activity, Choice, Program, Round, Services, Verdict};
use crate::model::learn::scene::Scene;
use crate::model::learn::step::Step;
use crate::model::support::task::TaskSlot;

pub const DRILL_ID: &str = "classic 4x4-16 row-or-column";

pub struct RowOrColumn {
    name: String,
    services: Rc<Services>,
    memory: Rc<Memory>,
    /// The position for which the player has yet to choose.
    undecided: Option<Board>,
    _loading: TaskSlot,
}

impl RowOrColumn {
    pub fn new(name: String, services: &Rc<Services>) -> Self {
        let memory = Memory::new(DRILL_ID.to_owned(), services);
        let loading = TaskSlot::default();
        loading.start(memory.clone().load());
        Self { name, services: services.clone(), memory, undecided: None, _loading: loading }
    }

    fn round(&self, activity: Activity) -> Round {
        Round { title: self.name.clone(), subtitle: String::new(), activity, can_watch: false }
    }
}

impl Program for RowOrColumn {
    fn first_round(&mut self) -> Round {
        let both = Step::classic(4, &[], &[1, 2, 3, 4, 5, 9, 13]);
        let start = both.deal(&mut *self.services.rng.borrow_mut());
        self.undecided = Some(start.clone());

        let caption = Caption {
            title: tr!("Which line takes fewer moves?"),
            text: tr!("The top row is 1, 2, 3 and 4. The left column is 1, 5, 9 and 13."),
        };
        let scene = Scene {
            caption,
            start,
            goal: both.goal,
            moves: Vec::new(),
            marks: HintMarks::default(),
            bright: both.tiles,
        };
        self.round(Activity::Choose { scene, main: tr!("The Row"), other: tr!("The Column") })
    }

    fn next_round(&mut self, choice: Choice) -> Option<Round> {
        let Some(start) = self.undecided.take() else { return Some(self.first_round()) };

        let mut chosen = Step::classic(4, &[], &[1, 2, 3, 4]);
        let mut other = Step::classic(4, &[], &[1, 5, 9, 13]);
        if choice == Choice::Other {
            std::mem::swap(&mut chosen, &mut other);
        }
        let text = tr!("Afterwards you see whether the other line was shorter.");
        let exercise =
            Exercise { alternative: Some(other), ..Exercise::against_par(chosen, start, text) };
        Some(self.round(Activity::Play { exercise, can_skip: true }))
    }

    fn conclude(&mut self, outcome: &Outcome) -> Verdict {
        let mut text = String::new();
        if let Some(par) = outcome.par()
            && let Some(other) = outcome.shortest_alternative.as_ref().and_then(proved_length)
        {
            // The choice is part of this drill, so its memory goes by the shorter line.
            self.memory.record(outcome, par.min(other), None);
            let comparison = if par <= other {
                tr!("Good choice: the other line has par {par}.", par = other)
            } else {
                tr!("The other line was shorter, with par {par}.", par = other)
            };
            text = paragraph([Some(comparison), self.memory.progress()]);
        }
        let caption = Caption { title: grade(outcome), text };
        Verdict { caption, next: tr!("Next Position"), can_skip: false }
    }
}
