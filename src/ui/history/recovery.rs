//! Offers the last automatic backup when the history was damaged or has vanished.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib::{self, clone};

use super::import;
use crate::i18n;
use crate::ui::dialogs::question::{Answer, Question};
use crate::ui::window::Window;

pub fn install(window: &Window) {
    let is_asking = Rc::new(Cell::new(false));
    window.model().history.connect_lost(clone!(
        #[weak]
        window,
        move |fate| {
            if !is_asking.replace(true) {
                glib::spawn_future_local(clone!(
                    #[strong]
                    is_asking,
                    async move {
                        offer_backup(&window, fate).await;
                        is_asking.set(false);
                    }
                ));
            }
        }
    ));
}

/// `fate` tells what became of the old history.
async fn offer_backup(window: &Window, fate: Option<String>) {
    let (history, heading) = (&window.model().history, tr!("The History Could Not Be Read"));
    let Ok(Some(backup)) = history.read(|store| store.offered_backup()).await else {
        return fate.iter().for_each(|fate| window.alert(&heading, fate));
    };
    window.until_active().await;
    let offer = tr!("Restore the automatic backup of {date}?", date = i18n::date(backup.day));
    let body = fate.into_iter().chain([offer]).collect::<Vec<_>>().join("\n\n");
    let question = Question::new(window, &heading, &body, &tr!("Not Now"));
    match question.discard(&tr!("Start Afresh")).suggest(&tr!("Restore")).answer().await {
        Answer::Yes => import::import(window, backup.path).await,
        Answer::Never => drop(history.write(|store| store.decline_backup())),
        Answer::No => {}
    }
}
