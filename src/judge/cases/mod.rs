//! The use cases. Each file adds its methods to [`Judge`](super::Judge).
//!
//! A use case checks the caller's permission before it touches anything. A read is served from the state or
//! the store, and a change goes to the writer.
//!
//! `editing`, `corrections`, `report`, `reruns`, `roster_edit` and `stored_work` hold steps that several share.

mod announcements;
mod booklet;
mod checkers;
mod claim_job;
mod clarifications;
mod contests;
mod copies;
mod corrections;
mod editing;
mod export;
mod housekeeping;
mod import_participants;
mod leaderboard;
mod operations;
mod override_verdict;
mod overview;
mod participants;
mod problems;
mod progress;
mod questions;
mod queue_state;
mod read_answer;
mod read_participants;
mod read_problems;
mod recorded_checks;
mod register;
mod rejudge;
mod report;
mod report_job;
mod reruns;
mod roster_edit;
mod series;
mod stored_work;
mod submissions;
mod submit;
mod test_statistics;
mod try_program;
mod upload;
mod warnings;
mod watch;
mod windows;

pub(super) use self::series::SeriesCache;
pub(crate) use self::{
    booklet::Booklet,
    checkers::Recording,
    claim_job::{JobOrder, TestInput},
    clarifications::{ClarificationFilter, ClarificationView},
    copies::CopiedAnswer,
    corrections::Effect,
    export::{ExportChunk, ExportFormat, ExportRequest},
    housekeeping::Deletion,
    import_participants::Newcomer,
    leaderboard::{LeaderHistory, LeaderboardPage, LeaderboardView},
    operations::BackupChunk,
    participants::Credential,
    queue_state::QueueState,
    read_problems::{ProblemView, TestPage, TestView},
    register::Applicant,
    report::{RankChange, RejudgeReport, Skipped, Total, TotalChange, VerdictChange},
    report_job::JobReport,
    series::{Series, SeriesPage, SeriesQuery},
    submissions::SubmissionFilter,
    submit::SubmitRequest,
    upload::ProblemUpload,
    warnings::WithWarnings,
    watch::{LeaderboardUpdate, Sight, Watcher},
    windows::Extended,
};
