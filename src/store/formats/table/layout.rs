//! Which program wrote a table, and which column holds what.

use engine::notation::excerpt;
use engine::{Message, Registry, msg};

use super::column::{Column, is_decisive, is_harmless};
use super::records::Record;
use crate::formats::dates::is_date;
use crate::formats::names;
use crate::formats::text::starts_with_digit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    AndroidRecords,
    AndroidSession,
    FifteenPuzzleUk,
    CsTimer,
    /// A table that a player keeps by hand.
    HomeMade,
}

impl Source {
    fn with_columns(has: impl Fn(Column) -> bool) -> Self {
        use Column::*;
        if has(GameLink) || has(SolvePath) {
            Self::FifteenPuzzleUk
        } else if [Type, HardMode, Width, Height].into_iter().any(&has) {
            if has(Tps) && !has(Date) { Self::AndroidSession } else { Self::AndroidRecords }
        } else if [Number, Scramble, Date].into_iter().all(&has) {
            Self::CsTimer
        } else {
            Self::HomeMade
        }
    }

    fn required_columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::AndroidRecords => &[Type, HardMode, Width, Height, Time, Moves, Date],
            Self::AndroidSession => &[Type, HardMode, Width, Height, Time, Moves, Tps],
            Self::FifteenPuzzleUk => &[Date, Time, Moves, Scramble],
            Self::CsTimer | Self::HomeMade => &[Time],
        }
    }

    fn reads(self, column: Column) -> bool {
        use Column::*;
        let optional: &[Column] = match self {
            Self::AndroidRecords | Self::AndroidSession => &[Number],
            Self::FifteenPuzzleUk => &[SolvePath],
            Self::CsTimer | Self::HomeMade => &[Number, Scramble, Date, Moves, Size],
        };
        self.required_columns().contains(&column) || optional.contains(&column)
    }

    /// Whether the rows mean the same with a column that is not read. A program's own columns tell
    /// what its rows are. In a home-made table, any unknown column may be the one that does.
    fn tolerates(self, heading: &str) -> bool {
        match self {
            Self::HomeMade => is_harmless(heading) || Column::headed_by(heading).is_some(),
            _ => !is_decisive(heading),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub source: Source,
    pub separator: u8,
    /// The number of cells in the header.
    pub width: usize,
    /// The number of cells up to the last one that is read.
    pub needed_width: usize,
    places: [Option<usize>; Column::COUNT],
}

impl Layout {
    /// The layout that a header gives, or what is wrong with it. `None` if it is no header.
    pub fn of_header(record: &Record, separator: u8) -> Option<Result<Self, Message>> {
        let words = record.filled_cells().filter(|cell| !starts_with_digit(cell));
        let named: Vec<Column> = words.filter_map(Column::headed_by).collect();
        // Two names may be chance, unless one is the time and the row holds no numbers.
        let is_short_header = named.len() == 2
            && named.contains(&Column::Time)
            && !record.filled_cells().any(starts_with_digit);
        if named.len() < 3 && !is_short_header {
            return None;
        }

        let source = Source::with_columns(|column| named.contains(&column));
        Some(Self::checked(source, separator, record))
    }

    fn checked(source: Source, separator: u8, header: &Record) -> Result<Self, Message> {
        let line = header.line;
        let mut layout = Self::new(source, separator, header.cells().len(), []);
        let mut doubtful = None;
        for (place, heading) in header.cells().enumerate() {
            match Column::headed_by(heading).filter(|&column| source.reads(column)) {
                Some(column) if layout.has(column) => {
                    return Err(msg!(
                        "The header in line {line} has two columns “{name}”; rename one",
                        line = line,
                        name = excerpt(heading)
                    ));
                }
                Some(column) => layout.put(place, column),
                None if source.tolerates(heading) => {}
                None => doubtful = doubtful.or(Some(heading)),
            }
        }

        if let Some(column) = source.required_columns().iter().find(|&&each| !layout.has(each)) {
            return Err(msg!(
                "The header in line {line} has no column “{name}”",
                line = line,
                name = column.name()
            ));
        }
        if let Some(heading) = doubtful {
            return Err(msg!(
                "The column “{name}” may change what the rows mean; if it does not, delete it or call it “note”",
                name = excerpt(heading)
            ));
        }
        Ok(layout)
    }

    /// The usual columns of the program that seems to have written this row.
    pub fn of_solve(record: &Record, separator: u8, registry: &Registry) -> Option<Self> {
        let cells: Vec<&str> = record.cells().collect();
        match cells[..] {
            [name, _, _, _, _, _, last, ..] if names::game_type(name, registry).is_ok() => {
                Some(Self::of_android(last, separator))
            }
            [link, _, _, _, _, _, seventh, _, _, ..] if link.contains("game_id=") => {
                // The file for 3×3 has two more columns before the scramble.
                let is_scramble = seventh.contains(' ');
                let width = if is_scramble || cells.len() < 11 { 9 } else { 11 };
                Some(Self::of_website(width, separator))
            }
            [number, _, _, scramble, date, ..]
                if number.parse::<u32>().is_ok()
                    && scramble.parse::<f64>().is_err()
                    && is_date(date) =>
            {
                use Column::*;
                let places = [(0, Number), (1, Time), (3, Scramble), (4, Date)];
                Some(Self::new(Source::CsTimer, separator, cells.len(), places))
            }
            _ => None,
        }
    }

    /// The `last` cell is a session's rate or a record's date.
    fn of_android(last: &str, separator: u8) -> Self {
        // A rate has one decimal mark at most, and a date has two separators.
        let is_rate =
            !last.is_empty() && last.matches(['.', ',', '/', '-']).count() < 2 && !is_date(last);
        let source = if is_rate { Source::AndroidSession } else { Source::AndroidRecords };
        let columns = source.required_columns();
        Self::new(source, separator, columns.len(), columns.iter().copied().enumerate())
    }

    fn of_website(width: usize, separator: u8) -> Self {
        use Column::*;
        let places =
            [(1, Date), (3, Time), (4, Moves), (width - 3, Scramble), (width - 1, SolvePath)];
        Self::new(Source::FifteenPuzzleUk, separator, width, places)
    }

    fn new(
        source: Source,
        separator: u8,
        width: usize,
        columns: impl IntoIterator<Item = (usize, Column)>,
    ) -> Self {
        let mut layout =
            Self { source, separator, width, needed_width: 0, places: Default::default() };
        for (place, column) in columns {
            layout.put(place, column);
        }
        layout
    }

    fn put(&mut self, place: usize, column: Column) {
        self.places[column as usize] = Some(place);
        self.needed_width = self.needed_width.max(place + 1);
    }

    pub fn has(&self, column: Column) -> bool {
        self.places[column as usize].is_some()
    }

    /// Empty if the table or the row lacks the column.
    pub fn cell<'a>(&self, record: &'a Record, column: Column) -> &'a str {
        match self.places[column as usize] {
            Some(place) => record.cell(place),
            None => "",
        }
    }
}
