//! Multi-colour schemes. They go by a tile's home, so they suit every game type.

use crate::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorScheme {
    #[default]
    Off,
    Rows,
    Columns,
    Fringe,
    Fringe3,
    Solved,
}

/// How to paint a tile; the interface picks the actual colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    Plain,
    Dim,
    /// `index` is below [`Tint::GROUPS`].
    Group {
        index: u8,
        second_shade: bool,
    },
}

impl Tint {
    /// Colours repeat after this many.
    pub const GROUPS: u8 = 10;
}

impl ColorScheme {
    /// The tint of a tile that stands in `cell` and belongs in `home`.
    pub fn tint(self, cell: Cell, home: Cell) -> Tint {
        let group =
            |index: u8, second_shade| Tint::Group { index: index % Tint::GROUPS, second_shade };
        let layer = home.row.min(home.column);
        match self {
            Self::Rows => group(home.row, false),
            Self::Columns => group(home.column, false),
            Self::Fringe => group(layer, false),
            Self::Fringe3 => group(layer, home.column < home.row),
            Self::Solved if cell != home => Tint::Dim,
            Self::Solved | Self::Off => Tint::Plain,
        }
    }
}
