//! Finds the admin's token: in the configuration, or in a file beside the database.

use std::{
    fmt::Display,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::Error;
use crate::judge::Token;

pub(super) struct AdminToken {
    pub token: Token,
    /// The file that holds the token, unless it came from the configuration.
    pub file: Option<PathBuf>,
}

impl AdminToken {
    pub fn from_config(secret: &str) -> Result<Self, Error> {
        Ok(Self { token: parse(secret)?, file: None })
    }

    /// Reads `DATABASE.admin-token`. If there is no such file, it is written with a new token.
    pub fn from_file_beside(database: &Path) -> Result<Self, Error> {
        let path = database.with_added_extension("admin-token");
        let secret = read_or_create(&path).map_err(|error| unusable_file(&path, error))?;
        let token = parse(&secret).map_err(|error| unusable_file(&path, error))?;
        Ok(Self { token, file: Some(path) })
    }
}

/// A token must be printable to fit in a header, and an empty one would let anybody in.
fn parse(secret: &str) -> Result<Token, Error> {
    let secret = secret.trim();
    let is_printable = secret.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if secret.is_empty() || !is_printable {
        return Err(Error::config("the admin's token must be printable ASCII, and not empty"));
    }
    Ok(Token::new(secret))
}

fn read_or_create(path: &Path) -> io::Result<String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => create(path),
        result => result,
    }
}

/// Writes a temporary file and renames it. Only its owner can read such a file, from the moment that it
/// exists, and a crash cannot leave half a token under the final name.
fn create(path: &Path) -> io::Result<String> {
    let secret = Token::random().map_err(io::Error::other)?.reveal();
    let absolute_path = std::path::absolute(path)?;
    let folder = absolute_path.parent().unwrap_or(Path::new("."));
    let mut file = NamedTempFile::new_in(folder)?;
    writeln!(file, "{secret}")?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(secret)
}

fn unusable_file(path: &Path, cause: impl Display) -> Error {
    Error::config(format!("cannot use {}: {cause}", path.display()))
}
