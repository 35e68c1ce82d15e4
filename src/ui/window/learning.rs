//! Opens the course and the drills over the main pages.

use adw::subclass::prelude::*;
use gtk::prelude::*;
use gtk::{gio, glib};

use super::Window;
use crate::model::learn::drill::Drill;
use crate::ui::actions::Action;
use crate::ui::pages::drill::DrillPage;
use crate::ui::pages::replay::ReplayPage;

impl Window {
    pub(super) fn install_learning(&self) {
        Action::Lesson.install(self, |window| window.open_drill(Drill::start_course));
        Action::WatchOptimum.install(self, Self::watch_optimum);

        let drill = gio::ActionEntry::builder("drill")
            .parameter_type(Some(glib::VariantTy::STRING))
            .activate(|window: &Self, _, stage| {
                let stage = stage.and_then(glib::Variant::str).unwrap_or_default();
                let size = window.model().filter.category().size;
                window.open_drill(|drill| drill.start_stage(stage, size));
            });
        self.add_action_entries([drill.build()]);
    }

    fn open_drill(&self, start: impl FnOnce(&Drill)) {
        let (drill, page) = self.imp().drill.get_or_init(|| {
            let drill = self.model().new_drill();
            let page = DrillPage::new(&drill, &self.model().preferences);
            (drill, page)
        });
        self.uncover();
        self.cover(page, page.header_bar());

        start(drill);
        page.fill_menu(drill);
        page.board().grab_focus();
    }

    fn watch_optimum(&self) {
        let Some((drill, _)) = self.imp().drill.get() else { return };
        let Some(optimum) = drill.optimum() else { return };
        let page = ReplayPage::of_moves(optimum, self.replay_models());
        self.cover(&page, page.header_bar());
        page.focus_first();
    }
}
