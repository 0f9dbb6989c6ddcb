//! What a contest is made of.
//!
//! A type named `Stated...` holds what an admin asked for, unchecked. The constructor that takes it fills
//! in the defaults and refuses what breaks a rule.

mod announcement;
mod attachment;
mod attributes;
mod audit;
mod check;
mod clarification;
mod contest;
mod correction;
mod edit;
pub(crate) mod grade;
mod grouping;
mod ids;
mod invalid;
mod judgement;
mod name_search;
mod participant;
mod previewed_runs;
mod problem;
mod problem_kind;
mod program;
mod settings;
mod submission;
mod test_set;
mod time;
mod work;

pub(crate) use self::{
    announcement::Announcement,
    attachment::{Attachment, StatedAttachment},
    attributes::{Attribute, AttributeFilter, AttributeName, Attributes, StatedAttributes},
    audit::{Actor, AuditEntry, AuditQuery},
    check::{Check, CheckInput, CheckQuery, Checker, ReadInput},
    clarification::{Audience, Clarification, ClarificationId, JuryAnswer},
    contest::Contest,
    correction::{Correction, Corrections},
    edit::{Action, Change, Edit, EditCounts, NoticedBy},
    grade::{Grade, GradeItem, GradeVerdict, GradedItem, OpenCells, Pick, Reason},
    grouping::{Grouping, GroupingId, Groupings},
    ids::{
        CheckId, ContestId, LanguageId, ParticipantId, ParticipantSlot, ProblemId, ProblemSlot, RequestId,
        Revision, RunnerName, SubmissionId, TestNumber,
    },
    invalid::{Flaw, Invalid, check_read_options, checked_text, convert_each, required},
    judgement::{Evidence, Findings, Judgement, Outcome, Ruling, TestResult, Verdict},
    name_search::NameSearch,
    participant::{Clearance, Participant, Party, Role, RosterEntry, StatedParticipant, TokenHash},
    previewed_runs::{PreviewedRuns, Rerun},
    problem::{
        Feedback, PersonalSecret, Problem, ProblemSettings, RunLimits, StatedProblem, StatementFormat,
        Wording,
    },
    problem_kind::ProblemKind,
    program::{
        Harness, Program, ProgramSettings, RunEnding, RunRecord, StatedHarness, TestRun, Usage,
        parse_languages,
    },
    settings::{ContestSettings, ContestTimes, Scoring, StatedContest, Visibility},
    submission::{
        KeyedRequestId, RequestKey, Submission, SubmissionOrder, SubmissionSummary, Submitter, Timing,
        WorkKind,
    },
    test_set::{AnswerKey, Group, GroupSet, Question, Test, TestSet, TestVisibility},
    time::{Moment, clock_text},
    work::{Answer, Content, RunReport, Work},
};
