//! A contest's settings and announcements.

use prost_types::FieldMask;

use super::{OnWire, decode_enum, mask::Mask, optional_moment, required_moment, v1};
use crate::contest::{Announcement, ContestSettings, ContestTimes, Invalid, StatedContest};

impl TryFrom<v1::Contest> for StatedContest {
    type Error = Invalid;

    fn try_from(contest: v1::Contest) -> Result<Self, Invalid> {
        Ok(Self {
            id: contest.id,
            title: contest.title,
            start: optional_moment("start_time", contest.start_time)?,
            end: optional_moment("end_time", contest.end_time)?,
            freeze: optional_moment("freeze_time", contest.freeze_time)?,
            scoring: decode_enum("scoring", contest.scoring)?,
            penalty_minutes: contest.penalty_minutes,
            visibility: decode_enum("visibility", contest.visibility)?,
            public_attributes: contest.public_attributes,
        })
    }
}

/// For clients. It keeps `unfrozen`, which a server reports and no request can state.
impl TryFrom<v1::Contest> for ContestSettings {
    type Error = Invalid;

    fn try_from(contest: v1::Contest) -> Result<Self, Invalid> {
        let unfrozen = contest.unfrozen;
        Ok(Self { unfrozen, ..Self::new(contest.try_into()?)? })
    }
}

impl From<&ContestSettings> for v1::Contest {
    fn from(settings: &ContestSettings) -> Self {
        Self {
            id: settings.id.to_string(),
            title: settings.title.clone(),
            start_time: Some(settings.start.into()),
            end_time: Some(settings.end.into()),
            freeze_time: settings.freeze.map(Into::into),
            scoring: settings.scoring.number(),
            penalty_minutes: Some(settings.penalty_minutes),
            visibility: settings.visibility.number(),
            public_attributes: settings.public_attributes.iter().map(ToString::to_string).collect(),
            unfrozen: settings.unfrozen,
        }
    }
}

/// The `current` settings, with the fields of `update` that `mask` names.
pub(crate) fn restate_contest(
    current: &ContestSettings,
    update: v1::Contest,
    mask: Option<FieldMask>,
) -> Result<StatedContest, Invalid> {
    v1::Contest::from(current).updated(update, mask)?.try_into()
}

impl TryFrom<v1::ContestTimes> for ContestTimes {
    type Error = Invalid;

    fn try_from(times: v1::ContestTimes) -> Result<Self, Invalid> {
        Ok(Self {
            start: required_moment("expected_times.start_time", times.start_time)?,
            end: required_moment("expected_times.end_time", times.end_time)?,
            freeze: optional_moment("expected_times.freeze_time", times.freeze_time)?,
        })
    }
}

impl From<Announcement> for v1::Announcement {
    fn from(Announcement { number, time, text }: Announcement) -> Self {
        Self { number, create_time: Some(time.into()), text }
    }
}
