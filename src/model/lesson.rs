//! The exercises of "How to Play", all on a classic 3×3.

use engine::{Board, Classic, Game, Goal, Message, Setup, msg};

pub struct Exercise {
    pub title: fn() -> Message,
    pub instruction: fn() -> Message,
    position: &'static str,
    /// The exercise is done when the tiles up to this number are home.
    home_up_to: u16,
    /// Whether each hint's reason is spelled out.
    pub explains: bool,
}

pub const EXERCISES: [Exercise; 6] = [
    Exercise {
        title: || msg!("Slide a Tile"),
        instruction: || {
            msg!(
                "The goal is to put the numbers in order. Click or tap 8 to slide it into the gap."
            )
        },
        position: "1 2 3/4 5 6/7 0 8",
        home_up_to: 8,
        explains: false,
    },
    Exercise {
        title: || msg!("Push a Line"),
        instruction: || {
            msg!("A tile takes the others in its line along. Click 8, or drag it towards the gap.")
        },
        position: "1 2 3/4 5 6/0 7 8",
        home_up_to: 8,
        explains: false,
    },
    Exercise {
        title: || msg!("Play Faster"),
        instruction: || {
            msg!(
                "Use the arrow keys. Or press on the gap and, without letting go, move over 2, 5, 6."
            )
        },
        position: "1 0 3/4 2 5/7 8 6",
        home_up_to: 8,
        explains: false,
    },
    Exercise {
        title: || msg!("Start the First Row"),
        instruction: || {
            msg!(
                "Solve one row at a time, and leave finished tiles alone. Follow the arrows to bring 1 home."
            )
        },
        position: "7 5 4/8 1 3/2 6 0",
        home_up_to: 1,
        explains: true,
    },
    Exercise {
        title: || msg!("Turn the Last Two In"),
        instruction: || {
            msg!(
                "With 2 at home, 3 cannot get past it. So a row’s last two tiles line up and go in together."
            )
        },
        position: "1 5 7/6 0 2/4 8 3",
        home_up_to: 3,
        explains: true,
    },
    Exercise {
        title: || msg!("Finish the Puzzle"),
        instruction: || msg!("The same turn finishes the last two rows, one column at a time."),
        position: "1 2 3/5 0 7/4 8 6",
        home_up_to: 8,
        explains: true,
    },
];

impl Exercise {
    pub fn game(&self) -> Option<Game> {
        Game::from_position(Setup::default(), self.position.parse().ok()?, &mut rand::rng()).ok()
    }

    pub fn is_done(&self, board: &Board) -> bool {
        let goal = Goal::of(&Classic, board);
        board.tiles().all(|(cell, tile)| tile.number() > self.home_up_to || goal.home(tile) == cell)
    }
}

#[cfg(test)]
mod tests {
    use solver::Reason;

    use super::*;

    /// The reasons of the hints that lead through an exercise.
    fn follow_hints(exercise: &Exercise) -> Vec<Reason> {
        let mut game = exercise.game().expect(exercise.position);
        let mut reasons = Vec::new();
        while !exercise.is_done(game.board()) {
            let hint = solver::hint(game.board(), game.goal()).unwrap();
            game.push(hint.push, 0);
            reasons.push(hint.reason);
        }
        reasons
    }

    #[test]
    fn every_exercise_is_short() {
        for exercise in &EXERCISES {
            assert!((1..=14).contains(&follow_hints(exercise).len()), "{}", exercise.position);
        }
    }

    #[test]
    fn the_turn_shows_all_three_of_its_steps() {
        let mut reasons = follow_hints(&EXERCISES[4]);
        reasons.dedup();
        assert!(
            matches!(
                reasons[..],
                [Reason::ToCorner { .. }, Reason::Park { .. }, Reason::TurnIn { .. }]
            ),
            "{reasons:?}"
        );
    }
}
