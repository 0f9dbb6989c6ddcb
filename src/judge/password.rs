//! Passwords and their Argon2id hashes.
//!
//! A password that a person has chosen may be weak, so its hash has the costs that OWASP advises. A slip's password
//! has 49 random bits and needs no such help. Its hash is cheap, so that a roster of thousands imports in moments.

use std::fmt;

use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::{Error, Result, token::random_bytes};
use crate::{
    contest::{Invalid, PasswordHash},
    limits::{MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS},
};

/// No two of these look alike in print.
const SLIP_LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const SLIP_PASSWORD_CHARS: usize = 10;
const SLIP_HASH_KIB: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PasswordKind {
    Chosen,
    Slip,
}

impl PasswordKind {
    fn of(hash: &PasswordHash) -> Self {
        if hash.0.contains(&format!("$m={SLIP_HASH_KIB},")) { Self::Slip } else { Self::Chosen }
    }

    fn hasher(self) -> Argon2<'static> {
        match self {
            Self::Chosen => Argon2::default(),
            Self::Slip => Params::new(SLIP_HASH_KIB, 1, 1, None).unwrap_or_default().into(),
        }
    }
}

/// A password has no `Display`, and `Debug` hides it, so it cannot slip into a log.
#[derive(Clone)]
pub(crate) struct Password {
    text: String,
    kind: PasswordKind,
}

impl Password {
    pub fn chosen(text: &str) -> std::result::Result<Self, Invalid> {
        let password = Self::typed(text, PasswordKind::Chosen)?;
        if password.text.chars().count() < MIN_PASSWORD_CHARS {
            return Err(Invalid::new("password", format!("has fewer than {MIN_PASSWORD_CHARS} characters")));
        }
        Ok(password)
    }

    pub fn random() -> Result<Self> {
        let mut number = u128::from_be_bytes(random_bytes()?);
        let mut next_letter = || {
            let index = number % SLIP_LETTERS.len() as u128;
            number /= SLIP_LETTERS.len() as u128;
            char::from(SLIP_LETTERS[index as usize])
        };
        Ok(Self { text: (0..SLIP_PASSWORD_CHARS).map(|_| next_letter()).collect(), kind: PasswordKind::Slip })
    }

    /// Parses a password that a caller has made. It must have the form that [`Self::random`] gives.
    pub fn parse_random(text: &str) -> std::result::Result<Self, Invalid> {
        if text.len() != SLIP_PASSWORD_CHARS || !text.bytes().all(|letter| SLIP_LETTERS.contains(&letter)) {
            let letters = String::from_utf8_lossy(SLIP_LETTERS);
            return Err(Invalid::new(
                "password",
                format!("is not {SLIP_PASSWORD_CHARS} characters of `{letters}`"),
            ));
        }
        Ok(Self { text: text.to_owned(), kind: PasswordKind::Slip })
    }

    /// Reads what a person has typed as a password of this kind. Keyboards differ in how they compose an accent, and a
    /// slip shows its password in groups.
    pub(super) fn typed(text: &str, kind: PasswordKind) -> std::result::Result<Self, Invalid> {
        if text.chars().nth(MAX_PASSWORD_CHARS).is_some() {
            return Err(Invalid::past_limit("password", format!("{MAX_PASSWORD_CHARS} characters")));
        }
        let text = match kind {
            PasswordKind::Chosen => text.nfc().collect(),
            PasswordKind::Slip => text.to_lowercase().split_whitespace().collect(),
        };
        Ok(Self { text, kind })
    }

    pub fn reveal(self) -> String {
        self.text
    }

    pub(super) fn hash(&self) -> Result<PasswordHash> {
        let hash = self.kind.hasher().hash_password_with_salt(self.text.as_bytes(), &random_bytes::<16>()?);
        hash.map(|hash| PasswordHash(hash.to_string())).map_err(|error| Error::Internal(error.to_string()))
    }

    /// Takes as long with no hash, or with one of the other kind, as with a hash that does not match.
    pub(super) fn matches(&self, hash: Option<&PasswordHash>) -> bool {
        match hash.filter(|hash| PasswordKind::of(hash) == self.kind) {
            Some(hash) => Argon2::default().verify_password(self.text.as_bytes(), hash.0.as_str()).is_ok(),
            None => {
                _ = std::hint::black_box(self.hash());
                false
            }
        }
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password")
    }
}
