//! Two computers that play, import overlapping files and join their histories in a random order,
//! against a plain list of the solves that were made.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::*;

/// How many solves were timed in csTimer, and how many were made on a phone.
const LENGTH: usize = 60;

/// A solve is named by its place in the order of play. csTimer's solves come first, then the
/// phone's, and then those that are played on the computers.
type Name = usize;

#[derive(Clone, Copy)]
struct Made {
    time: Millis,
    moves: u32,
}

struct Computer {
    store: Store,
    solves: BTreeSet<Name>,
    /// Those of csTimer's solves whose penalty it has been told of.
    penalised: BTreeSet<Name>,
}

struct Run {
    rng: StdRng,
    made: Vec<Made>,
    computers: [Computer; 2],
}

fn moment(name: Name) -> NaiveDateTime {
    let days = if name < LENGTH { 0 } else { name / 10 };
    noon("2025-03-01") + TimeDelta::days(days as i64) + TimeDelta::seconds(name as i64 * 17)
}

impl Run {
    fn new(seed: u64) -> Self {
        let computer =
            || Computer { store: empty(), solves: BTreeSet::new(), penalised: BTreeSet::new() };
        let rng = StdRng::seed_from_u64(seed);
        let mut run = Self { rng, made: Vec::new(), computers: [computer(), computer()] };
        for _ in 0..2 * LENGTH {
            run.make();
        }
        run
    }

    fn make(&mut self) -> Name {
        let time = self.rng.random_range(1000..2000) * 10;
        self.made.push(Made { time, moves: self.rng.random_range(60..120) });
        self.made.len() - 1
    }

    fn play(&mut self, on: usize) {
        let name = self.make();
        let solve = at(moment(name), solve(self.made[name].time, 2));
        self.computers[on].store.add(&solve).unwrap();
        self.computers[on].solves.insert(name);
    }

    fn import(&mut self, on: usize, text: &str, names: BTreeSet<Name>) {
        let computer = &mut self.computers[on];
        let added = names.difference(&computer.solves).count();
        assert_eq!(counts(import(&mut computer.store, text)), (added, names.len() - added));
        assert_eq!(import(&mut computer.store, text).id, None);
        computer.solves.extend(names);
    }

    /// The file may be shuffled, may have lost its seconds, and may give some solves a penalty.
    fn import_from_cstimer(&mut self, on: usize, names: Range<Name>) {
        let format = if self.rng.random_bool(0.3) { "%F %R" } else { "%F %T" };
        let has_penalties = self.rng.random_bool(0.3);
        let mut rows = Vec::new();
        for name in names.clone() {
            let mut time = self.made[name].time;
            if has_penalties && name.is_multiple_of(7) {
                time += 2000;
                self.computers[on].penalised.insert(name);
            }
            let seconds = time as f64 / 1000.0;
            rows.push(format!("{name};{seconds:.2};;0 1/3 2;{};\n", moment(name).format(format)));
        }
        if self.rng.random_bool(0.3) {
            rows.shuffle(&mut self.rng);
        }
        let text = "No.;Time;Comment;Scramble;Date;P.1\n".to_owned() + &rows.concat();
        self.import(on, &text, names.collect());
    }

    /// A phone's records and its session both hold all that it has made so far.
    fn import_from_phone(&mut self, on: usize, count: usize, header: &str) {
        let names = LENGTH..LENGTH + count;
        let row = |name: Name| {
            let Made { time, moves } = self.made[name];
            let last = if header == RECORDS { moment(name).date().to_string() } else { "1".into() };
            format!("{:.3};{moves};{last}", time as f64 / 1000.0)
        };
        let mut rows: Vec<String> = names.clone().map(row).collect();
        if header == RECORDS {
            rows.sort();
        }
        self.import(on, &file(header, &rows), names.collect());
    }

    fn import_backup(&mut self, on: usize) {
        let other = &self.computers[1 - on];
        let text = export(&other.store, Content::Backup);
        let names = other.solves.clone();
        let penalised = other.penalised.clone();
        self.computers[on].penalised.extend(penalised);
        self.import(on, &text, names);
    }

    fn expected_times(&self, on: usize) -> Vec<Millis> {
        let computer = &self.computers[on];
        let time = |name: &Name| {
            let penalty = if computer.penalised.contains(name) { 2000 } else { 0 };
            self.made[*name].time + penalty
        };
        computer.solves.iter().map(time).collect()
    }

    fn step(&mut self) {
        let on = self.rng.random_range(0..2);
        let start = self.rng.random_range(0..LENGTH - 10);
        let end = self.rng.random_range(start + 10..=LENGTH);
        match self.rng.random_range(0..10) {
            0..3 => self.play(on),
            3..6 => self.import_from_cstimer(on, start..end),
            6 => self.import_from_phone(on, end, RECORDS),
            7 => self.import_from_phone(on, end, SESSION),
            _ => self.import_backup(on),
        }

        let mut stored = times(&self.computers[on].store, Scope::AllTime);
        let mut expected = self.expected_times(on);
        stored.sort_unstable();
        expected.sort_unstable();
        assert_eq!(stored, expected);
    }
}

/// The times of each session that has any.
fn sessions(store: &Store) -> BTreeSet<Vec<Millis>> {
    let ids = store.sessions().unwrap().into_iter().map(|session| session.id);
    ids.map(|id| times(store, Scope::Session(id))).filter(|times| !times.is_empty()).collect()
}

#[test]
fn two_computers_end_with_every_solve_once_and_in_the_order_of_play() {
    for seed in 0..20 {
        println!("seed {seed}");
        let mut run = Run::new(seed);
        for _ in 0..20 {
            run.step();
        }
        // Only these files tell the whole order, and each computer gets just some of them.
        run.import_from_cstimer(0, 0..LENGTH);
        run.import_from_phone(1, LENGTH, SESSION);
        run.import_from_phone(0, LENGTH, RECORDS);
        run.import_backup(0);
        run.import_backup(1);

        let [here, there] = run.computers.each_ref().map(|computer| &computer.store);
        assert_eq!(times(here, Scope::AllTime), run.expected_times(0));
        assert_eq!(times(there, Scope::AllTime), run.expected_times(0));
        assert_eq!(sessions(here), sessions(there));
    }
}
