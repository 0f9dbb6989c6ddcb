//! The `participant` command: manages contestants, runners and their tokens.

mod credentials;
mod roster;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use prost_types::FieldMask;

use self::credentials::{Destination, TokenCall};
use crate::{
    cli::terminal::{
        input::EncodingFlag,
        output::Style,
        words::{Role, Word},
    },
    client::Client,
    wire::v1,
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
    /// Add everybody on a roster and print their credentials as CSV, this once
    Import(ImportArgs),
    /// List a contest's participants
    List {
        /// The contest's id
        contest: String,
    },
    /// Change a participant's name
    Rename(RenameArgs),
    /// Take a participant off the leaderboard and refuse their submissions
    Disqualify(WhichParticipant),
    /// Undo a disqualification
    Reinstate(WhichParticipant),
    /// Delete a participant who has no submissions
    Delete(WhichParticipant),
    /// Replace tokens and print the new credentials as CSV
    ResetTokens(ResetTokensArgs),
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
    /// A runner reads all tests and submits for contestants
    #[arg(long, default_value = "contestant")]
    role: Role,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
struct ImportArgs {
    /// The contest's id
    contest: String,
    /// A CSV file with the columns id, name and, if you like, role
    roster: PathBuf,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    destination: Destination,
}

#[derive(clap::Args)]
struct RenameArgs {
    #[command(flatten)]
    which: WhichParticipant,
    /// The new name
    name: String,
}

#[derive(clap::Args)]
struct ResetTokensArgs {
    /// The contest's id
    contest: String,
    /// Whose
    #[arg(required_unless_present = "all")]
    participants: Vec<String>,
    /// Everybody's, runners' too
    #[arg(long, conflicts_with = "participants")]
    all: bool,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create(args) => create(args, client, style).await,
        Action::Import(args) => import(args, client, style).await,
        Action::List { contest } => list(contest, client, style).await,
        Action::Rename(args) => rename(args, client, style).await,
        Action::Disqualify(which) => disqualify(which, client, style).await,
        Action::Reinstate(which) => reinstate(which, client, style).await,
        Action::Delete(which) => delete(which, client, style).await,
        Action::ResetTokens(args) => reset_tokens(args, client, style).await,
        Action::Whoami => who_am_i(client, style).await,
    }
}

async fn create(args: CreateArgs, client: &Client, style: Style) -> Result<()> {
    let participant = v1::Participant {
        id: args.which.participant,
        display_name: args.name.unwrap_or_default(),
        role: args.role.wire_number(),
        disqualified: None,
    };
    let call = TokenCall::CreateParticipants { contest_id: args.which.contest };
    credentials::issue(call, &[participant], args.destination, client, style).await
}

async fn import(args: ImportArgs, client: &Client, style: Style) -> Result<()> {
    let participants = roster::read(&args.roster, args.encoding)?;
    let call = TokenCall::CreateParticipants { contest_id: args.contest };
    credentials::issue(call, &participants, args.destination, client, style).await
}

async fn list(contest_id: String, client: &Client, style: Style) -> Result<()> {
    let reply = client.list(v1::ListParticipantsRequest { contest_id, ..Default::default() }).await?;
    style.print(reply, |reply| text::participants_table(reply.participants))
}

async fn rename(args: RenameArgs, client: &Client, style: Style) -> Result<()> {
    let participant =
        v1::Participant { id: args.which.participant, display_name: args.name, ..Default::default() };
    update_field(args.which.contest, participant, "display_name", client, style).await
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
    // The list is needed even when ids are given, because the credentials are printed with names.
    let request = v1::ListParticipantsRequest { contest_id: args.contest.clone(), ..Default::default() };
    let everybody = client.list(request).await?.participants;
    let chosen = if args.all {
        everybody
    } else {
        args.participants.into_iter().map(|id| find_participant(&everybody, id)).collect()
    };
    let call = TokenCall::ResetTokens { contest_id: args.contest };
    credentials::issue(call, &chosen, args.destination, client, style).await
}

/// An unknown id is passed on as it is, so that the server refuses it in its own words.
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
