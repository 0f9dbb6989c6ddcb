use anyhow::Result;

use super::{
    output::{Style, table},
    times::show,
};
use crate::{
    client::Client,
    format::{Layout, write_board},
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Show this check with its boards
    id: Option<i64>,
}

fn checks(checks: &[v1::Check]) -> String {
    let row = |check: &v1::Check| {
        let checker = check.checker().as_str_name().trim_start_matches("CHECKER_").to_lowercase();
        let result =
            check.sum.map_or_else(|| format!("{} passed", check.ok_count), |sum| format!("sum {sum}"));
        [
            check.id.to_string(),
            show(check.create_time),
            check.caller.clone(),
            checker,
            check.board_count.to_string(),
            result,
        ]
    };
    table(["id", "time", "caller", "checker", "boards", "result"], checks.iter().map(row))
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let Some(check_id) = args.id else {
        return style
            .show(client.list(v1::ListChecksRequest::default()).await?, |reply| checks(&reply.checks));
    };
    style.show(client.call(v1::GetCheckRequest { check_id }).await?, |reply| {
        let check = reply.check.unwrap_or_default();
        let answers = check.results.iter().map(|result| result.answer.as_str()).chain(std::iter::repeat(""));
        let line = |(board, answer)| {
            format!("\n{} {answer}", write_board(&board, Layout::Line)).trim_end().to_owned()
        };
        let boards: String = check.boards.iter().flat_map(v1::Board::read).zip(answers).map(line).collect();
        format!("{}\n{boards}", checks(&[check]))
    })
}
