//! How a test writes its values, so that what is shown with it can be written in the same way.

use super::options::Symbols;

/// How the values that have no digit of their own are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Spelling {
    /// `9` is followed by `10`.
    #[default]
    Numbers,
    /// `9` is followed by `A`.
    Characters,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub symbols: Symbols,
    pub spelling: Spelling,
}

impl Notation {
    /// The text of a cell that holds `value`. An empty cell is `0` among numbers from 1, and otherwise `.`.
    pub fn word(self, value: u8) -> String {
        match (self.symbols, self.spelling) {
            (Symbols::FromOne, Spelling::Numbers) => value.to_string(),
            (Symbols::FromZero, Spelling::Numbers) if value > 0 => (value - 1).to_string(),
            _ => self.symbols.character(value).to_string(),
        }
    }
}

impl Symbols {
    /// The one character for a cell that holds `value`. An empty cell is `.`.
    pub(crate) fn character(self, value: u8) -> char {
        let Some(index) = value.checked_sub(1) else { return '.' };
        let characters = match self {
            Self::FromOne => b"123456789ABCDEFGHIJKLMNOP",
            Self::FromZero => b"0123456789ABCDEFGHIJKLMNO",
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXY",
        };
        characters.get(usize::from(index)).map_or('?', |&byte| char::from(byte))
    }
}
