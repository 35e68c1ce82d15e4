//! The techniques. Each shows the old way and the new on one position, and goes on as a drill.

use std::rc::Rc;

use engine::{Message, msg};

use super::row_or_column::{self, RowOrColumn};
use crate::i18n::translate;
use crate::model::learn::drill::Drill;
use crate::model::learn::exercise::Outcome;
use crate::model::learn::program::{Activity, Choice, Program, Round, Services, Verdict};
use crate::model::learn::scene::{self, Moves, Scene, Script};
use crate::model::learn::step::Step;

/// All techniques are taught on a 4×4.
const SIDE: u8 = 4;

pub struct Technique {
    pub id: &'static str,
    name: fn() -> Message,
    /// What it is, in one sentence.
    summary: fn() -> Message,
    position: &'static str,
    old: Way,
    new: Way,
    /// How to find the new way on other positions.
    advice: fn() -> Message,
    training: Training,
}

/// One way through the demonstration's position.
struct Way {
    text: fn() -> Message,
    /// One group of moves for each step, and each of those at par.
    moves: &'static str,
    bright: &'static [u16],
}

enum Training {
    Step { earlier: &'static [u16], tiles: &'static [u16] },
    RowOrColumn,
}

pub static TECHNIQUES: [Technique; 5] = [
    Technique {
        id: "pairs",
        name: || msg!("Two Tiles at Once"),
        summary: || msg!("Let the next tile travel along with the first."),
        position: "9 1 15 13/2 5 12 11/7 3 8 14/4 0 10 6",
        old: Way {
            text: || {
                msg!(
                    "1 goes home by its shortest way, and pushes 2 aside. Then 2 has to be fetched."
                )
            },
            moves: "RD3L RU2LDRDLU",
            bright: &[1, 2],
        },
        new: Way {
            text: || {
                msg!(
                    "On its way to 1, the gap moves 2 into place behind it. They go home like a train."
                )
            },
            moves: "D2RDLU",
            bright: &[1, 2],
        },
        advice: || {
            msg!(
                "Find both tiles before you move. When the gap can go round either side, take the side that brings the second tile closer."
            )
        },
        training: Training::Step { earlier: &[], tiles: &[1, 2] },
    },
    Technique {
        id: "column",
        name: || msg!("The Column After the Row"),
        summary: || msg!("Solve the left column second, which leaves a 3×3."),
        position: "1 2 3 4/12 8 10 0/5 14 13 11/15 9 7 6",
        old: Way {
            text: || {
                msg!(
                    "First the second row. Then 9 and 13 have to pass each other in a strip only two tiles high."
                )
            },
            moves: "U2RDLDR3UL2DRU UL2D2RU2LD2RU RURDL2UR2DL",
            bright: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 13],
        },
        new: Way {
            text: || {
                msg!(
                    "First 5, 9 and 13, while there is room. Then 6, 7 and 8 are the top row of a 3×3."
                )
            },
            moves: "R2ULDR2ULURDL DLU2RDL2URDLDRURDLU",
            bright: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 13],
        },
        advice: || {
            msg!(
                "A column is a row on its side: 5 goes home, then 9 and 13 turn in together. What is left stays square, so no tile is far from home."
            )
        },
        training: Training::Step { earlier: &[1, 2, 3, 4], tiles: &[5, 9, 13] },
    },
    Technique {
        id: "line",
        name: || msg!("A Whole Line at Once"),
        summary: || msg!("Gather a row’s tiles in order, and bring them in as one chain."),
        position: "14 1 12 5/3 13 15 4/0 9 2 10/11 6 8 7",
        old: Way {
            text: || {
                msg!(
                    "1 and 2 go home first, wherever that leaves 3 and 4. Those two start from scratch."
                )
            },
            moves: "L2DRURD2LU RULDRDLULDLURDR2U",
            bright: &[1, 2, 3, 4],
        },
        new: Way {
            text: || {
                msg!(
                    "The moves that bring 1 and 2 home also carry 3 and 4 along, so that little is left to do."
                )
            },
            moves: "L2DR2DLU2LD2LURDRU",
            bright: &[1, 2, 3, 4],
        },
        advice: || {
            msg!(
                "Find all four tiles before you move. A tile need not go home yet: it is enough that it stands behind the one before it."
            )
        },
        training: Training::Step { earlier: &[], tiles: &[1, 2, 3, 4] },
    },
    Technique {
        id: "ending",
        name: || msg!("The 3×2 Ending"),
        summary: || msg!("Finish the last five tiles as one step."),
        position: "1 2 3 4/5 6 7 8/9 0 12 10/13 11 14 15",
        old: Way {
            text: || {
                msg!(
                    "10 and 14 turn in first. That leaves the last three as far from home as they can be."
                )
            },
            moves: "LURDL2UR2DL LURDLU",
            bright: &[10, 11, 12, 14, 15],
        },
        new: Way {
            text: || {
                msg!(
                    "The five tiles are put in the right order first. Then one turn round the edge brings them all home."
                )
            },
            moves: "L2URDRUL2DR2UL2",
            bright: &[10, 11, 12, 14, 15],
        },
        advice: || {
            msg!(
                "Read the five tiles clockwise: you want 10, 11, 12, 15, 14. Going round the edge keeps their order. Only a move across the middle changes it."
            )
        },
        training: Training::Step {
            earlier: &[1, 2, 3, 4, 5, 6, 7, 8, 9, 13],
            tiles: &[10, 11, 12, 14, 15],
        },
    },
    Technique {
        id: "row-or-column",
        name: || msg!("Row or Column First"),
        summary: || msg!("Begin with the line whose tiles are closer to home."),
        position: "5 14 7 10/9 0 12 6/13 1 15 2/11 8 4 3",
        old: Way {
            text: || {
                msg!("The top row comes first, out of habit, although 2, 3 and 4 are far away.")
            },
            moves: "UL2DRU2LD3R2URDL2U3RD3LU2LD2RU",
            bright: &[1, 2, 3, 4],
        },
        new: Way {
            text: || {
                msg!(
                    "5, 9 and 13 already stand in order at the left, so the left column comes first."
                )
            },
            moves: "ULD2RU3RD3L",
            bright: &[1, 5, 9, 13],
        },
        advice: || {
            msg!(
                "Before the first move, find 2, 3 and 4, and then 5, 9 and 13. Begin with those that are closer to home, or already in order."
            )
        },
        training: Training::RowOrColumn,
    },
];

