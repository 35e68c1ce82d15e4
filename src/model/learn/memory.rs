//! How a drill has gone so far.

use std::cell::RefCell;
use std::rc::Rc;

use chrono::{NaiveDate, SubsecRound};
use store::{DrillOrigin, DrillTry};

use super::exercise::Outcome;
use super::grade::ALLOWANCE;
use super::program::Services;
use crate::i18n;

/// The tries at one drill. They are kept in the history.
pub struct Memory {
    drill: String,
    services: Rc<Services>,
    /// Oldest first.
    tries: RefCell<Vec<DrillTry>>,
}

impl Memory {
    pub fn new(drill: String, services: &Rc<Services>) -> Rc<Self> {
        Rc::new(Self { drill, services: services.clone(), tries: RefCell::default() })
    }

    /// Reads the earlier tries. The drill does not wait for that.
    pub async fn load(self: Rc<Self>) {
        let drill = self.drill.clone();
        let stored = self.services.history.read(move |store| store.drill_tries(&drill)).await;
        let mut all = self.services.messages.or_report(stored).unwrap_or_default();

        let mut tries = self.tries.borrow_mut();
        all.retain(|stored| !tries.contains(stored));
        tries.splice(0..0, all);
    }

    pub fn record(&self, outcome: &Outcome, par: u32, origin: Option<DrillOrigin>) {
        let new = DrillTry {
            drill: self.drill.clone(),
            at: (self.services.clock.local_time)().trunc_subsecs(3),
            start: outcome.start.to_string(),
            moves: outcome.moves,
            par,
            helped: outcome.helped,
            repeated: outcome.repeated,
            origin,
        };
        self.tries.borrow_mut().push(new.clone());

        let written = self.services.history.write(move |store| store.add_drill_try(&new));
        let messages = self.services.messages.clone();
        gtk::glib::spawn_future_local(async move { messages.or_report(written.await) });
    }

    pub fn tries(&self) -> Vec<DrillTry> {
        self.tries.borrow().clone()
    }

    pub fn progress(&self) -> Option<String> {
        progress_of(&self.tries.borrow(), (self.services.clock.local_time)().date())
    }
}

pub fn has_passed(attempt: &DrillTry) -> bool {
    !attempt.helped && attempt.moves <= attempt.par.saturating_add(ALLOWANCE)
}

/// Sets today's tries beside those of the last day before, if there are any.
pub fn progress_of(tries: &[DrillTry], today: NaiveDate) -> Option<String> {
    // Only a first, unaided try at a random position shows how good the player is.
    let is_fair = |it: &&DrillTry| !it.helped && !it.repeated && it.origin.is_none();
    let fair: Vec<&DrillTry> = tries.iter().filter(is_fair).collect();
    let day_before = fair.iter().map(|it| it.at.date()).filter(|&day| day < today).max();

    let now = mean_over_par(&fair, today);
    let Some(day_before) = day_before else {
        return now.map(|now| tr!("Today you average {now} over par.", now = now));
    };
    let before = mean_over_par(&fair, day_before)?;
    let date = i18n::date(day_before);
    Some(match now {
        Some(now) => tr!(
            "Today you average {now} over par. On {date} it was {before}.",
            now = now,
            before = before,
            date = date
        ),
        None => tr!("On {date} you averaged {before} over par.", date = date, before = before),
    })
}

fn mean_over_par(tries: &[&DrillTry], day: NaiveDate) -> Option<String> {
    let of_day = tries.iter().filter(|it| it.at.date() == day);
    let over: Vec<f64> = of_day.map(|it| f64::from(it.moves.saturating_sub(it.par))).collect();
    if over.is_empty() {
        return None;
    }

    let mean = over.iter().sum::<f64>() / over.len() as f64;
    Some(i18n::decimal(mean, if mean.fract() == 0.0 { 0 } else { 1 }))
}
