//! The sessions that statistics can cover.

use engine::notation::excerpt;
use store::{Scope, Session, Store};

use crate::i18n;

/// A scope that the player can choose.
#[derive(Clone, Debug, PartialEq)]
pub struct ScopeChoice {
    pub scope: Scope,
    pub label: String,
    pub session: Option<Session>,
}

/// Lists this session, all time, and then the other sessions from the newest.
pub fn choices(current: Option<Session>, all: Vec<Session>) -> Vec<ScopeChoice> {
    let label = match current.as_ref().and_then(|session| session.name.as_deref()) {
        Some(name) => tr!("This Session: {name}", name = excerpt(name)),
        None => tr!("This Session"),
    };
    let mut choices = vec![
        ScopeChoice { scope: Scope::CurrentSession, label, session: current.clone() },
        ScopeChoice { scope: Scope::AllTime, label: tr!("All Time"), session: None },
    ];
    let others = all.into_iter().enumerate().filter(|(_, other)| Some(other) != current.as_ref());
    for (index, session) in others.rev() {
        let name = session.name.as_deref().map(excerpt);
        let mut label = name.unwrap_or_else(|| tr!("Session {number}", number = index + 1));
        if let Some(day) = session.started {
            label = format!("{label} · {}", i18n::date(day));
        }
        choices.push(ScopeChoice {
            scope: Scope::Session(session.id),
            label,
            session: Some(session),
        });
    }
    choices
}

pub fn read_choices(store: &Store) -> store::Result<Vec<ScopeChoice>> {
    let (all, current) = (store.sessions()?, store.current_session()?);
    Ok(choices(all.iter().find(|session| Some(session.id) == current).cloned(), all))
}
