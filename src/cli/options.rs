//! Options that several commands share. They are read as text, so that errors come translated.

use engine::{GameTypeRef, Goal, Registry, Size, SizeError, UnknownId, msg, notation};

use super::Failure;

#[derive(clap::Args)]
pub struct TypeOption {
    #[arg(long = "type", value_name = "TYPE", default_value = "classic", help = type_help())]
    game_type: String,
}

impl TypeOption {
    pub fn get(&self, registry: &Registry) -> Result<GameTypeRef, UnknownId> {
        registry.game_type(&self.game_type)
    }
}

#[derive(clap::Args)]
pub struct SizeOption {
    #[arg(long, default_value = "4x4", help = size_help())]
    size: String,
}

impl SizeOption {
    pub fn get(&self) -> Result<Size, SizeError> {
        self.size.parse()
    }
}

/// Type, size and mode, for commands that tell what was given from what was left out.
#[derive(clap::Args)]
pub struct GameOptions {
    #[arg(long = "type", value_name = "TYPE", help = type_help())]
    pub game_type: Option<String>,
    #[arg(long, help = size_help())]
    pub size: Option<String>,
    #[arg(long, help = mode_help())]
    pub mode: Option<String>,
}

fn type_help() -> String {
    let ids: Vec<_> =
        Registry::default().game_types().iter().map(|game_type| game_type.id()).collect();
    tr!("The game type: {choices}", choices = ids.join(", "))
}

fn mode_help() -> String {
    let ids: Vec<_> = Registry::default().modes().iter().map(|mode| mode.id()).collect();
    tr!("The mode: {choices}", choices = ids.join(", "))
}

fn size_help() -> String {
    tr!("Width and height, from 2x2 to 20x20")
}

pub fn position_help() -> String {
    tr!("A position, such as “1 2 3/4 5 6/7 0 8”")
}

pub fn json_help() -> String {
    tr!("Print the result as JSON")
}

/// The goal that lacks the number given to `--missing`, or else the usual one.
pub fn goal(game_type: GameTypeRef, size: Size, missing: Option<&str>) -> Result<Goal, Failure> {
    let Some(text) = missing else {
        return Ok(Goal::new(game_type, size));
    };
    let not_a_number = |_| msg!("“{text}” is not a tile’s number", text = notation::excerpt(text));
    Ok(Goal::with_missing(game_type, size, text.parse().map_err(not_a_number)?)?)
}
