//! A table of attempts, each of which opens its replay.

use std::cell::{Cell, RefCell};
use std::iter;
use std::rc::Rc;

use adw::prelude::*;
use engine::average::{Measure, Score};
use gtk::glib;

use crate::i18n;
use crate::i18n::figures;
use crate::model::results::scoreboard::Scoreboard;
use crate::ui::widgets::columns::Width::{self, Weight};
use crate::ui::widgets::table::{self, Table};

const WIDTHS: [Width; 4] = [Weight(62), Weight(84), Weight(60), Weight(62)];

/// Rows are added this many at a time, since a session can be very long.
const PAGE: usize = 25;

/// A table with a column each for time, moves and TPS.
pub fn figures_table(heading: String) -> Table {
    let titles: Vec<_> =
        iter::once(heading).chain(Measure::ALL.map(figures::measure_name)).collect();
    Table::new(&WIDTHS, &titles)
}

/// An attempt's index in the series, and the figure of it that an average drops.
pub type Listed = (usize, Option<Measure>);

pub struct Attempts {
    pub root: gtk::Box,
    table: Table,
    more: gtk::Button,
    board: Scoreboard,
    listed: RefCell<Vec<Listed>>,
    limit: Cell<usize>,
}

impl Attempts {
    pub fn new(board: &Scoreboard) -> Rc<Self> {
        let table = figures_table(tr!("Solves"));
        let more = gtk::Button::builder().label(tr!("Show More")).focus_on_click(false).build();
        table.root.append(&more);
        let attempts = Rc::new(Self {
            root: table.root.clone(),
            table,
            more,
            board: board.clone(),
            listed: RefCell::default(),
            limit: Cell::new(PAGE),
        });
        let (longer, activated) = (Rc::downgrade(&attempts), Rc::downgrade(&attempts));
        attempts.more.connect_clicked(move |_| {
            if let Some(attempts) = longer.upgrade() {
                attempts.limit.set(attempts.limit.get() + PAGE);
                attempts.fill();
            }
        });
        attempts.table.connect_activated(move |row| {
            _ = activated.upgrade().map(|attempts| glib::spawn_future_local(attempts.replay(row)));
        });
        attempts
    }

    pub fn show(&self, listed: Vec<Listed>) {
        self.root.set_visible(!listed.is_empty());
        self.listed.replace(listed);
        self.limit.set(PAGE);
        self.fill();
    }

    fn fill(&self) {
        let (scores, format, listed) =
            (self.board.scores(), self.board.time_format(), self.listed.borrow());
        let samples = listed.iter().filter_map(|&(index, dropped)| {
            Some((index, Score::from(*scores.series.samples.get(index)?), dropped))
        });
        for (row, (index, score, dropped)) in samples.take(self.limit.get()).enumerate() {
            let cell = |measure| -> table::Cell {
                let figure = figures::score(score, measure, format);
                if dropped == Some(measure) {
                    // Translators: a figure that an average leaves out, as the best or the worst
                    let spoken = Some(tr!("{figure} dropped", figure = figure));
                    table::Cell { text: format!("({figure})"), spoken, css_class: Some("dropped") }
                } else if scores.measures().contains(&measure) {
                    figure.into()
                } else {
                    table::Cell::default()
                }
            };
            let number = i18n::count(index + 1);
            let name = tr!("Solve {number}", number = number);
            let cells = iter::once(number.into()).chain(Measure::ALL.map(cell));
            self.table.set_row(row, &name, cells).set_activatable(true);
        }
        self.table.truncate(listed.len().min(self.limit.get()));
        self.more.set_visible(listed.len() > self.limit.get());
    }

    async fn replay(self: Rc<Self>, row: usize) -> Option<()> {
        let index = self.listed.borrow().get(row)?.0;
        let id = *self.board.scores().series.ids.get(index)?;
        self.board.has_replay(id).await.then_some(())?;
        self.root.activate_action("win.show-replay", Some(&id.0.to_variant())).ok()
    }
}
