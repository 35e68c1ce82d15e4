//! The first course: from sliding one tile to solving a 4×4 alone.
//!
//! Each lesson is a few rounds, with less help in each: watch, follow the arrows, aim only, alone.

mod demonstrations;
mod lessons;
mod stage;

use std::collections::HashMap;
use std::rc::Rc;

use engine::Board;

pub use self::lessons::{LESSONS, Lesson};
pub use self::stage::Stage;
use super::exercise::{Caption, Exercise, Help, Hints, Outcome};
use super::program::{Activity, Choice, Program, Round, Services, Verdict};
use super::scene;
use crate::model::preferences::key;

/// How far the player has come in each lesson that they have reached, by its id.
type Progress = HashMap<String, i32>;

impl Lesson {
    /// Whether the player has done it without help.
    pub fn is_learnt(&self, progress: &Progress) -> bool {
        self.progress(progress) >= Stage::Alone.progress()
    }

    fn is_reached(&self, progress: &Progress) -> bool {
        progress.contains_key(self.id)
    }

    fn progress(&self, progress: &Progress) -> i32 {
        progress.get(self.id).copied().unwrap_or(0)
    }
}

pub fn lesson_index(id: &str) -> Option<usize> {
    LESSONS.iter().position(|lesson| lesson.id == id)
}

/// Whether the player has begun the course, and not reached its end.
pub fn is_under_way(progress: &Progress) -> bool {
    let is_begun = LESSONS.iter().any(|lesson| lesson.is_reached(progress));
    is_begun && !LESSONS[LESSONS.len() - 1].is_learnt(progress)
}

/// Names what the player is working on. On a whole board, that is one step of several.
pub(super) fn current_step(exercise: &Exercise, position: &Board) -> String {
    let step = &exercise.step;
    if !step.ends_the_game() {
        return exercise.task.title.clone();
    }

    let mut groups = solver::tile_order(&step.goal);
    groups.retain(|group| !group.iter().all(|tile| step.earlier.contains(tile)));
    let is_open = |group: &Vec<_>| !group.iter().all(|&tile| step.is_home(tile, position));
    let Some(index) = groups.iter().position(is_open) else { return String::new() };

    let name = match groups[index][..] {
        [tile] => tr!("tile {tile}", tile = tile),
        [first, last] => tr!("{first} and {last} together", first = first, last = last),
        _ => tr!("the last three tiles"),
    };
    // Translators: such as "Step 3 of 9: 3 and 4 together"
    tr!("Step {number} of {total}: {name}", number = index + 1, total = groups.len(), name = name)
}

/// A round of the course, by the indices of its lesson and of its stage in that lesson.
#[derive(Clone, Copy)]
struct Place {
    lesson: usize,
    stage: usize,
}

impl Place {
    fn lesson(self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }

    fn stage(self) -> Stage {
        self.lesson().stages[self.stage]
    }

    /// Returns `None` at the end of the course.
    fn next(self) -> Option<Self> {
        if self.stage + 1 < self.lesson().stages.len() {
            Some(Self { stage: self.stage + 1, ..self })
        } else if self.lesson + 1 < LESSONS.len() {
            Some(Self { lesson: self.lesson + 1, stage: 0 })
        } else {
            None
        }
    }

    /// The label of the button that leads on from here.
    fn next_label(self) -> String {
        match self.next() {
            Some(next) if next.lesson == self.lesson => next.stage().invitation(),
            Some(next) => tr!("Next: {lesson}", lesson = next.lesson().name()),
            None => tr!("Finish the Course"),
        }
    }
}

pub(super) struct Course {
    services: Rc<Services>,
    place: Place,
    /// The round that should be done alone took a hint, so the main button deals it again.
    needs_another_try: bool,
}

impl Course {
    pub fn from_lesson(lesson: usize, services: &Rc<Services>) -> Self {
        let place = Place { lesson, stage: 0 };
        Self { services: services.clone(), place, needs_another_try: false }
    }

