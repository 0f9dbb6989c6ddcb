//! Splits CSV or TSV into records, starting below the header that has the user's columns.

use std::io::{BufRead, Read, Take};

use anyhow::{Result, bail, ensure};
use csv::{ByteRecord, ReaderBuilder};

use super::{
    columns::{Columns, no_column},
    quotes::CheckedQuotes,
    records::{Layout, Record},
};
use crate::format::further_rules::RuleColumns;
use crate::{
    format::Column,
    limits::{MAX_RECORD_BYTES, MIN_SIDE},
};

const DELIMITERS: [u8; 3] = [b'\t', b',', b';'];
/// Titles may stand above the header.
const MAX_ROWS_BEFORE_HEADER: usize = 20;
const PARSER_BUFFER_BYTES: usize = 64 * 1024;

pub(super) struct Header {
    pub layout: Layout,
    delimiter: u8,
    /// The header row. `None` if the columns are given by number and the table starts with a puzzle.
    names: Option<ByteRecord>,
    rows_before_records: usize,
}

pub(super) struct TableRecords {
    parser: csv::Reader<Take<CheckedQuotes<Box<dyn BufRead + Send>>>>,
    names: Option<ByteRecord>,
    row: ByteRecord,
    has_ended: bool,
}

fn parser<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .buffer_capacity(PARSER_BUFFER_BYTES)
        .from_reader(input)
}

/// Counts the most rows that have the same number of fields. The right delimiter scores highest.
fn count_rows_alike(rows: &[ByteRecord]) -> usize {
    let count_like = |row: &ByteRecord| rows.iter().filter(|other| other.len() == row.len()).count();
    rows.iter().filter(|row| row.len() > 1).map(count_like).max().unwrap_or(0)
}

/// Whether `row` has enough digits and dots for a puzzle, even a damaged one. A header does not.
fn has_cells(row: &ByteRecord) -> bool {
    row.as_slice().iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count()
        >= MIN_SIDE * MIN_SIDE
}

impl TableRecords {
    pub fn find_header(head: &[u8], columns: &Columns) -> Result<Header> {
        let first_rows = |delimiter| -> Vec<ByteRecord> {
            parser(head, delimiter).into_byte_records().take(MAX_ROWS_BEFORE_HEADER).flatten().collect()
        };
        let mut tables = DELIMITERS.map(|delimiter| (delimiter, first_rows(delimiter)));
        tables.sort_by_key(|(_, rows)| std::cmp::Reverse(count_rows_alike(rows)));
        let is_by_number = columns.required().all(|column| matches!(column, Column::Number(_)));
        let mut nearest = (0, "it has no records".to_owned());
        for (delimiter, rows) in tables {
            for (index, row) in rows.iter().enumerate() {
                let names: Vec<_> = row.iter().map(String::from_utf8_lossy).collect();
                let missing =
                    columns.required().enumerate().find(|(_, column)| column.find_among(&names).is_none());
                if let Some((found_count, missing)) = missing {
                    if found_count + 1 > nearest.0 {
                        nearest = (found_count + 1, no_column(missing, &names));
                    }
                    continue;
                }
                let place = |column: &Column| {
                    column.find_among(&names).map(|(index, inside)| (index, inside.to_owned()))
                };
                let places: Vec<_> = columns.all().map(place).collect();
                let puzzle_index = columns.puzzle.find_among(&names).map_or(0, |(index, _)| index);
                let first_record = rows[..=index].iter().position(has_cells).filter(|_| is_by_number);
                return Ok(Header {
                    layout: Layout {
                        field_count: row.len(),
                        rule_columns: RuleColumns::among(&names, puzzle_index),
                        places,
                    },
                    delimiter,
                    names: first_record.is_none().then(|| row.clone()),
                    rows_before_records: first_record.unwrap_or(index + 1),
                });
            }
        }
        bail!(nearest.1)
    }

    pub fn new(input: Box<dyn BufRead + Send>, header: &Header) -> Result<Self> {
        let parser = parser(CheckedQuotes::new(input, header.delimiter).take(0), header.delimiter);
        let mut records =
            Self { parser, names: header.names.clone(), row: ByteRecord::new(), has_ended: false };
        for _ in 0..header.rows_before_records {
            records.read_row()?;
        }
        Ok(records)
    }

    fn read_row(&mut self) -> Result<()> {
        let line = self.parser.position().line();
        self.parser.get_mut().set_limit((MAX_RECORD_BYTES + PARSER_BUFFER_BYTES) as u64);
        self.has_ended = true;
        let has_row = self.parser.read_byte_record(&mut self.row)?;
        let bytes = self.row.as_slice();
        ensure!(
            bytes.len() <= MAX_RECORD_BYTES && self.parser.get_ref().limit() > 0,
            "the record at line {line} is past the limit of {MAX_RECORD_BYTES} bytes; is a quote never closed?"
        );
        self.has_ended = !has_row;
        Ok(())
    }
}

impl Iterator for TableRecords {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            if let Err(error) = self.read_row() {
                return Some(Err(error));
            }
            // Spreadsheets save empty rows, and files that were joined together repeat their header.
            let is_filler =
                self.row.as_slice().trim_ascii().is_empty() || self.names.as_ref() == Some(&self.row);
            if !is_filler && !self.has_ended {
                // A clone would copy the whole buffer, which is as large as the longest row so far.
                let mut fields = ByteRecord::with_capacity(self.row.as_slice().len(), self.row.len());
                fields.extend(&self.row);
                return Some(Ok(Record::Fields(fields)));
            }
        }
        None
    }
}
