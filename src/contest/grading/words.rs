//! Compares a text answer with the jury's, word by word. The server, the runners and `adapter` all use this.

use itertools::{
    EitherOrBoth::{Both, Left, Right},
    Itertools,
};

use crate::{
    contest::{Comparison, Mismatch, Passage, TextDifference, Tolerances},
    format::escape,
};

pub(crate) fn compare_words(
    answer: &str,
    right_answer: &str,
    comparison: Comparison,
) -> Result<(), Mismatch> {
    let mut pairs = answer.split_whitespace().zip_longest(right_answer.split_whitespace()).zip(1..);
    let wrong =
        pairs.find(|(pair, _)| !matches!(pair, Both(word, right) if is_right(word, right, comparison)));
    let Some((pair, number)) = wrong else {
        return if comparison.exact_spaces { compare_spaces(answer, right_answer) } else { Ok(()) };
    };
    let message = match pair {
        Both(word, _) => format!("word {number}, `{}`, is wrong", escape(word)),
        Left(word) => format!("word {number}, `{}`, is one too many", escape(word)),
        Right(_) if number == 1 => "the answer is empty".to_owned(),
        Right(_) => "the answer ends too early".to_owned(),
    };
    let (word, right_word) = pair.left_and_right();
    let difference = difference_at([answer, right_answer], [word, right_word]);
    Err(Mismatch { message, difference })
}

fn is_right(word: &str, right: &str, Comparison { ignore_case, tolerances, .. }: Comparison) -> bool {
    if word == right {
        return true;
    }
    let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    if tolerances != Tolerances::default()
        && let Some(right) = number(right)
    {
        let absolute = tolerances.absolute.map(|tolerance| tolerance.get());
        let relative = tolerances.relative.map(|tolerance| tolerance.get() * right.abs());
        let allowed = absolute.unwrap_or(0.0).max(relative.unwrap_or(0.0));
        return number(word).is_some_and(|number| (number - right).abs() <= allowed);
    }
    ignore_case && word.chars().flat_map(char::to_lowercase).eq(right.chars().flat_map(char::to_lowercase))
}

/// Returns the white space before, between and after the words, including any that is empty.
fn gaps(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let bounds = text.split_whitespace().map(move |word| (offset_in(text, word), word.len()));
    bounds.chain([(text.len(), 0)]).map(move |(word_start, length)| {
        let gap = &text[start..word_start];
        start = word_start + length;
        gap
    })
}

fn compare_spaces(answer: &str, right_answer: &str) -> Result<(), Mismatch> {
    let Some((gap, right_gap)) = gaps(answer).zip(gaps(right_answer)).find(|(gap, right)| gap != right)
    else {
        return Ok(());
    };
    let difference = difference_at([answer, right_answer], [Some(gap), Some(right_gap)]);
    Err(Mismatch { message: "the spaces or line ends are wrong".to_owned(), difference })
}

fn offset_in(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

/// Shows where two `pieces` of the answer and the right answer first differ. A text that has ended has no piece.
fn difference_at(texts: [&str; 2], pieces: [Option<&str>; 2]) -> Option<Box<TextDifference>> {
    let [piece, right_piece] = pieces.map(Option::unwrap_or_default);
    let same_bytes = piece.bytes().zip(right_piece.bytes()).take_while(|(one, other)| one == other).count();
    let [output, expected] = [0, 1].map(|side| {
        let start = pieces[side].map_or(texts[side].len(), |piece| offset_in(texts[side], piece));
        Passage::around(texts[side], start + same_bytes)
    });
    Some(Box::new(TextDifference { output, expected }))
}
