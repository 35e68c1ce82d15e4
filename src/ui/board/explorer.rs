//! The board by ear: walking over its cells without moving a tile, asking about them, and hearing
//! each move.

use std::cell::RefCell;
use std::rc::Rc;

use engine::{Cell, Direction, ShownBoard};
use gtk::ShortcutScope;
use gtk::glib::{self, Propagation, clone};
use gtk::prelude::*;

use super::cells::Cells;
use crate::model::BoardModel;
use crate::ui::actions::Action;
use crate::ui::announce::{self, Question, accelerator_label, words};

/// `show_cell` is called with each cell that is walked to.
pub fn attach(
    view: &gtk::Widget,
    cells: &Rc<RefCell<Cells>>,
    model: &BoardModel,
    show_cell: impl Fn(Cell) + Clone + 'static,
) {
    view.set_focusable(true);
    // Translators: Spoken. The placeholders are keys, such as Alt+B.
    view.update_property(&[gtk::accessible::Property::Description(&tr!(
        "Control and the arrows explore. {read} reads the board, and {help} lists all keys.",
        read = accelerator_label(Question::Board.accelerator()),
        help = accelerator_label(Action::Shortcuts.accelerators()[0]),
    ))]);

    walk_by_keys(view, cells, show_cell);
    answer_questions(view, cells, model);
    tell_changes(view, model);
}

fn walk_by_keys(
    view: &gtk::Widget,
    cells: &Rc<RefCell<Cells>>,
    show_cell: impl Fn(Cell) + Clone + 'static,
) {
    let controller = gtk::ShortcutController::new();
    for (direction, accelerator) in Direction::ALL.into_iter().zip(announce::EXPLORING_KEYS) {
        let cells = cells.clone();
        let show_cell = show_cell.clone();
        let action = gtk::CallbackAction::new(move |view, _| {
            walk(view, &cells.borrow(), direction);
            if let Some(cell) = cells.borrow().focused() {
                show_cell(cell);
            }
            Propagation::Stop
        });
        let trigger = gtk::ShortcutTrigger::parse_string(accelerator);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
    }
    view.add_controller(controller);

    let focus = gtk::EventControllerFocus::new();
    let release = clone!(
        #[weak]
        cells,
        move |_: &gtk::EventControllerFocus| {
            // The focus has not reached its new widget yet, so this waits until it has.
            glib::idle_add_local_once(move || cells.borrow().release_unfocused());
        }
    );
    focus.connect_leave(release.clone());
    focus.connect_is_focus_notify(release);
    view.add_controller(focus);
}

/// The first step lands on the top left cell.
fn walk(view: &gtk::Widget, cells: &Cells, direction: Direction) {
    let Some(size) = cells.size() else { return };
    let next = match cells.focused() {
        Some(cell) => size.step(cell, direction, 1),
        None => Some(Cell::default()),
    };
    match next {
        Some(cell) => {
            cells.focus(cell);
            // The cell now has a focus ring, but one that has never been drawn asks for no redraw.
            view.queue_draw();
        }
        // Translators: Spoken when exploring can go no further that way.
        None => announce::answer(view, &tr!("Edge of the board")),
    }
}

fn answer_questions(view: &gtk::Widget, cells: &Rc<RefCell<Cells>>, model: &BoardModel) {
    // A goal shows beside the board that is played, and must not answer in its place.
    let scope = if model.preview() { ShortcutScope::Local } else { ShortcutScope::Managed };

    // Until the player explores, "here" is the gap.
    let install = |question: Question, reply: fn(&BoardModel, Cell) -> String| {
        let model = model.clone();
        let cells = cells.clone();
        question.install(view, scope, move |_| {
            reply(&model, cells.borrow().focused().unwrap_or_else(|| model.board().gap()))
        });
    };
    install(Question::Board, |model, _| words::rows(&model.shown()));
    install(Question::Row, |model, here| words::row(&model.shown(), here.row));
    install(Question::Column, |model, here| words::column(&model.shown(), here.column));
    install(Question::Gap, |model, _| words::gap(model.board().gap()));
    install(Question::Goal, |model, _| {
        let goal = model.goal();
        let solved = ShownBoard::new(goal.board().clone(), goal.clone());
        format!("{}\n{}", tr!("Goal"), words::rows(&solved))
    });
}

fn tell_changes(view: &gtk::Widget, model: &BoardModel) {
    model.connect_moved(clone!(
        #[weak]
        view,
        move |model| {
            if let Some(push) = model.last_push() {
                announce::tell_move(&view, &model.shown(), push);
            }
        }
    ));
    model.connect_replaced(|_| announce::forget_moves());
    model.connect_display_changed(clone!(
        #[weak]
        view,
        move |model| {
            if model.display().is_blank() && !model.paused() {
                announce::answer(&view, &tr!("Numbers hidden"));
            }
        }
    ));
}
