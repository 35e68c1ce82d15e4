//! Opens the courses, the drills and their lists over the main pages.

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Setup;
use gtk::{gio, glib};

use super::Window;
use crate::model::learn::Request;
use crate::ui::actions::Action;
use crate::ui::pages::learn;
use crate::ui::pages::practice::PracticePage;
use crate::ui::widgets::cover;

impl Window {
    pub(super) fn install_learning(&self) {
        Action::HowToPlay.install(self, |window| {
            let model = window.model();
            window.open_list(&learn::how_to_play_page(&model.registry, &model.preferences));
        });
        Action::Drills.install(self, |window| {
            let model = window.model();
            window.open_list(&learn::drills_page(&model.history, model.filter.category().size));
        });
        Action::Lesson.install(self, |window| window.open_practice(Request::Course));
        Action::PlayAfterCourse
            .install(self, |window| window.model().current.deal(Setup::default()));

        let practice = gio::ActionEntry::builder("practice")
            .parameter_type(Some(glib::VariantTy::STRING))
            .activate(|window: &Self, _, parameter| {
                let Some(parameter) = parameter else { return };
                if let Some(request) = Request::from_variant(parameter, &window.model().registry) {
                    window.open_practice(request);
                }
            });
        self.add_action_entries([practice.build()]);
    }

    fn open_list(&self, page: &adw::PreferencesPage) {
        self.uncover();
        self.cover(page, &cover::header_bar(&adw::WindowTitle::new(&page.title(), "")));
        if page.focus_child().is_none() {
            page.child_focus(gtk::DirectionType::TabForward);
        }
    }

    /// The page that asked stays underneath, so that Back leads to it.
    fn open_practice(&self, request: Request) {
        // There is only one such page, because its board listens to the whole window.
        let page = self.imp().practice_page.get_or_init(|| {
            PracticePage::new(&self.model().new_practice(), &self.model().preferences)
        });
        if page.parent().is_some() {
            self.uncover();
        }

        self.cover(page, page.header_bar());
        page.practice().open(request);
    }
}
