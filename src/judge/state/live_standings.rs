//! A contest's two leaderboards, kept up to date one row at a time.

use std::sync::Arc;

use super::{roster::Roster, submission_index::SubmissionIndex};
use crate::contest::{
    Attempt, Cell, Contest, Leaderboard, LeaderboardKind, Participant, ParticipantSlot, Row, RowChange,
    SubmissionSummary,
};

/// A leaderboard whose rows can also be found by participant.
#[derive(Clone)]
struct IndexedLeaderboard {
    /// Indexed by participant slot.
    rows: Vec<Option<Arc<Row>>>,
    /// Readers share this leaderboard. A change copies it only while a reader holds it.
    leaderboard: Arc<Leaderboard>,
}

impl IndexedLeaderboard {
    fn new(contest: &Arc<Contest>, rows: Vec<Option<Arc<Row>>>) -> Self {
        let leaderboard = Leaderboard::new(contest.clone(), rows.iter().flatten().cloned());
        Self { rows, leaderboard: Arc::new(leaderboard) }
    }

    fn row(&self, slot: ParticipantSlot) -> Option<&Arc<Row>> {
        self.rows.get(slot.index())?.as_ref()
    }

    fn set_rows(&mut self, new_rows: impl IntoIterator<Item = (ParticipantSlot, Option<Arc<Row>>)>) {
        let changes = new_rows.into_iter().map(|(slot, new)| {
            if self.rows.len() <= slot.index() {
                self.rows.resize(slot.index() + 1, None);
            }
            RowChange { old: std::mem::replace(&mut self.rows[slot.index()], new.clone()), new }
        });
        Arc::make_mut(&mut self.leaderboard).apply(changes);
    }
}

/// One participant's row on each leaderboard. Somebody who is not ranked, or has not started, has neither.
#[derive(Default)]
pub(super) struct OwnRows {
    unfrozen: Option<Arc<Row>>,
    public: Option<Arc<Row>>,
}

impl OwnRows {
    /// `own` are the participant's submissions, in the order in which they count.
    pub fn count(
        contest: &Contest,
        participant: Option<&Arc<Participant>>,
        own: impl Iterator<Item = SubmissionSummary>,
    ) -> Self {
        let has_row = |one: &&Arc<Participant>| one.is_ranked() && contest.settings.window_of(one).is_some();
        let Some(participant) = participant.filter(has_row) else {
            return Self::default();
        };
        let own: Vec<_> = own.collect();
        let count_row = |kind| Arc::new(Row::new(contest, participant.clone(), kind, own.iter().copied()));
        let unfrozen = count_row(LeaderboardKind::Unfrozen);
        let has_frozen_submission =
            own.iter().any(|submission| contest.settings.is_frozen_at(submission.time));
        let public =
            if has_frozen_submission { count_row(LeaderboardKind::Public) } else { unfrozen.clone() };
        Self { unfrozen: Some(unfrozen), public: Some(public) }
    }

    fn of(contest: &Contest, slot: ParticipantSlot, roster: &Roster, submissions: &SubmissionIndex) -> Self {
        Self::count(contest, roster.participant(slot), submissions.of_participant(slot).copied())
    }
}

#[derive(Clone)]
pub(in crate::judge) struct LiveStandings {
    contest: Arc<Contest>,
    unfrozen: IndexedLeaderboard,
    /// `None` without a freeze, when the public sees the unfrozen leaderboard. With a freeze, the two share their equal
    /// rows.
    public: Option<IndexedLeaderboard>,
}

impl LiveStandings {
    pub(super) fn new(contest: Arc<Contest>, roster: &Roster, submissions: &SubmissionIndex) -> Self {
        let rows = roster.used_slots().map(|slot| OwnRows::of(&contest, slot, roster, submissions));
        Self::with_rows(contest.clone(), rows)
    }

    /// `all_rows` are in the order of their slots, from the first.
    pub(super) fn with_rows(contest: Arc<Contest>, all_rows: impl IntoIterator<Item = OwnRows>) -> Self {
        let mut unfrozen_rows = Vec::new();
        let mut public_rows = Vec::new();
        for rows in all_rows {
            unfrozen_rows.push(rows.unfrozen);
            public_rows.push(rows.public);
        }
        Self {
            unfrozen: IndexedLeaderboard::new(&contest, unfrozen_rows),
            public: contest.settings.has_freeze().then(|| IndexedLeaderboard::new(&contest, public_rows)),
            contest,
        }
    }

