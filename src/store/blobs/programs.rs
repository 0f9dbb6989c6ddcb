//! The languages in which a problem takes programs, and its harnesses.

use super::{Blob, restore_all, store_all};
use crate::contest::{Harness, LanguageId, ProgramSettings};

#[derive(prost::Message)]
pub(in crate::store) struct StoredProgramSettings {
    #[prost(string, repeated, tag = 1)]
    languages: Vec<String>,
    #[prost(message, repeated, tag = 2)]
    harnesses: Vec<StoredHarness>,
}

impl Blob for ProgramSettings {
    type Stored = StoredProgramSettings;

    fn store(&self) -> StoredProgramSettings {
        let languages = self.languages.iter().map(ToString::to_string).collect();
        StoredProgramSettings { languages, harnesses: store_all(&self.harnesses) }
    }

    fn restore(StoredProgramSettings { languages, harnesses }: StoredProgramSettings) -> Option<Self> {
        let languages = languages.iter().map(|name| restore_language(name)).collect::<Option<_>>()?;
        Some(Self { languages, harnesses: restore_all(harnesses)? })
    }
}

#[derive(prost::Message)]
pub(in crate::store) struct StoredHarness {
    #[prost(string, tag = 1)]
    language: String,
    #[prost(string, tag = 2)]
    text: String,
}

impl Blob for Harness {
    type Stored = StoredHarness;

    fn store(&self) -> StoredHarness {
        StoredHarness { language: self.language.to_string(), text: self.text.clone() }
    }

    fn restore(StoredHarness { language, text }: StoredHarness) -> Option<Self> {
        Some(Self { language: restore_language(&language)?, text })
    }
}

pub(super) fn restore_language(name: &str) -> Option<LanguageId> {
    LanguageId::parse("language", name).ok()
}
