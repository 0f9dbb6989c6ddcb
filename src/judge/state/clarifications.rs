//! A contest's questions, indexed by who may read them.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
};

use crate::contest::{Clarification, ClarificationId, ParticipantId};

/// A question's index in the order of asking. Only the jury may learn it.
pub(in crate::judge) type Position = usize;

#[derive(Default)]
pub(in crate::judge) struct Clarifications {
    all: Vec<Clarification>,
    /// Each asker's questions, in the order of their numbers.
    by_asker: HashMap<ParticipantId, Asked>,
    /// The questions that were answered to everybody, by their public numbers.
    published: HashMap<u32, Position>,
    unanswered: BTreeSet<Position>,
    stamp_of_all: Stamp,
    stamp_of_published: Stamp,
}

#[derive(Default)]
struct Asked {
    positions: Vec<Position>,
    stamp: Stamp,
}

/// A hash of some questions, which changes when one of them does. Unlike a count of changes, it is the same after a
/// restart.
#[derive(Clone, Copy, Default)]
struct Stamp(u64);

impl Stamp {
    /// Adds `content`, or takes it out again.
    fn toggle(&mut self, content: impl Hash) {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        self.0 ^= hasher.finish();
    }
}

impl Clarifications {
    pub(super) fn new(stored: Vec<Clarification>) -> Self {
        let mut clarifications = Self::default();
        for clarification in stored {
            clarifications.save(clarification);
        }
        clarifications
    }

    /// Adds a question, or replaces the question with the same id.
    pub(super) fn save(&mut self, new: Clarification) {
        self.toggle_in_stamps(&new);
        let position = match self.position_of(&new.id) {
            Some(position) => {
                let old = std::mem::replace(&mut self.all[position], new);
                self.toggle_in_stamps(&old);
                position
            }
            None => {
                self.by_asker.entry(new.id.asker.clone()).or_default().positions.push(self.all.len());
                self.all.push(new);
                self.all.len() - 1
            }
        };
        if let Some(number) = self.all[position].public_number {
            self.published.insert(number, position);
        }
        if self.all[position].answer.is_some() {
            self.unanswered.remove(&position);
        } else {
            self.unanswered.insert(position);
        }
    }

    /// A stamp hashes only what its readers are shown.
    fn toggle_in_stamps(&mut self, clarification: &Clarification) {
        let Clarification { id, ask_time, answer, public_number, .. } = clarification;
        let answer = answer.as_ref().map(|answer| (answer.time, &answer.text));
        self.stamp_of_all.toggle((id, ask_time, answer, public_number));
        self.by_asker.entry(id.asker.clone()).or_default().stamp.toggle((
            id,
            ask_time,
            answer,
            public_number,
        ));
        if public_number.is_some() {
            self.stamp_of_published.toggle((public_number, answer));
        }
    }

    pub fn at(&self, position: Position) -> &Clarification {
        &self.all[position]
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn position_of(&self, id: &ClarificationId) -> Option<Position> {
        self.asked_by(&id.asker).get(id.number.checked_sub(1)? as usize).copied()
    }

    pub fn position_of_published(&self, public_number: u32) -> Option<Position> {
        self.published.get(&public_number).copied()
    }

    /// Returns all the questions asked under this id, including those of a deleted participant.
    pub fn asked_by(&self, asker: &ParticipantId) -> &[Position] {
        self.by_asker.get(asker).map_or(&[], |asked| &asked.positions)
    }

    /// Returns the questions answered to everybody, in no order.
    pub fn published(&self) -> impl ExactSizeIterator<Item = Position> {
        self.published.values().copied()
    }

    pub fn unanswered(&self) -> &BTreeSet<Position> {
        &self.unanswered
    }

    pub fn stamp_for_jury(&self) -> u64 {
        self.stamp_of_all.0
    }

    pub fn stamp_for(&self, contestant: &ParticipantId) -> u64 {
        self.stamp_of_published.0 ^ self.by_asker.get(contestant).map_or(0, |asked| asked.stamp.0)
    }
}
