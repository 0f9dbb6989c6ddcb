//! Remembers when submissions arrived that storage then failed to take.
//!
//! A retry with the same request id and content gets that first time, so a fault of the server makes nobody
//! late. The times are kept in memory, because the disk is what has failed.

use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasher, RandomState},
};

use crate::{
    contest::{ContestId, KeyedRequestId, Moment, ParticipantSlot, ProblemSlot, RequestKey, Work},
    limits::{MAX_FIRST_TIMES, MAX_FIRST_TIMES_PER_CONTESTANT},
};

/// What a retry has in common with the submission that it repeats.
#[derive(Clone, Copy)]
pub(super) struct Sent<'a> {
    pub contest: &'a ContestId,
    pub participant: ParticipantSlot,
    pub problem: ProblemSlot,
    pub request: Option<&'a KeyedRequestId>,
    pub stated_time: Option<Moment>,
    pub work: &'a Work,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Contestant {
    contest: ContestId,
    participant: ParticipantSlot,
}

impl Contestant {
    fn of(sent: Sent<'_>) -> Self {
        Self { contest: sent.contest.clone(), participant: sent.participant }
    }
}

struct FirstTime {
    request: RequestKey,
    content_hash: u64,
    time: Moment,
}

/// An entry stays after its retry is stored. It does no harm, because a stored request is found first.
#[derive(Default)]
pub(super) struct FirstTimes {
    /// Each contestant's entries, oldest first.
    by_contestant: HashMap<Contestant, VecDeque<FirstTime>>,
    /// The keys of `by_contestant`, oldest first.
    contestants: VecDeque<Contestant>,
    count: usize,
    /// The hasher's key is random, so nobody can work out other content that has the same hash.
    hasher: RandomState,
}

impl FirstTimes {
    pub fn find(&self, sent: Sent<'_>) -> Option<Moment> {
        if self.count == 0 {
            return None;
        }
        let request = sent.request?.key;
        let own = self.by_contestant.get(&Contestant::of(sent))?;
        // The content may be large, so it is hashed only for a request id that is known.
        let mut same_request = own.iter().filter(|first| first.request == request).peekable();
        same_request.peek()?;
        let content_hash = self.hash_content(sent);
        same_request.find(|first| first.content_hash == content_hash).map(|first| first.time)
    }

    /// If the submission has failed before, its earlier time stands.
    pub fn remember(&mut self, sent: Sent<'_>, time: Moment) {
        let Some(request) = sent.request else { return };
        // A submission that states its time counts at that time, whenever it arrives.
        if sent.stated_time.is_some() || self.find(sent).is_some() {
            return;
        }
        let first = FirstTime { request: request.key, content_hash: self.hash_content(sent), time };
        let own = self.by_contestant.entry(Contestant::of(sent)).or_default();
        if own.is_empty() {
            self.contestants.push_back(Contestant::of(sent));
        }
        own.push_back(first);
        if own.len() > MAX_FIRST_TIMES_PER_CONTESTANT {
            own.pop_front();
        } else {
            self.count += 1;
        }
        if self.count > MAX_FIRST_TIMES
            && let Some(oldest) = self.contestants.pop_front()
            && let Some(forgotten) = self.by_contestant.remove(&oldest)
        {
            self.count -= forgotten.len();
        }
    }

    fn hash_content(&self, sent: Sent<'_>) -> u64 {
        self.hasher.hash_one((sent.problem, sent.stated_time, sent.work))
    }
}

#[cfg(test)]
#[test]
fn past_a_limit_the_oldest_are_forgotten_and_a_flood_costs_only_its_sender() {
    use crate::contest::{RequestId, Submitter};

    let contest = ContestId::parse("id", "c").unwrap();
    let work = Work::Answers(Vec::new());
    let request = |nth: usize| {
        let id = RequestId::parse("id", &nth.to_string()).unwrap();
        KeyedRequestId::new(id, Submitter::Admin, ParticipantSlot(0))
    };
    let requests: Vec<_> = (0..=MAX_FIRST_TIMES_PER_CONTESTANT).map(request).collect();
    let sent = |participant: usize, nth: usize| Sent {
        contest: &contest,
        participant: ParticipantSlot(participant as u32),
        problem: ProblemSlot(0),
        request: Some(&requests[nth]),
        stated_time: None,
        work: &work,
    };
    let mut times = FirstTimes::default();
    times.remember(sent(0, 0), Moment(1));
    for nth in 0..requests.len() {
        times.remember(sent(1, nth), Moment(2));
    }
    assert_eq!(times.find(sent(0, 0)), Some(Moment(1)));
    assert_eq!(times.find(sent(1, 0)), None);
    assert_eq!(times.find(sent(1, 1)), Some(Moment(2)));

    for participant in 2..MAX_FIRST_TIMES {
        times.remember(sent(participant, 0), Moment(3));
    }
    assert_eq!(times.find(sent(0, 0)), None);
    assert_eq!(times.find(sent(2, 0)), Some(Moment(3)));
    assert_eq!(times.by_contestant.values().map(VecDeque::len).sum::<usize>(), times.count);
    assert!(times.count <= MAX_FIRST_TIMES);
}
