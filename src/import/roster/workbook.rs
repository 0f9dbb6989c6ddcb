//! Turns one sheet of an Excel or OpenDocument workbook into text with tabs, a line for each row.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io::{self, BufReader, Cursor, Read},
};

use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::headings::{is_known, simplify};
use crate::limits::{MAX_CELLS_PER_WORKBOOK, MAX_COLUMNS_PER_ROSTER, MAX_UNPACKED_WORKBOOK_BYTES};

const OPEN_DOCUMENT_CONTENT: &str = "content.xml";

pub(super) struct Worksheet {
    pub name: String,
    /// The cells that are not empty, by row and column, from 0.
    cells: BTreeMap<(u32, u32), String>,
}

/// Both formats are zips.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Returns the sheets that are neither hidden nor empty.
pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut sheets = SheetCollector::default();
    sheets.read(bytes).map_err(|cause| format!("cannot be read as a spreadsheet: {cause}"))?;
    Ok(sheets.sheets.into_iter().filter(|sheet| !sheet.cells.is_empty()).collect())
}

/// Cells that are shown as one. Rows and columns count from 0.
struct Merge {
    top_left: (u32, u32),
    last_row: u32,
}

type Failure = Box<dyn std::error::Error>;

#[derive(Default)]
struct SheetCollector {
    sheets: Vec<Worksheet>,
    cell_count: u64,
    text_bytes: u64,
}

impl SheetCollector {
    fn read(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        check_unpacked_size(&mut archive)?;
        if let Ok(content) = archive.by_name(OPEN_DOCUMENT_CONTENT) {
            let mut merges = survey_open_document(content)?;
            let mut workbook = Ods::new(Cursor::new(bytes))?;
            for name in shown_sheets(workbook.sheets_metadata()) {
                let range = workbook.worksheet_range(&name)?;
                let (top, left) = range.start().unwrap_or_default();
                let own_merges = merges.remove(&name).unwrap_or_default();
                self.sheets.push(Worksheet { name, cells: BTreeMap::new() });
                for (row, column, value) in range.used_cells() {
                    self.add((top + row as u32, left + column as u32), value)?;
                }
                self.spread(own_merges)?;
            }
            return Ok(());
        }
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        for name in shown_sheets(workbook.sheets_metadata()) {
            let areas = workbook.merge_cells_by_sheet_name(&name)?;
            let mut cells = workbook.worksheet_cells_reader(&name)?;
            self.sheets.push(Worksheet { name, cells: BTreeMap::new() });
            while let Some(cell) = cells.next_cell()? {
                self.add(cell.get_position(), &cell.get_value().clone().into())?;
            }
            self.spread(areas.iter().map(|area| Merge { top_left: area.start, last_row: area.end.0 }))?;
        }
        Ok(())
    }

    /// Gives the value of a merged cell, such as a class, to each row beside it. A merged name stays one person.
    fn spread(&mut self, merges: impl IntoIterator<Item = Merge>) -> Result<(), Failure> {
        let cells = self.sheets.last().into_iter().flat_map(|sheet| &sheet.cells);
        let name_columns: HashSet<u32> =
            cells.filter(|(_, text)| is_known(&simplify(text))).map(|(&(_, column), _)| column).collect();
        for Merge { top_left: (top, column), last_row } in merges {
            let text = self.sheets.last().and_then(|sheet| sheet.cells.get(&(top, column))).cloned();
            let Some(text) = text.filter(|_| !name_columns.contains(&column)).map(Data::String) else {
                continue;
            };
            for row in top..last_row {
                self.add((row + 1, column), &text)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, place: (u32, u32), value: &Data) -> Result<(), Failure> {
        let text = cell_text(value);
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.is_empty()) else { return Ok(()) };
        self.cell_count += 1;
        self.text_bytes += text.len() as u64;
        sheet.cells.insert(place, text);
        check_size(self.cell_count, self.text_bytes)
    }
}

fn check_size(cell_count: u64, bytes: u64) -> Result<(), Failure> {
    if cell_count > MAX_CELLS_PER_WORKBOOK {
        return Err(format!("it is past the limit of {MAX_CELLS_PER_WORKBOOK} cells").into());
    }
    if bytes > MAX_UNPACKED_WORKBOOK_BYTES {
        return Err(format!("unpacked, it is past the limit of {MAX_UNPACKED_WORKBOOK_BYTES} bytes").into());
    }
    Ok(())
}

fn shown_sheets(all: &[Sheet]) -> Vec<String> {
    let shown = all
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    shown.map(|sheet| sheet.name.clone()).collect()
}

fn cell_text(value: &Data) -> String {
    let Data::DateTime(time) = value else { return value.to_string().split_whitespace().join(" ") };
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

/// Unpacks every file, since the sizes that a zip states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Failure> {
    let mut bytes = 0;
    for index in 0..archive.len() {
        bytes +=
            io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_WORKBOOK_BYTES + 1), &mut io::sink())?;
        check_size(0, bytes)?;
    }
    Ok(())
}

