//! CSV that a spreadsheet opens as it was written.

use itertools::Itertools;

/// Without this mark, Excel reads UTF-8 as a legacy code page.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A spreadsheet that splits at semicolons or tabs sees our quotes in the middle of a cell, where they protect nothing.
/// So it starts a new cell after any of these characters, even inside a quoted field.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// A spreadsheet would run a cell that starts like a formula. An apostrophe before it makes it text.
pub(crate) fn as_text(field: &str) -> String {
    let mut text = String::with_capacity(field.len());
    if field.starts_with(['\t', '\r']) || field.trim_start_matches(is_blank).starts_with(FORMULA_STARTS) {
        text.push('\'');
    }
    let mut may_start_a_cell = false;
    for character in field.chars() {
        if may_start_a_cell && FORMULA_STARTS.contains(&character) {
            text.push('\'');
        }
        text.push(character);
        if CELL_BREAKS.contains(&character) {
            may_start_a_cell = true;
        } else if !is_blank(character) && character != '"' {
            may_start_a_cell = false;
        }
    }
    text
}

/// A spreadsheet may drop these characters from the start of a cell.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\0'
}

/// Writes a whole file, with a byte order mark unless it is all ASCII.
pub(crate) fn csv(records: impl IntoIterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    let text = csv_lines(records)?;
    Ok(if text.is_ascii() { text } else { [BYTE_ORDER_MARK, &text].concat() })
}

/// Writes part of a file, with no byte order mark.
pub(crate) fn csv_lines(records: impl IntoIterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    lines_with_delimiter(b',', records)
}

pub(super) fn lines_with_delimiter(
    delimiter: u8,
    records: impl IntoIterator<Item = Vec<String>>,
) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for record in records {
        // In a file with another delimiter, a spreadsheet that splits at commas starts a cell after each.
        let guard = |field: &String| {
            if delimiter == b',' { as_text(field) } else { field.split(',').map(as_text).join(",") }
        };
        writer.write_record(record.iter().map(guard))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
