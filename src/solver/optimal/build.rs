//! Fills a table by a breadth-first search from the goal, a row of bits at a time.
//!
//! Each row gathers its next layer from its neighbours' last one, so no two threads write to the
//! same place. Neighbours differ in parity: half of the rows are read while the others are
//! written, and one array holds both layers. No more need be remembered, as a move leads either
//! to the next layer or to the one before.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::layout::{Layout, Row, SORTED, orders};
use super::plan::Pattern;
use super::table::{STORED_BIT, Table};
use crate::Budget;
use crate::workers::Workers;

/// How many rows a thread takes at once: about a millisecond of work at most.
const BATCH: usize = 64;

pub fn entries(layout: &Layout, pattern: Pattern) -> usize {
    layout.rows(pattern.group).len() * orders(pattern.group)
}

/// Tells `reached` how many entries each layer adds. `None` if the budget ran out.
pub fn table(
    layout: &Layout,
    pattern: Pattern,
    workers: Workers,
    budget: &Budget,
    mut reached: impl FnMut(usize),
) -> Option<Table> {
    let mut table = Table::empty(layout, pattern);
    let rows = layout.rows(pattern.group);
    let row_bytes = table.row_bytes;
    let words = row_bytes / size_of::<u64>();
    let workers = if rows.len() > 4 * BATCH { workers } else { Workers::ONE };

    let mut layers = Vec::with_capacity(rows.len());
    for _ in rows {
        if budget.is_spent() {
            return None;
        }
        layers.push(Layer::empty(words));
    }
    let home_row = layout.row(pattern.group, pattern.gap_home);
    layers[home_row].advance(&mut [1 << SORTED]);
    reached(1);

    for distance in 1..=u8::MAX {
        let odd_rows_advance = layout.is_odd(pattern.group) != (distance % 2 == 1);
        let batches = Mutex::new(table.bits.chunks_mut(BATCH * row_bytes).enumerate());
        let next_batch = || {
            if budget.is_spent() {
                return None;
            }
            batches.lock().ok()?.next()
        };

        let added = AtomicUsize::new(0);
        workers.run(|| {
            let mut next = vec![0; words];
            let mut count = 0;
            while let Some((batch, bits)) = next_batch() {
                for (offset, bits) in bits.chunks_mut(row_bytes).enumerate() {
                    let row = batch * BATCH + offset;
                    if layout.is_odd(rows[row].covered) != odd_rows_advance {
                        continue;
                    }
                    gather(layout, &layers, rows[row], &mut next);
                    count += layers[row].advance(&mut next);
                    if distance & STORED_BIT != 0 {
                        set_bits(bits, &next);
                    }
                }
            }
            added.fetch_add(count, Relaxed);
        });

        if budget.is_spent() {
            return None;
        }
        match added.into_inner() {
            0 => break,
            count => reached(count),
        }
    }
    Some(table)
}

/// The orders that a row reached last, a bit for each.
struct Layer {
    words: Box<[AtomicU64]>,
    is_empty: AtomicBool,
}

impl Layer {
    fn empty(words: usize) -> Self {
        Self { words: (0..words).map(|_| 0.into()).collect(), is_empty: true.into() }
    }

    /// Replaces this layer by the orders in `next` that it does not hold, and returns their number.
    /// Only those are left in `next`.
    fn advance(&self, next: &mut [u64]) -> usize {
        if self.is_empty.load(Relaxed) && next.iter().all(|&word| word == 0) {
            return 0;
        }

        for (word, next) in self.words.iter().zip(&mut *next) {
            *next &= !word.load(Relaxed);
            word.store(*next, Relaxed);
        }
        let count = next.iter().map(|word| word.count_ones() as usize).sum();
        self.is_empty.store(count == 0, Relaxed);
        count
    }
}

/// Sets `next` to the orders of `row` that are one move from its neighbours' layers.
fn gather(layout: &Layout, layers: &[Layer], row: Row, next: &mut [u64]) {
    next.fill(0);
    for slide in layout.slides(row).filter(|slide| !layers[slide.row].is_empty.load(Relaxed)) {
        let words = layers[slide.row].words.iter().map(|word| word.load(Relaxed));
        if slide.shift.keeps_order() {
            for (target, word) in next.iter_mut().zip(words) {
                *target |= word;
            }
            continue;
        }

        // The move reorders the tiles, so each set bit is carried over by itself.
        for (orders, mut word) in layout.unshifted(slide.shift).chunks(64).zip(words) {
            while word != 0 {
                let order = usize::from(orders[word.trailing_zeros() as usize]);
                next[order / 64] |= 1 << (order % 64);
                word &= word - 1;
            }
        }
    }
}

fn set_bits(bits: &mut [u8], words: &[u64]) {
    for (bytes, word) in bits.as_chunks_mut().0.iter_mut().zip(words) {
        *bytes = (u64::from_le_bytes(*bytes) | word).to_le_bytes();
    }
}
