//! The `checks` command: shows or prunes the server's record of the calls to its checkers. It checks nothing itself.

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::{Style, table},
        times::{self, When},
    },
    client::Client,
    contest::Reason,
    format::{Layout, write_board},
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Show this check with its boards
    #[arg(conflicts_with_all = ["caller", "since", "until"])]
    id: Option<i64>,
    /// Only this caller's: admin, or a runner as CONTEST/ID
    #[arg(long, value_name = "NAME")]
    caller: Option<String>,
    /// Only those at or after this time, such as 2027-03-06T10:00+01:00 or -15m
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    since: Option<When>,
    /// Only those before this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    until: Option<When>,
    /// Count everybody's checks from before this time, such as -90d, for --apply to delete
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, conflicts_with_all = ["id", "caller", "since", "until"])]
    prune_before: Option<When>,
    /// Delete them
    #[arg(long, requires = "prune_before")]
    apply: bool,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    if let Some(check_id) = args.id {
        let reply = client.call(v1::GetCheckRequest { check_id }).await?;
        style.print(reply, |reply| describe_with_boards(&reply.check.unwrap_or_default()))
    } else if let Some(before) = args.prune_before {
        let end_time = Some(before.resolve_from_now());
        let reply = client.call(v1::PruneChecksRequest { end_time, dry_run: !args.apply }).await?;
        let outcome = if args.apply { "They are deleted." } else { "Add --apply to delete them." };
        style.print(reply, |reply| {
            format!("Checks from before {}: {}. {outcome}", times::local_text(end_time), reply.check_count)
        })
    } else {
        let request = v1::ListChecksRequest {
            caller: args.caller.unwrap_or_default(),
            start_time: args.since.map(When::resolve_from_now),
            end_time: args.until.map(When::resolve_from_now),
            ..Default::default()
        };
        let reply = client.list(request).await?;
        style.print(reply, |reply| checks_table(&reply.checks))
    }
}

fn checks_table<'a>(checks: impl IntoIterator<Item = &'a v1::Check>) -> String {
    table(["id", "time", "caller", "checker", "boards", "result"], checks.into_iter().map(check_row))
}

fn check_row(check: &v1::Check) -> [String; 6] {
    let checker = check.checker().as_str_name().trim_start_matches("CHECKER_").to_lowercase();
    let result = match check.sum {
        Some(sum) => format!("sum {sum}"),
        None => format!("{} passed", check.ok_count),
    };
    [
        check.id.to_string(),
        times::local_text(check.create_time),
        check.caller.clone(),
        checker,
        check.board_count.to_string(),
        result,
    ]
}

fn describe_with_boards(check: &v1::Check) -> String {
    let mut text = checks_table([check]) + "\n";
    let readable_boards = check.boards.iter().filter_map(|board| board.read().ok());
    for (index, board) in readable_boards.enumerate() {
        // The boards of an Euler sum have no answers of their own.
        let answer = check.results.get(index).map_or("", |result| &result.answer);
        let line = format!("\n{} {answer}", write_board(&board, Layout::Line));
        text += line.trim_end();
    }
    if !check.grades.is_empty() {
        let row = |grade: &v1::GradeResult| {
            let reason = Reason::from_number(grade.reason).map_or("unknown", Reason::word);
            [grade.id.clone(), reason.to_owned(), grade.message.clone()]
        };
        text += &format!("\n{}", table(["item", "reason", "message"], check.grades.iter().map(row)));
    }
    text
}
