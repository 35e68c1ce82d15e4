//! A table of attempts, each of which opens its replay.

use std::cell::{self, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::Measure;
use gtk::glib::{self, clone};
use store::Series;

use crate::i18n::{self, figures};
use crate::model::results::scoreboard::{Scoreboard, Scores};
use crate::ui::widgets::columns::Width::{self, Weight};
use crate::ui::widgets::table::{Cell, Table};

const WIDTHS: [Width; 4] = [Weight(62), Weight(84), Weight(60), Weight(62)];

/// Rows are added this many at a time, since a session can be very long.
const PAGE: usize = 25;

/// A table with a column each for time, moves and TPS.
pub fn figures_table(heading: String) -> Table {
    let mut titles = vec![heading];
    titles.extend(Measure::ALL.map(figures::measure_name));
    Table::new(&WIDTHS, &titles)
}

pub enum Listing {
    /// The newest attempt comes first.
    Session(Arc<Series>),
    /// The attempts are in the order of play, with brackets round each figure that is dropped.
    Average { attempts: Arc<Series>, measure: Measure, dropped: Vec<bool> },
}

impl Listing {
    fn series(&self) -> &Series {
        match self {
            Self::Session(attempts) | Self::Average { attempts, .. } => attempts,
        }
    }

    /// The index in the series of the attempt in `row`.
    fn index_of(&self, row: usize) -> usize {
        match self {
            Self::Session(attempts) => attempts.ids.len() - 1 - row,
            Self::Average { .. } => row,
        }
    }

    fn drops(&self, index: usize, figure: Measure) -> bool {
        match self {
            Self::Session(_) => false,
            Self::Average { measure, dropped, .. } => *measure == figure && dropped[index],
        }
    }
}

pub struct Attempts {
    pub root: gtk::Box,
    table: Table,
    more: gtk::Button,
    board: Scoreboard,
    listing: RefCell<Listing>,
    limit: cell::Cell<usize>,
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
            listing: RefCell::new(Listing::Session(Arc::default())),
            limit: cell::Cell::new(PAGE),
        });

        attempts.more.connect_clicked(clone!(
            #[weak]
            attempts,
            move |_| {
                attempts.limit.set(attempts.limit.get() + PAGE);
                attempts.fill();
            }
        ));
        attempts.table.connect_activated(clone!(
            #[weak]
            attempts,
            move |row| attempts.replay(row)
        ));
        attempts
    }

    pub fn show(&self, listing: Listing) {
        self.root.set_visible(!listing.series().ids.is_empty());
        self.listing.replace(listing);
        self.limit.set(PAGE);
        self.fill();
    }

    fn fill(&self) {
        let scores = self.board.scores();
        let format = self.board.sources().time_format();
        let listing = self.listing.borrow();
        let count = listing.series().ids.len();
        let shown = count.min(self.limit.get());

        for row in 0..shown {
            let index = listing.index_of(row);
            let number = i18n::count(index + 1);
            let mut name = tr!("Solve {number}", number = number);
            let mut first = Cell::from(number);
            if scores.was_paused(listing.series().ids[index]) {
                name = format!("{name}, {}", ptr!("solve", "Paused"));
                first.icon = Some("media-playback-pause-symbolic");
            }

            let mut cells = vec![first];
            cells.extend(
                Measure::ALL.map(|measure| cell(&scores, &listing, index, measure, format)),
            );
            self.table.set_row(row, &name, cells).set_activatable(true);
        }
        self.table.truncate(shown);
        self.more.set_visible(shown < count);
    }

    fn replay(&self, row: usize) {
        let listing = self.listing.borrow();
        let series = listing.series();
        // A row that has just been hidden may still be activated.
        if row >= series.ids.len() {
            return;
        }

        let id = series.ids[listing.index_of(row)];
        let board = self.board.clone();
        let origin = self.root.clone();
        glib::spawn_future_local(async move {
            if board.has_replay(id).await {
                _ = origin.activate_action("win.show-replay", Some(&id.0.to_variant()));
            }
        });
    }
}

fn cell(
    scores: &Scores,
    listing: &Listing,
    index: usize,
    measure: Measure,
    format: TimeFormat,
) -> Cell {
    if !scores.measures().contains(&measure) {
        return Cell::default();
    }
    let figure = figures::score(listing.series().samples[index].into(), measure, format);
    if !listing.drops(index, measure) {
        return figure.into();
    }
    Cell {
        text: format!("({figure})"),
        // Translators: a figure that an average leaves out, as the best or the worst
        spoken: Some(tr!("{figure} dropped", figure = figure)),
        css_class: Some("dropped"),
        icon: None,
    }
}
