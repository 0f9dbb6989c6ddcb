//! The `checks` command: shows the server's record of the calls to its checkers. It checks nothing itself.

use anyhow::Result;

use crate::{
    cli::terminal::{output::Style, table::table, times},
    client::Client,
    contest::Reason,
    format::{Layout, write_board},
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Show this check with its boards
    id: Option<i64>,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    if let Some(check_id) = args.id {
        let reply = client.call(v1::GetCheckRequest { check_id }).await?;
        style.print(reply, |reply| describe_with_boards(&reply.check.unwrap_or_default()))
    } else {
        let reply = client.list(v1::ListChecksRequest::default()).await?;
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
