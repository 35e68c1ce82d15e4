//! The splits of a review as bars. A row leads to its moment, and opens into its steps.

use std::ops::Range;

use engine::{Tile, TimeFormat};
use gtk::accessible::Property;
use gtk::glib::{self, clone};
use gtk::prelude::*;
use solver::analysis::{Grade, Review, Split};

use super::step_actions;
use crate::i18n::{review as words, translate};
use crate::model::replay::Reviewer;
use crate::ui::widgets::{ParRow, extra_moves_badge};

pub struct SplitList {
    list: gtk::ListBox,
    /// The row of each split, with its moves.
    rows: Vec<(gtk::ListBoxRow, Range<usize>)>,
    /// The moves of the longest split, whose bar fills the width.
    longest: f64,
}

impl SplitList {
    pub fn new(reviewer: &Reviewer, review: &Review, format: TimeFormat) -> Self {
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .css_classes(["boxed-list"])
            .build();
        list.update_property(&[Property::Label(&tr!("Part by Part"))]);
        let longest = review.splits.iter().map(|split| split.moves.len()).max().unwrap_or(1);

        let mut splits = Self { list, rows: Vec::new(), longest: longest as f64 };
        for split in &review.splits {
            splits.add_split(reviewer, split, format);
        }
        splits
    }

    pub fn widget(&self) -> &gtk::ListBox {
        &self.list
    }

    /// Highlights the split whose move comes next.
    pub fn mark_moment(&self, moment: usize) {
        for (row, moves) in &self.rows {
            if moves.contains(&moment) {
                row.add_css_class("current");
            } else {
                row.remove_css_class("current");
            }
        }
    }

    fn add_split(&mut self, reviewer: &Reviewer, split: &Split, format: TimeFormat) {
        let moves = split.moves.len() as f64;
        let mut caption = String::new();
        if reviewer.timeline().is_timed() {
            caption = words::timing(moves, split.time, split.pause, format);
        }
        let figures = ParRow {
            name: translate(&split.stage),
            moves,
            par: split.grade.as_ref().map(|grade| grade.optimum() as f64),
            longest: self.longest,
            caption,
        };

        let expander = expander(&figures.name);
        expander.set_visible(split.grade.is_some());
        let row = figures.build(&[expander.clone().upcast()]);
        self.append(&row, reviewer, &split.moves, &split.tiles);
        self.rows.push((row, split.moves.clone()));
        if let Some(grade) = &split.grade {
            self.add_steps(reviewer, split, grade, &expander);
        }
    }

    fn add_steps(
        &self,
        reviewer: &Reviewer,
        split: &Split,
        grade: &Grade,
        expander: &gtk::ToggleButton,
    ) {
        for step in &grade.steps {
            let figures = ParRow {
                name: words::tiles(&step.tiles),
                moves: step.moves.len() as f64,
                par: Some(step.par() as f64),
                longest: self.longest,
                caption: String::new(),
            };
            let row = figures.build(&step_actions::icon_buttons(reviewer, split, step));
            row.add_css_class("step");
            expander.bind_property("active", &row, "visible").sync_create().build();
            self.append(&row, reviewer, &step.moves, &step.tiles);
        }

        if grade.plan() > 0 {
            let row = plan_row(reviewer, split, grade);
            expander.bind_property("active", &row, "visible").sync_create().build();
            self.append(&row, reviewer, &split.moves, &split.tiles);
        }
    }

    /// Adds a row that leads to the start of `moves`.
    fn append(
        &self,
        row: &gtk::ListBoxRow,
        reviewer: &Reviewer,
        moves: &Range<usize>,
        tiles: &[Tile],
    ) {
        let moves = moves.clone();
        let tiles = tiles.to_vec();
        self.list.append(row);
        self.list.connect_row_activated(clone!(
            #[weak]
            row,
            #[weak]
            reviewer,
            move |_, activated| {
                if *activated == row {
                    reviewer.go_to(&moves, &tiles);
                }
            }
        ));
    }
}

/// Accounts for the extra moves of a split that its steps do not explain.
fn plan_row(reviewer: &Reviewer, split: &Split, grade: &Grade) -> gtk::ListBoxRow {
    // Translators: the moves lost by bringing a row’s tiles home in several steps, and not in one
    let text = tr!("Lost by going step by step");
    let label = gtk::Label::builder().label(&text).xalign(0.0).wrap(true).hexpand(true).build();
    let content = gtk::Box::builder().spacing(4).build();
    content.append(&label);
    content.append(&extra_moves_badge(grade.plan()));
    for button in step_actions::icon_buttons(reviewer, split, &grade.whole) {
        content.append(&button);
    }

    let row = gtk::ListBoxRow::builder().child(&content).css_classes(["par-row", "step"]).build();
    let explanation = words::causes(0, grade.plan());
    row.set_tooltip_text(Some(&explanation));
    row.update_property(&[Property::Label(&text), Property::Description(&explanation)]);
    row
}

fn expander(split_name: &str) -> gtk::ToggleButton {
    let button = gtk::ToggleButton::builder()
        .icon_name("pan-down-symbolic")
        .tooltip_text(tr!("Show the Steps"))
        .valign(gtk::Align::Center)
        .build();
    for class in ["flat", "circular", "expander"] {
        button.add_css_class(class);
    }
    // Translators: the part is such as "Row 1"
    button.update_property(&[Property::Label(&tr!("Steps of {part}", part = split_name))]);
    button
}
