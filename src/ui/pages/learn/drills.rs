//! Techniques and Drills: the second course, with how each drill has gone lately.

use adw::prelude::*;
use engine::Size;
use gtk::glib::{self, clone};

use super::rows;
use crate::i18n;
use crate::model::history::History;
use crate::model::learn::second_course::{drills, techniques};
use crate::model::learn::{Request, progress_of};

/// The drills are on a board of `size`.
pub fn drills_page(history: &History, size: Size) -> adw::PreferencesPage {
    let page = rows::page(&tr!("Techniques and Drills"));

    let size = drills::suitable_size(size);
    let group = rows::group(
        &tr!("Drills on a {size}", size = i18n::size(size)),
        &tr!(
            "Most moves are lost in the basic steps, so start here. Each position has a par: the fewest moves that can do it."
        ),
    );
    for (name, step) in drills::all(size) {
        let row = rows::practice_row(&name, &step.task(), &Request::Drill(step.clone()));
        show_progress(&row, step.id(), history);
        group.add(&row);
    }
    page.add(&group);

    let group = rows::group(
        &tr!("Techniques"),
        &tr!(
            "Once you are close to par, these save more moves. Each shows the old way and the new, and goes on as a drill."
        ),
    );
    for technique in &techniques::TECHNIQUES {
        let request = Request::Topic(technique.id.to_owned());
        let row = rows::practice_row(&technique.name(), &technique.summary(), &request);
        show_progress(&row, technique.drill_id(), history);
        group.add(&row);
    }
    page.add(&group);
    page
}

/// Each time the row comes into sight, the drill's progress takes the place of its subtitle.
fn show_progress(row: &adw::ActionRow, drill: String, history: &History) {
    let history = history.clone();
    row.connect_map(move |row| {
        let drill = drill.clone();
        let tries = history.read(move |store| store.drill_tries(&drill));
        glib::spawn_future_local(clone!(
            #[weak]
            row,
            async move {
                let today = chrono::Local::now().date_naive();
                if let Some(progress) = progress_of(&tries.await.unwrap_or_default(), today) {
                    rows::set_subtitle(&row, &progress);
                }
            }
        ));
    });
}
