use rand::RngCore;

use crate::{Board, Message, Mode, Setup, Size, msg, pmsg};

/// Few enough that a newcomer can see the way back.
const MOVES: usize = 8;

#[derive(Debug)]
pub struct Light;

impl Mode for Light {
    fn id(&self) -> &'static str {
        "light"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Light Shuffle")
    }

    fn summary(&self) -> Message {
        msg!("A few moves from solved, for practice")
    }

    fn deal(&self, setup: &Setup, size: Size, _day: i64, mut rng: &mut dyn RngCore) -> Board {
        setup.goal(size, &mut rng).walk(MOVES, &mut rng)
    }

    fn is_practice(&self) -> bool {
        true
    }
}
