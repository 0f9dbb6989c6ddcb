//! Cuts the records from CSV or TSV, under the header that has the user's columns.

use std::io::{BufRead, Chain, Read, Take};

use anyhow::{Result, anyhow, bail, ensure};
use csv::{ByteRecord, ReaderBuilder};

use super::records::{Columns, Layout, Record, no_column};
use crate::{
    format::{Column, ReadOptions, read_one},
    limits::MAX_RECORD_BYTES,
};

const DELIMITERS: [u8; 3] = [b',', b'\t', b';'];
/// Titles may stand above the header.
const MAX_ROWS_BEFORE_HEADER: usize = 20;
const PARSER_BUFFER_BYTES: usize = 64 * 1024;
/// This is put after the input. A quote that is never closed takes it into its field, and so shows itself.
const END_MARK: &[u8] = b"\n\0end";

type MarkedInput = Chain<Box<dyn BufRead + Send>, &'static [u8]>;

pub(super) struct Header {
    pub layout: Layout,
    delimiter: u8,
    /// It is unset if the columns are given by number, and the table starts with a puzzle.
    names: Option<ByteRecord>,
    rows_before_records: usize,
}

pub(super) struct TableRecords {
    parser: csv::Reader<Take<MarkedInput>>,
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

impl TableRecords {
    pub fn find_header(head: &[u8], columns: &Columns) -> Result<Header> {
        let mut rows = Vec::new();
        for delimiter in DELIMITERS {
            let first_rows =
                parser(head, delimiter).into_byte_records().take(MAX_ROWS_BEFORE_HEADER).flatten();
            rows.extend(first_rows.enumerate().map(|(index, row)| (index, delimiter, row)));
        }
        // The earliest row goes first, and then the delimiter that gives it the most fields.
        rows.sort_by_key(|(index, _, row)| (*index, std::cmp::Reverse(row.len())));
        let mut nearest = (0, "it has no records".to_owned());
        for (index, delimiter, row) in rows {
            let names: Vec<_> = row.iter().map(String::from_utf8_lossy).collect();
            let found = columns.all().map_while(|column| column.find_among(&names));
            let places: Vec<_> = found.map(|(index, inside)| (index, inside.to_owned())).collect();
            if let Some(missing) = columns.all().nth(places.len()) {
                if places.len() + 1 > nearest.0 {
                    nearest = (places.len() + 1, no_column(missing, &names));
                }
                continue;
            }
            let is_by_number = columns.all().all(|column| matches!(column, Column::Number(_)));
            let is_record = is_by_number && read_one(&row[places[0].0], &ReadOptions::default()).is_ok();
            let layout = Layout { field_count: row.len(), places };
            let names = (!is_record).then_some(row);
            return Ok(Header {
                layout,
                delimiter,
                rows_before_records: index + usize::from(names.is_some()),
                names,
            });
        }
        bail!(nearest.1)
    }

    pub fn new(input: Box<dyn BufRead + Send>, header: &Header) -> Result<Self> {
        let parser = parser(input.chain(END_MARK).take(0), header.delimiter);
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
        self.parser.read_byte_record(&mut self.row)?;
        let bytes = self.row.as_slice();
        ensure!(
            bytes.len() <= MAX_RECORD_BYTES && self.parser.get_ref().limit() > 0,
            "the record at line {line} is past the limit of {MAX_RECORD_BYTES} bytes; is a quote never closed?"
        );
        if bytes.ends_with(END_MARK) {
            return Err(anyhow!("the record at line {line} has a quote that is never closed"));
        }
        self.has_ended = bytes == &END_MARK[1..];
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
                return Some(Ok(Record::Fields(self.row.clone())));
            }
        }
        None
    }
}
