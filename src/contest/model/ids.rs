//! The names and numbers that things go by, each a type of its own.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::{
    format::escape,
    limits::{MAX_ID_BYTES, MAX_REQUEST_ID_BYTES},
};

/// Ids appear in URLs, file names and CSV, so they hold nothing that those formats would need to escape.
fn check_id(field: &str, text: &str) -> Result<(), Invalid> {
    if text.is_empty() {
        return Err(Invalid::missing(field));
    }
    if text.len() > MAX_ID_BYTES {
        return Err(Invalid::past_limit(field, format!("{MAX_ID_BYTES} bytes")));
    }
    let starts_well = text.starts_with(|first: char| first.is_ascii_alphanumeric());
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.@".contains(&byte);
    if !starts_well || !text.bytes().all(is_allowed) {
        let rule = "use ASCII letters, digits and -_.@, and start with a letter or digit";
        return Err(Invalid::new(field, format!("`{}` is not an id: {rule}", escape(text))));
    }
    Ok(())
}

fn check_request_id(field: &str, text: &str) -> Result<(), Invalid> {
    if text.len() > MAX_REQUEST_ID_BYTES {
        return Err(Invalid::past_limit(field, format!("{MAX_REQUEST_ID_BYTES} bytes")));
    }
    Ok(())
}

macro_rules! text_ids {
    ($($name:ident checked by $check:ident;)*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(Arc<str>);

        impl $name {
            /// Checks `text`. An error names `field` as the request's field that held it.
            pub fn parse(field: &str, text: &str) -> Result<Self, Invalid> {
                $check(field, text).map(|()| Self(text.into()))
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

text_ids! {
    ContestId checked by check_id;
    ProblemId checked by check_id;
    ParticipantId checked by check_id;
    LanguageId checked by check_id;
    RunnerName checked by check_id;
    SeasonId checked by check_id;
    TokenName checked by check_id;
    Username checked by check_id;
    RequestId checked by check_request_id;
}

impl ParticipantId {
    const REGISTERED_START: &str = "r-";
    pub const RANDOM_BYTES: usize = 5;

    /// Makes the id of somebody who registers, which a series knows them by.
    pub fn for_registration(random: [u8; Self::RANDOM_BYTES]) -> Self {
        let digits: String = random.iter().map(|byte| format!("{byte:02x}")).collect();
        Self(format!("{}{digits}", Self::REGISTERED_START).into())
    }

    pub fn is_from_registration(&self) -> bool {
        let digits = self.strip_prefix(Self::REGISTERED_START).unwrap_or_default();
        digits.len() == 2 * Self::RANDOM_BYTES && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    }
}

impl Username {
    /// Reads a username as a person types it. A phone may add a capital and a space.
    pub fn typed(field: &str, text: &str) -> Result<Self, Invalid> {
        Self::parse(field, &text.trim().to_ascii_lowercase())
    }
}

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub(crate) struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

numbers! {
    SubmissionId(i64);
    CheckId(i64);
    /// A test's place in its problem, from 1.
    TestNumber(u32);
    /// Numbers the uploads of tests under one problem id, from 1.
    Revision(u32);
    /// A problem's fixed place in its contest. Deleting a problem frees its slot for the next.
    ProblemSlot(u16);
    /// A participant's fixed place in their contest. Deleting a participant leaves a gap.
    ParticipantSlot(u32);
}

impl TestNumber {
    /// An answer may give this number if its problem has only one graded test.
    pub const ONLY_GRADED: Self = Self(0);
}

impl ProblemSlot {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl ParticipantSlot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Revision {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
