//! Finds out which entries in a series' rounds are one person.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use crate::contest::{
    Attribute, AttributeName, ContestId, NameAndEmail, NameKey, Participant, ParticipantId, Username,
    addresses_differ, details_differ, personal_details,
};

/// Grounds for taking two entries for the same person.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Account(&'a Username),
    Id {
        id: &'a ParticipantId,
        made_up_for: Option<&'a ContestId>,
    },
    Email(NameAndEmail),
    AllDetails(NameKey, Vec<&'a Attribute>),
    /// The name, with only the details that every round's roster has a column for.
    CommonDetails(NameKey, Vec<&'a Attribute>),
    IdAndName(&'a ParticipantId, NameKey),
}

const IDENTITIES_PER_ENTRY: usize = 6;

/// An entry's identities, in order of priority.
type Identities<'a> = [Option<Identity<'a>>; IDENTITIES_PER_ENTRY];

/// A person's place in the order in which they were first met, from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PersonNumber(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    One(PersonNumber),
    /// Several namesakes share this identity, so it identifies none of them.
    Several,
}

/// How a round's ids relate to those of the rounds added before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    /// Most ids have kept their names, as in a roster that is used again.
    Kept,
    /// An id has the same name only by chance.
    Unrelated,
}

pub(super) struct People<'a> {
    owners: HashMap<Identity<'a>, Owner>,
    /// Indexed by [`PersonNumber`].
    entries_by_person: Vec<Vec<&'a Participant>>,
    known_ids: HashSet<&'a ParticipantId>,
    /// The accounts that no roster has made.
    personal_accounts: &'a HashSet<Username>,
    /// The attributes that all rounds with made-up ids have, or `None` if there is no such round.
    common_attributes: Option<BTreeSet<&'a AttributeName>>,
}

impl<'a> People<'a> {
    pub fn among(rounds: &[Vec<&'a Participant>], personal_accounts: &'a HashSet<Username>) -> Self {
        let attribute_names = |entries: &Vec<&'a Participant>| -> BTreeSet<_> {
            entries.iter().flat_map(|entry| personal_details(entry)).map(|detail| &detail.name).collect()
        };
        let common_attributes = rounds
            .iter()
            .filter(|entries| entries.iter().any(|entry| entry.id_made_up_for.is_some()))
            .map(attribute_names)
            .reduce(|common, names| &common & &names);
        Self {
            owners: HashMap::new(),
            entries_by_person: Vec::new(),
            known_ids: HashSet::new(),
            personal_accounts,
            common_attributes,
        }
    }

