//! What every page shows of a contest: its title, and the times that its clock runs by.

use serde::Serialize;

use crate::contest::{ContestSettings, Length, Moment, Window};

/// A time in milliseconds since 1970, as JavaScript takes it.
#[derive(Clone, Copy, Hash, Serialize)]
pub(super) struct UnixMillis(i64);

impl From<Moment> for UnixMillis {
    fn from(time: Moment) -> Self {
        Self(time.millis_since(Moment(0)))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Heading {
    id: String,
    title: String,
    start: UnixMillis,
    end: UnixMillis,
    /// When the freeze began, if it is on.
    frozen: Option<UnixMillis>,
    /// The length of each contestant's own window, in milliseconds.
    duration: Option<i64>,
    takes_registrations: bool,
    has_open_tests: bool,
}

impl Heading {
    pub fn new(contest: &ContestSettings, now: Moment) -> Self {
        Self {
            id: contest.id.to_string(),
            title: contest.title.clone(),
            start: contest.start.into(),
            end: contest.end.into(),
            frozen: contest.freeze.filter(|_| contest.is_frozen_at(now)).map(Into::into),
            duration: contest.duration.map(Length::millis),
            takes_registrations: contest.takes_registrations_at(now),
            has_open_tests: contest.has_open_tests_at(now),
        }
    }

    /// Narrows the times to a contestant's window, if they have one, so that their page treats it as the whole contest.
    pub fn within(self, window: Option<Window>) -> Self {
        match window {
            Some(window) => {
                Self { start: window.start.into(), end: window.end.into(), duration: None, ..self }
            }
            None => self,
        }
    }
}
