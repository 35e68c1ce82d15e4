//! Says when the history was damaged or has vanished, and offers the last automatic backup.

use gtk::glib;
use store::Store;

use super::import::Import;
use crate::i18n;
use crate::ui::widgets::question::{Answer, Question, until_active};

pub fn install(import: &Import) {
    let messages = import.messages.clone();
    import.history.connect_backup_failed(move |sentence| messages.toast(&sentence));

    let (sender, losses) = async_channel::unbounded();
    import.history.connect_lost(move |fate| _ = sender.try_send(fate));

    let import = import.clone();
    glib::spawn_future_local(async move {
        while let Ok(fate) = losses.recv().await {
            offer_backup(&import, fate).await;
            // Each connection to the history reports the same loss, and one question is enough.
            while losses.try_recv().is_ok() {}
        }
    });
}

/// `fate` tells what became of the old history, unless it was lost before this start.
async fn offer_backup(import: &Import, fate: Option<String>) {
    let Import { parent, history, messages, .. } = import;
    let heading = tr!("The History Could Not Be Read");

    let Ok(Some(backup)) = history.read(Store::offered_backup).await else {
        if let Some(fate) = fate {
            messages.alert(&heading, &fate);
        }
        return;
    };

    let offer = tr!("Restore the automatic backup of {date}?", date = i18n::date(backup.day));
    let body = match fate {
        Some(fate) => format!("{fate}\n\n{offer}"),
        None => offer,
    };
    until_active(parent).await;
    let question = Question::new(parent, &heading, &body, &tr!("_Not Now"));
    match question.discard(&tr!("_Start Afresh")).suggest(&tr!("_Restore")).answer().await {
        Answer::Yes => import.path(backup.path).await,
        Answer::Never => {
            messages.or_report(history.write(Store::decline_backup).await);
        }
        Answer::No => {}
    }
}
