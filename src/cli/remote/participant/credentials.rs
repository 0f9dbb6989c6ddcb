//! Has the server issue tokens, and hands them to the user. The server shows a token only once.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};

use super::text;
use crate::{
    cli::terminal::{
        failure::bad_file,
        output::{self, Style, note},
    },
    client::Client,
    export,
    limits::MAX_PARTICIPANTS_PER_CALL,
    wire::{to_json, v1},
};

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write the credentials to this new CSV file, readable by you alone
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// A call whose reply holds a new token for each participant that it names.
pub(super) enum TokenCall {
    CreateParticipants {
        contest_id: String,
    },
    ResetTokens {
        contest_id: String,
    },
    /// Registers one participant, whose id the server chooses.
    Register(v1::RegisterRequest),
}

impl TokenCall {
    async fn send(&self, participants: &[v1::Participant], client: &Client) -> Result<Vec<v1::Credential>> {
        match self {
            Self::CreateParticipants { contest_id } => {
                let participants = participants.to_vec();
                let request = v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants };
                Ok(client.call(request).await?.credentials)
            }
            Self::Register(request) => {
                let v1::RegisterResponse { participant_id, token } = client.call(request.clone()).await?;
                Ok(vec![v1::Credential { participant_id, token }])
            }
            Self::ResetTokens { contest_id } => {
                let participant_ids = participants.iter().map(|participant| participant.id.clone()).collect();
                let request = v1::ResetTokensRequest { contest_id: contest_id.clone(), participant_ids };
                Ok(client.call(request).await?.credentials)
            }
        }
    }
}

/// Issues tokens, in several calls if the list is long. If a call fails, the earlier calls' tokens are still handed over.
pub(super) async fn issue(
    call: TokenCall,
    participants: &[v1::Participant],
    destination: Destination,
    client: &Client,
    style: Style,
) -> Result<()> {
    // Create the file first, so that no token is issued with nowhere to save it.
    let file = destination.out.map(PrivateFile::create).transpose()?;
    let mut credentials = Vec::new();
    let mut outcome = Ok(());
    for chunk in participants.chunks(MAX_PARTICIPANTS_PER_CALL) {
        match call.send(chunk, client).await {
            Ok(issued) => credentials.extend(issued),
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
    }
    match file {
        Some(file) => save(file, participants, &credentials)?,
        None => print(participants, credentials, style)?,
    }
    outcome
}

pub(super) fn print(
    participants: &[v1::Participant],
    credentials: Vec<v1::Credential>,
    style: Style,
) -> Result<()> {
    if credentials.is_empty() {
        return Ok(());
    }
    match style {
        Style::Json => output::json(&to_json(&v1::CreateParticipantsResponse { credentials })?),
        Style::Text => output::bytes(&to_csv(participants, &credentials)?),
    }
}

/// Writes the credentials as CSV. They must be in the same order as the participants.
pub(super) fn to_csv(participants: &[v1::Participant], credentials: &[v1::Credential]) -> Result<Vec<u8>> {
    let attributes = text::attribute_names(participants);
    let headings = ["id", "name", "token"].into_iter().chain(attributes.iter().map(|name| &**name));
    let mut records = vec![headings.map(str::to_owned).collect()];
    for (participant, credential) in participants.iter().zip(credentials) {
        let name =
            if participant.display_name.is_empty() { &participant.id } else { &participant.display_name };
        let own = vec![credential.participant_id.clone(), name.clone(), credential.token.clone()];
        records.push([own, text::attribute_values(&participant.attributes, &attributes)].concat());
    }
    Ok(export::csv(records)?)
}

fn save(
    mut file: PrivateFile,
    participants: &[v1::Participant],
    credentials: &[v1::Credential],
) -> Result<()> {
    if credentials.is_empty() {
        return Ok(file.remove()?);
    }
    let written = file.write_to_disk(&to_csv(participants, credentials)?);
    let path = file.path.display();
    written
        .with_context(|| format!("cannot write {path}; get new tokens with `participant reset-tokens`"))?;
    note(format!("Wrote {} credentials to {path}", credentials.len()));
    Ok(())
}

/// A new file for tokens, which only its owner can read.
pub(super) struct PrivateFile {
    file: File,
    pub path: PathBuf,
}

impl PrivateFile {
    pub fn create(path: PathBuf) -> Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.open(&path) {
            Ok(file) => Ok(Self { file, path }),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(bad_file(
                &path,
                "it exists already, and may hold the only copy of some tokens; choose another name",
            )),
            Err(error) => Err(bad_file(&path, error)),
        }
    }

    pub fn write_to_disk(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.file.sync_all()
    }

    /// Deletes the file. A file with no working tokens would only block the next attempt.
    pub fn remove(self) -> io::Result<()> {
        drop(self.file);
        fs::remove_file(self.path)
    }
}
