//! A search index of the names on a leaderboard. A change of the roster makes a new directory.

use std::sync::{Arc, Weak};

use hashbrown::{HashMap, HashSet};

use crate::contest::{Leaderboard, NameSearch, Participant};

/// An entry's index in a directory.
pub(super) type EntryIndex = usize;

#[derive(Default)]
pub(super) struct Directory {
    /// Each entry's name and id, folded for searching. Stale entries stay, so that the others keep their indices and no
    /// search has to scan them again.
    texts: Vec<Arc<str>>,
    /// An identity token. Directories that share it agree on every entry that both have.
    numbering: Arc<()>,
    /// Keyed by the participant's memory address. Any change gives a participant a new one, so stale entries never match.
    by_address: HashMap<usize, Listed>,
    namesakes: HashSet<EntryIndex>,
}

struct Listed {
    entry: EntryIndex,
    /// Held so that the address cannot be reused for somebody else.
    _participant: Arc<Participant>,
}

impl Directory {
    /// Builds a directory by extending `earlier`, unless most of that is stale. Also returns the entry of each row.
    pub fn new(leaderboard: &Leaderboard, earlier: &Self) -> (Self, Vec<EntryIndex>) {
        if earlier.texts.len() > 2 * leaderboard.len() {
            return Self::new(leaderboard, &Self::default());
        }
        let participants = || leaderboard.ranked_from(0).map(|ranked| &ranked.row.participant);
        let mut name_counts: HashMap<&str, usize> = HashMap::new();
        for participant in participants() {
            *name_counts.entry(participant.display_name.trim()).or_default() += 1;
        }
        let mut new =
            Self { texts: earlier.texts.clone(), numbering: earlier.numbering.clone(), ..Self::default() };
        let mut entries = Vec::new();
        for participant in participants() {
            let entry = earlier.find(participant).unwrap_or_else(|| new.add_text(participant));
            new.by_address
                .insert(Arc::as_ptr(participant).addr(), Listed { entry, _participant: participant.clone() });
            if name_counts[participant.display_name.trim()] > 1 {
                new.namesakes.insert(entry);
            }
            entries.push(entry);
        }
        (new, entries)
    }

    fn add_text(&mut self, participant: &Participant) -> EntryIndex {
        self.texts.push(NameSearch::text_of(participant).into());
        self.texts.len() - 1
    }

    fn find(&self, participant: &Arc<Participant>) -> Option<EntryIndex> {
        self.by_address.get(&Arc::as_ptr(participant).addr()).map(|listed| listed.entry)
    }

    /// Returns the entry of each row, or `None` if the leaderboard's participants differ from this directory's.
    pub fn entries_in_order(&self, leaderboard: &Leaderboard) -> Option<Vec<EntryIndex>> {
        let entries = leaderboard.ranked_from(0).map(|ranked| self.find(&ranked.row.participant));
        entries.collect::<Option<Vec<_>>>().filter(|entries| entries.len() == self.by_address.len())
    }

    pub fn has_namesake(&self, entry: EntryIndex) -> bool {
        self.namesakes.contains(&entry)
    }
}

/// The entries that one search finds.
#[derive(Default)]
pub(super) struct Matches {
    numbering: Weak<()>,
    by_entry: Vec<bool>,
    /// The directory that `count` was computed for.
    directory: Weak<Directory>,
    count: usize,
}

impl Matches {
    /// Searches those entries of `directory` that have not been searched yet.
    pub fn update(&mut self, search: &NameSearch, directory: &Arc<Directory>) {
        if self.directory.as_ptr() == Arc::as_ptr(directory) {
            return;
        }
        if self.numbering.as_ptr() != Arc::as_ptr(&directory.numbering) {
            *self = Self { numbering: Arc::downgrade(&directory.numbering), ..Self::default() };
        }
        let new_texts = directory.texts.get(self.by_entry.len()..).unwrap_or_default();
        self.by_entry.extend(new_texts.iter().map(|text| search.is_in(text)));
        self.count = directory.by_address.values().filter(|listed| self.has(listed.entry)).count();
        self.directory = Arc::downgrade(directory);
    }

    /// How many of the leaderboard's rows match.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has(&self, entry: EntryIndex) -> bool {
        self.by_entry[entry]
    }
}
