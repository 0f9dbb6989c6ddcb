//! CSV that a spreadsheet opens as it was written.

use crate::contest::{CellView, RowView, Scoring};

/// A spreadsheet would run a field that starts like a formula; an apostrophe makes it text.
fn as_text(field: String) -> String {
    let is_formula = field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field }
}

pub(crate) fn csv(records: impl IntoIterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.into_iter().try_for_each(|record| writer.write_record(record.into_iter().map(as_text)))?;
    let text = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without the mark, Excel reads UTF-8 as a legacy code page.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}

pub(crate) fn standings_csv(
    scoring: Scoring,
    problems: &[String],
    rows: Vec<RowView>,
) -> csv::Result<Vec<u8>> {
    let total = if scoring == Scoring::Icpc { "penalty_minutes" } else { "points" };
    let heading =
        ["rank", "participant_id", "display_name", "solved", total, "tie_break_time"].map(str::to_owned);
    let cell_headings = problems
        .iter()
        .flat_map(|id| ["tries", "pending", "solve_minute", "points"].map(|part| format!("{id} {part}")));
    let cell = |cell: CellView| {
        [Some(cell.tries), Some(cell.pending), cell.solve_minute, Some(cell.points)]
            .map(|value| value.map(|n| n.to_string()).unwrap_or_default())
    };
    let record = |row: RowView| {
        let total = if scoring == Scoring::Icpc { row.penalty_minutes } else { row.points.into() };
        let last_solve = row.last_solve.map(|time| time.timestamp().to_string()).unwrap_or_default();
        let fields = [
            row.rank.to_string(),
            row.participant.to_string(),
            row.display_name,
            row.solved.to_string(),
            total.to_string(),
            last_solve,
        ];
        fields.into_iter().chain(row.cells.into_iter().flat_map(cell)).collect()
    };
    csv(std::iter::once(heading.into_iter().chain(cell_headings).collect())
        .chain(rows.into_iter().map(record)))
}
