//! The names on a leaderboard, made ready for searching. It lasts until the roster changes.

use std::sync::Arc;

use hashbrown::HashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::contest::{Leaderboard, Participant};

/// The words that a name must all hold, in any order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Search(Vec<String>);

impl Search {
    pub fn new(text: &str) -> Self {
        let mut words: Vec<String> =
            fold(text).split(' ').filter(|word| !word.is_empty()).map(Into::into).collect();
        words.sort();
        words.dedup();
        Self(words)
    }
}

/// Lower case with no accents, in which `ё` is `е` and punctuation is a space.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // Unicode does not take these letters apart.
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

struct Entry {
    /// Holding it keeps its address from being used for somebody else.
    participant: Arc<Participant>,
    /// Their name and id, folded.
    text: Arc<str>,
    has_namesake: bool,
}

/// An entry's index in a directory.
pub(super) type EntryIndex = usize;

#[derive(Default)]
pub(super) struct Directory {
    entries: Vec<Entry>,
    /// Any change of a participant gives them a new address, so this also tells whether an entry still holds.
    by_address: HashMap<usize, EntryIndex>,
}

impl Directory {
    /// It takes over what it can from the `earlier` one.
    pub fn new(leaderboard: &Leaderboard, earlier: &Self) -> Self {
        let participants = || leaderboard.ranked_from(0).map(|ranked| &ranked.row.participant);
        let mut name_counts: HashMap<&str, usize> = HashMap::new();
        for participant in participants() {
            *name_counts.entry(participant.display_name.trim()).or_default() += 1;
        }
        let entry = |participant: &Arc<Participant>| Entry {
            participant: participant.clone(),
            text: match earlier.find(participant) {
                Some(index) => earlier.entries[index].text.clone(),
                None => fold(&format!("{} {}", participant.display_name, participant.id)).into(),
            },
            has_namesake: name_counts[participant.display_name.trim()] > 1,
        };
        let entries: Vec<Entry> = participants().map(entry).collect();
        let addresses = entries.iter().map(|entry| Arc::as_ptr(&entry.participant).addr());
        Self { by_address: addresses.zip(0..).collect(), entries }
    }

    fn find(&self, participant: &Arc<Participant>) -> Option<EntryIndex> {
        self.by_address.get(&Arc::as_ptr(participant).addr()).copied()
    }

    /// The entry of each of the leaderboard's rows, or `None` if it has other participants than this directory.
    pub fn entries_in_order(&self, leaderboard: &Leaderboard) -> Option<Vec<EntryIndex>> {
        let entries = leaderboard.ranked_from(0).map(|ranked| self.find(&ranked.row.participant));
        entries.collect::<Option<Vec<_>>>().filter(|entries| entries.len() == self.entries.len())
    }

    pub fn has_namesake(&self, entry: EntryIndex) -> bool {
        self.entries[entry].has_namesake
    }

    /// For each entry, whether `search` finds it.
    pub fn matches(&self, search: &Search) -> Vec<bool> {
        self.entries.iter().map(|entry| search.0.iter().all(|word| entry.text.contains(word))).collect()
    }
}
