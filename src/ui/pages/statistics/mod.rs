//! The Statistics page: a few large figures, then the chart, the level and the tables, for a
//! session or for all time. A section shows only when it has something to say.

mod advice;
mod chart;
mod charts;
mod headlines;
mod selectors;
mod tables;

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gio;
use gtk::glib::{self, clone};
use store::{Group, Scope};

use crate::model::history::files::today;
use crate::model::results::advice::Adviser;
use crate::model::results::deletions::Deletions;
use crate::model::results::scoreboard::Scoreboard;
use crate::model::results::sessions;
use crate::model::results::statistics::{State, Statistics};
use crate::ui::widgets::question::Question;
use crate::ui::widgets::results_page::{clamped, column, scrolled, when_loaded};
use crate::ui::widgets::{self, LevelCard, add_action};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "statistics_page.ui")]
    #[properties(wrapper_type = super::StatisticsPage)]
    pub struct StatisticsPage {
        #[template_child]
        pub menu: TemplateChild<gio::Menu>,
        #[template_child]
        pub content: TemplateChild<gtk::Stack>,
        #[template_child]
        pub sections: TemplateChild<gtk::Box>,
        #[property(get, set)]
        statistics: RefCell<Option<Statistics>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StatisticsPage {
        const NAME: &str = "QuinzeStatisticsPage";
        type Type = super::StatisticsPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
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
    pub fn new(
        statistics: &Statistics,
        adviser: &Adviser,
        session: &Scoreboard,
        deletions: &Deletions,
    ) -> Self {
        let page: Self = glib::Object::new();
        page.set_statistics(statistics);
        let imp = page.imp();

        imp.sections.append(&headlines::headlines(statistics));
        imp.sections.append(&charts::progress(statistics));
        imp.sections.append(&level(statistics));
        imp.sections.append(&advice::advice(adviser));
        imp.sections.append(&tables::averages(statistics));
        imp.sections.append(&tables::singles(statistics));
        imp.sections.append(&charts::distribution(statistics));
        imp.sections.append(&session_section(statistics, session));

        let title = selectors::selectors(statistics);
        let filter = statistics.sources().filter;
        let whole = column(12);
        whole.append(&widgets::history_header(&title, &tr!("Session Menu"), &imp.menu, &filter));
        whole.append(&when_loaded(&statistics.updater(), &*imp.content));
        page.set_child(Some(&scrolled(&clamped(&whole))));

        // The adviser works only while its section can be seen. These handlers also keep it alive.
        imp.sections.connect_map(clone!(
            #[strong]
            adviser,
            move |_| adviser.updater().set_active(true)
        ));
        imp.sections.connect_unmap(clone!(
            #[strong]
            adviser,
            move |_| adviser.updater().set_active(false)
        ));

        page.add_actions(statistics, deletions);
        page
    }

    fn add_actions(&self, statistics: &Statistics, deletions: &Deletions) {
        let actions = gio::SimpleActionGroup::new();
        add_action(&actions, "all-time", statistics, async |shown| {
            shown.choose_scope(Scope::AllTime)
        });
        add_action(&actions, "new-session", statistics, |shown| shown.start_session(today()));
        add_action(&actions, "export", self, async |page| page.export());
        let rename = add_action(&actions, "rename-session", self, Self::rename_session);
        let resume = add_action(&actions, "resume-session", statistics, Statistics::resume_session);

        let clearing = deletions.clone();
        let clear = add_action(&actions, "clear-session", self, move |page| {
            page.clear_session(clearing.clone())
        });
        let undoing = deletions.clone();
        add_action(&actions, "undo", self, move |_| undoing.clone().undo());

        let enable = move |statistics: &Statistics| {
            let is_session = statistics.scopes().session().is_some();
            rename.set_enabled(is_session);
            resume.set_enabled(matches!(statistics.scope(), Scope::Session(_)));
            clear.set_enabled(is_session && statistics.state() == State::Figures);
        };
        enable(statistics);
        statistics.connect_notify_local(None, move |statistics, _| enable(statistics));

        self.insert_action_group("statistics", Some(&actions));
        widgets::add_page_shortcut(self, "<Control>z", "statistics.undo");
    }

    fn export(&self) {
        let Some(statistics) = self.statistics() else { return };
        _ = match statistics.scope() {
            Scope::AllTime => self.activate_action("win.export", None),
            Scope::CurrentSession => self.activate_action("win.export-current-session", None),
            Scope::Session(id) => {
                self.activate_action("win.export-session", Some(&id.0.to_variant()))
            }
        };
    }

    fn shown_session(&self) -> Option<store::Session> {
        self.statistics()?.scopes().session().cloned()
    }

    async fn clear_session(self, deletions: Deletions) {
        if let Some(session) = self.shown_session() {
            widgets::ask_and_clear(self.upcast(), deletions, Group::Session(session.id)).await;
        }
    }

    async fn rename_session(self) {
        let Some(statistics) = self.statistics() else { return };
        let Some(session) = self.shown_session() else { return };
        let Some(window) = self.root().and_downcast::<gtk::Window>() else { return };

        let entry = gtk::Entry::builder().max_length(100).activates_default(true).build();
        entry.set_text(session.name.as_deref().unwrap_or_default());
        entry.update_property(&[gtk::accessible::Property::Label(&tr!("Name"))]);
        entry.connect_map(|entry| {
            entry.grab_focus();
        });

        let question = Question::new(&window, &tr!("Rename Session"), "", &tr!("_Cancel"));
        if question.suggest(&tr!("_Rename")).with(&entry).ask().await {
            sessions::rename(&statistics.sources(), session.id, entry.text().into()).await;
        }
    }
}

fn level(statistics: &Statistics) -> gtk::ListBox {
    let card = LevelCard::default();
    let root = card.root().clone();
    statistics
        .connect_report_notify(move |statistics| card.show(statistics.report().level.as_ref()));
    root
}

/// The session panel's content, for windows with no room beside the board.
fn session_section(statistics: &Statistics, session: &Scoreboard) -> adw::Bin {
    let holder = adw::Bin::new();
    let show = clone!(
        #[weak]
        holder,
        #[weak]
        statistics,
        #[weak]
        session,
        move || {
            let is_wanted =
                session.updater().active() && statistics.scope() == Scope::CurrentSession;
            if is_wanted && holder.child().is_none() {
                holder.set_child(Some(&widgets::session_view(&session)));
            }
            holder.set_visible(is_wanted);
        }
    );
    let show_again = show.clone();
    session.updater().connect_active_notify(move |_| show());
    statistics.connect_scopes_notify(move |_| show_again());
    holder
}
