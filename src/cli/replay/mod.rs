//! `quinze replay`: what a link holds, and its review.

mod json;
mod text;

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use engine::link::{self, LinkError, Replay};
use engine::{Registry, msg, notation};
use solver::analysis::{Detail, Review};
use solver::{Budget, Solver};

use super::{Answer, Failure, Output, options, sandbox};
use crate::process::config;

/// For the review of one puzzle. A 4×4 takes a fraction of a second, and a 5×5 some seconds.
const TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "LINK|FILE", help = tr!("A replay link, or a file that holds one"))]
    source: String,
    #[arg(long, help = tr!("Compare each split and step with the fewest moves that would do"))]
    review: bool,
    #[arg(long, help = options::json_help())]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let text = if link::is_link(&self.source) { self.source } else { read_file(&self.source)? };
        let replay = link::read(&text, registry)?;
        let reviews = if self.review { Some(reviews(&replay, self.json)) } else { None };

        if self.json {
            output.json(&json::Report::new(&replay, reviews.as_deref()))?;
        } else {
            text::print(&replay, reviews.as_deref(), output)?;
        }
        Ok(if replay.unsolved_end().is_none() { Answer::Done } else { Answer::No })
    }
}

/// A review for each puzzle. Only the JSON shows what each move lost.
fn reviews(replay: &Replay, is_json: bool) -> Vec<Review> {
    let detail = if is_json { Detail::EveryMove } else { Detail::Steps };
    let solver = Solver::new(Some(config::cache_dir()));
    let mut reviews = Vec::new();
    for puzzle in replay.puzzles() {
        let recording = puzzle.without_memo();
        let mut review = Review::new(replay.game_type(), &recording);
        review.grade(&recording, detail, &solver, &Budget::lasting(TIME_LIMIT));
        reviews.push(review);
    }
    reviews
}

/// Stops just past the limit for a link, which is enough to have it refused.
fn read_file(path: &str) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let file = File::open(if path == "-" { "/dev/stdin" } else { path });
    match file.and_then(|file| file.take(link::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(_) if path.contains("://") => Err(LinkError::NotALink.into()),
        Err(cause) => {
            sandbox::check_input(path.as_ref())?;
            Err(msg!("Cannot read {file}: {cause}", file = notation::excerpt(path), cause = cause)
                .into())
        }
    }
}
