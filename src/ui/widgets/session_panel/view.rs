//! A scoreboard's averages and attempts. An average opens its solves in their place.

use std::cell::Cell;
use std::iter;
use std::rc::Rc;

use adw::prelude::*;
use engine::TimeFormat;
use engine::average::Measure;
use gtk::accessible::Property;
use gtk::{glib, pango};

use super::attempts::{Attempts, figures_table};
use crate::i18n::figures;
use crate::model::results::scoreboard::{Average, Mark, Pick, Scoreboard, Scores};
use crate::ui::widgets::table::{self, Table};

/// A session shows its current and best averages and its attempts, and all time only the bests.
pub fn score_view(board: &Scoreboard) -> gtk::Box {
    let view = View::new(board);
    let (changed, mapped) = (view.clone(), view.clone());
    board.connect_scores_notify(move |_| {
        if changed.root.is_mapped() {
            changed.refresh();
        }
    });
    // A widget may be mapped during a layout, which is no time to change its size.
    view.root.connect_map(move |_| {
        let view = mapped.clone();
        glib::spawn_future_local(async move { view.refresh() });
    });
    view.refresh();
    view.root.clone()
}

/// It lasts as long as the app, so its handlers may hold it.
struct View {
    board: Scoreboard,
    root: gtk::Box,
    summary: gtk::Box,
    empty: gtk::Label,
    current: Table,
    best: Table,
    attempts: Rc<Attempts>,

    details: gtk::Box,
    opened: Cell<Option<Pick>>,
    title: gtk::Label,
    measures: [gtk::ToggleButton; 3],
    solves: Rc<Attempts>,
}

impl View {
    fn new(board: &Scoreboard) -> Rc<Self> {
        let column = || gtk::Box::new(gtk::Orientation::Vertical, 12);
        let wrapped = || gtk::Label::builder().wrap(true).wrap_mode(pango::WrapMode::WordChar);
        let toggle = |measure| {
            let label = gtk::Label::new(Some(&figures::measure_name(measure)));
            label.set_ellipsize(pango::EllipsizeMode::End);
            let toggle = gtk::ToggleButton::builder().child(&label).focus_on_click(false).build();
            toggle.update_property(&[Property::Label(&label.label())]);
            toggle
        };
        let view = Rc::new(Self {
            board: board.clone(),
            root: column(),
            summary: column(),
            empty: wrapped().label(tr!("No Solves in This Session")).margin_top(24).build(),
            // Translators: a short title over the latest averages
            current: figures_table(tr!("Now")),
            // Translators: a short title over the best averages
            best: figures_table(tr!("Best")),
            attempts: Attempts::new(board),
            details: column(),
            opened: Cell::new(None),
            title: wrapped().xalign(0.0).css_classes(["heading"]).build(),
            measures: Measure::ALL.map(toggle),
            solves: Attempts::new(board),
        });
        view.root.add_css_class("scores");
        view.root.append(&view.summary);
        view.root.append(&view.details);
        view.assemble_summary();
        view.assemble_details();
        view
    }

    fn assemble_summary(self: &Rc<Self>) {
        self.summary.append(&self.empty);
        for (table, is_best) in [(&self.current, false), (&self.best, true)] {
            self.summary.append(&table.root);
            let view = self.clone();
            table.connect_activated(move |row| {
                let scores = view.board.scores();
                view.open(rows(&scores, is_best).get(row).copied());
            });
        }
        self.summary.append(&self.attempts.root);
    }

    fn assemble_details(self: &Rc<Self>) {
        let back =
            gtk::Button::builder().icon_name("go-previous-symbolic").tooltip_text(tr!("Back"));
        let back = back.has_frame(false).focus_on_click(false).valign(gtk::Align::Center).build();
        back.update_property(&[Property::Label(&tr!("Back"))]);
        let view = self.clone();
        back.connect_clicked(move |_| view.open(None));
        let top = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        top.append(&back);
        top.append(&self.title);

        let measures = gtk::Box::builder().homogeneous(true).css_classes(["linked"]).build();
        for (toggle, measure) in self.measures.iter().zip(Measure::ALL) {
            let view = self.clone();
            toggle.connect_clicked(move |_| {
                view.opened.set(view.opened.get().map(|pick| Pick { measure, ..pick }));
                view.refresh();
            });
            measures.append(toggle);
        }

        let copies = gtk::Box::builder().homogeneous(true).spacing(6).build();
        copies.append(
            &self.copy_button(&tr!("Copy Text"), async |board, pick| board.text(pick).await),
        );
        copies.append(
            &self.copy_button(&tr!("Copy Link"), async |board, pick| board.link(pick).await),
        );
        [&top, &measures, &copies, &self.solves.root]
            .into_iter()
            .for_each(|it| self.details.append(it));
    }

