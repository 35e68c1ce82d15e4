use std::path::{Path, PathBuf};

use engine::average::{self, Figures, Measure, Sample, Score, Summary, Trim};
use engine::{Category, Registry, TimeFormat, msg};
use serde_json::{Value, json};
use store::Scope;

use super::history::{self, CategoryOptions};
use super::output::rounded;
use super::{Answer, Failure, Output, options, output};
use crate::i18n::figures;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = tr!("A history file, which is not imported"))]
    file: Option<PathBuf>,
    #[command(flatten)]
    category: CategoryOptions,
    #[arg(long, conflicts_with = "file", help = tr!("Cover all solves, not only this session’s"))]
    all_time: bool,
    #[arg(long, default_value = "one", help = tr!("How many solves an average drops at each end"))]
    trim: TrimName,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TrimName {
    One,
    FivePercent,
}

/// A key in JSON, a name and the figures.
type Row = (String, String, Option<Score>);

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let mut category = self.category.get(registry)?;
        let (samples, answer) = match &self.file {
            Some(file) => self.samples_of_file(file, &mut category, registry)?,
            None => {
                let scope = if self.all_time { Scope::AllTime } else { Scope::CurrentSession };
                let series = history::with_store(registry, |store| store.series(category, scope))?;
                (series.samples, Answer::Done)
            }
        };
        let trim = match self.trim {
            TrimName::One => Trim::One,
            TrimName::FivePercent => Trim::FivePercent,
        };
        let rows = rows(&samples, &Summary::new(&samples, Measure::of_mode(category.mode), trim));
        let dnfs = average::dnf_count(&samples);
        if self.json {
            let mut report = json!({ "count": samples.len() - dnfs, "dnf": dnfs });
            rows.into_iter().for_each(|(key, _, figures)| report[key] = to_json(figures));
            output.json(&report)?;
            return Ok(answer);
        }
        let mut table = vec![[String::new(), tr!("Time"), tr!("Moves"), tr!("TPS")]];
        table.extend(rows.into_iter().map(|(_, name, figures)| {
            let [time, moves, tps] = figures::cells(figures, TimeFormat::Milliseconds);
            [name, time, moves, tps]
        }));
        output.line(figures::attempts(samples.len() - dnfs, dnfs))?;
        history::table(&table).try_for_each(|line| output.line(line))?;
        Ok(answer)
    }

    /// If no category was asked for and the file lacks the usual one, its last solve's is taken.
    fn samples_of_file(
        &self,
        file: &Path,
        category: &mut Category,
        registry: &Registry,
    ) -> Result<(Vec<Sample>, Answer), Failure> {
        let batch = history::read_file(
            &history::load_file(file, registry)?,
            None,
            &self.category,
            registry,
        )?;
        history::warn_of_unread(&batch.unread);
        let mut solves = Vec::new();
        batch.for_each(|entry| {
            if !entry.marks.practice {
                solves.push((entry.category, entry.sample()));
            }
            Ok(())
        })?;
        if !self.category.any_given()
            && solves.iter().all(|(other, _)| other != category)
            && let Some(&(last, _)) = solves.last()
        {
            *category = last;
            let Category { game_type, mode, display, size, .. } = last;
            let mut options =
                format!("--type {} --size {size} --mode {}", game_type.id(), mode.id());
            if !display.is_usual() {
                options.push_str(&format!(" --display {}", display.id()));
            }
            output::warn(&msg!("Showing the file’s solves for {options}", options = options));
        }
        let samples =
            solves.iter().filter(|(other, _)| other == category).map(|&(_, sample)| sample);
        Ok((samples.collect(), if batch.unread.is_empty() { Answer::Done } else { Answer::No }))
    }
}

fn rows(samples: &[Sample], summary: &Summary) -> Vec<Row> {
    let [last, extremes @ ..] = figures::singles(summary, samples)
        .map(|(key, name, index)| (key.to_owned(), name, index.map(|index| samples[index].into())));
    let mut rows = vec![last];
    rows.extend(summary.trends.iter().map(|trend| {
        (format!("ao{}", trend.span), figures::average_name(trend.span), trend.current)
    }));
    rows.push(("session".to_owned(), tr!("Average of all"), summary.overall));
    rows.extend(extremes);
    rows.extend(summary.trends.iter().map(|trend| {
        let name = tr!("Best average of {count}", count = trend.span);
        (format!("best_ao{}", trend.span), name, trend.best.map(Score::Finished))
    }));
    rows
}

fn to_json(score: Option<Score>) -> Value {
    match score {
        Some(Score::Finished(Figures { time, moves, tps })) => {
            json!({ "time_ms": time, "moves": moves.map(rounded), "tps": tps.map(rounded) })
        }
        Some(Score::Dnf) => json!({ "time_ms": null, "moves": null, "tps": null, "dnf": true }),
        None => Value::Null,
    }
}
