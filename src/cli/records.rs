use chrono::NaiveDate;
use engine::average::Measure;
use engine::{Millis, Registry, TimeFormat};
use serde::Serialize;
use store::Entry;

use super::history::{self, CategoryOptions};
use super::{Answer, Failure, Output, options};
use crate::i18n::{self, NO_VALUE};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    category: CategoryOptions,
    #[arg(long, help = tr!("Rank by less time or by fewer moves"))]
    sort: Option<Sort>,
    #[arg(long, value_name = "N", help = tr!("List only the best so many"))]
    limit: Option<u32>,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Time,
    Moves,
}

#[derive(Serialize)]
struct Place {
    place: u32,
    time_ms: Millis,
    moves: Option<u32>,
    date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<u32>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let category = self.category.get(registry)?;
        let sort = match self.sort {
            Some(Sort::Time) => Measure::Time,
            Some(Sort::Moves) => Measure::Moves,
            None => Measure::of_mode(category.mode),
        };
        let positions = 0..self.limit.unwrap_or(u32::MAX);
        let entries =
            history::with_store(registry, |store| store.records(category, sort, positions))?;
        let places = (1..).zip(entries.iter().take_while(|entry| !entry.marks.practice));
        if self.json {
            let place = |(place, entry): (u32, &Entry)| Place {
                place,
                time_ms: entry.time,
                moves: entry.moves,
                date: entry.day,
                optimum: entry.optimum,
            };
            output.json(&places.map(place).collect::<Vec<_>>())?;
            return Ok(Answer::Done);
        }
        let mut rows = vec![[tr!("Place"), tr!("Moves"), tr!("Time"), tr!("Date")]];
        rows.extend(places.map(|(place, entry)| {
            [
                place.to_string(),
                crate::figures::moves(entry),
                i18n::time(entry.time, TimeFormat::Milliseconds),
                entry.day.map_or_else(|| NO_VALUE.to_owned(), |day| day.to_string()),
            ]
        }));
        history::table(&rows).try_for_each(|line| output.line(line))?;
        Ok(Answer::Done)
    }
}
