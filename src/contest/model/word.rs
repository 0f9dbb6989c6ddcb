//! How the values of enums are spelt in flags, files and the database.

use strum::VariantArray;

/// An enum whose values each have a word, such as `verdict-only`. `strum` derives the word from the value's name.
pub(crate) trait Word: VariantArray + Copy + Into<&'static str> {
    fn word(self) -> &'static str {
        self.into()
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::all().find(|value| value.word() == word)
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }
}

impl<T: VariantArray + Copy + Into<&'static str>> Word for T {}
