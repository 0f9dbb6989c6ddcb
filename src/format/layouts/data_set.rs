//! CSV or TSV with a header, a record on each line, and the boards in one column.

use std::borrow::Cow;

use super::{BoardStream, NestedReader, plain_line};
use crate::{
    format::{
        error::{ReadError, Spot},
        options::{Column, ReadOptions},
        text::{
            board::Found,
            columns::{self, Field},
            fields::{is_board, read_field},
            line::Line,
            line_kind::LineKind,
            lines::Lines,
        },
    },
    limits::MAX_LINE_BYTES,
    sudoku::Board,
};

/// They are tried in this order. The bar is that of a Markdown table.
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// These are the header, and the blank lines and rules under it.
const MAX_LINES_BEFORE_FIRST_RECORD: usize = 8;
/// A quoted field may hold line ends, but a quote that is never closed must not take the whole file.
const MAX_LINE_ENDS_PER_RECORD: usize = 200;

pub(crate) struct DataSet {
    splitter: Splitter,
    header: String,
    names: Vec<String>,
    /// How many fields the first record has.
    field_count: usize,
    /// The index of the field that holds the board.
    column: usize,
    /// What is left of the options' path, for the JSON in that field.
    path_inside: String,
    is_last_resort: bool,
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

    fn read_plain(&mut self, line: &str) -> Option<Board> {
        let may_be_comment = line.trim_start().starts_with(['#', '/', '%', '`', '~']);
        let fields = self.splitter.split(line);
        let fits = fields.len() <= self.field_count && quote_count(line).is_multiple_of(2);
        let is_plain =
            !may_be_comment && self.path_inside.is_empty() && self.refuse_rival(&fields, Spot::START).is_ok();
        plain_line::read_field(fields.get(self.column).filter(|_| fits && is_plain)?)
    }
}

impl DataSet {
    /// Passes the next line and opens its data set, if it is a header and a record with a board follows.
    pub fn open(
        lines: &mut Lines,
        options: &ReadOptions,
        nested: NestedReader,
        splitters: &mut Splitters,
    ) -> Result<Option<Self>, ReadError> {
        let header_number = lines.ahead()[0].number;
        let is_before_records = |line: &Line| line.number == header_number || line.kind.is_blank_or_rule();
        let offset = lines.count_while(MAX_LINES_BEFORE_FIRST_RECORD, is_before_records)?;
        let Some(first_record) = Record::peek(lines, offset)? else { return Ok(None) };
        let header = &lines.ahead()[0];
        for splitter in &mut splitters.0 {
            let names: Vec<String> =
                splitter.split(header.original()).into_iter().map(Cow::into_owned).collect();
            let texts = splitter.split(&first_record.text);
            if let Some((column, path_inside)) = board_column(header, &names, &texts, options)? {
                let is_last_resort = columns::is_last_resort(&names[column], options);
                let header = header.text.clone();
                lines.advance(1);
                let field_count = texts.len();
                return Ok(Some(Self {
                    splitter: Splitter { delimiter: splitter.delimiter, parser: None },
                    header,
                    names,
                    field_count,
                    column,
                    path_inside,
                    is_last_resort,
                    nested,
                }));
            }
        }
        Ok(None)
    }

    fn refuse_rival(&self, texts: &[Cow<str>], spot: Spot) -> Result<(), ReadError> {
        if !self.is_last_resort {
            return Ok(());
        }
        columns::refuse_rival(&named(&self.names, texts), &self.names[self.column], spot)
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
        let field_count = line.text.matches(self.splitter.delimiter).count() + 1;
        field_count < self.field_count || line.text.starts_with("# ")
    }

