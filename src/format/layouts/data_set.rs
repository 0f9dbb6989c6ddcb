//! CSV or TSV with a header, a record on each line, and the boards in one column.

use std::{borrow::Cow, cell::RefCell, collections::BTreeMap};

use super::{BoardStream, NestedReader, plain_line};
use crate::{
    format::{
        Column, Found, ReadOptions, Result, Spot,
        further_rules::{self, RuleColumns},
        text::{
            Line, LineKind, Lines,
            columns::{self, Chosen, Field},
            fields::{is_board, read_field},
        },
    },
    limits::{MAX_LINE_BYTES, MAX_NAME_CHARS},
    sudoku::Board,
};

/// The delimiters, in the order in which they are tried. The bar is for Markdown tables.
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// Room for the header, and for the blank lines and rules under it.
const MAX_LINES_BEFORE_FIRST_RECORD: usize = 8;
/// A quoted field may hold line ends, but a quote that is never closed must not take the whole file.
const MAX_LINE_ENDS_PER_RECORD: usize = 200;

pub(crate) struct DataSet {
    delimiter: char,
    header: String,
    names: Vec<String>,
    /// How many fields the first record has.
    field_count: usize,
    /// The index of the field that holds the board.
    column: usize,
    chosen: Chosen,
    rule_columns: RuleColumns,
    /// The rest of the column's path, to be followed into the JSON in that field.
    path_inside: Option<Column>,
    nested: NestedReader,
}

impl BoardStream for DataSet {
    fn next_board(&mut self, lines: &mut Lines, options: &ReadOptions) -> Result<Option<Found>> {
        while lines.peek(0)?.is_some_and(|line| self.is_between_records(line)) {
            lines.advance(1);
        }
        let Some(record) = peek_record(lines, 0)? else { return Ok(None) };
        let (fields, line) = (split(&record, self.delimiter), &lines.ahead()[0]);
        let found = self.read_record(&record, &fields, line, options)?;
        further_rules::check(&found.board, self.rules_in(&fields), line.start(), options)?;
        lines.advance(record.split('\n').count());
        Ok(Some(found))
    }

    fn read_plain(&self, line: &str) -> Option<Board> {
        let may_be_comment = line.trim_start().starts_with(['#', '/', '%', '`', '~']);
        let fields = split(line, self.delimiter);
        self.chosen.refuse_rival(|| named(&self.names, &fields), Spot::START).ok()?;
        let fits = fields.len() <= self.field_count && !has_lone_quote(line);
        let is_plain =
            fits && !may_be_comment && self.path_inside.is_none() && self.rules_in(&fields).is_none();
        plain_line::read_field(fields.get(self.column).filter(|_| is_plain)?)
    }
}

impl DataSet {
    /// Opens a data set if the next line is a header and a record with a board follows. Consumes the header.
    pub fn open(lines: &mut Lines, options: &ReadOptions, nested: NestedReader) -> Result<Option<Self>> {
        let header_number = lines.ahead()[0].number;
        let is_before_records = |line: &Line| line.number == header_number || line.kind.is_blank_or_rule();
        let offset = lines.count_while(MAX_LINES_BEFORE_FIRST_RECORD, is_before_records)?;
        let Some(first_record) = peek_record(lines, offset)? else { return Ok(None) };
        let line = &lines.ahead()[0];
        for delimiter in DELIMITERS {
            let names = split(line.original(), delimiter);
            if names.len() == 1 && options.column.is_none() {
                continue;
            }
            let texts = split(&first_record, delimiter);
            let Some((column, inside)) = board_column(line, &names, &texts, options)? else { continue };
            // Cut long names, because every record scans the names again, however short the record is.
            let names: Vec<String> =
                names.iter().map(|name| name.chars().take(MAX_NAME_CHARS).collect()).collect();
            let chosen = Chosen::new(names[column].clone(), options);
            let path_inside = (!inside.is_empty()).then(|| Column::Name(inside.to_owned()));
            let header = line.text.clone();
            let field_count = texts.len();
            lines.advance(1);
            return Ok(Some(Self {
                delimiter,
                header,
                rule_columns: RuleColumns::among(&names, column),
                names,
                field_count,
                column,
                chosen,
                path_inside,
                nested,
            }));
        }
        Ok(None)
    }

    fn is_between_records(&self, line: &Line) -> bool {
        // A line that has all the fields is a record, even if it starts with an id such as `#12`.
        let has_all_fields = line.text.split(self.delimiter).count() >= self.field_count;
        let is_comment = line.kind == LineKind::Comment && (!has_all_fields || line.text.starts_with("# "));
        // Files that were joined together repeat their header.
        line.kind.is_blank_or_rule() || is_comment || line.text == self.header
    }

