//! Tells whether two entries are the same person, where their ids do not.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Participant;

/// The same for one name, however its letters are composed, spaced or capitalised.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameKey(String);

impl NameKey {
    pub fn new(name: &str) -> Self {
        Self(name.to_lowercase().nfc().collect::<String>().split_whitespace().join(" "))
    }
}

/// A name with an e-mail address. Namesakes differ in the address, and a family that shares one differs in the name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct NameAndEmail(NameKey, String);

impl NameAndEmail {
    /// The addresses are those of an entry's `values` that look like one, whatever their attributes are called.
    pub fn new<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> Option<Self> {
        let addresses =
            values.filter(|value| is_email_address(value)).map(str::to_lowercase).sorted().dedup().join(" ");
        (!addresses.is_empty()).then(|| Self(NameKey::new(name), addresses))
    }

    pub fn of(Participant { display_name, attributes, .. }: &Participant) -> Option<Self> {
        Self::new(display_name, attributes.iter().map(|attribute| &*attribute.value))
    }
}

pub(crate) fn is_email_address(text: &str) -> bool {
    let is_one_word = !text.contains(char::is_whitespace);
    is_one_word && text.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && domain.contains('.'))
}
