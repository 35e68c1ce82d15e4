//! The one thing to work on next.

use engine::Category;
use solver::analysis::{Habits, Technique, UsualStep};

use crate::i18n::review as words;
use crate::model::learn::{Request, Step, techniques};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recommendation {
    pub title: String,
    pub reason: String,
    /// The label of the button that makes the request.
    pub offer: String,
    pub request: Request,
}

impl Recommendation {
    /// A player has far more to gain from doing the simple steps well than from a better method,
    /// so a technique is offered only once the steps lose less than the plan does.
    pub fn of(habits: &Habits<'_>, category: Category) -> Option<Self> {
        if !habits.has_grades() {
            return None;
        }

        if category.mode.is_timed()
            && let Some(paused) = habits.step_with_costly_pauses()
        {
            return Some(Self::against_pauses(&paused, category));
        }
        if let Some(weakest) = habits.weakest_step()
            && habits.execution() >= habits.plan()
        {
            return Some(Self::against_extra_moves(&weakest, category));
        }
        Self::to_learn(habits.next_technique())
    }

    fn against_extra_moves(step: &UsualStep, category: Category) -> Self {
        let reason = ntr!(
            "This step costs you the most. You usually take {n} move, where {par} would do.",
            "This step costs you the most. You usually take {n} moves, where {par} would do.",
            step.moves.round() as usize,
            par = step.par.round(),
        );
        Self::to_drill(step, reason, category)
    }

    fn against_pauses(step: &UsualStep, category: Category) -> Self {
        // Translators: the time is such as "2.3 s"
        let reason = tr!(
            "You pause longest in this step, usually for {time}. Look for these tiles while you finish the step before.",
            time = words::seconds(step.pause),
        );
        Self::to_drill(step, reason, category)
    }

    fn to_drill(step: &UsualStep, reason: String, category: Category) -> Self {
        let earlier = step.earlier.clone();
        let drill = Step::new(category.game_type, step.goal.clone(), earlier, step.tiles.clone());
        Self {
            title: words::tiles(&step.tiles),
            reason,
            offer: tr!("Practice This Step"),
            request: Request::Drill(drill),
        }
    }

    fn to_learn(technique: Technique) -> Option<Self> {
        let id = match technique {
            Technique::Pairs => "pairs",
            Technique::ColumnAfterRow => "column",
            Technique::WholeLine => "line",
            Technique::Ending => "ending",
            Technique::RowOrColumn => "row-or-column",
        };
        Some(Self {
            title: techniques::find(id)?.name(),
            reason: tr!("Your steps are good, so you have more to gain from a new technique."),
            offer: tr!("Learn This Technique"),
            request: Request::Topic(id.to_owned()),
        })
    }
}
