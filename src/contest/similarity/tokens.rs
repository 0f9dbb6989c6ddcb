//! Cuts a source into tokens that stay the same when its names, comments and layout change.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use crate::limits::MAX_TOKENS_COMPARED;

/// The words of the built-in languages that give a program its shape. Any other word counts as just a name.
static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "and break case catch class continue def default div do downto elif else except false fn for foreach fun func \
     function if in lambda loop match mod new not of or procedure repeat return struct switch then to true try until \
     when while xor yield"
        .split(' ')
        .collect()
});
/// A formatter may add or remove these.
const LAYOUT_TOKENS: [&str; 6] = ["{", "}", ";", "\\", "begin", "end"];
/// A line that starts with one of these only names a library.
const IMPORT_WORDS: [&str; 7] = ["#include", "import ", "from ", "using ", "use ", "uses ", "package "];

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub hash: u64,
    /// From 1.
    pub line: u32,
}

/// The marks that open and close a comment.
type Comment = (&'static str, &'static str);

fn comments_of(language: &str) -> &'static [Comment] {
    match language {
        "python" | "pypy" => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")],
        "pascal" | "delphi" => &[("//", "\n"), ("{", "}"), ("(*", "*)")],
        _ => &[("//", "\n"), ("/*", "*/")],
    }
}

pub(super) fn tokenize(source: &str, language: &str) -> Vec<Token> {
    let ignores_case = matches!(language, "pascal" | "delphi");
    let source = if ignores_case { source.to_lowercase() } else { source.to_owned() };
    let comments = comments_of(language);
    let mut tokens: Vec<Token> = Vec::new();
    let (mut rest, mut line) = (source.as_str(), 1);
    while let Some(first) = rest.chars().next()
        && tokens.len() < MAX_TOKENS_COMPARED
    {
        let starts_line = tokens.last().is_none_or(|last| last.line < line);
        let (length, meaning) =
            if let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
                (rest[open.len()..].find(close).map_or(rest.len(), |at| open.len() + at + close.len()), None)
            } else if starts_line && IMPORT_WORDS.iter().any(|word| rest.starts_with(word)) {
                (rest.find(['\n', ';']).unwrap_or(rest.len()), None)
            } else {
                next_token(rest, first, language)
            };
        if let Some(meaning) = meaning {
            let mut hasher = DefaultHasher::new();
            meaning.hash(&mut hasher);
            tokens.push(Token { hash: hasher.finish(), line });
        }
        line += rest[..length].matches('\n').count() as u32;
        rest = &rest[length..];
    }
    tokens
}

/// Returns the length of the token that `text` starts with, and what the token stands for, unless it is only layout.
fn next_token<'a>(text: &'a str, first: char, language: &str) -> (usize, Option<&'a str>) {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    // In Rust, an apostrophe also starts a lifetime, which nothing closes.
    let is_lifetime =
        language == "rust" && first == '\'' && !text.chars().skip(2).take(2).any(|next| next == '\'');
    if matches!(first, '"' | '\'' | '`') && !is_lifetime {
        return (quoted_length(text, first), Some("a text"));
    }
    let length = match is_in_word(first) {
        true => text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()),
        false => first.len_utf8(),
    };
    let token = &text[..length];
    if first.is_whitespace() || LAYOUT_TOKENS.contains(&token) {
        return (length, None);
    }
    let is_name = is_in_word(first) && !first.is_ascii_digit() && !KEYWORDS.contains(token);
    (length, Some(if is_name { "a name" } else { token }))
}

/// A text that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == quote || letter == '\n' {
            return at + 1;
        }
        if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}
