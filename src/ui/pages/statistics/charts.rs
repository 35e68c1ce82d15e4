//! The charts' cards, with their legend and their content in words.

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::Measure;
use gtk::accessible::Property;

use super::chart::{Canvas, tick_label};
use crate::i18n;
use crate::i18n::figures;
use crate::model::results::statistics::plot::{Point, Timeline};
use crate::model::results::statistics::{Report, Statistics};

/// A chart in words: a caption, and details that only a screen reader gets.
type Description = (String, Vec<String>);

pub fn progress(statistics: &Statistics) -> gtk::Box {
    let (root, content) =
        card(statistics, &tr!("Progress"), 200, |canvas| canvas.timeline(), describe_progress);
    let legend = gtk::Box::builder().spacing(12).build();
    content.prepend(&legend);
    statistics.connect_report_notify(move |statistics| {
        while let Some(key) = legend.first_child() {
            legend.remove(&key);
        }
        let Timeline { averages, dnfs, .. } =
            statistics.report().map(|report| report.timeline).unwrap_or_default();
        for ((span, _), class) in averages.iter().rev().zip(["long-average", "short-average"]) {
            legend.prepend(&legend_key(class, &figures::average_name(*span)));
        }
        legend.append(&legend_key("best", &tr!("Personal best")));
        if !dnfs.is_empty() {
            legend.append(&legend_key("dnf", &figures::dnf()));
        }
    });
    root
}

pub fn distribution(statistics: &Statistics) -> gtk::Box {
    card(statistics, &tr!("Distribution"), 140, |canvas| canvas.histogram(), describe_distribution)
        .0
}

/// Returns the card with its title, and the box that holds the chart.
fn card(
    statistics: &Statistics,
    title: &str,
    height: i32,
    draw: fn(&Canvas) -> Result<(), gtk::cairo::Error>,
    describe: fn(&Report, TimeFormat) -> Description,
) -> (gtk::Box, gtk::Box) {
    let chart = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .css_name("chart")
        .content_height(height)
        .focusable(true)
        .build();
    chart.update_property(&[Property::Label(title)]);
    let heading =
        gtk::Label::builder().label(title).xalign(0.0).css_classes(["heading", "chart-title"]);
    let caption = gtk::Label::builder().wrap(true).xalign(0.0).css_classes(["caption"]).build();
    let column = || gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(6);
    let (root, content) = (column().build(), column().css_classes(["card", "chart-card"]).build());
    content.append(&chart);
    content.append(&caption);
    root.append(&heading.build());
    root.append(&content);

    let card = root.clone();
    statistics.connect_report_notify(move |statistics| {
        let (Some(report), format) = (statistics.report(), statistics.time_format()) else {
            return;
        };
        // A single dot or bar says nothing.
        card.set_visible(report.timeline.solves.len() > 1);
        let (summary, details) = describe(&report, format);
        caption.set_label(&summary);
        chart.update_property(&[Property::Description(&format!(
            "{summary} {}",
            details.join("; ")
        ))]);
        chart.set_draw_func(move |area, cairo, _, _| {
            // A failed drawing leaves a gap, and the figures are still there in words.
            _ = draw(&Canvas { area, cairo, report: &report, format });
        });
    });
    (root, content)
}

fn legend_key(class: &str, text: &str) -> gtk::Box {
    let key = gtk::Box::builder().spacing(6).build();
    key.append(
        &adw::Bin::builder().valign(gtk::Align::Center).css_classes(["legend", class]).build(),
    );
    key.append(&gtk::Label::builder().label(text).wrap(true).css_classes(["caption"]).build());
    key
}

fn describe_progress(Report { timeline, measure, .. }: &Report, format: TimeFormat) -> Description {
    let figure = |point: Option<&Point>| {
        let value = point.map_or(0.0, |&(_, value)| value);
        match measure {
            Measure::Time => i18n::time(value as u64, format),
            Measure::Moves | Measure::Tps => i18n::decimal(value, 0),
        }
    };
    let caption = match timeline.number_of_bests {
        0 | 1 => tr!("The first solve is still the best."),
        bests => ntr!(
            "The best went from {first} to {last} in {n} step.",
            "The best went from {first} to {last} in {n} steps.",
            bests - 1,
            first = figure(timeline.bests.first()),
            last = figure(timeline.bests.last())
        ),
    };
    let drawn = timeline.averages.iter().filter(|(_, points)| !points.is_empty());
    let averages = drawn.map(|(span, points)| {
        tr!(
            "{average}: from {first} to {last}",
            average = figures::average_name(*span),
            first = figure(points.first()),
            last = figure(points.last())
        )
    });
    (caption, averages.collect())
}

fn describe_distribution(report: &Report, format: TimeFormat) -> Description {
    let histogram = &report.histogram;
    let edge = |index| tick_label(histogram.edge(index), histogram.width, report.measure, format);
    let bar = |index: usize| {
        let count = histogram.counts.get(index).copied().unwrap_or(0);
        ntr!(
            "{n} solve from {least} to under {limit}",
            "{n} solves from {least} to under {limit}",
            count,
            n = i18n::count(count),
            least = edge(index),
            limit = edge(index + 1)
        )
    };
    let mut caption = tr!("Most common: {solves}.", solves = bar(histogram.peak()));
    if histogram.outliers > 0 {
        let grey = ntr!(
            "The grey bar is {n} solve of {least} or more.",
            "The grey bar is {n} solves of {least} or more.",
            histogram.outliers,
            n = i18n::count(histogram.outliers),
            least = edge(histogram.counts.len())
        );
        caption = format!("{caption} {grey}");
    }
    let filled = (0..histogram.counts.len()).filter(|&index| histogram.counts[index] > 0);
    (caption, filled.map(bar).collect())
}
