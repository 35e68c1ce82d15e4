//! Finds which of a file's solves the history has already. Each stored solve matches at most one.
//!
//! Only stored solves with about the time of one in the file are read, so a short file is quick
//! however long the history is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use chrono::{NaiveDate, NaiveTime};
use engine::Millis;

use super::batch::Batch;
use crate::categories::Categories;
use crate::progress::report_item;
use crate::{Entry, Progress, Result, SessionId, SolveId, Store};

/// Two rows of a run may be this many places apart, since a solve between them may be deleted.
const NEAR: u64 = 3;

/// These bound the work among very many equal solves.
const MOST_STARTS: usize = 1000;
const MOST_STEPS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Figures {
    category: i64,
    dnf: bool,
    practice: bool,
    time: Millis,
    moves: Option<u32>,
}

/// What matching needs of a solve, small enough to hold millions.
#[derive(Clone, Copy)]
struct Row {
    id: SolveId,
    figures: Figures,
    day: Option<NaiveDate>,
    time_of_day: Option<NaiveTime>,
    session: Option<SessionId>,
    /// The turn in the session, or without one the id.
    place: i64,
}

impl Row {
    fn new(entry: &Entry, category: i64) -> Self {
        let (dnf, practice, time, moves) =
            (entry.dnf, entry.marks.practice, entry.time, entry.moves);
        Self {
            id: entry.id,
            figures: Figures { category, dnf, practice, time, moves },
            day: entry.day,
            time_of_day: entry.time_of_day,
            session: entry.session,
            place: entry.session.map_or(entry.id.0, |_| entry.turn),
        }
    }

    fn is_within(&self, places: u64, other: &Self) -> bool {
        self.session == other.session && self.place.abs_diff(other.place) <= places
    }
}

#[derive(Default)]
pub struct Matches {
    /// The stored solve for each of the file's that has one.
    pub partners: BTreeMap<SolveId, SolveId>,
    /// For a session of the file, the stored session of its first solve that was found in one.
    pub sessions: HashMap<SessionId, SessionId>,
    /// The rows that have no partner yet.
    incoming: Vec<Row>,
    stored: Vec<Row>,
}

impl Matches {
    /// The surest matches are made first, so that a vague row cannot take the partner of another.
    pub fn find(store: &Store, batch: &Batch, progress: Progress) -> Result<Self> {
        let (categories, mut all) = (Categories::of(store)?, Self::default());
        let mut file_sizes = HashMap::new();
        batch.for_each(|entry| {
            report_item(progress, entry.id.0 as usize, batch.count)?;
            *file_sizes.entry(entry.session).or_insert(0) += 1;
            let same = if batch.uids.is_empty() { None } else { store.id_of_uid(entry.uid)? };
            match (same, categories.id(entry.category)) {
                (Some(id), _) => {
                    all.partners.insert(entry.id, id);
                    if let Some(own) = entry.session.filter(|own| !all.sessions.contains_key(own)) {
                        let stored = store.find(&categories, id)?.and_then(|twin| twin.session);
                        all.sessions.extend(stored.map(|stored| (own, stored)));
                    }
                }
                (None, category) => all.incoming.extend(category.map(|id| Row::new(&entry, id))),
            }
            Ok(())
        })?;
        all.load_candidates(store, &categories)?;

        let moment = |shorten: fn(Millis) -> Millis| {
            move |row: &Row| {
                let figures = Figures { time: shorten(row.figures.time), ..row.figures };
                Some((figures, row.day?, row.time_of_day?))
            }
        };
        // Either side may have had its time cut to hundredths, or rounded.
        for shorten in [|time| time, |time| time / 10 * 10, |time| (time + 5) / 10 * 10] {
            all.join(moment(shorten), moment(|time| time));
            all.join(moment(|time| time), moment(shorten));
        }
        let day = |row: &Row| Some((row.figures, row.day?));
        let only_day = |row: &Row| day(row).filter(|_| row.time_of_day.is_none());
        all.join(only_day, day);
        all.join(day, only_day);

        // Undated rows are the same if their sessions are, or if the file lists no session.
        let undated = |row: &Row| row.day.is_none().then_some(row.figures);
        let sessions = all.sessions.clone();
        let in_session = |row: &Row| Some((undated(row)?, *sessions.get(&row.session?)?));
        all.join(in_session, |row| Some((undated(row)?, row.session?)));
        all.join(|row| undated(row).filter(|_| row.session.is_none()), undated);

        let is_whole = |session, length| Ok(file_sizes.get(&session) == Some(&length));
        all.accept(runs(&all.incoming, &all.stored, is_whole, progress)?);
        let is_whole = |session: Option<SessionId>, length| {
            let query = "SELECT id FROM solves WHERE session = ? LIMIT 1 OFFSET ?";
            Ok(session.map(|id| store.number(query, (id.0, length))).transpose()? == Some(None))
        };
        let found = runs(&all.stored, &all.incoming, is_whole, progress)?;
        all.accept(found.into_iter().map(|(stored, incoming)| (incoming, stored)).collect());
        Ok(Self { incoming: Vec::new(), stored: Vec::new(), ..all })
    }