/// Returns the merged cells by sheet, which calamine does not tell, and checks the size.
///
/// OpenDocument writes a repeated cell or row once, and calamine fills the whole rectangle round the cells with values.
/// So a small file could take gigabytes.
fn survey_open_document(content: impl Read) -> Result<HashMap<String, Vec<Merge>>, Failure> {
    let mut merges: HashMap<String, Vec<Merge>> = HashMap::new();
    let mut sheet_name = String::new();
    let repeats = |tag: &BytesStart, name: &str| {
        let stated = tag.try_get_attribute(name).ok().flatten();
        stated.map_or(1, |count| u64::from(count.value.parse().unwrap_or(u32::MAX)))
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    // The rows of all the sheets are counted as if they stood in one.
    let (mut row_count, mut height, mut width, mut text_bytes) = (0, 0, 0, 0_u64);
    let (mut row, mut row_repeats, mut column, mut copies) = (0, 1, 0, 1_u64);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer)?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            match tag.name().as_ref() {
                "table:table" => {
                    (row_count, row) = (height, 0);
                    let name = tag.try_get_attribute("table:name")?;
                    sheet_name = name
                        .map(|name| quick_xml::escape::unescape(&name.value).map(String::from))
                        .transpose()?
                        .unwrap_or_default();
                }
                "table:table-row" => {
                    row_repeats = repeats(tag, "table:number-rows-repeated");
                    (row, column) = (row + row_repeats, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let column_repeats = repeats(tag, "table:number-columns-repeated");
                    if let span @ 2.. = repeats(tag, "table:number-rows-spanned") {
                        let top = row.saturating_sub(1);
                        let merge = Merge {
                            top_left: (top.try_into()?, column.try_into()?),
                            last_row: (top + span - 1).try_into()?,
                        };
                        merges.entry(sheet_name.clone()).or_default().push(merge);
                    }
                    (column, copies) = (column + column_repeats, row_repeats * column_repeats);
                    let has_value = matches!(event, Event::Start(_))
                        || tag.attributes().flatten().any(|one| {
                            ["value", "formula"].iter().any(|word| one.key.as_ref().contains(word))
                        });
                    if has_value {
                        (height, width) = (row_count + row, column.max(width));
                        text_bytes = text_bytes.saturating_add(copies.saturating_mul(tag.len() as u64));
                    }
                }
                "text:s" => {
                    text_bytes = text_bytes.saturating_add(copies.saturating_mul(repeats(tag, "text:c")))
                }
                _ => {}
            }
        } else if let Event::Text(text) = &event {
            text_bytes = text_bytes.saturating_add(copies.saturating_mul(text.trim().len() as u64));
        } else if event == Event::Eof {
            return Ok(merges);
        }
        check_size(height.saturating_mul(width), text_bytes)?;
    }
}

impl Worksheet {
    pub fn to_text(&self) -> Result<String, String> {
        let width = self.cells.keys().map(|&(_, column)| column as usize + 1).max().unwrap_or(0);
        if width > MAX_COLUMNS_PER_ROSTER {
            return Err(format!("past the limit of {MAX_COLUMNS_PER_ROSTER} columns"));
        }
        let height = self.cells.keys().next_back().map_or(0, |&(row, _)| u64::from(row) + 1);
        check_size(height * width as u64, 0).map_err(|cause| cause.to_string())?;
        let mut text = String::new();
        for row in 0..height as u32 {
            let quoted = |column| {
                self.cells.get(&(row, column)).map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
            };
            text += &(0..width as u32).map(|column| quoted(column).unwrap_or_default()).join("\t");
            text.push('\n');
        }
        Ok(text)
    }
}
