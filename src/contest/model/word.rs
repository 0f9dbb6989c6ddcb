//! How the values of enums are spelt in flags, files and the database.

use itertools::Itertools;
use strum::VariantArray;

use super::Invalid;
use crate::format::escape;

/// An enum whose values each have a word, such as `verdict-only`. `strum` derives the word from the value's name.
pub(crate) trait Word: VariantArray + Copy + Into<&'static str> {
    fn word(self) -> &'static str {
        self.into()
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::all().find(|value| value.word() == word)
    }

    /// Reads a request's `field`. An empty text gives `None`.
    fn from_field(field: &str, word: &str) -> Result<Option<Self>, Invalid> {
        let unknown = || format!("`{}` is none of {}", escape(word), Self::all().map(Self::word).join(", "));
        (!word.is_empty())
            .then(|| Self::from_word(word).ok_or_else(|| Invalid::new(field, unknown())))
            .transpose()
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Word for T {}
