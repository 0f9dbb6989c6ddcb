//! The `rejudge` command: previews, applies or cancels a rejudge, and sets or takes off an override.

mod text;
mod waiting;

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::Style,
        words::{wire_number_or_zero, word_parser},
    },
    client::Client,
    contest::{Unanswered, Verdict},
    wire::v1,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("ruling").args(["verdict", "undo"]))]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// The problem to grade again, against its current tests and limits [default: all]
    problem: Option<String>,
    /// What becomes of answers that lack a new test: keep does not hold the test against them, and fail does
    #[arg(long, value_parser = word_parser::<Unanswered>(), conflicts_with = "verdict")]
    unanswered: Option<Unanswered>,
    /// A board must solve the corrected puzzle; otherwise the one that was served will do too
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", conflicts_with = "verdict")]
    corrected_only: Option<bool>,
    /// Override this one submission's verdict instead, or take its override off
    #[arg(long, value_name = "ID", conflicts_with = "problem", requires = "ruling")]
    submission: Option<i64>,
    /// Its new verdict
    #[arg(long, requires_all = ["submission", "reason"], value_parser = word_parser::<Verdict>())]
    verdict: Option<Verdict>,
    /// Why; the contestant reads this
    #[arg(long, requires = "verdict")]
    reason: Option<String>,
    /// Take its override off, and grade it again
    #[arg(long, requires = "submission")]
    undo: bool,
    /// Make the changes; without this they are only shown. It is refused if your last preview no longer holds
    #[arg(long)]
    apply: bool,
    /// Stop a rejudge that is not applied, and drop its finished runs
    #[arg(long, conflicts_with_all = ["apply", "submission", "unanswered", "corrected_only"])]
    cancel: bool,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let dry_run = !args.apply;
    let describe = |report: Option<v1::RejudgeReport>| {
        let report = report.unwrap_or_default();
        let closing_line = match (dry_run, report.needs_choice) {
            (false, _) => "Applied.",
            (true, false) => "This is a preview. Add --apply to make the changes.",
            (true, true) => {
                "This is a preview of --unanswered keep. To make the changes, add --apply, with that or with --unanswered fail."
            }
        };
        text::describe(report, closing_line)
    };
    let contest_id = args.contest;
    let problem_id = args.problem.unwrap_or_default();
    if args.cancel {
        let reply = client.call(v1::CancelRejudgeRequest { contest_id, problem_id }).await?;
        return style.print(reply, |_| "Cancelled. No verdict has changed.".to_owned());
    }
    if args.verdict.is_some() {
        let request = v1::OverrideVerdictRequest {
            contest_id,
            submission_id: args.submission.unwrap_or_default(),
            verdict: wire_number_or_zero(args.verdict),
            reason: args.reason.unwrap_or_default(),
            dry_run,
        };
        return style.print(client.call(request).await?, |reply| describe(reply.report));
    }
    let request = v1::RejudgeRequest {
        contest_id,
        problem_id,
        dry_run,
        unanswered: wire_number_or_zero(args.unanswered),
        corrected_only: args.corrected_only,
        preview_id: String::new(),
        overridden_submission_id: args.submission.unwrap_or_default(),
    };
    style.print(waiting::rejudge(request, client).await?, |reply| describe(reply.report))
}
