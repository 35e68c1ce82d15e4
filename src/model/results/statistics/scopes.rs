//! The sessions that statistics can cover, and the one that they do.

use std::collections::HashSet;

use engine::notation::excerpt;
use gtk::glib;
use store::{Scope, Session, SessionSeries, Store};

use crate::i18n;

/// A scope that the player can choose.
#[derive(Clone, Debug, PartialEq)]
pub struct ScopeChoice {
    pub scope: Scope,
    pub label: String,
    pub session: Option<Session>,
}

#[derive(Clone, Debug, Default, PartialEq, glib::Boxed)]
#[boxed_type(name = "QuinzeScopes")]
pub struct Scopes {
    /// This session, all time, and then the category's other sessions from the newest.
    pub choices: Vec<ScopeChoice>,
    pub selected: usize,
    /// It is false for a player who has never had a second session, and needs no choice.
    pub is_worth_choosing: bool,
}

impl Scopes {
    /// `played` holds the category's attempts. Unless the player has `chosen` a scope that is still
    /// on offer, it is this session, or all time if only that has something to show.
    pub fn read(
        store: &Store,
        played: &[SessionSeries],
        chosen: Option<Scope>,
    ) -> store::Result<Self> {
        let all = store.sessions()?;
        let current_id = store.current_session()?;
        let current = all.iter().find(|session| Some(session.id) == current_id);
        let played_in: HashSet<_> = played.iter().map(|each| each.session).collect();

        let all_time = ScopeChoice { scope: Scope::AllTime, label: tr!("All Time"), session: None };
        let mut choices = vec![current_choice(current), all_time];
        for (index, session) in all.iter().enumerate().rev() {
            if Some(session.id) != current_id && played_in.contains(&Some(session.id)) {
                choices.push(earlier_choice(session, index + 1));
            }
        }

        let has_current = current_id.is_some() && played_in.contains(&current_id);
        let usual =
            if has_current || played.is_empty() { Scope::CurrentSession } else { Scope::AllTime };
        let position_of = |scope| choices.iter().position(|choice| choice.scope == scope);
        let selected = chosen.and_then(position_of).or(position_of(usual)).unwrap_or(0);

        let is_named = current.is_some_and(|session| session.name.is_some());
        let is_worth_choosing = is_named || all.len() > 1 || played_in.contains(&None);
        Ok(Self { choices, selected, is_worth_choosing })
    }

    pub fn scope(&self) -> Scope {
        match self.choices.get(self.selected) {
            Some(choice) => choice.scope,
            None => Scope::CurrentSession,
        }
    }

    /// The session that the selected scope stands for.
    pub fn session(&self) -> Option<&Session> {
        self.choices.get(self.selected)?.session.as_ref()
    }

    pub fn labels(&self) -> Vec<String> {
        self.choices.iter().map(|choice| choice.label.clone()).collect()
    }
}

fn current_choice(session: Option<&Session>) -> ScopeChoice {
    let label = match session.and_then(|session| session.name.as_deref()) {
        Some(name) => tr!("This Session: {name}", name = excerpt(name)),
        None => tr!("This Session"),
    };
    ScopeChoice { scope: Scope::CurrentSession, label, session: session.cloned() }
}

fn earlier_choice(session: &Session, number: usize) -> ScopeChoice {
    let mut label = match &session.name {
        Some(name) => excerpt(name),
        None => tr!("Session {number}", number = number),
    };
    if let Some(day) = session.started {
        label = format!("{label} · {}", i18n::date(day));
    }
    ScopeChoice { scope: Scope::Session(session.id), label, session: Some(session.clone()) }
}
