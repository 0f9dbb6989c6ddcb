//! Writes the line of one graded record.

use std::io::Write;

use anyhow::Result;

use super::Format;
use crate::{
    cli::terminal::output::escape_controls,
    contest::{Grade, OpenCells},
    export::as_text,
    format::{Layout, write_board},
    sudoku::Position,
};

pub(super) const CSV_HEADER: &str = "verdict,id,reason,right_cells,open_cells,cells,message\n";

#[derive(serde::Serialize)]
struct JsonLine<'a> {
    verdict: &'a str,
    id: &'a str,
    reason: &'a str,
    right_cells: Option<u32>,
    open_cells: Option<u32>,
    /// The cells as `[row, column]`, counted from 1.
    cells: Vec<[u8; 2]>,
    message: &'a str,
    answer: Option<String>,
}

pub(super) fn write(id: &str, grade: &Grade, format: Format, lines: &mut Vec<u8>) -> Result<()> {
    let verdict = grade.verdict().word();
    let reason = grade.reason.word();
    let right_cells = grade.open_cells.map(|open| open.right);
    let open_cells = grade.open_cells.map(|open| open.total);
    match format {
        Format::Text => {
            let safe_id =
                id.contains(char::is_control).then(|| escape_controls(id).replace(['\t', '\n'], " "));
            for field in [verdict, safe_id.as_deref().unwrap_or(id), reason] {
                lines.extend(field.as_bytes());
                lines.push(b'\t');
            }
            match grade.open_cells {
                Some(OpenCells { right, total }) => write!(lines, "{right}/{total}\t")?,
                None => lines.extend(b"-\t"),
            }
            lines.extend(grade.message.as_bytes());
        }
        Format::Csv => {
            let number = |count: Option<u32>| count.map(|count| count.to_string()).unwrap_or_default();
            let cells: Vec<_> =
                grade.cells.iter().map(|Position { row, column }| format!("r{row}c{column}")).collect();
            let (id, message) = (quoted(id), quoted(&grade.message));
            write!(
                lines,
                "{verdict},{id},{reason},{},{},{},{message}",
                number(right_cells),
                number(open_cells),
                cells.join(" ")
            )?;
        }
        Format::Json => {
            let cells = grade.cells.iter().map(|cell| [cell.row, cell.column]).collect();
            let answer = grade.answer.as_ref().map(|board| write_board(board, Layout::Line));
            let line = JsonLine {
                verdict,
                id,
                reason,
                right_cells,
                open_cells,
                cells,
                message: &grade.message,
                answer,
            };
            serde_json::to_writer(&mut *lines, &line)?;
        }
    }
    lines.push(b'\n');
    Ok(())
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", as_text(text).replace('"', "\"\""))
}
