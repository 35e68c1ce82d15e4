//! The single keys that play the game, and the player's changes to them.

use std::collections::HashMap;
use std::fmt;

use engine::{Direction, Message, msg, pmsg};

use super::{Preferences, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    NewGame,
    Restart,
    Pause,
    Goal,
    Check,
    Peek,
    Undo,
    Hint,
    LargerBoard,
    SmallerBoard,
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    PreviousLevel,
    NextLevel,
}

impl Command {
    /// Movement comes first, so that it wins where a layout puts a letter shortcut on one of its keys.
    pub const ALL: [Self; 19] = [
        Self::Move(Direction::Up),
        Self::Move(Direction::Down),
        Self::Move(Direction::Left),
        Self::Move(Direction::Right),
        Self::NewGame,
        Self::Restart,
        Self::Pause,
        Self::Goal,
        Self::Check,
        Self::Peek,
        Self::Undo,
        Self::Hint,
        Self::LargerBoard,
        Self::SmallerBoard,
        Self::ZoomIn,
        Self::ZoomOut,
        Self::ZoomToFit,
        Self::PreviousLevel,
        Self::NextLevel,
    ];

    pub fn name(self) -> Message {
        match self {
            Self::Move(Direction::Up) => pmsg!("command", "Move Up"),
            Self::Move(Direction::Down) => pmsg!("command", "Move Down"),
            Self::Move(Direction::Left) => pmsg!("command", "Move Left"),
            Self::Move(Direction::Right) => pmsg!("command", "Move Right"),
            Self::NewGame => pmsg!("command", "New Game"),
            Self::Restart => pmsg!("command", "Same Shuffle Again"),
            Self::Pause => pmsg!("command", "Pause or Resume"),
            Self::Goal => pmsg!("command", "Show the Goal"),
            Self::Check => pmsg!("command", "Check"),
            Self::Peek => pmsg!("command", "Peek"),
            Self::Undo => pmsg!("command", "Undo Move"),
            Self::Hint => pmsg!("command", "Hint"),
            Self::LargerBoard => pmsg!("command", "Larger Board"),
            Self::SmallerBoard => pmsg!("command", "Smaller Board"),
            Self::ZoomIn => pmsg!("command", "Zoom In"),
            Self::ZoomOut => pmsg!("command", "Zoom Out"),
            Self::ZoomToFit => pmsg!("command", "Fit to the Window"),
            Self::PreviousLevel => pmsg!("command", "Color Larger Halves"),
            Self::NextLevel => pmsg!("command", "Color Smaller Halves"),
        }
    }

    /// What the command does, where its name leaves that open.
    pub fn explanation(self) -> Option<Message> {
        match self {
            Self::Goal => Some(msg!("The solved board, or the whole picture")),
            Self::Check => Some(msg!("In Hard mode, ends the game if it is solved")),
            Self::Peek => Some(msg!("In Hard mode, shows the numbers while you hold the key")),
            Self::LargerBoard => Some(msg!("A new game with one more row and column")),
            Self::SmallerBoard => Some(msg!("A new game with one row and column fewer")),
            Self::PreviousLevel | Self::NextLevel => {
                Some(msg!("For large boards, when Colors by Place is set to Grids"))
            }
            _ => None,
        }
    }

    /// The command's id in the settings, and its default keys. `code:N` names a key by its position.
    /// WASD and IJKL use that to work on any layout, and the digits because some layouts need Shift.
    fn definition(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Move(Direction::Up) => ("up", &["Up", "code:25", "code:31"]),
            Self::Move(Direction::Down) => ("down", &["Down", "code:39", "code:45"]),
            Self::Move(Direction::Left) => ("left", &["Left", "code:38", "code:44"]),
            Self::Move(Direction::Right) => ("right", &["Right", "code:40", "code:46"]),
            Self::NewGame => ("new-game", &["space"]),
            Self::Restart => ("restart", &[]),
            Self::Pause => ("pause", &["p", "Escape"]),
            Self::Goal => ("goal", &["g"]),
            Self::Check => ("check", &["Return"]),
            Self::Peek => ("peek", &["e"]),
            Self::Undo => ("undo", &[]),
            Self::Hint => ("hint", &[]),
            Self::LargerBoard => ("larger-board", &["plus", "equal"]),
            Self::SmallerBoard => ("smaller-board", &["minus"]),
            Self::ZoomIn => ("zoom-in", &["Page_Up"]),
            Self::ZoomOut => ("zoom-out", &["Page_Down"]),
            Self::ZoomToFit => ("zoom-to-fit", &["code:19"]),
            Self::PreviousLevel => ("previous-level", &["code:10"]),
            Self::NextLevel => ("next-level", &["code:11"]),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A physical key, whatever the layout prints on it.
    Position(u32),
    /// A key by the name of its symbol.
    Symbol(String),
}

impl Binding {
    fn parse(text: &str) -> Self {
        match text.strip_prefix("code:").map(str::parse) {
            Some(Ok(code)) => Self::Position(code),
            _ => Self::Symbol(text.to_owned()),
        }
    }

