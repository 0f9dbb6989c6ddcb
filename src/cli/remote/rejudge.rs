//! The `rejudge` command: previews or applies a rejudge, or an override of one verdict.

use std::{convert::Infallible, time::Duration};

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::{Style, note, table},
        progress,
        words::{verdict_text, wire_number_or_zero, word_parser},
    },
    client::Client,
    contest::Verdict,
    wire::v1,
};

const TIME_BETWEEN_PROGRESS_CHECKS: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// The problem to grade again, against its current tests and limits [default: all]
    problem: Option<String>,
    /// Override this one submission's verdict instead
    #[arg(long, value_name = "ID", conflicts_with = "problem", requires_all = ["verdict", "reason"])]
    submission: Option<i64>,
    /// Its new verdict
    #[arg(long, requires = "submission", value_parser = word_parser::<Verdict>())]
    verdict: Option<Verdict>,
    /// Why; the contestant reads this
    #[arg(long, requires = "submission")]
    reason: Option<String>,
    /// Make the changes; without this they are only shown
    #[arg(long)]
    apply: bool,
}

impl Args {
    fn closing_line(&self) -> &'static str {
        if self.apply { "Applied." } else { "This is a preview. Add --apply to make the changes." }
    }
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.submission {
        Some(submission_id) => override_verdict(submission_id, args, client, style).await,
        None => rejudge(args, client, style).await,
    }
}

async fn rejudge(args: Args, client: &Client, style: Style) -> Result<()> {
    let closing_line = args.closing_line();
    let request = v1::RejudgeRequest {
        contest_id: args.contest.clone(),
        problem_id: args.problem.unwrap_or_default(),
        dry_run: !args.apply,
    };
    let reply = tokio::select! {
        reply = client.call(request) => reply?,
        never = show_progress(&args.contest, client) => match never {},
    };
    style.print(reply, |reply| describe(reply.report.unwrap_or_default(), closing_line))
}

/// Shows a progress bar of the programs that the runners have yet to rerun.
async fn show_progress(contest_id: &str, client: &Client) -> Infallible {
    let mut bar = None;
    loop {
        tokio::time::sleep(TIME_BETWEEN_PROGRESS_CHECKS).await;
        // Ignore errors: if the server is in trouble, the rejudge call reports it.
        let Ok(queue) = client.call(v1::GetQueueRequest { contest_id: contest_id.to_owned() }).await else {
            continue;
        };
        let left = u64::from(queue.rejudge_count);
        if left > 0 && bar.is_none() {
            note(format!(
                "Programs still to be run again: {left}. Verdicts stand meanwhile, and Ctrl-C gives up."
            ));
            bar = Some(progress::bar(left, "{wide_bar} {pos}/{len} programs, {eta} left"));
        }
        if let Some(bar) = &bar {
            let total = bar.length().unwrap_or(0).max(left);
            bar.set_length(total);
            bar.set_position(total - left);
        }
    }
}

async fn override_verdict(submission_id: i64, args: Args, client: &Client, style: Style) -> Result<()> {
    let closing_line = args.closing_line();
    let request = v1::OverrideVerdictRequest {
        contest_id: args.contest,
        submission_id,
        verdict: wire_number_or_zero(args.verdict),
        reason: args.reason.unwrap_or_default(),
        dry_run: !args.apply,
    };
    let reply = client.call(request).await?;
    style.print(reply, |reply| describe(reply.report.unwrap_or_default(), closing_line))
}

fn describe(report: v1::RejudgeReport, closing_line: &str) -> String {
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
    if report.partly_graded_count > 0 {
        let ids: Vec<String> = report.partly_graded_submission_ids.iter().map(i64::to_string).collect();
        paragraphs.push(format!(
            "Partly graded: {}. These were not given, or not run on, some of the current tests: {}",
            report.partly_graded_count,
            ids.join(" ")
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
        v1::SkipReason::InputChanged => {
            "it was not given all of the current inputs (for a program, to the byte)"
        }
        v1::SkipReason::Overridden => "the jury set its verdict",
        v1::SkipReason::TestsNotRun => "its run stopped before tests that now matter",
        v1::SkipReason::NoTriesLeft => "it would become a try, and its contestant has none left",
        v1::SkipReason::JudgeError => "a runner failed to run it; `queue` says why",
        v1::SkipReason::Unspecified => "of a reason that this release does not know",
    };
    [skipped.submission_id.to_string(), because.to_owned()]
}
