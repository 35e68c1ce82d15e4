use crate::{Act, Aid, Ending, Game, Message, Mode, msg, pmsg};

#[derive(Debug)]
pub struct Blindfold;

impl Mode for Blindfold {
    fn id(&self) -> &'static str {
        "blindfold"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Blindfold")
    }

    fn summary(&self) -> Message {
        msg!("Memorize on the clock, solve unseen, and check only once")
    }

    fn has_memo(&self) -> bool {
        true
    }

    fn hides_tiles(&self, _game: &Game) -> bool {
        true
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Check]
    }

    fn judge(&self, game: &Game, act: Act) -> Option<Ending> {
        (act == Act::Check).then(|| if game.is_at_goal() { Ending::Won } else { Ending::Lost })
    }
}
