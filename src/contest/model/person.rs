//! Tells whether two entries are the same person, where their ids do not.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Attribute, Participant};

/// The letters in the heading of a column of row numbers. `№` and `#` have none, and `column` stands for no heading.
const ROW_NUMBER_HEADINGS: &[&str] =
    &["", "column", "n", "nº", "no", "nr", "sno", "slno", "srno", "lp", "пп", "row"];

/// A normalised name, which ignores Unicode composition, spacing and letter case.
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
    /// Takes as addresses all the `values` that look like one, whatever their attributes are called.
    pub fn new<'a>(name: &str, values: impl Iterator<Item = &'a str>) -> Option<Self> {
        let addresses = addresses_among(values).iter().join(" ");
        (!addresses.is_empty()).then(|| Self(NameKey::new(name), addresses))
    }

    pub fn of(entry: &Participant) -> Option<Self> {
        Self::new(&entry.display_name, attribute_values(entry))
    }
}

fn attribute_values(entry: &Participant) -> impl Iterator<Item = &str> {
    entry.attributes.iter().map(|attribute| &*attribute.value)
}

fn addresses_among<'a>(values: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    values.filter(|value| is_email_address(value)).map(str::to_lowercase).collect()
}

/// Whether each entry has an e-mail address that the other lacks.
pub(crate) fn addresses_differ(a: &Participant, b: &Participant) -> bool {
    let (a, b) = (addresses_among(attribute_values(a)), addresses_among(attribute_values(b)));
    !a.is_subset(&b) && !b.is_subset(&a)
}

/// The attributes that describe the person, such as a class. A timestamp or a row number describes only the roster's
/// line, and e-mail addresses are compared separately.
pub(crate) fn personal_details(entry: &Participant) -> impl Iterator<Item = &Attribute> {
    entry.attributes.iter().filter(|attribute| {
        !is_email_address(&attribute.value) && !has_time_of_day(&attribute.value) && !is_row_number(attribute)
    })
}

/// Whether a detail that both entries have differs.
pub(crate) fn details_differ(a: &Participant, b: &Participant) -> bool {
    personal_details(a).any(|detail| !["", &*detail.value].contains(&b.attributes.value(&detail.name)))
}

fn is_row_number(Attribute { name, value }: &Attribute) -> bool {
    let letters = || name.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
    value.trim_end_matches('.').parse::<u32>().is_ok() && ROW_NUMBER_HEADINGS.contains(&&*letters())
}

/// Whether `value` holds a time of day, such as the timestamp that a form adds to each line.
pub(crate) fn has_time_of_day(value: &str) -> bool {
    value.as_bytes().windows(4).any(|part| matches!(part, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']))
}

pub(crate) fn is_email_address(text: &str) -> bool {
    let is_one_word = !text.contains(char::is_whitespace);
    is_one_word && text.split_once('@').is_some_and(|(user, domain)| !user.is_empty() && domain.contains('.'))
}
