//! Statistics that have been worked out, some of them ahead of being asked for.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use engine::Category;
use engine::average::Trim;
use gtk::glib;
use gtk::subclass::prelude::ObjectSubclassIsExt;
use store::Scope;

use super::History;
use super::statistics::Statistics;

const CAPACITY: usize = 16;
/// With fewer solves, a category's statistics take no time that anyone would notice.
const LARGE_CATEGORY: u32 = 10_000;
/// What was asked for is drawn before guesswork takes a core.
const HEAD_START: Duration = Duration::from_millis(100);

/// All that statistics depend on; the last is the history's revision.
type Inputs = (Category, Scope, Trim, u64);

/// The newest first. They are small, however many solves they took.
#[derive(Default)]
pub struct Memo(RefCell<VecDeque<(Inputs, Statistics)>>);

impl History {
    /// Remembered until the history changes.
    pub async fn statistics(
        &self,
        category: Category,
        scope: Scope,
        trim: Trim,
    ) -> store::Result<Statistics> {
        let (memo, inputs) = (&self.imp().memo.0, (category, scope, trim, self.revision()));
        if let Some((_, known)) = memo.borrow().iter().find(|(other, _)| *other == inputs) {
            return Ok(known.clone());
        }
        let found = self.read(move |store| Statistics::of(store, category, scope, trim)).await?;
        memo.borrow_mut().truncate(CAPACITY - 1);
        memo.borrow_mut().push_front((inputs, found.clone()));
        Ok(found)
    }

    /// Works out the statistics of the large categories, for `scope` and for all time.
    pub async fn anticipate_statistics(self, scope: Scope, trim: Trim) {
        glib::timeout_future_with_priority(glib::Priority::LOW, HEAD_START).await;
        let registry = self.registry();
        let fullest = self.read(move |store| store.categories(&registry)).await;
        let large = fullest.into_iter().flatten().filter(|&(_, count)| count >= LARGE_CATEGORY);
        for (category, _) in large.take(CAPACITY / 4) {
            for scope in [scope, Scope::AllTime] {
                _ = self.statistics(category, scope, trim).await;
            }
        }
    }
}
