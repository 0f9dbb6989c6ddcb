//! CSV that a spreadsheet opens as it was written.

use crate::contest::{CellView, RowView, Scoring, Total};

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// A spreadsheet that splits at semicolons or tabs sees our quotes in the middle of a cell, where they
/// protect nothing. So it starts a new cell after any of these, even inside a quoted field.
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

/// A spreadsheet may drop these from the start of a cell.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\0'
}

pub(crate) fn csv(records: impl IntoIterator<Item = Vec<String>>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        writer.write_record(record.iter().map(|field| as_text(field)))?;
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
