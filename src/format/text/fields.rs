//! Finds and reads a board that is written as one field: an unbroken run with a character for each cell.

use super::{
    Cell, Line, Mark,
    board::{self, Found},
    marks::{LETTER_X, inside_bold, is_empty_mark, is_zero_look_alike},
    words::{before_comment, is_separator},
};
use crate::{
    format::{ReadOptions, Result},
    sudoku::Shape,
};

/// A little under the 16 cells of the smallest board.
const MIN_NEAR_BOARD_LENGTH: usize = 12;
const MIN_NEAR_BOARD_DIGIT_PERCENT: usize = 75;
/// A longer field may be a board above 9x9, which has letters among its values.
const MAX_NEAR_9X9_LENGTH: usize = 90;

/// The parts of a line between separators, brackets and the punctuation of a URL.
pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    let ends_field =
        |c| is_separator(c) || matches!(c, '=' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '/');
    let text = without_full_stop(before_comment(text).trim_end());
    text.split(ends_field).filter(|field| !field.is_empty()).map(without_bold)
}

/// If a line of several words has its only dot at the very end, that is a full stop and not an empty cell.
fn without_full_stop(text: &str) -> &str {
    let Some(sentence) = text.strip_suffix('.') else { return text };
    let prose_words = sentence.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
    if !sentence.contains('.') && prose_words.count() > 1 { sentence } else { text }
}

/// Strips Markdown's bold marks, but only from a board with no other stars, since a star may be an empty cell.
fn without_bold(field: &str) -> &str {
    match inside_bold(field) {
        Some(inside) if !inside.contains('*') && is_board(inside) => inside,
        _ => field,
    }
}

/// Whether `field` has both the length and the symbols of a board. A hash of 64 digits has only the length.
pub(crate) fn is_board(field: &str) -> bool {
    let Some(shape) = Shape::for_cell_count(field.len()) else { return false };
    let has_positive_digit = field.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
    let is_symbol = |byte| match Mark::of_byte(byte) {
        Some(Mark::Letter(letter)) if letter != LETTER_X && shape.side() <= 9 => {
            !has_positive_digit && usize::from(letter) < shape.side()
        }
        mark => mark.is_some(),
    };
    let is_rule = field.bytes().all(|byte| byte == b'-' || byte == b'*');
    field.bytes().all(is_symbol) && !is_rule
}

/// Whether `field` is what a spreadsheet makes of a long number, such as `4.3E+78`.
pub(crate) fn is_rounded(field: &str) -> bool {
    field.contains(['e', 'E']) && field.len() < 30 && field.parse::<f64>().is_ok_and(|number| number >= 1e11)
}

/// Whether `field` was most likely meant as a board, even if something is wrong with it.
pub(crate) fn is_near_board(field: &str) -> bool {
    is_rounded(field) || is_near_board_of_digits(field) || is_near_large_board(field)
}

fn is_near_board_of_digits(field: &str) -> bool {
    if field.len() < MIN_NEAR_BOARD_LENGTH {
        return false;
    }
    let is_digit_like = |&byte: &u8| byte.is_ascii_digit() || is_empty_mark(byte) || is_zero_look_alike(byte);
    let digit_percent = 100 * field.bytes().filter(is_digit_like).count() / field.len();
    // A title such as `Easy................3` is mostly dots too.
    let is_dotted_title = field.bytes().filter(u8::is_ascii_digit).count() < 2 && !field.starts_with('.');
    digit_percent >= MIN_NEAR_BOARD_DIGIT_PERCENT && !is_dotted_title
}

fn is_near_large_board(field: &str) -> bool {
    if field.len() <= MAX_NEAR_9X9_LENGTH || !field.bytes().all(|byte| Mark::of_byte(byte).is_some()) {
        return false;
    }
    let has_empty_cells = field.bytes().any(|byte| byte == b'0' || is_empty_mark(byte));
    let is_one_cell_short = Shape::for_cell_count(field.len() + 1).is_some();
    has_empty_cells || is_one_cell_short
}

/// Reads `field`, a slice of `line`, as a board, or says why it is not one.
pub(crate) fn read_field(line: &Line, field: &str, options: &ReadOptions) -> Result<Found> {
    let spot = line.spot_of(field);
    if is_rounded(field) {
        return Err(spot.error(format!(
            "a spreadsheet has rounded this board to {field} and its cells are lost; keep the column as text"
        )));
    }
    if options.shape_with_cells(field.len()).is_none() {
        let no_cell = Cell::of_each_character(line, field).find_map(Result::err);
        return Err(no_cell.unwrap_or_else(|| board::wrong_count(spot, field.len(), options)));
    }
    board::build(&Cell::of_each_character(line, field).collect::<Result<Vec<_>>>()?, None, options)
}
