//! The charts' cards, with their legend and their content in words.

use adw::prelude::*;
use engine::average::Measure;
use gtk::accessible::Property;
use store::Scope;

use super::chart::{Canvas, tick_label};
use crate::i18n::{self, figures};
use crate::model::results::statistics::plot::Point;
use crate::model::results::statistics::{Report, Statistics};
use crate::ui::widgets::results_page::{column, paragraph};

/// With fewer solves than these, a chart would show no shape.
const FEWEST_FOR_PROGRESS: usize = 3;
const FEWEST_FOR_DISTRIBUTION: usize = 20;

type Draw = fn(&Canvas) -> Result<(), gtk::cairo::Error>;

/// A chart in words.
struct Description {
    caption: String,
    /// Only a screen reader gets these.
    details: Vec<String>,
}

pub fn progress(statistics: &Statistics) -> gtk::Box {
    let card = Card::new(&tr!("Progress"), 200);
    // In a narrow window the keys move on to a second line.
    let legend = gtk::FlowBox::builder()
        .homogeneous(true)
        .selection_mode(gtk::SelectionMode::None)
        .accessible_role(gtk::AccessibleRole::Group)
        .can_focus(false)
        .can_target(false)
        .column_spacing(6)
        .build();
    card.content.prepend(&legend);

    let root = card.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let report = statistics.report();
        card.root.set_visible(report.timeline.solves.len() >= FEWEST_FOR_PROGRESS);
        fill_legend(&legend, &report);
        card.show(describe_progress(&report), report, |canvas| canvas.timeline());
    });
    root
}

pub fn distribution(statistics: &Statistics) -> gtk::Box {
    let card = Card::new(&tr!("Distribution"), 140);
    let root = card.root.clone();
    statistics.connect_report_notify(move |statistics| {
        let report = statistics.report();
        card.root.set_visible(report.timeline.solves.len() >= FEWEST_FOR_DISTRIBUTION);
        card.show(describe_distribution(&report), report, |canvas| canvas.histogram());
    });
    root
}

struct Card {
    /// The heading and the card itself.
    root: gtk::Box,
    content: gtk::Box,
    chart: gtk::DrawingArea,
    caption: gtk::Label,
}

impl Card {
    fn new(title: &str, height: i32) -> Self {
        let chart = gtk::DrawingArea::builder()
            .accessible_role(gtk::AccessibleRole::Img)
            .css_name("chart")
            .content_height(height)
            .focusable(true)
            .build();
        chart.update_property(&[Property::Label(title)]);
        let caption = paragraph(&["caption", "dim-label"]);
        let content = column(8);
        content.set_css_classes(&["card", "chart-card"]);
        content.append(&chart);
        content.append(&caption);

        let heading = paragraph(&["heading"]);
        heading.set_label(title);
        let root = column(6);
        root.append(&heading);
        root.append(&content);
        Self { root, content, chart, caption }
    }

    fn show(&self, description: Description, report: Report, draw: Draw) {
        self.caption.set_label(&description.caption);
        let spoken = format!("{} {}", description.caption, description.details.join("; "));
        self.chart.update_property(&[Property::Description(&spoken)]);
        self.chart.set_draw_func(move |area, cairo, _, _| {
            // A failed drawing leaves a gap, and the figures are still there in words.
            _ = draw(&Canvas { area, cairo, report: &report });
        });
    }
}

fn fill_legend(legend: &gtk::FlowBox, report: &Report) {
    while let Some(key) = legend.first_child() {
        legend.remove(&key);
    }

    let averages = &report.timeline.averages;
    for (index, (span, _)) in averages.iter().enumerate() {
        let class = if index + 1 == averages.len() { "long-average" } else { "short-average" };
        legend.append(&legend_key(class, &figures::average_name(*span)));
    }

    let best = match report.scope {
        Scope::AllTime => tr!("Personal best"),
        Scope::CurrentSession | Scope::Session(_) => tr!("Session best"),
    };
    legend.append(&legend_key("best", &best));
    if !report.timeline.dnfs.is_empty() {
        legend.append(&legend_key("dnf", &figures::dnf()));
    }
}

fn legend_key(class: &str, text: &str) -> gtk::FlowBoxChild {
    let sample =
        adw::Bin::builder().valign(gtk::Align::Center).css_classes(["legend", class]).build();
    let label = gtk::Label::builder().label(text).css_classes(["caption"]).build();

    let key = gtk::Box::builder().spacing(6).build();
    key.append(&sample);
    key.append(&label);

    // Left to itself, a flow box would present each key to screen readers as a cell of a table.
    gtk::FlowBoxChild::builder()
        .child(&key)
        .accessible_role(gtk::AccessibleRole::Group)
        .focusable(false)
        .build()
}

fn describe_progress(report: &Report) -> Description {
    let timeline = &report.timeline;
    let caption = if timeline.number_of_bests <= 1 {
        tr!("The first solve is still the best.")
    } else {
        let [first, last] = ends(&timeline.bests, report);
        ntr!(
            "You beat your best once, from {first} to {last}.",
            "You beat your best {n} times, from {first} to {last}.",
            timeline.number_of_bests - 1,
            first = first,
            last = last
        )
    };

    let mut details = Vec::new();
    for (span, points) in &timeline.averages {
        if !points.is_empty() {
            let [first, last] = ends(points, report);
            details.push(tr!(
                "{average}: from {first} to {last}",
                average = figures::average_name(*span),
                first = first,
                last = last
            ));
        }
    }
    Description { caption, details }
}

/// Writes the first and the last figure of a line.
fn ends(points: &[Point], report: &Report) -> [String; 2] {
    let values = [points.first(), points.last()].map(|point| match point {
        Some(&(_, value)) => value,
        None => 0.0,
    });
    if report.measure != Measure::Time {
        return values.map(|value| i18n::decimal(value, 0));
    }

    let times = values.map(|value| value as u64);
    let format = figures::distinguishing_format(times, report.format);
    times.map(|time| i18n::time(time, format))
}

fn describe_distribution(report: &Report) -> Description {
    let histogram = &report.histogram;
    let edge = |index| tick_label(histogram.edge(index), histogram.width, report);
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
            "The gray bar is {n} solve of {least} or more.",
            "The gray bar is {n} solves of {least} or more.",
            histogram.outliers,
            n = i18n::count(histogram.outliers),
            least = edge(histogram.counts.len())
        );
        caption = format!("{caption} {grey}");
    }

    let filled = (0..histogram.counts.len()).filter(|&index| histogram.counts[index] > 0);
    Description { caption, details: filled.map(bar).collect() }
}
