//! A beam search over all tiles of a region at once.
//!
//! All positions of a generation have taken the same number of moves, and those with the lowest
//! scores go on. A move is first judged by its own tile alone, which is cheap. Only a move that is
//! taken gets the rest of its score.

mod frame;
mod score;
mod weights;

use std::{array, mem};

use engine::{Board, Direction, Goal};
pub use frame::MAX_SIDE;
use frame::{Frame, Tiles, WALL};
use score::Score;
pub use weights::Weights;

use super::hash::mix;
use super::pace::Pace;
use super::trail::{Archive, Trail};
use crate::Region;

/// The score is made anew for each of this many phases of a solve.
const PHASES: usize = 6;
/// The memory of one search.
const MAX_BYTES: usize = 40_000_000;

/// Where a search ended.
pub struct Reached {
    pub moves: Vec<Direction>,
    /// The steps that the tiles are still from home. Above 0, the search had stopped gaining.
    pub steps_left: usize,
}

/// The widest beam for `region` that fits in memory.
pub fn max_width(region: Region) -> usize {
    let cells = usize::from(region.width() + 1) * usize::from(region.height() + 2);
    let trail = region.area() * usize::from(region.width() + region.height()) / 4;
    MAX_BYTES / (2 * (cells + size_of::<Node>()) + 4 * size_of::<Candidate>() + trail)
}

/// Works on `region`, outside which `position` is solved, for fewer than `limit` moves.
/// `None` if the time is up.
pub fn search(
    position: &Board,
    goal: &Goal,
    region: Region,
    weights: &Weights,
    limit: usize,
    pace: &mut Pace,
) -> Option<Reached> {
    let frame = Frame::new(region, goal);
    let mut beam = Beam::new(&frame, frame.encode(position, goal), limit, pace.width());
    let patience = 30 + usize::from(region.width() + region.height());
    let (mut closest, mut waited) = (beam.nodes[0], 0);
    let mut phase = phase_of(&frame, closest.steps);
    loop {
        let score = Score::new(&frame, weights, phase as f32 / (PHASES - 1) as f32);
        beam.rescore(&score);
        while phase_of(&frame, closest.steps) >= phase {
            if closest.steps == 0 || waited > patience || beam.nodes.is_empty() {
                let moves = beam.archive.moves(closest.trail);
                return Some(Reached { moves, steps_left: closest.steps.into() });
            }
            let width = pace.next_generation(beam.nodes.len(), moves_for(region, closest.steps))?;
            beam.advance(&score, width);
            let best = *beam.nodes.iter().min_by_key(|node| node.steps).unwrap_or(&closest);
            (closest, waited) =
                if best.steps < closest.steps { (best, 0) } else { (closest, waited + 1) };
        }
        phase = phase_of(&frame, closest.steps);
    }
}

/// Counts down to 0. The late phases, in which a step takes more moves, hold fewer steps.
fn phase_of(frame: &Frame, steps: u16) -> usize {
    let [height, width] = frame.sides().map(f32::from);
    let shuffled = height * width * (height + width) / 3.0;
    (((f32::from(steps) / shuffled).powf(0.7) * PHASES as f32) as usize).min(PHASES - 1)
}

/// About how many moves it takes to bring tiles home that are `steps` away in all.
fn moves_for(region: Region, steps: u16) -> usize {
    let (steps, sides) = (f32::from(steps), f32::from(region.width() + region.height()));
    (1.25 * steps + sides / 4.0 * steps.sqrt()) as usize
}

#[derive(Clone, Copy)]
struct Node {
    trail: Trail,
    hash: u64,
    score: i32,
    steps: u16,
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

struct Beam<'a> {
    frame: &'a Frame,
    nodes: Vec<Node>,
    /// The tiles of all nodes end to end, with room for the last to be read as [`Tiles`].
    tiles: Vec<u8>,
    spare: (Vec<Node>, Vec<u8>),
    candidates: Vec<Candidate>,
    archive: Archive,
    /// Parts of the hashes of recent positions. Newer ones push out older ones.
    seen: Vec<u32>,
    /// A position's hash is the sum, over its tiles, of the tile's key times its cell's.
    keys: [[u64; 256]; 2],
    limit: i32,
}