    /// Opens in the furthest lesson that the player has reached, after its rounds that are passed.
    pub fn resumed(services: &Rc<Services>) -> Self {
        let stored = services.preferences.get(key::COURSE_PROGRESS);
        let mut course = Self::from_lesson(0, services);
        let Some(lesson) = LESSONS.iter().rposition(|it| it.is_reached(&stored)) else {
            return course;
        };

        let progress = LESSONS[lesson].progress(&stored);
        if progress == 0 {
            return Self::from_lesson(lesson, services);
        }

        let passed = LESSONS[lesson].stages.iter().rposition(|it| it.progress() <= progress);
        if let Some(next) = (Place { lesson, stage: passed.unwrap_or(0) }).next() {
            course.place = next;
        }
        course
    }

    fn round(&self) -> Round {
        let lesson = self.place.lesson();
        let stage = self.place.stage();
        let next = self.place.next_label();

        let activity = match stage {
            Stage::Experiment => lessons::last_two_experiment(next),
            Stage::Watch => Activity::Watch { scenes: scene::scenes((lesson.scripts)()), next },
            Stage::Arrows => self.exercise(Help::Arrows),
            Stage::Aim => self.exercise(Help::Aim),
            Stage::Alone => self.exercise(Help::OnRequest),
        };
        let number = self.place.lesson + 1;
        let counted = tr!("Lesson {number} of {total}", number = number, total = LESSONS.len());
        Round {
            title: lesson.name(),
            subtitle: format!("{counted} · {}", stage.name()),
            activity,
            can_watch: stage.progress() > 0,
        }
    }

    fn exercise(&self, help: Help) -> Activity {
        let lesson = self.place.lesson();
        let step = lesson.step();
        let start = (lesson.deal)(&step, &mut self.services.rng.borrow_mut());
        let task = Caption { title: step.task(), text: lesson.rule() };

        // The ring and the flag are introduced together with the round that has only those.
        let hints =
            if lesson.stages.contains(&Stage::Aim) { Hints::Method } else { Hints::ArrowOnly };
        let exercise = Exercise { step, start, task, help, hints, alternative: None };
        Activity::Play { exercise, can_skip: true }
    }

    /// Records that the lesson is reached, and passed at least as far as `passed`.
    fn save_progress(&self, passed: i32) {
        let preferences = &self.services.preferences;
        let lesson = self.place.lesson();
        let mut progress = preferences.get(key::COURSE_PROGRESS);

        let reached = passed.max(lesson.progress(&progress));
        progress.insert(lesson.id.to_owned(), reached);
        preferences.set(key::COURSE_PROGRESS, progress);
    }
}

impl Program for Course {
    fn first_round(&mut self) -> Round {
        self.round()
    }

    fn next_round(&mut self, choice: Choice) -> Option<Round> {
        let needs_another_try = std::mem::take(&mut self.needs_another_try);
        if choice == Choice::Watch {
            let stages = self.place.lesson().stages;
            self.place.stage = stages.iter().position(|&stage| stage == Stage::Watch)?;
        } else if choice == Choice::Other || !needs_another_try {
            let Some(next) = self.place.next() else { return Some(farewell()) };
            self.place = next;
            self.save_progress(0);
        }
        Some(self.round())
    }

    fn conclude(&mut self, outcome: &Outcome) -> Verdict {
        let stage = self.place.stage();
        self.needs_another_try = stage == Stage::Alone && outcome.helped;
        if self.needs_another_try {
            let text = tr!("Now see whether you can do one without a hint.");
            let caption = Caption { title: tr!("Well done!"), text };
            return Verdict { caption, next: tr!("Try Another"), can_skip: true };
        }
        self.save_progress(stage.progress());

        let title =
            if stage == Stage::Alone { tr!("You did it alone!") } else { tr!("Well done!") };
        let text = match self.place.next().map(Place::stage) {
            Some(Stage::Aim) => tr!("Next, the ring and the flag stay, and you choose the moves."),
            Some(Stage::Alone) => tr!("Next, there are no marks. The light bulb gives a hint."),
            _ => self.place.lesson().rule(),
        };
        Verdict { caption: Caption { title, text }, next: self.place.next_label(), can_skip: false }
    }
}

fn farewell() -> Round {
    Round {
        title: tr!("Learn to Solve It"),
        subtitle: String::new(),
        activity: Activity::Farewell,
        can_watch: false,
    }
}
