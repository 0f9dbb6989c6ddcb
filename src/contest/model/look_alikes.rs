//! Finds the values of an attribute that a reader takes for one, such as `9А`, `9 а` and the Latin `9A`.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::AttributeName;

/// Cyrillic and Greek capitals, above the Latin ones that they look like.
const OTHER_CAPITALS: &str = "АВЕЁІКМНОРСТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
const LATIN_CAPITALS: &str = "ABEEIKMHOPCTYXABEZHIKMNOPTYX";
/// People write a class as `9А`, `9-А` and `9 «А»`.
const MARKS: &str = "-–\"'«»“”„";

pub(crate) struct LookAlikes {
    pub attribute: AttributeName,
    /// Each spelling with the number of people who have it, the most frequent first.
    pub spellings: Vec<(String, usize)>,
}

/// Returns a text that is equal for two values if they differ only in case, spaces, such marks or look-alike letters.
pub(crate) fn look_of(value: &str) -> String {
    let latin = |letter| OTHER_CAPITALS.chars().zip(LATIN_CAPITALS.chars()).find(|pair| pair.0 == letter);
    let capitals =
        value.nfkc().flat_map(char::to_uppercase).map(|letter| latin(letter).map_or(letter, |pair| pair.1));
    let kept = capitals.filter(|&letter| !letter.is_whitespace());
    let has_letters = value.contains(char::is_alphabetic);
    // Without letters a mark has meaning: `1-1` is not `11`.
    kept.filter(|&letter| !has_letters || !MARKS.contains(letter)).collect()
}

/// `values` has an item for each attribute of each person.
pub(crate) fn find_look_alikes<'a>(
    values: impl Iterator<Item = (AttributeName, &'a str)>,
) -> Vec<LookAlikes> {
    let mut by_look: BTreeMap<_, Vec<(String, usize)>> = BTreeMap::new();
    for ((attribute, value), count) in values.filter(|(_, value)| !value.is_empty()).counts() {
        by_look.entry((attribute, look_of(value))).or_default().push((value.to_owned(), count));
    }
    let several = by_look.into_iter().filter(|(_, spellings)| spellings.len() > 1);
    let with_order = |((attribute, _), mut spellings): (_, Vec<(String, usize)>)| {
        // Where both alphabets occur, the Latin letter is the slip.
        spellings.sort_by_cached_key(|(value, count)| {
            (Reverse(*count), value.is_ascii(), value.chars().count(), value.clone())
        });
        LookAlikes { attribute, spellings }
    };
    several.map(with_order).collect()
}
