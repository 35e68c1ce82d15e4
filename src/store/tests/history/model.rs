//! Random sequences of all that can happen to a history, against a plain list of its solves.

use std::collections::BTreeSet;
use std::path::PathBuf;

use quinze_store::Outbox;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use tempfile::TempDir;

use crate::*;

/// Every solve has a time of its own, in seconds, which names it.
type Solves = BTreeSet<u64>;

/// What should be there.
#[derive(Default)]
struct Expected {
    solves: Solves,
    /// Those that were played, and so have a replay.
    played: Solves,
    /// What each import added. One that changed nothing is `None`.
    imports: Vec<Option<Solves>>,
    /// What the newest automatic backup holds.
    backed_up: Solves,
    /// What a restore should bring back.
    lost: Option<Solves>,
    /// Files that can be imported, again and again, and their solves.
    files: Vec<(PathBuf, Solves)>,
}

struct Run {
    home: TempDir,
    data: PathBuf,
    rng: StdRng,
    /// This gives each solve its time and each backup its day.
    counter: u64,
    expected: Expected,
}

impl Run {
    fn next(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }

    fn outbox(&self) -> Outbox {
        Outbox::new(vec![self.home.path().join("spare")], "unsaved".to_owned())
    }

    fn new_file(&mut self) -> PathBuf {
        let name = self.next().to_string();
        self.home.path().join(name)
    }

    /// The window may be killed before it stores the solve, or before it removes the spare file.
    fn solve(&mut self) {
        let time = self.next();
        let outbox = self.outbox();
        let database = database(&self.data);
        outbox.keep_safe(&outbox.push(at(noon("2025-03-09"), solve(time * 1000, 2)))).unwrap();
        let spare =
            fs::read_dir(self.home.path().join("spare")).unwrap().next().unwrap().unwrap().path();
        let bytes = fs::read(&spare).unwrap();
        if self.rng.random_bool(0.7) {
            outbox.deliver(&database);
            if self.rng.random_bool(0.3) {
                fs::write(spare, bytes).unwrap();
            }
        }
        assert_eq!(self.outbox().deliver(&database).waiting, 0);
        self.expected.solves.insert(time);
        self.expected.played.insert(time);
    }

    fn write_table(&mut self) {
        let solves: Solves = (0..self.rng.random_range(1..30)).map(|_| self.next()).collect();
        let row = |time| format!("{time};{time}.000;;0 1/3 2;2024-05-01 12:{:02}:00;\n", time % 60);
        let text = match self.rng.random_bool(0.5) {
            true => solves.iter().map(row).collect(),
            false => file(
                RECORDS,
                &solves.iter().map(|n| format!("{n}.000;9;2021-05-01")).collect::<Vec<_>>(),
            ),
        };
        let path = self.new_file();
        fs::write(&path, text).unwrap();
        self.expected.files.push((path, solves));
    }

    fn import(&mut self, path: &Path, solves: &Solves) {
        let report = import_file(&mut open(&self.data), path);
        let added = solves - &self.expected.solves;
        assert_eq!(counts(report), (added.len(), solves.len() - added.len()));
        self.expected.solves.extend(&added);
        self.expected.imports.retain(Option::is_some);
        self.expected.imports.push(report.id.map(|_| added));
    }

    fn import_any(&mut self) {
        if let Some((path, solves)) = self.expected.files.iter().choose(&mut self.rng).cloned() {
            self.import(&path, &solves);
        }
    }

    /// Goes on with the files as they were in the middle of an import, which is what a kill leaves.
    fn kill_an_import(&mut self) {
        let copy = self.new_file();
        let moment = self.rng.random_range(0.0..0.7);
        let mut copy_folder = |done| {
            if done >= moment {
                let mut command = std::process::Command::new("cp");
                assert!(command.arg("-r").args([&self.data, &copy]).status().unwrap().success());
            }
            done < moment
        };
        let mut store = open(&self.data);
        let rows: Vec<_> = (0..300).map(|n| format!("{n}.500;9;2021-05-01")).collect();
        assert!(store.import(batch(file(RECORDS, &rows)).unwrap(), &mut copy_folder).is_err());
        fs::remove_dir_all(&self.data).unwrap();
        fs::rename(copy, &self.data).unwrap();
    }

