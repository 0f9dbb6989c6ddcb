//! A contest's participants, found by slot or by id.

use std::{collections::BTreeMap, ops::Bound, sync::Arc};

use crate::{
    contest::{Participant, ParticipantId, ParticipantSlot, RosterEntry},
    judge::{Error, Result},
};

pub(in crate::judge) struct Roster {
    /// A deleted participant leaves `None`, and their slot is never used again.
    by_slot: Vec<Option<RosterEntry>>,
    slots: BTreeMap<ParticipantId, ParticipantSlot>,
}

impl Roster {
    pub(super) fn new(by_slot: Vec<Option<RosterEntry>>) -> Self {
        let mut roster = Self { by_slot, slots: BTreeMap::new() };
        roster.slots = roster.entries().map(|(slot, entry)| (entry.participant.id.clone(), slot)).collect();
        roster
    }

    /// Adds, replaces or, with `None`, deletes the participant in `slot`.
    pub(super) fn set(&mut self, slot: ParticipantSlot, entry: Option<RosterEntry>) {
        if self.by_slot.len() <= slot.index() {
            self.by_slot.resize(slot.index() + 1, None);
        }
        if let Some(old) = &self.by_slot[slot.index()] {
            self.slots.remove(&old.participant.id);
        }
        if let Some(new) = &entry {
            self.slots.insert(new.participant.id.clone(), slot);
        }
        self.by_slot[slot.index()] = entry;
    }

    /// Those of deleted participants too.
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

    pub fn slot_of(&self, id: &str) -> Result<ParticipantSlot> {
        self.find(id).map(|(slot, _)| slot)
    }

    pub fn find(&self, id: &str) -> Result<(ParticipantSlot, &RosterEntry)> {
        let found = self.slots.get(id).and_then(|&slot| Some((slot, self.get(slot)?)));
        found.ok_or_else(|| Error::unknown("participant", id))
    }

    /// In the order of their slots.
    pub fn entries(&self) -> impl Iterator<Item = (ParticipantSlot, &RosterEntry)> {
        self.by_slot
            .iter()
            .zip(0..)
            .filter_map(|(entry, slot)| Some((ParticipantSlot(slot), entry.as_ref()?)))
    }

    /// In the order of their ids, from the first or from the one `after` this id.
    pub fn participants_by_id(&self, after: Option<&str>) -> impl Iterator<Item = &Arc<Participant>> {
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        self.slots.range::<str, _>((start, Bound::Unbounded)).filter_map(|(_, &slot)| self.participant(slot))
    }
}
