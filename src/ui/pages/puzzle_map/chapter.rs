//! One chapter of the map: a card on which its puzzles lie along a winding path.

use std::f64::consts::FRAC_PI_2;

use gtk::prelude::*;
use gtk::{accessible, cairo, glib};
use solver::puzzles::{Chapter, Puzzle};

use crate::i18n::translate;
use crate::model::puzzles::Stars;
use crate::ui::widgets::{StarRow, ornament};

const COLUMNS: usize = 4;

/// This leaves room for the bends beside the buttons.
const MARGIN: i32 = 12;

/// How far the middle of a button lies below the top of its cell. The style sheet sets its size.
const BUTTON_RADIUS: f64 = 26.0;

pub struct ChapterCard {
    pub widget: gtk::Box,
    chapter: &'static Chapter,
    count: gtk::Label,
    stops: Vec<Stop>,
}

/// One puzzle on the path.
struct Stop {
    puzzle: Puzzle,
    button: gtk::Button,
    stars: StarRow,
}

impl ChapterCard {
    /// `index` counts the chapters from 0, and picks the card's colour.
    pub fn new(chapter: &'static Chapter, index: usize) -> Self {
        let count = gtk::Label::builder().css_classes(["heading", "numeric"]).build();
        let stops: Vec<Stop> = chapter.puzzles().map(Stop::new).collect();

        let widget = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .spacing(14)
            .css_classes(["chapter", &format!("chapter-{}", index + 1)])
            .accessible_role(gtk::AccessibleRole::Group)
            .build();
        widget.update_property(&[accessible::Property::Label(&translate(&(chapter.name)()))]);
        widget.append(&heading(chapter, &count));
        widget.append(&path(&stops));
        Self { widget, chapter, count, stops }
    }

    pub fn show_stars(&self, stars: &Stars) {
        let (won, total) = stars.count(self.chapter.puzzles());
        self.count.set_label(&format!("{won} / {total}"));

        let suggested = stars.suggested();
        for stop in &self.stops {
            stop.show(stars.of(stop.puzzle), suggested == Some(stop.puzzle));
        }
    }

    pub fn has(&self, puzzle: Puzzle) -> bool {
        self.stops.iter().any(|stop| stop.puzzle == puzzle)
    }
}

impl Stop {
    fn new(puzzle: Puzzle) -> Self {
        // With a label of the button's own, GTK would read that in place of the accessible name.
        let number = gtk::Label::builder()
            .label(puzzle.number().to_string())
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        let button = gtk::Button::builder()
            .child(&number)
            .halign(gtk::Align::Center)
            .action_name("win.play-puzzle")
            .action_target(&puzzle.number().to_variant())
            .tooltip_text(ntr!("Solve it in {n} move", "Solve it in {n} moves", puzzle.par()))
            .build();
        Self { puzzle, button, stars: StarRow::default() }
    }

    fn show(&self, stars: u8, is_suggested: bool) {
        self.stars.set_won(stars);

        let mut classes = vec!["stop"];
        if stars > 0 {
            classes.push("solved");
        }
        if is_suggested {
            classes.push("next");
        }
        self.button.set_css_classes(&classes);

        let number = self.puzzle.number();
        let name = if stars == 0 {
            tr!("Puzzle {number}", number = number)
        } else {
            ntr!(
                "Puzzle {number}, {n} star",
                "Puzzle {number}, {n} stars",
                u32::from(stars),
                number = number
            )
        };
        self.button.update_property(&[accessible::Property::Label(&name)]);
    }
}

fn heading(chapter: &Chapter, count: &gtk::Label) -> gtk::Box {
    let name = gtk::Label::builder()
        .label(translate(&(chapter.name)()))
        .wrap(true)
        .xalign(0.0)
        .css_classes(["title-3"])
        .build();
    let size = gtk::Label::builder()
        .label(format!("{}×{}", chapter.size().width(), chapter.size().height()))
        .hexpand(true)
        .xalign(0.0)
        .build();
    let star = ornament("quinze-star-symbolic");
    star.add_css_class("won");

    let heading = gtk::Box::new(gtk::Orientation::Horizontal, 8);
    heading.append(&name);
    heading.append(&size);
    heading.append(&star);
    heading.append(count);
    heading
}

/// The rows run left and right in turn, with a dotted line behind them.
fn path(stops: &[Stop]) -> gtk::Overlay {
    let grid = gtk::Grid::builder()
        .column_homogeneous(true)
        .row_homogeneous(true)
        .margin_start(MARGIN)
        .margin_end(MARGIN)
        .build();
    // The line is not mirrored in right-to-left languages, so neither are the buttons.
    grid.set_direction(gtk::TextDirection::Ltr);

    for (index, stop) in stops.iter().enumerate() {
        let cell = gtk::Box::new(gtk::Orientation::Vertical, 0);
        cell.append(&stop.button);
        cell.append(&stop.stars.widget);

        let row = index / COLUMNS;
        let step = index % COLUMNS;
        let column = if row.is_multiple_of(2) { step } else { COLUMNS - 1 - step };
        grid.attach(&cell, column as i32, row as i32, 1, 1);
    }

    for pair in stops.windows(2) {
        lead_to(&pair[0].button, "Tab", &pair[1].button);
        lead_to(&pair[1].button, "<Shift>Tab", &pair[0].button);
    }

    let rows = stops.len().div_ceil(COLUMNS);
    let line = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Presentation)
        .css_classes(["path"])
        .build();
    line.set_draw_func(move |line, context, width, height| {
        context.set_source_color(&line.style_context().color());
        draw_line(context, width.into(), height.into(), rows);
    });

    let overlay = gtk::Overlay::builder().child(&line).build();
    overlay.add_overlay(&grid);
    overlay.set_measure_overlay(&grid, true);
    overlay
}

/// Makes `key` move the focus between two buttons. GTK would go through every row from the left.
fn lead_to(from: &gtk::Button, key: &str, to: &gtk::Button) {
    let to = to.downgrade();
    let move_focus = gtk::CallbackAction::new(move |_, _| {
        if let Some(to) = to.upgrade() {
            to.grab_focus();
        }
        glib::Propagation::Stop
    });

    let controller = gtk::ShortcutController::new();
    let trigger = gtk::ShortcutTrigger::parse_string(key);
    controller.add_shortcut(gtk::Shortcut::new(trigger, Some(move_focus)));
    from.add_controller(controller);
}

fn draw_line(context: &cairo::Context, width: f64, height: f64, rows: usize) {
    let row_height = height / rows as f64;
    let bend = row_height / 2.0;
    let half_column = (width - f64::from(2 * MARGIN)) / COLUMNS as f64 / 2.0;
    let left = f64::from(MARGIN) + half_column;
    let right = width - left;

    context.move_to(left, BUTTON_RADIUS);
    for row in 1..rows {
        let middle = BUTTON_RADIUS + row_height * row as f64 - bend;
        if row.is_multiple_of(2) {
            context.arc_negative(left, middle, bend, -FRAC_PI_2, FRAC_PI_2);
        } else {
            context.arc(right, middle, bend, -FRAC_PI_2, FRAC_PI_2);
        }
    }
    let end = if rows.is_multiple_of(2) { left } else { right };
    context.line_to(end, BUTTON_RADIUS + row_height * (rows - 1) as f64);

    // Dashes of no length, with round ends, are dots.
    context.set_line_width(4.0);
    context.set_line_cap(cairo::LineCap::Round);
    context.set_dash(&[0.0, 9.0], 0.0);
    _ = context.stroke();
}