    fn of_kind(&self, kind: LeaderboardKind) -> &IndexedLeaderboard {
        match kind {
            LeaderboardKind::Public => self.public.as_ref().unwrap_or(&self.unfrozen),
            LeaderboardKind::Unfrozen => &self.unfrozen,
        }
    }

    pub fn leaderboard(&self, kind: LeaderboardKind) -> &Arc<Leaderboard> {
        &self.of_kind(kind).leaderboard
    }

    pub fn row(&self, kind: LeaderboardKind, slot: ParticipantSlot) -> Option<&Arc<Row>> {
        self.of_kind(kind).row(slot)
    }

    /// Whether the rows stay as they are if the contest changes to `contest`.
    pub(super) fn suits(&self, contest: &Contest) -> bool {
        self.contest.ranks_like(contest) && (self.public.is_some() || !contest.settings.has_freeze())
    }

    /// Applies a change of the settings or the problems. All the rows are counted again only if the change can move them.
    pub(super) fn follow(&mut self, contest: Arc<Contest>, roster: &Roster, submissions: &SubmissionIndex) {
        if Arc::ptr_eq(&self.contest, &contest) {
            return;
        }
        if !self.suits(&contest) {
            *self = Self::new(contest, roster, submissions);
            return;
        }
        self.public.take_if(|_| !contest.settings.has_freeze());
        for indexed in self.public.iter_mut().chain([&mut self.unfrozen]) {
            Arc::make_mut(&mut indexed.leaderboard).contest = contest.clone();
        }
        self.contest = contest;
    }

    /// Counts these participants' rows again, from all their submissions.
    pub(super) fn refresh(
        &mut self,
        slots: &[ParticipantSlot],
        roster: &Roster,
        submissions: &SubmissionIndex,
    ) {
        let count = |&slot| (slot, OwnRows::of(&self.contest, slot, roster, submissions));
        self.set_rows(slots.iter().map(count).collect());
    }

    pub(super) fn set_rows(&mut self, counted: Vec<(ParticipantSlot, OwnRows)>) {
        if counted.is_empty() {
            return;
        }
        if let Some(public) = &mut self.public {
            public.set_rows(counted.iter().map(|(slot, rows)| (*slot, rows.public.clone())));
        }
        self.unfrozen.set_rows(counted.into_iter().map(|(slot, rows)| (slot, rows.unfrozen)));
    }

    /// Adds a submission to its participant's rows. `all` must have it already.
    pub(super) fn count_new(&mut self, submission: &SubmissionSummary, all: &SubmissionIndex) {
        let slot = submission.participant;
        let address = |kind| self.row(kind, slot).map(Arc::as_ptr);
        let has_one_row = address(LeaderboardKind::Public) == address(LeaderboardKind::Unfrozen);
        let unfrozen_row = self.changed_row(LeaderboardKind::Unfrozen, submission, all);
        let public_row = if has_one_row && !self.contest.settings.is_frozen_at(submission.time) {
            unfrozen_row.clone()
        } else {
            self.changed_row(LeaderboardKind::Public, submission, all)
        };
        if unfrozen_row.is_some() {
            self.unfrozen.set_rows([(slot, unfrozen_row)]);
        }
        if let Some(public) = self.public.as_mut().filter(|_| public_row.is_some()) {
            public.set_rows([(slot, public_row)]);
        }
    }

    /// The participant's row after `submission`, or `None` if that changes nothing.
    fn changed_row(
        &self,
        kind: LeaderboardKind,
        submission: &SubmissionSummary,
        all: &SubmissionIndex,
    ) -> Option<Arc<Row>> {
        let row = self.row(kind, submission.participant)?;
        let settings = &self.contest.settings;
        let attempt_of = |submission| Attempt::new(submission, settings, &row.participant, kind);
        let attempt = attempt_of(submission)?;
        let problem = self.contest.problem(submission.problem)?;
        let before = *row.cells.get(submission.problem.index())?;
        let after = if all.is_participants_latest(submission) {
            before.after_latest(settings.scoring, problem, attempt)
        } else {
            before.after_any(settings.scoring, problem, attempt).unwrap_or_else(|| {
                let own = all
                    .of_participant(submission.participant)
                    .filter(|own| own.problem == submission.problem);
                Cell::count(settings.scoring, problem, own.filter_map(attempt_of))
            })
        };
        (after != before).then(|| Arc::new(row.with_cell(&self.contest, submission.problem, after)))
    }
}
