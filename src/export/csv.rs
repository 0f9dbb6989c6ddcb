//! CSV that a spreadsheet opens as it was written.

use crate::contest::{CellView, RowView, Scoring, Total};

/// A spreadsheet would run a field that starts like a formula. An apostrophe before it makes it text.
fn as_text(field: String) -> String {
    let is_formula = field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field }
}

pub(crate) fn csv(records: impl IntoIterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record.into_iter().map(as_text))?;
    }
    let text = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without a byte order mark, Excel reads UTF-8 as a legacy code page.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}

#[derive(Clone, Copy)]
enum TotalColumn {
    Penalty,
    Points,
}

pub(crate) fn standings_csv(
    scoring: Scoring,
    problem_ids: &[String],
    rows: Vec<RowView>,
) -> csv::Result<Vec<u8>> {
    // The file has one column for the two, since no rule has both.
    let has_penalty = scoring.totals().contains(&Total::Penalty);
    let total = if has_penalty { TotalColumn::Penalty } else { TotalColumn::Points };
    let records = rows.into_iter().map(|row| row_fields(total, row));
    csv(std::iter::once(headings(total, problem_ids)).chain(records))
}

fn headings(total: TotalColumn, problem_ids: &[String]) -> Vec<String> {
    let total = match total {
        TotalColumn::Penalty => "penalty_minutes",
        TotalColumn::Points => "points",
    };
    let mut headings = ["rank", "participant_id", "display_name", "solved", total, "tie_break_time"]
        .map(str::to_owned)
        .to_vec();
    for id in problem_ids {
        headings.extend(["tries", "pending", "solve_minute", "points"].map(|part| format!("{id} {part}")));
    }
    headings
}

fn row_fields(total: TotalColumn, row: RowView) -> Vec<String> {
    let total = match total {
        TotalColumn::Penalty => row.penalty_minutes,
        TotalColumn::Points => row.points.into(),
    };
    let mut fields = vec![
        row.rank.to_string(),
        row.participant.to_string(),
        row.display_name,
        row.solved.to_string(),
        total.to_string(),
        row.last_solve.map(|time| time.timestamp().to_string()).unwrap_or_default(),
    ];
    for CellView { tries, pending, solve_minute, points, .. } in row.cells {
        let solve_minute = solve_minute.map(|minute| minute.to_string()).unwrap_or_default();
        fields.extend([tries.to_string(), pending.to_string(), solve_minute, points.to_string()]);
    }
    fields
}
