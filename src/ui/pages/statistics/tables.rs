//! The page's three tables: single solves, averages and splits.

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::{Measure, Score};

use crate::i18n::figures;
use crate::i18n::{NO_VALUE, translate};
use crate::model::results::statistics::Statistics;
use crate::ui::widgets::Width::{self, Pixels, Weight};
use crate::ui::widgets::table::Table;

const THREE_FIGURES: [Width; 5] = [Weight(102), Weight(72), Weight(56), Weight(60), Pixels(20)];
const FOUR_FIGURES: [Width; 5] = [Weight(66), Weight(64), Weight(53), Weight(63), Weight(70)];

pub fn singles(statistics: &Statistics) -> gtk::Box {
    let table = Table::new(&THREE_FIGURES, &titles(String::new()));
    let root = table.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let Some(report) = statistics.report() else { return };
        table.set_heading(&figures::attempts(report.count, report.dnfs).replace(" · ", "\n"));
        for (index, (name, entry)) in report.singles.iter().enumerate() {
            let score = Some(entry.sample().into());
            let mut cells = cells(name, score, report.measure, statistics.time_format());
            if !entry.dnf {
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

pub fn averages(statistics: &Statistics) -> gtk::Box {
    // Translators: a short column title: the best that an average has ever been
    let table =
        Table::new(&FOUR_FIGURES, &[titles(tr!("Average")), vec![tr!("Best Ever")]].concat());
    let root = table.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let Some(report) = statistics.report() else { return };
        let cells =
            |name: &str, figures| cells(name, figures, report.measure, statistics.time_format());
        for (index, average) in report.averages.iter().enumerate() {
            // Translators: short for the average of the last 5, 12, 25 or more solves
            let current = cells(&tr!("Last {count}", count = average.span), average.current);
            let [_, time, moves, _] = cells("", average.best.map(Score::Finished));
            let best = if report.measure == Measure::Time { time } else { moves };
            let name = figures::average_name(average.span);
            table.set_row(index, &name, current.into_iter().chain([best]));
        }
        let overall = cells(&ptr!("solves", "All"), report.overall);
        table.set_row(
            report.averages.len(),
            &tr!("Average of all"),
            overall.into_iter().chain([String::new()]),
        );
        table.truncate(report.averages.len() + 1);
        table.root.set_visible(report.overall.is_some() || !report.averages.is_empty());
    });
    root
}

pub fn splits(statistics: &Statistics) -> gtk::Box {
    let table = Table::new(&THREE_FIGURES, &titles(tr!("Average Splits")));
    let root = table.root.clone();
    root.set_visible(false);
    let sentence = || gtk::Label::builder().wrap(true).xalign(0.0).margin_start(10).margin_end(10);
    let (coverage, advice) = (sentence().css_classes(["caption"]).build(), sentence().build());
    let drill =
        gtk::Button::builder().label(tr!("Drill This Stage")).halign(gtk::Align::Start).build();
    drill.set_margin_start(10);
    root.append(&coverage);
    root.append(&advice);
    root.append(&drill);
    statistics.connect_splits_notify(move |statistics| {
        let splits = statistics.splits();
        table.root.set_visible(splits.stages.len() > 1);
        table.truncate(splits.stages.len());
        coverage.set_label(&splits.coverage());
        advice.set_label(&splits.advice().unwrap_or_default());
        drill.set_visible(splits.drill().is_some());
        if let Some(id) = splits.drill() {
            // GTK warns of an action that is named before it has its target.
            drill.set_action_target(Some(id.to_variant()));
            drill.set_action_name(Some("win.drill"));
        }
        for (index, (stage, figures)) in splits.stages.iter().enumerate() {
            let (name, is_costliest) = (translate(stage), splits.costliest() == Some(*stage));
            let cells = cells(
                &name,
                Some(Score::Finished(*figures)),
                splits.measure,
                statistics.time_format(),
            );
            let row = table.set_row(index, &name, cells);
            row.set_css_classes(if is_costliest { &["costliest"] } else { &[] });
        }
    });
    root
}

fn titles(heading: String) -> Vec<String> {
    vec![heading, tr!("Time"), tr!("Moves"), tr!("TPS")]
}

/// Without a clock, time and TPS mean nothing.
fn cells(name: &str, score: Option<Score>, measure: Measure, format: TimeFormat) -> [String; 4] {
    let [time, moves, tps] = figures::cells(score, format);
    match measure {
        Measure::Time | Measure::Tps => [name.to_owned(), time, moves, tps],
        Measure::Moves => [name.to_owned(), NO_VALUE.to_owned(), moves, NO_VALUE.to_owned()],
    }
}
