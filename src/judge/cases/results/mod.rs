//! Reading results: submissions, leaderboards, series, exports and the jury's reports.

pub(super) mod copies;
pub(super) mod events;
pub(super) mod export;
mod folder;
pub(super) mod leaderboard;
pub(super) mod overview;
pub(super) mod practice;
mod seasons;
pub(super) mod series;
pub(super) mod similar_programs;
pub(super) mod submissions;
pub(super) mod test_statistics;
pub(super) mod watch;
