//! What can be written in a cell. Which value a mark stands for depends on the rest of its board.

pub(super) const LETTER_O: u8 = b'o' - b'a';
/// An X marks an empty cell, except in a board of letters that is large enough to have it as a value.
pub(crate) const LETTER_X: u8 = b'x' - b'a';

/// How programs print an empty cell when they use more than one character.
const EMPTY_WORDS: [&str; 11] = ["-1", "-1.", "-1.0", "..", "--", "__", "null", "none", "nil", "nan", "na"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Nothing is written.
    Blank,
    /// A sign for an empty cell, such as `.`.
    Empty,
    Number(u32),
    /// A letter of either case, counted from 0 for A.
    Letter(u8),
}

impl Mark {
    pub fn of_byte(byte: u8) -> Option<Self> {
        match byte {
            b'0'..=b'9' => Some(Self::Number((byte - b'0').into())),
            b'a'..=b'z' | b'A'..=b'Z' => Some(Self::Letter(byte.to_ascii_lowercase() - b'a')),
            _ if is_empty_mark(byte) => Some(Self::Empty),
            _ => None,
        }
    }

    /// The mark of a word that is one cell: a symbol, or a whole number however a program printed it.
    pub fn of_word(word: &str) -> Option<Self> {
        let word = word.trim_matches([' ', '\t', '"', '\'', '`']);
        let word = inside_bold(word).unwrap_or(word);
        match word.as_bytes() {
            [] => Some(Self::Blank),
            [byte] => Self::of_byte(*byte),
            _ if is_empty_word(word) => Some(Self::Empty),
            // `05` is a padded number, but `005` is three cells.
            [b'0', b'0'..=b'9', _, ..] => None,
            [b'0'..=b'9', ..] => whole_number(word).map(Self::Number),
            _ => None,
        }
    }
}

/// Reads the word as a float, because programs also print 5 as `5.` or `5.0e+00`.
fn whole_number(word: &str) -> Option<u32> {
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && number < 1e9).then_some(number as u32)
}

/// The text between Markdown's `**` and `**`, if `word` is written so.
pub(super) fn inside_bold(word: &str) -> Option<&str> {
    word.strip_prefix("**")?.strip_suffix("**")
}

pub(crate) fn is_empty_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?')
}

pub(crate) fn is_empty_word(word: &str) -> bool {
    EMPTY_WORDS.iter().any(|empty| word.eq_ignore_ascii_case(empty))
}

/// Whether `byte` is a letter that people write for a zero or for an empty cell.
pub(super) fn is_zero_look_alike(byte: u8) -> bool {
    b"OoXx".contains(&byte)
}
