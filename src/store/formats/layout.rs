//! Which program wrote a table, and which column holds what.

use engine::notation::excerpt;
use engine::{Message, Registry, msg};

use super::dates::is_date;
use super::records::Record;
use super::text::{is_among, keyword, starts_with_digit};
use super::{Source, android};

/// What may follow a column's name in brackets, or stand below it. Any other unit, such as
/// milliseconds, would change the meaning.
pub const UNITS: &str = "s sec secs seconds с сек 1s movess count tiles 01";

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
}

/// In the order of [`Column`]: its name for messages, and the keywords that head it.
const COLUMNS: [(Column, &str, &str); 12] = [
    (Column::Type, "type", "type gametype тип"),
    (Column::HardMode, "hard mode", "hardmode hard сложныйрежим"),
    (Column::Width, "width", "width ширина"),
    (Column::Height, "height", "height высота"),
    (Column::Time, "time", "time время"),
    (Column::Moves, "moves", "moves ходы"),
    (Column::Date, "date", "date createdat дата"),
    (Column::Tps, "tps", "tps"),
    (Column::Number, "No.", "no"),
    (Column::Scramble, "scramble", "scramble"),
    (Column::GameLink, "game_link", "gamelink"),
    (Column::SolvePath, "solve_path", "solvepath"),
];

impl Column {
    pub fn name(self) -> &'static str {
        COLUMNS[self as usize].1
    }

    fn headed_by(cell: &str) -> Option<Self> {
        let name = match cell.split_once(['(', '[', ',']) {
            Some((name, unit)) if is_among(&keyword(unit), UNITS) => keyword(name),
            _ => keyword(cell),
        };
        COLUMNS.iter().find(|(_, _, keywords)| is_among(&name, keywords)).map(|entry| entry.0)
    }
}

/// The columns that a source must have, and those that it may have.
fn columns_of(source: Source) -> (&'static [Column], &'static [Column]) {
    use Column::*;
    match source {
        Source::AndroidRecords => (&[Type, HardMode, Width, Height, Time, Moves, Date], &[]),
        Source::AndroidSession => (&[Type, HardMode, Width, Height, Time, Moves, Tps], &[]),
        Source::FifteenPuzzleUk => (&[Date, Time, Moves, Scramble], &[SolvePath]),
        Source::CsTimer => (&[Time], &[Number, Scramble, Date, Moves]),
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
    places: [Option<usize>; COLUMNS.len()],
}

impl Layout {
    /// The layout that a header gives, or what is wrong with it. `None` if it is no header.
    pub fn of_header(record: &Record, separator: u8) -> Option<Result<Self, Message>> {
        record.filled_cells().nth(2)?;
        let named: Vec<(usize, Column)> = (record.cells().enumerate())
            .filter(|(_, cell)| !cell.is_empty() && !starts_with_digit(cell))
            .filter_map(|(place, cell)| Some((place, Column::headed_by(cell)?)))
            .collect();
        if named.len() < 3 {
            return None;
        }
        let has = |column| named.iter().any(|&(_, found)| found == column);
        let has_board = has(Column::HardMode) || has(Column::Width) || has(Column::Height);
        let source = if has(Column::GameLink) || has(Column::SolvePath) {
            Source::FifteenPuzzleUk
        } else if !has_board && (has(Column::Scramble) || has(Column::Number)) {
            Source::CsTimer
        } else if has(Column::Tps) && !has(Column::Date) {
            Source::AndroidSession
        } else {
            Source::AndroidRecords
        };
        Some(Self::checked(source, separator, record, &named))
    }

    fn checked(
        source: Source,
        separator: u8,
        header: &Record,
        named: &[(usize, Column)],
    ) -> Result<Self, Message> {
        let line = header.line;
        let (required, optional) = columns_of(source);
        let mut layout = Self::new(source, separator, header.cells().len(), []);
        for &(place, column) in named {
            if !required.contains(&column) && !optional.contains(&column) {
                continue;
            }
            if layout.has(column) {
                return Err(msg!(
                    "The header in line {line} has two columns “{name}”; rename one",
                    line = line,
                    name = excerpt(header.cell(place))
                ));
            }
            layout.put(place, column);
        }
        match required.iter().find(|&&column| !layout.has(column)) {
            Some(column) => Err(msg!(
                "The header in line {line} has no column “{name}”",
                line = line,
                name = column.name()
            )),
            None => Ok(layout),
        }
    }

    /// The usual columns of the program that seems to have written this row.
    pub fn of_solve(record: &Record, separator: u8, registry: &Registry) -> Option<Self> {
        use Column::*;
        let android = |source| {
            Self::new(source, separator, 7, columns_of(source).0.iter().copied().enumerate())
        };
        let website = |width| {
            let places =
                [(1, Date), (3, Time), (4, Moves), (width - 3, Scramble), (width - 1, SolvePath)];
            Self::new(Source::FifteenPuzzleUk, separator, width, places)
        };
        let cells: Vec<&str> = record.cells().collect();
        Some(match cells[..] {
            [name, _, _, _, _, _, last, ..] if android::game_type(name, registry).is_ok() => {
                // A rate has one decimal mark at most, and a date has two separators.
                let is_rate = !last.is_empty() && last.matches(['.', ',', '/', '-']).count() < 2;
                let is_session = is_rate && !is_date(last);
                android(if is_session { Source::AndroidSession } else { Source::AndroidRecords })
            }
            [link, _, _, _, _, _, seventh, _, _, ..] if link.contains("game_id=") => {
                // The file for 3×3 has two more columns before the scramble.
                website(if seventh.contains(' ') || cells.len() < 11 { 9 } else { 11 })
            }
            [number, _, _, scramble, date, ..]
                if number.parse::<u32>().is_ok()
                    && scramble.parse::<f64>().is_err()
                    && is_date(date) =>
            {
                let places = [(0, Number), (1, Time), (3, Scramble), (4, Date)];
                Self::new(Source::CsTimer, separator, cells.len(), places)
            }
            _ => return None,
        })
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
        self.places[column as usize].map_or("", |place| record.cell(place))
    }
}
