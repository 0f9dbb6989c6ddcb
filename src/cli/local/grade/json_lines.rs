//! Splits a JSON stream into records: one on each line, the items of a list, or concatenated objects.

use std::io::{BufRead, Read};

use anyhow::{Result, bail, ensure};
use serde_json::value::RawValue;

use super::records::Record;
use crate::limits::MAX_RECORD_BYTES;

pub(super) struct JsonRecords {
    input: Box<dyn BufRead + Send>,
    /// With one record per line, a damaged line spoils only its own record.
    has_a_record_per_line: bool,
    is_in_list: bool,
    count: usize,
}

/// Whether `line` is blank, a comment or a code fence.
pub(super) fn is_remark(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

impl JsonRecords {
    /// Whether the input is JSON Lines: some line holds a whole object, even if the first line is damaged.
    pub fn is_json_lines(head: &[u8]) -> bool {
        let is_object =
            |line: &[u8]| line.starts_with(b"{") && serde_json::from_slice::<&RawValue>(line).is_ok();
        let head = head.trim_ascii_start();
        let is_wrapper = |line: &[u8]| line.trim_ascii_end().ends_with(b"[") || line.trim_ascii() == b"{";
        let mut lines = head.split(|&byte| byte == b'\n');
        head.starts_with(b"{") && !lines.clone().take(1).any(is_wrapper) && lines.any(is_object)
    }

    pub fn new(input: Box<dyn BufRead + Send>, has_a_record_per_line: bool) -> Self {
        Self { input, has_a_record_per_line, is_in_list: false, count: 0 }
    }

    fn read_record(&mut self) -> Result<Option<String>> {
        loop {
            let Some(&next) = self.input.fill_buf()?.first() else {
                ensure!(!self.is_in_list, "the list does not end; is the file cut off?");
                return Ok(None);
            };
            match next {
                b' ' | b'\t' | b'\r' | b'\n' | b',' => {}
                b'#' | b'/' | b'`' => {
                    let line = self.read_line()?;
                    if is_remark(line.as_bytes()) {
                        continue;
                    }
                    return Ok(Some(line));
                }
                _ if self.has_a_record_per_line => return self.read_line().map(Some),
                b'[' if !self.is_in_list => self.is_in_list = true,
                b']' if self.is_in_list => self.is_in_list = false,
                b'{' | b'[' => return self.read_value().map(Some),
                _ => bail!("it is no object"),
            }
            self.input.consume(1);
        }
    }

    fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        self.input.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        ensure!(line.len() <= MAX_RECORD_BYTES, "it is past the limit of {MAX_RECORD_BYTES} bytes");
        Ok(String::from_utf8(line)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    /// Reads one JSON value. The parser stops at the closing bracket, so the next record is left unread.
    fn read_value(&mut self) -> Result<String> {
        let mut input = self.input.by_ref().take(MAX_RECORD_BYTES as u64);
        let value: serde_json::Result<Box<RawValue>> =
            serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_reader(&mut input));
        ensure!(
            value.is_ok() || input.limit() > 0,
            "it is past the limit of {MAX_RECORD_BYTES} bytes; make the records a list, or put one on each line"
        );
        Ok(Box::<str>::from(value?).into())
    }
}

impl Iterator for JsonRecords {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.count += 1;
        let record = self.read_record().transpose()?;
        if record.is_err() {
            self.input = Box::new(std::io::empty());
            self.is_in_list = false;
        }
        Some(record.map(Record::Json).map_err(|error| anyhow::anyhow!("record {}: {error}", self.count)))
    }
}
