//! Finds out which entries in a series' rounds are one person.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::contest::{Attributes, ContestId, NameAndEmail, NameKey, Participant, ParticipantId};

/// Two entries that have one of these in common are the same person.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Sign<'a> {
    Id { id: &'a ParticipantId, made_up_for: Option<&'a ContestId> },
    Email(NameAndEmail),
    Attributes(NameKey, &'a Attributes),
    IdAndName(&'a ParticipantId, NameKey),
}

const SIGNS_PER_ENTRY: usize = 3;

type Signs<'a> = [Option<Sign<'a>>; SIGNS_PER_ENTRY];

/// A person's place in the order in which they were first met, from 0.
pub(super) type PersonNumber = usize;

pub(super) struct People<'a> {
    by_sign: HashMap<Sign<'a>, PersonNumber>,
    count: usize,
    has_made_up_ids: bool,
}

impl<'a> People<'a> {
    /// `entries` are those of all the rounds.
    pub fn among(mut entries: impl Iterator<Item = &'a Participant>) -> Self {
        let has_made_up_ids = entries.any(|entry| entry.id_made_up_for.is_some());
        Self { by_sign: HashMap::new(), count: 0, has_made_up_ids }
    }

    /// Gives the person of each of one round's entries. No two of them are the same person.
    pub fn add_round(&mut self, entries: &[&'a Participant]) -> Vec<PersonNumber> {
        let mut signs: Vec<_> = entries.iter().map(|entry| self.signs_of(entry)).collect();
        // What namesakes in one round have in common tells nothing of either.
        let shared: HashSet<Sign> = signs.iter().flatten().flatten().duplicates().cloned().collect();
        for sign in signs.iter_mut().flatten() {
            sign.take_if(|sign| shared.contains(sign));
        }

        let mut found = vec![None; entries.len()];
        let mut taken = HashSet::new();
        for strength in 0..SIGNS_PER_ENTRY {
            for (person, signs) in found.iter_mut().zip(&signs).filter(|(person, _)| person.is_none()) {
                let known = signs[strength].as_ref().and_then(|sign| self.by_sign.get(sign));
                *person = known.copied().filter(|&known| taken.insert(known));
            }
        }
        found.into_iter().zip(signs).map(|(person, signs)| self.remember(person, signs)).collect()
    }

    /// The surest comes first.
    fn signs_of(&self, entry: &'a Participant) -> Signs<'a> {
        let name = || NameKey::new(&entry.display_name);
        let made_up_for = entry.id_made_up_for.as_ref();
        let details = || {
            NameAndEmail::of(entry).map_or_else(|| Sign::Attributes(name(), &entry.attributes), Sign::Email)
        };
        [
            Some(Sign::Id { id: &entry.id, made_up_for }),
            made_up_for.is_some().then(details),
            self.has_made_up_ids.then(|| Sign::IdAndName(&entry.id, name())),
        ]
    }

    fn remember(&mut self, known: Option<PersonNumber>, signs: Signs<'a>) -> PersonNumber {
        let person = known.unwrap_or(self.count);
        self.count = self.count.max(person + 1);
        for sign in signs.into_iter().flatten() {
            self.by_sign.entry(sign).or_insert(person);
        }
        person
    }
}
