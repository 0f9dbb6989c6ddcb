//! The `participant` command: manages contestants, jurors, runners and their tokens.

mod accounts;
mod credentials;
mod history;
mod import;
mod register;
mod slips;
mod text;

use anyhow::{Context, Result};
use prost_types::FieldMask;

use self::credentials::Destination;
use super::contest;
use crate::{
    cli::terminal::{
        attribute_flags::{Assignment, WhereFlag, parse_assignment, stated_attributes},
        failure::bad_input,
        output::{Style, note},
        times::{local_text, parse_length},
        words::word_parser,
    },
    client::Client,
    contest::Role,
    contest::{Attributes, Length},
    import::roster::Credentials,
    limits::MAX_PARTICIPANTS_PER_CALL,
    wire::{OnWire, v1},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a participant and print their token, this once
    Create(CreateArgs),
    /// Enter a contest whose registration is open, and print your token, this once
    Register(register::Args),
    /// Add everybody on a roster, or nobody, and print their credentials as CSV, this once
    Import(import::Args),
    /// Make a page of sign-in slips to print, from a file of credentials
    Slips(slips::Args),
    /// List a contest's participants
    List {
        /// The contest's id
        contest: String,
        #[command(flatten)]
        only: WhereFlag,
        /// Only those whose name or id holds all these words
        #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
        search: String,
    },
    /// Show all that a participant has done, and that was done to them
    History(WhichParticipant),
    /// Change a participant's attributes
    Set(SetArgs),
    /// Change a participant's name
    Rename(RenameArgs),
    /// Lengthen a contestant's window, or all that are running; the added time earns no bonus
    Extend(ExtendArgs),
    /// Take a participant off the leaderboard and refuse their submissions
    Disqualify(WhichParticipant),
    /// Undo a disqualification
    Reinstate(WhichParticipant),
    /// Delete a participant who has no submissions
    Delete(WhichParticipant),
    /// Replace tokens and print the new credentials as CSV
    ResetTokens(ResetTokensArgs),
    /// Replace the passwords of contestants' accounts and print the new credentials as CSV
    ResetPasswords(ResetPasswordsArgs),
    /// Say which person a participant is (the admin)
    SetAccount {
        #[command(flatten)]
        which: WhichParticipant,
        /// The account; leave it out for none
        username: Option<String>,
    },
    /// Say whose your token is
    Whoami,
}

#[derive(clap::Args)]
struct WhichParticipant {
    /// The contest's id
    contest: String,
    /// The participant's id
    participant: String,
}

#[derive(clap::Args)]
struct CreateArgs {
    #[command(flatten)]
    which: WhichParticipant,
    /// The name on the leaderboard [default: the id]
    #[arg(long)]
    name: Option<String>,
    /// A juror runs the contest beside the admin; a runner reads all tests and submits for contestants
    #[arg(long, default_value = "contestant", value_parser = word_parser::<Role>())]
    role: Role,
    /// The username of the person's account (the admin or a site)
    #[arg(long, value_name = "USERNAME")]
    account: Option<String>,
    /// An attribute, such as class=9A; repeat it for several
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_assignment)]
    attribute: Vec<Assignment>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
struct SetArgs {
    #[command(flatten)]
    which: WhichParticipant,
    /// Such as class=9A; an empty value removes one, and those that are not named stay
    #[arg(required = true, value_name = "NAME=VALUE", value_parser = parse_assignment)]
    attributes: Vec<Assignment>,
}

#[derive(clap::Args)]
struct RenameArgs {
    #[command(flatten)]
    which: WhichParticipant,
    /// The new name
    name: String,
}

#[derive(clap::Args)]
struct ExtendArgs {
    /// The contest's id
    contest: String,
    /// The participant's id
    #[arg(required_unless_present = "all")]
    participant: Option<String>,
    /// What to add, such as 10m; -10m takes it back
    #[arg(allow_hyphen_values = true, value_parser = parse_length, required_unless_present = "all")]
    length: Option<Length>,
    /// Add this to every window that is running, and move the contest's end as far as they need
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, value_parser = parse_length, conflicts_with = "participant")]
    all: Option<Length>,
}

