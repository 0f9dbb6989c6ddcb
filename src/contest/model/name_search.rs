//! Finds people by name, even if the name is typed in a hurry.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Participant;

/// The words that a name must all hold, in any order.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct NameSearch(Vec<String>);

impl NameSearch {
    pub fn new(text: &str) -> Self {
        let mut words: Vec<String> =
            fold(text).split(' ').filter(|word| !word.is_empty()).map(Into::into).collect();
        words.sort();
        words.dedup();
        Self(words)
    }

    /// Returns the text that a search looks in: the participant's name and id.
    pub fn text_of(participant: &Participant) -> String {
        searched_text(&participant.id, &participant.display_name)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().all(|word| text.contains(word))
    }

    pub fn finds(&self, participant: &Participant) -> bool {
        self.finds_name(&participant.id, &participant.display_name)
    }

    pub fn finds_name(&self, id: &str, display_name: &str) -> bool {
        self.0.is_empty() || self.is_in(&searched_text(id, display_name))
    }
}

fn searched_text(id: &str, display_name: &str) -> String {
    fold(&format!("{display_name} {id}"))
}

/// Converts to lower case, removes accents (so `ё` becomes `е`), and turns punctuation into spaces.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // Unicode does not decompose these letters.
        match letter {
            'ß' => folded += "ss",
            'æ' => folded += "ae",
            'œ' => folded += "oe",
            'ø' => folded += "o",
            'ł' => folded += "l",
            'đ' | 'ð' => folded += "d",
            'ı' => folded += "i",
            'ς' => folded += "σ",
            '\'' | '’' => {}
            _ if letter.is_ascii_punctuation() || letter.is_whitespace() || "«»“”„–—".contains(letter) => {
                folded += " "
            }
            _ => folded.push(letter),
        }
    }
    folded
}
