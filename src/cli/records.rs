use chrono::NaiveDate;
use engine::average::Measure;
use engine::{Device, Millis, Registry, TimeFormat};
use serde::Serialize;
use store::{Entry, Selection};

use super::history::{self, CategoryOptions};
use super::output::rounded;
use super::{Answer, Failure, Output, options};
use crate::i18n::{self, NO_VALUE, figures};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    category: CategoryOptions,
    #[arg(long, help = tr!("Rank by less time, fewer moves or more TPS"))]
    sort: Option<Sort>,
    #[arg(long, help = tr!("Rank only the solves made with this device"))]
    device: Option<DeviceName>,
    #[arg(long, value_name = "N", help = tr!("List only the best so many"))]
    limit: Option<u32>,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Time,
    Moves,
    Tps,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DeviceName {
    Mouse,
    Keyboard,
    Touch,
}

#[derive(Serialize)]
struct Place {
    place: u32,
    time_ms: Millis,
    moves: Option<u32>,
    date: Option<NaiveDate>,
    tps: Option<serde_json::Value>,
    marks: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memo_ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<Device>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<u32>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let category = self.category.get(registry)?;
        let sort = match self.sort {
            Some(Sort::Time) => Measure::Time,
            Some(Sort::Moves) => Measure::Moves,
            Some(Sort::Tps) => Measure::Tps,
            None => category.mode.ranks_by(),
        };
        let device = self.device.map(|name| match name {
            DeviceName::Mouse => Device::Mouse,
            DeviceName::Keyboard => Device::Keyboard,
            DeviceName::Touch => Device::Touch,
        });

        let selection = Selection { category, device };
        let positions = 0..self.limit.unwrap_or(u32::MAX);
        let mut entries =
            history::with_store(registry, |store| store.records(selection, sort, positions))?;
        entries.retain(|entry| !entry.marks.practice);
        let places = (1..).zip(&entries);

        if self.json {
            let places: Vec<Place> =
                places.map(|(place, entry)| Place::new(place, entry)).collect();
            output.json(&places)?;
            return Ok(Answer::Done);
        }

        let mut rows =
            vec![[tr!("Place"), tr!("Moves"), tr!("Time"), tr!("Date"), tr!("TPS"), String::new()]];
        rows.extend(places.map(|(place, entry)| text_row(place, entry)));
        for line in history::table(&rows) {
            output.line(line)?;
        }
        Ok(Answer::Done)
    }
}

impl Place {
    fn new(place: u32, entry: &Entry) -> Self {
        Self {
            place,
            time_ms: entry.time,
            moves: entry.moves,
            date: entry.day,
            tps: entry.sample().tps().map(rounded),
            marks: figures::marks(entry).map(|(key, _)| key).collect(),
            memo_ms: entry.memo_time,
            device: entry.device,
            optimum: entry.optimum,
        }
    }
}

fn text_row(place: u32, entry: &Entry) -> [String; 6] {
    let date = match entry.day {
        Some(day) => day.to_string(),
        None => NO_VALUE.to_owned(),
    };
    [
        place.to_string(),
        figures::moves(entry),
        i18n::time(entry.time, TimeFormat::Milliseconds),
        date,
        i18n::tps(entry.sample().tps()),
        figures::remarks(entry, TimeFormat::Milliseconds).join(" · "),
    ]
}
