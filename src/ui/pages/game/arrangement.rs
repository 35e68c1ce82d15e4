//! Places the counters, the board, the notice and the buttons in a column. In a low window the board
//! stands beside the rest or, if that is too narrow, the notice shares the counters' room.

use std::cell::{Cell, RefCell};

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{Allocation, glib};

use crate::ui::board::BoardView;

const SPACING: i32 = 6;
/// A lower page is short of room for the board.
const LOW: i32 = 480;
/// For the column beside the board.
const NARROWEST_SIDE: i32 = 270;
const WIDEST_SIDE: i32 = 310;
/// Wider lines of text are hard to read.
const TEXT_WIDTH: i32 = 480;

/// Something about each of the four children, such as the widget itself or its place.
struct Parts<T> {
    counters: T,
    /// It holds the board.
    stage: T,
    notice: T,
    buttons: T,
}

impl Parts<gtk::Widget> {
    fn minimum(&self, orientation: Orientation) -> i32 {
        let least = |part: &gtk::Widget| part.measure(orientation, -1).0;
        let texts = [&self.counters, &self.notice, &self.buttons].map(least);
        let room_for_texts = match orientation {
            Horizontal => texts.into_iter().max().unwrap_or(0),
            _ => texts.into_iter().sum(),
        };
        room_for_texts.max(least(&self.stage))
    }

    /// The heights that the parts want at `width`. The stage gets what they leave.
    fn heights(&self, width: i32) -> Parts<i32> {
        let natural = |part: &gtk::Widget| part.measure(Vertical, width).1;
        Parts {
            counters: natural(&self.counters),
            stage: 0,
            notice: natural(&self.notice),
            buttons: natural(&self.buttons),
        }
    }
}

/// The room that there is, and what goes into it.
struct Page<'a> {
    parts: &'a Parts<gtk::Widget>,
    board: &'a BoardView,
    width: i32,
    height: i32,
}

