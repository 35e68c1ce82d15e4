//! Importing a file: its questions, its summary, and Undo.

use std::path::PathBuf;

use adw::prelude::*;
use engine::Message;
use gtk::gio;
use store::Error;
use store::formats::{DateGuess, DateOrder, ReadOptions, Unread};
use store::import::{Batch, ImportId, Report};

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
        let name = batch.name.clone();
        let unread = std::mem::take(&mut batch.unread);
        let categories = batch.categories();
        let remark = batch.remark();

        let report = self.history.transfers().import(batch).await?;
        self.filter.show_one_of(&categories);

        let wants_undo = summary(&self.parent, name, &report, remark, &unread).ask().await;
        if wants_undo && let Some(id) = report.id {
            self.undo(id).await;
        }
        Ok(())
    }

    async fn undo(&self, id: ImportId) {
        let outcome = self.history.transfers().undo_import(id).await;
        let Some(undone) = self.messages.or_report(outcome) else { return };
        match undone.and_then(|undone| undone.kept) {
            Some(kept) => self.messages.alert(
                &tr!("Import Undone"),
                &tr!("To bring back what was removed, import {file}", file = kept.display()),
            ),
            None => self.messages.toast(&tr!("Import undone")),
        }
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
        let question = Question::new(&self.parent, &tr!("Which Board?"), &body, &tr!("_Cancel"));
        let confirmed = question.suggest(&tr!("_Import")).with(&picker).ask().await;
        if confirmed { Some(board.category()) } else { None }
    }
}

async fn ask_for_date_order(parent: &gtk::Window, guess: &DateGuess) -> Option<DateOrder> {
    let list = gtk::Box::builder().orientation(gtk::Orientation::Vertical).build();
    list.add_css_class("history-options");
    pass_enter_to_dialog(&list);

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
    let question = Question::new(parent, &tr!("Which Date?"), &body, &tr!("_Cancel"));
    if !question.suggest(&tr!("_Import")).with(&list).ask().await {
        return None;
    }
    let (order, _) = options.iter().find(|(_, button)| button.is_active())?;
    Some(*order)
}

/// A radio button would keep Enter to itself, instead of letting it press the default button.
fn pass_enter_to_dialog(list: &gtk::Box) {
    let keys = gtk::ShortcutController::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    let enter = gtk::ShortcutTrigger::parse_string("Return|KP_Enter");
    keys.add_shortcut(gtk::Shortcut::new(enter, Some(gtk::NamedAction::new("default.activate"))));
    list.add_controller(keys);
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
    name: String,
    report: &Report,
    remark: Option<Message>,
    unread: &[Unread],
) -> Question {
    let heading = match report.added {
        0 => tr!("No New Solves"),
        added => ntr!("{n} Solve Added", "{n} Solves Added", added, n = i18n::count(added)),
    };

    let mut lines = vec![name];
    if report.duplicates > 0 {
        lines.push(ntr!(
            "{n} solve was already in your history",
            "{n} solves were already in your history",
            report.duplicates,
            n = i18n::count(report.duplicates)
        ));
    }
    if report.added == 0 && report.duplicates > 0 && report.id.is_some() {
        lines.push(tr!("The file filled in details, such as dates, sessions or penalties"));
    }
    lines.extend(remark.as_ref().map(translate));
    if !unread.is_empty() {
        lines.push(ntr!(
            "{n} row could not be read",
            "{n} rows could not be read",
            unread.len(),
            n = i18n::count(unread.len())
        ));
    }

    let mut summary = Question::new(parent, &heading, &lines.join("\n"), &tr!("_Close"));
    if !unread.is_empty() {
        summary = summary.with(&list_unread(unread));
    }
    if report.id.is_some() { summary.offer(&tr!("_Undo")) } else { summary }
}

fn list_unread(unread: &[Unread]) -> gtk::ScrolledWindow {
    let listed = unread.iter().take(MOST_LINES_LISTED);
    let mut lines: Vec<String> = listed.map(|row| translate(&describe_unread(row))).collect();
    let rest = unread.len() - lines.len();
    if rest > 0 {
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
