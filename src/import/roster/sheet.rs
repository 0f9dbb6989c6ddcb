//! Cuts a roster's text into rows of cells: finds its delimiter and its header.

use std::cmp::Reverse;

use super::{
    Choices,
    file::RosterText,
    headings::{self, simplify},
};

/// How many rows to search for the header, since a title or notes may stand above it.
const MAX_ROWS_SEARCHED: usize = 20;

pub(super) struct Row<'a> {
    pub line: usize,
    cells: csv::StringRecord,
    /// The row's raw text.
    text: &'a str,
}

impl Row<'_> {
    /// Returns the trimmed cell, or an empty string if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether the row is a label and its value, as in `Name:,Spring cup`.
    fn is_label_with_value(&self) -> bool {
        self.filled_count() == 2 && self.cell(0).ends_with(':') && !self.cell(1).ends_with(':')
    }

    pub fn filled_count(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

pub(super) struct Sheet<'a> {
    pub header: Option<Row<'a>>,
    /// The rows below the header, without the empty ones and the repeats of the header.
    pub rows: Vec<Row<'a>>,
    delimiter: char,
}

/// A delimiter, and the header line found with that delimiter.
struct Layout {
    delimiter: char,
    header_line: Option<usize>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a RosterText, choices: &Choices) -> Self {
        let Layout { delimiter, header_line } = match choices.header_line {
            None => layout_with_header(text, choices).unwrap_or_else(|| widest_layout(text, None)),
            Some(0) => widest_layout(text, None),
            Some(line) => widest_layout(text, Some(line)),
        };
        let mut rows = rows(&text.text, delimiter).skip_while(|row| Some(row.line) < header_line);
        let header = header_line.and_then(|_| rows.next());
        let is_repeat = |row: &Row| header.as_ref().is_some_and(|header| header.cells().eq(row.cells()));
        let rows = rows.filter(|row| !is_repeat(row)).collect();
        Self { header, rows, delimiter }
    }

    pub fn width(&self) -> usize {
        self.header.as_ref().map_or_else(|| self.rows.iter().map(Row::width).max().unwrap_or(0), Row::width)
    }

    pub fn has_values(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !row.cell(column).is_empty())
    }

    /// Returns the column's heading, or an empty string if there is no header.
    pub fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    /// Checks for stray or missing quotes. After a stray quote, the CSV reader silently joins the next lines into one cell.
    pub fn check_quoting(&self, row: &Row, width: usize) -> Result<(), String> {
        for cell in row.cells.iter().filter(|cell| cell.contains('\n')) {
            let is_closed = row.text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
            let looks_like_a_row = |line: &str| line.matches(self.delimiter).count() + 1 >= width;
            if !is_closed || cell.trim().lines().skip(1).any(looks_like_a_row) {
                return Err(
                    "a quote is not closed on this line, and would swallow the lines after it".to_owned()
                );
            }
        }
        if row.cells().skip(width).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "{} fields under {width} headings; put quotes round a name that holds the delimiter",
                row.width()
            ));
        }
        Ok(())
    }
}

/// How much a row looks like the header. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// How many of the headings that the user has named are in the row.
    named_count: usize,
    /// How many known headings are in the row, capped at two. One alone may be a value, such as the country code `ID`.
    known_count: usize,
    /// The line, if the row has many cells. A title has few, so the first wide row is likely the header.
    line_if_wide: Option<Reverse<usize>>,
    has_sure_heading: bool,
    line: Reverse<usize>,
    width: usize,
}

fn layout_with_header(RosterText { text, delimiters, .. }: &RosterText, choices: &Choices) -> Option<Layout> {
    let named: Vec<String> = choices.named_headings().map(simplify).collect();
    let mut candidates = Vec::new();
    for &delimiter in *delimiters {
        let first_rows: Vec<Row> = rows(text, delimiter).take(MAX_ROWS_SEARCHED).collect();
        let most_cells = first_rows.iter().map(Row::filled_count).max().unwrap_or(0);
        for row in first_rows.iter().filter(|row| !row.is_label_with_value()) {
            let cells: Vec<String> = row.cells().map(simplify).collect();
            let merit = Merit {
                named_count: named.iter().filter(|name| cells.contains(name)).count(),
                known_count: cells.iter().filter(|cell| headings::is_known(cell)).count().min(2),
                line_if_wide: (row.filled_count() > (most_cells / 2).max(1)).then_some(Reverse(row.line)),
                has_sure_heading: cells.iter().any(|cell| headings::is_sure(cell)),
                line: Reverse(row.line),
                width: row.width(),
            };
            if merit.named_count + merit.known_count > 0 {
                candidates.push((merit, Layout { delimiter, header_line: Some(row.line) }));
            }
        }
    }
    candidates.into_iter().max_by_key(|(merit, _)| *merit).map(|(_, layout)| layout)
}

/// Picks the delimiter that gives the first rows the most cells.
fn widest_layout(RosterText { text, delimiters, .. }: &RosterText, header_line: Option<usize>) -> Layout {
    let cell_count = |&delimiter: &char| -> usize {
        let from_header = rows(text, delimiter).skip_while(|row| Some(row.line) < header_line);
        from_header.take(MAX_ROWS_SEARCHED).map(|row| row.width()).sum()
    };
    Layout { delimiter: delimiters.iter().copied().max_by_key(cell_count).unwrap_or(','), header_line }
}

/// Parses the rows, and skips empty ones and the code fences that a chat puts round a table.
fn rows(text: &str, delimiter: char) -> impl Iterator<Item = Row<'_>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter as u8)
        .from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let start = reader.position().clone();
        let mut cells = csv::StringRecord::new();
        // The reader cannot fail: the text is valid UTF-8 in memory, and a record may have any length.
        reader.read_record(&mut cells).ok()?.then_some(())?;
        let text = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        // The reader skips empty lines, but counts them as the start of the next record.
        let empty_lines = text.bytes().take_while(|&byte| byte == b'\n').count();
        Some(Row { line: start.line() as usize + empty_lines, cells, text })
    });
    all.filter(|row| row.filled_count() > 0 && !row.cell(0).starts_with("```"))
}
