//! One average of a scoreboard: its solves, and the buttons that share it.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use engine::average::Measure;
use gtk::accessible::Property;
use gtk::{glib, pango};

use super::attempts::{Attempts, Listing};
use crate::i18n::figures;
use crate::model::results::scoreboard::{Pick, Scoreboard};
use crate::ui::widgets::history_header::icon_button;
use crate::ui::widgets::results_page::{column, paragraph};

/// It lasts as long as the app, so its handlers may hold it.
pub struct AverageView {
    pub root: gtk::Box,
    /// Its owner decides where this leads.
    pub back: gtk::Button,
    board: Scoreboard,
    opened: Cell<Option<Pick>>,
    title: gtk::Label,
    category: gtk::Label,
    /// All below the title.
    body: gtk::Box,
    measures: [gtk::ToggleButton; 3],
    solves: Rc<Attempts>,
    note: gtk::Label,
}

impl AverageView {
    pub fn new(board: &Scoreboard) -> Rc<Self> {
        let view = Rc::new(Self {
            root: column(12),
            back: icon_button("go-previous-symbolic", &tr!("Back")),
            board: board.clone(),
            opened: Cell::new(None),
            title: paragraph(&["heading", "view-title"]),
            category: paragraph(&["caption", "dim-label"]),
            body: column(12),
            measures: Measure::ALL.map(measure_toggle),
            solves: Attempts::new(board),
            note: paragraph(&["caption", "dim-label"]),
        });
        view.body.append(&view.measure_choice());
        view.body.append(&view.copy_buttons());
        view.body.append(&view.solves.root);
        view.body.append(&view.note);
        view.root.append(&view.header());
        view.root.append(&view.body);

        let changed = view.clone();
        board.connect_scores_notify(move |_| changed.refresh());
        view
    }

    pub fn open(&self, pick: Option<Pick>) {
        self.opened.set(pick);
        self.refresh();
    }

    /// Whether an average is open, and the scoreboard still has it.
    pub fn has_average(&self) -> bool {
        self.opened.get().is_some_and(|pick| self.board.scores().average(pick).is_some())
    }

    fn header(&self) -> gtk::Box {
        let lines = column(0);
        lines.set_valign(gtk::Align::Center);
        lines.append(&self.title);
        lines.append(&self.category);

        let header = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        header.append(&self.back);
        header.append(&lines);
        header
    }

    fn measure_choice(self: &Rc<Self>) -> gtk::Box {
        let choice = gtk::Box::builder().homogeneous(true).css_classes(["linked"]).build();
        for (toggle, measure) in self.measures.iter().zip(Measure::ALL) {
            let view = self.clone();
            toggle.connect_clicked(move |_| {
                view.open(view.opened.get().map(|pick| Pick { measure, ..pick }));
            });
            choice.append(toggle);
        }
        choice
    }

    fn copy_buttons(self: &Rc<Self>) -> gtk::Box {
        let text = self.copy_button(&tr!("Copy Text"), async |board, pick| board.text(pick).await);
        let link = self.copy_button(&tr!("Copy Link"), async |board, pick| board.link(pick).await);
        let buttons = gtk::Box::builder().homogeneous(true).spacing(6).build();
        buttons.append(&text);
        buttons.append(&link);
        buttons
    }

    fn copy_button(
        self: &Rc<Self>,
        name: &str,
        write: impl AsyncFn(&Scoreboard, Pick) -> Option<String> + Copy + 'static,
    ) -> gtk::Button {
        let label = gtk::Label::builder()
            .label(name)
            .wrap(true)
            .justify(gtk::Justification::Center)
            .build();
        let button = gtk::Button::builder().child(&label).focus_on_click(false).build();
        button.update_property(&[Property::Label(name)]);

        let view = self.clone();
        button.connect_clicked(move |button| {
            let Some(pick) = view.opened.get() else { return };
            let board = view.board.clone();
            let clipboard = button.clipboard();
            glib::spawn_future_local(async move {
                if let Some(text) = write(&board, pick).await {
                    clipboard.set_text(&text);
                    board.sources().messages.toast(&tr!("Copied"));
                }
            });
        });
        button
    }

    fn refresh(&self) {
        let Some(pick) = self.opened.get() else { return };
        let sources = self.board.sources();
        let scores = self.board.scores();
        self.category.set_label(&figures::short_category_name(scores.category));

        let Some(average) = scores.average(pick) else {
            self.title.set_label(&pick.name());
            self.body.set_visible(false);
            return;
        };
        self.title.set_label(&average.title(sources.time_format()));
        self.body.set_visible(true);

        for (toggle, measure) in self.measures.iter().zip(Measure::ALL) {
            toggle.set_active(measure == pick.measure);
            toggle.set_visible(scores.average(Pick { measure, ..pick }).is_some());
        }
        self.solves.show(Listing::Average {
            attempts: average.attempts.clone(),
            measure: pick.measure,
            dropped: scores.dropped(average),
        });
        self.note.set_label(&figures::trim_note(sources.trim()));
        self.note.set_visible(pick.span > 1);
    }
}

fn measure_toggle(measure: Measure) -> gtk::ToggleButton {
    let name = figures::measure_name(measure);
    let label = gtk::Label::builder().label(&name).ellipsize(pango::EllipsizeMode::End).build();
    let toggle = gtk::ToggleButton::builder().child(&label).focus_on_click(false).build();
    toggle.update_property(&[Property::Label(&name)]);
    toggle
}
