//! What the jury is told of a rejudge or an override.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;

use crate::{
    contest::{
        Contest, Correction, Corrections, Leaderboard, LeaderboardKind, Participant, ParticipantId,
        ParticipantSlot, ProblemId, Row, RowChange, Score, SubmissionId, SubmissionSummary, Verdict,
    },
    judge::{Error, Result, state::ContestState},
};

#[derive(Default)]
pub(crate) struct RejudgeReport {
    pub graded_count: u32,
    pub verdict_changes: Vec<VerdictChange>,
    pub leaderboard_changes: LeaderboardChanges,
    /// The submissions that lack a new test, and score differently under the two choices for that.
    pub unanswered: Vec<SubmissionId>,
    /// Whether that choice has yet to be made for any of them.
    pub needs_choice: bool,
    pub skipped: Vec<Skipped>,
}

/// A submission that gets another verdict, or keeps its verdict and may score differently.
pub(crate) struct VerdictChange {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub problem: ProblemId,
    pub old_verdict: Verdict,
    pub new_verdict: Verdict,
    /// What the submission earns by itself, under a scoring rule with partial credit.
    pub old_points: Option<u32>,
    pub new_points: Option<u32>,
}

/// The changes on the unfrozen leaderboard, in the order of the new ranks.
#[derive(Default)]
pub(crate) struct LeaderboardChanges {
    pub ranks: Vec<RankChange>,
    pub totals: Vec<TotalChange>,
}

pub(crate) struct TotalChange {
    pub participant: ParticipantId,
    pub old_total: Total,
    pub new_total: Total,
}

#[derive(PartialEq, Eq)]
pub(crate) struct Total {
    pub solved: u32,
    pub penalty_minutes: u64,
    pub points: u32,
}

impl From<Score> for Total {
    fn from(score: Score) -> Self {
        Self { solved: score.solved, penalty_minutes: score.tie_break.penalty_minutes, points: score.points }
    }
}

pub(crate) struct RankChange {
    pub participant: ParticipantId,
    pub old_rank: u32,
    pub new_rank: u32,
}

pub(crate) struct Skipped {
    pub submission: SubmissionId,
    pub reason: SkipReason,
}

/// Why a submission keeps its verdict in a rejudge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SkipReason {
    /// An official has set the verdict.
    Overridden,
    /// The submission cost no try and would now cost one, but the contestant has none left.
    NoTriesLeft,
    /// The sandbox or the toolchain failed when the program was run again.
    JudgeError,
    /// The program was first judged after the reruns had been queued.
    AfterPreview,
}

/// Which corrections a report lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listed {
    All,
    ThoseThatScoreDifferently,
}

/// The part of the state that a report needs. It is copied, so that the state is not locked while a large report is made.
pub(super) struct Basis {
    /// The unfrozen leaderboard.
    leaderboard: Arc<Leaderboard>,
    /// The histories of the contestants whose submissions are corrected.
    histories: HashMap<ParticipantSlot, History>,
}

struct History {
    participant: Arc<Participant>,
    row: Option<Arc<Row>>,
    /// The participant's submissions, in the order in which they count.
    submissions: Vec<SubmissionSummary>,
}

impl Basis {
    pub fn new(contest: &ContestState, corrections: &[Correction]) -> Self {
        let slots = corrections.iter().map(|correction| correction.before.participant).unique();
        let histories = slots.filter_map(|slot| {
            let history = History {
                participant: contest.roster.participant(slot)?.clone(),
                row: contest.standings.row(LeaderboardKind::Unfrozen, slot).cloned(),
                submissions: contest.submissions.of_participant(slot).copied().collect(),
            };
            Some((slot, history))
        });
        let leaderboard = contest.standings.leaderboard(LeaderboardKind::Unfrozen).clone();
        Self { leaderboard, histories: histories.collect() }
    }

    pub fn contest(&self) -> &Contest {
        &self.leaderboard.contest
    }

    pub fn history_of(
        &self,
        slot: ParticipantSlot,
    ) -> Option<(&Participant, impl Iterator<Item = &SubmissionSummary>)> {
        self.histories.get(&slot).map(|history| (&*history.participant, history.submissions.iter()))
    }

    /// Returns a report with only its changes filled in.
    pub fn report(&self, corrections: &Corrections, listed: Listed) -> Result<RejudgeReport> {
        Ok(RejudgeReport {
            verdict_changes: self.verdict_changes(corrections, listed)?,
            leaderboard_changes: self.leaderboard_changes(corrections),
            ..RejudgeReport::default()
        })
    }

    fn verdict_changes(&self, corrections: &Corrections, listed: Listed) -> Result<Vec<VerdictChange>> {
        let scoring = self.contest().settings.scoring;
        let mut changes = Vec::new();
        for Correction { before, judgement } in corrections.iter() {
            let no_owner = || Error::Internal(format!("submission {} has no owner", before.id));
            let history = self.histories.get(&before.participant).ok_or_else(no_owner)?;
            let problem = self.contest().problem(before.problem).ok_or_else(no_owner)?;
            let old = before.outcome;
            let new = judgement.outcome();
            if listed == Listed::All || scoring.tells_apart(problem, old, new) {
                changes.push(VerdictChange {
                    submission: before.id,
                    participant: history.participant.id.clone(),
                    problem: problem.settings.id.clone(),
                    old_verdict: old.verdict,
                    new_verdict: new.verdict,
                    old_points: scoring.partial_credit(problem, old),
                    new_points: scoring.partial_credit(problem, new),
                });
            }
        }
        Ok(changes)
    }

    fn leaderboard_changes(&self, corrections: &Corrections) -> LeaderboardChanges {
        let row_changes = self.row_changes(corrections);
        let changed_rows: Vec<_> =
            row_changes.iter().flat_map(|change| [&change.old, &change.new]).flatten().cloned().collect();
        let mut corrected = Leaderboard::clone(&self.leaderboard);
        corrected.apply(row_changes);

        let old_rows = self.leaderboard.ranked_between(changed_rows.iter());
        let old_rows: HashMap<_, _> = old_rows.map(|ranked| (&ranked.row.participant.id, ranked)).collect();
        let mut changes = LeaderboardChanges::default();
        for new in corrected.ranked_between(changed_rows.iter()) {
            let participant = &new.row.participant.id;
            let Some(old) = old_rows.get(participant) else { continue };
            if old.rank != new.rank {
                changes.ranks.push(RankChange {
                    participant: participant.clone(),
                    old_rank: old.rank,
                    new_rank: new.rank,
                });
            }
            let old_total = Total::from(old.row.score);
            let new_total = Total::from(new.row.score);
            if old_total != new_total {
                changes.totals.push(TotalChange { participant: participant.clone(), old_total, new_total });
            }
        }
        changes
    }

    fn row_changes(&self, corrections: &Corrections) -> Vec<RowChange> {
        let changes = self.histories.values().filter_map(|History { participant, row, submissions }| {
            let corrected = submissions.iter().map(|submission| corrections.applied_to(submission));
            let old = row.clone()?;
            let new = Row::new(self.contest(), participant.clone(), LeaderboardKind::Unfrozen, corrected);
            (new.score != old.score).then(|| RowChange { old: Some(old), new: Some(Arc::new(new)) })
        });
        changes.collect()
    }
}
