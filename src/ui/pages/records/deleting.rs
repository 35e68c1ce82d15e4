//! Deleting solves, with Undo.

use adw::subclass::prelude::*;
use gtk::glib::{self, clone};
use store::{Deleted, SolveId};

use super::RecordsPage;
use crate::ui::history::report_failure;

/// One toast stands for all solves that were deleted while it showed. Ctrl+Z outlasts it.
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
        let is_showing = (self.imp().deleted.borrow().as_ref())
            .is_some_and(|undo| window.toasts().holds(&undo.toast));
        let earlier = self.take_deleted();
        let mut solves = if is_showing { earlier } else { Vec::new() };
        solves.push(deleted);
        let toast = adw::Toast::builder()
            .title(ntr!("{n} solve deleted", "{n} solves deleted", solves.len()))
            .button_label(tr!("Undo"))
            .priority(adw::ToastPriority::High)
            .timeout(10)
            .build();
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.undo_deleting()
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
