//! A whole board on one line, perhaps with an id, a rating, a comment or its solution beside it.

use super::{
    Column, Found, ReadError, ReadOptions, Setting,
    cells::{self, Cell, Mark, is_empty_mark},
    classify::{self, before_comment, digit_percent},
    lines::Line,
};
use crate::{limits::MAX_SIDE, sudoku::Shape};

/// A little under the 16 cells of the smallest board.
const SHORTEST_NEAR_BOARD: usize = 12;

pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    let ends_field = |c| classify::is_separator(c) || "=()[]{}<>/".contains(c);
    // After several words, a lone dot at the very end is a full stop and no cell.
    let text = before_comment(text).trim_end();
    let is_sentence = |rest: &&str| {
        !rest.contains('.')
            && rest.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count() > 1
    };
    let text = text.strip_suffix('.').filter(is_sentence).unwrap_or(text);
    let plain = |field| {
        str::strip_prefix(field, "**")
            .and_then(|bold| bold.strip_suffix("**"))
            .filter(|inner| !inner.contains('*') && is_board(inner))
    };
    text.split(ends_field).filter(|field| !field.is_empty()).map(move |field| plain(field).unwrap_or(field))
}

/// Whether `field` has the length and the symbols of a board. A hash of 64 digits has not.
pub(super) fn is_board(field: &str) -> bool {
    Shape::for_cell_count(field.len()).is_some_and(|shape| {
        let letters_only = !field.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
        let is_symbol = |byte| match Mark::of_byte(byte) {
            Some(Mark::Letter(letter)) if !byte.eq_ignore_ascii_case(&b'x') => {
                shape.side() > 9 || (letters_only && usize::from(letter) < shape.side())
            }
            mark => mark.is_some(),
        };
        field.bytes().all(is_symbol) && !field.bytes().all(|byte| byte == b'-' || byte == b'*')
    })
}

/// A spreadsheet's rounding of a long number, such as `4.3E+78`.
fn is_rounded(field: &str) -> bool {
    field.contains(['e', 'E']) && field.len() < 30 && field.parse::<f64>().is_ok_and(|number| number >= 1e11)
}

/// Whether `field` is most likely a board with something wrong.
pub(super) fn is_near_board(field: &str) -> bool {
    let is_leader = field.bytes().filter(u8::is_ascii_digit).count() < 2 && !field.starts_with('.');
    let has_marks = field.bytes().any(|byte| byte == b'0' || is_empty_mark(byte));
    let is_large = field.len() > 90 && field.bytes().all(|byte| Mark::of_byte(byte).is_some());
    is_rounded(field)
        || (field.len() >= SHORTEST_NEAR_BOARD && digit_percent(field) >= 75 && !is_leader)
        || (is_large && (has_marks || Shape::for_cell_count(field.len() + 1).is_some()))
}

/// Reads `field`, a slice of `line`, as a board or says why it is none.
pub(super) fn read_field(line: &Line, field: &str, options: &ReadOptions) -> Result<Found, ReadError> {
    if is_rounded(field) {
        return Err(line.spot_of(field).error(format!(
            "a spreadsheet has rounded this board to {field} and its cells are lost; keep the column as text"
        )));
    }
    let cells = Cell::of_run(line, field).collect::<Result<Vec<_>, _>>()?;
    match Shape::for_cell_count(cells.len()) {
        Some(_) => cells::build(&cells, None, options),
        None => Err(cells::wrong_count(line.spot_of(field), cells.len(), options)),
    }
}

/// The cells of a line that holds nothing else: one run, a word a cell, or a word a row.
pub(super) fn bare_cells(line: &Line) -> Option<Vec<Cell>> {
    let text = before_comment(&line.text);
    let words: Vec<_> =
        text.split(|c| classify::is_separator(c) || c == '/').filter(|w| !w.is_empty()).collect();
    let is_rows = words.len() == 1 || words.iter().all(|word| word.len() == words.len());
    if is_rows && Shape::for_cell_count(words.iter().map(|word| word.len()).sum()).is_some() {
        return words.iter().flat_map(|word| Cell::of_run(line, word)).collect::<Result<_, _>>().ok();
    }
    let delimited = [',', ';', '\t'].into_iter().map(|delimiter| text.split(delimiter).collect::<Vec<_>>());
    let is_board = |words: &Vec<&str>| Shape::for_cell_count(words.len()).is_some();
    // Sixteen words with blanks among them are a row of a table, and more than that cannot be.
    let words = Some(words)
        .filter(is_board)
        .or_else(|| delimited.filter(|fields| fields.len() > 16).find(is_board))?;
    words.iter().map(|word| Cell::of_word(line, word)).collect::<Result<_, _>>().ok()
}

/// The board among the fields of `line`, if it has one.
pub(super) fn read(line: &Line, options: &ReadOptions) -> Result<Option<Found>, ReadError> {
    let fields = fields(&line.text);
    let Some(length) = fields.clone().filter(|field| is_board(field)).map(str::len).max() else {
        return match fields
            .clone()
            .find(|field| is_rounded(field) || (field.len() > MAX_SIDE && is_near_board(field)))
        {
            Some(damaged) => read_field(line, damaged, options).map(Some),
            None => Ok(None),
        };
    };
    if let Some(column @ Column::Number(number)) = &options.column {
        let missing = || line.start().error(format!("the line has no column {}", column.quoted()));
        return read_field(line, fields.clone().nth(number.get() - 1).ok_or_else(missing)?, options)
            .map(Some);
    }
    // A damaged puzzle must not be passed over for the solution beside it.
    let is_candidate = |field: &&str| {
        (field.len() == length && is_board(field))
            || is_rounded(field)
            || (is_near_board(field) && 3 * field.len() > length)
    };
    let mut boards = fields.filter(is_candidate);
    let Some(first) = boards.next() else { return Ok(None) };
    let found = read_field(line, first, options)?;
    for field in boards {
        let second = || line.spot_of(field).error("a second board on the line");
        if options.is_answer() {
            return Err(second());
        }
        let beside = read_field(line, field, &options.clone().with_symbols(found.symbols));
        let is_solution = beside.map(|beside| beside.board.is_full() && !found.board.is_full());
        if !is_solution.unwrap_or(!field.contains('.')) && field != first {
            return Err(second().settled_by(Setting::Column));
        }
    }
    Ok(Some(found))
}
