use crate::{Message, Mode, msg, pmsg};

#[derive(Debug)]
pub struct Easy;

impl Mode for Easy {
    fn id(&self) -> &'static str {
        "easy"
    }

    fn name(&self) -> Message {
        pmsg!("mode", "Easy")
    }

    fn summary(&self) -> Message {
        msg!("The numbers always show")
    }

    fn label(&self) -> Option<Message> {
        None
    }
}
