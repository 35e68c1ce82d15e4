//! Draws the two charts. They run left to right in every language.

use std::f64::consts::TAU;

use engine::TimeFormat;
use engine::average::Measure;
use gtk::gdk::RGBA;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{cairo, glib, graphene};

use crate::i18n;
use crate::model::history::plot::{Histogram, Point, Timeline, round_step};

pub enum Data {
    Timeline(Timeline),
    Histogram(Histogram),
}

/// A time or a move count, as briefly as an axis with this step allows.
pub fn tick_label(value: u64, step: u64, measure: Measure, format: TimeFormat) -> String {
    match (measure, format) {
        (Measure::Moves, _) => value.to_string(),
        (_, TimeFormat::Seconds) => i18n::decimal(value as f64 / 1000.0, usize::from(step < 1000)),
        _ if step < 1000 => i18n::time(value, TimeFormat::Tenths),
        _ => i18n::time(value, TimeFormat::WholeSeconds),
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Chart(pub std::cell::RefCell<Option<(Data, Measure, TimeFormat)>>);

    #[glib::object_subclass]
    impl ObjectSubclass for Chart {
        const NAME: &str = "QuinzeChart";
        type Type = super::Chart;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("chart");
            class.set_accessible_role(gtk::AccessibleRole::Img);
        }
    }

    impl ObjectImpl for Chart {}

    impl WidgetImpl for Chart {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let Some((data, measure, format)) = &*self.0.borrow() else { return };
            let canvas =
                Canvas { chart: &self.obj(), snapshot, measure: *measure, format: *format };
            match data {
                // A failed drawing leaves a gap, and the figures are still there in words.
                Data::Timeline(timeline) => _ = canvas.timeline(timeline),
                Data::Histogram(histogram) => canvas.histogram(histogram),
            }
        }
    }
}

glib::wrapper! {
    pub struct Chart(ObjectSubclass<imp::Chart>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Chart {
    pub fn set_data(&self, data: Data, measure: Measure, format: TimeFormat) {
        self.imp().0.replace(Some((data, measure, format)));
        self.queue_draw();
    }
}

/// Maps values onto pixels.
#[derive(Clone, Copy)]
struct Scale {
    values: (f64, f64),
    pixels: (f64, f64),
}

impl Scale {
    /// What lies beyond the ends is drawn at them.
    fn at(self, value: f64) -> f64 {
        let share = (value - self.values.0) / (self.values.1 - self.values.0).max(1.0);
        self.pixels.0 + share.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }
}

struct Canvas<'a> {
    chart: &'a Chart,
    snapshot: &'a gtk::Snapshot,
    measure: Measure,
    format: TimeFormat,
}

const GAP: f64 = 6.0;

/// Outlines, so that marks differ by more than colour.
const DIAMOND: [(f64, f64); 4] = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)];
const OFF_THE_SCALE: [(f64, f64); 3] = [(0.0, -7.0), (4.0, 0.0), (-4.0, 0.0)];

fn stamp(
    cairo: &cairo::Context,
    outline: &[(f64, f64)],
    mut places: impl Iterator<Item = (f64, f64)>,
) -> Result<(), cairo::Error> {
    places.try_for_each(|(x, y)| {
        outline.iter().for_each(|(right, down)| cairo.line_to(x + right, y + down));
        cairo.fill()
    })
}

