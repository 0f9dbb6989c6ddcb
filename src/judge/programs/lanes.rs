//! The order in which waiting jobs are handed out: contestants in turn, and rejudges last.
//!
//! Each job is given a round. A contestant's job goes into the round after their previous one, and never into
//! a round that is over in its lane. So however many jobs one contestant has queued, another waits for at most one of them.

use std::collections::{BTreeMap, HashMap};

use super::{Job, Purpose};
use crate::{
    contest::{ContestId, LanguageId, ParticipantSlot, RunKind},
    judge::access::Scope,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Priority {
    Live,
    Rejudge,
}

impl Priority {
    pub fn of(job: &Job) -> Self {
        match job.purpose {
            Purpose::Stored(RunKind::First, _) | Purpose::Trial { .. } => Self::Live,
            Purpose::Stored(RunKind::Rerun, _) => Self::Rejudge,
        }
    }
}

/// A lower order goes first. A job keeps its place if it is queued again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct QueueOrder {
    priority: Priority,
    round: u64,
    arrival: u64,
}

/// A runner can take either all the jobs of a lane or none, so a claim looks only at the head of each lane.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Lane {
    pub contest: ContestId,
    pub language: LanguageId,
    pub priority: Priority,
}

impl Lane {
    fn of(job: &Job) -> Self {
        Self { contest: job.contest.clone(), language: job.language.clone(), priority: Priority::of(job) }
    }
}

pub(super) struct Lanes<Id> {
    /// No lane here is empty.
    waiting: HashMap<Lane, BTreeMap<QueueOrder, Id>>,
    next_rounds: HashMap<(ContestId, Option<ParticipantSlot>), u64>,
    latest_round: u64,
    arrivals: u64,
}

impl<Id> Default for Lanes<Id> {
    fn default() -> Self {
        Self { waiting: HashMap::new(), next_rounds: HashMap::new(), latest_round: 0, arrivals: 0 }
    }
}

impl<Id: Copy> Lanes<Id> {
    pub fn order_for_new(&mut self, job: &Job) -> QueueOrder {
        self.arrivals += 1;
        let priority = Priority::of(job);
        let mut round = 0;
        if priority == Priority::Live {
            // A runner of another language or contest may have got to a later round than this lane has.
            let head = self.waiting.get(&Lane::of(job)).and_then(|jobs| jobs.keys().next());
            let current_round = head.map_or(self.latest_round, |head| head.round.min(self.latest_round));
            let next_round = self.next_rounds.entry((job.contest.clone(), job.contestant)).or_default();
            round = current_round.max(*next_round);
            *next_round = round + 1;
        }
        QueueOrder { priority, round, arrival: self.arrivals }
    }

    pub fn insert(&mut self, job: &Job, order: QueueOrder, id: Id) {
        self.waiting.entry(Lane::of(job)).or_default().insert(order, id);
    }

    pub fn remove(&mut self, job: &Job, order: QueueOrder) {
        let lane = Lane::of(job);
        if let Some(jobs) = self.waiting.get_mut(&lane) {
            jobs.remove(&order);
            if jobs.is_empty() {
                self.waiting.remove(&lane);
            }
        }
    }

    /// Takes out the first job that a runner with this scope and these languages can do, and that `suits` it.
    pub fn take_first(
        &mut self,
        scope: &Scope,
        languages: &[LanguageId],
        suits: impl Fn(Id) -> bool,
    ) -> Option<Id> {
        let open_lanes = self
            .waiting
            .iter_mut()
            .filter(|(lane, _)| scope.covers(&lane.contest) && languages.contains(&lane.language));
        let heads =
            open_lanes.filter_map(|(_, jobs)| Some((*jobs.iter().find(|(_, id)| suits(**id))?.0, jobs)));
        let (order, jobs) = heads.min_by_key(|(order, _)| *order)?;
        let id = jobs.remove(&order);
        self.waiting.retain(|_, jobs| !jobs.is_empty());
        self.latest_round = self.latest_round.max(order.round);
        id
    }

    /// Each lane, with the number of its jobs.
    pub fn lengths(&self) -> impl Iterator<Item = (&Lane, usize)> {
        self.waiting.iter().map(|(lane, jobs)| (lane, jobs.len()))
    }
}
