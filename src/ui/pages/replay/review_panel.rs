//! The review beside a replay: the costliest moments first, and then each split against its par.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::TimeFormat;
use gtk::glib::{self, clone};

use super::split_list::SplitList;
use super::step_actions;
use super::summary::Summary;
use crate::i18n::{review as words, translate};
use crate::model::replay::Reviewer;
use crate::ui::widgets::par_legend;

/// More would bury the one that matters.
const MOST_CARDS: usize = 2;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "review_panel.ui")]
    pub struct ReviewPanel {
        #[template_child]
        pub summary: TemplateChild<Summary>,
        #[template_child]
        pub costliest_group: TemplateChild<gtk::Box>,
        #[template_child]
        pub splits_group: TemplateChild<gtk::Box>,
        #[template_child]
        pub spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub legend: TemplateChild<adw::Bin>,
        #[template_child]
        pub splits: TemplateChild<adw::Bin>,
        #[template_child]
        pub causes: TemplateChild<gtk::Label>,
        #[template_child]
        pub pause_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub shortest_row: TemplateChild<adw::ActionRow>,

        /// They go straight into their group. In a box that began empty, GTK 4.8 would not ask them
        /// for the height that they need in a narrow panel.
        pub cards: RefCell<Vec<gtk::Box>>,
        pub split_list: RefCell<Option<SplitList>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReviewPanel {
        const NAME: &str = "QuinzeReviewPanel";
        type Type = super::ReviewPanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReviewPanel {}
    impl WidgetImpl for ReviewPanel {}
    impl BoxImpl for ReviewPanel {}
}

glib::wrapper! {
    pub struct ReviewPanel(ObjectSubclass<imp::ReviewPanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl ReviewPanel {
    pub fn new(reviewer: &Reviewer, format: TimeFormat) -> Self {
        let panel: Self = glib::Object::new();
        let imp = panel.imp();
        imp.summary.bind(reviewer, format);
        imp.legend.set_child(Some(&par_legend()));
        reviewer.bind_property("grading", &*imp.spinner, "visible").sync_create().build();

        imp.pause_row.connect_activated(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.go_to_longest_pause()
        ));
        imp.shortest_row.connect_activated(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.watch_shortest()
        ));

        reviewer.connect_review_changed(clone!(
            #[weak]
            panel,
            move |reviewer| panel.show_review(reviewer, format)
        ));
        reviewer.connect_shortest_changed(clone!(
            #[weak]
            panel,
            move |reviewer| panel.show_shortest(reviewer)
        ));
        reviewer.connect_moment_notify(clone!(
            #[weak]
            panel,
            move |reviewer| panel.mark_current_split(reviewer)
        ));
        panel.show_review(reviewer, format);
        panel.show_shortest(reviewer);
        panel
    }

    fn show_review(&self, reviewer: &Reviewer, format: TimeFormat) {
        let imp = self.imp();
        for card in imp.cards.take() {
            imp.costliest_group.remove(&card);
        }
        let Some(review) = reviewer.review() else {
            imp.costliest_group.set_visible(false);
            imp.splits_group.set_visible(false);
            imp.pause_row.set_visible(false);
            return;
        };

        let costliest = review.costliest();
        imp.costliest_group.set_visible(!costliest.is_empty());
        for (split, step) in costliest.into_iter().take(MOST_CARDS) {
            let card = step_actions::card(reviewer, split, step);
            imp.costliest_group.append(&card);
            imp.cards.borrow_mut().push(card);
        }

        imp.splits_group.set_visible(!review.splits.is_empty());
        let list = SplitList::new(reviewer, &review, format);
        imp.splits.set_child(Some(list.widget()));
        imp.split_list.replace(Some(list));
        imp.legend.set_visible(review.grades().next().is_some());
        imp.causes.set_label(&words::conclusion(&review));
        imp.causes.set_visible(review.execution() + review.plan() > 0);
        self.mark_current_split(reviewer);

        let longest_pause = review.longest_pause();
        imp.pause_row.set_visible(longest_pause.is_some());
        if let Some((split, pause)) = longest_pause {
            let time = words::seconds(pause.time);
            imp.pause_row.set_subtitle(&format!("{time} · {}", translate(&split.stage)));
        }
    }

    fn show_shortest(&self, reviewer: &Reviewer) {
        let row = &self.imp().shortest_row;
        row.set_visible(reviewer.shortest_length().is_some());
        if let Some(moves) = reviewer.shortest_length() {
            row.set_subtitle(&ntr!("{n} move", "{n} moves", moves));
        }
    }

    fn mark_current_split(&self, reviewer: &Reviewer) {
        if let Some(list) = &*self.imp().split_list.borrow() {
            list.mark_moment(reviewer.moment() as usize);
        }
    }
}
