//! A start on a copy of the database.

use super::Moment;

/// Whatever the earlier server stored between the two times is lost.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Restore {
    /// The time of the last thing that the copy held.
    pub copy_time: Moment,
    pub time: Moment,
}

impl Restore {
    /// Allows for a clock that is behind the lost server's.
    const SPARE_IDS: i64 = 1_000_000;

    /// How many ids the earlier server may have given since the copy. No server gives one a microsecond. So this also
    /// passes the ids of a server that was restored from the same copy before.
    pub fn ids_to_skip(self) -> i64 {
        self.time.0 - self.copy_time.0 + Self::SPARE_IDS
    }
}
