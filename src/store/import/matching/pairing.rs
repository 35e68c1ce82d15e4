//! The rows of a file, the stored solves that they might be, and the pairs found so far.

use std::collections::HashSet;

use crate::SessionId;
use crate::import::row::{Kind, Row};

/// An index into the file's rows, and one into the stored rows.
pub type Pair = (usize, usize);

pub struct Pairing<'a> {
    pub file: &'a [Row],
    pub stored: Vec<Row>,
    /// For each of the file's rows, the index of its stored solve.
    partners: Vec<Option<usize>>,
    /// For each stored row, whether it is a partner.
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    pub fn new(file: &'a [Row]) -> Self {
        Self { file, stored: Vec::new(), partners: vec![None; file.len()], is_taken: Vec::new() }
    }

    /// Returns the index of the row.
    pub fn add_stored(&mut self, row: Row) -> usize {
        self.stored.push(row);
        self.is_taken.push(false);
        self.stored.len() - 1
    }

    pub fn accept(&mut self, pairs: impl IntoIterator<Item = Pair>) {
        for (row, stored) in pairs {
            self.partners[row] = Some(stored);
            self.is_taken[stored] = true;
        }
    }

    /// The stored solve that one of the file's rows is.
    pub fn partner(&self, row: usize) -> Option<&Row> {
        self.partners[row].map(|stored| &self.stored[stored])
    }

    pub fn count(&self) -> usize {
        self.partners.iter().flatten().count()
    }

    /// The pairs so far, each as its row in the file and its stored row.
    fn pairs(&self) -> impl Iterator<Item = (&Row, &Row)> {
        self.file.iter().enumerate().filter_map(|(at, row)| Some((row, self.partner(at)?)))
    }

    pub fn file_sessions_with_pairs(&self) -> HashSet<SessionId> {
        self.pairs().filter_map(|(row, _)| row.session).collect()
    }

    pub fn stored_sessions_with_pairs(&self) -> HashSet<SessionId> {
        self.pairs().filter_map(|(_, stored)| stored.session).collect()
    }

    /// The file's rows that have no partner yet.
    pub fn free_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.file.len()).filter(|&at| self.partners[at].is_none())
    }

    pub fn free_stored(&self) -> impl Iterator<Item = usize> {
        (0..self.stored.len()).filter(|&at| !self.is_taken[at])
    }

    /// The free stored solves of those kinds that the file has. An export that leaves out practice
    /// games, say, is still the whole of its session.
    pub fn comparable_stored(&self) -> Vec<usize> {
        let kinds: HashSet<Kind> = self.free_rows().map(|at| self.file[at].kind()).collect();
        self.free_stored().filter(|&at| kinds.contains(&self.stored[at].kind())).collect()
    }
}
