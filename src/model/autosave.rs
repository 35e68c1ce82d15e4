//! Keeps the unfinished game on disk, about a second behind at most.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::{self, JoinHandle};

use async_channel::{Receiver, Sender};
use engine::{Explain, Game, Message, Millis, Phase, Registry, msg};
use gtk::glib::{self, clone};

use super::{GameModel, disk, time};

const FILE_NAME: &str = "game.json";
const INTERVAL: Millis = 750;
/// Room for a million moves; reading stops here, and the rest counts as damage.
const MAX_BYTES: u64 = 32 << 20;

pub struct Autosave {
    game: GameModel,
    /// Holds only the newest snapshot, so a slow disk never builds a backlog.
    snapshots: Sender<Game>,
    last_sent: Cell<Millis>,
    writer: Cell<Option<JoinHandle<()>>>,
}

impl Autosave {
    /// The game that the last run left in `folder`. A damaged save is set aside.
    pub fn load(folder: &Path, registry: &Registry) -> Result<Option<Game>, Message> {
        let path = folder.join(FILE_NAME);
        let mut json = Vec::new();
        let cause =
            match File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut json)) {
                Ok(_) => match Game::from_json(&json, registry) {
                    Ok(game) => return Ok(Some(game)),
                    Err(error) => error.message(),
                },
                Err(_) if !path.exists() => return Ok(None),
                Err(error) => msg!("Cannot read {file}: {cause}", file = FILE_NAME, cause = error),
            };
        let aside = free_name_beside(&path);
        let kept = if fs::rename(&path, &aside).is_ok() { aside } else { path };
        Err(msg!(
            "{cause}\n\nThe file is kept as {file}, and a new game has started.",
            file = kept.display()
        )
        .nest("cause", cause))
    }

    /// Starts saving `game`. `on_failure` hears of the first failure in each run of them.
    pub fn start(
        folder: PathBuf,
        game: &GameModel,
        on_failure: impl Fn(Message) + 'static,
    ) -> Rc<Self> {
        let (snapshots, inbox) = async_channel::bounded(1);
        let (failures, failure_inbox) = async_channel::unbounded();
        let writer = thread::Builder::new().name("autosave".into());
        let writer = writer.spawn(move || write_snapshots(&folder, &inbox, &failures));
        let writer = writer.inspect_err(|error| on_failure(cannot_save(error))).ok();
        glib::spawn_future_local(async move {
            while let Ok(error) = failure_inbox.recv().await {
                on_failure(cannot_save(&error));
            }
        });

        let autosave = Rc::new(Self {
            game: game.clone(),
            snapshots,
            last_sent: Cell::new(0),
            writer: Cell::new(writer),
        });
        let save = clone!(
            #[weak]
            autosave,
            move |_: &GameModel| autosave.save()
        );
        game.connect_started(save.clone());
        game.connect_phase_notify(save.clone());
        game.connect_practice_notify(save);
        game.connect_elapsed_notify(clone!(
            #[weak]
            autosave,
            move |_| {
                if time::now() >= autosave.last_sent.get() + INTERVAL {
                    autosave.save();
                }
            }
        ));
        autosave.save();
        autosave
    }

    /// Saves once more, and waits for the disk.
    pub fn finish(&self) {
        self.save();
        self.snapshots.close();
        if let Some(writer) = self.writer.take() {
            _ = writer.join();
        }
    }

    fn save(&self) {
        let now = time::now();
        let mut snapshot = self.game.game().clone();
        snapshot.pause(now);
        self.last_sent.set(now);
        _ = self.snapshots.force_send(snapshot);
    }
}

fn cannot_save(cause: &io::Error) -> Message {
    msg!("Cannot save the game: {cause}", cause = cause)
}

fn free_name_beside(path: &Path) -> PathBuf {
    let mut names =
        (1..).map(|number: u64| path.with_file_name(format!("game-damaged-{number}.json")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn write_snapshots(folder: &Path, snapshots: &Receiver<Game>, failures: &Sender<io::Error>) {
    let mut failing = false;
    while let Ok(game) = snapshots.recv_blocking() {
        let failure = write(folder, &game).err();
        let was_failing = std::mem::replace(&mut failing, failure.is_some());
        if let Some(error) = failure.filter(|_| !was_failing) {
            _ = failures.send_blocking(error);
        }
    }
}

fn write(folder: &Path, game: &Game) -> io::Result<()> {
    let path = folder.join(FILE_NAME);
    if game.phase() == Phase::Solved {
        return if path.exists() { fs::remove_file(path) } else { Ok(()) };
    }
    disk::replace(folder, FILE_NAME, game.to_json(0).map_err(io::Error::other)?.as_bytes())
}
