//! Writes the man page and the shell completions into a folder, from the command line's own
//! definition, so that they cannot fall behind it. Meson runs this.

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use engine::Registry;
use quinze::cli::Cli;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("usage: manuals FOLDER")?;
    let command = Cli::command().disable_help_subcommand(true);
    fs::write(Path::new(&folder).join("quinze.6"), man_page(command.clone())?)?;

    let mut command = command.mut_subcommands(|subcommand| subcommand.mut_args(with_choices));
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut command, "quinze", &folder)?;
    }
    Ok(())
}

/// The commands read these as plain text, so clap does not know what to offer.
fn with_choices(argument: Arg) -> Arg {
    let registry = Registry::default();
    let choices: Vec<_> = match argument.get_long() {
        Some("type") => registry.game_types().iter().map(|it| it.id().to_owned()).collect(),
        Some("mode") => registry.modes().iter().map(|mode| mode.id()).collect(),
        Some("display") => registry.displays().iter().map(|it| it.id().to_owned()).collect(),
        _ => return argument,
    };
    argument.value_parser(PossibleValuesParser::new(choices))
}

/// One page for all commands, where clap would write one for each.
fn man_page(command: Command) -> io::Result<String> {
    let mut command = command.mut_subcommands(|subcommand| subcommand.disable_help_flag(true));
    command.build();
    let description = command.get_about().cloned().unwrap_or_default();
    let front = command.clone().about("sliding-puzzle game").long_about(description);
    let man = Man::new(front).title("QUINZE").section("6").manual("Games");

    let mut page = rendered(|out| {
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_description_section(out)?;
        man.render_options_section(out)
    })?;

    page += ".SH COMMANDS\n";
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let sections = rendered(|out| {
            man.render_description_section(out)?;
            man.render_synopsis_section(out)?;
            man.render_options_section(out)
        })?;
        page += &format!(".SS {}\n", subcommand.get_name());
        // A command's own sections become paragraphs under its heading.
        for line in sections.lines() {
            page += if line.starts_with(".SH") { ".PP" } else { line };
            page += "\n";
        }
    }
    Ok(page + include_str!("../data/quinze.6.in"))
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut roff = Vec::new();
    render(&mut roff)?;
    String::from_utf8(roff).map_err(io::Error::other)
}
