//! Shows how a roster's columns are taken, even if the roster is refused, so that the user can choose otherwise.

use super::{Choices, RosterFile, columns::Columns, sheet::Sheet};
use crate::limits::{MAX_COLUMNS_PER_ROSTER, MAX_NAME_CHARS};

const SAMPLES_PER_COLUMN: usize = 3;

#[derive(Clone, Copy)]
pub(crate) enum ColumnUse {
    Id,
    Name,
    Role,
    Attribute,
    LeftOut,
}

pub(crate) struct ColumnOutline {
    /// From 0.
    pub index: usize,
    pub heading: String,
    pub samples: Vec<String>,
    pub used_as: ColumnUse,
}

#[derive(Default)]
pub(crate) struct Outline {
    pub sheets: Vec<String>,
    /// 0 if the roster has no header.
    pub header_line: usize,
    /// The columns that have a heading or a value.
    pub columns: Vec<ColumnOutline>,
}

pub(crate) fn outline(file: &RosterFile, choices: &Choices) -> Outline {
    let sheets = file.sheet_names();
    let Ok(text) = file.decode(choices) else { return Outline { sheets, ..Outline::default() } };
    let sheet = Sheet::new(&text, choices);
    let columns = Columns::choose(&sheet, choices).ok();
    let shortened = |cell: &str| cell.chars().take(MAX_NAME_CHARS).collect();
    let describe = |index| {
        let values = sheet.rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty());
        ColumnOutline {
            index,
            heading: shortened(sheet.heading(index)),
            samples: values.take(SAMPLES_PER_COLUMN).map(shortened).collect(),
            used_as: columns.as_ref().map_or(ColumnUse::Attribute, |columns| use_of(columns, index)),
        }
    };
    let all = (0..sheet.width().min(MAX_COLUMNS_PER_ROSTER)).map(describe);
    let columns = all.filter(|column| !column.heading.is_empty() || !column.samples.is_empty()).collect();
    Outline { sheets, header_line: sheet.header.as_ref().map_or(0, |header| header.line), columns }
}

fn use_of(columns: &Columns, index: usize) -> ColumnUse {
    if columns.id == Some(index) {
        ColumnUse::Id
    } else if columns.name.contains(&index) {
        ColumnUse::Name
    } else if columns.role == Some(index) {
        ColumnUse::Role
    } else if columns.attributes.iter().any(|(column, _)| *column == index) {
        ColumnUse::Attribute
    } else {
        ColumnUse::LeftOut
    }
}
