//! The summaries of a contest's submissions, indexed for scoring, for listing and for finding repeats.

use std::{collections::HashMap, ops::Range};

use hashbrown::HashTable;
use itertools::{Either, Itertools};

use crate::contest::{
    LanguageId, Outcome, ParticipantSlot, ProblemSlot, RequestKey, SubmissionId, SubmissionOrder,
    SubmissionSummary, Verdict,
};
use crate::store::StoredSummaries;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    #[default]
    OldestFirst,
    NewestFirst,
}

/// The submissions that a listing looks through.
pub(in crate::judge) enum Among<'a> {
    All,
    ThoseOf(Vec<ParticipantSlot>),
    ProgramsIn(&'a str),
}

/// An index into the list of summaries. It is half the size of a `usize`, since each submission has four.
type Position = u32;

/// Each list of positions is in the order in which submissions count.
#[derive(Default)]
pub(in crate::judge) struct SubmissionIndex {
    /// In the order of their ids.
    summaries: Vec<SubmissionSummary>,
    all: Vec<Position>,
    /// Indexed by participant slot.
    by_participant: Vec<Vec<Position>>,
    by_problem_and_verdict: HashMap<(ProblemSlot, Verdict), Vec<Position>>,
    languages: HashMap<SubmissionId, LanguageId>,
    by_language: HashMap<LanguageId, Vec<Position>>,
    /// A request key is a hash already, so the table uses it as it is and does not store it again.
    by_request: HashTable<Position>,
}

/// Submissions nearly always arrive in order, and then this is an append.
fn insert_in_order(list: &mut Vec<Position>, summaries: &[SubmissionSummary], position: Position) {
    let order = summaries[position as usize].order();
    let is_earlier = |other: &Position| summaries[*other as usize].order() < order;
    if list.last().is_none_or(is_earlier) {
        list.push(position);
    } else {
        list.insert(list.partition_point(is_earlier), position);
    }
}

/// The list of `slot`, which is added if this is that participant's first submission.
fn list_of(by_participant: &mut Vec<Vec<Position>>, slot: ParticipantSlot) -> &mut Vec<Position> {
    if by_participant.len() <= slot.index() {
        by_participant.resize_with(slot.index() + 1, Vec::new);
    }
    &mut by_participant[slot.index()]
}

impl SubmissionIndex {
    pub(super) fn new(StoredSummaries { summaries, languages }: StoredSummaries) -> Self {
        let mut all: Vec<Position> = (0..summaries.len() as Position).collect();
        all.sort_by_key(|&position| summaries[position as usize].order());
        let mut index = Self {
            by_request: HashTable::with_capacity(summaries.len()),
            summaries,
            languages,
            ..Self::default()
        };
        for &position in &all {
            let participant = index.at(position).participant;
            list_of(&mut index.by_participant, participant).push(position);
            index.index_request(position);
            if let Some(language) = index.languages.get(&index.at(position).id) {
                index.by_language.entry(language.clone()).or_default().push(position);
            }
        }
        index.all = all;
        index.rebuild_verdict_lists();
        index
    }

    /// Adds a submission, whose id must be the highest so far.
    pub(super) fn push(&mut self, summary: SubmissionSummary, language: Option<&LanguageId>) {
        let position = self.summaries.len() as Position;
        self.summaries.push(summary);
        self.index_request(position);
        let lists = [
            &mut self.all,
            list_of(&mut self.by_participant, summary.participant),
            self.by_problem_and_verdict.entry((summary.problem, summary.outcome.verdict)).or_default(),
        ];
        for list in lists {
            insert_in_order(list, &self.summaries, position);
        }
        if let Some(language) = language {
            self.languages.insert(summary.id, language.clone());
            insert_in_order(self.by_language.entry(language.clone()).or_default(), &self.summaries, position);
        }
    }

    /// For many submissions at once, [`Self::set_outcomes`] is faster.
    pub(super) fn set_outcome(&mut self, id: SubmissionId, outcome: Outcome) {
        let Some(index) = self.index_of(id) else { return };
        let before = self.summaries[index];
        self.summaries[index].outcome = outcome;
        if let Some(list) = self.by_problem_and_verdict.get_mut(&(before.problem, before.outcome.verdict))
            && let Ok(place) =
                list.binary_search_by_key(&before.order(), |&other| self.summaries[other as usize].order())
        {
            list.remove(place);
        }
        let list = self.by_problem_and_verdict.entry((before.problem, outcome.verdict)).or_default();
        insert_in_order(list, &self.summaries, index as Position);
    }

    pub(super) fn set_outcomes(&mut self, outcomes: &HashMap<SubmissionId, Outcome>) {
        for (&id, &outcome) in outcomes {
            if let Some(index) = self.index_of(id) {
                self.summaries[index].outcome = outcome;
            }
        }
        self.rebuild_verdict_lists();
    }

