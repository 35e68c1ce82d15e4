use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use engine::average::{self, Figures, SPANS, Sample, Score, Trim};
use engine::{Category, Registry, TimeFormat, msg};
use serde_json::{Value, json};
use store::{Scope, SessionId, Store};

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
    #[command(flatten)]
    trim: TrimOption,
    #[arg(long, help = options::json_help())]
    json: bool,
}

#[derive(clap::Args)]
pub struct TrimOption {
    #[arg(long, default_value = "one", help = tr!("How many solves an average drops at each end"))]
    trim: TrimName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TrimName {
    One,
    FivePercent,
}

impl TrimOption {
    pub fn get(&self) -> Trim {
        match self.trim {
            TrimName::One => Trim::One,
            TrimName::FivePercent => Trim::FivePercent,
        }
    }
}

/// The attempts that the statistics cover.
struct Attempts {
    category: Category,
    /// All of them, in the order of play.
    samples: Vec<Sample>,
    /// The same attempts session by session, since a best average lies within one.
    sessions: Vec<Vec<Sample>>,
}

struct Row {
    json_key: String,
    name: String,
    score: Option<Score>,
}

impl Args {
    pub fn run(self, registry: &Registry, output: &mut Output) -> Result<Answer, Failure> {
        let category = self.category.get(registry)?;
        let (attempts, answer) = match &self.file {
            Some(file) => self.attempts_in_file(file, category, registry)?,
            None => {
                let read = |store: &Store| self.stored_attempts(store, category);
                (history::with_store(registry, |store| store.read(read))?, Answer::Done)
            }
        };

        let rows = attempts.rows(self.trim.get());
        let dnfs = average::dnf_count(&attempts.samples);
        let count = attempts.samples.len() - dnfs;
        if self.json {
            let mut report = json!({ "count": count, "dnf": dnfs });
            for row in rows {
                report[row.json_key] = score_to_json(row.score);
            }
            output.json(&report)?;
            return Ok(answer);
        }

        let mut table = vec![[String::new(), tr!("Time"), tr!("Moves"), tr!("TPS")]];
        for row in rows {
            let [time, moves, tps] = figures::cells(row.score, TimeFormat::Milliseconds);
            table.push([row.name, time, moves, tps]);
        }
        output.line(figures::attempts(count, dnfs))?;
        for line in history::table(&table) {
            output.line(line)?;
        }
        Ok(answer)
    }

    fn stored_attempts(&self, store: &Store, category: Category) -> store::Result<Attempts> {
        if !self.all_time {
            let samples = store.series(category, Scope::CurrentSession)?.samples;
            return Ok(Attempts { category, sessions: vec![samples.clone()], samples });
        }

        let samples = store.series(category, Scope::AllTime)?.samples;
        let sessions = store.series_by_session(category)?;
        let sessions = sessions.into_iter().map(|session| session.series.samples).collect();
        Ok(Attempts { category, samples, sessions })
    }

    /// If no category was asked for and the file lacks the usual one, its last solve's is taken.
    fn attempts_in_file(
        &self,
        file: &Path,
        mut category: Category,
        registry: &Registry,
    ) -> Result<(Attempts, Answer), Failure> {
        let input = history::load_file(file, registry)?;
        let batch = history::read_file(&input, None, &self.category, registry)?;
        history::warn_of_unread(&batch.unread);

        let mut solves = Vec::new();
        batch.for_each(|entry| {
            if !entry.marks.practice {
                solves.push((entry.category, entry.session(), entry.sample()));
            }
            Ok(())
        })?;
        if !self.category.any_given()
            && solves.iter().all(|&(other, ..)| other != category)
            && let Some(&(last, ..)) = solves.last()
        {
            category = last;
            output::warn(&msg!(
                "Showing the file’s solves for {options}",
                options = options_for(last)
            ));
        }

        let mut samples = Vec::new();
        let mut sessions: BTreeMap<Option<SessionId>, Vec<Sample>> = BTreeMap::new();
        for (own_category, session, sample) in solves {
            if own_category == category {
                samples.push(sample);
                sessions.entry(session).or_default().push(sample);
            }
        }

        let attempts = Attempts { category, samples, sessions: sessions.into_values().collect() };
        let answer = if batch.unread.is_empty() { Answer::Done } else { Answer::No };
        Ok((attempts, answer))
    }
}

/// The options that would choose `category`.
fn options_for(category: Category) -> String {
    let Category { game_type, mode, display, size, .. } = category;
    let mut options = format!("--type {} --size {size} --mode {}", game_type.id(), mode.id());
    if !display.is_usual() {
        options.push_str(&format!(" --display {}", display.id()));
    }
    options
}

impl Attempts {
    fn rows(&self, trim: Trim) -> Vec<Row> {
        let samples = &self.samples;
        let [last, extremes @ ..] = figures::singles(samples).map(|single| Row {
            json_key: single.json_key.to_owned(),
            name: single.name,
            score: single.index.map(|index| samples[index].into()),
        });

        let mut rows = vec![last];
        rows.extend(SPANS.map(|span| Row {
            json_key: format!("ao{span}"),
            name: figures::average_name(span),
            score: average::latest(samples, span, trim),
        }));
        rows.push(Row {
            json_key: "session".to_owned(),
            name: tr!("Average of all"),
            score: average::overall(samples, trim),
        });
        rows.extend(extremes);

        let measure = self.category.mode.ranks_by();
        for span in SPANS {
            let best = average::best(&self.sessions, measure, span, trim);
            rows.push(Row {
                json_key: format!("best_ao{span}"),
                name: tr!("Best average of {count}", count = span),
                score: best.map(|best| Score::Finished(best.figures)),
            });
        }
        rows
    }
}

fn score_to_json(score: Option<Score>) -> Value {
    match score {
        Some(Score::Finished(figures)) => figures_to_json(figures),
        Some(Score::Dnf) => json!({ "time_ms": null, "moves": null, "tps": null, "dnf": true }),
        None => Value::Null,
    }
}

pub fn figures_to_json(figures: Figures) -> Value {
    let Figures { time, moves, tps } = figures;
    json!({ "time_ms": time, "moves": moves.map(rounded), "tps": tps.map(rounded) })
}
