//! Deleting solves, with Undo.

use adw::subclass::prelude::*;
use gtk::glib::{self, clone};
use store::{Deleted, SolveId};

use super::RecordsPage;
use crate::ui::history::report_failure;

/// One toast stands for all solves that were deleted while it showed.
pub struct Undo {
    toast: adw::Toast,
    solves: Vec<Deleted>,
}

impl RecordsPage {
    pub(super) async fn delete(self, id: SolveId) {
        let Some(window) = self.window() else { return };
        let deleted = match window.model().history.write(move |store| store.delete(id)).await {
            Ok(Some(deleted)) => deleted,
            Ok(None) => return,
            Err(error) => return report_failure(&window, &error),
        };
        let mut solves = self.take_deleted();
        solves.push(deleted);
        let toast = adw::Toast::builder()
            .title(ntr!("{n} solve deleted", "{n} solves deleted", solves.len()))
            .button_label(tr!("Undo"))
            .timeout(10)
            .build();
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.undo_deleting()
        ));
        // Later, because a click on Undo may dismiss the toast before it is handled.
        toast.connect_dismissed(clone!(
            #[weak(rename_to = page)]
            self,
            move |toast| {
                glib::idle_add_local_once(clone!(
                    #[strong]
                    toast,
                    move || {
                        page.imp().deleted.borrow_mut().take_if(|undo| undo.toast == toast);
                    }
                ));
            }
        ));
        self.imp().deleted.replace(Some(Undo { toast: toast.clone(), solves }));
        window.toasts().add(toast);
    }

    pub(super) fn undo_deleting(&self) {
        let (Some(window), solves @ [_, ..]) = (self.window(), &self.take_deleted()[..]) else {
            return;
        };
        let solves = solves.to_vec();
        let restored = (window.model().history)
            .write(move |store| solves.iter().try_for_each(|solve| store.restore(solve)));
        glib::spawn_future_local(async move {
            _ = restored.await.inspect_err(|error| report_failure(&window, error));
        });
    }

    fn take_deleted(&self) -> Vec<Deleted> {
        let Some(Undo { toast, solves }) = self.imp().deleted.take() else {
            return Vec::new();
        };
        self.window().inspect(|window| window.toasts().withdraw(&toast));
        solves
    }
}
