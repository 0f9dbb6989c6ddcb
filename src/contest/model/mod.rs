//! What a contest is made of.
//!
//! A type named `Stated...` holds what an admin asked for, unchecked. The constructor that takes it fills
//! in the defaults and refuses what breaks a rule.

mod announcement;
mod check;
mod contest;
mod correction;
mod edit;
mod grouping;
mod ids;
mod invalid;
mod judgement;
mod participant;
mod problem;
mod problem_kind;
mod settings;
mod submission;
mod test_set;
mod time;
mod work;

pub(crate) use self::{
    announcement::Announcement,
    check::{Check, CheckInput, Checker},
    contest::Contest,
    correction::{Correction, Corrections},
    edit::{Action, AuditEntry, Change, Edit, EditCounts, NoticedBy},
    grouping::{Grouping, GroupingId, Groupings},
    ids::{
        CheckId, ContestId, ParticipantId, ParticipantSlot, ProblemId, ProblemSlot, RequestId, Revision,
        SubmissionId, TestNumber,
    },
    invalid::{Flaw, Invalid, check_read_options, checked_text, convert_each, required},
    judgement::{Evidence, Findings, Judgement, Outcome, Ruling, TestResult, Verdict},
    participant::{Participant, Party, Role, RosterEntry, StatedParticipant, TokenHash},
    problem::{Feedback, PersonalSecret, Problem, ProblemSettings, RunLimits, StatedProblem},
    problem_kind::ProblemKind,
    settings::{ContestSettings, ContestTimes, Scoring, StatedContest, Visibility},
    submission::{
        KeyedRequestId, RequestKey, Submission, SubmissionOrder, SubmissionSummary, Submitter, Timing,
    },
    test_set::{AnswerKey, Group, GroupSet, Question, Test, TestSet, TestVisibility},
    time::{Moment, clock_text},
    work::{Answer, Content, RunReport, Work},
};
