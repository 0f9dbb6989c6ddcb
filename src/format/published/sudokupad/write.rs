//! Writes a link that opens a puzzle in SudokuPad.

use serde_json::{Value, json};

use crate::{
    format::{
        drawing::Canvas,
        published::{Document, shapes::write::write_shapes},
        svg,
    },
    sudoku::Position,
};

/// Returns a link that holds the puzzle as the judge shows it, and no solution. `rules` are its rules in words.
pub(crate) fn link(document: &Document, rules: &str) -> String {
    let Document { puzzle, symbols, caption, artwork, .. } = document;
    let mut canvas = Canvas::new(puzzle.givens().shape().side());
    svg::draw_clues(puzzle, artwork.as_ref(), &mut canvas);
    let mut file = write_shapes(&canvas);
    let cell =
        |&value: &u8| if value == 0 { json!({}) } else { json!({ "value": symbols.character(value) }) };
    file["cells"] = puzzle.givens().rows().map(|row| Value::from_iter(row.iter().map(cell))).collect();
    let place = |cell: &Position| json!([cell.row - 1, cell.column - 1]);
    file["regions"] =
        puzzle.regions().iter().map(|cells| Value::from_iter(cells.iter().map(place))).collect();
    file["metadata"] = json!({ "title": caption.title, "author": caption.author, "rules": rules, "norowcol": document.may_repeat });
    let payload = lz_str::compress_to_base64(file.to_string().as_str());
    format!("https://sudokupad.app/scl{}", payload.trim_end_matches('=').replace('/', "%2F"))
}
