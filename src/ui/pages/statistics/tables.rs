//! The page's two tables: the averages, and the solves that stand out.

use adw::prelude::*;
use engine::average::{Measure, Score};
use store::Scope;

use crate::i18n::{NO_VALUE, figures};
use crate::model::results::statistics::{Report, Statistics};
use crate::ui::widgets::Width::{self, Pixels, Weight};
use crate::ui::widgets::results_page::paragraph;
use crate::ui::widgets::table::Table;

const THREE_FIGURES: [Width; 5] = [Weight(96), Weight(68), Weight(58), Weight(64), Pixels(20)];
const FOUR_FIGURES: [Width; 5] = [Weight(76), Weight(60), Weight(53), Weight(57), Weight(70)];

pub fn averages(statistics: &Statistics) -> gtk::Box {
    let mut titles = titles(tr!("Averages"));
    // Translators: a short column title: the best that an average has ever been
    titles.push(tr!("Best Ever"));
    let table = Table::new(&FOUR_FIGURES, &titles);
    let note = paragraph(&["caption", "dim-label"]);
    table.root.append(&note);

    let root = table.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let report = statistics.report();
        for (index, average) in report.averages.iter().enumerate() {
            // Translators: short for the average of the last 5, 12, 25 or more solves
            let mut cells =
                cells(&report, tr!("Last {count}", count = average.span), average.current);
            cells.push(match average.best {
                Some(best) => figures::cell(best, report.measure, report.format),
                None => NO_VALUE.to_owned(),
            });
            table.set_row(index, &figures::average_name(average.span), cells);
        }

        let mut overall = cells(&report, ptr!("solves", "All"), report.overall);
        overall.push(String::new());
        table.set_row(report.averages.len(), &tr!("Average of all"), overall);
        table.truncate(report.averages.len() + 1);
        table.root.set_visible(has_averages(&report));
        note.set_label(&explanation(&report));
    });
    root
}

fn has_averages(report: &Report) -> bool {
    report.overall.is_some() || !report.averages.is_empty()
}

fn explanation(report: &Report) -> String {
    let mut sentences = vec![figures::trim_note(report.trim)];
    if report.scope == Scope::AllTime {
        sentences
            .push(tr!("The last solves may span several sessions, but a best lies within one."));
    }
    sentences.push(tr!("TPS is tiles per second."));
    sentences.join(" ")
}

pub fn singles(statistics: &Statistics) -> gtk::Box {
    // Translators: a short title over the last, the best and the worst solves
    let table = Table::new(&THREE_FIGURES, &titles(tr!("Solves")));
    let note = paragraph(&["caption", "dim-label"]);
    note.set_label(&tr!("TPS is tiles per second."));
    table.root.append(&note);

    let root = table.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let report = statistics.report();
        // The table of averages has this note too.
        note.set_visible(!has_averages(&report));
        for (index, (name, entry)) in report.singles.iter().enumerate() {
            let mut cells = cells(&report, name.clone(), Some(entry.sample().into()));
            if !entry.dnf {
                // A single solve's moves have their optimum beside them, where that is known.
                cells[2] = figures::moves(entry);
            }

            let row = table.set_row(index, name, cells);
            row.set_activatable(entry.has_recording);
            row.set_action_target(Some(entry.id.0.to_variant()));
            row.set_action_name(Some("win.show-replay"));
        }
        table.truncate(report.singles.len());
    });
    root
}

fn titles(heading: String) -> Vec<String> {
    vec![heading, tr!("Time"), tr!("Moves"), tr!("TPS")]
}

/// The row's name, time, moves and TPS. Without a clock, time and TPS mean nothing.
fn cells(report: &Report, name: String, score: Option<Score>) -> Vec<String> {
    let [time, moves, tps] = figures::cells(score, report.format);
    match report.measure {
        Measure::Time | Measure::Tps => vec![name, time, moves, tps],
        Measure::Moves => vec![name, NO_VALUE.to_owned(), moves, NO_VALUE.to_owned()],
    }
}
