//! Starting, continuing and naming sessions. If a change fails, the player is told why.

use chrono::NaiveDate;
use store::SessionId;

use super::sources::Sources;

/// Returns whether the session has started.
pub async fn start(sources: &Sources, today: NaiveDate) -> bool {
    let result = sources.history.write(move |store| store.start_session(today)).await;
    if sources.messages.or_report(result).is_none() {
        return false;
    }
    sources.messages.toast(&tr!("New session started"));
    true
}

/// Makes new solves join an earlier session.
pub async fn resume(sources: &Sources, id: SessionId) {
    let result = sources.history.write(move |store| store.resume_session(id)).await;
    sources.messages.or_report(result);
}

pub async fn rename(sources: &Sources, id: SessionId, name: String) {
    let result = sources.history.write(move |store| store.rename_session(id, &name)).await;
    sources.messages.or_report(result);
}