impl Canvas<'_> {
    fn timeline(&self, timeline: &Timeline) -> Result<(), cairo::Error> {
        let (least, greatest) = timeline.range;
        let step = round_step(greatest.saturating_sub(least) / 5 + 1, self.measure);
        let label = |value| tick_label(value, step, self.measure, self.format);
        let (across, y) = self.levels(least / step, greatest / step + 1, step, label);

        let x = Scale {
            values: (1.0, timeline.count as f64),
            pixels: (across.0 + GAP, across.1 - GAP),
        };
        let count = timeline.count as u64;
        let every = round_step(count.div_ceil(self.room_for_labels()), Measure::Moves);
        for number in (every..=count).step_by(every as usize) {
            self.text_below(&i18n::count(number), x.at(number as f64), y.pixels.0);
        }

        let place = |&(index, value): &Point| (x.at(index as f64 + 1.0), y.at(value));
        let is_crowded = timeline.solves.len() > 200;
        let ink = self.color(None, if is_crowded { 0.25 } else { 0.4 });
        let (outliers, usual): (Vec<Point>, _) =
            timeline.solves.iter().partition(|&&(_, value)| value > y.values.1);
        for (x, y) in usual.iter().map(place).filter(|_| is_crowded) {
            self.fill(&ink, [x.round() - 1.0, y.round() - 1.0, 2.0, 2.0]);
        }
        let cairo = self.cairo();
        cairo.set_source_color(&ink);
        for (x, y) in usual.iter().map(place).filter(|_| !is_crowded) {
            cairo.arc(x, y, 2.5, 0.0, TAU);
            cairo.fill()?;
        }
        stamp(&cairo, &OFF_THE_SCALE, outliers.iter().map(place))?;

        cairo.set_line_join(cairo::LineJoin::Round);
        for (order, (_, points)) in timeline.averages.iter().enumerate() {
            let is_longest = order + 1 == timeline.averages.len();
            cairo.set_source_color(
                &self.color(Some("accent_color"), if is_longest { 1.0 } else { 0.5 }),
            );
            cairo.set_line_width(if is_longest { 2.5 } else { 1.25 });
            points.iter().map(place).for_each(|(x, y)| cairo.line_to(x, y));
            cairo.stroke()?;
        }

        cairo.set_source_color(&self.color(Some("warning_color"), 1.0));
        stamp(&cairo, &DIAMOND, timeline.bests.iter().map(place))
    }

    fn histogram(&self, histogram: &Histogram) {
        let Histogram { counts, width, outliers, .. } = histogram;
        let tallest = counts.iter().chain([outliers]).copied().max().unwrap_or(0) as u64;
        let step = round_step(tallest / 3 + 1, Measure::Moves);
        let (pixels, y) = self.levels(0, tallest.div_ceil(step), step, i18n::count);

        let bars = counts.len() + usize::from(*outliers > 0);
        let x = Scale { values: (0.0, bars as f64), pixels };
        for (index, &count) in counts.iter().chain([outliers]).take(bars).enumerate() {
            let (left, right) = (x.at(index as f64).round(), x.at(index as f64 + 1.0).round());
            let top = y.at(count as f64).floor();
            let color = if index < counts.len() {
                self.color(Some("accent_color"), 0.85)
            } else {
                self.color(None, 0.4)
            };
            self.fill(&color, [left + 1.0, top, (right - left - 2.0).max(1.0), y.pixels.0 - top]);
        }
        for index in (0..=counts.len()).step_by(bars / self.room_for_labels() as usize + 1) {
            let label = tick_label(histogram.edge(index), *width, self.measure, self.format);
            self.text_below(&label, x.at(index as f64), y.pixels.0);
        }
    }

    /// Draws a labelled line at each multiple of `step`. Returns the horizontal room that is left,
    /// and the vertical scale.
    fn levels(
        &self,
        first: u64,
        last: u64,
        step: u64,
        label: impl Fn(u64) -> String,
    ) -> ((f64, f64), Scale) {
        let (text_width, text_height) =
            self.chart.create_pango_layout(Some(&label(last * step))).pixel_size();
        let (left, right) = (f64::from(text_width) + GAP, f64::from(self.chart.width()));
        let text_height = f64::from(text_height);
        let y = Scale {
            values: ((first * step) as f64, (last * step) as f64),
            pixels: (f64::from(self.chart.height()) - text_height - GAP, text_height / 2.0),
        };
        for value in (first..=last).map(|level| level * step) {
            let level = y.at(value as f64).round();
            self.fill(&self.color(None, 0.12), [left, level, right - left, 1.0]);
            self.text(&label(value), |width| left - GAP - width, level - text_height / 2.0);
        }
        ((left, right), y)
    }

    fn room_for_labels(&self) -> u64 {
        (u64::from(self.chart.width().unsigned_abs()) / 80).max(2)
    }

    fn text_below(&self, text: &str, center: f64, baseline: f64) {
        let right = f64::from(self.chart.width());
        self.text(text, |width| (center - width / 2.0).min(right - width), baseline + GAP);
    }

    fn text(&self, text: &str, left_for_width: impl Fn(f64) -> f64, top: f64) {
        let layout = self.chart.create_pango_layout(Some(text));
        let left = left_for_width(layout.pixel_size().0.into());
        self.snapshot.save();
        self.snapshot.translate(&graphene::Point::new(left.round() as f32, top.round() as f32));
        self.snapshot.append_layout(&layout, &self.color(None, 0.8));
        self.snapshot.restore();
    }

    fn fill(&self, color: &RGBA, rect: [f64; 4]) {
        let [x, y, width, height] = rect.map(|length| length as f32);
        self.snapshot.append_color(color, &graphene::Rect::new(x, y, width, height));
    }

    fn cairo(&self) -> cairo::Context {
        let (width, height) = (self.chart.width() as f32, self.chart.height() as f32);
        self.snapshot.append_cairo(&graphene::Rect::new(0.0, 0.0, width, height))
    }

    /// One of the theme's named colours, or else the text's.
    fn color(&self, name: Option<&str>, opacity: f32) -> RGBA {
        let style = self.chart.style_context();
        let color = name.and_then(|name| style.lookup_color(name)).unwrap_or_else(|| style.color());
        color.with_alpha(color.alpha() * opacity)
    }
}
