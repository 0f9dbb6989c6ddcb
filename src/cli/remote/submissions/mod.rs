//! The `submissions` command: lists or follows submissions, or shows one in full.

pub(crate) mod program_text;
pub(super) mod text;

use anyhow::Result;
use itertools::Itertools;

use super::{export::print_export, lookup, watching::keep_watching};
use crate::{
    cli::terminal::{
        attribute_flags::{ShownAttributesFlag, WhereFlag},
        failure::bad_input,
        language::parse_language,
        output::{self, Style, note},
        times::When,
        words::{wire_number_or_zero, word_parser},
    },
    client::Client,
    contest::Verdict,
    import::warnings_of_unknown_languages,
    wire::{OnWire, to_json, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The contest's id
    contest: String,
    /// Show this submission in full, with its boards drawn or its source
    #[arg(conflicts_with_all = ["participant", "problem", "verdict", "language", "conditions", "since", "until", "newest_first", "page_size", "page_token", "csv"])]
    id: Option<i64>,
    /// List them all, and then each new submission and each change of a verdict; with --json, a line for each
    #[arg(long, conflicts_with_all = ["id", "conditions", "since", "until", "newest_first", "page_size", "page_token", "csv", "attributes"])]
    follow: bool,
    /// Go on after the event that has this cursor
    #[arg(long, value_name = "CURSOR", requires = "follow")]
    after: Option<String>,
    #[command(flatten)]
    filter: Filter,
}

#[derive(clap::Args)]
struct Filter {
    /// Only this contestant's
    #[arg(long, value_name = "ID")]
    participant: Option<String>,
    /// Only this problem's
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// Only those with this verdict
    #[arg(long, value_parser = word_parser::<Verdict>())]
    verdict: Option<Verdict>,
    /// Only programs in this language
    #[arg(long, value_parser = parse_language)]
    language: Option<String>,
    #[command(flatten)]
    only: WhereFlag,
    /// Only those at or after this time, such as 2027-03-06T10:00+01:00 or -15m
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    since: Option<When>,
    /// Only those before this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    until: Option<When>,
    /// List the newest first
    #[arg(long)]
    newest_first: bool,
    /// List one page of this size, up to 1000, and not all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    page_size: Option<i32>,
    /// Go on from the page that printed this token
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    page_token: Option<String>,
    /// Write them all as CSV, for a spreadsheet
    #[arg(long, conflicts_with_all = ["page_size", "page_token"])]
    csv: bool,
    #[command(flatten)]
    shown: ShownAttributesFlag,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.id {
        Some(submission_id) => show(args.contest, submission_id, client, style).await,
        None if args.follow => follow(args, client, style).await,
        None => list(args.contest, args.filter, client, style).await,
    }
}

async fn follow(Args { contest, after, filter, .. }: Args, client: &Client, style: Style) -> Result<()> {
    if let Some(problem) = &filter.problem {
        lookup::problem(client, &contest, problem).await?;
    }
    let mut events = client.events(&contest).after(after.unwrap_or_default());
    keep_watching(async || {
        loop {
            let event = events.next_reply().await?;
            let Some(submission) = event.submission.as_ref().filter(|one| filter.lets_through(one)) else {
                continue;
            };
            output::line(match style {
                Style::Json => serde_json::to_string(&to_json(&event)?)?,
                Style::Text => text::event_line(submission),
            })?;
        }
    })
    .await
}

impl Filter {
    fn lets_through(&self, submission: &v1::Submission) -> bool {
        let allows =
            |wanted: &Option<String>, own: &str| wanted.as_deref().is_none_or(|wanted| wanted == own);
        allows(&self.participant, &submission.participant_id)
            && allows(&self.problem, &submission.problem_id)
            && allows(&self.language, &submission.language)
            && self.verdict.is_none_or(|wanted| wanted.number() == submission.verdict)
    }
}

async fn show(contest_id: String, submission_id: i64, client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::GetSubmissionRequest { contest_id, submission_id }).await?;
    style.print(reply, |reply| text::describe_in_full(&reply.submission.unwrap_or_default()))
}

async fn list(contest_id: String, filter: Filter, client: &Client, style: Style) -> Result<()> {
    for warning in warnings_of_unknown_languages(filter.language.as_slice()) {
        note(format!("warning: {warning}"));
    }
    let wants_one_page = filter.page_size.is_some() || filter.page_token.is_some();
    let request = v1::ListSubmissionsRequest {
        contest_id,
        page_size: filter.page_size.unwrap_or(0),
        page_token: filter.page_token.unwrap_or_default(),
        participant_id: filter.participant.unwrap_or_default(),
        problem_id: filter.problem.unwrap_or_default(),
        verdict: wire_number_or_zero(filter.verdict),
        start_time: filter.since.map(When::resolve_from_now),
        end_time: filter.until.map(When::resolve_from_now),
        newest_first: filter.newest_first,
        any_of: filter.only.filter(),
        language: filter.language.unwrap_or_default(),
        ..Default::default()
    };
    if filter.csv {
        if style == Style::Json {
            return Err(bad_input("--json does not go with --csv"));
        }
        return print_export(export_of(request, filter.shown), client).await;
    }
    if !filter.shown.attributes.is_empty() {
        return Err(bad_input("--attributes goes with --csv"));
    }
    let reply = if wants_one_page { client.call(request).await? } else { client.list(request).await? };
    style.print(reply, text::listing)
}

fn export_of(listing: v1::ListSubmissionsRequest, shown: ShownAttributesFlag) -> v1::ExportRequest {
    let filter = v1::SubmissionFilter {
        participant_id: listing.participant_id,
        problem_id: listing.problem_id,
        verdict: listing.verdict,
        language: listing.language,
        start_time: listing.start_time,
        end_time: listing.end_time,
        newest_first: listing.newest_first,
    };
    v1::ExportRequest {
        contest_id: listing.contest_id,
        format: v1::ExportFormat::Submissions.into(),
        any_of: listing.any_of,
        columns: shown.attributes.iter().unique().map(ToString::to_string).collect(),
        submissions: Some(filter),
        ..Default::default()
    }
}
