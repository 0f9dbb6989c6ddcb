//! Participants, their tokens, and who a caller is.

use prost_types::FieldMask;

use super::{OnWire, decode_enum, given, mask::Mask, optional_moment, v1};
use crate::{
    contest::{ContestSettings, Invalid, Length, OwnClock, Participant, StatedParticipant, required},
    judge::{Applicant, Caller, Credential, Extended, Newcomer, Registered, WithWarnings},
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
            id_made_up_for: given(participant.id_made_up_for),
            account: given(participant.account),
        })
    }
}

impl From<StatedParticipant> for v1::Participant {
    fn from(stated: StatedParticipant) -> Self {
        Self {
            id: stated.id,
            display_name: stated.display_name,
            role: stated.role.map_or(0, OnWire::number),
            disqualified: stated.disqualified.then_some(true),
            attributes: stated.attributes,
            id_made_up_for: stated.id_made_up_for.unwrap_or_default(),
            account: stated.account.unwrap_or_default(),
            ..Self::default()
        }
    }
}

/// For clients. It keeps the clock, which a server reports and no request can state.
impl TryFrom<v1::Participant> for Participant {
    type Error = Invalid;

    fn try_from(participant: v1::Participant) -> Result<Self, Invalid> {
        let clock = OwnClock {
            start: optional_moment("start_time", participant.start_time)?,
            bonus_end: None,
            extension: participant.extension.unwrap_or_default().into(),
        };
        Ok(Self { clock, ..Self::new(participant.try_into()?)? })
    }
}

impl From<&Participant> for v1::Participant {
    fn from(participant: &Participant) -> Self {
        let OwnClock { start, extension, .. } = participant.clock;
        Self {
            id: participant.id.to_string(),
            display_name: participant.display_name.clone(),
            role: participant.role.number(),
            disqualified: Some(participant.disqualified),
            attributes: participant.attributes.to_stated(),
            start_time: start.map(Into::into),
            end_time: None,
            account: participant.account.as_deref().unwrap_or_default().to_owned(),
            extension: (extension != Length::default()).then(|| extension.into()),
            id_made_up_for: participant.id_made_up_for.as_deref().unwrap_or_default().to_owned(),
        }
    }
}

pub(crate) fn write_participant_in(contest: &ContestSettings, participant: &Participant) -> v1::Participant {
    let own_window = contest.duration.and(contest.window_of(participant));
    v1::Participant { end_time: own_window.map(|window| window.end.into()), ..participant.into() }
}

/// The `current` participant, with the fields of `update` that `mask` names.
pub(crate) fn restate_participant(
    current: &Participant,
    update: v1::Participant,
    mask: Option<FieldMask>,
) -> Result<StatedParticipant, Invalid> {
    v1::Participant::from(current).updated(update, mask)?.try_into()
}

impl From<WithWarnings<Extended>> for v1::ExtendWindowResponse {
    fn from(WithWarnings { value, warnings }: WithWarnings<Extended>) -> Self {
        Self {
            participant: Some(value.contestant.as_ref().into()),
            window: value.window.map(Into::into),
            warnings,
        }
    }
}

impl From<v1::RegisterRequest> for Applicant {
    fn from(request: v1::RegisterRequest) -> Self {
        Self {
            display_name: request.display_name,
            attributes: request.attributes,
            code: request.code,
            token: given(request.token),
            earlier_token: given(request.earlier_token),
            username: given(request.username),
            password: given(request.password),
        }
    }
}

impl From<Registered> for v1::RegisterResponse {
    fn from(Registered { participant, token }: Registered) -> Self {
        Self {
            participant_id: participant.id.to_string(),
            token: token.reveal(),
            username: participant.account.as_deref().unwrap_or_default().to_owned(),
        }
    }
}

impl From<Credential> for v1::Credential {
    fn from(Credential { participant, token }: Credential) -> Self {
        Self { participant_id: participant.to_string(), token: token.reveal() }
    }
}

impl TryFrom<v1::Newcomer> for Newcomer {
    type Error = Invalid;

    fn try_from(
        v1::Newcomer { participant, token, password, replaces_password }: v1::Newcomer,
    ) -> Result<Self, Invalid> {
        let participant = StatedParticipant::try_from(required("participant", participant)?);
        Ok(Self {
            participant: participant.map_err(|error| error.under("participant"))?,
            token,
            password: given(password),
            replaces_password,
        })
    }
}

/// `shown` is the caller's own participant, as far as they may read it.
pub(crate) fn write_identity(caller: &Caller, shown: Option<Participant>) -> v1::WhoAmIResponse {
    match caller {
        Caller::Anonymous(_) | Caller::Spectator => v1::WhoAmIResponse::default(),
        Caller::Admin => v1::WhoAmIResponse { role: v1::Role::Admin.into(), ..Default::default() },
        Caller::Participant(caller) => v1::WhoAmIResponse {
            role: caller.participant.role.number(),
            contest_id: caller.contest.to_string(),
            participant: shown.as_ref().map(Into::into),
            ..Default::default()
        },
        Caller::Account(caller) => {
            v1::WhoAmIResponse { username: caller.username.to_string(), ..Default::default() }
        }
        Caller::Named(token) => v1::WhoAmIResponse {
            role: token.role.number(),
            token_name: token.name.to_string(),
            ..Default::default()
        },
    }
}
