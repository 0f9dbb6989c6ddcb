//! Recognises labels: a sequence such as `1 2 3` or `A B C`, or a caption such as `Row 3:` before cells.

use super::{Line, LineKind, words::words};
use crate::limits::{MAX_SIDE, MIN_SIDE};

const ORDINAL_OF_H: u32 = 17;
/// Room for the two captions in `Answer: x = 4 7 8 1`. Each caption costs another scan of the rest of the line.
const MAX_CAPTIONS_PER_LINE: usize = 2;

/// A label's place in its sequence. `7`, `r7` and `c7` are all 7, and `A` is 10.
fn ordinal(label: &str) -> Option<u32> {
    let label = label.trim_matches(['*', '.', ')']);
    match label.as_bytes() {
        [symbol] => char::from(*symbol).to_digit(36),
        _ => label.trim_start_matches(|c: char| c.is_ascii_alphabetic()).parse().ok(),
    }
}

/// How many of the first `labels` count up from 0, 1 or A. Letters may skip I.
pub(crate) fn sequence_length<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let starts = |label: &str| {
        matches!(ordinal(label), Some(0 | 1)) || label.trim_matches('*').eq_ignore_ascii_case("a")
    };
    let follows = |earlier: &str, label: &str| match ordinal(earlier) {
        Some(ORDINAL_OF_H) if label.eq_ignore_ascii_case("j") => true,
        place => place.is_some_and(|place| ordinal(label) == Some(place + 1)),
    };
    let mut previous = None;
    labels
        .take_while(|label| previous.replace(*label).map_or(starts(label), |earlier| follows(earlier, label)))
        .count()
}

pub(crate) fn is_column_labels(text: &str) -> bool {
    let count = words(text).count();
    count >= MIN_SIDE && sequence_length(words(text)) == count
}

/// Whether `text` numbers the columns of a data set that has a column for each cell of a board.
pub(crate) fn is_header_of_cell_columns(text: &str) -> bool {
    words(text).count() > MAX_SIDE && is_column_labels(text)
}

pub(crate) fn starts_with_row_caption(text: &str) -> bool {
    text.trim_start().get(.."row".len()).is_some_and(|start| start.eq_ignore_ascii_case("row"))
}

/// Blanks the caption of a line such as `Answer: 4 7 8 1` or `Row 3: 4781`. Returns whether the line had one.
pub(crate) fn take_off_caption(line: &mut Line) -> bool {
    if line.captions_removed == MAX_CAPTIONS_PER_LINE {
        return false;
    }
    let Some((caption, rest)) = line.text.split_once([':', '=']) else { return false };
    let word_count = words(rest).take(MAX_SIDE + 1).count();
    let looks_like_cells = LineKind::of(rest) == LineKind::Row || word_count > MAX_SIDE;
    let has_a_word_per_cell =
        word_count >= MIN_SIDE && words(rest).all(|word| word.len() <= 2) && !rest.contains(':');
    let is_row = looks_like_cells && (has_a_word_per_cell || starts_with_row_caption(caption));
    if is_row {
        line.blank_until(caption.len() + 1);
        line.captions_removed += 1;
    }
    is_row
}
