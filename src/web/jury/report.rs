//! What a rejudge or an override changes, as the jury's page shows it.

use serde::Serialize;

use super::Office;
use crate::{
    contest::{SkipReason, SubmissionId},
    judge::{RejudgeReport, Total},
};

const MAX_LINES_PER_LIST: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::web) struct Report {
    graded_count: u32,
    partly_graded_count: usize,
    verdicts: Start<VerdictChange>,
    totals: Start<Change<Score>>,
    ranks: Start<Change<u32>>,
    skipped: Start<Skipped>,
}

/// The first lines of a list.
#[derive(Serialize)]
struct Start<T> {
    lines: Vec<T>,
    count: usize,
}

fn start_of<T, U>(all: Vec<T>, convert: impl Fn(T) -> U) -> Start<U> {
    Start { count: all.len(), lines: all.into_iter().take(MAX_LINES_PER_LIST).map(convert).collect() }
}

#[derive(Serialize)]
struct Change<T> {
    participant: String,
    from: T,
    to: T,
}

#[derive(Serialize)]
struct VerdictChange {
    submission: SubmissionId,
    problem: String,
    #[serde(flatten)]
    change: Change<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    verdict: String,
    points: Option<u32>,
}

#[derive(Serialize)]
struct Score {
    solved: u32,
    penalty: u64,
    points: u32,
}

impl From<Total> for Score {
    fn from(Total { solved, penalty_minutes, points }: Total) -> Self {
        Self { solved, penalty: penalty_minutes, points }
    }
}

#[derive(Serialize)]
struct Skipped {
    submission: SubmissionId,
    reason: &'static str,
}

/// Its name in the message files.
fn reason_name(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::InputChanged => "inputChanged",
        SkipReason::Overridden => "overridden",
        SkipReason::TestsNotRun => "testsNotRun",
        SkipReason::NoTriesLeft => "noTriesLeft",
        SkipReason::JudgeError => "judgeError",
    }
}

impl Report {
    pub(super) fn new(report: RejudgeReport, office: &Office) -> Self {
        let on_leaderboard = report.leaderboard_changes;
        Self {
            graded_count: report.graded_count,
            partly_graded_count: report.partly_graded.len(),
            verdicts: start_of(report.verdict_changes, |one| VerdictChange {
                submission: one.submission,
                problem: one.problem.to_string(),
                change: Change {
                    participant: office.label_of(&one.participant),
                    from: Outcome { verdict: one.old_verdict.word(), points: one.old_points },
                    to: Outcome { verdict: one.new_verdict.word(), points: one.new_points },
                },
            }),
            totals: start_of(on_leaderboard.totals, |one| Change {
                participant: office.label_of(&one.participant),
                from: one.old_total.into(),
                to: one.new_total.into(),
            }),
            ranks: start_of(on_leaderboard.ranks, |one| Change {
                participant: office.label_of(&one.participant),
                from: one.old_rank,
                to: one.new_rank,
            }),
            skipped: start_of(report.skipped, |one| Skipped {
                submission: one.submission,
                reason: reason_name(one.reason),
            }),
        }
    }
}
