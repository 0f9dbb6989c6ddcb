//! Makes a problem from an admin's upload. Its tests are read and solved on a worker thread, before the
//! writer is asked for anything.

use std::sync::Arc;

use crate::{
    contest::{
        Group, Invalid, JuryTool, PersonalSecret, PreparedTests, Problem, ProblemSettings, StatedProblem,
        TestFiles, TestSet, TestUpload, TestVisibility, UploadSettings, check_can_be_disguised,
        prepare_tests,
    },
    judge::{Judge, Result, throttle::caller_has_gone, token::random_bytes},
    limits::{MAX_SOLVER_STEPS_PER_UPLOAD, MAX_WARNINGS_PER_REPLY},
    sudoku::Budget,
};

pub(crate) struct ProblemUpload {
    pub problem: StatedProblem,
    /// Whether each contestant is to get their own disguise of the puzzles.
    pub personal: bool,
    pub groups: Vec<Group>,
    pub tests: Vec<TestUpload>,
}

/// An upload whose settings are valid. Settings are quick to check, so they are checked before any test.
pub(super) struct CheckedUpload {
    settings: ProblemSettings,
    personal: bool,
    groups: Vec<Group>,
    tests: Vec<TestUpload>,
}

impl CheckedUpload {
    pub fn new(upload: ProblemUpload) -> std::result::Result<Self, Invalid> {
        let ProblemUpload { problem, personal, groups, tests } = upload;
        let settings = ProblemSettings::new(problem).map_err(|error| error.under("problem"))?;
        Ok(Self { settings, personal, groups, tests })
    }
}

/// Fails if a graded test is a variant, which a personal problem cannot disguise.
pub(super) fn check_none_is_a_variant(set: &TestSet) -> std::result::Result<(), Invalid> {
    set.graded().try_for_each(|test| {
        let refusal = |why| Invalid::new("tests", format!("test {}: {why}", test.number));
        check_can_be_disguised(&test.parsed).map_err(refusal)
    })
}

impl Judge {
    pub(super) async fn prepare_problem(
        &self,
        contest_id: &str,
        upload: CheckedUpload,
    ) -> Result<WithWarnings<Problem>> {
        let CheckedUpload { settings, personal, groups, tests } = upload;
        self.require_uploaded(settings.judging.tools().flat_map(JuryTool::files).collect()).await?;
        let mut secret = None;
        if personal {
            settings.check_can_be_personal().map_err(|error| error.under("problem"))?;
            secret = Some(PersonalSecret(random_bytes()?));
        }
        let takes_programs = !settings.programs.languages.is_empty();
        let default_visibility = TestVisibility::hidden_if(takes_programs);
        let upload_settings =
            UploadSettings { kind: settings.kind, is_personal: personal, default_visibility };
        let WithWarnings { value: mut tests, warnings } =
            self.prepare_revision(upload_settings, tests, groups, None).await?;
        // An answer to a deleted problem that had this id must not be taken for an answer to this problem.
        tests.revision = self.reads.last_revision(contest_id, &settings.id).await?.next();
        if personal {
            check_none_is_a_variant(&tests)?;
        }
        Ok(WithWarnings { value: Problem::new(settings, secret, Arc::new(tests)), warnings })
    }

    /// Prepares the revision after `previous`, or the first one.
    pub(super) async fn prepare_revision(
        &self,
        upload_settings: UploadSettings,
        tests: Vec<TestUpload>,
        groups: Vec<Group>,
        previous: Option<Arc<TestSet>>,
    ) -> Result<WithWarnings<TestSet>> {
        let mut budget =
            Budget::default().with_total(MAX_SOLVER_STEPS_PER_UPLOAD).cancelled_by(caller_has_gone);
        let prepare =
            move || prepare_tests(upload_settings, tests, &groups, previous.as_deref(), &mut budget);
        let PreparedTests { set, warnings } = self.pools.jury_work.run(prepare).await??;
        self.require_uploaded(set.files().flat_map(TestFiles::both).collect()).await?;
        Ok(WithWarnings { value: set, warnings: warnings.iter().map(ToString::to_string).collect() })
    }
}

/// The result of a change that succeeded, with what the admin should be told beside it.
pub(crate) struct WithWarnings<T> {
    pub value: T,
    /// Messages for people to read.
    pub warnings: Vec<String>,
}

impl<T> WithWarnings<T> {
    /// If there are too many warnings, the last one says how many are left out.
    pub(in crate::judge) fn new(value: T, mut warnings: Vec<String>) -> Self {
        if warnings.len() > MAX_WARNINGS_PER_REPLY {
            let left_out = warnings.split_off(MAX_WARNINGS_PER_REPLY - 1);
            warnings.push(format!("and {} more", left_out.len()));
        }
        Self { value, warnings }
    }
}