impl<'a> Beam<'a> {
    fn new(frame: &'a Frame, (tiles, gap): (Tiles, u8), limit: usize, width: usize) -> Self {
        let placed = frame.cells().filter(|&cell| cell != gap);
        let apart = placed.flat_map(|cell| frame.apart(cell, tiles[usize::from(cell)]));
        let steps = apart.map(u16::from).sum();
        Self {
            frame,
            nodes: vec![Node { trail: Trail::default(), hash: 1 << 32, score: 0, steps, gap }],
            tiles: tiles.into(),
            spare: Default::default(),
            candidates: Vec::new(),
            archive: Archive::default(),
            seen: vec![0; (64 * width).next_power_of_two().min(1 << 20)],
            keys: [0, 256].map(|first| array::from_fn(|index| mix((first + index) as u64))),
            limit: i32::try_from(limit).unwrap_or(i32::MAX),
        }
    }

    fn rescore(&mut self, score: &Score) {
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.score = score.total(tiles_at(&self.tiles, index * self.frame.length()));
        }
    }

    /// Makes the next generation, of about `width` nodes.
    fn advance(&mut self, score: &Score, width: usize) {
        self.list_candidates(score);
        let threshold = self.threshold(width);
        let mut room = width + width / 4;
        keep(&mut self.candidates, |candidate| candidate.score <= threshold);
        // In a pass of its own, the processor waits for many entries at once.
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
        let (frame, length) = (self.frame, self.frame.length());
        let [tile_keys, cell_keys] = &self.keys;
        self.candidates.clear();
        for (index, node) in self.nodes.iter().enumerate() {
            let tiles = tiles_at(&self.tiles, index * length);
            let undo = node.trail.last().map(Direction::opposite);
            let spare_moves = self.limit - node.trail.length() as i32 - 1 - i32::from(node.steps);
            // All four are worked out, because a branch on which are possible is hard to predict.
            let (mut found, mut count) = ([Candidate::default(); 4], 0);
            for direction in Direction::ALL {
                let from = frame.source(node.gap, direction);
                let tile = tiles[usize::from(from)];
                let change = score.own_change(tile, from, node.gap);
                let way = cell_keys[usize::from(node.gap)].wrapping_sub(cell_keys[from as usize]);
                found[count % 4] = Candidate {
                    hash: node.hash.wrapping_add(tile_keys[usize::from(tile)].wrapping_mul(way)),
                    score: node.score + score.expected(change.score),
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
        let (frame, length) = (self.frame, self.frame.length());
        let (mut nodes, mut all_tiles) = mem::take(&mut self.spare);
        nodes.clear();
        all_tiles.resize(self.candidates.len() * length + size_of::<Tiles>(), WALL);
        for (candidate, new) in self.candidates.iter().zip(all_tiles.chunks_exact_mut(length)) {
            let index = candidate.origin as usize >> 2;
            let direction = Direction::ALL[candidate.origin as usize & 3];
            let (old, tiles) = (self.nodes[index], tiles_at(&self.tiles, index * length));
            let from = frame.source(old.gap, direction);
            let tile = tiles[usize::from(from)];
            let change = score.own_change(tile, from, old.gap);
            nodes.push(Node {
                trail: self.archive.extend(old.trail, direction),
                hash: candidate.hash,
                score: old.score + change.score + score.shared_change(tiles, old.gap, direction),
                steps: old.steps.wrapping_add_signed(change.steps as i16),
                gap: from,
            });
            new.copy_from_slice(&tiles[..length]);
            (new[usize::from(old.gap)], new[usize::from(from)]) = (tile, frame.blank);
        }
        self.spare =
            (mem::replace(&mut self.nodes, nodes), mem::replace(&mut self.tiles, all_tiles));
    }
}

#[inline]
fn tiles_at(all_tiles: &[u8], start: usize) -> &Tiles {
    all_tiles[start..].first_chunk().unwrap_or(&[WALL; 256])
}

/// Like `Vec::retain`, but without a branch on the answer.
#[inline]
fn keep(candidates: &mut Vec<Candidate>, mut is_wanted: impl FnMut(&Candidate) -> bool) {
    let (all, mut kept) = (&mut candidates[..], 0);
    for index in 0..all.len() {
        let candidate = all[index];
        all[kept] = candidate;
        kept += usize::from(is_wanted(&candidate));
    }
    candidates.truncate(kept);
}
