//! The board as assistive technology sees it. Rows and cells have to be real widgets for that;
//! they stay in place and draw nothing, and only their names change.

use engine::{Cell, Size, Tile};
use gtk::accessible::Property;
use gtk::prelude::*;

use super::layout::Layout;
use crate::model::BoardModel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Gap,
    Hidden,
    Tile { tile: Tile, in_place: bool },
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
            if named.replace(content) != Some(content) {
                name(widget, cell, content);
            }
        }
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

fn name(widget: &adw::Bin, cell: Cell, content: Content) {
    let name = match content {
        Content::Gap => ptr!("board cell", "Empty"),
        Content::Hidden => ptr!("board cell", "Hidden"),
        Content::Tile { tile, .. } => tile.to_string(),
    };
    let (row, column) = (cell.row + 1, cell.column + 1);
    let description = match content {
        Content::Tile { in_place: true, .. } => {
            tr!("Row {row}, column {column}, in place", row = row, column = column)
        }
        _ => tr!("Row {row}, column {column}", row = row, column = column),
    };
    widget.update_property(&[Property::Label(&name), Property::Description(&description)]);
}
