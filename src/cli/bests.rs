use chrono::NaiveDate;
use engine::average::Figures;
use engine::{Registry, TimeFormat};
use serde_json::{Value, json};
use store::{BEST_SPANS, PersonalBests};

use super::stats::{self, TrimOption};
use super::{Answer, Failure, Output, history, options};
use crate::i18n::{self, NO_VALUE, figures};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "ID", help = tr!("List only the games with this display"))]
    display: Option<String>,
    #[command(flatten)]
    trim: TrimOption,
    #[arg(long, help = options::json_help())]
    json: bool,
}

/// A best solve or average, and the day on which it was made.
struct Best {
    figures: Figures,
    day: Option<NaiveDate>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let display = self.display.as_deref().map(|id| registry.display(id)).transpose()?;
        let trim = self.trim.get();
        let mut table = history::with_store(registry, |store| {
            store.read(|store| store.personal_bests(None, trim))
        })?;

        // A category that holds only practice has no bests.
        table.retain(|row| row.single.is_some());
        if let Some(display) = display {
            table.retain(|row| row.category.display == display);
        }

        if self.json {
            output.json(&table.iter().map(to_json).collect::<Vec<_>>())?;
        } else {
            for line in history::table(&text_rows(&table)) {
                output.line(line)?;
            }
        }
        Ok(Answer::Done)
    }
}

/// A span of 1 is the best single solve.
fn best(row: &PersonalBests, span: usize) -> Option<Best> {
    if span == 1 {
        let single = row.single.as_ref()?;
        return Some(Best { figures: single.sample().into(), day: single.day });
    }
    let average = row.average(span)?;
    Some(Best { figures: average.figures, day: average.day })
}

fn to_json(row: &PersonalBests) -> Value {
    let cell = |span| {
        let Some(best) = best(row, span) else { return Value::Null };
        let mut cell = stats::figures_to_json(best.figures);
        cell["date"] = json!(best.day);
        cell
    };

    let category = row.category;
    let mut json = json!({
        "type": category.game_type.id(),
        "size": category.size.to_string(),
        "mode": category.mode.id(),
        "display": category.display.id(),
        "picture": category.picture,
        "count": row.counts.ranked,
        "level": row.level().map(|level| level.number),
        "single": cell(1),
    });
    for span in BEST_SPANS {
        json[format!("ao{span}")] = cell(span);
    }
    json
}

/// The titles and a row for each category, without the columns that have nothing.
fn text_rows(table: &[PersonalBests]) -> Vec<Vec<String>> {
    let mut spans = vec![1];
    spans.extend(
        BEST_SPANS.into_iter().filter(|&span| table.iter().any(|row| row.average(span).is_some())),
    );

    let mut titles = vec![tr!("Board"), tr!("Solves"), tr!("Level")];
    titles.extend(spans.iter().map(|&span| figures::short_average_name(span)));

    let mut rows = vec![titles];
    for row in table {
        let level = match row.level() {
            Some(level) => level.number.to_string(),
            None => NO_VALUE.to_owned(),
        };
        let name = figures::short_category_name(row.category);
        let mut cells = vec![name, i18n::count(row.counts.ranked), level];
        cells.extend(spans.iter().map(|&span| text_cell(row, span)));
        rows.push(cells);
    }
    rows
}

fn text_cell(row: &PersonalBests, span: usize) -> String {
    let Some(best) = best(row, span) else { return NO_VALUE.to_owned() };
    let figure = figures::ranked_figure(best.figures, row.category, TimeFormat::Milliseconds);
    match best.day {
        Some(day) => format!("{figure} ({day})"),
        None => figure,
    }
}
