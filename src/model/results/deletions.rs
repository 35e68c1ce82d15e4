//! Deleting solves, one at a time or a whole session or category, with Undo.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use gtk::glib;
use store::{Deleted, Group, SolveId};

use super::sources::Sources;
use crate::i18n;
use crate::model::history::files;
use crate::model::support::messages::{Offer, Post};

const OFFER_SECONDS: u32 = 10;

/// What Undo brings back.
#[derive(Default)]
enum Deletion {
    #[default]
    Nothing,
    Solves(Vec<Deleted>),
    /// A cleared group is too large to hold in memory, so its copy on the disk is imported.
    Group(PathBuf),
}

#[derive(Default)]
struct Latest {
    deletion: Deletion,
    /// The toast that offers Undo. It may have gone, and Undo still works.
    offer: Weak<Offer>,
}

/// Clones share what Undo brings back.
#[derive(Clone)]
pub struct Deletions {
    sources: Sources,
    latest: Rc<RefCell<Latest>>,
}

impl Deletions {
    pub fn new(sources: &Sources) -> Self {
        Self { sources: sources.clone(), latest: Rc::default() }
    }

    /// One offer stands for all solves that are deleted while it shows.
    pub async fn delete(self, id: SolveId) {
        let result = self.sources.history.write(move |store| store.delete(id)).await;
        let Some(Some(deleted)) = self.sources.messages.or_report(result) else { return };

        let is_offered = self.latest.borrow().offer.upgrade().is_some();
        let mut solves = match self.take_latest() {
            Deletion::Solves(earlier) if is_offered => earlier,
            _ => Vec::new(),
        };
        solves.push(deleted);
        let count = solves.len();
        let text = ntr!("{n} solve deleted", "{n} solves deleted", count, n = i18n::count(count));
        self.offer_undo(text, Deletion::Solves(solves));
    }

    /// How many solves [`Deletions::clear`] would delete.
    pub async fn size_of(&self, group: Group) -> Option<usize> {
        let result = self.sources.history.read(move |store| store.size_of_group(group)).await;
        self.sources.messages.or_report(result)
    }

    pub async fn clear(self, group: Group) {
        let result = self.sources.history.transfers().clear(group).await;
        let Some(cleared) = self.sources.messages.or_report(result) else { return };

        self.take_latest();
        if let Some(copy) = cleared.copy {
            // The count includes unfinished and practice games, which the pages do not call solves.
            let count = cleared.count;
            let text = ntr!("{n} game deleted", "{n} games deleted", count, n = i18n::count(count));
            self.offer_undo(text, Deletion::Group(copy));
        }
    }

    pub async fn undo(self) {
        let result = match self.take_latest() {
            Deletion::Nothing => Ok(()),
            Deletion::Solves(solves) => self.restore(solves).await,
            Deletion::Group(copy) => self.import(copy).await,
        };
        self.sources.messages.or_report(result);
    }

    async fn restore(&self, solves: Vec<Deleted>) -> store::Result<()> {
        let history = &self.sources.history;
        history.write(move |store| solves.iter().try_for_each(|solve| store.restore(solve))).await
    }

    async fn import(&self, copy: PathBuf) -> store::Result<()> {
        let transfers = self.sources.history.transfers();
        let input = transfers.load_file(copy).await?;
        let batch = transfers.read_file(input, files::read_options()).await?;
        transfers.import(batch).await?;
        Ok(())
    }

    /// Takes the latest deletion, and withdraws the offer to undo it.
    fn take_latest(&self) -> Deletion {
        let latest = self.latest.take();
        if let Some(offer) = latest.offer.upgrade() {
            self.sources.messages.post(Post::Withdraw(offer));
        }
        latest.deletion
    }

    fn offer_undo(&self, text: String, deletion: Deletion) {
        let deletions = self.clone();
        let offer = Rc::new(Offer {
            text,
            button: tr!("Undo"),
            seconds: OFFER_SECONDS,
            accept: Box::new(move || {
                glib::spawn_future_local(deletions.clone().undo());
            }),
        });
        self.latest.replace(Latest { deletion, offer: Rc::downgrade(&offer) });
        self.sources.messages.post(Post::Offer(offer));
    }
}

#[cfg(test)]
mod tests {
    use engine::{Category, Size, Solve};
    use store::Scope;

    use super::*;
    use crate::model::support::testing::run;

    /// Adds solves of so many seconds, and returns the ids of all in the session.
    async fn play(sources: &Sources, seconds: &[u64]) -> Vec<SolveId> {
        let solve = |seconds: &u64| Solve { time: seconds * 1000, ..Solve::default() };
        sources.history.add_solves(seconds.iter().map(solve)).await;
        let session =
            |store: &store::Store| store.series(Category::default(), Scope::CurrentSession);
        sources.history.read(session).await.unwrap().ids
    }

    /// The seconds of each 4×4 solve, session by session.
    async fn stored(sources: &Sources) -> Vec<Vec<u64>> {
        let read = sources.history.read(|store| store.series_by_session(Category::default()));
        let seconds = |session: &store::SessionSeries| {
            session.series.samples.iter().map(|sample| sample.time / 1000).collect()
        };
        read.await.unwrap().iter().map(seconds).collect()
    }

    #[test]
    fn one_offer_brings_back_all_that_was_deleted_while_it_showed() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            let ids = play(&sources, &[1, 2, 3]).await;
            let deletions = Deletions::new(&sources);
            deletions.clone().delete(ids[0]).await;
            deletions.clone().delete(ids[1]).await;
            assert_eq!(stored(&sources).await, [[3]]);

            let posts = sources.messages.take();
            let [Post::Offer(_), Post::Withdraw(_), Post::Offer(offer)] = &posts[..] else {
                panic!("the second offer should replace the first");
            };
            assert_eq!(offer.text, "2 solves deleted");
            deletions.undo().await;
            assert_eq!(stored(&sources).await, [[1, 2, 3]]);
        });
    }

    #[test]
    fn undo_outlasts_its_offer_but_reaches_no_further_back() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            let deletions = Deletions::new(&sources);
            for id in play(&sources, &[1, 2]).await {
                deletions.clone().delete(id).await;
                drop(sources.messages.take());
            }
            deletions.undo().await;
            assert_eq!(stored(&sources).await, [[2]]);
        });
    }

    #[test]
    fn a_cleared_session_or_category_comes_back_in_its_order() {
        run(async {
            let (sources, _folder) = Sources::temporary();
            let history = &sources.history;
            let small = Category { size: Size::clamped(3, 3), ..Category::default() };
            play(&sources, &[3, 1, 2]).await;
            let second = history.write(|store| store.start_session(Default::default())).await;
            play(&sources, &[5, 4]).await;
            history.add_solves([Solve { category: small, time: 7000, ..Solve::default() }]).await;
            let solve_count = async || history.read(|store| store.solve_count()).await.unwrap();

            let deletions = Deletions::new(&sources);
            let groups =
                [(Group::Session(second.unwrap()), 3), (Group::Category(Category::default()), 5)];
            for (group, size) in groups {
                assert_eq!(deletions.size_of(group).await, Some(size));
                deletions.clone().clear(group).await;
                assert_eq!(solve_count().await, 6 - size);

                deletions.clone().undo().await;
                assert_eq!(solve_count().await, 6);
                assert_eq!(stored(&sources).await, [vec![3, 1, 2], vec![5, 4]]);
            }
        });
    }
}
