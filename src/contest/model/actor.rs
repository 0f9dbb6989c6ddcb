//! The admin or a juror, as the author of an action.

use std::fmt;

use super::ParticipantId;

/// Whom the audit log names for an action.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Actor {
    Admin,
    Juror(ParticipantId),
}

impl Actor {
    /// No juror has this id.
    pub const ADMIN_NAME: &str = "admin";
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Admin => Self::ADMIN_NAME,
            Self::Juror(id) => id,
        })
    }
}
