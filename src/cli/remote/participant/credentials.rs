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
    export,
    import::roster::Credentials,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write the credentials to this new CSV file, readable by you alone
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

/// The credentials that the server has issued so far, each at the same index as its participant.
#[derive(Default)]
pub(super) struct Issued {
    participants: Vec<v1::Participant>,
    credentials: Vec<Credentials>,
}

impl Issued {
    pub fn add(&mut self, participant: v1::Participant, credentials: Credentials) {
        self.participants.push(participant);
        self.credentials.push(credentials);
    }

    pub fn add_token(&mut self, participant: v1::Participant, token: String) {
        self.add(participant, Credentials { token, ..Credentials::default() });
    }
}

/// Runs `calls`, and hands over the credentials that they have collected, even if a later call has failed.
pub(super) async fn issue(
    destination: Destination,
    style: Style,
    calls: impl AsyncFnOnce(&mut Issued) -> Result<()>,
) -> Result<()> {
    // Create the file first, so that no token is issued with nowhere to save it.
    let file = destination.out.map(PrivateFile::create).transpose()?;
    let mut issued = Issued::default();
    let outcome = calls(&mut issued).await;
    match file {
        Some(file) => save(file, &issued.participants, &issued.credentials)?,
        None => print(&issued.participants, &issued.credentials, style)?,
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