    fn matches(&self, key: &Keystroke) -> bool {
        match self {
            Self::Position(code) => *code == key.code,
            Self::Symbol(symbol) => *symbol == key.symbol,
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position(code) => write!(f, "code:{code}"),
            Self::Symbol(symbol) => f.write_str(symbol),
        }
    }
}

/// A pressed key, by its place on the keyboard and by its symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub code: u32,
    pub symbol: String,
    /// Whether the key prints a character, and so moves around between layouts.
    pub prints: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap {
    /// The keys of each command that the player has changed, as the preferences hold them.
    pub changes: HashMap<String, Vec<String>>,
}

impl Keymap {
    pub fn load(preferences: &Preferences) -> Self {
        Self { changes: preferences.get(key::KEY_BINDINGS) }
    }

    pub fn store(&self, preferences: &Preferences) {
        preferences.set(key::KEY_BINDINGS, self.changes.clone());
    }

    pub fn bindings(&self, command: Command) -> Vec<Binding> {
        let (id, defaults) = command.definition();
        match self.changes.get(id) {
            Some(keys) => keys.iter().map(|key| Binding::parse(key)).collect(),
            None => defaults.iter().map(|key| Binding::parse(key)).collect(),
        }
    }

    pub fn command(&self, key: &Keystroke) -> Option<Command> {
        let is_bound =
            |&command: &Command| self.bindings(command).iter().any(|binding| binding.matches(key));
        Command::ALL.into_iter().find(is_bound)
    }

    /// Makes `key` the only key of `command`, and unbinds it from any other command.
    pub fn bind(&mut self, command: Command, key: &Keystroke) {
        while let Some(other) = self.command(key) {
            let mut kept = self.bindings(other);
            kept.retain(|binding| !binding.matches(key));
            self.set(other, &kept);
        }

        let binding = match command {
            Command::Move(_) if key.prints => Binding::Position(key.code),
            _ => Binding::Symbol(key.symbol.clone()),
        };
        self.set(command, &[binding]);
    }

    pub fn unbind(&mut self, command: Command) {
        self.set(command, &[]);
    }

    fn set(&mut self, command: Command, bindings: &[Binding]) {
        let keys = bindings.iter().map(Binding::to_string).collect();
        self.changes.insert(command.definition().0.to_owned(), keys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letter(code: u32, symbol: &str) -> Keystroke {
        Keystroke { code, symbol: symbol.to_owned(), prints: true }
    }

    #[test]
    fn movement_goes_by_position_and_wins_over_letters() {
        let keymap = Keymap::default();
        let azerty_z = letter(25, "z");
        let dvorak_e = letter(40, "e");
        assert_eq!(keymap.command(&azerty_z), Some(Command::Move(Direction::Up)));
        assert_eq!(keymap.command(&dvorak_e), Some(Command::Move(Direction::Right)));
        assert_eq!(keymap.command(&letter(26, "e")), Some(Command::Peek));
    }

    #[test]
    fn binding_a_used_key_takes_only_that_key_from_its_command() {
        let mut keymap = Keymap::default();
        keymap.bind(Command::Hint, &letter(25, "w"));
        assert_eq!(keymap.command(&letter(25, "w")), Some(Command::Hint));
        assert_eq!(keymap.command(&letter(31, "i")), Some(Command::Move(Direction::Up)));
    }
}
