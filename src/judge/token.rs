use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

use super::{Error, Result};
use crate::store::TokenHash;

const TOKEN_BYTES: usize = 16;

/// A secret. It has no `Display`, and its `Debug` hides it, so it cannot slip into a log.
#[derive(Clone)]
pub(crate) struct Token(String);

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Error::Internal(format!("no randomness: {error}")))?;
    Ok(bytes)
}

impl Token {
    /// The prefix keeps a spreadsheet from taking the token for a number.
    pub fn random() -> Result<Self> {
        let hex = |mut text: String, byte: u8| {
            _ = write!(text, "{byte:02x}");
            text
        };
        Ok(Self(random_bytes::<TOKEN_BYTES>()?.into_iter().fold("sj_".to_owned(), hex)))
    }

    pub fn new(secret: &str) -> Self {
        Self(secret.trim().to_owned())
    }

    pub fn reveal(self) -> String {
        self.0
    }

    pub(super) fn hash(&self) -> TokenHash {
        hash(&self.0)
    }
}

/// Tokens are random and long, so a fast hash with no salt is enough.
pub(super) fn hash(secret: &str) -> TokenHash {
    TokenHash(Sha256::digest(secret.trim()).into())
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}
