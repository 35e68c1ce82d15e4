//! What the commands on the history share.

use std::path::Path;

use engine::{Category, Registry, msg};
use store::formats::{DateOrder, ReadOptions, Unread};
use store::import::{Batch, Input};
use store::{Database, Error, Store};

use super::progress::ProgressLine;
use super::{Failure, options, output, sandbox};
use crate::i18n;
use crate::model::history::{Folders, files};

/// The player's history. A backup of it also holds the solves that a window has left waiting.
fn database(registry: &Registry) -> Database {
    let folders = Folders::of_user();
    let outbox = folders.outbox();
    let database = Database::new(folders.data, registry);
    outbox.take_over(folders.old_spare, &database);
    database.including(outbox.entries(&database))
}

pub fn with_store<T>(
    registry: &Registry,
    job: impl FnOnce(&mut Store) -> store::Result<T>,
) -> Result<T, Failure> {
    with_database(registry, |database| database.with(job))
}

/// Runs `job` on the history, and points to the backup of one that was damaged.
pub fn with_database<T>(
    registry: &Registry,
    job: impl FnOnce(&Database) -> store::Result<T>,
) -> Result<T, Failure> {
    let database = database(registry);
    let result = job(&database);

    let has_opened = matches!(result, Ok(_) | Err(Error::SetAside(_) | Error::Refused(_)));
    if has_opened && let Ok(Some(backup)) = database.with(|store| store.offered_backup()) {
        output::warn(&msg!(
            "To restore the backup of {date}, run: quinze import '{file}'",
            date = i18n::date(backup.day),
            file = backup.path.display()
        ));
    }

    result.map_err(|error| match error {
        Error::Output(cause) => Failure::writing(cause),
        other => other.into(),
    })
}

#[derive(clap::Args)]
pub struct CategoryOptions {
    #[command(flatten)]
    game: options::GameOptions,
    #[arg(long, help = tr!("Games with a picture, which rank apart"))]
    picture: bool,
}

impl CategoryOptions {
    /// What is not given is that of a classic 4×4 in easy mode.
    pub fn get(&self, registry: &Registry) -> Result<Category, Failure> {
        Ok(Category {
            game_type: registry.game_type(self.game.game_type.as_deref().unwrap_or("classic"))?,
            mode: registry.mode(self.game.mode.as_deref().unwrap_or("easy"))?,
            display: registry.display(self.game.display.as_deref().unwrap_or("numbers"))?,
            size: self.game.size.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            picture: self.picture,
        })
    }

    pub fn any_given(&self) -> bool {
        self.game.game_type.is_some()
            || self.game.size.is_some()
            || self.game.mode.is_some()
            || self.game.display.is_some()
            || self.picture
    }
}

pub fn load_file(path: &Path, registry: &Registry) -> Result<Input, Failure> {
    let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    sandbox::check_input(path)?;
    database(registry).refuse_own(path)?;
    Ok(Input::load(path)?)
}

pub fn read_file(
    input: &Input,
    date_order: Option<DateOrder>,
    given: &CategoryOptions,
    registry: &Registry,
) -> Result<Batch, Failure> {
    let board = given.get(registry)?;
    let mut progress = ProgressLine::new(tr!("Reading…"));
    let mut read = |board| {
        let options = ReadOptions { date_order, board, ..files::read_options() };
        Batch::read(input, &options, registry, &mut |done| progress.show(done))
    };

    let batch = if given.game.size.is_some() {
        read(Some(board))
    } else if given.any_given() {
        // Without --size, a first reading has to tell the size that the other options go with.
        read(None).and_then(|first| read(with_size_of_file(board, &first)))
    } else {
        read(None)
    };
    batch.map_err(|error| match error {
        Error::NeedsBoard => {
            msg!("The file does not say which board its solves were made on; give --size").into()
        }
        other => other.into(),
    })
}

/// Keeps the board's size if the file has solves of it, and otherwise takes the file's first.
fn with_size_of_file(board: Category, batch: &Batch) -> Option<Category> {
    let categories = batch.categories();
    if categories.iter().any(|category| category.size == board.size) {
        return Some(board);
    }
    Some(Category { size: categories.first()?.size, ..board })
}

pub fn warn_of_unread(unread: &[Unread]) {
    for row in unread {
        output::warn(&files::describe_unread(row));
    }
}

/// Lines with the first column set to the left and the others to the right.
pub fn table(rows: &[impl AsRef<[String]>]) -> impl Iterator<Item = String> {
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        let cells = row.as_ref();
        widths.resize(widths.len().max(cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.chars().count().max(*width);
        }
    }

    rows.iter().map(move |row| {
        let cells = row.as_ref().iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column == 0 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    })
}
