//! The `verify` command: judges the jury's programs in a contest or a package, and checks that each gets its verdict.

mod candidate;
mod judging;
mod report;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, bail};

pub(super) use self::timing::find_time_limits;
use super::{
    disk::Disk,
    folder,
    runner::RunnerOptions,
    terminal::{
        failure::{bad_file, bad_input},
        output::{Style, escape_controls, note},
        times,
    },
};
use crate::import::{ContestEncoding, read_contest_or_package};

#[derive(clap::Args)]
#[command(
    after_help = "It needs Linux and bubblewrap, and no server. It exits with 1 if a program gets another verdict."
)]
pub(super) struct Args {
    /// A contest or one package, as a folder or a zip; a problem's programs lie in its submissions/accepted and so on
    folder: PathBuf,
    /// Only these problems [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    runner: RunnerOptions,
}

pub(super) fn run(args: &Args, style: Style) -> Result<()> {
    args.runner.languages()?;
    let disk = Disk::default();
    let imported = folder::read(&disk, ContestEncoding::default(), |context| {
        read_contest_or_package(context, &args.folder, times::now())
    });
    let mut contest = folder::report(imported)?;
    if let Some(unknown) =
        args.problems.iter().find(|id| contest.problems.iter().all(|one| one.settings.id != **id))
    {
        return Err(bad_input(format!("the contest has no problem `{unknown}`")));
    }
    contest
        .problems
        .retain(|problem| args.problems.is_empty() || args.problems.contains(&problem.settings.id));
    for warning in contest.problems.iter().flat_map(|problem| &problem.program_warnings) {
        note(escape_controls(&format!("warning: {warning}")));
    }
    if contest.problems.iter().all(|problem| problem.jury_programs.is_empty()) {
        return Err(bad_file(
            &args.folder,
            "there is no program in a problem's submissions/accepted, or beside it",
        ));
    }

    let checked = tokio::runtime::Runtime::new()?.block_on(async {
        find_time_limits(&mut contest, &disk, &args.runner).await?;
        judging::judge_programs(&contest, |_| true, &disk, &args.runner).await
    })?;
    report::print(&checked, style)?;
    match checked.iter().filter(|one| !one.as_expected).count() {
        0 => Ok(()),
        count => bail!("programs that did not get their verdict: {count} of {}", checked.len()),
    }
}
