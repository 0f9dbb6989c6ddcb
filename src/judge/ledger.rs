//! A contest's submissions in memory, without their answers, indexed for scoring, listing and repeats.

use std::collections::HashMap;

use hashbrown::HashTable;

use crate::contest::{
    Entry, GroupSet, Moment, ParticipantSlot, ProblemSlot, RequestKey, SubmissionId, Verdict,
};

pub(super) type Order = (Moment, SubmissionId);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    #[default]
    OldestFirst,
    NewestFirst,
}

/// Every index is a list of positions in `entries`, in the order that submissions count in.
#[derive(Default)]
pub(super) struct Ledger {
    /// By id.
    entries: Vec<Entry>,
    all: Vec<u32>,
    by_participant: Vec<Vec<u32>>,
    by_outcome: HashMap<(ProblemSlot, Verdict), Vec<u32>>,
    by_request: HashTable<u32>,
}

fn request_hash(entry: &Entry) -> u64 {
    entry.request.map_or(0, |key| key.0.get())
}

/// Nearly always an append.
fn insert_in_order(list: &mut Vec<u32>, entries: &[Entry], position: u32) {
    let is_earlier = |other: &u32| entries[*other as usize].order() < entries[position as usize].order();
    match list.last().is_none_or(is_earlier) {
        true => list.push(position),
        false => list.insert(list.partition_point(is_earlier), position),
    }
}

impl Ledger {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut all: Vec<u32> = (0..entries.len() as u32).collect();
        all.sort_by_key(|&position| entries[position as usize].order());
        let mut ledger =
            Self { by_request: HashTable::with_capacity(entries.len()), entries, ..Self::default() };
        for &position in &all {
            let participant = ledger.entries[position as usize].participant;
            ledger.list_of(participant).push(position);
            ledger.note_request(position);
        }
        ledger.all = all;
        ledger.index_outcomes();
        ledger
    }

    fn list_of(&mut self, participant: ParticipantSlot) -> &mut Vec<u32> {
        if self.by_participant.len() <= participant.index() {
            self.by_participant.resize_with(participant.index() + 1, Vec::new);
        }
        &mut self.by_participant[participant.index()]
    }

    fn note_request(&mut self, position: u32) {
        let hash = |position: &u32| request_hash(&self.entries[*position as usize]);
        if hash(&position) != 0 {
            self.by_request.insert_unique(hash(&position), position, hash);
        }
    }

    fn index_outcomes(&mut self) {
        self.by_outcome.clear();
        for &position in &self.all {
            let entry = &self.entries[position as usize];
            self.by_outcome.entry((entry.problem, entry.verdict)).or_default().push(position);
        }
    }

    /// Adds an entry whose id is the highest, and says whether it is its participant's latest.
    pub fn push(&mut self, entry: Entry) -> bool {
        let position = self.entries.len() as u32;
        self.entries.push(entry);
        self.note_request(position);
        self.list_of(entry.participant);
        let own = &mut self.by_participant[entry.participant.index()];
        for list in [&mut self.all, self.by_outcome.entry((entry.problem, entry.verdict)).or_default(), own] {
            insert_in_order(list, &self.entries, position);
        }
        self.by_participant[entry.participant.index()].last() == Some(&position)
    }

    pub fn rejudge(&mut self, outcomes: &HashMap<SubmissionId, (Verdict, GroupSet)>) {
        for (id, &outcome) in outcomes {
            if let Ok(position) = self.entries.binary_search_by_key(id, |entry| entry.id) {
                let entry = &mut self.entries[position];
                (entry.verdict, entry.passed) = outcome;
            }
        }
        self.index_outcomes();
    }

    /// By id.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get(&self, id: SubmissionId) -> Option<&Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|position| &self.entries[position])
    }

    pub fn find_request(&self, participant: ParticipantSlot, key: RequestKey) -> Option<SubmissionId> {
        let entry = |position: &u32| &self.entries[*position as usize];
        let is_it = |position: &u32| {
            entry(position).request == Some(key) && entry(position).participant == participant
        };
        self.by_request.find(key.0.get(), is_it).map(|position| entry(position).id)
    }

    pub fn of_participant(&self, participant: ParticipantSlot) -> impl Iterator<Item = &Entry> + Clone {
        self.by_participant
            .get(participant.index())
            .into_iter()
            .flatten()
            .map(|&position| &self.entries[position as usize])
    }

    pub fn has_any_for(&self, problem: ProblemSlot) -> bool {
        self.by_outcome.keys().any(|&(slot, _)| slot == problem)
    }

    /// The entries from `from` up to but not including `to` that `wanted` accepts.
    pub fn list<'a>(
        &'a self,
        participant: Option<ParticipantSlot>,
        wanted: impl Fn(ProblemSlot, Verdict) -> bool + 'a,
        (from, to): (Order, Order),
        direction: Direction,
    ) -> impl Iterator<Item = &'a Entry> {
        let lists: Vec<&Vec<u32>> = match participant {
            Some(participant) => self.by_participant.get(participant.index()).into_iter().collect(),
            None if self.by_outcome.keys().all(|&(problem, verdict)| wanted(problem, verdict)) => {
                vec![&self.all]
            }
            None => {
                self.by_outcome.iter().filter(|(key, _)| wanted(key.0, key.1)).map(|(_, list)| list).collect()
            }
        };
        let entry = |position: &u32| &self.entries[*position as usize];
        let within = |list: &'a Vec<u32>| {
            let list = &list[list.partition_point(|position| entry(position).order() < from)..];
            &list[..list.partition_point(|position| entry(position).order() < to)]
        };
        let mut lists: Vec<&[u32]> = lists.into_iter().map(within).filter(|list| !list.is_empty()).collect();
        let merged = std::iter::from_fn(move || {
            let lists = lists.iter_mut().filter(|list| !list.is_empty());
            match direction {
                Direction::OldestFirst => lists.min_by_key(|list| entry(&list[0]).order())?.split_off_first(),
                Direction::NewestFirst => {
                    lists.max_by_key(|list| entry(&list[list.len() - 1]).order())?.split_off_last()
                }
            }
        });
        merged.map(entry).filter(move |entry| wanted(entry.problem, entry.verdict))
    }
}
