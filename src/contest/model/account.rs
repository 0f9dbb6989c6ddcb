//! A person on the server, who may take part in many contests, and their sessions.

use std::{collections::HashMap, time::Duration};

use itertools::Itertools;

use super::{Invalid, Issuer, Moment, Username, checked_text, invalid::checked_name};
use crate::limits::{LINK_SESSION_TIME, MAX_EXTERNAL_ID_CHARS, PASSWORD_SESSION_TIME};

/// A username is typed at every sign-in, so a made-up one takes only the start of a long name.
const MAX_WORDS_IN_USERNAME: usize = 2;
const MAX_CHARS_PER_WORD: usize = 12;
const USERNAME_WITHOUT_NAME: &str = "user";

/// Who has made an account, which decides who else may set its password.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum AccountOrigin {
    Admin,
    Site,
    Registration,
    AdminsRoster,
    JurorsRoster,
}

impl AccountOrigin {
    pub fn is_roster(self) -> bool {
        matches!(self, Self::AdminsRoster | Self::JurorsRoster)
    }
}

/// A password's hash, as a PHC string.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PasswordHash(pub String);

#[derive(Default)]
pub(crate) struct StatedAccount {
    pub username: Option<String>,
    pub display_name: String,
    pub external_id: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Account {
    pub username: Username,
    pub display_name: String,
    pub external_id: Option<String>,
    pub origin: AccountOrigin,
    pub password: Option<PasswordHash>,
    /// Once a juror has known a password, they may have chosen the later ones too, until the admin sets one.
    pub password_issuer: Issuer,
}

impl Account {
    /// Makes an account with no password. Unless one is stated, it gets a username that `is_taken` allows.
    pub fn new(
        stated: StatedAccount,
        origin: AccountOrigin,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Self, Invalid> {
        let username = match &stated.username {
            Some(text) => Username::typed("username", text)?,
            None => UsernameMaker::default().make(&stated.display_name, is_taken)?,
        };
        let external_id = stated.external_id.map(|id| checked_text("external_id", id, MAX_EXTERNAL_ID_CHARS));
        Ok(Self {
            display_name: checked_name("display_name", stated.display_name, &username)?,
            external_id: external_id.transpose()?,
            username,
            origin,
            password: None,
            password_issuer: Issuer::Judge,
        })
    }

    /// Whether the account was made only for its participants, and so is deleted with the last of them.
    pub fn goes_with_its_entries(&self) -> bool {
        self.origin.is_roster() || (self.origin == AccountOrigin::Registration && self.password.is_none())
    }
}

/// Makes usernames such as `ann.lee` and `ann.lee.2`, none of them twice.
#[derive(Default)]
pub(crate) struct UsernameMaker {
    last_numbers: HashMap<String, u32>,
}

impl UsernameMaker {
    pub fn make(&mut self, name: &str, is_taken: impl Fn(&str) -> bool) -> Result<Username, Invalid> {
        let latin = deunicode::deunicode(name).to_ascii_lowercase();
        let letters_of = |word: &str| {
            word.chars().filter(char::is_ascii_lowercase).take(MAX_CHARS_PER_WORD).collect::<String>()
        };
        let words = latin.split_whitespace().map(letters_of).filter(|word| !word.is_empty());
        let mut stem = words.take(MAX_WORDS_IN_USERNAME).join(".");
        if stem.is_empty() {
            stem.push_str(USERNAME_WITHOUT_NAME);
        }
        let number = self.last_numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let username = if *number == 1 { stem.clone() } else { format!("{stem}.{number}") };
            if !is_taken(&username) {
                return Username::parse("username", &username);
            }
        }
    }
}

/// How a session began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum SessionKind {
    Password,
    /// A site may make a link for anybody, so such a session never acts as a juror.
    Link,
}

impl SessionKind {
    pub fn length(self) -> Duration {
        match self {
            Self::Password => PASSWORD_SESSION_TIME,
            Self::Link => LINK_SESSION_TIME,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Session {
    pub username: Username,
    pub kind: SessionKind,
    pub end: Moment,
}
