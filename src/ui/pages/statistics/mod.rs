//! The Statistics page: averages, bests, charts and splits, for a session or for all time.

mod chart;
mod charts;
mod tables;

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, clone};
use store::Scope;

use crate::model::history::files::today;
use crate::model::results::overview::Overview;
use crate::model::results::scoreboard::Scoreboard;
use crate::model::results::statistics::Statistics;
use crate::ui::widgets::question::Question;
use crate::ui::widgets::{self, Pair, add_action, choice};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "statistics_page.ui")]
    #[properties(wrapper_type = super::StatisticsPage)]
    pub struct StatisticsPage {
        #[template_child]
        pub header: TemplateChild<adw::Bin>,
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub first_column: TemplateChild<gtk::Box>,
        #[template_child]
        pub second_column: TemplateChild<gtk::Box>,
        #[property(get, set)]
        statistics: RefCell<Option<Statistics>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StatisticsPage {
        const NAME: &str = "QuinzeStatisticsPage";
        type Type = super::StatisticsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            Pair::ensure_type();
            Statistics::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for StatisticsPage {}
    impl WidgetImpl for StatisticsPage {}
    impl BinImpl for StatisticsPage {}
}

glib::wrapper! {
    pub struct StatisticsPage(ObjectSubclass<imp::StatisticsPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl StatisticsPage {
    pub fn new(statistics: &Statistics, overview: &Overview, session: &Scoreboard) -> Self {
        let page: Self = glib::Object::new();
        page.set_statistics(statistics);
        let imp = page.imp();
        let registry = statistics.history().registry();
        let category = widgets::category_picker(&statistics.filter(), &registry, None);
        category.set_threshold(440);
        let controls: Pair =
            glib::Object::builder().property("threshold", 900).property("spacing", 6).build();
        category.set_parent(&controls);
        let scope = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        scope.append(&scope_drop_down(statistics));
        scope.append(&widgets::menu_button(&tr!("Session Menu"), &imp.menu));
        scope.set_parent(&controls);
        let header = widgets::history_header(overview, &controls, &tr!("Session Menu"), &imp.menu);
        imp.header.set_child(Some(&header));

        imp.first_column.append(&session_view(statistics, session));
        imp.first_column.append(&tables::singles(statistics));
        imp.first_column.append(&tables::averages(statistics));
        imp.second_column.append(&charts::progress(statistics));
        imp.second_column.append(&charts::distribution(statistics));
        imp.second_column.append(&tables::splits(statistics));
        page.add_actions(statistics);
        widgets::activate_while_mapped(&page, statistics);
        page
    }

    fn add_actions(&self, statistics: &Statistics) {
        let actions = gio::SimpleActionGroup::new();
        add_action(&actions, "all-time", statistics, async |shown| shown.set_scope(Scope::AllTime));
        add_action(&actions, "new-session", statistics, |shown| shown.start_session(today()));
        add_action(&actions, "export", self, async |page| _ = page.export());
        let rename =
            add_action(&actions, "rename-session", self, async |page| _ = page.rename().await);
        let resume = add_action(&actions, "resume-session", statistics, Statistics::resume_session);
        statistics.bind_property("can-rename", &rename, "enabled").sync_create().build();
        statistics.bind_property("can-resume", &resume, "enabled").sync_create().build();
        self.insert_action_group("statistics", Some(&actions));
    }

    fn export(&self) -> Option<()> {
        let (action, session) = match self.statistics()?.scope() {
            Scope::AllTime => ("win.export", None),
            Scope::CurrentSession => ("win.export-current-session", None),
            Scope::Session(id) => ("win.export-session", Some(id.0.to_variant())),
        };
        self.activate_action(action, session.as_ref()).ok()
    }

    async fn rename(&self) -> Option<()> {
        let (statistics, window) = (self.statistics()?, self.root().and_downcast::<gtk::Window>()?);
        let session = statistics.session()?;
        let entry = gtk::Entry::builder().max_length(100).activates_default(true).build();
        entry.set_text(session.name.as_deref().unwrap_or_default());
        entry.update_property(&[gtk::accessible::Property::Label(&tr!("Name"))]);
        entry.connect_map(|entry| _ = entry.grab_focus());
        let question = Question::new(&window, &tr!("Rename Session"), "", &tr!("Cancel"));
        if question.suggest(&tr!("Rename")).with(&entry).ask().await {
            statistics.rename_session(session, entry.text().into()).await;
        }
        Some(())
    }
}

/// The session panel's content, for windows with no room beside the board.
fn session_view(statistics: &Statistics, session: &Scoreboard) -> adw::Bin {
    let holder = adw::Bin::new();
    let show = clone!(
        #[weak]
        holder,
        #[weak]
        statistics,
        #[weak]
        session,
        move || {
            holder.set_visible(session.active() && statistics.scope() == Scope::CurrentSession);
            if holder.get_visible() && holder.child().is_none() {
                holder.set_child(Some(&widgets::score_view(&session)));
            }
        }
    );
    show();
    let show_again = show.clone();
    session.connect_active_notify(move |_| show());
    statistics.connect_report_notify(move |_| show_again());
    holder
}

fn scope_drop_down(statistics: &Statistics) -> gtk::DropDown {
    let drop_down = choice::drop_down(&tr!("Session"), statistics.scope_labels());
    statistics
        .bind_property("scope-position", &drop_down, "selected")
        .bidirectional()
        .sync_create()
        .build();
    statistics.connect_scope_labels_notify(clone!(
        #[weak]
        drop_down,
        move |statistics| {
            // A new list selects its first item, which must not count as the player's choice.
            let _frozen = drop_down.freeze_notify();
            drop_down.set_model(Some(&gtk::StringList::from_iter(statistics.scope_labels())));
            drop_down.set_selected(statistics.scope_position());
        }
    ));
    drop_down
}
