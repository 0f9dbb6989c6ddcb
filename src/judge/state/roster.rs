//! A contest's participants, found by slot, by id or by attribute.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Bound,
    sync::Arc,
};

use itertools::Itertools;

use crate::{
    contest::{
        Attribute, AttributeFilter, AttributeName, Condition, Invalid, NameAndEmail, Participant,
        ParticipantId, ParticipantSlot, RosterEntry,
    },
    judge::{Error, Result},
};

pub(in crate::judge) struct Roster {
    /// A deleted participant leaves `None`, and their slot is never used again.
    by_slot: Vec<Option<RosterEntry>>,
    slots: BTreeMap<ParticipantId, ParticipantSlot>,
    by_attribute: BTreeMap<AttributeName, SlotsByValue>,
    /// How many participants have each name and e-mail address. A count may be 0.
    names_and_emails: HashMap<NameAndEmail, u32>,
    contestant_count: usize,
}

/// No set is empty.
type SlotsByValue = BTreeMap<Arc<str>, BTreeSet<ParticipantSlot>>;

impl Roster {
    pub(super) fn new(by_slot: Vec<Option<RosterEntry>>) -> Self {
        let mut roster = Self {
            by_slot: Vec::with_capacity(by_slot.len()),
            slots: BTreeMap::new(),
            by_attribute: BTreeMap::new(),
            names_and_emails: HashMap::new(),
            contestant_count: 0,
        };
        for (entry, slot) in by_slot.into_iter().zip(0..) {
            roster.set(ParticipantSlot(slot), entry);
        }
        roster
    }

    /// Adds, replaces or, with `None`, deletes the participant in `slot`.
    pub(super) fn set(&mut self, slot: ParticipantSlot, entry: Option<RosterEntry>) {
        if self.by_slot.len() <= slot.index() {
            self.by_slot.resize(slot.index() + 1, None);
        }
        if let Some(old) = self.by_slot[slot.index()].take() {
            self.slots.remove(&old.participant.id);
            self.contestant_count -= usize::from(old.participant.is_contestant());
            if let Some(person) = NameAndEmail::of(&old.participant) {
                self.names_and_emails.entry(person).and_modify(|count| *count -= 1);
            }
            for attribute in old.participant.attributes.iter() {
                self.forget_attribute(attribute, slot);
            }
        }
        if let Some(new) = &entry {
            self.slots.insert(new.participant.id.clone(), slot);
            self.contestant_count += usize::from(new.participant.is_contestant());
            if let Some(person) = NameAndEmail::of(&new.participant) {
                *self.names_and_emails.entry(person).or_default() += 1;
            }
            for Attribute { name, value } in new.participant.attributes.iter().cloned() {
                self.by_attribute.entry(name).or_default().entry(value).or_default().insert(slot);
            }
        }
        self.by_slot[slot.index()] = entry;
    }

    fn forget_attribute(&mut self, Attribute { name, value }: &Attribute, slot: ParticipantSlot) {
        let Some(values) = self.by_attribute.get_mut(name) else { return };
        if let Some(slots) = values.get_mut(value) {
            slots.remove(&slot);
            if slots.is_empty() {
                values.remove(value);
            }
        }
        if values.is_empty() {
            self.by_attribute.remove(name);
        }
    }

