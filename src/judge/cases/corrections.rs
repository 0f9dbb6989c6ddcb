//! The last step of a rejudge or an override: report what its new judgements would change, and apply them
//! all at once if asked.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use crate::{
    contest::{
        Action, Attempt, Change, Contest, Edit, Judgement, Leaderboard, LeaderboardKind, NoticedBy,
        ParticipantId, ProblemId, Row, SkipReason, SubmissionId, SubmissionSummary, Verdict,
    },
    judge::{Caller, Error, Judge, Result, state::ContestState, writer::Planned},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Preview,
    Apply,
}

pub(crate) struct RejudgeReport {
    pub graded_count: u32,
    /// It also lists a submission that keeps its verdict but passes other groups.
    pub verdict_changes: Vec<VerdictChange>,
    /// On the unfrozen leaderboard.
    pub rank_changes: Vec<RankChange>,
    pub skipped: Vec<Skipped>,
}

pub(crate) struct VerdictChange {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub problem: ProblemId,
    pub old_verdict: Verdict,
    pub new_verdict: Verdict,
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

/// A new judgement, with the submission as it was when that was made.
pub(super) struct Correction {
    pub before: SubmissionSummary,
    pub judgement: Judgement,
}

/// Corrections that have been worked out and not yet applied.
pub(super) struct Proposal {
    /// The contest as it was when the work began.
    pub contest: Arc<Contest>,
    pub corrections: Vec<Correction>,
    pub graded_count: u32,
    pub skipped: Vec<Skipped>,
    action: Action,
    /// What the audit log says was corrected.
    subject: String,
}

impl Judge {
    pub(super) async fn preview_or_apply(
        &self,
        caller: &Caller,
        proposal: Proposal,
        effect: Effect,
    ) -> Result<RejudgeReport> {
        let contest_id = proposal.contest.settings.id.to_string();
        match effect {
            Effect::Preview => Ok(proposal.plan(self.state()?.contest(&contest_id)?)?.reply),
            Effect::Apply => self.edit_contest(caller, contest_id, |contest, _| proposal.plan(contest)).await,
        }
    }
}

impl Proposal {
    pub fn new(contest: &ContestState, action: Action, subject: String) -> Self {
        let contest = contest.contest.clone();
        Self { contest, corrections: Vec::new(), graded_count: 0, skipped: Vec::new(), action, subject }
    }

    fn plan(mut self, contest: &ContestState) -> Result<Planned<RejudgeReport>> {
        if !self.is_still_current(contest) {
            return Err(Error::Changed("the contest"));
        }
        self.corrections.sort_by_key(|correction| correction.before.id);
        let verdict_changes = self.verdict_changes(contest)?;
        let rank_changes = rank_changes(
            contest.standings.leaderboard(LeaderboardKind::Unfrozen),
            &self.corrected_leaderboard(contest),
        );
        let noticed_by = self.noticed_by();

        let Self { corrections, graded_count, skipped, action, subject, .. } = self;
        let detail = format!("{subject}: {} changed, {} skipped", corrections.len(), skipped.len());
        let changes = corrections
            .into_iter()
            .map(|Correction { before, judgement }| Change::AddJudgement(before.id, judgement))
            .collect();
        Ok(Planned {
            edit: Edit { noticed_by, ..contest.new_edit(action, detail, changes) },
            reply: RejudgeReport { graded_count, verdict_changes, rank_changes, skipped },
        })
    }

    /// Whether the settings, the problems and the corrected submissions are all as they were.
    fn is_still_current(&self, contest: &ContestState) -> bool {
        let is_unchanged =
            |Correction { before, .. }: &Correction| contest.submissions.get(before.id) == Some(before);
        Arc::ptr_eq(&self.contest, &contest.contest) && self.corrections.iter().all(is_unchanged)
    }

    fn noticed_by(&self) -> NoticedBy {
        let settings = &self.contest.settings;
        let is_public = |Correction { before, .. }: &Correction| {
            settings.counts(before) && !settings.is_frozen_at(before.time)
        };
        if self.corrections.iter().any(is_public) { NoticedBy::Public } else { NoticedBy::JuryOnly }
    }

    fn verdict_changes(&self, contest: &ContestState) -> Result<Vec<VerdictChange>> {
        let describe = |Correction { before, judgement }: &Correction| {
            let context = contest.context_of(before)?;
            Ok(VerdictChange {
                submission: before.id,
                participant: context.participant.clone(),
                problem: context.problem.settings.id.clone(),
                old_verdict: before.verdict,
                new_verdict: judgement.verdict,
            })
        };
        self.corrections.iter().map(describe).collect()
    }

    /// A copy of the unfrozen leaderboard, with the rows of the corrected contestants counted again.
    fn corrected_leaderboard(&self, contest: &ContestState) -> Leaderboard {
        let kind = LeaderboardKind::Unfrozen;
        let mut leaderboard = Leaderboard::clone(contest.standings.leaderboard(kind));
        let contestants: BTreeSet<_> =
            self.corrections.iter().map(|correction| correction.before.participant).collect();
        for slot in contestants {
            let Some(old_row) = contest.standings.row(kind, slot) else { continue };
            let submissions =
                contest.submissions.of_participant(slot).map(|submission| self.corrected(*submission));
            let attempts =
                submissions.filter_map(|submission| Attempt::new(&submission, contest.settings(), kind));
            let new_row = Row::new(&contest.contest, old_row.participant.clone(), attempts);
            leaderboard.replace(Some(old_row), Some(Arc::new(new_row)));
        }
        leaderboard
    }

    /// The corrections must have been sorted by submission id.
    fn corrected(&self, submission: SubmissionSummary) -> SubmissionSummary {
        match self.corrections.binary_search_by_key(&submission.id, |correction| correction.before.id) {
            Ok(index) => submission.with_outcome(self.corrections[index].judgement.outcome()),
            Err(_) => submission,
        }
    }
}

/// In the order of the new ranks.
fn rank_changes(before: &Leaderboard, after: &Leaderboard) -> Vec<RankChange> {
    let old_ranks: HashMap<_, _> =
        before.ranked_from(0).map(|ranked| (&ranked.row.participant.id, ranked.rank)).collect();
    let mut changes = Vec::new();
    for ranked in after.ranked_from(0) {
        let participant = &ranked.row.participant.id;
        if let Some(&old_rank) = old_ranks.get(participant)
            && old_rank != ranked.rank
        {
            changes.push(RankChange { participant: participant.clone(), old_rank, new_rank: ranked.rank });
        }
    }
    changes
}
