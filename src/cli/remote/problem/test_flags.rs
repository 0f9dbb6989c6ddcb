//! The arguments that name the tests to upload, for `problem create` and `problem replace-tests`.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    cli::{
        folder::TestReader,
        terminal::{failure::fail_on_faults, read_flags::ReadFlags, words::TestVisibility},
    },
    contest::ProblemKind,
    wire::v1,
};

#[derive(clap::Args)]
pub(super) struct TestFlags {
    /// Test inputs, a file each, or problem folders with data/sample and data/secret
    #[arg(required = true, value_name = "TESTS")]
    pub paths: Vec<PathBuf>,
    /// Let only runners and admins read and answer the graded tests; the default when replacing hidden ones
    #[arg(long)]
    hidden: bool,
    /// Let contestants read the graded tests' inputs; the default otherwise
    #[arg(long, conflicts_with = "hidden")]
    open: bool,
    /// A group's points under ioi scoring; repeat it for each folder in data/secret
    #[arg(long = "group", value_name = "NAME=POINTS", value_parser = parse_group)]
    pub groups: Vec<v1::Group>,
    #[command(flatten)]
    read_flags: ReadFlags,
}

impl TestFlags {
    pub fn read(&self, kind: ProblemKind) -> Result<Vec<v1::Test>> {
        let reader =
            TestReader { kind, graded_visibility: self.graded_visibility(), read_flags: &self.read_flags };
        let mut tests = Vec::new();
        let mut faults = Vec::new();
        for path in &self.paths {
            tests.extend(reader.read(path, &mut faults));
        }
        fail_on_faults("the tests", &faults)?;
        Ok(tests)
    }

    fn graded_visibility(&self) -> Option<TestVisibility> {
        if self.hidden {
            Some(TestVisibility::Hidden)
        } else if self.open {
            Some(TestVisibility::Open)
        } else {
            None
        }
    }
}

/// Reads a group and its points, such as `small=30`.
fn parse_group(text: &str) -> Result<v1::Group, &'static str> {
    let (name, points) = text.rsplit_once('=').ok_or("write a group as NAME=POINTS")?;
    let points = points.parse().map_err(|_| "a group's points are a whole number")?;
    Ok(v1::Group { name: name.to_owned(), points: Some(points) })
}
