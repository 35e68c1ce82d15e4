//! The session's averages and attempts. An average opens its solves in their place.

use std::rc::Rc;

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::{self, Measure};
use gtk::glib;

use super::attempts::{Attempts, Listing, figures_table};
use super::average_view::AverageView;
use crate::i18n::figures;
use crate::model::results::scoreboard::{Average, Mark, Pick, Scoreboard, Scores};
use crate::ui::widgets::history_header::icon_button;
use crate::ui::widgets::results_page::{column, paragraph};
use crate::ui::widgets::table::{Cell, Table};

pub fn session_view(session: &Scoreboard) -> gtk::Box {
    let view = SessionView::new(session);

    let changed = view.clone();
    session.connect_scores_notify(move |_| {
        if changed.root.is_mapped() {
            changed.refresh();
        }
    });

    // A widget may be mapped during a layout, which is no time to change its size.
    let mapped = view.clone();
    view.root.connect_map(move |_| {
        let view = mapped.clone();
        glib::spawn_future_local(async move { view.refresh() });
    });

    view.refresh();
    view.root.clone()
}

/// It lasts as long as the app, so its handlers may hold it.
struct SessionView {
    session: Scoreboard,
    root: gtk::Box,
    summary: gtk::Box,
    totals: gtk::Label,
    current: Table,
    best: Table,
    attempts: Rc<Attempts>,
    average: Rc<AverageView>,
}

impl SessionView {
    fn new(session: &Scoreboard) -> Rc<Self> {
        let view = Rc::new(Self {
            session: session.clone(),
            root: column(0),
            summary: column(12),
            totals: paragraph(&["numeric"]),
            // Translators: a short title over the latest averages
            current: figures_table(tr!("Now")),
            // Translators: a short title over the best averages
            best: figures_table(tr!("Best")),
            attempts: Attempts::new(session),
            average: AverageView::new(session),
        });

        view.summary.append(&view.header());
        view.summary.append(&view.current.root);
        view.summary.append(&view.best.root);
        view.summary.append(&view.attempts.root);
        view.root.add_css_class("scores");
        view.root.append(&view.summary);
        view.root.append(&view.average.root);

        for (table, is_best) in [(&view.current, false), (&view.best, true)] {
            let view = view.clone();
            table.connect_activated(move |row| {
                view.open(view.session.scores().picks(is_best).get(row).copied());
            });
        }
        let closing = view.clone();
        view.average.back.connect_clicked(move |_| closing.open(None));
        view
    }

    fn header(&self) -> gtk::Box {
        let title = paragraph(&["heading"]);
        title.set_label(&tr!("This Session"));
        let lines = column(0);
        lines.set_hexpand(true);
        lines.append(&title);
        lines.append(&self.totals);

        let new_session = icon_button("list-add-symbolic", &tr!("New Session"));
        new_session.set_action_name(Some("win.new-session"));

        let header = gtk::Box::builder().spacing(6).css_classes(["session-header"]).build();
        header.append(&lines);
        header.append(&new_session);
        header
    }

    /// Shows an average, or else the summary. A keyboard's focus comes along.
    fn open(&self, pick: Option<Pick>) {
        let had_focus = self.root.focus_child().is_some();
        self.average.open(pick);
        self.refresh();
        if had_focus {
            let shown = if pick.is_some() { &self.average.root } else { &self.summary };
            shown.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn refresh(&self) {
        // A new session or another board takes away the average that was open.
        if !self.average.has_average() {
            self.average.open(None);
        }
        let shows_average = self.average.has_average();
        self.average.root.set_visible(shows_average);
        self.summary.set_visible(!shows_average);
        if shows_average {
            return;
        }

        let scores = self.session.scores();
        let format = self.session.sources().time_format();
        self.totals.set_label(&totals(&scores, format));
        fill(&self.current, &scores, &scores.picks(false), format);
        fill(&self.best, &scores, &scores.picks(true), format);
        self.attempts.show(Listing::Session(scores.session));
    }
}

/// The number of attempts, and their mean.
fn totals(scores: &Scores, format: TimeFormat) -> String {
    let samples = &scores.session.samples;
    if samples.is_empty() {
        return tr!("No solves yet");
    }

    let dnfs = average::dnf_count(samples);
    let attempts = figures::attempts(samples.len() - dnfs, dnfs);
    let Some(mean) = scores.mean else { return attempts };
    let mean = figures::cell(mean, scores.category.mode.ranks_by(), format);
    // Translators: the plain mean of a session’s times, with none left out
    format!("{attempts} · {}", tr!("Mean {figure}", figure = mean))
}

fn fill(table: &Table, scores: &Scores, picks: &[Pick], format: TimeFormat) {
    for (row, &pick) in picks.iter().enumerate() {
        let mut cells = vec![Cell::from(figures::short_average_name(pick.span))];
        for measure in Measure::ALL {
            match scores.average(Pick { measure, ..pick }) {
                Some(average) => cells.push(cell(average, format)),
                None => cells.push(Cell::default()),
            }
        }
        table.set_row(row, &pick.name(), cells).set_activatable(true);
    }
    table.truncate(picks.len());
    table.root.set_visible(!picks.is_empty());
}

/// Each mark has a sign as well as a colour.
fn cell(average: &Average, format: TimeFormat) -> Cell {
    let figure = average.figure(format);
    let Some(mark) = average.mark else { return figure.into() };
    let css_class = match mark {
        Mark::Better => "better",
        Mark::Worse => "worse",
        Mark::Record => "record",
    };
    Cell {
        text: format!("{}{figure}", mark.sign(average.pick.measure)),
        spoken: Some(format!("{figure} {}", mark.name())),
        css_class: Some(css_class),
        icon: None,
    }
}
