//! Writes the report of a rejudge or an override as text.

use itertools::Itertools;

use crate::{
    cli::terminal::{output::table, words::verdict_text},
    wire::v1,
};

pub(super) fn describe(report: v1::RejudgeReport, closing_line: &str) -> String {
    let mut paragraphs = Vec::new();
    if !report.verdict_changes.is_empty() {
        let rows = report.verdict_changes.into_iter().map(verdict_change_row);
        paragraphs.push(table(["submission", "participant", "problem", "from", "to"], rows));
    }
    if !report.total_changes.is_empty() {
        let rows = report.total_changes.into_iter().map(total_change_row);
        paragraphs.push(table(["participant", "from total", "to total"], rows));
    }
    if !report.rank_changes.is_empty() {
        let rows = report.rank_changes.into_iter().map(rank_change_row);
        paragraphs.push(table(["participant", "from rank", "to rank"], rows));
    }
    if !report.skipped.is_empty() {
        let rows = report.skipped.into_iter().map(skipped_row);
        paragraphs.push(table(["skipped", "because"], rows));
    }
    if report.unanswered_count > 0 {
        paragraphs.push(format!(
            "Submissions that lack a new test, so that --unanswered decides their results: {}. Their ids: {}",
            report.unanswered_count,
            report.unanswered_submission_ids.iter().join(" ")
        ));
    }
    paragraphs.push(format!(
        "Graded again: {}. Verdict changes: {}. Rank changes: {}. Skipped: {}.\n{closing_line}",
        report.graded_count, report.verdict_change_count, report.rank_change_count, report.skipped_count
    ));
    paragraphs.join("\n\n")
}

fn verdict_change_row(change: v1::VerdictChange) -> [String; 5] {
    let with_points = |verdict, points: Option<u32>| match points {
        Some(points) => format!("{}, {points} points", verdict_text(verdict)),
        None => verdict_text(verdict),
    };
    let old_verdict = with_points(change.old_verdict, change.old_points);
    let mut new_verdict = with_points(change.new_verdict, change.new_points);
    if new_verdict == old_verdict {
        new_verdict += " (may score differently)";
    }
    [change.submission_id.to_string(), change.participant_id, change.problem_id, old_verdict, new_verdict]
}

fn total_change_row(change: v1::TotalChange) -> [String; 3] {
    let old = change.old_total.unwrap_or_default();
    let new = change.new_total.unwrap_or_default();
    // A figure that the scoring rule does not use is 0 in both totals, and is left out.
    let describe = |total: v1::Total| {
        let mut text = format!("{} solved", total.solved);
        if old.points.max(new.points) > 0 {
            text += &format!(", {} points", total.points);
        }
        if old.penalty_minutes.max(new.penalty_minutes) > 0 {
            text += &format!(", penalty {}", total.penalty_minutes);
        }
        text
    };
    [change.participant_id, describe(old), describe(new)]
}

fn rank_change_row(change: v1::RankChange) -> [String; 3] {
    [change.participant_id, change.old_rank.to_string(), change.new_rank.to_string()]
}

fn skipped_row(skipped: v1::SkippedSubmission) -> [String; 2] {
    let because = match skipped.reason() {
        v1::SkipReason::Overridden => "the jury set its verdict",
        v1::SkipReason::NoTriesLeft => "it would become a try, and its contestant has none left",
        v1::SkipReason::JudgeError => "a runner failed to run it; `queue` says why",
        v1::SkipReason::AfterPreview => "the program was judged after the preview, and not run again",
        _ => "of a reason that this release does not know",
    };
    [skipped.submission_id.to_string(), because.to_owned()]
}
