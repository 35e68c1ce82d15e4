//! Draws the two charts. They run left to right in every language.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use engine::TimeFormat;
use engine::average::Measure;
use gtk::cairo;
use gtk::prelude::*;

use crate::i18n;
use crate::model::results::statistics::Report;
use crate::model::results::statistics::plot::{Point, round_step};

const GAP: f64 = 6.0;
const PIXELS_FOR_A_LABEL: u64 = 80;
/// More dots than this are drawn small and pale, so that the lines stay clear.
const MOST_LARGE_DOTS: usize = 200;

/// Marks differ by their outline as well as by their colour.
const DIAMOND: [(f64, f64); 4] = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)];
const OFF_THE_SCALE: [(f64, f64); 3] = [(0.0, -7.0), (4.0, 0.0), (-4.0, 0.0)];
const BAR: [(f64, f64); 4] = [(-1.0, -7.0), (1.0, -7.0), (1.0, 3.0), (-1.0, 3.0)];

/// Writes a time or a move count as briefly as an axis with this step allows.
pub fn tick_label(value: u64, step: u64, report: &Report) -> String {
    let has_tenths = step < 1000;
    match (report.measure, report.format) {
        (Measure::Moves, _) => value.to_string(),
        (_, TimeFormat::Seconds) if has_tenths => i18n::decimal(value as f64 / 1000.0, 1),
        (_, TimeFormat::Seconds) => i18n::decimal(value as f64 / 1000.0, 0),
        _ if has_tenths => i18n::time(value, TimeFormat::Tenths),
        _ => i18n::time(value, TimeFormat::WholeSeconds),
    }
}

/// Maps values onto pixels.
struct Scale {
    values: Range<f64>,
    pixels: Range<f64>,
}

impl Scale {
    /// What lies beyond the ends is drawn at them.
    fn at(&self, value: f64) -> f64 {
        let share = (value - self.values.start) / (self.values.end - self.values.start).max(1.0);
        self.pixels.start + share.clamp(0.0, 1.0) * (self.pixels.end - self.pixels.start)
    }
}

/// The part of a chart beside the labels of its vertical axis.
struct Grid {
    left: f64,
    right: f64,
    /// Its pixels run from the bottom up.
    y: Scale,
}

pub struct Canvas<'a> {
    pub area: &'a gtk::DrawingArea,
    pub cairo: &'a cairo::Context,
    pub report: &'a Report,
}

