//! The charts' cards, with their legend and their content in words.

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::Measure;
use gtk::accessible::Property;
use gtk::glib;

use super::chart::{Chart, Data, tick_label};
use crate::model::history::plot::{Histogram, Timeline};
use crate::model::history::statistics::Statistics;
use crate::{figures, i18n};

pub struct Charts {
    progress: Card,
    /// The shorter average, the longer one, and the personal bests.
    legend: [(gtk::Box, gtk::Label); 3],
    distribution: Card,
}

struct Card {
    root: gtk::Box,
    content: gtk::Box,
    chart: Chart,
    caption: gtk::Label,
}

impl Card {
    fn new(title: &str, height: i32) -> Self {
        let chart: Chart = glib::Object::builder()
            .property("height-request", height)
            .property("focusable", true)
            .build();
        chart.update_property(&[Property::Label(title)]);
        let caption = gtk::Label::builder().wrap(true).xalign(0.0).css_classes(["caption"]).build();
        let column = || gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(6);
        let content = column().css_classes(["card", "chart-card"]).build();
        content.append(&chart);
        content.append(&caption);
        let root = column().build();
        root.append(
            &gtk::Label::builder()
                .label(title)
                .xalign(0.0)
                .css_classes(["heading", "chart-title"])
                .build(),
        );
        root.append(&content);
        Self { root, content, chart, caption }
    }

    /// A screen reader gets the `details` too.
    fn describe(&self, caption: &str, details: &[String]) {
        self.caption.set_label(caption);
        self.chart.update_property(&[Property::Description(&format!(
            "{caption} {}",
            details.join("; ")
        ))]);
    }
}

impl Charts {
    pub fn new(column: &gtk::Box) -> Self {
        let (progress, distribution) =
            (Card::new(&tr!("Progress"), 200), Card::new(&tr!("Distribution"), 140));
        let keys = gtk::Box::builder().spacing(12).build();
        let legend = ["short-average", "long-average", "best"].map(|class| {
            let (key, label) = (gtk::Box::builder().spacing(6).build(), gtk::Label::new(None));
            label.set_wrap(true);
            label.add_css_class("caption");
            key.append(
                &adw::Bin::builder()
                    .valign(gtk::Align::Center)
                    .css_classes(["legend", class])
                    .build(),
            );
            key.append(&label);
            keys.append(&key);
            (key, label)
        });
        legend[2].1.set_label(&tr!("Personal best"));
        progress.content.prepend(&keys);
        column.append(&progress.root);
        column.append(&distribution.root);
        Self { progress, legend, distribution }
    }

    pub fn show(&self, found: Statistics, format: TimeFormat) {
        let Statistics { timeline, histogram, measure, count, .. } = found;
        // A single dot or bar says nothing.
        self.progress.root.set_visible(count > 1);
        self.distribution.root.set_visible(count > 1);

        let mut spans = timeline.averages.iter().rev().map(|&(span, _)| span);
        for (key, label) in self.legend[..2].iter().rev() {
            let name = spans.next().map(figures::average_name);
            key.set_visible(name.is_some());
            label.set_label(&name.unwrap_or_default());
        }
        self.describe_progress(&timeline, measure, format);
        self.describe_distribution(&histogram, measure, format);
        self.progress.chart.set_data(Data::Timeline(timeline), measure, format);
        self.distribution.chart.set_data(Data::Histogram(histogram), measure, format);
    }

    fn describe_progress(&self, timeline: &Timeline, measure: Measure, format: TimeFormat) {
        let figure = |point: Option<&(usize, f64)>| {
            let value = point.map_or(0.0, |&(_, value)| value);
            match measure {
                Measure::Time => i18n::time(value as u64, format),
                Measure::Moves => i18n::decimal(value, 0),
            }
        };
        let caption = ntr!(
            "The best went from {first} to {last} in {n} step.",
            "The best went from {first} to {last} in {n} steps.",
            timeline.number_of_bests.saturating_sub(1),
            first = figure(timeline.bests.first()),
            last = figure(timeline.bests.last())
        );
        let averages = timeline.averages.iter().map(|(span, points)| {
            let (first, last) = (figure(points.first()), figure(points.last()));
            tr!(
                "{average}: from {first} to {last}",
                average = figures::average_name(*span),
                first = first,
                last = last
            )
        });
        let caption = if timeline.number_of_bests > 1 {
            caption
        } else {
            tr!("The first solve is still the best.")
        };
        self.progress.describe(&caption, &averages.collect::<Vec<_>>());
    }

    fn describe_distribution(&self, histogram: &Histogram, measure: Measure, format: TimeFormat) {
        let edge = |index| tick_label(histogram.edge(index), histogram.width, measure, format);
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
        let bars: Vec<String> = (0..histogram.counts.len())
            .filter(|&index| histogram.counts[index] > 0)
            .map(bar)
            .collect();
        let mut caption = tr!("Most common: {solves}.", solves = bar(histogram.peak()));
        if histogram.outliers > 0 {
            let least = edge(histogram.counts.len());
            let grey = ntr!(
                "The grey bar is {n} solve of {least} or more.",
                "The grey bar is {n} solves of {least} or more.",
                histogram.outliers,
                n = i18n::count(histogram.outliers),
                least = least
            );
            caption = format!("{caption} {grey}");
        }
        self.distribution.describe(&caption, &bars);
    }
}
