//! Has the server issue tokens, and hands them to the user. The server shows a token only once.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::text;
use crate::{
    cli::terminal::{
        failure::bad_file,
        output::{self, Style, note},
    },
    client::Client,
    export,
    import::roster::Credentials,
    limits::MAX_PARTICIPANTS_PER_CALL,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write the credentials to this new CSV file, readable by you alone
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// A call whose reply holds a new token or password for each participant that it names.
pub(super) enum TokenCall {
    CreateParticipants {
        contest_id: String,
    },
    ResetTokens {
        contest_id: String,
    },
    /// Registers one participant, whose id the server chooses.
    Register(v1::RegisterRequest),
    /// Resets the password of one participant's account.
    ResetPassword,
}

impl TokenCall {
    fn participants_at_a_time(&self) -> usize {
        if matches!(self, Self::ResetPassword) { 1 } else { MAX_PARTICIPANTS_PER_CALL }
    }

    async fn send(&self, participants: &mut [v1::Participant], client: &Client) -> Result<Vec<Credentials>> {
        let with_token = |token| Credentials { token, ..Credentials::default() };
        let issued = match self {
            Self::CreateParticipants { contest_id } => {
                let participants = participants.to_vec();
                client
                    .call(v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants })
                    .await?
                    .credentials
            }
            Self::ResetTokens { contest_id } => {
                let participant_ids = participants.iter().map(|participant| participant.id.clone()).collect();
                client
                    .call(v1::ResetTokensRequest { contest_id: contest_id.clone(), participant_ids })
                    .await?
                    .credentials
            }
            Self::Register(request) => {
                let reply = client.call(request.clone()).await?;
                participants[0].id = reply.participant_id;
                return Ok(vec![with_token(reply.token)]);
            }
            Self::ResetPassword => {
                let username = participants[0].account.clone();
                let request = v1::SetPasswordRequest { username: username.clone(), ..Default::default() };
                let reply =
                    client.call(request).await.with_context(|| format!("the password of {username}"))?;
                return Ok(vec![Credentials { token: String::new(), username, password: reply.password }]);
            }
        };
        Ok(issued.into_iter().map(|credential| with_token(credential.token)).collect())
    }
}

/// Issues tokens, in several calls if the list is long. If a call fails, the earlier calls' tokens are still handed over.
pub(super) async fn issue(
    call: TokenCall,
    mut participants: Vec<v1::Participant>,
    destination: Destination,
    client: &Client,
    style: Style,
) -> Result<()> {
    // Create the file first, so that no token is issued with nowhere to save it.
    let file = destination.out.map(PrivateFile::create).transpose()?;
    let mut credentials = Vec::new();
    let mut outcome = Ok(());
    for chunk in participants.chunks_mut(call.participants_at_a_time()) {
        match call.send(chunk, client).await {
            Ok(issued) => credentials.extend(issued),
            Err(error) => {
                outcome = Err(error);
                break;
            }
        }
    }
    match file {
        Some(file) => save(file, &participants, &credentials)?,
        None => print(&participants, &credentials, style)?,
    }
    outcome
}

/// Prints the credentials, which must be in the same order as the participants.
pub(super) fn print(
    participants: &[v1::Participant],
    credentials: &[Credentials],
    style: Style,
) -> Result<()> {
    if credentials.is_empty() {
        return Ok(());
    }
    if style == Style::Text {
        return output::bytes(&to_csv(participants, credentials)?);
    }
    let entry = |(participant, Credentials { token, username, password }): (
        &v1::Participant,
        &Credentials,
    )| {
        json!({ "participant_id": participant.id, "token": token, "username": username, "password": password })
    };
    output::json(&json!({ "credentials": Value::from_iter(participants.iter().zip(credentials).map(entry)) }))
}

/// Writes the credentials as CSV. They must be in the same order as the participants.
pub(super) fn to_csv(participants: &[v1::Participant], credentials: &[Credentials]) -> Result<Vec<u8>> {
    let attributes = text::attribute_names(participants);
    let has_accounts = credentials.iter().any(|one| !one.username.is_empty());
    let headings = ["id", "name", "token"].into_iter().chain(attributes.iter().map(|name| &**name));
    let headings = headings.chain(["username", "password"].into_iter().filter(|_| has_accounts));
    let mut records = vec![headings.map(str::to_owned).collect()];
    for (participant, Credentials { token, username, password }) in participants.iter().zip(credentials) {
        let name =
            if participant.display_name.is_empty() { &participant.id } else { &participant.display_name };
        let mut record = vec![participant.id.clone(), name.clone(), token.clone()];
        record.extend(text::attribute_values(&participant.attributes, &attributes));
        record.extend([username, password].into_iter().filter(|_| has_accounts).cloned());
        records.push(record);
    }
    Ok(export::csv(records)?)
}

fn save(mut file: PrivateFile, participants: &[v1::Participant], credentials: &[Credentials]) -> Result<()> {
    if credentials.is_empty() {
        return Ok(file.remove()?);
    }
    let written = file.write_to_disk(&to_csv(participants, credentials)?);
    let path = file.path.display();
    written.with_context(|| {
        format!("cannot write {path}; get new ones with `participant reset-tokens` or `reset-passwords`")
    })?;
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
