//! The map of all puzzles, with the stars won in each.

mod chapter;

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib::{self, clone};
use solver::puzzles::{CHAPTERS, Puzzle};

use self::chapter::ChapterCard;
use crate::model::puzzles::Stars;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "puzzle_map_page.ui")]
    pub struct PuzzleMapPage {
        #[template_child]
        pub header_bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub chapters: TemplateChild<gtk::Box>,
        #[template_child]
        pub play_button: TemplateChild<gtk::Button>,

        pub cards: OnceCell<Vec<ChapterCard>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PuzzleMapPage {
        const NAME: &str = "QuinzePuzzleMapPage";
        type Type = super::PuzzleMapPage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PuzzleMapPage {}
    impl WidgetImpl for PuzzleMapPage {}
    impl BinImpl for PuzzleMapPage {}
}

glib::wrapper! {
    pub struct PuzzleMapPage(ObjectSubclass<imp::PuzzleMapPage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl PuzzleMapPage {
    pub fn new(stars: &Stars) -> Self {
        let page: Self = glib::Object::new();
        let mut cards = Vec::new();
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            let card = ChapterCard::new(chapter, index);
            page.imp().chapters.append(&card.widget);
            cards.push(card);
        }
        page.imp().cards.get_or_init(|| cards);

        // The button has no action of its own, because a change of target would cost it the focus.
        page.imp().play_button.connect_clicked(clone!(
            #[weak]
            stars,
            move |button| {
                if let Some(puzzle) = stars.suggested() {
                    let number = puzzle.number().to_variant();
                    _ = button.activate_action("win.play-puzzle", Some(&number));
                }
            }
        ));

        page.show_stars(stars);
        page.connect_map(clone!(
            #[strong]
            stars,
            move |page| page.show_stars(&stars)
        ));
        stars.connect_changed(clone!(
            #[weak]
            page,
            move |stars| page.show_stars(stars)
        ));
        page
    }

    /// The window shows this in place of its own.
    pub fn header_bar(&self) -> &adw::HeaderBar {
        &self.imp().header_bar
    }

    pub fn focus_first(&self) {
        if !self.imp().play_button.grab_focus() {
            self.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn cards(&self) -> &[ChapterCard] {
        self.imp().cards.get().map_or(&[], Vec::as_slice)
    }

    fn show_stars(&self, stars: &Stars) {
        for card in self.cards() {
            card.show_stars(stars);
        }

        let (won, total) = stars.count(Puzzle::all());
        let count = ntr!("{won} of {n} star", "{won} of {n} stars", total, won = won);
        self.imp().title.set_subtitle(&count);

        let button = &self.imp().play_button;
        button.set_visible(stars.suggested().is_some());
        if let Some(puzzle) = stars.suggested() {
            button.set_label(&tr!("Play Puzzle {number}", number = puzzle.number()));
            if self.is_mapped() {
                self.scroll_to(puzzle);
            }
        }
    }

    /// Brings the puzzle's chapter to the top, as soon as the map is laid out.
    fn scroll_to(&self, puzzle: Puzzle) {
        self.add_tick_callback(move |page, _| {
            let card = page.cards().iter().find(|card| card.has(puzzle));
            let Some(card) = card else { return glib::ControlFlow::Break };
            if page.is_mapped() && card.widget.height() == 0 {
                return glib::ControlFlow::Continue;
            }

            if let Some(bounds) = card.widget.compute_bounds(&*page.imp().chapters) {
                page.imp().scroller.vadjustment().set_value(bounds.y().into());
            }
            glib::ControlFlow::Break
        });
    }
}
