//! The use cases. Each file adds its methods to [`Judge`](super::Judge).
//!
//! A use case checks the caller's permission before it touches anything. A read is served from the state or
//! the store, and a change goes to the writer.
//!
//! `editing`, `corrections`, `report` and `stored_work` hold steps that several share.

mod announcements;
mod checkers;
mod contests;
mod copies;
mod corrections;
mod editing;
mod leaderboard;
mod operations;
mod override_verdict;
mod participants;
mod problems;
mod read_problems;
mod recorded_checks;
mod rejudge;
mod report;
mod stored_work;
mod submissions;
mod submit;
mod upload;
mod warnings;
mod watch;

pub(crate) use self::{
    checkers::Recording,
    copies::CopiedAnswer,
    corrections::Effect,
    leaderboard::{LeaderHistory, LeaderboardPage, LeaderboardView},
    operations::BackupChunk,
    participants::Credential,
    read_problems::{ProblemView, TestPage, TestView},
    report::{RankChange, RejudgeReport, Skipped, VerdictChange},
    submissions::SubmissionFilter,
    submit::SubmitRequest,
    upload::ProblemUpload,
    warnings::WithWarnings,
    watch::LeaderboardUpdate,
};
