//! The page's three tables: single solves, averages and splits.

use std::cell::RefCell;
use std::rc::Rc;

use adw::prelude::*;
use engine::average::{Figures, Measure};
use engine::{Category, TimeFormat};
use gtk::glib::{self, clone};
use solver::analysis::AverageSplit;
use store::SolveId;

use super::table::Table;
use crate::figures;
use crate::i18n::{NO_VALUE, translate};
use crate::model::history::statistics::Statistics;
use crate::ui::history;
use crate::ui::widgets::Width::{self, Pixels, Weight};
use crate::ui::window::Window;

const THREE_FIGURES: [Width; 5] = [Weight(102), Weight(72), Weight(56), Weight(60), Pixels(20)];
const FOUR_FIGURES: [Width; 5] = [Weight(66), Weight(64), Weight(53), Weight(63), Weight(70)];

pub struct Tables {
    singles: Table,
    /// The solve in each row of that.
    ids: Rc<RefCell<Vec<Option<SolveId>>>>,
    averages: Table,
    splits: Table,
}

impl Tables {
    /// The splits go at the end of `second_column`.
    pub fn new(window: &Window, column: &gtk::Box, second_column: &gtk::Box) -> Self {
        let titles = |heading: String| vec![heading, tr!("Time"), tr!("Moves"), tr!("TPS")];
        // Translators: a short column title: the best that an average has ever been
        let with_best = [titles(tr!("Average")), vec![tr!("Best Ever")]].concat();
        let tables = Self {
            singles: Table::new(&THREE_FIGURES, &titles(String::new())),
            ids: Rc::default(),
            averages: Table::new(&FOUR_FIGURES, &with_best),
            splits: Table::new(&THREE_FIGURES, &titles(tr!("Average Splits"))),
        };
        column.append(&tables.singles.root);
        column.append(&tables.averages.root);
        second_column.append(&tables.splits.root);
        tables.splits.root.set_visible(false);

        let ids = tables.ids.clone();
        tables.singles.list.connect_row_activated(clone!(
            #[weak]
            window,
            move |_, row| {
                if let Some(&Some(id)) = ids.borrow().get(row.index() as usize) {
                    glib::spawn_future_local(history::open_replay(window, id));
                }
            }
        ));
        tables
    }

    pub fn show(&self, found: &Statistics, format: TimeFormat) {
        let cells = |name: &str, figures| cells(name, figures, found.measure, format);
        self.singles.set_heading(&figures::solves(found.count));
        self.ids.replace(found.singles.iter().map(|(_, entry)| entry.map(|e| e.id)).collect());
        for (index, (name, entry)) in found.singles.iter().enumerate() {
            let mut texts = cells(name, entry.map(|entry| entry.sample().into()));
            entry.inspect(|entry| texts[2] = figures::moves(entry));
            let row = self.singles.set_row(index, name, texts);
            row.widget.set_activatable(entry.is_some_and(|entry| entry.has_recording));
        }

        let column = if found.measure == Measure::Time { 1 } else { 2 };
        for (index, average) in found.averages.iter().enumerate() {
            // Translators: short for the average of the last 5, 12, 50 or 100 solves
            let texts = cells(&tr!("Last {count}", count = average.span), average.current);
            let best = cells("", average.best_ever)[column].clone();
            self.averages.set_row(
                index,
                &figures::average_name(average.span),
                texts.into_iter().chain([best]),
            );
        }
        let overall = cells(&ptr!("solves", "All"), found.overall);
        self.averages.set_row(found.averages.len(), &tr!("Average of all"), overall);
    }

    pub fn show_splits(&self, splits: &[AverageSplit], category: Category, format: TimeFormat) {
        let measure = Measure::of_mode(category.mode);
        let figures = |split: &AverageSplit| Figures {
            time: split.time,
            moves: Some(split.moves),
            tps: split.tps,
        };
        let cost = |split| measure.of_figures(figures(split));
        let highest = splits.iter().map(cost).fold(0.0, f64::max);
        self.splits.root.set_visible(splits.len() > 1);
        self.splits.truncate(splits.len());
        for (index, split) in splits.iter().enumerate() {
            let is_costliest = cost(split) >= highest;
            let name = translate(&split.stage);
            let name = if is_costliest { format!("{name}\n{}", tr!("Costs most")) } else { name };
            let row = self.splits.set_row(
                index,
                &name,
                cells(&name, Some(figures(split)), measure, format),
            );
            row.widget.set_css_classes(if is_costliest { &["costliest"] } else { &[] });
        }
    }
}

/// Without a clock, time and TPS mean nothing.
fn cells(
    name: &str,
    figures: Option<Figures>,
    measure: Measure,
    format: TimeFormat,
) -> [String; 4] {
    let [time, moves, tps] = figures::cells(figures, format);
    match measure {
        Measure::Time => [name.to_owned(), time, moves, tps],
        Measure::Moves => [name.to_owned(), NO_VALUE.to_owned(), moves, NO_VALUE.to_owned()],
    }
}
