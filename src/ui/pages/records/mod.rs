//! The Records page. It opens on the table of personal bests, from which a row leads to its ranking
//! and a cell to its solve or average.

mod bests_table;
mod bests_view;
mod ranking_view;
mod row;

use std::cell::OnceCell;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::Category;
use gtk::gio;
use gtk::glib::{self, clone};

use self::ranking_view::RankingView;
use crate::model::results::bests::{Bests, Opens};
use crate::model::results::deletions::Deletions;
use crate::model::results::records::Records;
use crate::model::results::scoreboard::{Pick, Scoreboard};
use crate::ui::widgets::results_page::{clamped, scrolled, when_loaded};
use crate::ui::widgets::{self, AverageView};

const BESTS: &str = "bests";
const RANKING: &str = "ranking";
const AVERAGE: &str = "average";

/// The models that the page shows.
pub struct Models {
    pub bests: Bests,
    pub records: Records,
    /// The best averages of all time.
    pub averages: Scoreboard,
    pub deletions: Deletions,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct RecordsPage {
        pub stack: gtk::Stack,
        pub models: OnceCell<Models>,
        pub average_view: OnceCell<Rc<AverageView>>,
        /// What had the focus in the table, and gets it again on the way back.
        pub table_focus: glib::WeakRef<gtk::Widget>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RecordsPage {
        const NAME: &str = "QuinzeRecordsPage";
        type Type = super::RecordsPage;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for RecordsPage {}
    impl WidgetImpl for RecordsPage {}
    impl BinImpl for RecordsPage {}
}

glib::wrapper! {
    pub struct RecordsPage(ObjectSubclass<imp::RecordsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl RecordsPage {
    pub fn new(models: Models) -> Self {
        let page: Self = glib::Object::new();
        page.add_css_class("results");
        let open = clone!(
            #[weak]
            page,
            move |category, opens| page.open(category, opens)
        );

        let stack = &page.imp().stack;
        stack.set_hhomogeneous(false);
        stack.set_vhomogeneous(false);
        stack.add_named(&bests_view::bests_view(&models.bests, Rc::new(open)), Some(BESTS));
        page.set_child(Some(stack));

        page.add_actions(&models.deletions);
        page.imp().models.get_or_init(|| models);
        page
    }

    /// Goes back to the table, which is where the page opens.
    pub fn show_bests(&self) {
        self.imp().stack.set_visible_child_name(BESTS);
    }

    fn add_actions(&self, deletions: &Deletions) {
        let actions = gio::SimpleActionGroup::new();
        let deletions = deletions.clone();
        widgets::add_action(&actions, "undo", self, move |_| deletions.clone().undo());

        let back = widgets::add_action(&actions, "back", self, async |page| page.go_back());
        let can_go_back =
            |_: &glib::Binding, name: Option<String>| Some(name.as_deref() != Some(BESTS));
        self.imp()
            .stack
            .bind_property("visible-child-name", &back, "enabled")
            .transform_to(can_go_back)
            .sync_create()
            .build();

        self.insert_action_group("records", Some(&actions));
        widgets::add_page_shortcut(self, "<Control>z", "records.undo");
        widgets::add_page_shortcut(self, "Escape|<Alt>Left", "records.back");
    }

    fn open(&self, category: Category, opens: Opens) {
        let Some(models) = self.imp().models.get() else { return };
        models.records.sources().filter.set_category(category);

        match opens {
            Opens::Replay(id) => {
                _ = self.activate_action("win.show-replay", Some(&id.0.to_variant()));
            }
            Opens::Ranking => {
                if self.imp().stack.child_by_name(RANKING).is_none() {
                    let view = RankingView::new(&models.records, &models.deletions);
                    self.imp().stack.add_named(&view, Some(RANKING));
                }
                self.go_to(RANKING);
            }
            Opens::Average { span } => {
                let pick = Pick { is_best: true, span, measure: category.mode.ranks_by() };
                self.average_view(&models.averages).open(Some(pick));
                self.go_to(AVERAGE);
            }
        }
    }

    /// The view is built when it is first opened.
    fn average_view(&self, averages: &Scoreboard) -> &AverageView {
        self.imp().average_view.get_or_init(|| {
            let view = AverageView::new(averages);
            view.back.set_action_name(Some("records.back"));
            view.root.add_css_class("scores");
            let content = when_loaded(&averages.updater(), &scrolled(&clamped(&view.root)));
            // Nothing in the view can take the focus until it has loaded.
            content.connect_visible_child_notify(|content| {
                if content.is_mapped() {
                    content.child_focus(gtk::DirectionType::TabForward);
                }
            });
            self.imp().stack.add_named(&content, Some(AVERAGE));
            view
        })
    }

    fn go_to(&self, name: &str) {
        let focus = self.root().and_then(|window| window.focus());
        self.imp().table_focus.set(focus.as_ref());
        self.imp().stack.set_visible_child_name(name);
        if let Some(view) = self.imp().stack.visible_child()
            && view.focus_child().is_none()
        {
            view.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn go_back(&self) {
        self.show_bests();
        if let Some(focus) = self.imp().table_focus.upgrade() {
            focus.grab_focus();
        }
    }
}
