//! Participants, their tokens, and who a caller is.

use prost_types::FieldMask;

use super::{OnWire, decode_enum, mask::Mask, v1};
use crate::{
    contest::{Invalid, Participant, StatedParticipant},
    judge::{Caller, Credential},
};

impl TryFrom<v1::Participant> for StatedParticipant {
    type Error = Invalid;

    fn try_from(participant: v1::Participant) -> Result<Self, Invalid> {
        Ok(Self {
            id: participant.id,
            display_name: participant.display_name,
            role: decode_enum("role", participant.role)?,
            disqualified: participant.disqualified.unwrap_or(false),
        })
    }
}

impl TryFrom<v1::Participant> for Participant {
    type Error = Invalid;

    fn try_from(participant: v1::Participant) -> Result<Self, Invalid> {
        Self::new(participant.try_into()?)
    }
}

impl From<&Participant> for v1::Participant {
    fn from(participant: &Participant) -> Self {
        Self {
            id: participant.id.to_string(),
            display_name: participant.display_name.clone(),
            role: participant.role.number(),
            disqualified: Some(participant.disqualified),
        }
    }
}

/// The `current` participant, with the fields of `update` that `mask` names.
pub(crate) fn restate_participant(
    current: &Participant,
    update: v1::Participant,
    mask: Option<FieldMask>,
) -> Result<StatedParticipant, Invalid> {
    v1::Participant::from(current).updated(update, mask)?.try_into()
}

impl From<Credential> for v1::Credential {
    fn from(Credential { participant, token }: Credential) -> Self {
        Self { participant_id: participant.to_string(), token: token.reveal() }
    }
}

impl From<Caller> for v1::WhoAmIResponse {
    fn from(caller: Caller) -> Self {
        match caller {
            Caller::Anonymous(_) => Self::default(),
            Caller::Admin => Self { role: v1::Role::Admin.into(), ..Self::default() },
            Caller::Participant(caller) => Self {
                role: caller.participant.role.number(),
                contest_id: caller.contest.to_string(),
                participant: Some(caller.participant.as_ref().into()),
            },
        }
    }
}
