//! Reads an answer key as a contestant types it: the values of a test's marked lines.

use crate::{
    contest::ParsedInput,
    format::{Symbols, escape, fold_or_keep},
};

/// Characters that separate the lines and their values, or that a spreadsheet or a chat puts round the key.
const SEPARATORS: [char; 8] = [',', ';', '/', '|', '-', '"', '\'', '`'];

/// Returns `None` if `text` is too long to be meant as an answer key. An error says why the key cannot be read.
pub(super) fn read_typed_key(parsed: &ParsedInput, text: &str) -> Option<Result<Vec<u8>, String>> {
    let side = parsed.boards.first()?.shape().side();
    let line_count = parsed.marked_lines.count();
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("```"));
    let folded: String = lines.flat_map(|line| line.chars().map(fold_or_keep).chain([' '])).collect();
    let words: Vec<&str> = folded
        .split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty())
        .collect();

    // Values above 9 may be written as numbers, one number to a word.
    let has_numbers =
        side > 9 && words.len() > line_count && words.iter().all(|word| characters(word).count() <= 2);
    let written: Vec<&str> =
        if has_numbers { words.clone() } else { words.iter().flat_map(|word| characters(word)).collect() };
    let needed = line_count * side;
    let is_nearer_to_a_board = 2 * written.len() > needed + side * side;
    if is_nearer_to_a_board {
        return None;
    }
    if written.len() != needed {
        return Some(Err(format!("the answer key has {} values, where it takes {needed}", written.len())));
    }
    if words.len() == line_count && words.iter().any(|word| characters(word).count() != side) {
        return Some(Err(format!("each line of the answer key takes {side} values")));
    }
    Some(written.into_iter().map(|word| value_of(word, side, parsed.symbols)).collect())
}

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

fn value_of(word: &str, side: usize, symbols: Symbols) -> Result<u8, String> {
    let is_written_so = |&value: &u8| {
        let number = match symbols {
            Symbols::FromOne => Some(value),
            Symbols::FromZero => Some(value - 1),
            Symbols::Letters => None,
        };
        word.chars().map(|c| c.to_ascii_uppercase()).eq([symbols.character(value)])
            || (number.is_some() && word.parse().ok() == number)
    };
    (1..=side as u8).find(is_written_so).ok_or_else(|| {
        // A Cyrillic or Greek letter may look just like the right one.
        let is_of_another_script = word.chars().any(|c| c.is_alphabetic() && !c.is_ascii());
        if is_of_another_script {
            return format!("`{}` is not a Latin letter", escape(word));
        }
        format!("`{}` is no value of this puzzle", escape(word))
    })
}