    fn index_request(&mut self, position: Position) {
        let Some(key) = self.at(position).request else { return };
        let hash_of =
            |position: &Position| self.summaries[*position as usize].request.map_or(0, |key| key.0.get());
        self.by_request.insert_unique(key.0.get(), position, hash_of);
    }

    fn rebuild_verdict_lists(&mut self) {
        self.by_problem_and_verdict.clear();
        for &position in &self.all {
            let summary = &self.summaries[position as usize];
            self.by_problem_and_verdict
                .entry((summary.problem, summary.outcome.verdict))
                .or_default()
                .push(position);
        }
    }

    fn at(&self, position: Position) -> &SubmissionSummary {
        &self.summaries[position as usize]
    }

    fn index_of(&self, id: SubmissionId) -> Option<usize> {
        self.summaries.binary_search_by_key(&id, |summary| summary.id).ok()
    }

    fn positions_of(&self, participant: ParticipantSlot) -> &[Position] {
        self.by_participant.get(participant.index()).map_or(&[], Vec::as_slice)
    }

    /// In the order of their ids.
    pub fn all(&self) -> &[SubmissionSummary] {
        &self.summaries
    }

    pub fn get(&self, id: SubmissionId) -> Option<&SubmissionSummary> {
        self.index_of(id).map(|index| &self.summaries[index])
    }

    /// Only a program has one.
    pub fn language_of(&self, id: SubmissionId) -> Option<&LanguageId> {
        self.languages.get(&id)
    }

    pub fn find_request(&self, participant: ParticipantSlot, key: RequestKey) -> Option<SubmissionId> {
        let is_match = |position: &Position| {
            let summary = self.at(*position);
            summary.request == Some(key) && summary.participant == participant
        };
        self.by_request.find(key.0.get(), is_match).map(|&position| self.at(position).id)
    }

    /// In the order in which they count.
    pub fn of_participant(&self, participant: ParticipantSlot) -> impl Iterator<Item = &SubmissionSummary> {
        self.positions_of(participant).iter().map(|&position| self.at(position))
    }

    pub(super) fn is_participants_latest(&self, summary: &SubmissionSummary) -> bool {
        self.positions_of(summary.participant).last().is_some_and(|&last| self.at(last).id == summary.id)
    }

    pub fn count_with(&self, verdict: Verdict) -> usize {
        let lists = self.by_problem_and_verdict.iter().filter(|((_, listed), _)| *listed == verdict);
        lists.map(|(_, list)| list.len()).sum()
    }

    pub fn has_any_by(&self, participant: ParticipantSlot) -> bool {
        !self.positions_of(participant).is_empty()
    }

    pub fn has_any_for(&self, problem: ProblemSlot) -> bool {
        self.by_problem_and_verdict.keys().any(|&(slot, _)| slot == problem)
    }

    /// The submissions in `range` whose problem and verdict `is_wanted` accepts.
    pub fn list<'a>(
        &'a self,
        among: Among<'_>,
        is_wanted: impl Fn(ProblemSlot, Verdict) -> bool + 'a,
        range: Range<SubmissionOrder>,
        direction: Direction,
    ) -> impl Iterator<Item = &'a SubmissionSummary> {
        let lists = match among {
            Among::All => self.lists_of_wanted(&is_wanted),
            Among::ThoseOf(participants) => {
                participants.into_iter().map(|slot| self.positions_of(slot)).collect()
            }
            Among::ProgramsIn(language) => {
                self.by_language.get(language).map(Vec::as_slice).into_iter().collect()
            }
        };
        let lists = lists
            .into_iter()
            .map(|list| self.part_within(list, &range).iter().map(|&position| self.at(position)));
        let merged = match direction {
            Direction::OldestFirst => Either::Left(lists.kmerge_by(|a, b| a.order() < b.order())),
            Direction::NewestFirst => {
                Either::Right(lists.map(Iterator::rev).kmerge_by(|a, b| a.order() > b.order()))
            }
        };
        merged.filter(move |summary| is_wanted(summary.problem, summary.outcome.verdict))
    }

    /// Lists that together hold just the wanted submissions.
    fn lists_of_wanted(&self, is_wanted: impl Fn(ProblemSlot, Verdict) -> bool) -> Vec<&[Position]> {
        let wanted: Vec<&[Position]> = self
            .by_problem_and_verdict
            .iter()
            .filter(|&(&(problem, verdict), _)| is_wanted(problem, verdict))
            .map(|(_, list)| &list[..])
            .collect();
        // If all are wanted, the one list of them all needs no merging.
        if wanted.len() == self.by_problem_and_verdict.len() { vec![&self.all] } else { wanted }
    }

    fn part_within<'a>(&self, list: &'a [Position], range: &Range<SubmissionOrder>) -> &'a [Position] {
        let count_before =
            |list: &[Position], bound| list.partition_point(|&position| self.at(position).order() < bound);
        let from_start = &list[count_before(list, range.start)..];
        &from_start[..count_before(from_start, range.end)]
    }
}
