//! `quinze play` is checked here first, so that mistakes are reported without a display. The
//! window, which may belong to an earlier launch, then reads the same arguments again.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use clap::Parser;
use engine::{Board, DisplayRef, Explain, GameTypeRef, Goal, GoalError, Mode, Registry, Size, msg};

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
        // Most launches have no arguments, and need not build the parser.
        if arguments.len() <= 1 {
            return None;
        }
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

        // This mode opens Puzzles, which have their own boards, so a given game is an ordinary one.
        let has_own_game = request.position.is_some() || request.picture.is_some();
        if request.mode == Some(Mode::LIGHT) && has_own_game {
            request.mode = Some(Mode::EASY);
        }

        let game_type = *request.game_type.get_or_insert(&engine::Classic);
        if let Some(position) = &request.position {
            check_position(position, game_type, request.size, registry)?;
        }
        Ok(request)
    }
}

/// Refuses a position that no game could start from.
fn check_position(
    position: &Board,
    game_type: GameTypeRef,
    size: Option<Size>,
    registry: &Registry,
) -> Result<(), Failure> {
    let found = position.size();
    if let Some(size) = size
        && size != found
    {
        let reason =
            msg!("The position is {found}, but --size says {size}", found = found, size = size);
        return Err(reason.into());
    }

    match Goal::reachable_from(game_type, position) {
        Ok(goal) if goal.board() == position => Err(GoalError::AlreadySolved.into()),
        Ok(_) => Ok(()),
        Err(error) => {
            let other_types = options::type_options_solving(position, registry);
            Err(Failure::No(options::with_advice(error.message(), &other_types)))
        }
    }
}
