//! Multi-colour schemes. They go by a tile's home, so they suit every game type.

use crate::{Cell, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorScheme {
    #[default]
    Off,
    Rows,
    Columns,
    Fringe,
    Fringe3,
    /// Two colours for the halves of the region that is being sorted. Which region that is depends
    /// on the moves so far, so the board's model colours it. [`ColorScheme::tint`] gives only the
    /// colours of a region too small to halve, which are those of Fringe-3.
    Grids,
    Solved,
}

/// How to paint a tile; the interface picks the actual colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    Plain,
    Dim,
    Red,
    Green,
    Blue,
    Grey,
    /// One of `count` colours that all differ.
    Group {
        index: u8,
        count: u8,
        second_shade: bool,
    },
}

impl ColorScheme {
    /// The tint of a tile that stands in `cell` and belongs in `home`.
    pub fn tint(self, size: Size, cell: Cell, home: Cell) -> Tint {
        let group = |index, count, second_shade| Tint::Group { index, count, second_shade };
        let layers = size.width().max(size.height());
        let (layer, is_column) = fringe_layer(size, home);
        match self {
            Self::Rows => group(home.row, size.height(), false),
            Self::Columns => group(home.column, size.width(), false),
            Self::Fringe => group(layer, layers, false),
            Self::Fringe3 | Self::Grids => group(layer, layers, is_column),
            Self::Solved if cell != home => Tint::Dim,
            Self::Solved | Self::Off => Tint::Plain,
        }
    }
}

/// The layer of `home`, and whether it lies in the column of a layer that also has a row.
///
/// An oblong board's surplus rows or columns are a layer each, and come before the square.
fn fringe_layer(size: Size, home: Cell) -> (u8, bool) {
    let surplus_rows = size.height().saturating_sub(size.width());
    let surplus_columns = size.width().saturating_sub(size.height());
    match (home.row.checked_sub(surplus_rows), home.column.checked_sub(surplus_columns)) {
        (None, _) => (home.row, false),
        (_, None) => (home.column, false),
        (Some(row), Some(column)) => {
            (surplus_rows + surplus_columns + row.min(column), column < row)
        }
    }
}
