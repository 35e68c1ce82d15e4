//! `quinze play` is checked here first, so that mistakes are reported without a display. The
//! window, which may belong to an earlier launch, then reads the same arguments again.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use clap::Parser;
use engine::{
    Board, DisplayRef, Explain, GameTypeRef, Goal, GoalError, Message, Mode, Registry, Size, msg,
};

use super::{Cli, Command, Failure, options};
use crate::cli::sandbox;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: options::GameOptions,
    #[arg(long, allow_hyphen_values = true, help = options::position_help())]
    position: Option<String>,
    #[arg(long, value_name = "FILE", help = tr!("A picture to show on the tiles"))]
    picture: Option<PathBuf>,
}

/// The game to open. What is `None` stays as the preferences have it.
#[derive(Debug, Default, PartialEq)]
pub struct Request {
    pub game_type: Option<GameTypeRef>,
    pub size: Option<Size>,
    pub mode: Option<Mode>,
    pub display: Option<DisplayRef>,
    pub position: Option<Board>,
    pub picture: Option<PathBuf>,
}

impl Request {
    /// The request in a whole command line; `None` if that is not a valid `play`.
    pub fn from_command_line(arguments: Vec<OsString>, registry: &Registry) -> Option<Self> {
        arguments.get(1)?;
        match Cli::try_parse_from(arguments).ok()?.command? {
            Command::Play(args) => args.read(registry).ok(),
            _ => None,
        }
    }
}

impl Args {
    pub(super) fn request(self, registry: &Registry) -> Result<Request, Failure> {
        if let Some(path) = &self.picture {
            sandbox::check_input(path)?;
            File::open(path).map_err(|cause| {
                msg!("Cannot read {file}: {cause}", file = path.display(), cause = cause)
            })?;
        }
        self.read(registry)
    }

    fn read(self, registry: &Registry) -> Result<Request, Failure> {
        let mut request = Request {
            game_type: self.game.game_type.map(|id| registry.game_type(&id)).transpose()?,
            size: self.game.size.map(|text| text.parse()).transpose()?,
            mode: self.game.mode.map(|id| registry.mode(&id)).transpose()?,
            display: self.game.display.map(|id| registry.display(&id)).transpose()?,
            position: self.position.map(|text| text.parse()).transpose()?,
            picture: self.picture,
        };
        if request == Request::default() {
            return Ok(request);
        }
        let game_type = *request.game_type.get_or_insert(&engine::Classic);
        if let Some(position) = &request.position {
            if let Some(size) = request.size.filter(|&size| size != position.size()) {
                let found = position.size();
                return Err(msg!(
                    "The position is {found}, but --size says {size}",
                    found = found,
                    size = size
                )
                .into());
            }
            let goal = Goal::reachable_from(game_type, position)
                .map_err(|error| Failure::No(with_other_types(&error, position, registry)))?;
            if goal.board() == position {
                return Err(GoalError::AlreadySolved.into());
            }
        }
        Ok(request)
    }
}

/// Adds the types that can solve `position` to the reason why the chosen one cannot.
fn with_other_types(reason: &GoalError, position: &Board, registry: &Registry) -> Message {
    let types = registry.game_types_solving(position);
    let options: Vec<_> = types.map(|game_type| format!("--type {}", game_type.id())).collect();
    options::with_advice(reason.message(), &options)
}
