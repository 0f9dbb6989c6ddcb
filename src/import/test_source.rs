//! What the user has stated about a problem's tests.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::{
    Context,
    judging::JudgingChoices,
    remarks::{BadFile, Remarks},
    test_files::{TestFile, find_tests},
};
use crate::{
    contest::{Group, MarkedLines, ProblemKind, TestVisibility},
    format::ReadOptions,
};

/// Where a problem's tests are, and what the user has stated about them.
pub(crate) struct TestSource {
    /// Input files of single tests, or problem folders.
    pub paths: Vec<PathBuf>,
    /// The points that the user gave to groups. These override a package's.
    pub groups: Vec<Group>,
    pub points_per_test: Option<bool>,
    pub judging: JudgingChoices,
    pub settings: TestSettings,
}

impl TestSource {
    pub(super) fn enter(&self, context: Context) -> Result<(), BadFile> {
        self.paths.iter().try_for_each(|path| context.files.enter(path))
    }

    pub(super) fn find(&self, context: Context, remarks: &mut Remarks) -> Vec<TestFile> {
        self.paths.iter().flat_map(|path| find_tests(context.files, path, remarks)).collect()
    }
}

/// What a manifest or a command's flags state for all the tests of a problem.
pub(crate) struct TestSettings {
    pub kind: ProblemKind,
    pub is_personal: bool,
    pub options: ReadOptions,
    /// Overrides the contest's encoding.
    pub encoding: Option<&'static Encoding>,
    /// The visibility of the graded tests. If unset, the server chooses.
    pub graded_visibility: Option<TestVisibility>,
    /// The marked rows and columns of the graded tests.
    pub marked_lines: Option<MarkedLines>,
}
