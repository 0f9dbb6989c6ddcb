//! `check --record`: has the server check the boards, and prints what `check` would.

use anyhow::Result;

use crate::{
    cli::{
        local::check::{Args, CheckerName},
        terminal::{
            failure::bad_file,
            output::{self, Style, note},
            result_stream::ResultStream,
        },
    },
    client::Client,
    limits::MAX_BOARDS_PER_CALL,
    wire::{to_json, v1},
};

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let boards = args.input.boards()?.take(MAX_BOARDS_PER_CALL + 1).map(|board| Ok((&board?).into()));
    let boards: Vec<v1::Board> = boards.collect::<Result<_>>()?;
    if boards.len() > MAX_BOARDS_PER_CALL {
        return Err(bad_file(
            args.input.name(),
            format!("past the limit of {MAX_BOARDS_PER_CALL} boards for one recorded check"),
        ));
    }
    match args.checker {
        CheckerName::Solved => {
            let reply = client.call(v1::CheckSolvedRequest { boards, ..Default::default() }).await?;
            note_id(reply.check_id)?;
            print_results(reply.results, style)
        }
        CheckerName::Valid => {
            let reply = client.call(v1::CheckValidRequest { boards, ..Default::default() }).await?;
            note_id(reply.check_id)?;
            print_results(reply.results, style)
        }
        CheckerName::Euler => {
            let reply = client.call(v1::SumEulerRequest { boards, ..Default::default() }).await?;
            note_id(reply.check_id)?;
            match style {
                Style::Json => output::json(&serde_json::json!({ "sum": reply.sum })),
                Style::Text => output::line(reply.sum),
            }
        }
    }
}

/// Prints the check's id. A server with open checkers answers any caller, but records nothing and returns id 0.
fn note_id(check_id: i64) -> Result<()> {
    anyhow::ensure!(check_id != 0, "the check was not recorded: that needs the admin's token or a runner's");
    note(format!("Recorded as check {check_id}."));
    Ok(())
}

fn print_results(results: Vec<v1::CheckResult>, style: Style) -> Result<()> {
    let mut lines = ResultStream::new(style);
    for result in results {
        match style {
            Style::Json => lines.write(&serde_json::to_vec(&to_json(&result)?)?)?,
            Style::Text => lines.write(format!("{}\n", result.answer).as_bytes())?,
        }
    }
    lines.finish()
}
