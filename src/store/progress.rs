//! The progress of long work, and its cancellation.

use crate::{Error, Result};

/// Is told how much of some long work is done, from 0 to 1, and cancels by returning false.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> bool;

pub fn report(progress: Progress, done: f64) -> Result<()> {
    if progress(done) { Ok(()) } else { Err(Error::Cancelled) }
}

/// Reports on every so many of `total` items.
pub fn report_item(progress: Progress, index: usize, total: usize) -> Result<()> {
    if !index.is_multiple_of(256) {
        return Ok(());
    }
    report(progress, index as f64 / total.max(index + 1) as f64)
}

/// The progress of one step, which takes the work as a whole from `start` to `end`.
pub fn step(progress: Progress, start: f64, end: f64) -> impl FnMut(f64) -> bool {
    move |done| progress(start + done * (end - start))
}
