//! Rejudges, overrides and the report of copied answers.

use super::{OnWire, decode_enum, given, v1};
use crate::{
    contest::{CountedPuzzles, Invalid, PreviewId, RejudgeChoices, Ruling, SubmissionId, required},
    judge::{
        CopiedAnswer, Effect, RankChange, RejudgeReport, RejudgeRequest, RejudgeScope, RejudgeState, Skipped,
        Total, TotalChange, VerdictChange,
    },
    limits::{MAX_ITEMS_PER_REPORT_LIST, MAX_NAMES_PER_REPORT_LIST},
};

pub(crate) fn read_effect(dry_run: bool) -> Effect {
    if dry_run { Effect::Preview } else { Effect::Apply }
}

pub(crate) fn read_rejudge_request(request: &v1::RejudgeRequest) -> Result<RejudgeRequest, Invalid> {
    let scope = match (given(request.problem_id.clone()), request.overridden_submission_id) {
        (None, 0) => RejudgeScope::AllProblems,
        (Some(id), 0) => RejudgeScope::Problem(id),
        (None, id) => RejudgeScope::Override(SubmissionId(id)),
        (Some(_), _) => {
            return Err(Invalid::new("overridden_submission_id", "cannot come with a problem_id"));
        }
    };
    let counted_puzzles =
        |is_only| if is_only { CountedPuzzles::CorrectedOnly } else { CountedPuzzles::ServedOrCorrected };
    Ok(RejudgeRequest {
        scope,
        choices: RejudgeChoices {
            unanswered: decode_enum("unanswered", request.unanswered)?,
            counted_puzzles: request.corrected_only.map(counted_puzzles),
        },
        effect: read_effect(request.dry_run),
        preview_id: given(request.preview_id.clone()).as_deref().map(PreviewId::parse).transpose()?,
    })
}

pub(crate) fn read_ruling(verdict: i32, reason: String) -> Result<Ruling, Invalid> {
    Ruling::new(required("verdict", decode_enum("verdict", verdict)?)?, reason)
}

pub(crate) fn write_report(report: RejudgeReport, name_of: impl Fn(&str) -> String) -> v1::RejudgeReport {
    let mut written = v1::RejudgeReport {
        graded_count: report.graded_count,
        verdict_change_count: report.verdict_changes.len() as u32,
        verdict_changes: write_first_items(report.verdict_changes),
        rank_change_count: report.leaderboard_changes.ranks.len() as u32,
        rank_changes: write_first_items(report.leaderboard_changes.ranks),
        total_change_count: report.leaderboard_changes.totals.len() as u32,
        total_changes: write_first_items(report.leaderboard_changes.totals),
        unanswered_count: report.unanswered.len() as u32,
        unanswered_submission_ids: write_first_items(report.unanswered.iter().map(|id| id.0)),
        needs_choice: report.needs_choice,
        skipped_count: report.skipped.len() as u32,
        skipped: write_first_items(report.skipped),
        ..v1::RejudgeReport::default()
    };
    for change in written.verdict_changes.iter_mut().take(MAX_NAMES_PER_REPORT_LIST) {
        change.display_name = name_of(&change.participant_id);
    }
    for change in written.rank_changes.iter_mut().take(MAX_NAMES_PER_REPORT_LIST) {
        change.display_name = name_of(&change.participant_id);
    }
    for change in written.total_changes.iter_mut().take(MAX_NAMES_PER_REPORT_LIST) {
        change.display_name = name_of(&change.participant_id);
    }
    written
}

fn write_first_items<T: Into<Message>, Message>(items: impl IntoIterator<Item = T>) -> Vec<Message> {
    items.into_iter().take(MAX_ITEMS_PER_REPORT_LIST).map(Into::into).collect()
}

impl From<VerdictChange> for v1::VerdictChange {
    fn from(change: VerdictChange) -> Self {
        Self {
            submission_id: change.submission.0,
            participant_id: change.participant.to_string(),
            problem_id: change.problem.to_string(),
            old_verdict: change.old_verdict.number(),
            new_verdict: change.new_verdict.number(),
            old_points: change.old_points,
            new_points: change.new_points,
            display_name: String::new(),
        }
    }
}

impl From<RankChange> for v1::RankChange {
    fn from(RankChange { participant, old_rank, new_rank }: RankChange) -> Self {
        Self { participant_id: participant.to_string(), old_rank, new_rank, display_name: String::new() }
    }
}

impl From<TotalChange> for v1::TotalChange {
    fn from(TotalChange { participant, old_total, new_total }: TotalChange) -> Self {
        Self {
            participant_id: participant.to_string(),
            old_total: Some(old_total.into()),
            new_total: Some(new_total.into()),
            display_name: String::new(),
        }
    }
}

impl From<Total> for v1::Total {
    fn from(Total { solved, penalty_minutes, points }: Total) -> Self {
        Self { solved, penalty_minutes, points }
    }
}

impl From<Skipped> for v1::SkippedSubmission {
    fn from(Skipped { submission, reason }: Skipped) -> Self {
        Self { submission_id: submission.0, reason: reason.number() }
    }
}

impl From<RejudgeState> for v1::RejudgeState {
    fn from(RejudgeState { problem, outdated_count, program_count, finished_count }: RejudgeState) -> Self {
        Self { problem_id: problem.to_string(), outdated_count, program_count, finished_count }
    }
}

impl From<CopiedAnswer> for v1::CopiedAnswer {
    fn from(CopiedAnswer { submission, participant, test, test_name, owner }: CopiedAnswer) -> Self {
        Self {
            submission_id: submission.0,
            participant_id: participant.to_string(),
            test: test.0,
            test_name,
            owner_id: owner.to_string(),
        }
    }
}
