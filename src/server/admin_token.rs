use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::Error;
use crate::judge::Token;

/// The token must fit in a header, and an empty one would let anybody in.
pub(super) fn checked(secret: &str) -> Result<Token, Error> {
    match !secret.trim().is_empty() && secret.trim().bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        true => Ok(Token::new(secret)),
        false => Err(Error::config("the admin's token must be printable ASCII, and not empty")),
    }
}

/// The token in `DATABASE.admin-token`, which is written if it is not there.
pub(super) fn from_file(database: &Path) -> Result<(Token, PathBuf), Error> {
    let path = database.with_added_extension("admin-token");
    let secret = match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => create(&path),
        read => read,
    };
    let unusable =
        |why: &dyn std::fmt::Display| Error::config(format!("cannot use {}: {why}", path.display()));
    Ok((checked(&secret.map_err(|error| unusable(&error))?).map_err(|error| unusable(&error))?, path))
}

fn create(path: &Path) -> io::Result<String> {
    let secret = Token::random().map_err(io::Error::other)?.reveal();
    // A temporary file is its owner's alone from the start, and a crash leaves no half of a token.
    let mut file =
        tempfile::NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")))?;
    writeln!(file, "{secret}")?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(secret)
}
