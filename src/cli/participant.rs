use std::{fs::File, io::Write, path::PathBuf};

use anyhow::{Context, Result};

use super::{
    failure::bad_file,
    output::{self, Style, note, table},
    roster,
    values::{Role, Word, mask},
};
use crate::{client::Client, export, limits::MAX_PARTICIPANTS_PER_CALL, wire::v1};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a participant and print their token, this once
    Create {
        #[command(flatten)]
        one: One,
        /// The name on the leaderboard [default: the id]
        #[arg(long)]
        name: Option<String>,
        /// A runner reads all tests and submits for contestants
        #[arg(long, default_value = "contestant")]
        role: Role,
        #[command(flatten)]
        out: Out,
    },
    /// Add everybody on a roster and print their credentials as CSV, this once
    Import {
        /// The contest's id
        contest: String,
        /// A CSV file with the columns id, name and, if you like, role
        roster: PathBuf,
        #[command(flatten)]
        out: Out,
    },
    /// List a contest's participants
    List {
        /// The contest's id
        contest: String,
    },
    /// Change a participant's name
    Rename {
        #[command(flatten)]
        one: One,
        /// The new name
        name: String,
    },
    /// Take a participant off the leaderboard and refuse their submissions
    Disqualify(One),
    /// Undo a disqualification
    Reinstate(One),
    /// Delete a participant who has no submissions
    Delete(One),
    /// Replace tokens and print the new credentials as CSV
    ResetTokens {
        /// The contest's id
        contest: String,
        /// Whose
        #[arg(required_unless_present = "all")]
        participants: Vec<String>,
        /// Everybody's, runners' too
        #[arg(long, conflicts_with = "participants")]
        all: bool,
        #[command(flatten)]
        out: Out,
    },
    /// Say whose your token is
    Whoami,
}

#[derive(clap::Args)]
struct One {
    /// The contest's id
    contest: String,
    /// The participant's id
    participant: String,
}

#[derive(clap::Args)]
struct Out {
    /// Write the credentials to this new CSV file, readable by you alone
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Out {
    /// Has `issue` make tokens for `people`, a call's worth at a time, and hands over all that it made.
    async fn deliver(
        self,
        people: Vec<v1::Participant>,
        style: Style,
        issue: impl AsyncFn(Vec<v1::Participant>) -> Result<Vec<v1::Credential>>,
    ) -> Result<()> {
        // Tokens are shown once, so the file is made first.
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = self
            .out
            .map(|path| {
                options
                    .write(true)
                    .create_new(true)
                    .open(&path)
                    .map_err(|error| bad_file(&path, error))
                    .map(|file| (file, path))
            })
            .transpose()?;
        let (mut credentials, mut outcome) = (Vec::new(), Ok(()));
        for part in people.chunks(MAX_PARTICIPANTS_PER_CALL) {
            outcome = issue(part.to_vec()).await.map(|issued| credentials.extend(issued));
            if outcome.is_err() {
                break;
            }
        }
        let record = |(issued, person): (&v1::Credential, v1::Participant)| {
            vec![
                person.id.clone(),
                if person.display_name.is_empty() { person.id } else { person.display_name },
                issued.token.clone(),
            ]
        };
        let header = ["id", "name", "token"].map(str::to_owned).to_vec();
        let csv = export::csv(std::iter::once(header).chain(credentials.iter().zip(people).map(record)))?;
        match file {
            Some((_, path)) if credentials.is_empty() => std::fs::remove_file(path)?,
            Some((mut file, path)) => {
                let written = file.write_all(&csv).and_then(|()| file.sync_all());
                written.with_context(|| {
                    format!("cannot write {}; get new tokens with `participant reset-tokens`", path.display())
                })?;
                note(format!("Wrote {} credentials to {}", credentials.len(), path.display()));
            }
            None if credentials.is_empty() => {}
            None if style == Style::Json => {
                style.show(v1::CreateParticipantsResponse { credentials }, |_| String::new())?
            }
            None => output::bytes(&csv)?,
        }
        outcome
    }
}

fn participants(participants: impl IntoIterator<Item = v1::Participant>) -> String {
    let row = |one: v1::Participant| {
        [
            one.id,
            one.display_name,
            Role::name_of(one.role) + if one.disqualified == Some(true) { ", disqualified" } else { "" },
        ]
    };
    table(["participant", "name", "role"], participants.into_iter().map(row))
}

fn identity(reply: v1::WhoAmIResponse) -> String {
    match reply.role() {
        v1::Role::Unspecified => "no token".to_owned(),
        v1::Role::Admin => "admin".to_owned(),
        _ => format!("{}\n\nin the contest {}", participants(reply.participant), reply.contest_id),
    }
}

pub(super) async fn run(Args { action }: Args, client: &Client, style: Style) -> Result<()> {
    let list = async |contest_id| {
        client.list(v1::ListParticipantsRequest { contest_id, ..Default::default() }).await
    };
    let create = async |contest_id: String, people, out: Out| {
        let issue = async |participants| {
            Ok(client
                .call(v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants })
                .await?
                .credentials)
        };
        out.deliver(people, style, issue).await
    };
    let update = async |one: One, field, new: v1::Participant| {
        let participant = Some(v1::Participant { id: one.participant, ..new });
        let reply = client
            .call(v1::UpdateParticipantRequest {
                contest_id: one.contest,
                participant,
                update_mask: mask([(field, true)])?,
            })
            .await?;
        style.show(reply, |reply| participants(reply.participant))
    };
    match action {
        Action::Create { one, name, role, out } => {
            let person = v1::Participant {
                id: one.participant,
                display_name: name.unwrap_or_default(),
                role: role.number(),
                disqualified: None,
            };
            create(one.contest, vec![person], out).await
        }
        Action::Import { contest, roster, out } => create(contest, roster::read(&roster)?, out).await,
        Action::List { contest } => {
            style.show(list(contest).await?, |reply| participants(reply.participants))
        }
        Action::Rename { one, name } => {
            update(one, "display_name", v1::Participant { display_name: name, ..Default::default() }).await
        }
        Action::Disqualify(one) => {
            update(one, "disqualified", v1::Participant { disqualified: Some(true), ..Default::default() })
                .await
        }
        Action::Reinstate(one) => update(one, "disqualified", v1::Participant::default()).await,
        Action::Delete(One { contest, participant }) => {
            let reply = client
                .call(v1::DeleteParticipantRequest {
                    contest_id: contest,
                    participant_id: participant.clone(),
                })
                .await?;
            style.show(reply, |_| format!("Deleted {participant}."))
        }
        Action::ResetTokens { contest, participants, all, out } => {
            let mut people = list(contest.clone()).await?.participants;
            if !all {
                let known = |id: String| {
                    people
                        .iter()
                        .find(|person| person.id == id)
                        .cloned()
                        .unwrap_or(v1::Participant { id, ..Default::default() })
                };
                people = participants.into_iter().map(known).collect();
            }
            let issue = async |people: Vec<v1::Participant>| {
                let participant_ids = people.into_iter().map(|person| person.id).collect();
                Ok(client
                    .call(v1::ResetTokensRequest { contest_id: contest.clone(), participant_ids })
                    .await?
                    .credentials)
            };
            out.deliver(people, style, issue).await
        }
        Action::Whoami => style.show(client.call(v1::WhoAmIRequest {}).await?, identity),
    }
}
