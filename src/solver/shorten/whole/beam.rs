//! One generation of positions, and the step to the next.
//!
//! A move is first judged by its own tile alone, which is cheap. Only a move that is taken gets the
//! rest of its score.

use std::{array, mem};

use engine::Direction;

use super::frame::{Frame, Tiles, WALL};
use super::patterns::{Finder, Patterns};
use super::singles::Singles;
use crate::shorten::hash::mix;
use crate::shorten::trail::{Archive, Trail};

/// The memory for each node of a generation, without its tiles and its trail.
pub const NODE_BYTES: usize = 2 * size_of::<Node>() + 4 * size_of::<Candidate>();

/// How far a position looks from solved, in one phase of a solve.
pub struct Score<'a> {
    pub singles: Singles<'a>,
    pub patterns: &'a Patterns,
    pub finder: &'a Finder<'a>,
}

impl Score<'_> {
    pub fn total(&self, tiles: &Tiles) -> i32 {
        self.singles.total(tiles) + self.patterns.total(self.finder, tiles)
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub trail: Trail,
    pub hash: u64,
    score: i32,
    /// The sum of the tiles' distances from home.
    pub steps: u16,
    gap: u8,
}

/// A move from a node, before it is known to be worth making.
#[derive(Clone, Copy, Default)]
struct Candidate {
    hash: u64,
    score: i32,
    /// The node's index, with the direction in the lowest two bits.
    origin: u32,
}

pub struct Beam<'a> {
    pub frame: &'a Frame,
    pub nodes: Vec<Node>,
    /// The tiles of all nodes end to end, with room for the last to be read as [`Tiles`].
    tiles: Vec<u8>,
    /// The lists of the generation before, kept to spare allocations.
    spare_nodes: Vec<Node>,
    spare_tiles: Vec<u8>,
    candidates: Vec<Candidate>,
    pub archive: Archive,
    /// Parts of the hashes of recent positions. Newer ones push out older ones.
    seen: Vec<u32>,
    /// A position's hash is the sum, over its tiles, of the tile's key times its cell's.
    keys: [[u64; 256]; 2],
    limit: i32,
}

impl<'a> Beam<'a> {
    pub fn new(frame: &'a Frame, (tiles, gap): (Tiles, u8), limit: usize, width: usize) -> Self {
        let placed = frame.cells().filter(|&cell| cell != gap);
        let apart = placed.flat_map(|cell| frame.apart(cell, tiles[usize::from(cell)]));
        let steps = apart.map(u16::from).sum();
        Self {
            frame,
            nodes: vec![Node { trail: Trail::default(), hash: 1 << 32, score: 0, steps, gap }],
            tiles: tiles.into(),
            spare_nodes: Vec::new(),
            spare_tiles: Vec::new(),
            candidates: Vec::new(),
            archive: Archive::default(),
            seen: vec![0; (64 * width).next_power_of_two().min(1 << 20)],
            keys: [0, 256].map(|first| array::from_fn(|index| mix((first + index) as u64))),
            limit: i32::try_from(limit).unwrap_or(i32::MAX),
        }
    }

    pub fn tiles_of(&self, index: usize) -> &Tiles {
        tiles_at(&self.tiles, index * self.frame.length())
    }

