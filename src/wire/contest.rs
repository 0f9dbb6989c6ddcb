//! A contest's settings and announcements.

use prost_types::FieldMask;

use super::{OnWire, decode_enum, mask::Mask, optional_moment, required_moment, v1};
use crate::contest::{
    Announcement, ContestSettings, ContestTimes, Invalid, StatedContest, StatedRegistration, Window,
};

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
            duration: contest.duration.map(Into::into),
            bonus_per_minute: contest.bonus_per_minute,
            hide_sudokupad_links: contest.hide_sudokupad_links,
            open_tests_after_end: contest.open_tests_after_end,
            encoding: contest.encoding,
            rules: contest.rules,
            registration: StatedRegistration {
                is_open: contest.registration_open,
                code: contest.registration_code,
                attributes: contest.registration_attributes,
                limit: contest.registration_limit,
                limit_per_address: contest.registration_limit_per_address,
            },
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

/// Leaves out the registration code.
impl From<&ContestSettings> for v1::Contest {
    fn from(settings: &ContestSettings) -> Self {
        let registration = &settings.registration;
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
            promised_end_time: settings.promised_end.map(Into::into),
            duration: settings.duration.map(Into::into),
            bonus_per_minute: settings.bonus_per_minute,
            hide_sudokupad_links: settings.hide_sudokupad_links,
            open_tests_after_end: settings.open_tests_after_end,
            encoding: settings.encoding_name().to_owned(),
            rules: settings.rules.clone(),
            registration_open: registration.is_open,
            registration_code: String::new(),
            registration_needs_code: registration.needs_code(),
            registration_attributes: registration.attributes.iter().map(ToString::to_string).collect(),
            registration_limit: Some(registration.limit),
            registration_limit_per_address: Some(registration.limit_per_address),
        }
    }
}

/// The `current` settings, with the fields of `update` that `mask` names.
pub(crate) fn restate_contest(
    current: &ContestSettings,
    update: v1::Contest,
    mask: Option<FieldMask>,
) -> Result<StatedContest, Invalid> {
    let registration_code = current.registration.code.clone();
    v1::Contest { registration_code, ..current.into() }.updated(update, mask)?.try_into()
}

impl From<Window> for v1::Window {
    fn from(window: Window) -> Self {
        Self {
            start_time: Some(window.start.into()),
            end_time: Some(window.end.into()),
            bonus_end_time: Some(window.bonus_end.into()),
        }
    }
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
    fn from(Announcement { number, time, text, .. }: Announcement) -> Self {
        Self { number, create_time: Some(time.into()), text }
    }
}
