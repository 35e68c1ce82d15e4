//! The figures at the top of a review and, where there are several puzzles, the choice of one.

use adw::prelude::*;
use adw::subclass::prelude::*;
use engine::TimeFormat;
use engine::average::Measure;
use gtk::glib::{self, clone};
use solver::analysis::Stage;

use crate::i18n::{self, figures, translate};
use crate::model::replay::{Reviewer, Totals};
use crate::ui::widgets::choice;
use crate::ui::widgets::results_page::narrow_caption;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "summary.ui")]
    pub struct Summary {
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub figures: TemplateChild<gtk::Box>,
        #[template_child]
        pub remarks: TemplateChild<gtk::Label>,
        #[template_child]
        pub puzzles: TemplateChild<gtk::Box>,
        #[template_child]
        pub previous: TemplateChild<gtk::Button>,
        #[template_child]
        pub next: TemplateChild<gtk::Button>,
        #[template_child]
        pub puzzle_figures: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Summary {
        const NAME: &str = "QuinzeReplaySummary";
        type Type = super::Summary;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Summary {}
    impl WidgetImpl for Summary {}
    impl BoxImpl for Summary {}
}

glib::wrapper! {
    pub struct Summary(ObjectSubclass<imp::Summary>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Summary {
    pub fn bind(&self, reviewer: &Reviewer, preferred: TimeFormat) {
        let imp = self.imp();
        let totals = Totals::of(reviewer.timeline(), preferred);
        imp.heading.set_label(&totals.heading);
        imp.heading.set_visible(!totals.heading.is_empty());
        imp.remarks.set_label(&totals.remarks);
        imp.remarks.set_visible(!totals.remarks.is_empty());
        for (measure, value) in &totals.figures {
            imp.figures.append(&large_figure(*measure, value));
        }

        let has_several = reviewer.timeline().puzzles().len() > 1;
        imp.puzzles.set_visible(has_several);
        if has_several {
            self.offer_puzzles(reviewer, totals.format);
        }
    }

    fn offer_puzzles(&self, reviewer: &Reviewer, format: TimeFormat) {
        let imp = self.imp();
        let puzzles = reviewer.timeline().replay().puzzles().iter().enumerate();
        let names = puzzles.map(|(index, puzzle)| {
            format!("{} · {}", translate(&Stage::Puzzle(index)), i18n::time(puzzle.time, format))
        });
        let chooser = choice::drop_down(&tr!("Puzzle"), names);
        imp.puzzles.insert_child_after(&chooser, Some(&*imp.previous));

        reviewer.bind_property("index", &chooser, "selected").build();
        chooser.connect_selected_notify(clone!(
            #[weak]
            reviewer,
            move |chooser| {
                // The chooser also follows the replay, and must not stop it by doing so.
                if chooser.selected() != reviewer.index() {
                    reviewer.go_to_puzzle(chooser.selected() as usize);
                }
            }
        ));
        imp.previous.connect_clicked(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.go_to_puzzle((reviewer.index() as usize).saturating_sub(1))
        ));
        imp.next.connect_clicked(clone!(
            #[weak]
            reviewer,
            move |_| reviewer.go_to_puzzle(reviewer.index() as usize + 1)
        ));

        let label = imp.puzzle_figures.get();
        label.set_label(&Totals::line(reviewer.puzzle(), format));
        reviewer.connect_index_notify(clone!(
            #[weak]
            label,
            move |reviewer| label.set_label(&Totals::line(reviewer.puzzle(), format))
        ));
    }
}

fn large_figure(measure: Measure, value: &str) -> gtk::Box {
    let figure = gtk::Box::builder().orientation(gtk::Orientation::Vertical).hexpand(true).build();
    figure.append(&gtk::Label::builder().label(value).css_classes(["title-2", "numeric"]).build());
    let name = match measure {
        // Translators: The caption of a large figure. It spells out "TPS" for a newcomer.
        Measure::Tps => tr!("Tiles per Second"),
        _ => figures::measure_name(measure),
    };
    figure.append(&narrow_caption(&name, &["caption", "dim-label"]));
    figure
}
