//! The admin, a juror or a site, as the author of an action.

use std::fmt;

use super::{ParticipantId, TokenName};

/// Whom the audit log names for an action.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Actor {
    Admin,
    Juror(ParticipantId),
    Site(TokenName),
}

impl Actor {
    /// No juror has this id.
    pub const ADMIN_NAME: &str = "admin";
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Admin => f.write_str(Self::ADMIN_NAME),
            Self::Juror(id) => f.write_str(id),
            // No id has a colon.
            Self::Site(name) => write!(f, "site:{name}"),
        }
    }
}