    pub fn rescore(&mut self, score: &Score) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.score = score.total(tiles_at(&self.tiles, index * self.frame.length()));
        }
    }

    /// Makes the next generation, of about `width` nodes.
    pub fn advance(&mut self, score: &Score, width: usize) {
        self.list_candidates(score);
        let threshold = self.threshold(width);
        keep(&mut self.candidates, |candidate| candidate.score <= threshold);

        // Repeats are dropped in a pass of their own, so that the processor can fetch many entries of
        // `seen` at once.
        let mut room = width + width / 4;
        let shift = u64::BITS - self.seen.len().ilog2();
        keep(&mut self.candidates, |candidate| {
            let check = (candidate.hash >> 12) as u32;
            let known = mem::replace(&mut self.seen[(candidate.hash >> shift) as usize], check);
            let is_taken = (known != check) & (room > 0);
            room -= usize::from(is_taken);
            is_taken
        });

        self.take_candidates(score);
    }

    fn list_candidates(&mut self, score: &Score) {
        let frame = self.frame;
        let length = self.frame.length();
        let [tile_keys, cell_keys] = &self.keys;

        self.candidates.clear();
        for (index, node) in self.nodes.iter().enumerate() {
            let tiles = tiles_at(&self.tiles, index * length);
            let undo = node.trail.last().map(Direction::opposite);
            let spare_moves = self.limit - node.trail.length() as i32 - 1 - i32::from(node.steps);

            // All four are worked out, because a branch on which are possible is hard to predict.
            let mut found = [Candidate::default(); 4];
            let mut count = 0;
            for direction in Direction::ALL {
                let from = frame.source(node.gap, direction);
                let tile = tiles[usize::from(from)];
                let change = score.singles.change(tile, from, node.gap);
                let way = cell_keys[usize::from(node.gap)].wrapping_sub(cell_keys[from as usize]);
                found[count % 4] = Candidate {
                    hash: node.hash.wrapping_add(tile_keys[usize::from(tile)].wrapping_mul(way)),
                    score: node.score + change.score,
                    origin: (index as u32) << 2 | direction as u32,
                };
                let is_possible = (tile != WALL) & (Some(direction) != undo);
                count += usize::from(is_possible & (change.steps < spare_moves));
            }

            let end = self.candidates.len() + count;
            self.candidates.extend(found);
            self.candidates.truncate(end);
        }
    }

    /// The score that about `width` candidates stay within, judged from a sample.
    fn threshold(&self, width: usize) -> i32 {
        let step = 1 + width / 512;
        let mut sample: Vec<i32> = self.candidates.iter().step_by(step).map(|c| c.score).collect();
        if width / step >= sample.len() {
            return i32::MAX;
        }
        *sample.select_nth_unstable(width / step).1
    }

    fn take_candidates(&mut self, score: &Score) {
        let frame = self.frame;
        let length = self.frame.length();
        let mut nodes = mem::take(&mut self.spare_nodes);
        let mut all_tiles = mem::take(&mut self.spare_tiles);
        nodes.clear();
        all_tiles.resize(self.candidates.len() * length + size_of::<Tiles>(), WALL);

        for (at, candidate) in self.candidates.iter().enumerate() {
            let index = candidate.origin as usize >> 2;
            let direction = Direction::ALL[candidate.origin as usize & 3];
            let old = self.nodes[index];
            let tiles = tiles_at(&self.tiles, index * length);
            let from = frame.source(old.gap, direction);
            let tile = tiles[usize::from(from)];
            let steps = score.singles.change(tile, from, old.gap).steps;

            let new = &mut all_tiles[at * length..][..length];
            new.copy_from_slice(&tiles[..length]);
            new[usize::from(old.gap)] = tile;
            new[usize::from(from)] = frame.blank;

            let covering = |tiles, cell| score.patterns.covering(score.finder, tiles, cell);
            let after = covering(tiles_at(&all_tiles, at * length), old.gap);
            nodes.push(Node {
                trail: self.archive.extend(old.trail, direction),
                hash: candidate.hash,
                score: candidate.score + after - covering(tiles, from),
                steps: old.steps.wrapping_add_signed(steps as i16),
                gap: from,
            });
        }

        self.spare_nodes = mem::replace(&mut self.nodes, nodes);
        self.spare_tiles = mem::replace(&mut self.tiles, all_tiles);
    }
}

#[inline]
fn tiles_at(all_tiles: &[u8], start: usize) -> &Tiles {
    all_tiles[start..].first_chunk().unwrap_or(&[WALL; 256])
}

/// Like `Vec::retain`, but without a branch on each answer, which the processor could not predict.
#[inline]
fn keep(candidates: &mut Vec<Candidate>, mut is_wanted: impl FnMut(&Candidate) -> bool) {
    let all = &mut candidates[..];
    let mut kept = 0;
    for index in 0..all.len() {
        let candidate = all[index];
        all[kept] = candidate;
        kept += usize::from(is_wanted(&candidate));
    }
    candidates.truncate(kept);
}

#[cfg(test)]
mod tests {
    use engine::{Goal, Size, Spiral};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::Region;
    use crate::shorten::Weights;

    #[test]
    fn the_changes_add_up_to_the_total() {
        let rng = &mut StdRng::seed_from_u64(1);
        for (width, height) in [(2, 2), (5, 3), (4, 7), (14, 14)] {
            let goal = Goal::with_random_missing(&Spiral, Size::clamped(width, height), rng);
            let frame = Frame::new(Region::whole(goal.size()), &goal);
            let singles = Singles::new(&frame, &Weights::for_area(goal.size().area()), 0.3);
            let score =
                Score { singles, patterns: Patterns::fitted(), finder: &Finder::new(&frame) };
            let mut beam = Beam::new(&frame, frame.encode(&goal.shuffle(rng), &goal), 10_000, 30);
            beam.rescore(&score);
            for _ in 0..100 {
                beam.advance(&score, 30);
                for (index, node) in beam.nodes.iter().enumerate() {
                    assert_eq!(node.score, score.total(beam.tiles_of(index)));
                }
            }
        }
    }
}
