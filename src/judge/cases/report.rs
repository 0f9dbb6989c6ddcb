//! What an admin is told of a rejudge or an override.

use std::{collections::HashMap, sync::Arc};

use crate::{
    contest::{
        Action, Attempt, Correction, Corrections, Leaderboard, LeaderboardKind, ParticipantId, ProblemId,
        Row, SkipReason, SubmissionId, Verdict,
    },
    judge::{Result, state::ContestState},
};

pub(crate) struct RejudgeReport {
    pub graded_count: u32,
    pub verdict_changes: Vec<VerdictChange>,
    /// On the unfrozen leaderboard.
    pub rank_changes: Vec<RankChange>,
    pub partly_graded: Vec<SubmissionId>,
    pub skipped: Vec<Skipped>,
}

/// A submission that gets another verdict, or keeps its verdict and may score differently.
pub(crate) struct VerdictChange {
    pub submission: SubmissionId,
    pub participant: ParticipantId,
    pub problem: ProblemId,
    pub old_verdict: Verdict,
    pub new_verdict: Verdict,
    /// What it earns by itself, under a scoring rule with partial credit.
    pub old_points: Option<u32>,
    pub new_points: Option<u32>,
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

/// In a rejudge, a correction that changes only what the current scoring rule ignores is left out.
pub(super) fn verdict_changes(
    contest: &ContestState,
    corrections: &Corrections,
    action: Action,
) -> Result<Vec<VerdictChange>> {
    let scoring = contest.settings().scoring;
    let mut changes = Vec::new();
    for Correction { before, judgement } in corrections.iter() {
        let context = contest.context_of(before)?;
        let old = before.outcome;
        let new = judgement.outcome();
        if action == Action::OverrideVerdict || scoring.tells_apart(context.problem, old, new) {
            changes.push(VerdictChange {
                submission: before.id,
                participant: context.participant.clone(),
                problem: context.problem.settings.id.clone(),
                old_verdict: old.verdict,
                new_verdict: new.verdict,
                old_points: scoring.partial_credit(context.problem, old),
                new_points: scoring.partial_credit(context.problem, new),
            });
        }
    }
    Ok(changes)
}

/// In the order of the new ranks.
pub(super) fn rank_changes(contest: &ContestState, corrections: &Corrections) -> Vec<RankChange> {
    let before = contest.standings.leaderboard(LeaderboardKind::Unfrozen);
    let old_ranks: HashMap<_, _> =
        before.ranked_from(0).map(|ranked| (&ranked.row.participant.id, ranked.rank)).collect();
    let mut changes = Vec::new();
    for ranked in corrected_leaderboard(contest, corrections).ranked_from(0) {
        let participant = &ranked.row.participant.id;
        if let Some(&old_rank) = old_ranks.get(participant)
            && old_rank != ranked.rank
        {
            changes.push(RankChange { participant: participant.clone(), old_rank, new_rank: ranked.rank });
        }
    }
    changes
}

/// A copy of the unfrozen leaderboard, with the rows of the corrected contestants counted again.
fn corrected_leaderboard(contest: &ContestState, corrections: &Corrections) -> Leaderboard {
    let kind = LeaderboardKind::Unfrozen;
    let mut leaderboard = Leaderboard::clone(contest.standings.leaderboard(kind));
    for slot in corrections.contestants() {
        let Some(old_row) = contest.standings.row(kind, slot) else { continue };
        let submissions =
            contest.submissions.of_participant(slot).map(|submission| corrections.applied_to(submission));
        let attempts =
            submissions.filter_map(|submission| Attempt::new(&submission, contest.settings(), kind));
        let new_row = Row::new(&contest.contest, old_row.participant.clone(), attempts);
        leaderboard.replace(Some(old_row), Some(Arc::new(new_row)));
    }
    leaderboard
}
