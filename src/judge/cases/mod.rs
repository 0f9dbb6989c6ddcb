//! The use cases, in a folder for each subject. Each file adds its methods to [`Judge`](super::Judge).
//!
//! A use case checks the caller's permission before it touches anything. A read is served from the state or
//! the store, and a change goes to the writer.

mod accounts;
mod checkers;
mod corrections;
mod messages;
mod operations;
mod people;
mod results;
mod runners;
mod setup;
mod submitting;

pub(super) use self::{accounts::sessions::SignInLinks, results::series::SeriesCache};
pub(crate) use self::{
    accounts::{
        passwords::PasswordChange,
        read::{AccountView, EntryView, WhichAccount},
        sessions::{LinkUse, SignInLink, SignedIn},
    },
    checkers::Recording,
    corrections::{
        rejudge::{Effect, RejudgeRequest, Rejudged},
        report::{RankChange, RejudgeReport, SkipReason, Skipped, Total, TotalChange, VerdictChange},
        scope::RejudgeScope,
    },
    messages::{
        clarifications::{ClarificationFilter, ClarificationView},
        questions::NewAnswer,
    },
    operations::BackupChunk,
    people::{
        import_participants::Newcomer,
        match_accounts::{AccountMatch, Matching},
        participants::Credential,
        read_roster::{RosterReading, RosterRequest, RosterSource},
        register::{Applicant, Registered},
        slips::SlipRequest,
        windows::{AllExtended, Extended},
    },
    results::{
        copies::CopiedAnswer,
        events::Event,
        export::{ExportChunk, ExportFormat, ExportRequest},
        leaderboard::{LeaderHistory, LeaderboardPage, LeaderboardView},
        practice::PracticeSolves,
        series::{Series, SeriesPage, SeriesQuery, WhichSeries},
        similar_programs::{SimilarProgram, SimilarPrograms},
        submissions::SubmissionFilter,
        watch::{LeaderboardUpdate, Sight, Watcher},
    },
    runners::{
        claim_job::{JobOrder, QueueState, TestContent, TestInput},
        report_job::JobReport,
    },
    setup::{
        contests::BonusEnds,
        generate::TestRecipe,
        housekeeping::Deletion,
        imports::{ContestImport, ContestSource, JurySource, WithJuryPrograms},
        problems::{Replaced, Withdrawal},
        read_problems::{Booklet, ProblemView, TestPage, TestView, WhichTests},
        readiness::{Obstacle, ObstacleKind, Readiness},
        upload::{ProblemUpload, WithWarnings},
        uploaded_zip::UploadedZip,
    },
    submitting::submit::SubmitRequest,
};
