//! The columns that Quinze reads, and what the name of any other column says about its table.

use crate::formats::text::{is_among, keyword};

/// What may follow a column's name in brackets, or stand below it. Any other unit, such as
/// milliseconds, would change the meaning.
pub const UNITS: &str = "s sec secs seconds с сек 1s movess count tiles 01";

/// Columns that leave a solve what it is. Digits at the end do not count, as in `ao5` and `P.1`.
const HARMLESS: &str = "note notes comment comments remark remarks name player id p ao mo \
    average mean best pb заметки комментарий";

/// Columns that say that a row is not a whole, finished solve on the usual board.
const DECISIVE: &str = "completed complete finished solved success status result dnf penalty \
    parent marathon relay practice mode size puzzle board";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Type,
    HardMode,
    Width,
    Height,
    Time,
    Moves,
    Date,
    Tps,
    Number,
    Scramble,
    GameLink,
    SolvePath,
    Size,
}

/// In the order of [`Column`]: its name for messages, and the keywords that head it.
const COLUMNS: [(Column, &str, &str); Column::COUNT] = [
    (Column::Type, "type", "type gametype тип"),
    (Column::HardMode, "hard mode", "hardmode hard сложныйрежим"),
    (Column::Width, "width", "width ширина"),
    (Column::Height, "height", "height высота"),
    (Column::Time, "time", "time seconds время"),
    (Column::Moves, "moves", "moves ходы"),
    (Column::Date, "date", "date createdat дата"),
    (Column::Tps, "tps", "tps"),
    (Column::Number, "No.", "no nr number"),
    (Column::Scramble, "scramble", "scramble"),
    (Column::GameLink, "game_link", "gamelink"),
    (Column::SolvePath, "solve_path", "solvepath"),
    (Column::Size, "size", "size puzzle board размер"),
];

impl Column {
    pub const COUNT: usize = 13;

    pub fn name(self) -> &'static str {
        COLUMNS[self as usize].1
    }

    pub fn headed_by(cell: &str) -> Option<Self> {
        let name = match cell.split_once(['(', '[', ',']) {
            Some((name, unit)) if is_among(&keyword(unit), UNITS) => keyword(name),
            _ => keyword(cell),
        };
        let (column, _, _) = COLUMNS.iter().find(|(_, _, keywords)| is_among(&name, keywords))?;
        Some(*column)
    }
}

/// Whether a column with this heading is sure to leave the meaning of the rows alone.
pub fn is_harmless(heading: &str) -> bool {
    let word = keyword(heading);
    word.is_empty() || is_among(word.trim_end_matches(char::is_numeric), HARMLESS)
}

/// Whether a column with this heading is sure to change the meaning of the rows.
pub fn is_decisive(heading: &str) -> bool {
    is_among(&keyword(heading), DECISIVE)
}
