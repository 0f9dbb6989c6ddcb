//! The log of what the admin and the jurors have done.

use std::fmt;

use super::{Moment, ParticipantId};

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

/// What the audit log keeps of an edit.
pub(crate) struct AuditEntry {
    pub id: i64,
    pub time: Moment,
    pub contest: String,
    pub actor: String,
    pub action: String,
    pub detail: String,
}

#[derive(Default, Hash)]
pub(crate) struct AuditQuery {
    pub contest_id: Option<String>,
    /// Requires `contest_id`.
    pub participant_id: Option<String>,
    pub newest_first: bool,
    /// Whether to leave out the entries of deleted contests that had the same id.
    pub since_creation: bool,
}
