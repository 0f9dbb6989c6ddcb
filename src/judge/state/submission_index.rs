//! The summaries of a contest's submissions, indexed for scoring, for listing and for finding repeats.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use hashbrown::HashTable;
use itertools::{Either, Itertools};

use super::ordered_list::{OrderedList, Position};
use crate::contest::{
    LanguageId, Outcome, ParticipantSlot, ProblemSlot, RequestKey, Revision, SubmissionId, SubmissionOrder,
    SubmissionSummary, Verdict,
};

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

/// When more than one outcome in this many changes, rebuilding the lists by verdict is quicker than updating them.
const REBUILD_RATIO: usize = 64;

#[derive(Default)]
pub(in crate::judge) struct SubmissionIndex {
    /// All the summaries, sorted by id.
    summaries: Vec<SubmissionSummary>,
    all: OrderedList,
    /// Indexed by participant slot.
    by_participant: Vec<OrderedList>,
    by_problem_and_verdict: HashMap<(ProblemSlot, Verdict), OrderedList>,
    languages: HashMap<SubmissionId, LanguageId>,
    by_language: HashMap<LanguageId, OrderedList>,
    /// A request key is a hash already, so the table uses it as it is and does not store it again.
    by_request: HashTable<Position>,
    pending_counts: HashMap<ParticipantSlot, usize>,
    /// How many of each problem's submissions were last judged at each revision.
    judged_counts: BTreeMap<(ProblemSlot, Revision), u32>,
}

/// The list of `slot`, which is added if this is that participant's first submission.
fn list_of(by_participant: &mut Vec<OrderedList>, slot: ParticipantSlot) -> &mut OrderedList {
    if by_participant.len() <= slot.index() {
        by_participant.resize_with(slot.index() + 1, OrderedList::default);
    }
    &mut by_participant[slot.index()]
}