    /// Reads the board of `record`, which starts on `line`.
    fn read_record(
        &mut self,
        record: &Record,
        line: &Line,
        options: &ReadOptions,
    ) -> Result<Found, ReadError> {
        let fields = self.splitter.split(&record.text);
        self.refuse_rival(&fields, line.start())?;
        let field = fields.get(self.column).map_or("", |field| field.trim());
        if field.is_empty() {
            return Err(line.start().error(format!("the record has no board in column {}", self.column + 1)));
        }
        let has_unclosed_quote = record.line_count > 1 && quote_count(&record.text) % 2 == 1;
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
        let mut options = options.clone().nested(origin)?;
        options.column = (!self.path_inside.is_empty()).then(|| Column::Name(self.path_inside.clone()));
        let found = (self.nested.read_single)(field.as_bytes(), &options)
            .map_err(|error| error.moved(|spot| spot.within(origin)))?;
        Ok(Found { spot: origin, ..found })
    }
}

/// The column to read and the path inside it, if `header` and the `texts` of the first record make a table
/// with a board in it.
fn board_column(
    header: &Line,
    names: &[String],
    texts: &[Cow<str>],
    options: &ReadOptions,
) -> Result<Option<(usize, String)>, ReadError> {
    let fields = named(names, texts);
    let asked_for = options.column.as_ref().and_then(|column| column.find_among(names));
    // A header of one column cannot be told from a title, unless the options ask for that column.
    let is_header = names.len() > 1 || (asked_for.is_some() && !header.text.contains(DELIMITERS));
    // One more field is allowed, as when every record ends with a delimiter.
    let record_fits = texts.len() == names.len() || texts.len() == names.len() + 1;
    let is_named = asked_for.is_some() && matches!(options.column, Some(Column::Name(_)));
    if !is_header || !record_fits || !(is_named || fields.iter().any(Field::holds_board)) {
        return Ok(None);
    }
    match (&options.column, asked_for) {
        (_, Some((index, path))) => Ok(Some((index, path.to_owned()))),
        (Some(column), None) => Err(columns::no_column(&column.to_string(), &fields, header.start())),
        (None, None) => Ok(Some((columns::choose(&fields, header.start(), options)?, String::new()))),
    }
}

fn named<'a>(names: &[String], texts: &'a [Cow<str>]) -> Vec<Field<'a>> {
    names.iter().zip(texts).map(|(name, text)| Field { name: name.clone(), text }).collect()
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
            quotes += quote_count(&line.text);
            let is_complete = quotes % 2 == 0;
            if is_complete || text.len() > MAX_LINE_BYTES || line_count > MAX_LINE_ENDS_PER_RECORD {
                break;
            }
        }
        Ok((line_count > 0).then_some(Self { text, line_count }))
    }
}

fn quote_count(text: &str) -> usize {
    memchr::memchr_iter(b'"', text.as_bytes()).count()
}

/// One for each delimiter. Every title is tried as a header, so they are kept from one to the next.
pub(crate) struct Splitters([Splitter; DELIMITERS.len()]);

impl Default for Splitters {
    fn default() -> Self {
        Self(DELIMITERS.map(|delimiter| Splitter { delimiter, parser: None }))
    }
}

struct Splitter {
    delimiter: char,
    /// Setting one up costs far more than a record does, so that waits for the first quote.
    parser: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    /// The fields of a record, without their quotes.
    fn split<'a>(&mut self, record: &'a str) -> Vec<Cow<'a, str>> {
        if !record.contains('"') {
            return record.split(self.delimiter).map(Cow::Borrowed).collect();
        }
        let build = || Box::new(csv_core::ReaderBuilder::new().delimiter(self.delimiter as u8).build());
        let parser = self.parser.get_or_insert_with(build);
        parser.reset();
        let mut text = vec![0; record.len() + 1];
        let mut ends = vec![0; record.matches(self.delimiter).count() + 2];
        let (_, _, length, count) = parser.read_record(record.as_bytes(), &mut text, &mut ends[1..]);
        // The parser cannot know that the last field has ended.
        ends.truncate(count + 1);
        ends.push(length);
        ends.array_windows()
            .map(|&[start, end]| String::from_utf8_lossy(&text[start..end]).into_owned().into())
            .collect()
    }
}
