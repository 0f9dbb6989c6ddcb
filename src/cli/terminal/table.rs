//! Lays text out in aligned columns.

use std::fmt::Display;

use super::output::escape_controls;

const SPACES_BETWEEN_COLUMNS: u16 = 2;

/// Each row takes one line, and its cells are made safe to print.
pub(crate) fn table<Heading: Display, Row: IntoIterator<Item = String>>(
    headings: impl IntoIterator<Item = Heading>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING);
    table.set_header(headings.into_iter().map(|heading| heading.to_string()));
    for row in rows {
        table.add_row(row.into_iter().map(|cell| escape_controls(&cell).replace(['\n', '\t'], " ")));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, SPACES_BETWEEN_COLUMNS));
    }
    table.trim_fmt()
}
