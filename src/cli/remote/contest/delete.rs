//! The `contest delete` command.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::{
    cli::{
        remote::lookup,
        terminal::{
            failure::bad_input,
            output::{Style, escape_controls, note},
        },
    },
    client::Client,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// Delete its submissions too, once you have typed its id again; without this, a contest that has any is refused
    #[arg(long)]
    with_submissions: bool,
    /// Its id again, in place of typing it
    #[arg(long, value_name = "ID")]
    confirm: Option<String>,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let Args { contest: id, with_submissions, confirm } = args;
    // A script needs no confirmation to delete a contest without submissions.
    let is_by_hand = io::stdin().is_terminal() && io::stderr().is_terminal() && style == Style::Text;
    if with_submissions || is_by_hand || confirm.is_some() {
        let confirmation = match confirm {
            Some(given) => given,
            None => ask_for_confirmation(&lookup::contest(client, &id).await?)?,
        };
        if confirmation.trim() != id {
            return Err(bad_input(format!("that is not `{id}`, so nothing is deleted")));
        }
    }
    let reply = client.call(v1::DeleteContestRequest { contest_id: id.clone(), with_submissions }).await?;
    style.print(reply, |_| format!("Deleted {id}."))
}

fn ask_for_confirmation(contest: &v1::Contest) -> Result<String> {
    if !io::stdin().is_terminal() {
        return Err(bad_input(format!(
            "there is no terminal to confirm at, so pass --confirm {}",
            contest.id
        )));
    }
    let title = escape_controls(&contest.title);
    note(format!(
        "This deletes \"{title}\" with all that it holds, for good. To go on, type {}:",
        contest.id
    ));
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    Ok(line)
}
