//! Importing a file: its questions, its summary, and Undo.

use std::path::PathBuf;

use adw::prelude::*;
use store::formats::{DateGuess, DateOrder, ReadError, ReadOptions, Unread};
use store::import::{Batch, BatchError, Report};

use super::picker;
use crate::history_files::{describe_unread, read_options};
use crate::i18n::{self, translate};
use crate::model::history::Filter;
use crate::ui::dialogs::files;
use crate::ui::dialogs::question::Question;
use crate::ui::window::Window;

const MOST_LINES_LISTED: usize = 200;

pub async fn choose_and_import(window: Window) {
    let file = files::open(&window, &tr!("Import Solves"), None).await;
    if let Some(path) = file.and_then(|file| files::local_path(&window, &file)) {
        import(&window, path).await;
    }
}

pub async fn import(window: &Window, path: PathBuf) {
    let outcome = async {
        let mut batch = read(window, path).await?;
        let (name, unread) = (batch.name.clone(), std::mem::take(&mut batch.unread));
        let (history, categories) = (&window.model().history, batch.categories().to_vec());
        let report = history.import(batch).await.map_err(|error| match error {
            store::Error::Cancelled => BatchError::from(ReadError::Cancelled),
            other => engine::Explain::message(&other).into(),
        })?;
        // So that what was imported can be seen.
        if let Some(&first) =
            categories.first().filter(|_| !categories.contains(&history.filter().get()))
        {
            history.filter().set(first);
        }
        summarise(window, &name, report, &unread).await;
        Ok(())
    };
    match outcome.await {
        Ok(()) | Err(BatchError::Table(ReadError::Cancelled)) => {}
        Err(error) => window.alert(&tr!("Nothing Was Imported"), &translate(&error)),
    }
}

/// Reads the file again for as long as it raises questions.
async fn read(window: &Window, path: PathBuf) -> Result<Batch, BatchError> {
    let history = &window.model().history;
    let input = history.load_file(path).await?;
    let mut options = read_options();
    loop {
        options = match history.read_file(input.clone(), options).await {
            Err(BatchError::Table(ReadError::NeedsBoard)) if options.board.is_none() => {
                let board = ask_for_board(window).await.ok_or(ReadError::Cancelled)?;
                ReadOptions { board: Some(board), ..options }
            }
            Ok(batch) if options.date_order.is_none() => {
                let Some(guess) = &batch.date_guess else { return Ok(batch) };
                match ask_for_date_order(window, guess).await.ok_or(ReadError::Cancelled)? {
                    order if order == guess.used => return Ok(batch),
                    order => ReadOptions { date_order: Some(order), ..options },
                }
            }
            result => return result,
        };
    }
}

async fn ask_for_board(window: &Window) -> Option<engine::Category> {
    let (model, board) = (window.model(), Filter::default());
    board.set(model.history.filter().get());
    let body = translate(&ReadError::NeedsBoard);
    let question = Question::new(window, &tr!("Which Board?"), &body, &tr!("Cancel"))
        .suggest(&tr!("Import"))
        .with(&picker::build(&board, &model.registry, None));
    question.ask().await.then(|| board.get())
}

async fn ask_for_date_order(window: &Window, guess: &DateGuess) -> Option<DateOrder> {
    let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical).build();
    list.add_css_class("history-options");
    // A radio button would keep Enter to itself.
    let keys = gtk::ShortcutController::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let enter = gtk::ShortcutTrigger::parse_string("Return|KP_Enter");
    keys.add_shortcut(gtk::Shortcut::new(enter, Some(gtk::NamedAction::new("default.activate"))));
    list.add_controller(keys);
    let mut options: Vec<(DateOrder, gtk::CheckButton)> = Vec::new();
    for &(order, day) in &guess.readings {
        let button = gtk::CheckButton::with_label(&long_date(day));
        button.set_group(options.first().map(|(_, first)| first));
        button.set_active(order == guess.used);
        list.append(&button);
        options.push((order, button));
    }
    let body = tr!(
        "The file’s dates can be read in more than one way. Which day is “{text}”?",
        text = guess.text
    );
    let question = Question::new(window, &tr!("Which Date?"), &body, &tr!("Cancel"));
    let confirmed = question.suggest(&tr!("Import")).with(&list).ask().await;
    options.iter().find(|(_, button)| confirmed && button.is_active()).map(|&(order, _)| order)
}

/// With the month as a word, so that it cannot be misread.
fn long_date(day: chrono::NaiveDate) -> String {
    // Translators: a date with the month’s name, in the codes of strftime, such as “1 May 2021”
    // xgettext:no-c-format
    i18n::format_date(day, &tr!("%-d %B %Y"))
}

async fn summarise(window: &Window, name: &str, report: Report, unread: &[Unread]) {
    let added = i18n::count(report.added);
    let heading = ntr!("{n} Solve Added", "{n} Solves Added", report.added, n = added);
    let counts = tr!(
        "Added: {added}, already there: {duplicates}, unreadable: {unread}",
        added = added,
        duplicates = i18n::count(report.duplicates),
        unread = i18n::count(unread.len())
    );
    let mut summary = Question::new(window, &heading, &format!("{name}\n{counts}"), &tr!("Close"));
    if !unread.is_empty() {
        summary = summary.with(&list_unread(unread));
    }
    if report.id.is_some() {
        summary = summary.offer(&tr!("Undo"));
    }
    if let (true, Some(id)) = (summary.ask().await, report.id) {
        match window.model().history.undo_import(id).await {
            Ok(_) => window.toast(&tr!("Import undone")),
            Err(store::Error::Cancelled) => {}
            Err(error) => super::report_failure(window, &error),
        }
    }
}

fn list_unread(unread: &[Unread]) -> gtk::ScrolledWindow {
    let listed = unread.iter().take(MOST_LINES_LISTED);
    let mut lines: Vec<String> = listed.map(|row| translate(&describe_unread(row))).collect();
    if let rest @ 1.. = unread.len() - lines.len() {
        lines.push(ntr!("and {n} more", "and {n} more", rest, n = i18n::count(rest)));
    }
    let text = gtk::Label::builder()
        .label(lines.join("\n"))
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .xalign(0.0)
        .yalign(0.0)
        .css_classes(["unread-rows"])
        .build();
    let list = gtk::ScrolledWindow::builder()
        .child(&text)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .height_request(110)
        .css_classes(["card"])
        .build();
    list.update_property(&[gtk::accessible::Property::Label(&tr!("Unreadable Rows"))]);
    list
}
