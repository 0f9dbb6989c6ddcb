//! CSV or TSV with a header, a record on each line, and the boards in one column.

use super::{BoardStream, NestedReader};
use crate::{
    format::{
        error::ReadError,
        options::ReadOptions,
        text::{
            board::Found,
            columns,
            fields::{is_board, read_field},
            line::Line,
            line_kind::LineKind,
            lines::Lines,
        },
    },
    limits::MAX_LINE_BYTES,
};

/// They are tried in this order. The bar is that of a Markdown table.
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// These are the header, and the blank lines and rules under it.
const MAX_LINES_BEFORE_FIRST_RECORD: usize = 8;
/// A quoted field may hold line ends, but a quote that is never closed must not take the whole file.
const MAX_LINE_ENDS_PER_RECORD: usize = 200;
const CSV_BUFFER_BYTES: usize = 512;

pub(crate) struct DataSet {
    delimiter: char,
    header: String,
    /// How many fields the first record has.
    field_count: usize,
    /// The index of the field that holds the board.
    column: usize,
    nested: NestedReader,
}

impl BoardStream for DataSet {
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>, ReadError> {
        while lines.peek(0)?.is_some_and(|line| self.is_between_records(line)) {
            lines.advance(1);
        }
        let Some(record) = Record::peek(lines, 0)? else { return Ok(None) };
        let found = self.read_record(&record, &lines.ahead()[0], options)?;
        lines.advance(record.line_count);
        Ok(Some(found))
    }
}

impl DataSet {
    /// Passes the next line and opens its data set, if it is a header and a record with a board follows.
    pub fn open(
        lines: &mut Lines,
        options: &ReadOptions,
        nested: NestedReader,
    ) -> Result<Option<Self>, ReadError> {
        let header_number = lines.ahead()[0].number;
        let is_before_records = |line: &Line| line.number == header_number || line.kind.is_blank_or_rule();
        let offset = lines.count_while(MAX_LINES_BEFORE_FIRST_RECORD, is_before_records)?;
        let Some(first_record) = Record::peek(lines, offset)? else { return Ok(None) };
        let header = &lines.ahead()[0];
        for delimiter in DELIMITERS {
            let fields = split(&first_record.text, delimiter);
            if let Some(column) = board_column(header, &fields, delimiter, options)? {
                let header = header.text.clone();
                lines.advance(1);
                return Ok(Some(Self { delimiter, header, field_count: fields.len(), column, nested }));
            }
        }
        Ok(None)
    }

    fn is_between_records(&self, line: &Line) -> bool {
        // Files that were joined together repeat their header.
        line.kind.is_blank_or_rule() || self.is_comment(line) || line.text == self.header
    }

    /// A line that has all the fields is a record, even if it starts with an id such as `#12`.
    fn is_comment(&self, line: &Line) -> bool {
        if line.kind != LineKind::Comment {
            return false;
        }
        let field_count = line.text.matches(self.delimiter).count() + 1;
        field_count < self.field_count || line.text.starts_with("# ")
    }

    /// Reads the board of `record`, which starts on `line`.
    fn read_record(&self, record: &Record, line: &Line, options: &ReadOptions) -> Result<Found, ReadError> {
        let fields = split(&record.text, self.delimiter);
        let field = fields.get(self.column).map_or("", |field| field.trim());
        if field.is_empty() {
            return Err(line.start().error(format!("the record has no board in column {}", self.column + 1)));
        }
        let has_unclosed_quote = record.line_count > 1 && record.text.matches('"').count() % 2 == 1;
        let has_extra_fields = fields.iter().skip(self.field_count).any(|field| !field.trim().is_empty());
        if has_unclosed_quote || has_extra_fields {
            let cause = "the record does not fit the header; is a quote or a line end missing?";
            return Err(line.start().error(cause));
        }

        // The fields have lost their quotes, so the board starts in its line either here or further on.
        let earliest_start: usize = fields[..self.column].iter().map(|earlier| earlier.len() + 1).sum();
        let distance = line.text.get(earliest_start..).and_then(|rest| rest.find(field));
        let start = earliest_start + distance.unwrap_or(0);
        if distance.is_some() && is_board(field) {
            return read_field(line, &line.text[start..start + field.len()], options);
        }
        let origin = line.spot(start);
        let options = options.within_column().nested(origin)?;
        let found = (self.nested.read_single)(field.as_bytes(), &options)
            .map_err(|error| error.moved(|spot| spot.within(origin)))?;
        Ok(Found { spot: origin, ..found })
    }
}

/// The column to read, if `header` and the `fields` of the first record make a table with a board in it.
fn board_column(
    header: &Line,
    fields: &[String],
    delimiter: char,
    options: &ReadOptions,
) -> Result<Option<usize>, ReadError> {
    let names = split(header.original(), delimiter);
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    // A header of one column cannot be told from a title, unless the options ask for that column.
    let is_lone_column_asked_for = !header.text.contains(DELIMITERS)
        && options.column.as_ref().is_some_and(|column| column.index_among(&names).is_some());
    let is_header = names.len() > 1 || is_lone_column_asked_for;
    // One more field is allowed, as when every record ends with a delimiter.
    let record_fits = fields.len() == names.len() || fields.len() == names.len() + 1;
    let holds_board = |index: usize| fields.get(index).is_some_and(|field| columns::is_meant_as_board(field));
    if is_header && record_fits && (0..names.len()).any(holds_board) {
        columns::choose(&names, holds_board, header.start(), options).map(Some)
    } else {
        Ok(None)
    }
}

/// One line, or several if a quoted field has line ends in it.
struct Record {
    text: String,
    line_count: usize,
}

impl Record {
    /// The record that starts `offset` lines ahead.
    fn peek(lines: &mut Lines, offset: usize) -> Result<Option<Self>, ReadError> {
        let mut text = String::new();
        let mut line_count = 0;
        let mut quotes = 0;
        while let Some(line) = lines.peek(offset + line_count)? {
            if line_count > 0 {
                text.push('\n');
            }
            text.push_str(&line.text);
            line_count += 1;
            quotes += line.text.matches('"').count();
            let is_complete = quotes % 2 == 0;
            if is_complete || text.len() > MAX_LINE_BYTES || line_count > MAX_LINE_ENDS_PER_RECORD {
                break;
            }
        }
        Ok((line_count > 0).then_some(Self { text, line_count }))
    }
}

/// The fields of a record, without their quotes.
fn split(text: &str, delimiter: char) -> Vec<String> {
    if !text.contains('"') {
        // Setting up a CSV reader costs far more than splitting a line without quotes does.
        return text.split(delimiter).map(str::to_owned).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter as u8)
        .buffer_capacity(CSV_BUFFER_BYTES)
        .from_reader(text.as_bytes());
    match reader.records().find_map(Result::ok) {
        Some(record) => record.iter().map(str::to_owned).collect(),
        None => Vec::new(),
    }
}
