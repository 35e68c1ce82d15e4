//! Choosing, starting, renaming and continuing sessions.

use std::cell::RefCell;

use adw::prelude::*;
use engine::notation::excerpt;
use gtk::glib;
use store::{Scope, Session, SessionId, Store};

use super::StatisticsPage;
use crate::history_files::today;
use crate::i18n;
use crate::ui::dialogs::question::Question;
use crate::ui::history::report_failure;
use crate::ui::widgets::choice;

#[derive(Clone, PartialEq)]
struct Offer {
    scope: Scope,
    label: String,
    session: Option<Session>,
}

/// This session, all time, and then the other sessions from the newest.
pub struct ScopeChoice {
    choice: gtk::DropDown,
    offers: RefCell<Vec<Offer>>,
    on_choice: glib::SignalHandlerId,
}

impl ScopeChoice {
    pub fn new(on_choice: impl Fn() + 'static) -> Self {
        let choice = choice::elastic(&tr!("Session"), []);
        let on_choice = choice.connect_selected_notify(move |_| on_choice());
        let scopes = Self { choice, offers: RefCell::default(), on_choice };
        scopes.offer(&[], None);
        scopes
    }

    pub fn widget(&self) -> &gtk::DropDown {
        &self.choice
    }

    fn chosen(&self) -> Option<Offer> {
        self.offers.borrow().get(self.choice.selected() as usize).cloned()
    }

    pub fn scope(&self) -> Scope {
        self.chosen().map(|offer| offer.scope).unwrap_or_default()
    }

    /// A session that is not on offer gives way to the current one.
    pub fn choose(&self, scope: Scope) {
        let position = self.offers.borrow().iter().position(|offer| offer.scope == scope);
        self.choice.set_selected(position.unwrap_or(0) as u32);
    }

    pub fn offer(&self, sessions: &[Session], current: Option<SessionId>) {
        let (scope, offers) = (self.scope(), offers(sessions, current));
        if offers == *self.offers.borrow() {
            return;
        }
        let labels: gtk::StringList = offers.iter().map(|offer| offer.label.clone()).collect();
        self.offers.replace(offers);
        self.choice.block_signal(&self.on_choice);
        self.choice.set_model(Some(&labels));
        self.choose(scope);
        self.choice.unblock_signal(&self.on_choice);
        if self.scope() != scope {
            self.choice.notify("selected");
        }
    }
}

fn offers(sessions: &[Session], current: Option<SessionId>) -> Vec<Offer> {
    let this = sessions.iter().find(|session| Some(session.id) == current).cloned();
    let label = match this.as_ref().and_then(|session| session.name.as_deref()) {
        Some(name) => tr!("This Session: {name}", name = excerpt(name)),
        None => tr!("This Session"),
    };
    let others = sessions.iter().enumerate().rev().filter(|(_, other)| Some(other.id) != current);
    let others = others.map(|(index, session)| {
        let name = session.name.as_deref().map(excerpt);
        let name = name.unwrap_or_else(|| tr!("Session {number}", number = index + 1));
        let parts: Vec<String> =
            [name].into_iter().chain(session.started.map(i18n::date)).collect();
        Offer {
            scope: Scope::Session(session.id),
            label: parts.join(" · "),
            session: Some(session.clone()),
        }
    });
    let first = [
        Offer { scope: Scope::CurrentSession, label, session: this },
        Offer { scope: Scope::AllTime, label: tr!("All Time"), session: None },
    ];
    first.into_iter().chain(others).collect()
}

impl StatisticsPage {
    pub(super) fn enable_session_actions(&self) {
        let Some(Offer { scope, session, .. }) = self.scopes().and_then(ScopeChoice::chosen) else {
            return;
        };
        self.action_set_enabled("statistics.rename-session", session.is_some());
        self.action_set_enabled("statistics.resume-session", matches!(scope, Scope::Session(_)));
    }

    pub(super) async fn new_session(&self) -> Option<()> {
        self.change(|store| store.start_session(today()).map(drop)).await?;
        self.scopes()?.choose(Scope::CurrentSession);
        self.window().map(|window| window.toast(&tr!("New session started")))
    }

    pub(super) async fn resume_session(&self) -> Option<()> {
        let id = self.scopes()?.chosen()?.session?.id;
        self.change(move |store| store.resume_session(id)).await
    }

    pub(super) async fn rename_session(&self) -> Option<()> {
        let Session { id, name, .. } = self.scopes()?.chosen()?.session?;
        let entry = gtk::Entry::builder()
            .text(name.unwrap_or_default())
            .max_length(100)
            .activates_default(true)
            .build();
        entry.update_property(&[gtk::accessible::Property::Label(&tr!("Name"))]);
        entry.connect_map(|entry| _ = entry.grab_focus());
        let question = Question::new(&self.window()?, &tr!("Rename Session"), "", &tr!("Cancel"));
        let name =
            question.suggest(&tr!("Rename")).with(&entry).ask().await.then(|| entry.text())?;
        self.change(move |store| store.rename_session(id, &name)).await
    }

    async fn change(
        &self,
        change: impl FnOnce(&mut Store) -> store::Result<()> + Send + 'static,
    ) -> Option<()> {
        let window = self.window()?;
        window
            .model()
            .history
            .write(change)
            .await
            .inspect_err(|error| report_failure(&window, error))
            .ok()
    }
}
