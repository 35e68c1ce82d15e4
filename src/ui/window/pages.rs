//! Switching between the three pages, and the focus view.

use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, clone};

use super::Window;
use crate::model::AppModel;
use crate::model::records::{Deletions, Records};
use crate::model::statistics::Statistics;
use crate::ui::actions::Action;
use crate::ui::pages::records::RecordsPage;
use crate::ui::pages::statistics::StatisticsPage;

const SHRINKING_TIME: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Game,
    Records,
    Statistics,
}

impl Page {
    /// As in the template.
    fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Records => "records",
            Self::Statistics => "statistics",
        }
    }
}

impl Window {
    pub fn show_page(&self, page: Page) {
        self.imp().pages.set_visible_child_name(page.name());
    }

    pub(super) fn set_up_pages(&self) {
        let imp = self.imp();
        imp.pages.connect_visible_child_notify(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| window.page_changed()
        ));
        Action::GamePage.install(self, |window| window.show_page(Page::Game));
        Action::RecordsPage.install(self, |window| window.show_page(Page::Records));
        let statistics =
            Action::StatisticsPage.install(self, |window| window.show_page(Page::Statistics));
        let preferences = &self.model().preferences;
        preferences.bind("statistics", &statistics, "enabled").get().build();
        preferences.bind("statistics", &*imp.statistics_page, "visible").get().build();

        Action::FocusView
            .install(self, |window| window.set_focus_view(!window.game_page().focus_view()));
        self.connect_fullscreened_notify(|window| {
            if !window.is_fullscreen() {
                window.set_focus_view(false);
                window.withhold_menu_key();
            }
        });
        self.game_page().focus_board();
    }

    fn build_page(&self, page: Page) {
        let holder = self.imp().pages.child_by_name(page.name()).and_downcast::<adw::Bin>();
        if let Some(holder) = holder.filter(|holder| holder.child().is_none()) {
            let AppModel { history, filter, preferences, messages, .. } = self.model();
            let child: gtk::Widget = if page == Page::Records {
                let records = Records::new(history, filter, preferences);
                RecordsPage::new(&records, Deletions::new(history, messages)).upcast()
            } else {
                StatisticsPage::new(&Statistics::new(history, filter, preferences, messages))
                    .upcast()
            };
            holder.set_child(Some(&child));
        }
    }

    fn page_changed(&self) {
        let pages = &self.imp().pages;
        let is_shown = |page: &Page| pages.visible_child_name().as_deref() == Some(page.name());
        let Some(page) = [Page::Records, Page::Statistics].into_iter().find(is_shown) else {
            return self.game_page().focus_board();
        };
        self.pause();
        self.set_focus_view(false);
        self.build_page(page);
        // Unless the player is on the view switcher, the focus has just lost its place.
        let focus = GtkWindowExt::focus(self).filter(|focus| focus.is_mapped());
        if focus.and_then(|focus| focus.ancestor(adw::ViewSwitcher::static_type())).is_none()
            && let Some(shown) = pages.visible_child().filter(|shown| shown.focus_child().is_none())
        {
            shown.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn set_focus_view(&self, on: bool) {
        let imp = self.imp();
        if on == imp.game_page.focus_view() {
            return;
        }
        imp.game_page.set_focus_view(on);
        imp.header_bar.set_visible(!on);
        imp.switcher_bar.set_visible(!on);
        if on {
            self.show_page(Page::Game);
            self.game_page().focus_board();
            self.fullscreen();
        } else {
            self.unfullscreen();
            self.withhold_menu_key();
        }
    }

    /// On X11 the window moves before it shrinks. Meanwhile the menu button is off the screen, and
    /// F10 would raise a critical in GTK.
    fn withhold_menu_key(&self) {
        let button = self.imp().menu_button.get();
        button.set_primary(false);
        self.imp().shrinking.start(async move {
            glib::timeout_future_with_priority(glib::Priority::LOW, SHRINKING_TIME).await;
            button.set_primary(true);
        });
    }
}
