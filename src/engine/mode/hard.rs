use crate::{Act, Aid, Ending, Game, Message, Mode, msg, pmsg};

#[derive(Debug)]
pub struct Hard;

impl Mode for Hard {
    fn id(&self) -> &'static str {
        "hard"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Hard")
    }

    fn summary(&self) -> Message {
        msg!("The numbers vanish with the first move")
    }

    fn hides_tiles(&self, _game: &Game) -> bool {
        true
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Peek, Aid::Check]
    }

    /// Passing through the goal by chance does not win; the player has to know it.
    fn judge(&self, game: &Game, act: Act) -> Option<Ending> {
        (act == Act::Check && game.is_at_goal()).then_some(Ending::Won)
    }
}
