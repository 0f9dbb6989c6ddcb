//! Problems, grading, scoring and standings. Pure: no I/O and no clock.

mod answer;
mod grade;
mod ids;
mod invalid;
mod participant;
mod personal;
mod problem;
mod ranking;
mod redact;
mod rejudge;
mod scoring;
mod settings;
mod standings;
mod submission;
mod test_set;
mod time;
mod traps;
mod upload;
mod verdict;

pub(crate) use answer::{Answer, Content, RunReport, Work, split_answers};
pub(crate) use grade::{Sender, check_answer, grade};
pub(crate) use ids::{
    CheckId, ContestId, ParticipantId, ParticipantSlot, ProblemId, ProblemSlot, RequestId, Revision,
    SubmissionId, TestNumber,
};
pub(crate) use invalid::{Flaw, Invalid, checked_name, checked_text};
pub(crate) use participant::{Participant, Role};
pub(crate) use personal::{Copies, Secret};
pub(crate) use problem::{Feedback, Problem, ProblemKind, ProblemSettings, RunLimits};
pub(crate) use redact::{Audience, JudgementView, SubmissionView, redact, verdict_shown};
pub(crate) use rejudge::{SkipReason, carry_over, regrade};
pub(crate) use scoring::{Attempt, Cell, Contest, Measure, Scoring, Total};
pub(crate) use settings::{Announcement, ContestSettings, Visibility};
pub(crate) use standings::{CellView, Leaderboard, ProblemStatistics, Row, RowView};
pub(crate) use submission::{Entry, RequestKey, Submission, Submitter, Timing};
pub(crate) use test_set::{Group, GroupSet, Key, Question, Test, TestSet, TestVisibility};
pub(crate) use time::{Moment, clock_text};
pub(crate) use traps::generate_tests;
pub(crate) use upload::{TestUpload, prepare_test, prepare_tests};
pub(crate) use verdict::{Evidence, Findings, Judgement, TestResult, Verdict};
