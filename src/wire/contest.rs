use super::{OnWire, decode_enum, optional_moment, required_moment, v1};
use crate::contest::{
    Announcement, ContestId, ContestSettings, Invalid, Participant, ParticipantId, checked_name,
};

impl TryFrom<v1::Contest> for ContestSettings {
    type Error = Invalid;

    fn try_from(contest: v1::Contest) -> Result<Self, Invalid> {
        let contest = Self {
            id: ContestId::parse("id", &contest.id)?,
            title: checked_name("title", contest.title, &contest.id)?,
            start: required_moment("start_time", contest.start_time)?,
            end: required_moment("end_time", contest.end_time)?,
            freeze: optional_moment("freeze_time", contest.freeze_time)?,
            scoring: decode_enum("scoring", contest.scoring)?.unwrap_or_default(),
            penalty_minutes: contest.penalty_minutes.unwrap_or(Self::DEFAULT_PENALTY_MINUTES),
            visibility: decode_enum("visibility", contest.visibility)?.unwrap_or_default(),
            unfrozen: contest.unfrozen,
        };
        contest.checked()
    }
}

impl From<&ContestSettings> for v1::Contest {
    fn from(contest: &ContestSettings) -> Self {
        Self {
            id: contest.id.to_string(),
            title: contest.title.clone(),
            start_time: Some(contest.start.into()),
            end_time: Some(contest.end.into()),
            freeze_time: contest.freeze.map(Into::into),
            scoring: contest.scoring.number(),
            penalty_minutes: Some(contest.penalty_minutes),
            visibility: contest.visibility.number(),
            unfrozen: contest.unfrozen,
        }
    }
}

impl TryFrom<v1::Participant> for Participant {
    type Error = Invalid;

    fn try_from(participant: v1::Participant) -> Result<Self, Invalid> {
        Ok(Self {
            id: ParticipantId::parse("id", &participant.id)?,
            display_name: checked_name("display_name", participant.display_name, &participant.id)?,
            role: decode_enum("role", participant.role)?.unwrap_or_default(),
            disqualified: participant.disqualified.unwrap_or(false),
        })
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

impl From<Announcement> for v1::Announcement {
    fn from(Announcement { number, time, text }: Announcement) -> Self {
        Self { number, create_time: Some(time.into()), text }
    }
}