    fn copy_button(
        self: &Rc<Self>,
        name: &str,
        write: impl AsyncFn(&Scoreboard, Pick) -> Option<String> + Copy + 'static,
    ) -> gtk::Button {
        let label =
            gtk::Label::builder().label(name).wrap(true).justify(gtk::Justification::Center);
        let button = gtk::Button::builder().child(&label.build()).focus_on_click(false).build();
        button.update_property(&[Property::Label(name)]);
        let view = self.clone();
        button.connect_clicked(move |button| {
            let (board, pick, clipboard) =
                (view.board.clone(), view.opened.get(), button.clipboard());
            glib::spawn_future_local(async move {
                clipboard.set_text(&write(&board, pick?).await?);
                board.confirm_copy();
                Some(())
            });
        });
        button
    }

    /// Shows an average, or else the summary. A keyboard's focus comes along.
    fn open(&self, pick: Option<Pick>) {
        let had_focus = self.root.focus_child().is_some();
        self.opened.set(pick);
        self.refresh();
        if had_focus {
            let shown = if pick.is_some() { &self.details } else { &self.summary };
            shown.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn refresh(&self) {
        let (scores, format) = (self.board.scores(), self.board.time_format());
        let opened = self.opened.get().and_then(|pick| scores.average(pick));
        self.opened.set(opened.map(|average| average.pick));
        self.summary.set_visible(opened.is_none());
        self.details.set_visible(opened.is_some());
        match opened {
            Some(average) => self.show_details(&scores, average, format),
            None => self.show_summary(&scores, format),
        }
    }

    fn show_summary(&self, scores: &Scores, format: TimeFormat) {
        let (is_session, count) = (self.board.is_of_session(), scores.series.ids.len());
        self.empty.set_visible(is_session && count == 0);
        for (table, is_best) in [(&self.current, false), (&self.best, true)] {
            let rows = if is_best || is_session { rows(scores, is_best) } else { Vec::new() };
            for (row, &pick) in rows.iter().enumerate() {
                let cells = Measure::ALL.map(|measure| {
                    let average = scores.average(Pick { measure, ..pick });
                    average.map(|average| cell(average, format)).unwrap_or_default()
                });
                let cells = iter::once(pick.short_name().into()).chain(cells);
                table.set_row(row, &pick.name(), cells).set_activatable(true);
            }
            table.truncate(rows.len());
            table.root.set_visible(!rows.is_empty());
        }
        let listed = if is_session { 0..count } else { 0..0 };
        self.attempts.show(listed.rev().map(|index| (index, None)).collect());
    }

    fn show_details(&self, scores: &Scores, average: &Average, format: TimeFormat) {
        self.title.set_label(&average.title(format));
        for (toggle, measure) in self.measures.iter().zip(Measure::ALL) {
            toggle.set_active(measure == average.pick.measure);
            toggle.set_visible(scores.average(Pick { measure, ..average.pick }).is_some());
        }
        let dropped =
            scores.dropped(average).into_iter().map(|it| it.then_some(average.pick.measure));
        self.solves.show(average.attempts.clone().zip(dropped).collect());
    }
}

/// What each row of a table opens: the average by the figure that the mode ranks by.
fn rows(scores: &Scores, is_best: bool) -> Vec<Pick> {
    let measure = scores.category.mode.ranks_by();
    let picks = scores.spans().into_iter().map(|span| Pick { is_best, span, measure });
    picks.filter(|&pick| scores.average(pick).is_some()).collect()
}

/// Each mark has a sign as well as a colour.
fn cell(average: &Average, format: TimeFormat) -> table::Cell {
    let figure = average.figure(format);
    let Some(mark) = average.mark else { return figure.into() };
    let (sign, css_class) = match mark {
        Mark::Better => ('▴', "better"),
        Mark::Worse => ('▾', "worse"),
        Mark::Record => ('★', "record"),
    };
    table::Cell {
        text: format!("{sign}{figure}"),
        spoken: Some(format!("{figure} {}", mark.name())),
        css_class: Some(css_class),
    }
}
