//! Opens a data set. Parquet and zips are turned into text, which is JSON if it starts with a bracket, and otherwise a table.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek},
    path::Path,
};

use anyhow::Result;

use super::{
    columns::Columns,
    json_lines::{self, is_json_lines, is_remark},
    json_split, parquet,
    pipe::piped,
    records::{Layout, Record},
    table_records::TableRecords,
    zips,
};
use crate::{
    cli::terminal::{
        input::EncodingFlag,
        unpack::{Peekable, limited},
    },
    format::{BinaryFormat, Decoded},
    limits::MAX_RECORD_BYTES,
};

/// How much of the input is used to detect the encoding and the header.
const BUFFER_BYTES: usize = 256 * 1024;

pub(super) type Records = Box<dyn Iterator<Item = Result<Record>> + Send>;

/// `input` is what `path` holds, without any compression.
pub(super) fn open(
    path: &Path,
    mut input: Peekable,
    encoding: EncodingFlag,
    columns: &Columns,
) -> Result<(Layout, Records)> {
    if BinaryFormat::of(input.fill_buf()?) == Some(BinaryFormat::Zip) {
        let (file, length) = as_file(path, input, BinaryFormat::Zip)?;
        input = limited(piped(|output| zips::write_contents(file, output))?, move || length);
    }
    if BinaryFormat::of(input.fill_buf()?) == Some(BinaryFormat::Parquet) {
        let ((file, length), own_columns) = (as_file(path, input, BinaryFormat::Parquet)?, columns.clone());
        let json = piped(move |output| parquet::write_as_json(file, &own_columns, output))?;
        return Ok((Layout::default(), split_json(limited(json, move || length), columns)?));
    }
    open_text(encoding.text_stream(input)?, columns)
}

/// Returns the input as a file, with its length, for a `format` that is read from its end. A stream is copied to a temporary one.
fn as_file(path: &Path, mut input: Peekable, format: BinaryFormat) -> io::Result<(File, u64)> {
    let is_the_input = |file: &File| {
        BufReader::new(file).fill_buf().is_ok_and(|head| BinaryFormat::of(head) == Some(format))
    };
    let mut file = match path.is_file().then(|| File::open(path)).transpose()?.filter(is_the_input) {
        Some(file) => file,
        None => {
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut input, &mut copy)?;
            copy
        }
    };
    file.rewind()?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

pub(super) fn open_text(stream: Box<dyn Read + Send>, columns: &Columns) -> Result<(Layout, Records)> {
    let mut utf8 =
        BufReader::with_capacity(BUFFER_BYTES, Decoded::new(BufReader::with_capacity(BUFFER_BYTES, stream)));
    let mut head = Vec::new();
    utf8.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut head)?;
    // Only whole lines tell JSON Lines from other JSON.
    if head.len() == BUFFER_BYTES && !head.contains(&b'\n') {
        utf8.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut head)?;
    }
    let input = |head: Vec<u8>| -> Box<dyn BufRead + Send> { Box::new(Cursor::new(head).chain(utf8)) };
    let remarks = head.split_inclusive(|&byte| byte == b'\n').take_while(|line| is_remark(line));
    let remark_bytes = remarks.map(<[u8]>::len).sum();
    if matches!(head[remark_bytes..].trim_ascii_start().first(), Some(b'{' | b'[')) {
        head.drain(..remark_bytes);
        let records = match is_json_lines(&head) {
            true => Box::new(json_lines::records(input(head))),
            false => split_json(input(head), columns)?,
        };
        return Ok((Layout::default(), records));
    }
    let header = TableRecords::find_header(&head, columns)?;
    let records = TableRecords::new(input(head), &header)?;
    Ok((header.layout, Box::new(records)))
}

fn split_json(json: impl Read + Send + 'static, columns: &Columns) -> Result<Records> {
    let columns = columns.clone();
    let lines = piped(move |output| json_split::write_as_lines(json, &columns, output))?;
    Ok(Box::new(json_lines::records(BufReader::with_capacity(BUFFER_BYTES, lines))))
}
