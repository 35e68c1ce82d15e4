//! Places the page's parts: in a column, or, in a low and wide window, beside the board.

use gtk::Orientation::{self, Horizontal, Vertical};
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::imp::GamePage;

const SPACING: i32 = 6;
const SIDE_WIDTH: i32 = 310;
/// Wider lines of text are hard to read.
const PANEL_WIDTH: i32 = 480;
/// A tile this large is comfortable; more would only lengthen the hand's way.
const LARGEST_TILE: i32 = 220;

pub fn minimum(page: &GamePage, orientation: Orientation) -> i32 {
    let [counters, stage, footer] = parts(page).map(|part| part.measure(orientation, -1).0);
    match orientation {
        Horizontal => counters.max(stage).max(footer),
        _ => stage.max(counters + footer),
    }
}

pub fn allocate(page: &GamePage, width: i32, height: i32) {
    let [counters, stage, footer] = parts(page);
    let height_for = |part: &gtk::Widget, width| part.measure(Vertical, width).1;
    let size = page.board.model().map(|model| model.board().size()).unwrap_or_default();
    let fitted = |width: i32, height: i32| {
        page.board.fitted(
            width.min(LARGEST_TILE * i32::from(size.width())),
            height.min(LARGEST_TILE * i32::from(size.height())),
        )
    };
    let narrowest = minimum(page, Horizontal);
    stage.measure(Vertical, -1);

    let panel = width.min(PANEL_WIDTH).max(narrowest);
    let (above, below) =
        (height_for(counters, panel) + SPACING, height_for(footer, panel) + SPACING);
    let upright = fitted(width, height - above - below);
    let side = SIDE_WIDTH.max(narrowest);
    let sideways = fitted(width - side - 2 * SPACING, height);

    if height < 480 && sideways.1 > upright.1 && sideways.0 + side <= width {
        let left = (width - sideways.0 - side - 2 * SPACING).max(0) / 2;
        let (above, below) = (height_for(counters, side), height_for(footer, side));
        let (panel_left, top) = (width - left - side, (height - above - below).max(0) / 2);
        place(page, stage, [left, (height - sideways.1) / 2, sideways.0, sideways.1]);
        place(page, counters, [panel_left, top, side, above]);
        place(page, footer, [panel_left, top + above, side, below]);
    } else {
        let (left, top) = ((width - panel) / 2, (height - above - upright.1 - below).max(0) / 2);
        place(page, counters, [left, top, panel, above - SPACING]);
        place(page, stage, [(width - upright.0) / 2, top + above, upright.0, upright.1]);
        place(
            page,
            footer,
            [left, (top + above + upright.1).min(height - below) + SPACING, panel, below - SPACING],
        );
    }

    if page.leave_focus_view.is_visible() {
        let (_, corner) = page.leave_focus_view.preferred_size();
        place(
            page,
            page.leave_focus_view.upcast_ref(),
            [width - corner.width(), 0, corner.width(), corner.height()],
        );
    }
}

fn parts(page: &GamePage) -> [&gtk::Widget; 3] {
    [page.counters.upcast_ref(), page.stage.upcast_ref(), page.footer.upcast_ref()]
}

/// Mirrors the place in right-to-left languages.
fn place(page: &GamePage, part: &gtk::Widget, [x, y, width, height]: [i32; 4]) {
    let mirrored = page.obj().direction() == gtk::TextDirection::Rtl;
    let x = if mirrored { page.obj().width() - x - width } else { x };
    part.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
}
