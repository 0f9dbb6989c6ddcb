//! The `token` command: manages the tokens of sites, and of runners for all contests.

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::{Style, table},
        words::{word_for, word_parser},
    },
    client::Client,
    contest::ServerRole,
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a token for the whole server and print it, this once
    Create {
        /// A name to know it by
        name: String,
        /// A site adds accounts and contestants and submits for them; a runner reads all tests and runs programs
        #[arg(long, value_parser = word_parser::<ServerRole>())]
        role: ServerRole,
    },
    /// List the tokens' names
    List,
    /// Revoke a token
    Delete {
        /// The token's name
        name: String,
    },
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create { name, role } => style
            .print(client.call(v1::CreateTokenRequest { name, role: role.number() }).await?, |reply| {
                reply.token
            }),
        Action::List => style.print(client.call(v1::ListTokensRequest {}).await?, |reply| {
            let row = |token: v1::NamedToken| [token.name, word_for::<ServerRole>(token.role)];
            table(["name", "role"], reply.tokens.into_iter().map(row))
        }),
        Action::Delete { name } => {
            let reply = client.call(v1::DeleteTokenRequest { name: name.clone() }).await?;
            style.print(reply, |_| format!("Deleted {name}."))
        }
    }
}