pub fn find(id: &str) -> Option<&'static Technique> {
    TECHNIQUES.iter().find(|technique| technique.id == id)
}

impl Technique {
    pub fn name(&self) -> String {
        translate(&(self.name)())
    }

    pub fn summary(&self) -> String {
        translate(&(self.summary)())
    }

    /// The name of its drill in the history.
    pub fn drill_id(&self) -> String {
        match self.training {
            Training::Step { earlier, tiles } => Step::classic(SIDE, earlier, tiles).id(),
            Training::RowOrColumn => row_or_column::DRILL_ID.to_owned(),
        }
    }

    pub(in crate::model::learn) fn program(
        &'static self,
        services: &Rc<Services>,
    ) -> Box<dyn Program> {
        let drill: Box<dyn Program> = match self.training {
            Training::Step { earlier, tiles } => {
                Box::new(Drill::new(self.name(), Step::classic(SIDE, earlier, tiles), services))
            }
            Training::RowOrColumn => Box::new(RowOrColumn::new(self.name(), services)),
        };
        Box::new(ShowThenDrill { technique: self, drill, is_showing: true })
    }

    /// The old way, the new way, and the advice.
    pub(in crate::model::learn) fn scenes(&self) -> Vec<Scene> {
        let of_way = |way: &Way| Script {
            text: translate(&(way.text)()),
            position: Some(self.position),
            moves: Moves::Given(way.moves),
            bright: way.bright,
            ..Script::default()
        };
        let advice =
            Script { text: translate(&(self.advice)()), moves: Moves::None, ..of_way(&self.new) };

        let mut scenes = scene::scenes(vec![of_way(&self.old), of_way(&self.new), advice]);
        if let [old, new, advice] = &mut scenes[..] {
            let before = old.moves.len();
            old.caption.title = ntr!("The old way: {n} move", "The old way: {n} moves", before);
            new.caption.title = ntr!(
                "The new way: {n} move, not {before}",
                "The new way: {n} moves, not {before}",
                new.moves.len(),
                before = before
            );
            advice.caption.title = tr!("What to look for");
        }
        scenes
    }
}

struct ShowThenDrill {
    technique: &'static Technique,
    drill: Box<dyn Program>,
    is_showing: bool,
}

impl Program for ShowThenDrill {
    fn first_round(&mut self) -> Round {
        self.is_showing = true;
        Round {
            title: self.technique.name(),
            subtitle: ptr!("round of a lesson", "Watch"),
            activity: Activity::Watch {
                scenes: self.technique.scenes(),
                next: tr!("Start the Drill"),
            },
            can_watch: false,
        }
    }

    fn next_round(&mut self, choice: Choice) -> Option<Round> {
        if choice == Choice::Watch {
            return Some(self.first_round());
        }

        let round = if self.is_showing {
            self.drill.first_round()
        } else {
            self.drill.next_round(choice)?
        };
        self.is_showing = false;
        Some(Round { can_watch: true, ..round })
    }

    fn conclude(&mut self, outcome: &Outcome) -> Verdict {
        self.drill.conclude(outcome)
    }
}