#[derive(clap::Args)]
struct ResetTokensArgs {
    /// The contest's id
    contest: String,
    /// Whose
    #[arg(required_unless_present = "all")]
    participants: Vec<String>,
    /// Everybody's; with the admin's token, jurors' and runners' too
    #[arg(long, conflicts_with = "participants")]
    all: bool,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
struct ResetPasswordsArgs {
    /// The contest's id
    contest: String,
    /// Whose
    #[arg(required = true)]
    participants: Vec<String>,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create(args) => create(args, client, style).await,
        Action::Register(args) => register::run(args, client, style).await,
        Action::Extend(args) => extend(args, client, style).await,
        Action::Slips(args) => slips::run(args, client).await,
        Action::History(which) => history::run(which.contest, which.participant, client, style).await,
        Action::Set(args) => set_attributes(args, client, style).await,
        Action::Import(args) => import::run(args, client, style).await,
        Action::List { contest, only, search } => list(contest, &only, search, client, style).await,
        Action::Rename(args) => rename(args, client, style).await,
        Action::Disqualify(which) => disqualify(which, client, style).await,
        Action::Reinstate(which) => reinstate(which, client, style).await,
        Action::Delete(which) => delete(which, client, style).await,
        Action::ResetTokens(args) => reset_tokens(args, client, style).await,
        Action::ResetPasswords(args) => reset_passwords(args, client, style).await,
        Action::SetAccount { which, username } => {
            let participant = v1::Participant {
                id: which.participant,
                account: username.unwrap_or_default(),
                ..Default::default()
            };
            update_field(which.contest, participant, "account", client, style).await
        }
        Action::Whoami => who_am_i(client, style).await,
    }
}

async fn create(args: CreateArgs, client: &Client, style: Style) -> Result<()> {
    let participant = v1::Participant {
        id: args.which.participant,
        display_name: args.name.unwrap_or_default(),
        role: args.role.number(),
        account: args.account.unwrap_or_default(),
        attributes: stated_attributes(&args.attribute)?,
        ..Default::default()
    };
    let request = v1::CreateParticipantsRequest {
        contest_id: args.which.contest,
        participants: vec![participant.clone()],
    };
    credentials::issue(args.destination, style, async |issued| {
        let credential = client.call(request).await?.credentials.pop().context("the server sent no token")?;
        issued.add_token(participant, credential.token);
        Ok(())
    })
    .await
}

async fn list(
    contest_id: String,
    only: &WhereFlag,
    search: String,
    client: &Client,
    style: Style,
) -> Result<()> {
    let request =
        v1::ListParticipantsRequest { contest_id, any_of: only.filter(), search, ..Default::default() };
    style.print(client.list(request).await?, |reply| text::participants_table(reply.participants))
}

async fn set_attributes(args: SetArgs, client: &Client, style: Style) -> Result<()> {
    let WhichParticipant { contest, participant: id } = args.which;
    let request = v1::GetParticipantRequest { contest_id: contest.clone(), participant_id: id.clone() };
    let current = client.call(request).await?.participant.unwrap_or_default();
    let attributes = Attributes::new(&current.attributes)?.changed_by(&stated_attributes(&args.attributes)?);
    let participant =
        v1::Participant { id, attributes: attributes.map_err(bad_input)?.to_stated(), ..Default::default() };
    update_field(contest, participant, "attributes", client, style).await
}

async fn rename(args: RenameArgs, client: &Client, style: Style) -> Result<()> {
    let participant =
        v1::Participant { id: args.which.participant, display_name: args.name, ..Default::default() };
    update_field(args.which.contest, participant, "display_name", client, style).await
}

async fn extend(args: ExtendArgs, client: &Client, style: Style) -> Result<()> {
    if let Some(length) = args.all {
        let request = v1::ExtendAllWindowsRequest {
            contest_id: args.contest,
            length: Some(length.into()),
            ..Default::default()
        };
        return style.print(client.call(request).await?, |reply| {
            let end = local_text(reply.contest.unwrap_or_default().end_time);
            format!("Windows changed: {}. The contest ends at {end}.", reply.window_count)
        });
    }
    let request = v1::ExtendWindowRequest {
        contest_id: args.contest,
        participant_id: args.participant.unwrap_or_default(),
        length: args.length.map(Into::into),
        ..Default::default()
    };
    let reply = client.call(request).await?;
    for warning in &reply.warnings {
        note(format!("warning: {warning}"));
    }
    let window = reply.window.map_or("The window has not begun.".to_owned(), contest::text::window);
    style.print(reply, |reply| format!("{}\n\n{window}", text::participants_table(reply.participant)))
}