    /// Includes disqualified contestants.
    pub fn contestant_count(&self) -> usize {
        self.contestant_count
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &AttributeName> {
        self.by_attribute.keys()
    }

    pub fn require_attribute(&self, name: &AttributeName) -> Result<()> {
        if self.by_attribute.contains_key(name) {
            return Ok(());
        }
        let known = self.attribute_names().join(", ");
        let others =
            if known.is_empty() { "or any other".to_owned() } else { format!("but there are: {known}") };
        Err(Invalid::new("attributes", format!("nobody has the attribute `{name}`, {others}")).into())
    }

    /// The values that this attribute has among the ranked contestants, in order.
    pub fn values_of(&self, name: &AttributeName) -> impl Iterator<Item = &Arc<str>> {
        let is_ranked = |slot: &ParticipantSlot| self.participant(*slot).is_some_and(|one| one.is_ranked());
        let values = self.by_attribute.get(name).into_iter().flatten();
        values.filter(move |(_, slots)| slots.iter().any(is_ranked)).map(|(value, _)| value)
    }

    /// Returns a superset of the slots that `filter` matches: the slots that meet the filter's rarest condition.
    pub fn candidates_for(&self, filter: &AttributeFilter) -> Vec<ParticipantSlot> {
        let holders = |wanted: &Condition| -> Vec<&BTreeSet<_>> {
            wanted.values.iter().filter_map(|value| self.by_attribute.get(&wanted.name)?.get(value)).collect()
        };
        let indexed = filter.conditions().iter().filter(|wanted| !wanted.values.contains(""));
        match indexed.map(holders).min_by_key(|sets| sets.iter().map(|slots| slots.len()).sum::<usize>()) {
            Some(fewest) => fewest.into_iter().kmerge().copied().collect(),
            None => self.used_slots().collect(),
        }
    }

    /// Returns the participants in the order of their slots.
    pub fn matching(
        &self,
        filter: &AttributeFilter,
    ) -> impl Iterator<Item = (ParticipantSlot, &Arc<Participant>)> {
        let candidates =
            self.candidates_for(filter).into_iter().filter_map(|slot| Some((slot, self.participant(slot)?)));
        candidates.filter(|(_, participant)| filter.matches(&participant.attributes))
    }

    /// Returns every slot that has been used, including those of deleted participants.
    pub(super) fn used_slots(&self) -> impl Iterator<Item = ParticipantSlot> {
        (0..self.by_slot.len() as u32).map(ParticipantSlot)
    }

    /// The slots that have never been used.
    pub fn new_slots(&self) -> impl Iterator<Item = ParticipantSlot> + use<> {
        (self.by_slot.len() as u32..).map(ParticipantSlot)
    }

    pub fn get(&self, slot: ParticipantSlot) -> Option<&RosterEntry> {
        self.by_slot.get(slot.index())?.as_ref()
    }

    pub fn participant(&self, slot: ParticipantSlot) -> Option<&Arc<Participant>> {
        self.get(slot).map(|entry| &entry.participant)
    }

    pub fn contains(&self, id: &str) -> bool {
        self.slots.contains_key(id)
    }

    pub fn has_name_and_email_of(&self, newcomer: &Participant) -> bool {
        let count = NameAndEmail::of(newcomer).and_then(|person| self.names_and_emails.get(&person));
        count.is_some_and(|&count| count > 0)
    }

    pub fn slot_of(&self, id: &str) -> Result<ParticipantSlot> {
        self.find(id).map(|(slot, _)| slot)
    }

    pub fn find(&self, id: &str) -> Result<(ParticipantSlot, &RosterEntry)> {
        let found = self.slots.get(id).and_then(|&slot| Some((slot, self.get(slot)?)));
        found.ok_or_else(|| Error::unknown("participant", id))
    }

    pub fn find_contestant(&self, id: &str) -> Result<(ParticipantSlot, &RosterEntry)> {
        let (slot, entry) = self.find(id)?;
        if !entry.participant.is_contestant() {
            return Err(Invalid::new("participant_id", format!("`{id}` is not a contestant")).into());
        }
        Ok((slot, entry))
    }

    /// Returns the participants in the order of their slots.
    pub fn entries(&self) -> impl Iterator<Item = (ParticipantSlot, &RosterEntry)> {
        self.by_slot
            .iter()
            .zip(0..)
            .filter_map(|(entry, slot)| Some((ParticipantSlot(slot), entry.as_ref()?)))
    }

    /// Returns the participants in the order of their ids, starting after the id `after` if it is given.
    pub fn participants_by_id(&self, after: Option<&str>) -> impl Iterator<Item = &Arc<Participant>> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.slots.range::<str, _>((start, Bound::Unbounded)).filter_map(|(_, &slot)| self.participant(slot))
    }
}
