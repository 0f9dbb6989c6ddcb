//! Participants, their tokens, and who a caller is.

use prost_types::FieldMask;

use super::{OnWire, decode_enum, mask::Mask, v1};
use crate::{
    contest::{Invalid, Participant, StatedParticipant, required},
    judge::{Caller, Credential, Newcomer},
};

impl TryFrom<v1::Participant> for StatedParticipant {
    type Error = Invalid;

    fn try_from(participant: v1::Participant) -> Result<Self, Invalid> {
        Ok(Self {
            id: participant.id,
            display_name: participant.display_name,
            role: decode_enum("role", participant.role)?,
            disqualified: participant.disqualified.unwrap_or(false),
            attributes: participant.attributes,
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
            attributes: participant.attributes.to_stated(),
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

impl TryFrom<v1::Newcomer> for Newcomer {
    type Error = Invalid;

    fn try_from(v1::Newcomer { participant, token }: v1::Newcomer) -> Result<Self, Invalid> {
        let participant = StatedParticipant::try_from(required("participant", participant)?);
        Ok(Self { participant: participant.map_err(|error| error.under("participant"))?, token })
    }
}

/// `shown` is the caller's own participant, as far as they may read it.
pub(crate) fn write_identity(caller: &Caller, shown: Option<Participant>) -> v1::WhoAmIResponse {
    match caller {
        Caller::Anonymous(_) => v1::WhoAmIResponse::default(),
        Caller::Admin => v1::WhoAmIResponse { role: v1::Role::Admin.into(), ..Default::default() },
        Caller::Participant(caller) => v1::WhoAmIResponse {
            role: caller.participant.role.number(),
            contest_id: caller.contest.to_string(),
            participant: shown.as_ref().map(Into::into),
        },
    }
}