    fn rules_in(&self, fields: &[Cow<str>]) -> Option<&str> {
        self.rule_columns.find(|index| fields.get(index).map(|field| &**field))
    }

    /// Reads the board of `record`, which has these `fields` and starts on `line`.
    fn read_record(
        &self,
        record: &str,
        fields: &[Cow<str>],
        line: &Line,
        options: &ReadOptions,
    ) -> Result<Found> {
        self.chosen.refuse_rival(|| named(&self.names, fields), line.start())?;
        let field = fields.get(self.column).map_or("", |field| field.trim());
        if field.is_empty() {
            return Err(line.start().error(format!("the record has no board in column {}", self.column + 1)));
        }
        let has_unclosed_quote = record.contains('\n') && has_lone_quote(record);
        let has_extra_fields = fields.iter().skip(self.field_count).any(|field| !field.trim().is_empty());
        if has_unclosed_quote || has_extra_fields {
            let cause = "the record does not fit the header; is a quote or a line end missing?";
            return Err(line.start().error(cause));
        }

        // The fields have lost their quotes, so this is only a lower bound on where the board starts in its line.
        let earliest_start: usize = fields[..self.column].iter().map(|earlier| earlier.len() + 1).sum();
        let distance = line.text.get(earliest_start..).and_then(|rest| rest.find(field));
        let start = earliest_start + distance.unwrap_or(0);
        if distance.is_some() && is_board(field) {
            return read_field(line, &line.text[start..start + field.len()], options);
        }
        let origin = line.spot(start);
        let mut options = options.nested(origin)?;
        options.column = self.path_inside.clone();
        let found = (self.nested.read_single)(field.as_bytes(), &options)
            .map_err(|error| error.moved(|spot| spot.within(origin)))?;
        Ok(Found { spot: origin, ..found })
    }
}

/// Returns the column to read and the path inside it, if `header` and the first record's `texts`
/// form a table that holds a board.
fn board_column<'o>(
    header: &Line,
    names: &[Cow<str>],
    texts: &[Cow<str>],
    options: &'o ReadOptions,
) -> Result<Option<(usize, &'o str)>> {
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
        (_, Some(place)) => Ok(Some(place)),
        (Some(column), None) => Err(columns::no_column(&column.to_string(), &fields, header.start())),
        (None, None) => Ok(Some((columns::choose(&fields, header.start(), options)?, ""))),
    }
}

fn named<'a>(names: &[impl AsRef<str>], texts: &'a [Cow<str>]) -> Vec<Field<'a>> {
    names.iter().zip(texts).map(|(name, text)| Field { name: name.as_ref().to_owned(), text }).collect()
}

/// The record that starts `offset` lines ahead. It is one line, or several if a quoted field has line ends in it.
fn peek_record(lines: &mut Lines, offset: usize) -> Result<Option<String>> {
    let Some(first) = lines.peek(offset)? else { return Ok(None) };
    let mut record = first.text.clone();
    let mut is_in_quotes = has_lone_quote(&record);
    for line_ends in 1..=MAX_LINE_ENDS_PER_RECORD {
        if !is_in_quotes || record.len() > MAX_LINE_BYTES {
            break;
        }
        let Some(line) = lines.peek(offset + line_ends)? else { break };
        record = record + "\n" + &line.text;
        is_in_quotes ^= has_lone_quote(&line.text);
    }
    Ok(Some(record))
}

fn has_lone_quote(text: &str) -> bool {
    memchr::memchr_iter(b'"', text.as_bytes()).count() % 2 == 1
}

thread_local! {
    /// A cached parser for each delimiter. Building a parser costs far more than parsing a record.
    static PARSERS: RefCell<BTreeMap<char, csv_core::Reader>> = RefCell::default();
}

/// The fields of a record, without their quotes.
fn split(record: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    if !record.contains('"') {
        return record.split(delimiter).map(Cow::Borrowed).collect();
    }
    let mut text = vec![0; record.len() + 1];
    let mut ends = vec![0; record.matches(delimiter).count() + 2];
    let (_, _, length, count) = PARSERS.with_borrow_mut(|parsers| {
        let build = || csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
        let parser = parsers.entry(delimiter).or_insert_with(build);
        parser.reset();
        parser.read_record(record.as_bytes(), &mut text, &mut ends[1..])
    });
    // The parser cannot know that the last field has ended.
    ends.truncate(count + 1);
    ends.push(length);
    let field = |&[start, end]: &[usize; 2]| String::from_utf8_lossy(&text[start..end]).into_owned().into();
    ends.array_windows().map(field).collect()
}
