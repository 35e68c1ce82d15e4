//! The three main pages: Game, Records and Statistics.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, clone};

use super::Window;
use crate::model::results::advice::Adviser;
use crate::model::results::bests::Bests;
use crate::model::results::deletions::Deletions;
use crate::model::results::records::Records;
use crate::model::results::scoreboard::Scoreboard;
use crate::model::results::sessions;
use crate::model::results::statistics::Statistics;
use crate::model::{AppModel, key};
use crate::ui::actions::Action;
use crate::ui::announce;
use crate::ui::pages::records::{self, RecordsPage};
use crate::ui::pages::statistics::StatisticsPage;

const GAME: &str = "game";
const RECORDS: &str = "records";
const STATISTICS: &str = "statistics";

impl Window {
    pub(super) fn install_pages(&self) {
        let imp = self.imp();
        let AppModel { current, filter, preferences, .. } = self.model();

        Action::GamePage.install(self, |window| window.show_page(GAME));
        Action::RecordsPage.install(self, |window| window.show_page(RECORDS));
        Action::NewSession.install(self, Self::start_session);
        let statistics =
            Action::StatisticsPage.install(self, |window| window.show_page(STATISTICS));
        preferences.bind(key::STATISTICS, &statistics, "enabled").get().build();
        preferences.bind(key::STATISTICS, &*imp.statistics_page, "visible").get().build();

        let filter = filter.clone();
        current.game().connect_started(move |game| filter.set_category(game.setup().category()));
        current.connect_requested(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.show_game()
        ));
        imp.pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.page_changed()
        ));
        self.page_changed();
    }

    /// Brings the board to the front, and gives it the keys.
    pub(super) fn show_game(&self) {
        self.show_page(GAME);
        self.game_page().board().grab_focus();
    }

    pub(super) fn is_on_game_page(&self) -> bool {
        self.imp().pages.visible_child_name().is_some_and(|name| name == GAME)
    }

    fn show_page(&self, name: &str) {
        self.uncover();
        self.imp().pages.set_visible_child_name(name);
    }

    /// Each page is built on its first visit, so that start-up pays only for the game.
    fn build_page(&self, name: &str) -> gtk::Widget {
        match name {
            RECORDS => self.build_records().upcast(),
            STATISTICS => self.build_statistics().upcast(),
            _ => self.game_page().clone().upcast(),
        }
    }

    fn build_records(&self) -> RecordsPage {
        let sources = &self.model().sources;
        RecordsPage::new(records::Models {
            bests: Bests::new(sources),
            records: Records::new(sources),
            averages: Scoreboard::of_all_time(sources),
            deletions: Deletions::new(sources),
        })
    }

    fn build_statistics(&self) -> StatisticsPage {
        let AppModel { sources, session, solver, .. } = self.model();
        let adviser = Adviser::new(sources, solver.clone());
        StatisticsPage::new(&Statistics::new(sources), &adviser, session, &Deletions::new(sources))
    }

    fn start_session(&self) {
        let sources = self.model().sources.clone();
        let today = self.model().current.today();
        glib::spawn_future_local(async move { sessions::start(&sources, today).await });
    }

    fn page_changed(&self) {
        let pages = &self.imp().pages;
        let Some(name) = pages.visible_child_name() else { return };
        let Some(holder) = pages.visible_child().and_downcast::<adw::Bin>() else { return };
        if holder.child().is_none() {
            holder.set_child(Some(&self.build_page(&name)));
        }

        self.report_covers();
        self.model().filter.set_held(name == GAME);
        if name == GAME {
            // The other pages open on the game's category, and then keep the player's choice.
            self.model().filter.set_category(self.game().setup().category());
            self.game_page().board().grab_focus();
            return;
        }

        if let Some(records) = holder.child().and_downcast::<RecordsPage>() {
            records.show_bests();
        }
        self.leave_focus_view();
        if self.is_focus_on_switcher() {
            return;
        }

        // The focus was on the page that has just gone.
        if holder.focus_child().is_none() {
            holder.child_focus(gtk::DirectionType::TabForward);
        }
        announce::say(self, &pages.page(&holder).title().unwrap_or_default());
    }

    fn is_focus_on_switcher(&self) -> bool {
        let Some(focus) = GtkWindowExt::focus(self) else { return false };
        focus.is_mapped() && focus.ancestor(adw::ViewSwitcher::static_type()).is_some()
    }
}
