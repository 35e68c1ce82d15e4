//! The board as assistive technology sees it. Rows and cells have to be real widgets for that;
//! they stay in place and draw nothing, and only their names change.

use engine::{Cell, Size, Tile};
use gtk::accessible::Property;
use gtk::prelude::*;

use super::layout::Layout;
use crate::model::BoardModel;
use crate::ui::announce::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Gap,
    Hidden,
    Tile { tile: Tile, in_place: bool },
}

impl Content {
    fn is_in_place(self) -> bool {
        matches!(self, Self::Tile { in_place: true, .. })
    }
}

#[derive(Default)]
pub struct Cells {
    size: Option<Size>,
    rows: Vec<gtk::Box>,
    /// In reading order, each with what it is named after.
    cells: Vec<(adw::Bin, Option<Content>)>,
}

impl Cells {
    /// Makes the widgets under `grid` describe `model`.
    pub fn describe(&mut self, grid: &gtk::Widget, model: &BoardModel) {
        let (board, goal, concealed) = (model.board(), model.goal(), model.concealed());
        if self.size != Some(board.size()) {
            self.rebuild(grid, board.size());
        }
        for (cell, (widget, named)) in board.size().cells().zip(&mut self.cells) {
            let content = match board.tile(cell) {
                None => Content::Gap,
                Some(_) if concealed => Content::Hidden,
                Some(tile) => Content::Tile { tile, in_place: goal.home(tile) == cell },
            };
            let before = named.replace(content);
            if before != Some(content) {
                let name = words::content(board.tile(cell), concealed);
                widget.update_property(&[Property::Label(&name)]);
            }
            if before.map(Content::is_in_place) != Some(content.is_in_place()) {
                let place = words::place(cell, content.is_in_place());
                widget.update_property(&[Property::Description(&place)]);
            }
        }
    }

    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// The cell that is being explored.
    pub fn focused(&self) -> Option<Cell> {
        Some(self.size?.cell_at(self.cells.iter().position(|(widget, _)| widget.is_focus())?))
    }

    /// A cell is focusable only while it has the focus, so that Tab passes the board in one step.
    pub fn focus(&self, cell: Cell) {
        let Some((widget, _)) = self.size.and_then(|size| self.cells.get(size.index(cell))) else {
            return;
        };
        widget.set_focusable(true);
        widget.grab_focus();
        self.release_unfocused();
    }

    pub fn release_unfocused(&self) {
        self.cells.iter().for_each(|(widget, _)| widget.set_focusable(widget.is_focus()));
    }

    pub fn allocate(&self, layout: &Layout) {
        let area = layout.cells();
        let (x, width, pitch) = (area.x() as i32, area.width() as i32, layout.pitch as i32);
        for (index, row) in (0..).zip(&self.rows) {
            row.measure(gtk::Orientation::Horizontal, -1);
            row.size_allocate(
                &gtk::Allocation::new(x, area.y() as i32 + index * pitch, width, pitch),
                -1,
            );
        }
    }

    pub fn clear(&mut self) {
        std::mem::take(self).rows.iter().for_each(WidgetExt::unparent);
    }

    fn rebuild(&mut self, grid: &gtk::Widget, size: Size) {
        if self.focused().is_some() {
            grid.grab_focus();
        }
        self.clear();
        self.size = Some(size);
        for _ in 0..size.height() {
            let row = gtk::Box::builder()
                .accessible_role(gtk::AccessibleRole::Row)
                .homogeneous(true)
                .can_target(false)
                .build();
            // The board is not mirrored in right-to-left languages.
            row.set_direction(gtk::TextDirection::Ltr);
            for _ in 0..size.width() {
                let cell =
                    adw::Bin::builder().accessible_role(gtk::AccessibleRole::GridCell).build();
                row.append(&cell);
                self.cells.push((cell, None));
            }
            row.set_parent(grid);
            self.rows.push(row);
        }
    }
}
