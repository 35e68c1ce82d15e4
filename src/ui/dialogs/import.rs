//! Importing a file: its questions, its summary, and Undo.

use std::path::PathBuf;

use adw::prelude::*;
use engine::Message;
use gtk::gio;
use store::Error;
use store::formats::{DateGuess, DateOrder, ReadOptions, Unread};
use store::import::{Batch, Report};

use crate::i18n::{self, translate};
use crate::model::history::History;
use crate::model::history::files::{describe_unread, read_options};
use crate::model::{Filter, Messages};
use crate::ui::widgets::question::Question;
use crate::ui::widgets::{self, files};

const MOST_LINES_LISTED: usize = 200;

/// Imports files into the history, and asks its questions in front of `parent`.
#[derive(Clone)]
pub struct Import {
    pub(super) parent: gtk::Window,
    pub(super) history: History,
    pub(super) messages: Messages,
    filter: Filter,
}

impl Import {
    pub fn new(
        parent: &impl IsA<gtk::Window>,
        history: &History,
        filter: &Filter,
        messages: &Messages,
    ) -> Self {
        Self {
            parent: parent.clone().upcast(),
            history: history.clone(),
            messages: messages.clone(),
            filter: filter.clone(),
        }
    }

    /// Adds the action `import`, which asks for a file.
    pub fn install(&self, actions: &impl IsA<gio::ActionMap>) {
        let import = self.clone();
        widgets::add_action(actions, "import", &self.parent, move |parent| {
            let import = import.clone();
            async move {
                if let Some(file) = files::open(&parent, &tr!("Import Solves"), None).await {
                    import.file(&file).await;
                }
            }
        });
    }

    pub async fn file(&self, file: &gio::File) {
        if let Some(path) = files::local_path(file, &self.messages) {
            self.path(path).await;
        }
    }

    pub async fn path(&self, path: PathBuf) {
        match self.try_path(path).await {
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => self.messages.alert(&tr!("Nothing Was Imported"), &translate(&error)),
        }
    }

    async fn try_path(&self, path: PathBuf) -> Result<(), Error> {
        let mut batch = self.read(path).await?;
        let (name, unread) = (batch.name.clone(), std::mem::take(&mut batch.unread));
        let (categories, remark) = (batch.categories(), batch.remark());
        let report = self.history.transfers().import(batch).await?;
        self.filter.show_one_of(&categories);
        if summary(&self.parent, &name, &report, remark, &unread).ask().await
            && let Some(id) = report.id
            && let Some(undone) =
                self.messages.or_report(self.history.transfers().undo_import(id).await)
        {
            match undone.and_then(|undone| undone.kept) {
                Some(kept) => self.messages.alert(
                    &tr!("Import Undone"),
                    &tr!("To bring back what was removed, import {file}", file = kept.display()),
                ),
                None => self.messages.toast(&tr!("Import undone")),
            }
        }
        Ok(())
    }

    /// Reads the file again for as long as it raises questions.
    async fn read(&self, path: PathBuf) -> Result<Batch, Error> {
        let input = self.history.transfers().load_file(path).await?;
        let mut options = read_options();
        loop {
            options = match self.history.transfers().read_file(input.clone(), options).await {
                Err(Error::NeedsBoard) if options.board.is_none() => {
                    let board = self.ask_for_board().await.ok_or(Error::Cancelled)?;
                    ReadOptions { board: Some(board), ..options }
                }
                Ok(batch) if options.date_order.is_none() => {
                    let Some(guess) = &batch.date_guess else { return Ok(batch) };
                    match ask_for_date_order(&self.parent, guess).await.ok_or(Error::Cancelled)? {
                        order if order == guess.used => return Ok(batch),
                        order => ReadOptions { date_order: Some(order), ..options },
                    }
                }
                result => return result,
            };
        }
    }

    async fn ask_for_board(&self) -> Option<engine::Category> {
        let board = Filter::default();
        board.set_category(self.filter.category());
        let picker = widgets::category_picker(&board, &self.history.registry());
        picker.add_css_class("history-controls");
        let body = translate(&Error::NeedsBoard);
        let question = Question::new(&self.parent, &tr!("Which Board?"), &body, &tr!("Cancel"));
        question.suggest(&tr!("Import")).with(&picker).ask().await.then(|| board.category())
    }
}

async fn ask_for_date_order(parent: &gtk::Window, guess: &DateGuess) -> Option<DateOrder> {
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
    let question = Question::new(parent, &tr!("Which Date?"), &body, &tr!("Cancel"));
    let confirmed = question.suggest(&tr!("Import")).with(&list).ask().await;
    options.iter().find(|(_, button)| confirmed && button.is_active()).map(|&(order, _)| order)
}

/// The month is written as a word, so that it cannot be misread.
fn long_date(day: chrono::NaiveDate) -> String {
    // Translators: a date with the month’s name, in the codes of strftime, such as “1 May 2021”
    // xgettext:no-c-format
    i18n::format_date(day, &tr!("%-d %B %Y"))
}

/// Tells what was added. The answer yes asks for the import to be undone.
fn summary(
    parent: &gtk::Window,
    name: &str,
    report: &Report,
    remark: Option<Message>,
    unread: &[Unread],
) -> Question {
    let added = i18n::count(report.added);
    let heading = ntr!("{n} Solve Added", "{n} Solves Added", report.added, n = added);
    let counts = tr!(
        "Added: {added}, already there: {duplicates}, unreadable: {unread}",
        added = added,
        duplicates = i18n::count(report.duplicates),
        unread = i18n::count(unread.len())
    );
    let lines = [name.to_owned(), counts].into_iter().chain(remark.as_ref().map(translate));
    let body = lines.collect::<Vec<_>>().join("\n");
    let mut summary = Question::new(parent, &heading, &body, &tr!("Close"));
    if !unread.is_empty() {
        summary = summary.with(&list_unread(unread));
    }
    if report.id.is_some() { summary.offer(&tr!("Undo")) } else { summary }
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