async fn disqualify(which: WhichParticipant, client: &Client, style: Style) -> Result<()> {
    let participant =
        v1::Participant { id: which.participant, disqualified: Some(true), ..Default::default() };
    update_field(which.contest, participant, "disqualified", client, style).await
}

async fn reinstate(which: WhichParticipant, client: &Client, style: Style) -> Result<()> {
    let participant = v1::Participant { id: which.participant, disqualified: None, ..Default::default() };
    update_field(which.contest, participant, "disqualified", client, style).await
}

async fn update_field(
    contest_id: String,
    participant: v1::Participant,
    field: &str,
    client: &Client,
    style: Style,
) -> Result<()> {
    let request = v1::UpdateParticipantRequest {
        contest_id,
        participant: Some(participant),
        update_mask: Some(FieldMask { paths: vec![field.to_owned()] }),
    };
    let reply = client.call(request).await?;
    style.print(reply, |reply| text::participants_table(reply.participant))
}

async fn delete(which: WhichParticipant, client: &Client, style: Style) -> Result<()> {
    let request =
        v1::DeleteParticipantRequest { contest_id: which.contest, participant_id: which.participant.clone() };
    let reply = client.call(request).await?;
    style.print(reply, |_| format!("Deleted {}.", which.participant))
}

async fn reset_tokens(args: ResetTokensArgs, client: &Client, style: Style) -> Result<()> {
    // List the participants even when ids are given, because the credentials are printed with names.
    let request = v1::ListParticipantsRequest { contest_id: args.contest.clone(), ..Default::default() };
    let everybody = client.list(request).await?.participants;
    let chosen: Vec<_> = if args.all {
        let is_juror = client.call(v1::WhoAmIRequest {}).await?.role() == v1::Role::Jury;
        everybody.into_iter().filter(|one| !is_juror || one.role() == v1::Role::Contestant).collect()
    } else {
        args.participants.into_iter().map(|id| find_participant(&everybody, id)).collect()
    };
    credentials::issue(args.destination, style, async |issued| {
        for batch in chosen.chunks(MAX_PARTICIPANTS_PER_CALL) {
            let participant_ids = batch.iter().map(|participant| participant.id.clone()).collect();
            let request = v1::ResetTokensRequest { contest_id: args.contest.clone(), participant_ids };
            for (participant, credential) in batch.iter().zip(client.call(request).await?.credentials) {
                issued.add_token(participant.clone(), credential.token);
            }
        }
        Ok(())
    })
    .await
}

async fn reset_passwords(args: ResetPasswordsArgs, client: &Client, style: Style) -> Result<()> {
    let mut chosen = Vec::new();
    for participant_id in args.participants {
        let request = v1::GetParticipantRequest { contest_id: args.contest.clone(), participant_id };
        let participant = client.call(request).await?.participant.unwrap_or_default();
        if participant.account.is_empty() {
            return Err(bad_input(format!(
                "`{}` has no account; `reset-tokens` gives them a new token",
                participant.id
            )));
        }
        chosen.push(participant);
    }
    credentials::issue(args.destination, style, async |issued| {
        for participant in chosen {
            let username = participant.account.clone();
            let request = v1::SetPasswordRequest { username: username.clone(), ..Default::default() };
            let reply = client.call(request).await.with_context(|| format!("the password of {username}"))?;
            issued.add(participant, Credentials { token: String::new(), username, password: reply.password });
        }
        Ok(())
    })
    .await
}

/// Finds a participant by id. An unknown id is passed on as it is, so that the server reports the error.
fn find_participant(everybody: &[v1::Participant], id: String) -> v1::Participant {
    match everybody.iter().find(|participant| participant.id == id) {
        Some(participant) => participant.clone(),
        None => v1::Participant { id, ..Default::default() },
    }
}

async fn who_am_i(client: &Client, style: Style) -> Result<()> {
    let reply = client.call(v1::WhoAmIRequest {}).await?;
    style.print(reply, text::identity)
}
