//! Reading results: submissions, leaderboards, series, exports and the jury's reports.

pub(super) mod copies;
pub(super) mod events;
pub(super) mod export;
pub(super) mod leaderboard;
pub(super) mod overview;
mod seasons;
pub(super) mod series;
pub(super) mod submissions;
pub(super) mod test_statistics;
pub(super) mod watch;
