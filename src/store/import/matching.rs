//! Finds which of a file's solves the history has already. Each stored solve matches at most one.

use std::collections::HashMap;
use std::hash::Hash;

use crate::entry::Record;

/// For each incoming record, the index of the stored one that is the same solve.
///
/// The surest matches are made first, so that a row which lacks its day cannot take the partner of
/// one that has it.
pub fn pair(incoming: &[Record], stored: &[Record], is_backup: bool) -> Vec<Option<usize>> {
    let partners = vec![None; incoming.len()];
    let mut pairs = Pairs { incoming, stored, partners, taken: vec![false; stored.len()] };
    let figures = |r: &Record| (r.category, r.entry.marks.practice, r.entry.time, r.entry.moves);
    let with_day = |r: &Record| (figures(r), r.entry.day);
    let any = |_: &Record| true;
    let undated = |r: &Record| r.entry.day.is_none();
    let no_hour = |r: &Record| r.entry.time_of_day.is_none();

    if is_backup {
        pairs.join(any, any, |r| r.uid);
        // Two computers may have imported the same file. But two solves that were played at
        // different moments are two, however alike.
        pairs.join(any, any, |r| (with_day(r), r.entry.second()));
        pairs.join(no_hour, any, with_day);
        pairs.join(any, no_hour, with_day);
    } else {
        pairs.join(any, any, with_day);
    }
    pairs.join(any, undated, figures);
    pairs.join(undated, any, figures);
    pairs.partners
}

struct Pairs<'a> {
    incoming: &'a [Record],
    stored: &'a [Record],
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairs<'_> {
    /// Pairs off records that are still single, pass their filter and have equal keys, in order.
    fn join<Key: Hash + Eq>(
        &mut self,
        incoming_filter: impl Fn(&Record) -> bool,
        stored_filter: impl Fn(&Record) -> bool,
        key: impl Fn(&Record) -> Key,
    ) {
        let candidates: Vec<usize> = (0..self.stored.len())
            .filter(|&index| !self.taken[index] && stored_filter(&self.stored[index]))
            .collect();
        if candidates.is_empty() {
            return;
        }
        let mut waiting: HashMap<Key, Vec<usize>> = HashMap::new();
        for (index, record) in self.incoming.iter().enumerate().rev() {
            if self.partners[index].is_none() && incoming_filter(record) {
                waiting.entry(key(record)).or_default().push(index);
            }
        }
        for candidate in candidates {
            if let Some(index) = waiting.get_mut(&key(&self.stored[candidate])).and_then(Vec::pop) {
                self.partners[index] = Some(candidate);
                self.taken[candidate] = true;
            }
        }
    }
}
