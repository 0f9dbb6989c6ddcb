use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Invalid;
use crate::{
    format::escape,
    limits::{MAX_ID_BYTES, MAX_REQUEST_ID_BYTES},
};

/// Ids appear in URLs, file names and CSV, so they hold nothing that those would need to escape.
fn check_id(field: &str, text: &str) -> Result<(), Invalid> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.@".contains(&byte);
    match text.bytes().next() {
        None => Err(Invalid::new(field, "is required")),
        Some(_) if text.len() > MAX_ID_BYTES => {
            Err(Invalid::past_limit(field, format!("{MAX_ID_BYTES} bytes")))
        }
        Some(first) if first.is_ascii_alphanumeric() && text.bytes().all(is_allowed) => Ok(()),
        Some(_) => {
            let rule = "use ASCII letters, digits and -_.@, and start with a letter or digit";
            Err(Invalid::new(field, format!("`{}` is not an id: {rule}", escape(text))))
        }
    }
}

fn check_request_id(field: &str, text: &str) -> Result<(), Invalid> {
    match text.len() <= MAX_REQUEST_ID_BYTES {
        true => Ok(()),
        false => Err(Invalid::past_limit(field, format!("{MAX_REQUEST_ID_BYTES} bytes"))),
    }
}

macro_rules! text_ids {
    ($($name:ident checked by $check:ident;)*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(Arc<str>);

        impl $name {
            /// The id that the request's `field` holds.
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
    RequestId checked by check_request_id;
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
    /// From 1.
    TestNumber(u32);
    /// Of a problem's tests, from 1.
    Revision(u32);
    /// A problem's fixed place in its contest. Deleting one leaves a gap.
    ProblemSlot(u16);
    /// A participant's fixed place in their contest. Deleting one leaves a gap.
    ParticipantSlot(u32);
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
