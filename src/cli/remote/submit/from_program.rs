//! Runs the user's program on a problem's graded tests for `submit --run`, and takes its outputs as answers.

use anyhow::{Result, bail};

use crate::{
    cli::terminal::{output::note, progress},
    contest::{RunLimits, Scoring},
    limits::MAX_OUTPUT_BYTES_PER_SUBMISSION,
    runner::own_program::{Output, Program, Run},
    wire::v1,
};

// A shell exits with these statuses when it cannot start a command.
const COMMAND_NOT_EXECUTABLE: i32 = 126;
const COMMAND_NOT_FOUND: i32 = 127;

pub(super) fn answers_from_program(
    command: &str,
    problem: &v1::Problem,
    tests: &[v1::Test],
    scoring: Scoring,
) -> Result<Vec<v1::Answer>> {
    let limits = RunLimits { time_ms: problem.time_limit_ms(), memory_mb: problem.memory_limit_mb() };
    let program = Program::new(command, limits)?;
    let bar = progress::bar(tests.len() as u64, "{wide_bar} {pos}/{len} tests");
    let mut output_bytes_left = MAX_OUTPUT_BYTES_PER_SUBMISSION;
    let mut answers = Vec::new();
    for test in bar.wrap_iter(tests.iter()) {
        let run = program.run(&test.input, output_bytes_left)?;
        let report = to_report(&run);
        if run.has_survivors {
            note(format!("On test {}, the program left a process that cannot be killed.", test.number));
        }
        let output = match run.output {
            Output::Whole(bytes) => bytes,
            Output::TooLong => {
                note(format!(
                    "The program's output is past the limit of {output_bytes_left} bytes that were left."
                ));
                Vec::new()
            }
        };
        // A mistyped command should not cost the contestant a try.
        let is_first_test = answers.is_empty();
        if is_first_test && never_started(&report, &output) {
            bail!(
                "the shell could not start the command (exit status {}), so nothing was submitted",
                report.exit_status
            );
        }
        output_bytes_left -= output.len();
        let content = v1::answer::Content::Output(output);
        answers.push(v1::Answer {
            test: test.number,
            content: Some(content),
            run: Some(report),
            ..Default::default()
        });
        // After a failure, the remaining tests matter only if they can still earn points.
        if has_failed(&report, limits) && !scoring.gives_partial_credit() {
            break;
        }
    }
    Ok(answers)
}

fn to_report(run: &Run) -> v1::RunReport {
    v1::RunReport { time_ms: run.time_ms, memory_bytes: run.memory_bytes, exit_status: run.exit_status }
}

fn never_started(report: &v1::RunReport, output: &[u8]) -> bool {
    matches!(report.exit_status, COMMAND_NOT_EXECUTABLE | COMMAND_NOT_FOUND) && output.is_empty()
}

fn has_failed(report: &v1::RunReport, limits: RunLimits) -> bool {
    report.exit_status != 0 || report.time_ms > limits.time_ms || report.memory_bytes > limits.memory_bytes()
}
