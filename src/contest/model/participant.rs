//! The people and programs that hold a token of one contest.

use std::sync::Arc;

use super::{
    Actor, Attributes, ContestId, Invalid, OwnClock, ParticipantId, StatedAttributes, Username,
    invalid::checked_name,
};

/// `judge::access` lists what each role may do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Role {
    #[default]
    Contestant,
    Runner,
    Jury,
}

/// Whom a caller acts for in a contest. The party decides what they are shown and how far they are trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    /// A contestant, acting for themselves.
    Contestant,
    /// A runner, a juror or the admin.
    Jury,
}

/// Which of the participants' attributes a reader is shown, and may filter by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Clearance {
    /// The attributes in the contest's `public_attributes`.
    Public,
    All,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct StatedParticipant {
    pub id: String,
    pub display_name: String,
    pub role: Option<Role>,
    pub disqualified: bool,
    pub attributes: StatedAttributes,
    pub id_made_up_for: Option<String>,
    pub account: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Participant {
    pub id: ParticipantId,
    pub display_name: String,
    pub role: Role,
    pub disqualified: bool,
    pub attributes: Attributes,
    pub clock: OwnClock,
    /// Set if an import made the id up, for this contest or an earlier one. Elsewhere the same id is somebody else's.
    pub id_made_up_for: Option<ContestId>,
    pub account: Option<Username>,
}

impl Participant {
    pub fn new(stated: StatedParticipant) -> Result<Self, Invalid> {
        if stated.role == Some(Role::Jury) && stated.id.eq_ignore_ascii_case(Actor::ADMIN_NAME) {
            return Err(Invalid::new(
                "id",
                "a juror cannot have the name that the audit log gives the admin",
            ));
        }
        if stated.role == Some(Role::Runner) && stated.account.is_some() {
            return Err(Invalid::new(
                "account",
                "a runner has none; `token create` makes one for all contests",
            ));
        }
        Ok(Self {
            id: ParticipantId::parse("id", &stated.id)?,
            account: stated.account.map(|name| Username::typed("account", &name)).transpose()?,
            display_name: checked_name("display_name", stated.display_name, &stated.id)?,
            role: stated.role.unwrap_or_default(),
            disqualified: stated.disqualified,
            attributes: Attributes::new(&stated.attributes)?,
            clock: OwnClock::default(),
            id_made_up_for: stated
                .id_made_up_for
                .map(|id| ContestId::parse("id_made_up_for", &id))
                .transpose()?,
        })
    }

    pub fn to_stated(&self) -> StatedParticipant {
        StatedParticipant {
            id: self.id.to_string(),
            display_name: self.display_name.clone(),
            role: Some(self.role),
            disqualified: self.disqualified,
            attributes: self.attributes.to_stated(),
            id_made_up_for: self.id_made_up_for.as_ref().map(ToString::to_string),
            account: self.account.as_ref().map(ToString::to_string),
        }
    }

    /// The participant who replaces this one. The id, the role and the clock stay.
    pub fn updated(&self, stated: StatedParticipant) -> Result<Self, Invalid> {
        if stated.role.is_some_and(|role| role != self.role) {
            return Err(Invalid::unchangeable("role"));
        }
        let new = Self::new(StatedParticipant { id: self.id.to_string(), role: Some(self.role), ..stated })?;
        Ok(Self { clock: self.clock, id_made_up_for: self.id_made_up_for.clone(), ..new })
    }

    /// Returns this participant, updated from a line of a roster. Whatever the line leaves out is kept.
    pub fn merged_with(&self, line: StatedParticipant) -> Result<Self, Invalid> {
        let has_name = !line.display_name.trim().is_empty();
        self.updated(StatedParticipant {
            display_name: if has_name { line.display_name } else { self.display_name.clone() },
            disqualified: self.disqualified,
            account: self.account.as_ref().map(ToString::to_string),
            attributes: self.attributes.changed_by(&line.attributes)?.to_stated(),
            ..line
        })
    }

    pub fn is_contestant(&self) -> bool {
        self.role == Role::Contestant
    }

    /// Whether the participant has a row on the leaderboard, once they have a window.
    pub fn is_ranked(&self) -> bool {
        self.is_contestant() && !self.disqualified
    }
}

/// The SHA-256 of a token. The token itself is never kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub [u8; 32]);

/// Who has issued a token or a password, and so may know it.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Issuer {
    /// The person themselves, or the admin. The secret proves who its holder is in any contest.
    Judge,
    /// A juror or, of a token, a site. The secret must open no further contest.
    Delegate,
}

/// A participant, with the token that they call with.
#[derive(Clone)]
pub(crate) struct RosterEntry {
    pub participant: Arc<Participant>,
    pub token: TokenHash,
    pub issuer: Issuer,
}

impl RosterEntry {
    pub fn with_clock(&self, clock: OwnClock) -> Self {
        self.with_participant(Participant { clock, ..Participant::clone(&self.participant) })
    }

    pub fn with_participant(&self, participant: impl Into<Arc<Participant>>) -> Self {
        Self { participant: participant.into(), ..*self }
    }
}
