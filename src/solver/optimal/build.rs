//! Fills a table by a breadth-first search from the goal, a row of bits at a time.
//!
//! Each row gathers its next layer from its neighbours' last one, so no two threads write to the
//! same place. Neighbours differ in parity: half of the rows are read while the others are
//! written, and one array holds both layers.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::layout::{Layout, Row, SORTED, factorial};
use super::table::{STORED_BIT, Table};
use super::workers::Workers;
use crate::Budget;

/// How many rows a thread takes at once: about a millisecond of work at most.
const BATCH: usize = 64;

/// Tells `reached` how many arrangements each layer adds. `None` if the budget ran out.
pub fn fill(
    table: &mut Table,
    layout: &Layout,
    gap_home: u8,
    workers: Workers,
    budget: &Budget,
    mut reached: impl FnMut(usize),
) -> Option<()> {
    let (rows, row_bytes) = (layout.rows(table.group), table.row_bytes);
    let words = row_bytes / 8;
    let workers = if rows.len() > 4 * BATCH { workers } else { Workers::ONE };
    let mut seen = vec![0; rows.len() * words];
    let frontier = Frontier::new(rows.len(), words, budget)?;
    let home = layout.row(table.group, gap_home);
    seen[home * words] = 1 << SORTED;
    frontier.replace(home, &seen[home * words..][..words]);
    reached(1);

    for distance in 1..=u8::MAX {
        let odd = layout.is_odd(table.group) != (distance % 2 == 1);
        let batches = seen.chunks_mut(BATCH * words).zip(table.bits.chunks_mut(BATCH * row_bytes));
        let batches = Mutex::new((0..).step_by(BATCH).zip(batches));
        let next_batch = || batches.lock().ok()?.next().filter(|_| !budget.is_spent());
        let added = AtomicUsize::new(0);
        workers.run(|| {
            let mut layer = vec![0; words];
            while let Some((first, (seen, bits))) = next_batch() {
                let batch = (first..).zip(seen.chunks_mut(words).zip(bits.chunks_mut(row_bytes)));
                let mut count = 0;
                for (row, (seen, bits)) in batch {
                    if layout.is_odd(rows[row].covered) == odd {
                        frontier.gather(layout, rows[row], &mut layer);
                        count += keep_unseen(&mut layer, seen);
                        frontier.replace(row, &layer);
                        if distance & STORED_BIT != 0 {
                            set_bits(bits, &layer);
                        }
                    }
                }
                added.fetch_add(count, Relaxed);
            }
        });
        match added.into_inner() {
            _ if budget.is_spent() => return None,
            0 => break,
            count => reached(count),
        }
    }
    Some(())
}

pub fn arrangements(table: &Table, layout: &Layout) -> usize {
    layout.rows(table.group).len() * factorial(table.group.count_ones() as usize)
}

/// The orders that each row reached in its latest layer.
struct Frontier {
    rows: Vec<Box<[AtomicU64]>>,
    occupied: Vec<AtomicBool>,
}

impl Frontier {
    fn new(rows: usize, words: usize, budget: &Budget) -> Option<Self> {
        let row = |_| (!budget.is_spent()).then(|| (0..words).map(|_| 0.into()).collect());
        Some(Self {
            rows: (0..rows).map(row).collect::<Option<_>>()?,
            occupied: (0..rows).map(|_| false.into()).collect(),
        })
    }

    /// Sets `layer` to the orders of `row` that are one move from the frontier.
    fn gather(&self, layout: &Layout, row: Row, layer: &mut [u64]) {
        layer.fill(0);
        for slide in layout.slides(row).filter(|slide| self.occupied[slide.row].load(Relaxed)) {
            let words = self.rows[slide.row].iter().map(|word| word.load(Relaxed));
            if slide.shift.keeps_order() {
                layer.iter_mut().zip(words).for_each(|(target, word)| *target |= word);
                continue;
            }
            for (orders, mut word) in layout.unshifted(slide.shift).chunks(64).zip(words) {
                while word != 0 {
                    let order = usize::from(orders[word.trailing_zeros() as usize]);
                    layer[order / 64] |= 1 << (order % 64);
                    word &= word - 1;
                }
            }
        }
    }

    fn replace(&self, row: usize, layer: &[u64]) {
        let occupied = layer.iter().any(|&word| word != 0);
        self.occupied[row].store(occupied, Relaxed);
        if occupied {
            self.rows[row].iter().zip(layer).for_each(|(slot, &word)| slot.store(word, Relaxed));
        }
    }
}

/// Drops from `layer` what was seen before, marks the rest as seen, and counts it.
fn keep_unseen(layer: &mut [u64], seen: &mut [u64]) -> usize {
    let keep = |(word, seen): (&mut u64, &mut u64)| {
        *word &= !*seen;
        *seen |= *word;
        word.count_ones() as usize
    };
    layer.iter_mut().zip(seen).map(keep).sum()
}

fn set_bits(bits: &mut [u8], layer: &[u64]) {
    for (bytes, word) in bits.as_chunks_mut().0.iter_mut().zip(layer) {
        *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
    }
}
