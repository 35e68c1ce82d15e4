//! Keeps the Records and Statistics pages up to date, so that a visit finds them ready.

use std::rc::Rc;
use std::time::Duration;

use gtk::glib::{self, clone};
use gtk::prelude::*;

use crate::model::TaskSlot;
use crate::ui::window::Window;

/// A hidden page lets the one in view go first, and a burst of changes pass.
const HIDDEN_DELAY: Duration = Duration::from_millis(250);

/// Calls `reload` at once, and whenever the history, the filter or one of the preferences in
/// `keys` changes. `page` is inside its window by then.
pub fn keep_up_to_date<P: IsA<gtk::Widget>>(
    page: &P,
    window: &Window,
    keys: &'static [&'static str],
    reload: fn(&P),
) {
    let (weak_page, waiting) = (page.downgrade(), Rc::new(TaskSlot::default()));
    let on_change = move || match weak_page.upgrade() {
        Some(page) if page.is_mapped() => reload(&page),
        Some(page) if page.root().is_some() => waiting.start(async move {
            glib::timeout_future_with_priority(glib::Priority::LOW, HIDDEN_DELAY).await;
            reload(&page);
        }),
        _ => {}
    };
    let model = window.model();
    model.history.connect_changed(clone!(
        #[strong]
        on_change,
        move |_| on_change()
    ));
    model.history.filter().connect_changed(clone!(
        #[strong]
        on_change,
        move |_| on_change()
    ));
    model.preferences.watch_keys(keys, page, move |_, _| on_change());
    page.connect_root_notify(reload);
    page.connect_map(reload);
}
