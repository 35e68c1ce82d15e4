//! Draws the two charts. They run left to right in every language.

use std::f64::consts::TAU;

use engine::TimeFormat;
use engine::average::Measure;
use gtk::cairo;
use gtk::prelude::*;

use crate::i18n;
use crate::model::results::statistics::Report;
use crate::model::results::statistics::plot::{Histogram, Point, round_step};

const GAP: f64 = 6.0;

/// Marks differ by their outline as well as by their colour.
const DIAMOND: [(f64, f64); 4] = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)];
const OFF_THE_SCALE: [(f64, f64); 3] = [(0.0, -7.0), (4.0, 0.0), (-4.0, 0.0)];
const BAR: [(f64, f64); 4] = [(-1.0, -7.0), (1.0, -7.0), (1.0, 3.0), (-1.0, 3.0)];

/// Writes a time or a move count as briefly as an axis with this step allows.
pub fn tick_label(value: u64, step: u64, measure: Measure, format: TimeFormat) -> String {
    match (measure, format) {
        (Measure::Moves, _) => value.to_string(),
        (_, TimeFormat::Seconds) => i18n::decimal(value as f64 / 1000.0, usize::from(step < 1000)),
        _ if step < 1000 => i18n::time(value, TimeFormat::Tenths),
        _ => i18n::time(value, TimeFormat::WholeSeconds),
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

pub struct Canvas<'a> {
    pub area: &'a gtk::DrawingArea,
    pub cairo: &'a cairo::Context,
    pub report: &'a Report,
    pub format: TimeFormat,
}

impl Canvas<'_> {
    pub fn timeline(&self) -> Result<(), cairo::Error> {
        let (cairo, Report { timeline, measure, .. }) = (self.cairo, self.report);
        let (least, greatest) = timeline.range;
        let step = round_step(greatest.saturating_sub(least) / 5 + 1, *measure);
        let label = |value| tick_label(value, step, *measure, self.format);
        let ((left, right), y) = self.levels(least / step, greatest / step + 1, step, label)?;

        let count = timeline.count as u64;
        let x = Scale { values: (1.0, count as f64), pixels: (left + GAP, right - GAP) };
        let every = round_step(count.div_ceil(self.room_for_labels()), Measure::Moves);
        for number in (every..=count).step_by(every as usize) {
            self.text_below(&i18n::count(number), x.at(number as f64), y.pixels.0);
        }

        let place = |&(index, value): &Point| (x.at(index as f64 + 1.0), y.at(value));
        let (radius, opacity) = if timeline.solves.len() > 200 { (1.2, 0.25) } else { (2.5, 0.4) };
        self.set_color(None, opacity);
        for solve in &timeline.solves {
            let (left, top) = place(solve);
            if solve.1 > y.values.1 {
                self.mark(&OFF_THE_SCALE, (left, top))?;
            } else {
                cairo.arc(left, top, radius, 0.0, TAU);
                cairo.fill()?;
            }
        }

        cairo.set_line_join(cairo::LineJoin::Round);
        for (order, (_, points)) in timeline.averages.iter().enumerate() {
            let is_longest = order + 1 == timeline.averages.len();
            self.set_color(Some("accent_color"), if is_longest { 1.0 } else { 0.5 });
            cairo.set_line_width(if is_longest { 2.5 } else { 1.25 });
            points.iter().map(place).for_each(|(x, y)| cairo.line_to(x, y));
            cairo.stroke()?;
        }

        self.set_color(Some("error_color"), 1.0);
        for &index in &timeline.dnfs {
            self.mark(&BAR, place(&(index, f64::INFINITY)))?;
        }

        self.set_color(Some("warning_color"), 1.0);
        timeline.bests.iter().try_for_each(|best| self.mark(&DIAMOND, place(best)))
    }

    pub fn histogram(&self) -> Result<(), cairo::Error> {
        let histogram @ Histogram { counts, width, outliers, .. } = &self.report.histogram;
        let tallest = counts.iter().chain([outliers]).copied().max().unwrap_or(0) as u64;
        let step = round_step(tallest / 3 + 1, Measure::Moves);
        let (pixels, y) = self.levels(0, tallest.div_ceil(step), step, i18n::count)?;

        let bars = counts.len() + usize::from(*outliers > 0);
        let x = Scale { values: (0.0, bars as f64), pixels };
        for (index, &count) in counts.iter().chain([outliers]).take(bars).enumerate() {
            let (left, right) = (x.at(index as f64).round(), x.at(index as f64 + 1.0).round());
            let top = y.at(count as f64).floor();
            if index < counts.len() {
                self.set_color(Some("accent_color"), 0.85);
            } else {
                self.set_color(None, 0.4);
            }
            self.cairo.rectangle(left + 1.0, top, (right - left - 2.0).max(1.0), y.pixels.0 - top);
            self.cairo.fill()?;
        }
        for index in (0..=counts.len()).step_by(bars / self.room_for_labels() as usize + 1) {
            let label = tick_label(histogram.edge(index), *width, self.report.measure, self.format);
            self.text_below(&label, x.at(index as f64), y.pixels.0);
        }
        Ok(())
    }

    /// Draws a labelled line at each multiple of `step`. Returns the horizontal room that is left,
    /// and the vertical scale.
    fn levels(
        &self,
        first: u64,
        last: u64,
        step: u64,
        label: impl Fn(u64) -> String,
    ) -> Result<((f64, f64), Scale), cairo::Error> {
        let widest = self.area.create_pango_layout(Some(&label(last * step))).pixel_size();
        let (left, right) = (f64::from(widest.0) + GAP, f64::from(self.area.width()));
        let text_height = f64::from(widest.1);
        let y = Scale {
            values: ((first * step) as f64, (last * step) as f64),
            pixels: (f64::from(self.area.height()) - text_height - GAP, text_height / 2.0),
        };
        for value in (first..=last).map(|level| level * step) {
            let level = y.at(value as f64).round();
            self.set_color(None, 0.12);
            self.cairo.rectangle(left, level, right - left, 1.0);
            self.cairo.fill()?;
            self.text(&label(value), |width| left - GAP - width, level - text_height / 2.0);
        }
        Ok(((left, right), y))
    }

    fn room_for_labels(&self) -> u64 {
        (u64::from(self.area.width().unsigned_abs()) / 80).max(2)
    }

    fn text_below(&self, text: &str, center: f64, baseline: f64) {
        let right = f64::from(self.area.width());
        self.text(text, |width| (center - width / 2.0).min(right - width).max(0.0), baseline + GAP);
    }

    fn text(&self, text: &str, left_for_width: impl Fn(f64) -> f64, top: f64) {
        let layout = self.area.create_pango_layout(Some(text));
        let left = left_for_width(layout.pixel_size().0.into());
        gtk::render_layout(
            &self.area.style_context(),
            self.cairo,
            left.round(),
            top.round(),
            &layout,
        );
    }

    fn mark(&self, outline: &[(f64, f64)], (x, y): (f64, f64)) -> Result<(), cairo::Error> {
        outline.iter().for_each(|(right, down)| self.cairo.line_to(x + right, y + down));
        self.cairo.fill()
    }

    /// Chooses one of the theme's named colours, or else that of the text.
    fn set_color(&self, name: Option<&str>, opacity: f32) {
        let style = self.area.style_context();
        let color = name.and_then(|name| style.lookup_color(name)).unwrap_or_else(|| style.color());
        self.cairo.set_source_color(&color.with_alpha(color.alpha() * opacity));
    }
}
