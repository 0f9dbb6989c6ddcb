//! The people and programs that hold a token of one contest.

use std::sync::Arc;

use super::{Invalid, ParticipantId, invalid::checked_name};

/// `judge::access` lists what each role may do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Contestant,
    Runner,
}

/// Whom a caller acts for in a contest. It decides what they are shown and how far they are trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    /// A contestant, acting for themselves.
    Contestant,
    /// A runner or the admin.
    Jury,
}

#[derive(Debug, Clone)]
pub(crate) struct StatedParticipant {
    pub id: String,
    pub display_name: String,
    pub role: Option<Role>,
    pub disqualified: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Participant {
    pub id: ParticipantId,
    pub display_name: String,
    pub role: Role,
    pub disqualified: bool,
}

impl Participant {
    pub fn new(stated: StatedParticipant) -> Result<Self, Invalid> {
        Ok(Self {
            id: ParticipantId::parse("id", &stated.id)?,
            display_name: checked_name("display_name", stated.display_name, &stated.id)?,
            role: stated.role.unwrap_or_default(),
            disqualified: stated.disqualified,
        })
    }

    /// The participant who replaces this one. The id and the role stay.
    pub fn updated(&self, stated: StatedParticipant) -> Result<Self, Invalid> {
        if stated.role.is_some_and(|role| role != self.role) {
            return Err(Invalid::unchangeable("role"));
        }
        Self::new(StatedParticipant { id: self.id.to_string(), role: Some(self.role), ..stated })
    }

    pub fn is_contestant(&self) -> bool {
        self.role == Role::Contestant
    }

    /// Whether they have a row on the leaderboard.
    pub fn is_ranked(&self) -> bool {
        self.is_contestant() && !self.disqualified
    }
}

/// The SHA-256 of a token. The token itself is never kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub [u8; 32]);

/// A participant, with the token that they call with.
#[derive(Clone)]
pub(crate) struct RosterEntry {
    pub participant: Arc<Participant>,
    pub token: TokenHash,
}