    fn undo(&mut self) {
        let undone = open(&self.data).undo_import(None, &mut |_| true).unwrap();
        assert_eq!(undone.is_some(), !self.expected.imports.is_empty());
        let removed =
            &self.expected.imports.pop().flatten().unwrap_or_default() & &self.expected.solves;
        assert_eq!(undone.as_ref().map_or(0, |undone| undone.removed), removed.len());
        self.expected.solves = &self.expected.solves - &removed;
        if let Some(kept) = undone.and_then(|undone| undone.kept) {
            let solves: Solves =
                solves(&read(&kept).unwrap()).iter().map(|each| each.time / 1000).collect();
            assert!(solves.is_superset(&removed));
            self.expected.files.push((kept, solves));
        }
    }

    fn delete(&mut self) {
        let mut store = open(&self.data);
        let series = store.series(category(), Scope::AllTime).unwrap();
        let Some((&id, sample)) = series.ids.iter().zip(series.samples).choose(&mut self.rng)
        else {
            return;
        };
        let deleted = store.delete(id).unwrap().unwrap();
        if self.rng.random_bool(0.3) {
            return store.restore(&deleted).unwrap();
        }
        let time = sample.time / 1000;
        self.expected.solves.remove(&time);
        for added in self.expected.imports.iter_mut().flatten() {
            added.remove(&time);
        }
    }

    fn export(&mut self) {
        let path = self.new_file();
        database(&self.data)
            .export_to(&path, Content::Backup, &Spelling::default(), &mut |_| true)
            .unwrap();
        self.expected.files.push((path, self.expected.solves.clone()));
    }

    /// Each is on a new day, so it is always due.
    fn back_up(&mut self) -> Result<(), Error> {
        let today = day("2025-01-01") + chrono::Days::new(self.next());
        database(&self.data).with(|store| store.back_up_if_due(today))?;
        if !self.expected.solves.is_empty() {
            self.expected.backed_up = self.expected.solves.clone();
        }
        Ok(())
    }

    /// Damage to an index spares every solve, and damage to the header only those in a backup.
    fn damage(&mut self) {
        if self.expected.solves.is_empty() {
            return;
        }
        let query = "SELECT rootpage FROM sqlite_schema WHERE name = 'solves_by_moves'";
        let index: usize = raw(&self.data).query_row(query, [], |row| row.get(0)).unwrap();
        let page = if self.rng.random_bool(0.7) { index } else { 1 };
        let mut bytes = fs::read(database(&self.data).file()).unwrap();
        bytes[(page - 1) * 4096..page * 4096].fill(0xff);
        fs::write(database(&self.data).file(), bytes).unwrap();
        assert!(matches!(self.back_up(), Err(Error::SetAside(_))));

        let expected = &mut self.expected;
        let mut restorable = expected.lost.take().unwrap_or_default();
        restorable.extend(&expected.backed_up);
        if page == index {
            restorable.extend(&expected.solves);
        }
        if !restorable.is_empty() {
            expected.lost = Some(restorable);
        }
        expected.solves.clear();
        expected.imports.clear();
    }

    fn restore(&mut self) {
        let offer = open(&self.data).offered_backup().unwrap();
        assert_eq!(offer.is_some(), self.expected.lost.is_some());
        if let Some(lost) = self.expected.lost.take() {
            let offer = offer.unwrap();
            self.import(&offer.path, &lost);
        }
    }

    fn compare(&self) {
        let store = open(&self.data);
        let mut stored: Vec<_> =
            times(&store, Scope::AllTime).iter().map(|time| time / 1000).collect();
        stored.sort_unstable();
        assert_eq!(stored, Vec::from_iter(self.expected.solves.iter().copied()));
        let replays = store.recordings(category(), Scope::AllTime, 9999).unwrap();
        let replays: Solves = replays.iter().map(|puzzles| puzzles[0].end_time() / 1000).collect();
        assert_eq!(replays, &self.expected.played & &self.expected.solves);
    }
}

#[test]
fn the_history_agrees_with_a_plain_list_whatever_happens() {
    for seed in 0..3 {
        let home = TempDir::new().unwrap();
        let data = home.path().join("data");
        let rng = StdRng::seed_from_u64(seed);
        let mut run = Run { home, data, rng, counter: 0, expected: Expected::default() };
        for step in 0..70 {
            let kind = run.rng.random_range(0..30);
            println!("seed {seed}, step {step}, kind {kind}");
            match kind {
                0..5 => run.solve(),
                5..7 => run.write_table(),
                7..14 => run.import_any(),
                14..17 => run.undo(),
                17..20 => run.delete(),
                20..22 => run.export(),
                22..24 => run.back_up().unwrap(),
                24..26 => run.damage(),
                26..29 => run.restore(),
                _ => run.kill_an_import(),
            }
            run.compare();
        }
    }
}