    /// Returns the person behind each of one round's entries. No two entries get the same person.
    pub fn add_round(&mut self, entries: &[&'a Participant]) -> Vec<PersonNumber> {
        let identities: Vec<_> = entries.iter().map(|entry| self.identities_of(entry)).collect();
        let shared_by_namesakes: HashSet<_> = identities.iter().flatten().flatten().duplicates().collect();
        let numbering = self.numbering_of(entries);

        // Where the ids have moved, namesakes who agree in everything may have swapped theirs.
        let is_left_to_chance = |own: &Identities| {
            let is_shared = |identity: &Identity| {
                matches!(identity, Identity::AllDetails(..)) && shared_by_namesakes.contains(identity)
            };
            numbering == Numbering::Unrelated && own.iter().flatten().any(is_shared)
        };

        let mut found = vec![None; entries.len()];
        let mut taken = HashSet::new();
        for priority in 0..IDENTITIES_PER_ENTRY {
            let all = itertools::izip!(entries, &mut found, &identities);
            for (entry, person, own_identities) in all.filter(|(_, person, _)| person.is_none()) {
                *person = own_identities[priority]
                    .as_ref()
                    .filter(|identity| !shared_by_namesakes.contains(identity))
                    .filter(|identity| {
                        !matches!(identity, Identity::IdAndName(..)) || !is_left_to_chance(own_identities)
                    })
                    .and_then(|identity| self.find(entry, identity, numbering))
                    .filter(|&known| taken.insert(known));
            }
        }
        itertools::izip!(entries, found, identities)
            .map(|(entry, person, identities)| self.remember(entry, person, identities))
            .collect()
    }

    fn identities_of(&self, entry: &'a Participant) -> Identities<'a> {
        let account = entry.account.as_ref().map(Identity::Account);
        let made_up_for = entry.id_made_up_for.as_ref();
        let id = Some(Identity::Id { id: &entry.id, made_up_for });
        let Some(common_attributes) = &self.common_attributes else {
            return [account, id, None, None, None, None];
        };
        let name = NameKey::new(&entry.display_name);
        let id_and_name = Some(Identity::IdAndName(&entry.id, name.clone()));
        if made_up_for.is_none() {
            return [account, id, None, None, None, id_and_name];
        }
        let common_details =
            personal_details(entry).filter(|detail| common_attributes.contains(&detail.name));
        [
            account,
            id,
            NameAndEmail::of(entry).map(Identity::Email),
            Some(Identity::AllDetails(name.clone(), personal_details(entry).collect())),
            Some(Identity::CommonDetails(name, common_details.collect())),
            id_and_name,
        ]
    }

    fn numbering_of(&self, entries: &[&'a Participant]) -> Numbering {
        let with_known_id = || entries.iter().filter(|entry| self.known_ids.contains(&entry.id));
        let same_name_count = with_known_id()
            .map(|entry| Identity::IdAndName(&entry.id, NameKey::new(&entry.display_name)))
            .filter(|identity| self.owners.contains_key(identity))
            .count();
        // One match alone may be a namesake.
        if same_name_count > 1 && 2 * same_name_count > with_known_id().count() {
            Numbering::Kept
        } else {
            Numbering::Unrelated
        }
    }

    /// The one person who has this identity, unless what is known of them contradicts the entry.
    fn find(
        &self,
        entry: &Participant,
        identity: &Identity<'a>,
        numbering: Numbering,
    ) -> Option<PersonNumber> {
        let &Owner::One(person) = self.owners.get(identity)? else { return None };
        let contradicts = |known: &&Participant| match identity {
            Identity::Account(_) => false,
            _ if self.have_different_owners(known, entry) => true,
            Identity::Id { .. } | Identity::Email(_) => false,
            Identity::AllDetails(..) => addresses_differ(known, entry),
            // A class changes from year to year, and the jury corrects attributes.
            Identity::IdAndName(..) if numbering == Numbering::Kept => addresses_differ(known, entry),
            Identity::CommonDetails(..) | Identity::IdAndName(..) => {
                addresses_differ(known, entry) || details_differ(known, entry)
            }
        };
        (!self.entries_by_person[person.0].iter().any(contradicts)).then_some(person)
    }

    /// A personal account's entry is joined to one without that account only if both have the same id from a
    /// registration, or the other has no account and the same name. Otherwise a juror could pass anybody off as the account's owner.
    fn have_different_owners(&self, one: &Participant, other: &Participant) -> bool {
        let is_personal = |entry: &Participant| {
            entry.account.as_ref().is_some_and(|own| self.personal_accounts.contains(own))
        };
        let may_be = |entry: &Participant, owner: &Participant| {
            let name = NameKey::new(&entry.display_name);
            let has_their_name = [&*owner.display_name, &*owner.id].map(NameKey::new).contains(&name);
            entry.account == owner.account
                || (owner.id.is_from_registration() && entry.id == owner.id)
                || (entry.account.is_none() && has_their_name)
        };
        (is_personal(one) && !may_be(other, one)) || (is_personal(other) && !may_be(one, other))
    }

    fn remember(
        &mut self,
        entry: &'a Participant,
        known: Option<PersonNumber>,
        identities: Identities<'a>,
    ) -> PersonNumber {
        let person = known.unwrap_or_else(|| {
            self.entries_by_person.push(Vec::new());
            PersonNumber(self.entries_by_person.len() - 1)
        });
        self.entries_by_person[person.0].push(entry);
        self.known_ids.insert(&entry.id);
        for identity in identities.into_iter().flatten() {
            let owner = self.owners.entry(identity).or_insert(Owner::One(person));
            if *owner != Owner::One(person) {
                *owner = Owner::Several;
            }
        }
        person
    }
}
