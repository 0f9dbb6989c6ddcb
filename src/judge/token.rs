//! The secrets that callers are known by.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{Error, Result};
use crate::contest::{Invalid, TokenHash};

/// A token has no `Display`, and `Debug` hides it, so it cannot slip into a log.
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
        let number = u128::from_be_bytes(random_bytes()?);
        Ok(Self(format!("sj_{number:032x}")))
    }

    /// Parses a token that a caller has made. It must have the form that [`Self::random`] gives.
    pub fn parse(text: &str) -> std::result::Result<Self, Invalid> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        match text.strip_prefix("sj_") {
            Some(digits) if digits.len() == 32 && digits.bytes().all(is_digit) => Ok(Self::new(text)),
            _ => Err(Invalid::new("token", "is not `sj_` and 32 hexadecimal digits in lower case")),
        }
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
