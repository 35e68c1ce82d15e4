//! The file that holds the unfinished game.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use async_channel::{Receiver, Sender};
use engine::{Explain, Game, Message, Registry, msg};
use gtk::glib;

use crate::i18n::translate;
use crate::model::support::messages::Messages;

/// This has room for a million moves. What lies beyond it counts as damage.
const MAX_BYTES: u64 = 32 << 20;

pub struct SavedGame {
    path: PathBuf,
    _lock: Option<File>,
    /// It holds only the newest snapshot, so a slow disk never builds a backlog.
    snapshots: Sender<Game>,
    writer: Cell<Option<JoinHandle<()>>>,
}

impl SavedGame {
    /// The player hears of the first failure in each run of failed writes.
    pub fn open(folder: &Path, messages: &Messages) -> Self {
        let (path, lock) = claim_file(folder);
        let (snapshots, inbox) = async_channel::bounded(1);
        let (failures, failure_inbox) = async_channel::unbounded();
        let (target, report) = (path.clone(), failures.clone());
        let writer = thread::Builder::new().name("autosave".into());
        let writer = writer.spawn(move || write_snapshots(&target, &inbox, &failures));
        let writer = writer.map_err(|error| report.try_send(error)).ok();
        let messages = messages.clone();
        glib::spawn_future_local(async move {
            while let Ok(cause) = failure_inbox.recv().await {
                messages.toast(&tr!("Cannot save the game: {cause}", cause = cause));
            }
        });
        Self { path, _lock: lock, snapshots, writer: Cell::new(writer) }
    }

    /// The game that the last run left. A damaged file is set aside, and the error says where.
    pub fn load(&self, registry: &Registry) -> Result<Option<Game>, String> {
        let mut json = Vec::new();
        let read =
            File::open(&self.path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut json));
        let cause: Message = match read.map(|_| Game::from_json(&json, registry)) {
            Ok(Ok(game)) => return Ok(Some(game)),
            Ok(Err(error)) => error.message(),
            Err(_) if !self.path.exists() => return Ok(None),
            Err(error) => {
                msg!("Cannot read {file}: {cause}", file = self.path.display(), cause = error)
            }
        };
        let mut names =
            (1..).map(|n: u64| self.path.with_file_name(format!("game-damaged-{n}.json")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        let kept = if fs::rename(&self.path, &aside).is_ok() { &aside } else { &self.path };
        Err(tr!(
            "{cause}\n\nThe file is kept as {file}, and a new game has started.",
            cause = translate(&cause),
            file = kept.display()
        ))
    }

    /// Writes in the background. A game that is over removes the file.
    pub fn write(&self, game: Game) {
        _ = self.snapshots.force_send(game);
    }

    /// Waits for the disk, and takes no more writes.
    pub fn close(&self) {
        self.snapshots.close();
        if let Some(writer) = self.writer.take() {
            _ = writer.join();
        }
    }
}

/// A window on another session bus is a process of its own, so each takes the first file that no
/// other has locked. Where nothing can be locked, all take the first.
fn claim_file(folder: &Path) -> (PathBuf, Option<File>) {
    _ = fs::create_dir_all(folder);
    let mut path = folder.join("game.json");
    let mut number = 1;
    loop {
        let lock = File::create(path.with_extension("lock")).ok();
        if !lock.as_ref().is_some_and(is_locked_by_another) {
            return (path, lock);
        }
        number += 1;
        path.set_file_name(format!("game-{number}.json"));
    }
}

/// Takes the lock if it is free.
#[expect(unsafe_code, reason = "`File::try_lock` needs Rust 1.89")]
fn is_locked_by_another(file: &File) -> bool {
    // SAFETY: the descriptor is open, and `flock` touches no memory.
    let status = unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) };
    status != 0 && io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock
}

fn write_snapshots(path: &Path, snapshots: &Receiver<Game>, failures: &Sender<io::Error>) {
    let mut is_failing = false;
    while let Ok(game) = snapshots.recv_blocking() {
        let failure = write(path, &game).err();
        let was_failing = std::mem::replace(&mut is_failing, failure.is_some());
        if let Some(error) = failure.filter(|_| !was_failing) {
            _ = failures.send_blocking(error);
        }
    }
}

fn write(path: &Path, game: &Game) -> io::Result<()> {
    if game.phase().is_over() {
        return if path.exists() { fs::remove_file(path) } else { Ok(()) };
    }
    let json = game.to_json(0).map_err(io::Error::other)?;
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    store::write_file(path, |out| out.write_all(json.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::support::testing::run;

    #[test]
    fn damage_is_told_without_the_parsers_words() {
        run(async {
            for (json, cause) in
                [("{\"version\":", "is cut short"), ("{\"version\":[]}", "is damaged")]
            {
                let folder = tempfile::tempdir().unwrap();
                fs::write(folder.path().join("game.json"), json).unwrap();
                let saved = SavedGame::open(folder.path(), &Messages::default());
                let trouble = saved.load(&Registry::default()).unwrap_err();
                assert!(trouble.starts_with(&format!("The file {cause}\n")), "{trouble}");
            }
        });
    }
}
