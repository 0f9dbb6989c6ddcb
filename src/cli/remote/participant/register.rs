//! The `participant register` command.

use anyhow::Result;

use super::credentials::{self, Destination};
use crate::{
    cli::terminal::{
        attribute_flags::{Assignment, parse_assignment, stated_attributes},
        output::Style,
        password::ask_for_password,
    },
    client::Client,
    judge::Token,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The contest's id
    contest: String,
    /// Your name on the leaderboard
    #[arg(long)]
    name: String,
    /// An attribute that the organiser asks for, such as country=India; repeat it for several
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_assignment)]
    attribute: Vec<Assignment>,
    /// The organiser's code, if there is one
    #[arg(long)]
    code: Option<String>,
    /// Your token of an earlier round, so that a season counts you as the same person; not needed if you are signed in
    #[arg(long, value_name = "TOKEN")]
    earlier_token: Option<String>,
    /// Make an account with this username; you are asked for its password
    #[arg(long, conflicts_with = "earlier_token")]
    username: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

pub(super) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    let attributes = stated_attributes(&args.attribute)?;
    let newcomer = v1::Participant {
        display_name: args.name.clone(),
        attributes: attributes.clone(),
        ..Default::default()
    };
    let request = v1::RegisterRequest {
        contest_id: args.contest,
        display_name: args.name,
        attributes,
        code: args.code.unwrap_or_default(),
        earlier_token: args.earlier_token.unwrap_or_default(),
        password: if args.username.is_some() { ask_for_password("Password")? } else { String::new() },
        username: args.username.unwrap_or_default(),
        token: Token::random()?.reveal(),
    };
    credentials::issue(args.destination, style, async |issued| {
        let reply = client.call(request).await?;
        issued.add_token(v1::Participant { id: reply.participant_id, ..newcomer }, reply.token);
        Ok(())
    })
    .await
}
