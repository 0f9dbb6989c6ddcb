//! Has the server issue tokens, and hands them to the user. The server shows a token only once.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use anyhow::{Context, Result};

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
    out: Option<PathBuf>,
}

/// A call whose reply holds a new token for each participant that it names.
pub(super) enum TokenCall {
    CreateParticipants { contest_id: String },
    ResetTokens { contest_id: String },
}

impl TokenCall {
    async fn send(&self, participants: &[v1::Participant], client: &Client) -> Result<Vec<v1::Credential>> {
        match self {
            Self::CreateParticipants { contest_id } => {
                let participants = participants.to_vec();
                let request = v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants };
                Ok(client.call(request).await?.credentials)
            }
            Self::ResetTokens { contest_id } => {
                let participant_ids = participants.iter().map(|participant| participant.id.clone()).collect();
                let request = v1::ResetTokensRequest { contest_id: contest_id.clone(), participant_ids };
                Ok(client.call(request).await?.credentials)
            }
        }
    }
}

/// A long list takes several calls. If one of them fails, the earlier calls' tokens are still handed over.
pub(super) async fn issue(
    call: TokenCall,
    participants: &[v1::Participant],
    destination: Destination,
    client: &Client,
    style: Style,
) -> Result<()> {
    // The file is made first, so that no token is issued and then lost for want of a place to put it.
    let file = destination.out.map(CredentialsFile::create).transpose()?;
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
        Some(file) => file.save(participants, &credentials)?,
        None => print(participants, credentials, style)?,
    }
    outcome
}

fn print(participants: &[v1::Participant], credentials: Vec<v1::Credential>, style: Style) -> Result<()> {
    if credentials.is_empty() {
        return Ok(());
    }
    match style {
        Style::Json => output::json(&to_json(&v1::CreateParticipantsResponse { credentials })?),
        Style::Text => output::bytes(&to_csv(participants, &credentials)?),
    }
}

/// The server returns the credentials in the order of the participants.
fn to_csv(participants: &[v1::Participant], credentials: &[v1::Credential]) -> Result<Vec<u8>> {
    let mut records = vec![vec!["id".to_owned(), "name".to_owned(), "token".to_owned()]];
    for (participant, credential) in participants.iter().zip(credentials) {
        let name =
            if participant.display_name.is_empty() { &participant.id } else { &participant.display_name };
        records.push(vec![participant.id.clone(), name.clone(), credential.token.clone()]);
    }
    Ok(export::csv(records)?)
}

struct CredentialsFile {
    file: File,
    path: PathBuf,
}

impl CredentialsFile {
    fn create(path: PathBuf) -> Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.open(&path).map_err(|error| bad_file(&path, error))?;
        Ok(Self { file, path })
    }

    /// With nothing to save it removes the file, which would otherwise stand in the way of another try.
    fn save(mut self, participants: &[v1::Participant], credentials: &[v1::Credential]) -> Result<()> {
        if credentials.is_empty() {
            fs::remove_file(&self.path)?;
            return Ok(());
        }
        let csv = to_csv(participants, credentials)?;
        let path = self.path.display();
        self.file.write_all(&csv).and_then(|()| self.file.sync_all()).with_context(|| {
            format!("cannot write {path}; get new tokens with `participant reset-tokens`")
        })?;
        note(format!("Wrote {} credentials to {path}", credentials.len()));
        Ok(())
    }
}
