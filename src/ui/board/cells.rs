//! The board as assistive technology sees it. Rows and cells have to be real widgets for that;
//! they stay in place and draw nothing, and only their names change.

use engine::{Cell, ShownBoard, Size, Symbol};
use gtk::accessible::Property;
use gtk::prelude::*;

use super::layout::Layout;
use crate::ui::announce::words;

/// What a cell's name and description are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Content {
    /// The gap has none.
    symbol: Option<Symbol>,
    /// The tile is home, and its number shows that.
    in_place: bool,
}

impl Content {
    fn at(cell: Cell, shown: &ShownBoard) -> Self {
        let symbol = shown.face_at(cell).map(|face| face.symbol);
        let in_place =
            matches!(symbol, Some(Symbol::Number(tile)) if shown.goal().home(tile) == cell);
        Self { symbol, in_place }
    }
}

#[derive(Default)]
pub struct Cells {
    size: Option<Size>,
    rows: Vec<gtk::Box>,
    /// In reading order, each with the content that it describes at present.
    cells: Vec<(adw::Bin, Option<Content>)>,
}

impl Cells {
    /// Makes the widgets under `grid` describe `shown`.
    pub fn describe(&mut self, grid: &gtk::Widget, shown: &ShownBoard) {
        let size = shown.board().size();
        if self.size != Some(size) {
            self.rebuild(grid, size);
        }

        // Every update is an event for a screen reader, so only what has changed is updated.
        for (cell, (widget, described)) in size.cells().zip(&mut self.cells) {
            let content = Content::at(cell, shown);
            let before = described.replace(content);
            if before.is_none_or(|before| before.symbol != content.symbol) {
                widget.update_property(&[Property::Label(&words::content(shown, cell))]);
            }
            if before.is_none_or(|before| before.in_place != content.in_place) {
                let place = words::place(cell, content.in_place);
                widget.update_property(&[Property::Description(&place)]);
            }
        }
    }

    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// The cell that is being explored.
    pub fn focused(&self) -> Option<Cell> {
        let index = self.cells.iter().position(|(widget, _)| widget.is_focus())?;
        Some(self.size?.cell_at(index))
    }

    /// A cell is focusable only while it has the focus, so that Tab passes the board in one step.
    pub fn focus(&self, cell: Cell) {
        let Some(size) = self.size else { return };
        let Some((widget, _)) = self.cells.get(size.index(cell)) else { return };

        widget.set_focusable(true);
        widget.grab_focus();
        self.release_unfocused();
    }

    pub fn release_unfocused(&self) {
        for (widget, _) in &self.cells {
            widget.set_focusable(widget.is_focus());
        }
    }

    pub fn allocate(&self, layout: &Layout) {
        let area = layout.cells();
        let pitch = layout.pitch as i32;
        for (index, row) in (0..).zip(&self.rows) {
            // GTK warns about a widget that is allocated without having been measured.
            row.measure(gtk::Orientation::Horizontal, -1);
            let y = area.y() as i32 + index * pitch;
            let place = gtk::Allocation::new(area.x() as i32, y, area.width() as i32, pitch);
            row.size_allocate(&place, -1);
        }
    }

    pub fn clear(&mut self) {
        for row in std::mem::take(self).rows {
            row.unparent();
        }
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
