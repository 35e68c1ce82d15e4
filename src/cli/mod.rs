//! The command line: one file a command.

mod bests;
mod export;
mod goal;
mod history;
mod import;
mod options;
mod output;
pub mod play;
mod positions;
mod progress;
mod records;
mod replay;
mod sandbox;
mod scramble;
mod solve;
mod stats;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use engine::Registry;
use output::{Answer, Failure, Output};

#[derive(Parser)]
#[command(name = "quinze", version, about = tr!("A sliding-puzzle game. Without a command, opens the window."))]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = tr!("Open the window on a chosen game"))]
    Play(play::Args),
    #[command(about = tr!("Print the goal position"))]
    Goal(goal::Args),
    #[command(about = tr!("Print random solvable positions"))]
    Scramble(scramble::Args),
    #[command(about = tr!("Check whether moves solve a position"))]
    Verify(verify::Args),
    #[command(about = tr!("Find a solution"))]
    Solve(solve::Args),
    #[command(about = tr!("Read and analyse a replay link"))]
    Replay(replay::Args),
    #[command(about = tr!("Add solves from a file to the history"))]
    Import(import::Args),
    #[command(about = tr!("Write records, the session or a backup"))]
    Export(export::Args),
    #[command(about = tr!("List your personal bests on every board"))]
    Bests(bests::Args),
    #[command(about = tr!("List the best solves"))]
    Records(records::Args),
    #[command(about = tr!("Show the averages of the current session or of a file"))]
    Stats(stats::Args),
}

pub enum Next {
    Exit(ExitCode),
    OpenWindow,
}

/// Carries out the process's command line, unless that asks for the window.
pub fn run() -> Next {
    // Most launches have no arguments, and need not build the parser with all its help.
    if std::env::args_os().len() <= 1 {
        return Next::OpenWindow;
    }
    let Some(command) = Cli::parse().command else {
        return Next::OpenWindow;
    };

    let registry = &Registry::default();
    let mut output = Output::default();
    let result = match command {
        Command::Play(args) => match args.request(registry) {
            Ok(_) => return Next::OpenWindow,
            Err(failure) => Err(failure),
        },
        Command::Goal(args) => args.run(registry, &mut output),
        Command::Scramble(args) => args.run(registry, &mut output),
        Command::Verify(args) => args.run(registry, &mut output),
        Command::Solve(args) => args.run(registry, &mut output),
        Command::Replay(args) => args.run(registry, &mut output),
        Command::Import(args) => args.run(registry, &mut output),
        Command::Export(args) => args.run(registry, &mut output),
        Command::Bests(args) => args.run(registry, &mut output),
        Command::Records(args) => args.run(registry, &mut output),
        Command::Stats(args) => args.run(registry, &mut output),
    };
    Next::Exit(output.finish(result))
}
