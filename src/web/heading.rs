//! What every page shows of a contest: its title, and the times that its clock runs by.

use serde::Serialize;

use crate::contest::{ContestSettings, Moment};

/// A time as a script takes it.
#[derive(Clone, Copy, Hash, Serialize)]
pub(super) struct UnixMillis(i64);

impl From<Moment> for UnixMillis {
    fn from(time: Moment) -> Self {
        Self(time.millis_since(Moment(0)))
    }
}

#[derive(Serialize)]
pub(super) struct Heading<'a> {
    id: &'a str,
    title: &'a str,
    start: UnixMillis,
    end: UnixMillis,
    /// When the freeze began, if it is on.
    frozen: Option<UnixMillis>,
}

impl<'a> Heading<'a> {
    pub fn new(contest: &'a ContestSettings, now: Moment) -> Self {
        Self {
            id: &contest.id,
            title: &contest.title,
            start: contest.start.into(),
            end: contest.end.into(),
            frozen: contest.freeze.filter(|_| contest.is_frozen_at(now)).map(Into::into),
        }
    }
}
