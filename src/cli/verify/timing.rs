//! Finds the time limit of a package that states none, by timing its accepted programs on this machine.

use anyhow::Result;

use super::judging::judge_programs;
use crate::{
    cli::{
        disk::Disk,
        runner::RunnerOptions,
        terminal::{
            failure::bad_input,
            output::{escape_controls, note},
        },
    },
    import::{ImportedContest, JuryProgram, NewProblem},
};

/// The limit that the programs run under while they are timed.
const TIME_WHILE_TIMING_MS: u32 = 60_000;

pub(in crate::cli) async fn find_time_limits(
    contest: &mut ImportedContest,
    disk: &Disk,
    options: &RunnerOptions,
) -> Result<()> {
    let mut trial = contest.with_only(|problem| problem.timing.is_some());
    for problem in &mut trial.problems {
        problem.settings.time_limit_ms = Some(TIME_WHILE_TIMING_MS);
    }
    let timed = judge_programs(&trial, JuryProgram::is_to_be_accepted, disk, options).await;
    for problem in &mut contest.problems {
        let Some(rule) = problem.timing.take() else { continue };
        let own = || timed.iter().flatten().filter(|one| one.problem == problem.settings.id);
        let slowest =
            own().filter(|one| one.as_expected).filter_map(|one| Some((one.time_ms?, &one.file))).max();
        let Some((slowest_ms, file)) = slowest else {
            let cause = match (&timed, own().next()) {
                (Err(error), _) => format!("no program can be run here: {error:#}"),
                (Ok(_), Some(first)) => format!(
                    "none of its accepted programs is accepted here ({}: {})",
                    first.file,
                    first.message.trim()
                ),
                (Ok(_), None) => "it has no accepted program to time".to_owned(),
            };
            return Err(ask_for_limit(problem, &cause));
        };
        let limit_ms = rule.limit_ms(slowest_ms);
        let id = &problem.settings.id;
        note(escape_controls(&format!(
            "The time limit of {id} is {limit_ms} ms, since {file} takes {slowest_ms} ms on this machine."
        )));
        problem.settings.time_limit_ms = Some(limit_ms);
    }
    Ok(())
}

fn ask_for_limit(problem: &NewProblem, cause: &str) -> anyhow::Error {
    bad_input(format!(
        "problem `{}`: the package gives no time limit, and {cause}; state one as `time_limit_ms` in contest.toml, with \
         --time-limit-ms, or in seconds in the package's .timelimit",
        problem.settings.id
    ))
}
