//! Finds the answer that a reply marks as such, with a tag or with `\boxed`. Like the scan for the last board, this
//! does not know the puzzle.

use std::ops::Range;

use super::{error::ReadError, last_board::read_last_board, options::ReadOptions, text::board::Found};
use crate::sudoku::Shape;

const TAGS: [&str; 3] = ["answer", "final_answer", "final-answer"];
/// This tag also holds explanations, so it marks only a board.
const TAG_OF_SOLUTION: &str = "solution";
const BOXED: &str = "\\boxed";
/// What comes before one of these is a model's thoughts, and no answer.
const ENDS_OF_THOUGHTS: [&str; 3] = ["</think>", "</thinking>", "[/think]"];

/// Returns the board of the last marked answer, or else the last board of the reply.
pub(crate) fn read_last(text: &str, options: &ReadOptions) -> Result<Found, ReadError> {
    let lower_case = text.to_ascii_lowercase();
    let ends_of_thoughts = ENDS_OF_THOUGHTS.iter().filter_map(|end| Some(lower_case.rfind(end)? + end.len()));
    let start = ends_of_thoughts.max().unwrap_or(0);
    let reply = &lower_case[start..];
    let shape = options.shape.unwrap_or(Shape::CLASSIC);
    let is_cell = |byte: &u8| {
        byte.is_ascii_digit() || b"._?".contains(byte) || (shape.side() > 9 && byte.is_ascii_alphabetic())
    };
    let may_be_board =
        |range: &Range<usize>| 2 * reply[range.clone()].bytes().filter(is_cell).count() >= shape.cell_count();
    let marks = TAGS.iter().filter_map(|tag| last_tagged(reply, tag, may_be_board)).chain(
        last_tagged(reply, TAG_OF_SOLUTION, may_be_board)
            .into_iter()
            .chain(boxes(reply))
            .filter(may_be_board),
    );
    let mark = marks.max_by_key(|range| range.start).unwrap_or(0..reply.len());
    // A mark without a board may only introduce it. What comes before the mark is a draft in any case.
    let end = if may_be_board(&mark) { start + mark.end } else { text.len() };
    // The lines before the mark are kept as empty ones, so that a message gives the reply's own line.
    let line_ends = "\n".repeat(text[..start + mark.start].matches('\n').count());
    read_last_board(&(line_ends + &text[start + mark.start..end]), options)
}

/// Returns where the contents of the last such tag are. A reply that was stopped at its closing tag lacks it.
fn last_tagged(reply: &str, tag: &str, may_be_board: impl Fn(&Range<usize>) -> bool) -> Option<Range<usize>> {
    let (opening, closing) = (format!("<{tag}>"), format!("</{tag}>"));
    let starts_with_digit = |text: &str| text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let mut end_of_search = reply.len();
    for (at, _) in reply.rmatch_indices(&opening) {
        let rest = at + opening.len()..end_of_search;
        match reply[rest.clone()].find(&closing).map(|length| rest.start..rest.start + length) {
            Some(contents) if may_be_board(&contents) || !only_shows_the_format(&reply[contents.clone()]) => {
                return Some(contents);
            }
            None if rest.end == reply.len()
                && (may_be_board(&rest) || starts_with_digit(&reply[rest.clone()])) =>
            {
                return Some(rest);
            }
            _ => end_of_search = at,
        }
    }
    None
}

/// Replies often repeat their instructions: `<answer>answer here</answer>`, or `<answer>...</answer>`.
fn only_shows_the_format(contents: &str) -> bool {
    let words = || contents.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words().all(|word| word == "and")
        || words().any(|word| ["answer", "here", "your", "grid"].contains(&word))
}

/// Yields where the contents of each outermost `\boxed{...}` are. One that is cut off ends with the reply.
fn boxes(reply: &str) -> impl Iterator<Item = Range<usize>> {
    let mut searched = 0;
    std::iter::from_fn(move || {
        let command = searched + reply[searched..].find(BOXED)?;
        let start = command + reply[command..].find('{')? + 1;
        let mut depth = 1;
        let length = reply[start..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        searched = length.map_or(reply.len(), |length| start + length);
        Some(start..searched)
    })
}