impl Canvas<'_> {
    pub fn timeline(&self) -> Result<(), cairo::Error> {
        let timeline = &self.report.timeline;
        let (least, greatest) = timeline.range;
        let step = round_step(greatest.saturating_sub(least) / 5 + 1, self.report.measure);
        let label = |value| tick_label(value, step, self.report);
        let Grid { left, right, y } = self.grid(least / step..=greatest / step + 1, step, label)?;

        let count = timeline.count as u64;
        let x = Scale { values: 1.0..count as f64, pixels: left + GAP..right - GAP };
        let every = round_step(count.div_ceil(self.room_for_labels()), Measure::Moves);
        for number in (every..=count).step_by(every as usize) {
            self.text_below(&i18n::count(number), x.at(number as f64), y.pixels.start);
        }

        let place = |&(index, value): &Point| (x.at(index as f64 + 1.0), y.at(value));
        self.solves(place, y.values.end)?;
        self.averages(place)?;

        self.set_color(Some("error_color"), 1.0);
        for &index in &timeline.dnfs {
            self.mark(&BAR, place(&(index, f64::INFINITY)))?;
        }

        self.set_color(Some("warning_color"), 1.0);
        for best @ &(_, value) in &timeline.bests {
            let outline = if value > y.values.end { &OFF_THE_SCALE[..] } else { &DIAMOND[..] };
            self.mark(outline, place(best))?;
        }
        Ok(())
    }

    /// Draws a dot for each solve, or a triangle for one above `greatest`.
    fn solves(
        &self,
        place: impl Fn(&Point) -> (f64, f64),
        greatest: f64,
    ) -> Result<(), cairo::Error> {
        let solves = &self.report.timeline.solves;
        let is_crowded = solves.len() > MOST_LARGE_DOTS;
        let radius = if is_crowded { 1.2 } else { 2.5 };
        self.set_color(None, if is_crowded { 0.25 } else { 0.4 });

        for solve @ &(_, value) in solves {
            let (x, y) = place(solve);
            if value > greatest {
                self.mark(&OFF_THE_SCALE, (x, y))?;
            } else {
                self.cairo.arc(x, y, radius, 0.0, TAU);
                self.cairo.fill()?;
            }
        }
        Ok(())
    }

    fn averages(&self, place: impl Fn(&Point) -> (f64, f64)) -> Result<(), cairo::Error> {
        let averages = &self.report.timeline.averages;
        self.cairo.set_line_join(cairo::LineJoin::Round);
        for (index, (_, points)) in averages.iter().enumerate() {
            let is_longest = index + 1 == averages.len();
            self.set_color(Some("accent_color"), if is_longest { 1.0 } else { 0.5 });
            self.cairo.set_line_width(if is_longest { 2.5 } else { 1.25 });
            for (x, y) in points.iter().map(&place) {
                self.cairo.line_to(x, y);
            }
            self.cairo.stroke()?;
        }
        Ok(())
    }

    pub fn histogram(&self) -> Result<(), cairo::Error> {
        let histogram = &self.report.histogram;
        let usual_bars = histogram.counts.len();
        let mut bars = histogram.counts.clone();
        if histogram.outliers > 0 {
            bars.push(histogram.outliers);
        }

        let tallest = bars.iter().copied().max().unwrap_or(0) as u64;
        let step = round_step(tallest / 3 + 1, Measure::Moves);
        let Grid { left, right, y } = self.grid(0..=tallest.div_ceil(step), step, i18n::count)?;
        let x = Scale { values: 0.0..bars.len() as f64, pixels: left..right };
        let bottom = y.pixels.start;

        for (index, &count) in bars.iter().enumerate() {
            let start = x.at(index as f64).round();
            let end = x.at(index as f64 + 1.0).round();
            let top = y.at(count as f64).floor();
            if index < usual_bars {
                self.set_color(Some("accent_color"), 0.85);
            } else {
                self.set_color(None, 0.4);
            }
            self.cairo.rectangle(start + 1.0, top, (end - start - 2.0).max(1.0), bottom - top);
            self.cairo.fill()?;
        }

        for index in (0..=usual_bars).step_by(bars.len() / self.room_for_labels() as usize + 1) {
            let label = tick_label(histogram.edge(index), histogram.width, self.report);
            self.text_below(&label, x.at(index as f64), bottom);
        }
        Ok(())
    }

    /// Draws a labelled line at each of these `multiples` of `step`.
    fn grid(
        &self,
        multiples: RangeInclusive<u64>,
        step: u64,
        label: impl Fn(u64) -> String,
    ) -> Result<Grid, cairo::Error> {
        let lowest = multiples.start() * step;
        let highest = multiples.end() * step;
        let (label_width, label_height) = self.text_size(&label(highest));
        let left = label_width + GAP + 2.0;
        let right = f64::from(self.area.width());
        let bottom = f64::from(self.area.height()) - label_height - GAP;
        let y = Scale { values: lowest as f64..highest as f64, pixels: bottom..label_height / 2.0 };

        for value in multiples.map(|multiple| multiple * step) {
            let level = y.at(value as f64).round();
            self.set_color(None, 0.12);
            self.cairo.rectangle(left, level, right - left, 1.0);
            self.cairo.fill()?;

            let text = label(value);
            let (width, _) = self.text_size(&text);
            self.text(&text, left - GAP - width, level - label_height / 2.0);
        }
        Ok(Grid { left, right, y })
    }

    fn room_for_labels(&self) -> u64 {
        (u64::from(self.area.width().unsigned_abs()) / PIXELS_FOR_A_LABEL).max(2)
    }

    /// Centres `text` under a point of the horizontal axis, as far as the chart's edges allow.
    fn text_below(&self, text: &str, center: f64, axis: f64) {
        let (width, _) = self.text_size(text);
        let rightmost = f64::from(self.area.width()) - width;
        self.text(text, (center - width / 2.0).min(rightmost).max(0.0), axis + GAP);
    }

    fn text_size(&self, text: &str) -> (f64, f64) {
        let (width, height) = self.area.create_pango_layout(Some(text)).pixel_size();
        (width.into(), height.into())
    }

    fn text(&self, text: &str, left: f64, top: f64) {
        let layout = self.area.create_pango_layout(Some(text));
        let style = self.area.style_context();
        gtk::render_layout(&style, self.cairo, left.round(), top.round(), &layout);
    }

    fn mark(&self, outline: &[(f64, f64)], (x, y): (f64, f64)) -> Result<(), cairo::Error> {
        for (right, down) in outline {
            self.cairo.line_to(x + right, y + down);
        }
        self.cairo.fill()
    }

    /// Chooses one of the theme's named colours, or else that of the text.
    fn set_color(&self, name: Option<&str>, opacity: f32) {
        let style = self.area.style_context();
        let color = name.and_then(|name| style.lookup_color(name)).unwrap_or_else(|| style.color());
        self.cairo.set_source_color(&color.with_alpha(color.alpha() * opacity));
    }
}
