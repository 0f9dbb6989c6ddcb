//! The arguments that name the tests to upload, for `problem create` and `problem replace-tests`.

use std::path::PathBuf;

use crate::{
    cli::{
        folder::{ContestEncoding, Package, Remarks, TestChecker, TestFile, find_tests, is_package},
        terminal::{read_flags::ReadFlags, words::TestVisibility},
    },
    contest::{MarkedLines, ProblemKind},
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct TestFlags {
    /// Test inputs, a file each, problem folders with data/sample and data/secret, or a Kattis package
    #[arg(required = true, value_name = "TESTS")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    visibility: VisibilityFlags,
    /// A group's points under ioi scoring; repeat it for each folder in data/secret
    #[arg(long = "group", value_name = "NAME=POINTS", value_parser = parse_group)]
    pub groups: Vec<v1::Group>,
    /// The rows and columns whose values are an answer too, such as R3,C7; none takes them away
    #[arg(long, value_name = "LINES")]
    pub answer_key: Option<MarkedLines>,
    #[command(flatten)]
    pub read_flags: ReadFlags,
}

#[derive(clap::Args)]
pub(super) struct VisibilityFlags {
    /// Let only runners and admins read and answer the graded tests; the default with --languages, and when replacing hidden ones
    #[arg(long)]
    hidden: bool,
    /// Let contestants read the graded tests' inputs; the default otherwise
    #[arg(long, conflicts_with = "hidden")]
    open: bool,
}

impl VisibilityFlags {
    pub fn stated(&self) -> Option<TestVisibility> {
        if self.hidden {
            Some(TestVisibility::Hidden)
        } else if self.open {
            Some(TestVisibility::Open)
        } else {
            None
        }
    }
}

impl TestFlags {
    pub fn find(&self, remarks: &mut Remarks) -> Vec<TestFile> {
        self.paths.iter().flat_map(|path| find_tests(path, remarks)).collect()
    }

    /// A lone path may be a problem's folder, which holds its statement and settings as well as its tests.
    pub fn package(&self, encoding: ContestEncoding, remarks: &mut Remarks) -> Option<Package> {
        if let [only_path] = &self.paths[..] {
            return only_path.is_dir().then(|| Package::read(only_path, encoding, remarks));
        }
        for path in self.paths.iter().filter(|path| is_package(path)) {
            remarks.warn(path, "only its tests are read, since it is not the only path");
        }
        None
    }

    pub fn checker(&self, kind: ProblemKind) -> TestChecker {
        let marked_lines = self.answer_key.clone().unwrap_or_default();
        TestChecker { kind, graded_visibility: self.visibility.stated(), is_personal: false, marked_lines }
    }
}

/// Reads a group and its points, such as `small=30`.
fn parse_group(text: &str) -> Result<v1::Group, &'static str> {
    let (name, points) = text.rsplit_once('=').ok_or("write a group as NAME=POINTS")?;
    let points = points.parse().map_err(|_| "a group's points are a whole number")?;
    Ok(v1::Group { name: name.to_owned(), points: Some(points) })
}