impl SubmissionIndex {
    pub(super) fn new(
        summaries: Vec<SubmissionSummary>,
        languages: HashMap<SubmissionId, LanguageId>,
    ) -> Self {
        let mut all: Vec<Position> = (0..summaries.len() as Position).collect();
        all.sort_by_key(|&position| summaries[position as usize].order());
        let mut index = Self {
            by_request: HashTable::with_capacity(summaries.len()),
            summaries,
            languages,
            ..Self::default()
        };
        for position in all {
            index.all.push(position);
            let participant = index.at(position).participant;
            list_of(&mut index.by_participant, participant).push(position);
            index.index_request(position);
            if let Some(language) = index.languages.get(&index.at(position).id) {
                index.by_language.entry(language.clone()).or_default().push(position);
            }
        }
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
            list.insert(position, &self.summaries);
        }
        self.count(&summary);
        if let Some(language) = language {
            self.languages.insert(summary.id, language.clone());
            self.by_language.entry(language.clone()).or_default().insert(position, &self.summaries);
        }
    }

    pub(super) fn set_outcomes(&mut self, outcomes: &[(SubmissionId, Outcome)]) {
        let are_many = outcomes.len() > self.summaries.len() / REBUILD_RATIO + 1;
        for &(id, outcome) in outcomes {
            let Some(index) = self.index_of(id) else { continue };
            let before = self.summaries[index];
            self.summaries[index].outcome = outcome;
            if !are_many {
                self.move_to_list_of_new_verdict(index as Position, &before);
            }
        }
        if are_many {
            self.rebuild_verdict_lists();
        }
    }

    fn move_to_list_of_new_verdict(&mut self, position: Position, before: &SubmissionSummary) {
        let after = *self.at(position);
        let lists = &mut self.by_problem_and_verdict;
        lists.entry((before.problem, before.outcome.verdict)).or_default().remove(position, &self.summaries);
        lists.entry((after.problem, after.outcome.verdict)).or_default().insert(position, &self.summaries);
        if before.is_pending() {
            self.pending_counts.entry(before.participant).and_modify(|count| *count -= 1);
        } else {
            self.judged_counts
                .entry((before.problem, before.outcome.revision))
                .and_modify(|count| *count -= 1);
        }
        self.count(&after);
    }

    fn count(&mut self, summary: &SubmissionSummary) {
        if summary.is_pending() {
            *self.pending_counts.entry(summary.participant).or_default() += 1;
        } else {
            *self.judged_counts.entry((summary.problem, summary.outcome.revision)).or_default() += 1;
        }
    }

    fn index_request(&mut self, position: Position) {
        let Some(key) = self.at(position).request else { return };
        let hash_of =
            |position: &Position| self.summaries[*position as usize].request.map_or(0, |key| key.0.get());
        self.by_request.insert_unique(key.0.get(), position, hash_of);
    }

    fn rebuild_verdict_lists(&mut self) {
        self.by_problem_and_verdict.clear();
        self.pending_counts.clear();
        self.judged_counts.clear();
        for index in 0..self.summaries.len() {
            let summary = self.summaries[index];
            self.count(&summary);
        }
        for position in self.all.iter() {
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

    fn positions_of(&self, participant: ParticipantSlot) -> Option<&OrderedList> {
        self.by_participant.get(participant.index())
    }

    /// All the summaries, sorted by id.
    pub fn all(&self) -> &[SubmissionSummary] {
        &self.summaries
    }

    pub fn get(&self, id: SubmissionId) -> Option<&SubmissionSummary> {
        self.index_of(id).map(|index| &self.summaries[index])
    }

    /// Returns `None` unless the submission is a program.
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

    /// Returns the participant's submissions in the order in which they count.
    pub fn of_participant(&self, participant: ParticipantSlot) -> impl Iterator<Item = &SubmissionSummary> {
        self.positions_of(participant)
            .into_iter()
            .flat_map(OrderedList::iter)
            .map(|position| self.at(position))
    }

    pub(super) fn is_participants_latest(&self, summary: &SubmissionSummary) -> bool {
        self.positions_of(summary.participant)
            .and_then(OrderedList::last)
            .is_some_and(|last| self.at(last).id == summary.id)
    }

    pub fn count_with(&self, verdict: Verdict) -> usize {
        let lists = self.by_problem_and_verdict.iter().filter(|((_, listed), _)| *listed == verdict);
        lists.map(|(_, list)| list.len()).sum()
    }

    pub fn count_judged_before(&self, problem: ProblemSlot, revision: Revision) -> u32 {
        self.judged_counts.range((problem, Revision(0))..(problem, revision)).map(|(_, count)| count).sum()
    }

    pub fn pending_count_of(&self, participant: ParticipantSlot) -> usize {
        self.pending_counts.get(&participant).copied().unwrap_or(0)
    }

    pub fn has_any_by(&self, participant: ParticipantSlot) -> bool {
        self.of_participant(participant).next().is_some()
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
                participants.into_iter().filter_map(|slot| self.positions_of(slot)).collect()
            }
            Among::ProgramsIn(language) => self.by_language.get(language).into_iter().collect(),
        };
        let lists = lists
            .into_iter()
            .map(|list| list.within(&range, &self.summaries).map(|position| self.at(position)));
        let merged = match direction {
            Direction::OldestFirst => Either::Left(lists.kmerge_by(|a, b| a.order() < b.order())),
            Direction::NewestFirst => {
                Either::Right(lists.map(Iterator::rev).kmerge_by(|a, b| a.order() > b.order()))
            }
        };
        merged.filter(move |summary| is_wanted(summary.problem, summary.outcome.verdict))
    }

    /// Lists that together hold just the wanted submissions.
    fn lists_of_wanted(&self, is_wanted: impl Fn(ProblemSlot, Verdict) -> bool) -> Vec<&OrderedList> {
        let wanted: Vec<&OrderedList> = self
            .by_problem_and_verdict
            .iter()
            .filter(|&(&(problem, verdict), _)| is_wanted(problem, verdict))
            .map(|(_, list)| list)
            .collect();
        // If every list is wanted, use `all`, which needs no merging.
        if wanted.len() == self.by_problem_and_verdict.len() { vec![&self.all] } else { wanted }
    }
}
