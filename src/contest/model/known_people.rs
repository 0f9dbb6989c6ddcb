//! Recognises the people of a new roster among those of earlier ones.
//!
//! A wrong match would let a stranger into somebody's contests, so the name must agree and nothing may contradict it.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;

use super::{Account, NameAndEmail, NameKey, Participant, ParticipantId, addresses_differ, details_differ};

/// Past this many namesakes, only an id or an e-mail address tells them apart.
const MAX_NAMESAKES_COMPARED: usize = 100;

pub(crate) struct KnownPerson {
    pub account: Arc<Account>,
    pub latest_entry: Arc<Participant>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    NameAndId(NameKey, &'a ParticipantId),
    NameAndEmail(NameAndEmail),
    Name(NameKey),
}

fn chosen_id(entry: &Participant) -> Option<&ParticipantId> {
    entry.id_made_up_for.is_none().then_some(&entry.id)
}

/// Russian is written with `ё` or without it.
pub(crate) fn in_one_spelling(name: &str) -> String {
    name.to_lowercase().replace('ё', "е")
}

/// Returns an entry's keys, the surest first.
fn keys_of<'a>(name: &str, entry: &'a Participant) -> impl Iterator<Item = Key<'a>> + use<'a> {
    let name = &in_one_spelling(name);
    let values = entry.attributes.iter().map(|attribute| &*attribute.value);
    let keys = [
        chosen_id(entry).map(|id| Key::NameAndId(NameKey::new(name), id)),
        NameAndEmail::new(name, values).map(Key::NameAndEmail),
        Some(Key::Name(NameKey::new(name))),
    ];
    keys.into_iter().flatten()
}

fn fits(key: &Key, known: &Participant, newcomer: &Participant) -> bool {
    let ids_differ = chosen_id(known).zip(chosen_id(newcomer)).is_some_and(|(one, other)| one != other);
    match key {
        Key::NameAndId(..) => !addresses_differ(known, newcomer),
        Key::NameAndEmail(_) => true,
        Key::Name(_) => !ids_differ && !addresses_differ(known, newcomer) && !details_differ(known, newcomer),
    }
}

pub(crate) enum Recognition<'a> {
    Known(&'a KnownPerson),
    /// The newcomer is taken for new, although this person, who fits nobody else, has their name.
    Namesake(&'a KnownPerson),
    New,
}

/// Finds, for each newcomer, the one known person who fits them and no other newcomer.
pub(crate) fn recognise<'a>(newcomers: &[Participant], known: &'a [KnownPerson]) -> Vec<Recognition<'a>> {
    let mut by_key: HashMap<Key, Vec<&KnownPerson>> = HashMap::new();
    for person in known {
        for key in keys_of(&person.account.display_name, &person.latest_entry) {
            by_key.entry(key).or_default().push(person);
        }
    }
    let find = |newcomer: &Participant| {
        keys_of(&newcomer.display_name, newcomer).find_map(|key| {
            let candidates = by_key.get(&key).filter(|all| all.len() <= MAX_NAMESAKES_COMPARED)?;
            candidates
                .iter()
                .copied()
                .filter(|person| fits(&key, &person.latest_entry, newcomer))
                .exactly_one()
                .ok()
        })
    };
    let found: Vec<_> = newcomers.iter().map(find).collect();
    let claims = found.iter().flatten().map(|person| &person.account.username).counts();
    let is_claimed_once = |person: &KnownPerson| claims.get(&person.account.username) == Some(&1);
    let recognition = |(newcomer, found): (&Participant, &Option<&'a KnownPerson>)| {
        if let Some(person) = found.filter(|person| is_claimed_once(person)) {
            return Recognition::Known(person);
        }
        let namesakes = by_key.get(&Key::Name(NameKey::new(&in_one_spelling(&newcomer.display_name))));
        let mut namesakes = namesakes.into_iter().flatten().take(MAX_NAMESAKES_COMPARED);
        namesakes
            .find(|person| !is_claimed_once(person))
            .map_or(Recognition::New, |person| Recognition::Namesake(person))
    };
    newcomers.iter().zip(&found).map(recognition).collect()
}