    fn load_candidates(&mut self, store: &Store, categories: &Categories) -> Result<()> {
        let taken: HashSet<_> = self.partners.values().collect();
        let mut wanted: Vec<_> = self.incoming.iter().map(|row| row.figures).collect();
        wanted.sort_unstable();
        let kind = |figures: &Figures| (figures.category, figures.dnf, figures.practice);
        for close in
            wanted.chunk_by(|one, next| kind(one) == kind(next) && next.time <= one.time + 18)
        {
            let (first, last) = (close[0], close[close.len() - 1]);
            let (category, dnf, practice) = kind(&first);
            let clauses =
                "WHERE (category, dnf, practice) = (?, ?, ?) AND time_ms BETWEEN ? - 9 AND ? + 9";
            store.for_each(
                categories,
                clauses,
                (category, dnf, practice, first.time, last.time),
                |entry| {
                    if !taken.contains(&entry.id) {
                        self.stored.push(Row::new(&entry, category));
                    }
                    Ok(())
                },
            )?;
        }
        self.stored.sort_unstable_by_key(|row| row.id);
        Ok(())
    }

    /// Pairs off the rows that have equal keys, in order.
    fn join<Key: Ord + Copy>(
        &mut self,
        incoming_key: impl Fn(&Row) -> Option<Key>,
        stored_key: impl Fn(&Row) -> Option<Key>,
    ) {
        let keyed = self.stored.iter().enumerate();
        let mut free: BTreeSet<_> =
            keyed.filter_map(|(at, row)| Some((stored_key(row)?, at))).collect();
        let pairs = self.incoming.iter().enumerate().filter_map(|(index, row)| {
            let key = incoming_key(row)?;
            let found = *free.range((key, 0)..=(key, usize::MAX)).next()?;
            free.remove(&found).then_some((index, found.1))
        });
        self.accept(pairs.collect());
    }

    /// Takes pairs of indexes into `incoming` and `stored`.
    fn accept(&mut self, pairs: Vec<(usize, usize)>) {
        let mut taken = HashSet::new();
        for (incoming, stored) in pairs {
            let (incoming, stored) = (self.incoming[incoming], self.stored[stored]);
            self.partners.insert(incoming.id, stored.id);
            taken.insert(stored.id);
            if let Some((own, other)) = incoming.session.zip(stored.session) {
                self.sessions.entry(own).or_insert(other);
            }
        }
        self.incoming.retain(|row| !self.partners.contains_key(&row.id));
        self.stored.retain(|row| !taken.contains(&row.id));
    }
}

