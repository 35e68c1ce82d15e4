//! `quinze export`.

use std::path::PathBuf;

use engine::Registry;
use store::export::{Content, Spelling};
use store::formats::names::Language;

use super::progress::ProgressLine;
use super::{Answer, Failure, Output, history, output};
use crate::cli::sandbox;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = tr!("All records or the current session as CSV, or everything as JSON"))]
    what: What,
    #[arg(long, short, value_name = "FILE", help = tr!("Write to a file"))]
    output: Option<PathBuf>,
    #[arg(
        long,
        value_name = "PATTERN",
        help = tr!("The short date of the phone that will read the file, such as M/d/yy"),
    )]
    date_format: Option<String>,
    #[arg(long, default_value = "en", help = tr!("The language of the header and the game types"))]
    names: Names,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    Records,
    Session,
    Backup,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Names {
    En,
    Ru,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let content = match self.what {
            What::Records => Content::Records,
            What::Session => Content::Session(None),
            What::Backup => Content::Backup,
        };
        let spelling = Spelling {
            dates: self.date_format.as_deref().map(str::parse).transpose()?,
            names: match self.names {
                Names::En => Language::English,
                Names::Ru => Language::Russian,
            },
        };

        let file = self.output.filter(|file| file.as_os_str() != "-");
        if let Some(file) = &file {
            sandbox::check_output(file)?;
        }
        let exported = history::with_database(registry, |database| match file {
            Some(file) => {
                let mut progress = ProgressLine::new(tr!("Exporting…"));
                database.export_to(&file, content, &spelling, &mut |done| progress.show(done))
            }
            None => database
                .with(|store| store.export(content, &spelling, output.stream(), &mut |_| true)),
        })?;

        if let Some(warning) = exported.warning() {
            output::warn(&warning);
        }
        if spelling.is_for_android()
            && let Some(caution) = content.android_caution()
        {
            output::warn(&caution);
        }
        Ok(Answer::Done)
    }
}
