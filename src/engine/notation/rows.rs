//! Finds the rows and cells in a position's text, whatever is drawn around them.

use super::{LINE_ENDS, is_wrapping};

/// What stands for the gap beside 0, alone or repeated to fill a column.
const GAP_MARKS: [char; 9] = ['x', 'X', '_', '*', '.', '-', '–', '—', '·'];
/// What programs print for the gap, in any case. `B` is for "blank".
const GAP_WORDS: [&str; 9] = ["none", "null", "nil", "nan", "-1", "b", "blank", "empty", "gap"];

/// Where a word stands in its row, by each of the ways in which text can form columns.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// The commas, bars and tabs before it.
    separators: usize,
    /// The characters before it that belong to no word.
    filling: usize,
    /// The characters before its first one, and up to its last one.
    start: usize,
    end: usize,
}

/// One of the numbers of a [`Place`]. Words that are equal in it stand in one column.
type Measure = fn(&Place) -> usize;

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
        while row.words.len() < limit
            && let Some(symbol) = rest.chars().next()
        {
            let here = &mut row.after;
            if is_filling(symbol) {
                if is_separator(symbol) {
                    here.separators += 1;
                }
                here.filling += 1;
                here.end += 1;
                rest = &rest[symbol.len_utf8()..];
            } else {
                let word = &rest[..rest.find(is_filling).unwrap_or(rest.len())];
                here.start = here.end;
                here.end += word.chars().count();
                row.places.push(*here);
                row.words.push(word);
                rest = &rest[word.len()..];
            }
        }
        row
    }

    /// The column that this row leaves empty, if its words stand exactly under all other columns
    /// of the `full` rows.
    pub fn empty_column(&self, full: &[&Row], is_line: bool) -> Option<usize> {
        // Spaces at the end of a line are often lost, so a padded line may stop before its last
        // column. Separators, and the spaces before a `/`, are not lost.
        self.empty_column_by(|place| place.separators, full, false)
            .or_else(|| self.empty_column_by(|place| place.filling, full, false))
            .or_else(|| self.empty_column_by(|place| place.end, full, is_line))
            .or_else(|| self.empty_column_by(|place| place.start, full, is_line))
    }

    fn empty_column_by(
        &self,
        measure: Measure,
        full: &[&Row],
        may_stop_early: bool,
    ) -> Option<usize> {
        let columns = full.first()?.measured(measure);
        if full.iter().any(|row| row.measured(measure) != columns) {
            return None;
        }

        let column = left_out(&columns, &self.measured(measure))?;
        let reaches_it = column < self.words.len() || measure(&self.after) >= columns[column];
        if reaches_it || may_stop_early { Some(column) } else { None }
    }

    /// The one empty field of a list such as `1,2,,3`.
    pub fn empty_field(&self) -> Option<usize> {
        let fields: Vec<_> = (0..=self.after.separators.min(self.words.len() + 1)).collect();
        left_out(&fields, &self.measured(|place| place.separators))
    }

    fn measured(&self, measure: Measure) -> Vec<usize> {
        self.places.iter().map(measure).collect()
    }
}

/// The index of the one entry of the rising list `all` that `some` lacks.
fn left_out(all: &[usize], some: &[usize]) -> Option<usize> {
    if !all.is_sorted_by(|one, next| one < next) {
        return None;
    }
    let index = all.iter().zip(some).take_while(|(one, other)| one == other).count();
    if all.get(index + 1..)? == &some[index..] { Some(index) } else { None }
}

/// The rows that hold anything but comments and box lines. Reading stops after `limit` words.
pub fn read(text: &str, limit: usize) -> Vec<Row<'_>> {
    let lines = text.split(LINE_ENDS).map(without_comment).map(without_code);
    let mut texts = lines.flat_map(|line| line.split('/')).filter(|text| !is_rule(text));
    let rows = rows_of(texts.clone(), limit);

    if let [flat] = rows.as_slice()
        && let Some(line) = texts.next()
        && let Some(inner) = rows_within(line, flat.words.len(), limit)
    {
        return inner;
    }

    // No board is one tile wide. This is a spreadsheet's column, or indented JSON.
    if rows.len() > 3 && rows.iter().all(|row| row.words.len() == 1) {
        return rows_within(text, rows.len(), limit).unwrap_or_else(|| vec![joined(rows)]);
    }
    rows
}

fn joined(rows: Vec<Row<'_>>) -> Row<'_> {
    let mut all = Row::default();
    for row in rows {
        all.words.extend(row.words);
        all.places.extend(row.places);
    }
    all
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// Cuts off the code round a list, as in `start = np.array([[1, 2], [3, 0]], dtype=int)`.
fn without_code(mut line: &str) -> &str {
    if let Some(start) = line.find('[').or_else(|| line.find('(')) {
        let code = line[..start].trim();
        let is_call = code.ends_with('(') || line[start..].starts_with('(');
        if code.starts_with(char::is_alphabetic) && (is_call || code.ends_with('=')) {
            line = &line[start..];
        }
    }
    if let Some(end) = line.rfind(']')
        && line[end..].contains('=')
    {
        line = &line[..=end];
    }
    line
}

/// The rows of a single line with so many `words`, such as `[[1, 2], [3, 0]]`, `1 2; 3 0` or
/// `1 2 | 3 0`. These rows end at signs that elsewhere only part the cells.
fn rows_within(line: &str, words: usize, limit: usize) -> Option<Vec<Row<'_>>> {
    for ends in [&[']', ')', '}'][..], &[';'], &['|']] {
        let parts = line.split(ends).filter_map(|part| part.rsplit(['[', '(', '{']).next());
        let rows = rows_of(parts.filter(|part| !is_rule(part)), limit);
        let is_grid = rows.len() > 1 && rows.iter().all(|row| row.words.len() > 1);
        if is_grid && rows.iter().map(|row| row.words.len()).sum::<usize>() == words {
            return Some(rows);
        }
    }
    None
}

fn rows_of<'a>(texts: impl Iterator<Item = &'a str>, mut limit: usize) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for text in texts {
        if limit == 0 {
            break;
        }
        let row = Row::new(text, limit);
        limit -= row.words.len();
        rows.push(row);
    }
    rows
}

/// The number that a word stands for, 0 being the gap.
pub fn number(word: &str) -> Option<usize> {
    // A point follows line numbers, and whole numbers that were printed as fractions.
    let digits = word.trim_end_matches('0').strip_suffix('.').unwrap_or(word);
    if let Ok(number) = digits.parse() {
        return Some(number);
    }
    if is_gap(word) { Some(0) } else { None }
}

fn is_gap(word: &str) -> bool {
    word.chars().all(|symbol| GAP_MARKS.contains(&symbol))
        || GAP_WORDS.iter().any(|gap| gap.eq_ignore_ascii_case(word))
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
