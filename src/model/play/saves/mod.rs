//! The files that hold unfinished games: the one on the board, and those that were left.

mod writer;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use engine::{Millis, Registry, msg};
use serde::Serialize;
use serde::de::DeserializeOwned;
use writer::Writer;

use super::attempt::Attempt;
use crate::i18n::translate;
use crate::model::support::messages::Messages;

pub struct Saves {
    folder: PathBuf,
    /// The file of the game on the board.
    current: PathBuf,
    /// The folder that has a file for each left game.
    left: PathBuf,
    _lock: Option<File>,
    writer: Writer,
    messages: Messages,
}

impl Saves {
    /// A window in another login session is a process of its own, and must not share these files.
    /// So each process takes the first set of names that no other has locked.
    pub fn open(folder: &Path, messages: &Messages) -> Self {
        _ = fs::create_dir_all(folder);
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            // Where nothing can be locked, as on a read-only disk, all take the first set.
            let lock = File::create(folder.join(format!("game{suffix}.lock"))).ok();
            if let Some(lock) = &lock
                && let Err(TryLockError::WouldBlock) = lock.try_lock()
            {
                number += 1;
                continue;
            }

            return Self {
                folder: folder.to_owned(),
                current: folder.join(format!("game{suffix}.json")),
                left: folder.join(format!("left-games{suffix}")),
                _lock: lock,
                writer: Writer::new(messages),
                messages: messages.clone(),
            };
        }
    }

    /// The game that was on the board when the app last ran.
    pub fn load_current(&self, registry: &Registry) -> Option<Attempt> {
        self.load(&self.current, registry)
    }

    /// A game that is over has no file.
    pub fn write_current(&self, attempt: Attempt, now: Millis) {
        if attempt.game.phase().is_over() {
            self.writer.remove(self.current.clone());
        } else {
            self.writer.write(self.current.clone(), move |out| attempt.write(out, now));
        }
    }

    pub fn load_left(&self, registry: &Registry) -> Vec<Attempt> {
        let Ok(entries) = fs::read_dir(&self.left) else { return Vec::new() };
        let files = entries.flatten().map(|entry| entry.path());
        let saves = files.filter(|file| file.extension().is_some_and(|ending| ending == "json"));
        saves.filter_map(|file| self.load(&file, registry)).collect()
    }

    pub fn write_left(&self, attempt: Attempt, now: Millis) {
        self.writer.write(self.left_file(attempt.notes.id), move |out| attempt.write(out, now));
    }

    pub fn remove_left(&self, id: i64) {
        self.writer.remove_if_saved(self.left_file(id));
    }

    /// Reads a small list that is kept beside the games. One that cannot be read is empty.
    pub fn load_list<T: DeserializeOwned>(&self, name: &str) -> Vec<T> {
        let Ok(json) = fs::read(self.folder.join(name)) else { return Vec::new() };
        serde_json::from_slice(&json).unwrap_or_else(|error| {
            log::info!("{name} is damaged, and starts again: {error}");
            Vec::new()
        })
    }

    pub fn write_list<T: Serialize + Send + 'static>(&self, name: &str, list: Vec<T>) {
        self.writer
            .write(self.folder.join(name), move |out| Ok(serde_json::to_writer(out, &list)?));
    }

    /// Waits for the disk, and takes no more writes.
    pub fn close(&self) {
        self.writer.close();
    }

    fn left_file(&self, id: i64) -> PathBuf {
        self.left.join(format!("{id:016x}.json"))
    }

    /// A file that cannot be read is set aside, and the player is told why and where.
    fn load(&self, file: &Path, registry: &Registry) -> Option<Attempt> {
        let cause = match fs::read(file) {
            Ok(json) => match Attempt::read(&json, registry) {
                Ok(attempt) => return Some(attempt),
                Err(error) => translate(&error),
            },
            Err(_) if !file.exists() => return None,
            Err(error) => translate(&msg!(
                "Cannot read {file}: {cause}",
                file = file.display(),
                cause = error
            )),
        };

        let body = tr!(
            "{cause}\n\nThe file is kept as {file}.",
            cause = cause,
            file = self.set_aside(file).display()
        );
        self.messages.alert(&tr!("Cannot Open a Saved Game"), &body);
        None
    }

    /// Returns where the file is afterwards.
    fn set_aside(&self, file: &Path) -> PathBuf {
        let mut names = (1..).map(|n: u64| self.folder.join(format!("game-damaged-{n}.json")));
        match names.find(|name| !name.exists()) {
            Some(free_name) if fs::rename(file, &free_name).is_ok() => free_name,
            _ => file.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::support::messages::Post;
    use crate::model::support::testing::run;

    #[test]
    fn damage_is_told_without_the_parsers_words() {
        run(async {
            for (json, cause) in
                [("{\"version\":", "is cut short"), ("{\"version\":[]}", "is damaged")]
            {
                let folder = tempfile::tempdir().unwrap();
                let messages = Messages::default();
                fs::write(folder.path().join("game.json"), json).unwrap();

                let saves = Saves::open(folder.path(), &messages);
                assert!(saves.load_current(&Registry::default()).is_none());
                let Some(Post::Alert { body, .. }) = messages.take().pop() else {
                    panic!("the player is not told");
                };
                assert!(body.starts_with(&format!("The file {cause}\n")), "{body}");
            }
        });
    }

    #[test]
    fn a_file_of_each_version_opens_and_keeps_its_notes() {
        let read = |json: &str| Attempt::read(json.as_bytes(), &Registry::default()).unwrap();
        read(include_str!("../../../engine/tests/fixtures/save-v1.json"));
        read(include_str!("../../../engine/tests/fixtures/save-v2.json"));
        let attempt = read(include_str!("../../../engine/tests/fixtures/save-v3.json"));
        assert_eq!(attempt.notes.id, -4_611_686_018_427_387_905);
        assert_eq!(attempt.notes.dnf_id, Some(15));

        let mut written = Vec::new();
        attempt.write(&mut written, 0).unwrap();
        let again = Attempt::read(&written, &Registry::default()).unwrap();
        assert_eq!(again.game, attempt.game);
        assert_eq!(again.notes.left_at, attempt.notes.left_at);
    }
}
