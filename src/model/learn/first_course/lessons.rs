//! The lessons of the first course, and the positions that they deal.

use engine::{Board, Message, msg};
use rand::rngs::StdRng;
use solver::Reason;

use super::demonstrations;
use super::stage::Stage::{self, Aim, Alone, Arrows, Experiment, Watch};
use crate::i18n::translate;
use crate::model::learn::exercise::{Caption, Exercise, Help, Hints};
use crate::model::learn::program::Activity;
use crate::model::learn::scene::Script;
use crate::model::learn::step::Step;

const USUAL_STAGES: &[Stage] = &[Watch, Arrows, Aim, Alone];
const ALL_OF_3X3: &[u16] = &[1, 2, 3, 4, 5, 6, 7, 8];

pub struct Lesson {
    /// The name in the preferences. It never changes.
    pub id: &'static str,
    name: fn() -> Message,
    /// What to remember, in a sentence or two.
    rule: fn() -> Message,
    side: u8,
    earlier: &'static [u16],
    tiles: &'static [u16],
    pub(in crate::model::learn) stages: &'static [Stage],
    pub(in crate::model::learn) scripts: fn() -> Vec<Script>,
    pub(in crate::model::learn) deal: fn(&Step, &mut StdRng) -> Board,
}

impl Lesson {
    pub fn name(&self) -> String {
        translate(&(self.name)())
    }

    pub fn rule(&self) -> String {
        translate(&(self.rule)())
    }

    pub fn step(&self) -> Step {
        Step::classic(self.side, self.earlier, self.tiles)
    }
}

pub static LESSONS: [Lesson; 8] = [
    Lesson {
        id: "slide",
        name: || msg!("Sliding"),
        rule: || msg!("Slide tiles into the gap until the numbers are in order."),
        side: 3,
        earlier: &[],
        tiles: ALL_OF_3X3,
        stages: &[Watch, Arrows, Alone],
        scripts: demonstrations::sliding,
        deal: nearly_solved,
    },
    Lesson {
        id: "tile",
        name: || msg!("Moving a Tile"),
        rule: || msg!("Walk the gap round to the front of the tile, then slide the tile into it."),
        side: 3,
        earlier: &[],
        tiles: &[1],
        stages: USUAL_STAGES,
        scripts: demonstrations::moving_a_tile,
        deal: far_from_home,
    },
    Lesson {
        id: "row",
        name: || msg!("Starting a Row"),
        rule: || msg!("Fill a row from the left, and walk the gap round the tiles that are home."),
        side: 4,
        earlier: &[],
        tiles: &[1, 2],
        stages: USUAL_STAGES,
        scripts: demonstrations::starting_a_row,
        deal: Step::deal,
    },
    Lesson {
        id: "last-pair",
        name: || msg!("A Row’s Last Two"),
        rule: || msg!("Put 3 in the corner and 4 under it. Then turn them in together."),
        side: 4,
        earlier: &[1, 2],
        tiles: &[3, 4],
        stages: &[Experiment, Watch, Arrows, Aim, Alone],
        scripts: demonstrations::last_two,
        deal: free_pair,
    },
    Lesson {
        id: "trapped-pair",
        name: || msg!("The Trapped Pair"),
        rule: || msg!("Take 4 two rows down, out of the way. Then put 3 in the corner as usual."),
        side: 4,
        earlier: &[1, 2],
        tiles: &[3, 4],
        stages: USUAL_STAGES,
        scripts: demonstrations::trapped_pair,
        deal: swapped_pair,
    },
    Lesson {
        id: "last-two-rows",
        name: || msg!("The Last Two Rows"),
        rule: || msg!("Turn in 9 and 13, then 10 and 14. The last three go round in a circle."),
        side: 4,
        earlier: &[1, 2, 3, 4, 5, 6, 7, 8],
        tiles: &[9, 10, 11, 12, 13, 14, 15],
        stages: USUAL_STAGES,
        scripts: demonstrations::last_two_rows,
        deal: Step::deal,
    },
    Lesson {
        id: "3x3",
        name: || msg!("A Whole 3×3"),
        rule: || msg!("First 1, then 2 and 3 together, then 4 and 7 together, then the rest."),
        side: 3,
        earlier: &[],
        tiles: ALL_OF_3X3,
        stages: USUAL_STAGES,
        scripts: demonstrations::whole_3x3,
        deal: Step::deal,
    },
    Lesson {
        id: "4x4",
        name: || msg!("A Whole 4×4"),
        rule: || msg!("Go row by row until two rows are left, then column by column."),
        side: 4,
        earlier: &[],
        tiles: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        stages: USUAL_STAGES,
        scripts: demonstrations::whole_4x4,
        deal: Step::deal,
    },
];

/// Lets the player try to bring 4 home after 3, which cannot be done.
pub fn last_two_experiment(next: String) -> Activity {
    let step = Step::classic(4, &[1, 2, 3], &[4]);
    let start = demonstrations::THREE_AT_HOME.parse().unwrap_or_else(|_| step.goal.board().clone());
    let task = Caption {
        title: tr!("Can you bring 4 home?"),
        text: tr!("1, 2 and 3 are home. Try to get 4 into the corner without moving them."),
    };
    let discovery = Caption {
        title: tr!("A finished tile had to move"),
        text: tr!("That is not your fault. Once 3 is home, nobody can get 4 in without moving it."),
    };

    let exercise = Exercise {
        step,
        start,
        task,
        help: Help::OnRequest,
        hints: Hints::Method,
        alternative: None,
    };
    Activity::Experiment { exercise, discovery, next }
}

/// Three moves from the goal, and the arrows take no more than that.
fn nearly_solved(step: &Step, rng: &mut StdRng) -> Board {
    const MOVES: usize = 3;
    loop {
        let board = step.goal.walk(MOVES, rng);
        let parts = solver::maneuvers(&board, &step.goal).unwrap_or_default();
        if parts.iter().map(|part| part.moves.len()).sum::<usize>() == MOVES {
            return board;
        }
    }
}

/// The tile has at least two steps to go, so the gap has to walk round it.
fn far_from_home(step: &Step, rng: &mut StdRng) -> Board {
    loop {
        let board = step.deal(rng);
        let is_far =
            |&tile| board.find(tile).is_some_and(|cell| cell.distance(step.goal.home(tile)) >= 2);
        if step.tiles.iter().all(is_far) {
            return board;
        }
    }
}

/// The pair needs the three parts that the lesson has shown, and does not get trapped on the way.
fn free_pair(step: &Step, rng: &mut StdRng) -> Board {
    loop {
        let board = step.deal(rng);
        if is_taken_as_shown(step, board.clone()) {
            return board;
        }
    }
}

fn is_taken_as_shown(step: &Step, mut board: Board) -> bool {
    let mut reasons = Vec::new();
    while let Some(hint) = solver::hint(&board, &step.goal)
        && !step.is_done(&board)
    {
        reasons.push(hint.reason);
        board.push(hint.push);
    }

    reasons.dedup();
    matches!(reasons[..], [Reason::ToCorner { .. }, Reason::LineUp { .. }, Reason::TurnIn { .. }])
}

/// Each tile of the pair is in the other one's home.
fn swapped_pair(step: &Step, rng: &mut StdRng) -> Board {
    loop {
        let board = step.deal(rng);
        let in_homes = step.tiles.iter().rev().map(|&tile| board.tile(step.goal.home(tile)));
        if in_homes.eq(step.tiles.iter().copied().map(Some)) {
            return board;
        }
    }
}
