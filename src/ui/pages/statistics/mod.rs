//! The Statistics page: averages, bests, charts and splits, for a session or for all time.

mod chart;
mod charts;
mod sessions;
mod table;
mod tables;

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::average::Trim;
use engine::{Category, TimeFormat};
use gtk::gio;
use gtk::glib::{self, clone};
use store::Scope;
use store::export::Content;

use crate::i18n::translate;
use crate::model::TaskSlot;
use crate::model::history::Reloader;
use crate::model::history::statistics;
use crate::ui::history::{self, export, import, picker};
use crate::ui::widgets::{self, Pair};
use crate::ui::window::Window;

/// All that the figures depend on; the last is the history's revision.
type Inputs = (Category, Scope, Trim, TimeFormat, u64);

struct Parts {
    scopes: sessions::ScopeChoice,
    tables: tables::Tables,
    charts: charts::Charts,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "statistics_page.ui")]
    pub struct StatisticsPage {
        #[template_child]
        pub controls: TemplateChild<Pair>,
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub states: TemplateChild<gtk::Stack>,
        #[template_child]
        pub figures: TemplateChild<Pair>,
        #[template_child]
        pub tables: TemplateChild<gtk::Box>,
        #[template_child]
        pub charts: TemplateChild<gtk::Box>,
        #[template_child]
        pub status: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub show_all_time: TemplateChild<gtk::Button>,

        pub(super) parts: OnceCell<Parts>,
        pub reloader: Reloader,
        pub anticipating: TaskSlot,
        pub(super) shown: Cell<Option<Inputs>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StatisticsPage {
        const NAME: &str = "QuinzeStatisticsPage";
        type Type = super::StatisticsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Pair::ensure_type();
            class.bind_template();
            class.install_action("statistics.import", None, |page, _, _| {
                page.window().map(import::choose_and_import).map(glib::spawn_future_local);
            });
            class.install_action("statistics.export", None, |page, _, _| page.export());
            class.install_action("statistics.all-time", None, |page, _, _| {
                page.scopes().inspect(|scopes| scopes.choose(Scope::AllTime));
            });
            class.install_action_async("statistics.new-session", None, async |page, _, _| {
                page.new_session().await;
            });
            class.install_action_async("statistics.rename-session", None, async |page, _, _| {
                page.rename_session().await;
            });
            class.install_action_async("statistics.resume-session", None, async |page, _, _| {
                page.resume_session().await;
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for StatisticsPage {}
    impl WidgetImpl for StatisticsPage {}
    impl BinImpl for StatisticsPage {}
}

glib::wrapper! {
    pub struct StatisticsPage(ObjectSubclass<imp::StatisticsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn build(window: &Window) -> gtk::Widget {
    let model = window.model();
    let page: StatisticsPage = glib::Object::new();
    let imp = page.imp();
    let parts = imp.parts.get_or_init(|| Parts {
        scopes: sessions::ScopeChoice::new(clone!(
            #[weak]
            page,
            move || page.reload()
        )),
        charts: charts::Charts::new(&imp.charts),
        tables: tables::Tables::new(window, &imp.tables, &imp.charts),
    });
    let category = picker::build(model.history.filter(), &model.registry, None);
    category.remove_css_class("history-controls");
    category.set_threshold(440);
    category.set_parent(&*imp.controls);
    let scope = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    scope.append(parts.scopes.widget());
    scope.append(&widgets::menu_button(&tr!("Session Menu"), &imp.menu));
    scope.set_parent(&*imp.controls);

    let keys = &["time-format", "average-trim"];
    history::keep_up_to_date(&page, window, keys, StatisticsPage::reload);
    page.upcast()
}

impl StatisticsPage {
    fn window(&self) -> Option<Window> {
        self.root().and_downcast()
    }

    fn scopes(&self) -> Option<&sessions::ScopeChoice> {
        Some(&self.imp().parts.get()?.scopes)
    }

    fn reload(&self) {
        self.imp().anticipating.stop();
        self.imp().reloader.request(self, async |page| {
            page.load().await;
            page.anticipate();
        });
    }

    /// While the page is in view, the player may turn to any other category next.
    fn anticipate(&self) -> Option<()> {
        let (window, scope) = (self.window().filter(|_| self.is_mapped())?, self.scopes()?.scope());
        let (history, trim) =
            (window.model().history.clone(), statistics::trim(&window.model().preferences));
        self.imp().anticipating.start(history.anticipate_statistics(scope, trim));
        Some(())
    }

    async fn load(&self) -> Option<()> {
        let (imp, window) = (self.imp(), self.window()?);
        let (parts, model) = (imp.parts.get()?, window.model());
        let (category, scope) = (model.history.filter().get(), parts.scopes.scope());
        let (trim, format) =
            (statistics::trim(&model.preferences), model.preferences.time_format());

        let inputs = Some((category, scope, trim, format, model.history.revision()));
        if imp.shown.replace(inputs) == inputs {
            return None;
        }
        let found = model.history.statistics(category, scope, trim).await;
        let found = found.inspect_err(|error| self.show_error(&translate(error))).ok()?;
        parts.scopes.offer(&found.sessions, found.current_session);
        self.enable_session_actions();
        let (is_empty, has_others) = (found.count == 0, found.has_others);
        // Filled in any case, so that their widgets are there for the next category.
        parts.tables.show(&found, format);
        parts.charts.show(found, format);
        imp.states.set_visible(true);
        if is_empty {
            self.show_empty(has_others);
            return None;
        }
        imp.states.set_visible_child(&*imp.figures);

        // Apart, because replaying large boards takes longer than all the rest.
        let splits = model.history.read(move |store| statistics::splits(store, category, scope));
        parts.tables.show_splits(&splits.await.unwrap_or_default(), category, format);
        Some(())
    }

    fn show_empty(&self, has_others: bool) {
        let imp = self.imp();
        imp.status.set_icon_name(Some("quinze-statistics-symbolic"));
        imp.status.set_title(&if has_others {
            tr!("No Solves in This Session")
        } else {
            tr!("No Solves Yet")
        });
        imp.status.set_description(Some(&tr!("Solve this puzzle to see averages and charts")));
        imp.show_all_time.set_visible(has_others);
        imp.states.set_visible_child(&*imp.status);
    }

    fn show_error(&self, error: &str) {
        let imp = self.imp();
        imp.shown.take();
        imp.states.set_visible(true);
        imp.states.set_visible_child(&*imp.status);
        imp.show_all_time.set_visible(false);
        history::show_error(&imp.status, error);
    }

    fn export(&self) {
        let (Some(window), Some(scopes)) = (self.window(), self.scopes()) else { return };
        let content = match scopes.scope() {
            Scope::AllTime => Content::Records,
            Scope::CurrentSession => Content::Session(None),
            Scope::Session(id) => Content::Session(Some(id)),
        };
        export::present(&window, content);
    }
}
