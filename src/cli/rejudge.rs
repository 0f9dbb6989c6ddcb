use anyhow::Result;

use super::{
    output::{Style, table},
    values::{Verdict, number, verdict},
};
use crate::{client::Client, wire::v1};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// The problem to grade again, against its current tests and limits [default: all]
    problem: Option<String>,
    /// Override this one submission's verdict instead
    #[arg(long, value_name = "ID", conflicts_with = "problem", requires_all = ["verdict", "reason"])]
    submission: Option<i64>,
    /// Its new verdict
    #[arg(long, requires = "submission")]
    verdict: Option<Verdict>,
    /// Why; the contestant reads this
    #[arg(long, requires = "submission")]
    reason: Option<String>,
    /// Make the changes; without this they are only shown
    #[arg(long)]
    apply: bool,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let (contest_id, dry_run) = (args.contest, !args.apply);
    let ending = if args.apply { "Applied." } else { "This is a preview. Add --apply to make the changes." };
    let describe =
        |report: Option<v1::RejudgeReport>| format!("{}\n{ending}", describe(report.unwrap_or_default()));
    match args.submission {
        Some(submission_id) => {
            let (verdict, reason) = (number(args.verdict), args.reason.unwrap_or_default());
            let reply = client
                .call(v1::OverrideVerdictRequest { contest_id, submission_id, verdict, reason, dry_run })
                .await?;
            style.show(reply, |reply| describe(reply.report))
        }
        None => {
            let reply = client
                .call(v1::RejudgeRequest {
                    contest_id,
                    problem_id: args.problem.unwrap_or_default(),
                    dry_run,
                })
                .await?;
            style.show(reply, |reply| describe(reply.report))
        }
    }
}

fn describe(report: v1::RejudgeReport) -> String {
    fn section<T, const N: usize>(
        headings: [&str; N],
        items: Vec<T>,
        row: impl Fn(T) -> [String; N],
    ) -> String {
        if items.is_empty() { String::new() } else { table(headings, items.into_iter().map(row)) + "\n\n" }
    }
    let verdicts =
        section(["submission", "participant", "problem", "from", "to"], report.verdict_changes, |change| {
            let to = verdict(change.new_verdict)
                + if change.new_verdict == change.old_verdict { " (may score differently)" } else { "" };
            [
                change.submission_id.to_string(),
                change.participant_id,
                change.problem_id,
                verdict(change.old_verdict),
                to,
            ]
        });
    let ranks = section(["participant", "from rank", "to rank"], report.rank_changes, |change| {
        [change.participant_id, change.old_rank.to_string(), change.new_rank.to_string()]
    });
    let skipped = section(["skipped", "because"], report.skipped, |skipped| {
        let because = match skipped.reason() {
            v1::SkipReason::InputChanged => "it was not given all of the current inputs",
            v1::SkipReason::Overridden => "an admin set its verdict",
            v1::SkipReason::TestsNotRun => "its run stopped before tests that now matter",
            v1::SkipReason::Unspecified => "of a reason that this release does not know",
        };
        [skipped.submission_id.to_string(), because.to_owned()]
    });
    let v1::RejudgeReport { graded_count, verdict_change_count, rank_change_count, skipped_count, .. } =
        report;
    format!(
        "{verdicts}{ranks}{skipped}Graded again: {graded_count}. Verdict changes: {verdict_change_count}. Rank changes: {rank_change_count}. Skipped: {skipped_count}."
    )
}