impl Page<'_> {
    /// Only a low page gives up the column, and only for a larger board.
    fn best_places(&self, may_share: bool) -> Parts<Allocation> {
        let column = self.column();
        if self.height >= LOW {
            return column;
        }

        let shared = self.shared_top();
        if let Some(sideways) = self.sideways()
            && sideways.stage.height() > shared.stage.height()
        {
            return sideways;
        }
        if may_share && shared.stage.height() > column.stage.height() { shared } else { column }
    }

    fn column(&self) -> Parts<Allocation> {
        let heights = self.parts.heights(self.text_width());
        let around_board = heights.counters + heights.notice + heights.buttons + 2 * SPACING;
        let (board_width, board_height) = self.board.fitted(self.width, self.height - around_board);

        let top = (self.height - around_board - board_height).max(0) / 2;
        let board_top = top + heights.counters + SPACING;
        let notice_top = board_top + board_height + SPACING;
        Parts {
            counters: self.line(top, heights.counters),
            stage: self.centered(board_top, board_width, board_height),
            notice: self.line(notice_top, heights.notice),
            buttons: self.last_line(notice_top + heights.notice, heights.buttons),
        }
    }

    /// A column in which the notice has the same place as the counters.
    fn shared_top(&self) -> Parts<Allocation> {
        let heights = self.parts.heights(self.text_width());
        let shared_height = heights.counters.max(heights.notice);
        let around_board = shared_height + heights.buttons;
        let (board_width, board_height) = self.board.fitted(self.width, self.height - around_board);

        let top = (self.height - around_board - board_height).max(0) / 2;
        let board_top = top + shared_height;
        Parts {
            counters: self.line(top, shared_height),
            stage: self.centered(board_top, board_width, board_height),
            notice: self.line(top, shared_height),
            buttons: self.last_line(board_top + board_height, heights.buttons),
        }
    }

    /// The board on one side and all else on the other, if the page is wide enough for that.
    fn sideways(&self) -> Option<Parts<Allocation>> {
        let (widest_board, _) = self.board.fitted(self.width, self.height);
        let spare = self.width - widest_board - 2 * SPACING;
        let side = spare.clamp(NARROWEST_SIDE, WIDEST_SIDE).max(self.parts.minimum(Horizontal));
        let (board_width, board_height) =
            self.board.fitted(self.width - side - 2 * SPACING, self.height);
        if board_width + side > self.width {
            return None;
        }

        let heights = self.parts.heights(side);
        let margin = (self.width - board_width - side - 2 * SPACING).max(0) / 2;
        let x = self.width - margin - side;
        let top = (self.height - heights.counters - heights.notice - heights.buttons).max(0) / 2;
        let notice_top = top + heights.counters;
        let board_top = (self.height - board_height) / 2;
        Some(Parts {
            counters: Allocation::new(x, top, side, heights.counters),
            stage: Allocation::new(margin, board_top, board_width, board_height),
            notice: Allocation::new(x, notice_top, side, heights.notice),
            buttons: Allocation::new(x, notice_top + heights.notice, side, heights.buttons),
        })
    }

    fn text_width(&self) -> i32 {
        self.width.min(TEXT_WIDTH).max(self.parts.minimum(Horizontal))
    }

    fn centered(&self, top: i32, width: i32, height: i32) -> Allocation {
        Allocation::new((self.width - width) / 2, top, width, height)
    }

    fn line(&self, top: i32, height: i32) -> Allocation {
        self.centered(top, self.text_width(), height)
    }

    /// A line that moves up if it would end below the page.
    fn last_line(&self, top: i32, height: i32) -> Allocation {
        self.line(top.min(self.height - height), height)
    }
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Arrangement)]
    pub struct Arrangement {
        #[property(get, set)]
        board: RefCell<Option<BoardView>>,
        /// Whether the notice has something to say.
        #[property(get, set)]
        has_notice: Cell<bool>,
        /// A result is both in the counters' place and in the notice, so they cannot share a room.
        #[property(get, set)]
        has_result: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Arrangement {
        const NAME: &str = "QuinzeArrangement";
        type Type = super::Arrangement;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("gamepage");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Arrangement {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().connect_has_notice_notify(WidgetExt::queue_allocate);
            self.obj().connect_has_result_notify(WidgetExt::queue_allocate);
        }

        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Arrangement {
        fn request_mode(&self) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let minimum = self.parts().map_or(0, |parts| parts.minimum(orientation));
            (minimum, minimum, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
            let Some(parts) = self.parts() else { return };
            let Some(board) = self.obj().board() else { return };
            // GTK allocates no widget that it has not measured.
            parts.stage.measure(Vertical, -1);

            let page = Page { parts: &parts, board: &board, width, height };
            let places = page.best_places(!self.has_result.get());
            let notice_covers_counters = places.notice == places.counters && self.has_notice.get();
            parts.counters.set_opacity(if notice_covers_counters { 0.0 } else { 1.0 });

            self.place(&parts.counters, places.counters, width);
            self.place(&parts.stage, places.stage, width);
            self.place(&parts.notice, places.notice, width);
            self.place(&parts.buttons, places.buttons, width);
        }
    }

    impl Arrangement {
        fn parts(&self) -> Option<Parts<gtk::Widget>> {
            let counters = self.obj().first_child()?;
            let stage = counters.next_sibling()?;
            let notice = stage.next_sibling()?;
            let buttons = notice.next_sibling()?;
            Some(Parts { counters, stage, notice, buttons })
        }

        fn place(&self, part: &gtk::Widget, mut place: Allocation, page_width: i32) {
            if self.obj().direction() == gtk::TextDirection::Rtl {
                place.set_x(page_width - place.x() - place.width());
            }
            part.size_allocate(&place, -1);
        }
    }
}

glib::wrapper! {
    /// Its children are the counters, what holds the `board`, the notice, and the buttons.
    pub struct Arrangement(ObjectSubclass<imp::Arrangement>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}
