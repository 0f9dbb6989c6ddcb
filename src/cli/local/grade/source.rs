//! Opens a data set: as JSON if it starts with a bracket, and otherwise as a table.

use std::io::{BufRead, BufReader, Read};

use anyhow::Result;

use super::{
    json_records::{JsonRecords, is_remark},
    records::{Columns, Layout, Record},
    table_records::TableRecords,
};
use crate::format::Decoded;

/// How much of the input is used to detect the encoding and the header.
const BUFFER_BYTES: usize = 256 * 1024;

pub(super) type Records = Box<dyn Iterator<Item = Result<Record>> + Send>;

pub(super) fn open(stream: Box<dyn Read + Send>, columns: &Columns) -> Result<(Layout, Records)> {
    let mut utf8 =
        BufReader::with_capacity(BUFFER_BYTES, Decoded::new(BufReader::with_capacity(BUFFER_BYTES, stream)));
    let mut head = Vec::new();
    utf8.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut head)?;
    let input =
        |head: Vec<u8>| -> Box<dyn BufRead + Send> { Box::new(std::io::Cursor::new(head).chain(utf8)) };
    let remarks = head.split_inclusive(|&byte| byte == b'\n').take_while(|line| is_remark(line));
    let remark_bytes = remarks.map(<[u8]>::len).sum();
    if matches!(head[remark_bytes..].trim_ascii_start().first(), Some(b'{' | b'[')) {
        head.drain(..remark_bytes);
        let has_a_record_per_line = JsonRecords::is_json_lines(&head);
        return Ok((Layout::default(), Box::new(JsonRecords::new(input(head), has_a_record_per_line))));
    }
    let header = TableRecords::find_header(&head, columns)?;
    let records = TableRecords::new(input(head), &header)?;
    Ok((header.layout, Box::new(records)))
}
