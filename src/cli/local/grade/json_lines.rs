//! Reads JSON Lines, in which a damaged line spoils only its own record.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};
use serde_json::value::RawValue;

use super::{json_window::Nesting, records::Record};
use crate::limits::MAX_RECORD_BYTES;

/// Python writes these, though JSON does not have them.
const NO_NUMBERS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];

/// Whether `line` is blank, a comment or a code fence.
pub(super) fn is_remark(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// Whether the input is JSON Lines: some line holds a whole object, even if the first line is damaged.
pub(super) fn is_json_lines(head: &[u8]) -> bool {
    let is_object = |line: &[u8]| {
        line.starts_with(b"{") && serde_json::from_str::<&RawValue>(&text_without_nan(line.to_vec())).is_ok()
    };
    let head = head.trim_ascii_start();
    let is_wrapper = |line: &[u8]| line.trim_ascii_end().ends_with(b"[") || line.trim_ascii() == b"{";
    let mut lines = head.split(|&byte| byte == b'\n');
    head.starts_with(b"{") && !lines.clone().take(1).any(is_wrapper) && lines.any(is_object)
}

/// Returns the JSON with `null` for each number that is none.
pub(super) fn text_without_nan(json: Vec<u8>) -> String {
    let json = String::from_utf8(json)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if !json.contains("NaN") && !json.contains("Infinity") {
        return json;
    }
    let (mut changed, mut copied, mut nesting) = (String::new(), 0, Nesting::default());
    for (at, byte) in json.bytes().enumerate() {
        nesting.pass(byte);
        let starts_here = |word: &&str| at >= copied && json.as_bytes()[at..].starts_with(word.as_bytes());
        if !nesting.is_in_string()
            && let Some(word) = NO_NUMBERS.into_iter().find(starts_here)
        {
            changed.extend([&json[copied..at], "null"]);
            copied = at + word.len();
        }
    }
    changed + &json[copied..]
}

/// The records end with the first error.
pub(super) fn records(mut input: impl BufRead) -> impl Iterator<Item = Result<Record>> {
    let mut numbers = 1..usize::MAX;
    std::iter::from_fn(move || {
        let number = numbers.next()?;
        let line = read_record(&mut input, number).inspect_err(|_| numbers = 0..0);
        Some(line.transpose()?.map(|line| Record::Json(text_without_nan(line))))
    })
}

fn read_record(input: &mut impl BufRead, number: usize) -> Result<Option<Vec<u8>>> {
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        ensure!(
            line.len() <= MAX_RECORD_BYTES,
            "record {number}: it is past the limit of {MAX_RECORD_BYTES} bytes"
        );
        if !is_remark(&line) && line.trim_ascii() != b"," {
            return Ok(Some(line));
        }
    }
}