/// Pairs the indexes of undated `rows` with those of equal solves in `pool`, where they match as
/// a run: a whole session, or enough rows in order that chance does not explain it.
fn runs(
    rows: &[Row],
    pool: &[Row],
    is_whole: impl Fn(Option<SessionId>, usize) -> Result<bool>,
    progress: Progress,
) -> Result<Vec<(usize, usize)>> {
    let mut order: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].day.is_none()).collect();
    order.sort_by_key(|&at| (rows[at].session, rows[at].place));
    let keyed = pool.iter().enumerate().filter(|_| !order.is_empty());
    let mut search =
        RunSearch { rows, pool, free: keyed.map(|(at, row)| (row.figures, at)).collect() };
    let mut pairs = Vec::new();
    let mut rest = order.as_slice();
    while let [first, later @ ..] = rest {
        report_item(&mut |_| progress(1.0), rest.len(), 0)?;
        let starts: Vec<_> = search.equals(*first, 0).take(MOST_STARTS).collect();
        let opening = &rest[..rest.len().min(MOST_STEPS)];
        let best = starts.iter().min_by_key(|&&start| Reverse(search.follow(opening, start).0));
        rest = match best.map(|&start| search.follow(rest, start)) {
            // The more equals the first row has, the more evidence it takes.
            Some((evidence, run, after))
                if evidence >= 2 + starts.len().ilog2()
                    || is_whole(rows[*first].session, run.len())? =>
            {
                run.iter().for_each(|&(_, at)| _ = search.free.remove(&(pool[at].figures, at)));
                pairs.extend(run);
                after
            }
            _ => later,
        };
    }
    Ok(pairs)
}

struct RunSearch<'a> {
    rows: &'a [Row],
    pool: &'a [Row],
    free: BTreeSet<(Figures, usize)>,
}

impl RunSearch<'_> {
    /// The free solves that equal a row, from the index `from` on and then round again.
    fn equals(&self, row: usize, from: usize) -> impl Iterator<Item = usize> {
        let figures = self.rows[row].figures;
        let between = |start, end| self.free.range((figures, start)..(figures, end));
        between(from, usize::MAX).chain(between(0, from)).map(|&(_, at)| at)
    }

    /// The evidence for the run that pairs the first of `order` with `start`, that run, and the
    /// rows after it.
    fn follow<'o>(
        &self,
        order: &'o [usize],
        start: usize,
    ) -> (u32, Vec<(usize, usize)>, &'o [usize]) {
        let (mut last, mut rest) = ((order[0], start), &order[1..]);
        let (mut evidence, mut run, mut used) = (0, vec![last], HashSet::from([start]));
        loop {
            let is_near =
                |&(_, &row): &(_, &usize)| self.rows[row].is_within(NEAR, &self.rows[last.0]);
            let next = rest.iter().enumerate().take_while(is_near).find_map(|(skipped, &row)| {
                let equals =
                    self.equals(row, last.1).take(MOST_STEPS).filter(|at| !used.contains(at));
                let rated =
                    equals.map(|at| (closeness(&self.pool[last.1], &self.pool[at], skipped), at));
                let (closeness, at) = rated.min_by_key(|&(closeness, _)| Reverse(closeness))?;
                (closeness > 0).then_some((closeness, (row, at), &rest[skipped + 1..]))
            });
            let Some((closeness, pair, after)) = next else { return (evidence, run, rest) };
            (evidence, last, rest) = (evidence + closeness, pair, after);
            run.push(pair);
            used.insert(pair.1);
        }
    }
}

/// How strongly two solves seem to have been made one after the other, from 0 to 2. Without move
/// counts, solves are so often equal that only neighbours count, and for less.
fn closeness(one: &Row, next: &Row, rows_skipped: usize) -> u32 {
    let are_neighbours = one.is_within(NEAR, next) || one.id.0.abs_diff(next.id.0) <= NEAR;
    let days = one.day.zip(next.day).map(|(one, next)| (next - one).num_days().abs());
    let are_close =
        rows_skipped == 0 && (one.is_within(50, next) || days.is_some_and(|days| days <= 3));
    u32::from(are_neighbours)
        + u32::from(next.figures.moves.is_some() && (are_neighbours || are_close))
}
