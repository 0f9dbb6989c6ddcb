//! What a contest is made of.
//!
//! A type named `Stated...` holds what an admin asked for, unchecked. The constructor that takes it fills
//! in the defaults and refuses what breaks a rule.

mod account;
mod actor;
mod announcement;
mod attachment;
mod attributes;
mod audit;
mod changed_verdicts;
mod check;
mod clarification;
mod contest;
mod difference;
mod edit;
mod facts;
pub(crate) mod grade;
mod group_parts;
mod grouping;
mod ids;
mod invalid;
mod judgement;
mod judging;
mod known_people;
mod languages;
mod look_alikes;
mod marked_lines;
mod name_search;
mod named_token;
mod own_clock;
mod participant;
mod person;
mod problem;
mod problem_kind;
mod program;
mod reader_language;
mod registration;
mod rejudge;
mod request_digest;
mod restore;
mod season;
mod server_change;
mod settings;
mod stored_file;
mod submission;
mod test_changes;
mod test_set;
mod time;
mod window;
mod word;
mod work;

pub(crate) use self::{
    account::{Account, AccountOrigin, PasswordHash, Session, SessionKind, StatedAccount, UsernameMaker},
    actor::Actor,
    announcement::{Announcement, Delivery},
    attachment::{Attachment, StatedAttachment},
    attributes::{
        Attribute, AttributeFilter, AttributeName, Attributes, Condition, StatedAttributes, StatedFilter,
    },
    audit::{AuditEntry, AuditQuery},
    changed_verdicts::ChangedVerdicts,
    check::{Check, CheckInput, CheckQuery, Checker, ReadInput},
    clarification::{Audience, Clarification, ClarificationId, JuryAnswer},
    contest::Contest,
    difference::{Passage, TextDifference},
    edit::{Action, Change, Correction, Corrections, Edit, EditCounts, NoticedBy, ServerEdit, StagingId},
    facts::{Fact, FactName, FactValue, changed_facts, contest_facts, problem_facts},
    grade::{Grade, GradeItem, GradeVerdict, GradedItem, OpenCells, Pick, Reason},
    group_parts::GroupParts,
    grouping::{Earned, Grouping, GroupingId, Groupings},
    ids::{
        CheckId, ContestId, LanguageId, ParticipantId, ParticipantSlot, ProblemId, ProblemSlot, RequestId,
        Revision, RunnerName, SeasonId, SubmissionId, TestNumber, TokenName, Username,
    },
    invalid::{Flaw, Invalid, check_read_options, checked_text, convert_each, required},
    judgement::{Evidence, Findings, Judgement, Outcome, Ruling, TestResult, Verdict},
    judging::{Comparison, Judging, JuryTool, Tolerance, Tolerances, ToolProtocol},
    known_people::{KnownPerson, Recognition, in_one_spelling, recognise},
    languages::{
        BUILT_IN_LANGUAGES, built_in_language_names, find_built_in_language, usual_extension,
        usual_language_name,
    },
    look_alikes::{LookAlikes, find_look_alikes, look_of},
    marked_lines::MarkedLines,
    name_search::NameSearch,
    named_token::{NamedToken, ServerRole},
    own_clock::OwnClock,
    participant::{Clearance, Issuer, Participant, Party, Role, RosterEntry, StatedParticipant, TokenHash},
    person::{
        NameAndEmail, NameKey, addresses_differ, details_differ, has_time_of_day, is_email_address,
        personal_details,
    },
    problem::{
        Feedback, PersonalSecret, Problem, ProblemSettings, RunLimits, StatedProblem, StatementFormat,
        Wording,
    },
    problem_kind::ProblemKind,
    program::{
        Harness, Mismatch, OutputCheck, Program, ProgramSettings, RunEnding, RunRecord, StatedHarness,
        TestRun, TestScore, Usage, parse_languages,
    },
    reader_language::ReaderLanguage,
    registration::{Registration, StatedRegistration},
    rejudge::{CountedPuzzles, Preview, PreviewId, PreviewKey, RejudgeChoices, RerunState, Unanswered},
    request_digest::RequestDigest,
    restore::Restore,
    season::{Season, SeriesRules},
    server_change::ServerChange,
    settings::{
        ContestSettings, ContestTimes, GradingSettings, Scoring, StatedContest, Visibility, parse_encoding,
    },
    stored_file::{ChunkDigest, StoredFile, TestFiles},
    submission::{
        KeyedRequestId, PendingProgram, RequestKey, RunKind, Submission, SubmissionOrder, SubmissionSummary,
        Submitter, Timing, WorkKind,
    },
    test_changes::{CorrectedTest, TestChanges},
    test_set::{
        Aggregation, EarlierForm, ExpectedAnswer, Group, GroupRule, GroupSet, ParsedInput, Test, TestNames,
        TestSet, TestVisibility, TestWorth, UnknownRules,
    },
    time::{Length, Moment, clock_text},
    window::Window,
    word::Word,
    work::{Answer, Content, CutAnswer, RunReport, Work},
};
