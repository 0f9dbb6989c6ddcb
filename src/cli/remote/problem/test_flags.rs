//! The arguments that name the tests to upload, for `problem create` and `problem replace-tests`.

use std::path::PathBuf;

use crate::{
    cli::terminal::read_flags::ReadFlags,
    contest::{Group, MarkedLines, ProblemKind, TestVisibility},
    import::{JudgingChoices, TestSettings, TestSource},
};

#[derive(clap::Args)]
pub(super) struct TestFlags {
    /// Test inputs, a file each, problem folders with data/sample and data/secret, or a Kattis or Polygon package or its zip
    #[arg(required = true, value_name = "TESTS")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    visibility: VisibilityFlags,
    /// A group's points under ioi scoring; repeat it for each folder in data/secret
    #[arg(long = "group", value_name = "NAME=POINTS", value_parser = parse_group)]
    groups: Vec<Group>,
    /// Let each test earn an equal share of its group's points
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    points_per_test: Option<bool>,
    /// The rows and columns whose values are an answer too, such as R3,C7; none takes them away
    #[arg(long, value_name = "LINES")]
    answer_key: Option<MarkedLines>,
    #[command(flatten)]
    read_flags: ReadFlags,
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
    pub fn into_source(self, kind: ProblemKind) -> TestSource {
        let settings = TestSettings {
            kind,
            is_personal: false,
            options: self.read_flags.options(),
            encoding: self.read_flags.encoding.encoding,
            graded_visibility: self.visibility.stated(),
            marked_lines: self.answer_key,
        };
        TestSource {
            paths: self.paths,
            groups: self.groups,
            points_per_test: self.points_per_test,
            judging: JudgingChoices::default(),
            settings,
        }
    }
}

/// Reads a group and its points, such as `small=30`.
fn parse_group(text: &str) -> Result<Group, &'static str> {
    let (name, points) = text.rsplit_once('=').ok_or("write a group as NAME=POINTS")?;
    let points = points.parse().map_err(|_| "a group's points are a whole number")?;
    Ok(Group::new(name, Some(points)))
}
