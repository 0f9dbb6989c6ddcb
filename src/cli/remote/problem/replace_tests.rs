//! `problem replace-tests`, which changes a problem's tests and keeps all else that was said about them.

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;

use super::{WhichProblem, kept_options::OptionKeeper, test_flags::TestFlags, text};
use crate::{
    cli::{
        folder::{self, Package, Remarks, TestReading},
        remote::lookup,
        terminal::{
            failure::bad_input,
            output::{Style, escape_controls, note},
        },
    },
    client::Client,
    contest::{MarkedLines, required},
    wire::{decode_enum, v1},
};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    which: WhichProblem,
    /// Do not keep the --size, --box, --symbols and --column that the current tests are read with
    #[arg(long)]
    forget_options: bool,
    #[command(flatten)]
    tests: TestFlags,
}

pub(super) async fn replace_tests(args: Args, client: &Client, style: Style) -> Result<()> {
    let WhichProblem { contest: contest_id, problem: problem_id } = args.which;
    let current = lookup::problem(client, &contest_id, &problem_id).await?;
    let kind =
        decode_enum("kind", current.kind).and_then(|kind| required("kind", kind)).map_err(bad_input)?;

    let encoding = lookup::encoding(client, &contest_id).await?;
    let mut remarks = Remarks::default();
    let files = args.tests.find(&mut remarks);
    let mut offered = v1::Problem { groups: args.tests.groups.clone(), ..Default::default() };
    if let Some(package) = args.tests.package(encoding, &mut remarks) {
        package.fill_points(&mut offered, &files, &mut remarks);
        // The settings are only compared, so what is amiss with them is no concern of this command.
        package.fill_settings(&mut offered, &mut Remarks::default());
        offered.languages.clone_from(&current.languages);
        package.fill_harnesses(&mut offered, &mut Remarks::default());
        warn_of_other_settings(&package, &offered, &current, &mut remarks);
    }

    let stated_options = args.tests.read_flags.options();
    let reading = TestReading { kind, flags: &args.tests.read_flags, encoding };
    let mut texts = folder::read_tests(files, reading, &mut remarks);
    let request = v1::ListTestsRequest {
        contest_id: contest_id.clone(),
        problem_id: problem_id.clone(),
        ..Default::default()
    };
    let current_tests = client.list(request).await?.tests;
    let mut checker = args.tests.checker(kind);
    if args.tests.answer_key.is_none() {
        checker.marked_lines = kept_marked_lines(&current_tests, &mut remarks)?;
    }
    if !args.forget_options {
        let keeper = OptionKeeper::new(kind, stated_options, current_tests)?;
        keeper.apply(texts.iter_mut().filter_map(|text| text.upload.as_mut()).collect(), &mut remarks);
    }
    let tests = checker.check(&problem_id, texts, &mut remarks);

    let mut groups = args.tests.groups;
    if groups.is_empty() {
        groups = choose_points(offered.groups, &current.groups, &tests, &mut remarks);
    }
    remarks.report("the tests")?;
    let reply = client.call(v1::ReplaceTestsRequest { contest_id, problem_id, tests, groups }).await?;
    style.print(reply, |reply| text::problems_table(reply.problem))
}

/// Those that all the current graded tests have.
fn kept_marked_lines(current: &[v1::Test], remarks: &mut Remarks) -> Result<MarkedLines> {
    let graded = current.iter().filter(|test| test.visibility() != v1::TestVisibility::Sample);
    let Ok(shared) = graded.map(|test| test.marked_lines.clone()).all_equal_value() else {
        remarks.add_warning("the current tests have different answer keys, so none is kept".to_owned());
        return Ok(MarkedLines::default());
    };
    let lines = MarkedLines::try_from(shared.unwrap_or_default())?;
    if !lines.is_empty() {
        note(format!("Kept from the current tests: --answer-key {lines}."));
    }
    Ok(lines)
}

fn warn_of_other_settings(
    package: &Package,
    offered: &v1::Problem,
    current: &v1::Problem,
    remarks: &mut Remarks,
) {
    let mut others = Vec::new();
    if !offered.title.is_empty() && offered.title != current.title {
        others.push("title");
    }
    if !offered.statement.is_empty() && offered.statement != current.statement {
        others.push("statement");
    }
    if offered.points.is_some_and(|points| points != current.effective_points) {
        others.push("points");
    }
    if offered.time_limit_ms.is_some() && offered.time_limit_ms != current.time_limit_ms {
        others.push("time limit");
    }
    if offered.memory_limit_mb.is_some() && offered.memory_limit_mb != current.memory_limit_mb {
        others.push("memory limit");
    }
    if offered.harnesses.iter().any(|harness| !current.harnesses.contains(harness)) {
        others.push("harnesses");
    }
    let is_attached = |new: &v1::Attachment| {
        current.attachments.iter().any(|old| old.name == new.name && old.size_bytes == new.size_bytes)
    };
    if !offered.attachments.iter().all(is_attached) {
        others.push("attachments");
    }
    if !others.is_empty() {
        let others = others.join(", ");
        remarks.warn(
            package.folder(),
            format!("differs from the problem in its {others}, which only `problem update` changes"),
        );
    }
}

/// Gives the groups' points to send where no flag states any. If none are sent, the server keeps its own.
///
/// The current points may have come from `contest.toml` or from flags, which win over a package. So the
/// package's are taken only if the current ones do not cover the new groups.
fn choose_points(
    of_package: Vec<v1::Group>,
    current: &[v1::Group],
    tests: &[v1::Test],
    remarks: &mut Remarks,
) -> Vec<v1::Group> {
    let graded_tests = tests.iter().filter(|test| test.visibility() != v1::TestVisibility::Sample);
    let names: BTreeSet<&str> = graded_tests.map(|test| test.group.as_str()).collect();
    let with_points: Vec<&v1::Group> = current.iter().filter(|group| group.points.is_some()).collect();
    let has_points = |name: &&str| with_points.iter().any(|group| group.name == *name);

    if names.iter().all(has_points) {
        if of_package.iter().any(|group| !current.contains(group)) {
            let flags = as_flags(&of_package);
            remarks.add_warning(format!("the groups keep their points; for the package's, add {flags}"));
        }
        return Vec::new();
    }
    if !of_package.is_empty() {
        note(escape_controls(&format!("The groups get the package's points: {}.", as_flags(&of_package))));
    } else if !with_points.is_empty() && !names.iter().any(has_points) {
        let flags = as_flags(current);
        remarks.add_warning(format!("no new group has the name of a current one, so {flags} is not kept"));
    }
    of_package
}

fn as_flags(groups: &[v1::Group]) -> String {
    let flags: Vec<String> =
        groups.iter().map(|group| format!("--group {}={}", group.name, group.points())).collect();
    flags.join(" ")
}
