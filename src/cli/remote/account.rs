//! The `account` command: manages people, their passwords and their sessions.

use anyhow::Result;

use crate::{
    cli::terminal::{
        output::{Style, note, table},
        password::ask_for_password,
        times::local_text,
        words::word_for,
    },
    client::Client,
    contest::Role,
    wire::v1,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a person; `reset-password` then gives them a password
    Create {
        /// The username [default: made from the name]
        #[arg(required_unless_present = "name")]
        username: Option<String>,
        /// The person's name
        #[arg(long)]
        name: Option<String>,
        /// A site's own id for the person
        #[arg(long, value_name = "ID")]
        external_id: Option<String>,
    },
    /// List the accounts
    List {
        /// Only those whose name or username holds all these words
        #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
        search: String,
    },
    /// Show a person's contests and results
    Show {
        /// Whose [default: your own]
        username: Option<String>,
    },
    /// Ask for your password, and print a token that acts for you in all your contests
    SignIn {
        /// Your username
        username: String,
    },
    /// End the session of your token
    SignOut {
        /// End all of this person's sessions instead
        username: Option<String>,
    },
    /// Ask for your current password and for a new one
    ChangePassword,
    /// Give a person a new short password, print it this once, and end their sessions
    ResetPassword {
        /// Whose
        username: String,
    },
    /// Print a link that signs a contestant in once, within five minutes
    Link {
        /// Whom
        username: String,
        /// The contest whose page it opens
        #[arg(long, value_name = "ID")]
        contest: Option<String>,
        /// Where browsers reach the server [default: --server]
        #[arg(long, value_name = "URL")]
        address: Option<String>,
    },
    /// Make one person of two accounts
    Merge {
        /// The account to delete; its password stops working, unless the other has none
        from: String,
        /// The account that gets its contests
        into: String,
    },
    /// Delete an account; its participants stay, with their tokens
    Delete {
        /// Whose
        username: String,
    },
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create { username, name, external_id } => {
            let [username, display_name, external_id] =
                [username, name, external_id].map(Option::unwrap_or_default);
            let account = Some(v1::Account { username, display_name, external_id, has_password: false });
            let reply = client.call(v1::CreateAccountRequest { account, password: String::new() }).await?;
            style.print(reply, |reply| accounts_table(reply.account))
        }
        Action::List { search } => {
            let reply = client.list(v1::ListAccountsRequest { search, ..Default::default() }).await?;
            style.print(reply, |reply| accounts_table(reply.accounts))
        }
        Action::Show { username } => {
            let request =
                v1::GetAccountRequest { username: username.unwrap_or_default(), ..Default::default() };
            style.print(client.call(request).await?, describe)
        }
        Action::SignIn { username } => {
            let request =
                v1::SignInRequest { username, password: ask_for_password("Password")?, ..Default::default() };
            style.print(client.call(request).await?, |reply| reply.token)
        }
        Action::SignOut { username } => {
            let reply = client.call(v1::SignOutRequest { username: username.unwrap_or_default() }).await?;
            style.print(reply, |_| "Signed out.".to_owned())
        }
        Action::ChangePassword => change_password(client, style).await,
        Action::ResetPassword { username } => {
            let reply = client.call(v1::SetPasswordRequest { username, ..Default::default() }).await?;
            style.print(reply, |reply| reply.password)
        }
        Action::Link { username, contest, address } => {
            let request = v1::CreateSignInLinkRequest { username, contest_id: contest.unwrap_or_default() };
            let address = address.unwrap_or_else(|| client.server().to_owned());
            style.print(client.call(request).await?, |reply| {
                format!("{}{}", address.trim_end_matches('/'), reply.path)
            })
        }
        Action::Merge { from, into } => {
            let reply =
                client.call(v1::MergeAccountsRequest { from_username: from, into_username: into }).await?;
            style.print(reply, |reply| accounts_table(reply.account))
        }
        Action::Delete { username } => {
            let reply = client.call(v1::DeleteAccountRequest { username: username.clone() }).await?;
            style.print(reply, |_| format!("Deleted {username}."))
        }
    }
}

async fn change_password(client: &Client, style: Style) -> Result<()> {
    let own = client.call(v1::GetAccountRequest::default()).await?.account.unwrap_or_default();
    note(format!("This changes the password of {}.", own.username));
    let current_password =
        if own.has_password { ask_for_password("Current password")? } else { String::new() };
    let password = ask_for_password("New password")?;
    let reply =
        client.call(v1::SetPasswordRequest { username: own.username, password, current_password }).await?;
    style.print(reply, |_| "The password is changed, and your other sessions have ended.".to_owned())
}

fn accounts_table(accounts: impl IntoIterator<Item = v1::Account>) -> String {
    let row = |account: v1::Account| {
        let password = if account.has_password { "set" } else { "none" };
        [account.username, account.display_name, password.to_owned(), account.external_id]
    };
    table(["username", "name", "password", "external id"], accounts.into_iter().map(row))
}

fn describe(v1::GetAccountResponse { account, entries }: v1::GetAccountResponse) -> String {
    let row = |entry: v1::AccountEntry| {
        let unit = if entry.counts_solves { "solved" } else { "points" };
        let result = if entry.rank == 0 {
            String::new()
        } else {
            format!("rank {}, {} {unit}", entry.rank, entry.score)
        };
        [
            entry.contest_id,
            entry.title,
            local_text(entry.start_time),
            entry.participant_id,
            word_for::<Role>(entry.role),
            result,
        ]
    };
    let contests =
        table(["contest", "title", "start", "participant", "role", "result"], entries.into_iter().map(row));
    format!("{}\n\n{contests}", accounts_table(account))
}
