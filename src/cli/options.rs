//! Options that several commands share. They are read as text, so that errors come translated.

use engine::notation::Mover;
use engine::{
    Board, Explain, GameTypeRef, Goal, GoalError, Message, Registry, Size, SizeError, UnknownId,
    msg, notation,
};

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

const GAP_FIRST: &str = "gap-first";

/// `--type` or `--goal`, for commands that are given positions.
#[derive(clap::Args)]
pub struct GoalOptions {
    #[command(flatten)]
    game_type: TypeOption,
    #[arg(long, value_name = "gap-first|POSITION", conflicts_with = "game_type")]
    #[arg(help = tr!("Another goal than a game type’s: the gap before tile 1, or any position"))]
    goal: Option<String>,
}

impl GoalOptions {
    pub fn get(&self, registry: &Registry) -> Result<GoalChoice, Failure> {
        Ok(match self.goal.as_deref() {
            None => GoalChoice::Type(self.game_type.get(registry)?),
            Some(text) if text.eq_ignore_ascii_case(GAP_FIRST) => GoalChoice::GapFirst,
            Some(text) => {
                let board = text.parse::<Board>().map_err(|error| {
                    msg!("The goal is neither “gap-first” nor a position: {reason}")
                        .nest("reason", error.message())
                })?;
                GoalChoice::Position(Goal::from_board(board))
            }
        })
    }
}

/// Tells the goal of each position.
pub enum GoalChoice {
    Type(GameTypeRef),
    GapFirst,
    Position(Goal),
}

impl GoalChoice {
    /// The goal, which may be out of reach. A goal with another size or other tiles is an error.
    pub fn of(&self, position: &Board) -> Result<Goal, Message> {
        match self {
            Self::Type(game_type) => Ok(Goal::of(*game_type, position)),
            Self::GapFirst => Ok(Goal::gap_first(position)),
            Self::Position(goal) if goal.size() != position.size() => Err(msg!(
                "The position is {size}, but the goal is {other}",
                size = position.size(),
                other = goal.size()
            )),
            Self::Position(goal) if goal.board().missing_number() != position.missing_number() => {
                Err(msg!(
                    "The position lacks tile {tile}, but the goal lacks tile {other}",
                    tile = position.missing_number(),
                    other = goal.board().missing_number()
                ))
            }
            Self::Position(goal) => Ok(goal.clone()),
        }
    }

    /// Says that `position` cannot reach this goal, and names the known goals that it can reach.
    pub fn out_of_reach(&self, position: &Board, registry: &Registry) -> Message {
        let reason = match self {
            Self::Type(game_type) => GoalError::Unsolvable(*game_type).message(),
            Self::GapFirst | Self::Position(_) => msg!(
                "This position cannot be solved for that goal; swapping any two tiles would make it solvable"
            ),
        };

        let mut options = type_options_solving(position, registry);
        if Goal::gap_first(position).is_reachable_from(position) {
            options.push(format!("--goal {GAP_FIRST}"));
        }
        with_advice(reason, &options)
    }
}

/// The `--type` options under which `position` can be solved.
pub fn type_options_solving(position: &Board, registry: &Registry) -> Vec<String> {
    let types = registry.game_types_solving(position);
    types.map(|game_type| format!("--type {}", game_type.id())).collect()
}

/// Adds the `options` that would make a position solvable, if any, to the `reason` why it is not.
pub fn with_advice(reason: Message, options: &[String]) -> Message {
    if options.is_empty() {
        return reason;
    }
    msg!("{reason}. It can be solved with: {options}", options = options.join(", "))
        .nest("reason", reason)
}

#[derive(clap::Args)]
pub struct MoverOption {
    #[arg(long, help = tr!("Moves name the way the gap goes, not the tiles"))]
    gap_moves: bool,
}

impl MoverOption {
    pub fn get(&self) -> Mover {
        if self.gap_moves { Mover::Gap } else { Mover::Tiles }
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

/// The choice of a game, for commands that tell what was given from what was left out.
#[derive(clap::Args)]
pub struct GameOptions {
    #[arg(long = "type", value_name = "TYPE", help = type_help())]
    pub game_type: Option<String>,
    #[arg(long, help = size_help())]
    pub size: Option<String>,
    #[arg(long, help = mode_help())]
    pub mode: Option<String>,
    #[arg(long, value_name = "ID", help = display_help())]
    pub display: Option<String>,
}

fn type_help() -> String {
    let ids: Vec<_> =
        Registry::default().game_types().iter().map(|game_type| game_type.id()).collect();
    tr!("The game type: {choices}", choices = ids.join(", "))
}

fn mode_help() -> String {
    tr!("The mode: {choices}", choices = Registry::default().mode_ids().join(", "))
}

fn display_help() -> String {
    let ids: Vec<_> = Registry::default().displays().iter().map(|display| display.id()).collect();
    tr!("What the tiles show: {choices}", choices = ids.join(", "))
}

fn size_help() -> String {
    tr!("Width and height, from 2x2 to 50x50")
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
