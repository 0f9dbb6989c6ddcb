use anyhow::Result;

use super::{
    output::{Style, harmless, table},
    times::{When, show},
    values::{Verdict, number, verdict},
};
use crate::{
    client::Client,
    format::{Layout, ReadOptions, decode_text, draw_marked, read_one, write_board},
    sudoku::Position,
    wire::v1::{self, answer::Content},
};

const LINES_OF_AN_ANSWER: usize = 30;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// Show this submission in full, with its boards drawn
    #[arg(conflicts_with = "Filter")]
    id: Option<i64>,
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
    #[arg(long)]
    verdict: Option<Verdict>,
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
}

pub(super) async fn run(Args { contest, id, filter }: Args, client: &Client, style: Style) -> Result<()> {
    if let Some(submission_id) = id {
        let reply = client.call(v1::GetSubmissionRequest { contest_id: contest, submission_id }).await?;
        return style.show(reply, |reply| in_full(&reply.submission.unwrap_or_default()));
    }
    let is_one_page = filter.page_size.is_some() || filter.page_token.is_some();
    let request = v1::ListSubmissionsRequest {
        contest_id: contest,
        page_size: filter.page_size.unwrap_or(0),
        page_token: filter.page_token.unwrap_or_default(),
        participant_id: filter.participant.unwrap_or_default(),
        problem_id: filter.problem.unwrap_or_default(),
        verdict: number(filter.verdict),
        start_time: filter.since.map(When::on_wire),
        end_time: filter.until.map(When::on_wire),
        newest_first: filter.newest_first,
    };
    let reply = if is_one_page { client.call(request).await? } else { client.list(request).await? };
    style.show(reply, |reply| {
        let row = |one: v1::Submission| {
            [
                one.id.to_string(),
                show(one.submit_time),
                one.participant_id.clone(),
                one.problem_id.clone(),
                outcome(&one),
            ]
        };
        let listing = table(
            ["id", "time", "participant", "problem", "verdict"],
            reply.submissions.into_iter().map(row),
        );
        if reply.next_page_token.is_empty() {
            listing
        } else {
            format!("{listing}\n\nMore with --page-token {}", reply.next_page_token)
        }
    })
}

fn outcome(submission: &v1::Submission) -> String {
    let points = submission.points.map(|points| format!(", {points} points")).unwrap_or_default();
    format!("{}{points}{}", verdict(submission.verdict), if submission.practice { " (practice)" } else { "" })
}

/// The verdict and its reason, then each failed test with its board drawn.
pub(super) fn describe(submission: &v1::Submission) -> String {
    let mut text =
        format!("submission {}: {}\n{}", submission.id, outcome(submission), harmless(&submission.message));
    let failed = submission.results.iter().filter(|result| result.verdict() != v1::Verdict::Accepted);
    for (nth, result) in failed.enumerate() {
        if nth > 0 {
            let reason =
                if result.message.is_empty() { verdict(result.verdict) } else { harmless(&result.message) };
            text += &format!("\ntest {}: {reason}", result.test);
        }
        if let Some(Ok(board)) = result.board.as_ref().map(v1::Board::read) {
            let cells =
                result.conflicts.iter().flat_map(|conflict| &conflict.cells).chain(&result.changed_givens);
            text += &format!("\n{}", draw_marked(&board, &cells.map(Position::from).collect::<Vec<_>>()));
        }
    }
    text
}

fn in_full(submission: &v1::Submission) -> String {
    let v1::Submission { participant_id, problem_id, .. } = submission;
    let mut text = format!(
        "{participant_id} on {problem_id}, {}\n{}",
        show(submission.submit_time),
        describe(submission)
    );
    let is_drawn = |answer: &&v1::Answer| {
        submission
            .results
            .iter()
            .any(|result| result.board.is_some() && [0, result.test].contains(&answer.test))
    };
    for answer in submission.answers.iter().filter(|answer| !is_drawn(answer)) {
        let run = answer.run.map(|run| {
            format!(
                " ({} ms, {} MB, exit status {})",
                run.time_ms,
                run.memory_bytes.div_ceil(1 << 20),
                run.exit_status
            )
        });
        let content = answer.content.as_ref().map(content).unwrap_or_default();
        let test = if answer.test == 0 { String::new() } else { format!(" to test {}", answer.test) };
        text += &format!(
            "\nanswer{test}{}:{}{content}",
            run.unwrap_or_default(),
            if content.contains('\n') { "\n" } else { " " }
        );
    }
    if submission.answers_omitted {
        text += "\nSome answers are too long to show.";
    }
    if submission.judgements.len() > 1 {
        let row = |one: &v1::Judgement| {
            let by =
                if one.overridden { "an admin".to_owned() } else { format!("revision {}", one.revision) };
            [show(one.create_time), by, verdict(one.verdict), one.message.clone()]
        };
        text += &format!(
            "\n\n{}",
            table(["judged", "by", "verdict", "reason"], submission.judgements.iter().map(row))
        );
    }
    text
}

fn content(content: &Content) -> String {
    let text = match content {
        Content::Text(text) => text.clone(),
        Content::Output(bytes) => decode_text(bytes).unwrap_or_else(|error| format!("({error})")),
        Content::Board(board) => format!("{:?}", board.cells),
    };
    match read_one(text.as_bytes(), &ReadOptions::default()) {
        Ok(board) => write_board(&board, Layout::Grid),
        Err(_) => harmless(&text.lines().take(LINES_OF_AN_ANSWER).collect::<Vec<_>>().join("\n")),
    }
}
