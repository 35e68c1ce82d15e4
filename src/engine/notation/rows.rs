//! Finds the rows and cells in a position's text, whatever is drawn around them.

use super::is_wrapping;

/// What stands for the gap beside 0, alone or repeated to fill a column.
const GAP_MARKS: [char; 9] = ['x', 'X', '_', '*', '.', '-', '–', '—', '·'];

/// Where a word stands in its row, by each of the ways in which text can form columns.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// The commas, bars and tabs before it.
    separators: usize,
    /// The characters before it that belong to no word.
    filling: usize,
    start: usize,
    end: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    pub words: Vec<&'a str>,
    places: Vec<Place>,
    /// The place of a word that would follow all of the row's text.
    after: Place,
}

impl<'a> Row<'a> {
    /// Reads at most `limit` words.
    fn new(text: &'a str, limit: usize) -> Self {
        let mut row = Self::default();
        let mut rest = text;
        while let Some(symbol) = rest.chars().next().filter(|_| row.words.len() < limit) {
            let here = &mut row.after;
            if is_filling(symbol) {
                here.separators += usize::from(is_separator(symbol));
                here.filling += 1;
                here.end += 1;
                rest = &rest[symbol.len_utf8()..];
            } else {
                let word;
                (word, rest) = rest.split_at(rest.find(is_filling).unwrap_or(rest.len()));
                (here.start, here.end) = (here.end, here.end + word.chars().count());
                row.places.push(*here);
                row.words.push(word);
            }
        }
        row
    }

    /// The column that this row leaves empty, if its words stand exactly under all other columns
    /// of the `full` rows. Spaces at the end of a line are often lost, but not those before a `/`.
    pub fn empty_column(&self, full: &[&Row], is_line: bool) -> Option<usize> {
        let counts: [fn(&Place) -> usize; 2] = [|place| place.separators, |place| place.filling];
        let edges: [fn(&Place) -> usize; 2] = [|place| place.end, |place| place.start];
        let by = |key: fn(&Place) -> usize, may_stop_early: bool| {
            let keys = |row: &Row| row.places.iter().map(key).collect::<Vec<_>>();
            let columns = keys(full.first()?);
            let is_regular = full.iter().all(|row| keys(row) == columns);
            let column = left_out(&columns, &keys(self)).filter(|_| is_regular)?;
            let reaches_it = column < self.words.len() || key(&self.after) >= columns[column];
            (reaches_it || may_stop_early).then_some(column)
        };
        let counted = counts.into_iter().find_map(|key| by(key, false));
        counted.or_else(|| edges.into_iter().find_map(|key| by(key, is_line)))
    }

    /// The one empty field of a list such as `1,2,,3`.
    pub fn empty_field(&self) -> Option<usize> {
        let fields: Vec<_> = (0..=self.after.separators.min(self.words.len() + 1)).collect();
        left_out(&fields, &self.places.iter().map(|place| place.separators).collect::<Vec<_>>())
    }
}

/// The index of the one entry of the rising list `all` that `some` lacks.
fn left_out(all: &[usize], some: &[usize]) -> Option<usize> {
    let index = all.iter().zip(some).take_while(|(one, other)| one == other).count();
    let is_rising = all.is_sorted_by(|one, next| one < next);
    (is_rising && all.get(index + 1..)? == &some[index..]).then_some(index)
}

/// The rows that hold anything but comments and box lines. Reading stops after `limit` words.
pub fn read(text: &str, limit: usize) -> Vec<Row<'_>> {
    let lines = || {
        let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        lines.flat_map(|line| line.split('/')).filter(|line| !is_rule(line))
    };
    let rows = rows_of(lines(), limit);
    if let ([flat], Some(line)) = (rows.as_slice(), lines().next()) {
        // In `[[1, 2], [3, 0]]`, `1 2; 3 0` and `1 2 | 3 0`, rows end at what elsewhere parts cells.
        for ends in [&[']', ')', '}'][..], &[';'], &['|']] {
            let parts = line.split(ends).filter_map(|part| part.rsplit(['[', '(', '{']).next());
            let inner = rows_of(parts.filter(|part| !is_rule(part)), limit);
            let lengths = || inner.iter().map(|row| row.words.len());
            let is_grid = inner.len() > 1 && lengths().all(|length| length > 1);
            if is_grid && lengths().sum::<usize>() == flat.words.len() {
                return inner;
            }
        }
    }
    rows
}

fn rows_of<'a>(texts: impl Iterator<Item = &'a str>, mut limit: usize) -> Vec<Row<'a>> {
    let rows = texts.map_while(|text| {
        let row = (limit > 0).then(|| Row::new(text, limit))?;
        limit -= row.words.len();
        Some(row)
    });
    rows.collect()
}

/// The number that a word stands for, 0 being the gap.
pub fn number(word: &str) -> Option<usize> {
    // A point follows line numbers, and whole numbers that were printed as fractions.
    let parsed = word.trim_end_matches('0').strip_suffix('.').unwrap_or(word).parse().ok();
    parsed.or_else(|| word.chars().all(|symbol| GAP_MARKS.contains(&symbol)).then_some(0))
}

/// Whether a line is empty or only draws a box, or opens a block of code in Markdown.
fn is_rule(line: &str) -> bool {
    line.strip_prefix("```")
        .is_some_and(|language| language.trim().chars().all(char::is_alphabetic))
        || line.chars().all(|symbol| is_filling(symbol) || symbol == '=' || is_dash(symbol))
}

fn is_dash(symbol: char) -> bool {
    GAP_MARKS.contains(&symbol) && !symbol.is_alphabetic()
}

fn is_separator(symbol: char) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
    matches!(symbol, ',' | ';' | '|' | '\t') || BOX_DRAWING.contains(&symbol)
}

fn is_filling(symbol: char) -> bool {
    !symbol.is_ascii_digit()
        && (symbol.is_whitespace()
            || matches!(symbol, ':' | '+')
            || is_separator(symbol)
            || is_wrapping(symbol))
}
