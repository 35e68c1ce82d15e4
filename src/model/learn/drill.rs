//! A drill: one step, on position after position, against par.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use store::DrillOrigin;

use super::exercise::{Caption, Exercise, Outcome};
use super::grade::{grade, paragraph};
use super::memory::{Memory, has_passed};
use super::own_positions::{self, OwnPosition};
use super::program::{Activity, Choice, Program, Round, Services, Verdict};
use super::step::Step;
use crate::i18n::{self, translate};
use crate::model::preferences::key;
use crate::model::support::task::TaskSlot;

/// Random positions take turns with the player's own, which come back until they are passed.
pub struct Drill {
    name: String,
    step: Step,
    services: Rc<Services>,
    memory: Rc<Memory>,
    waiting: Rc<RefCell<VecDeque<OwnPosition>>>,
    /// The position on the board, if it is one of the player's own.
    own: Option<OwnPosition>,
    _loading: TaskSlot,
}

impl Drill {
    pub fn new(name: String, step: Step, services: &Rc<Services>) -> Self {
        let memory = Memory::new(step.id(), services);
        let waiting = Rc::new(RefCell::new(VecDeque::new()));

        let loading = TaskSlot::default();
        loading.start(load(step.clone(), memory.clone(), waiting.clone(), services.clone()));
        let services = services.clone();
        Self { name, step, services, memory, waiting, own: None, _loading: loading }
    }

    fn is_passed(&self, own: &OwnPosition) -> bool {
        let start = own.start.to_string();
        self.memory.tries().iter().any(|it| it.start == start && has_passed(it))
    }

    fn round(&self) -> Round {
        let exercise = match &self.own {
            Some(own) => {
                let text = self.describe(own.origin);
                Exercise::against_par(self.step.clone(), own.start.clone(), text)
            }
            None => {
                let start = self.step.deal(&mut *self.services.rng.borrow_mut());
                let text = tr!("Par is the fewest moves that can do it. Look before you move.");
                Exercise::against_par(self.step.clone(), start, text)
            }
        };

        let name = translate(&self.step.game_type.name());
        Round {
            title: self.name.clone(),
            subtitle: tr!("{name} {size}", name = name, size = i18n::size(self.step.goal.size())),
            activity: Activity::Play { exercise, can_skip: true },
            can_watch: false,
        }
    }

    /// Says which solve a position is from, and what the player took there.
    fn describe(&self, origin: DrillOrigin) -> String {
        let time = i18n::time(origin.time, self.services.preferences.get(key::TIME_FORMAT));
        let solve = match origin.day {
            Some(day) => {
                tr!(
                    "From your solve of {date}, which took {time}.",
                    time = time,
                    date = i18n::date(day)
                )
            }
            None => tr!("From your solve that took {time}.", time = time),
        };
        let taken = ntr!("You took {n} move here.", "You took {n} moves here.", origin.moves);
        paragraph([Some(solve), Some(taken)])
    }
}

impl Program for Drill {
    fn first_round(&mut self) -> Round {
        self.round()
    }

    fn next_round(&mut self, _: Choice) -> Option<Round> {
        match self.own.take() {
            Some(own) if self.is_passed(&own) => {}
            Some(own) => self.waiting.borrow_mut().push_back(own),
            None => self.own = self.waiting.borrow_mut().pop_front(),
        }
        Some(self.round())
    }

    fn conclude(&mut self, outcome: &Outcome) -> Verdict {
        if let Some(par) = outcome.par() {
            self.memory.record(outcome, par, self.own.as_ref().map(|own| own.origin));
        }

        let text = match &self.own {
            Some(own) if self.is_passed(own) => ntr!(
                "Passed! In your solve, it took {n} move.",
                "Passed! In your solve, it took {n} moves.",
                own.origin.moves
            ),
            Some(_) => tr!("This position comes back until you get close to par without help."),
            None => self.memory.progress().unwrap_or_default(),
        };
        let caption = Caption { title: grade(outcome), text };
        Verdict { caption, next: tr!("Next Position"), can_skip: false }
    }
}

async fn load(
    step: Step,
    memory: Rc<Memory>,
    waiting: Rc<RefCell<VecDeque<OwnPosition>>>,
    services: Rc<Services>,
) {
    memory.clone().load().await;
    let found = own_positions::find(&step, &memory.tries(), &services).await;
    waiting.borrow_mut().extend(found);
}
