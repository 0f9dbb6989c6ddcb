//! Runs a job's program on one test, and checks the output if the server has left that to the runner.

use std::time::Duration;

use anyhow::Result;
use encoding_rs::Encoding;

use super::{
    interaction::{Interaction, Side},
    sandbox::{Finished, Limits, RunFiles, RunInputs},
    tool_protocols::{ToolFailure, read_check},
    toolchain::BuiltProgram,
    tools::BuiltTool,
};
use crate::{
    contest::{
        Judging, Mismatch, OutputCheck, RunEnding, RunLimits, TestNumber, TestRun, TestScore, compare_words,
    },
    format::decode_text,
};

/// A program sleeps while its interactor thinks, and while their words are passed on.
const EXTRA_SLEEP_IN_INTERACTION: Duration = Duration::from_secs(5);

pub(super) struct TestBench {
    pub program: BuiltProgram,
    pub checker: Option<BuiltTool>,
    pub interactor: Option<BuiltTool>,
    pub judging: Judging,
    pub limits: RunLimits,
    pub output_limit_bytes: u64,
    pub encoding: Option<&'static Encoding>,
}

pub(super) struct TestData {
    pub number: TestNumber,
    pub input: Vec<u8>,
    /// `None` if the server checks the output.
    pub answer: Option<Vec<u8>>,
}

fn test_run(test: &TestData, run: Finished) -> TestRun {
    let Finished { ending, usage, output, error_output, .. } = run;
    TestRun { test: test.number, ending, usage, output, error_output, check: None, transcript: String::new() }
}

impl TestBench {
    /// If the jury's checker or interactor fails, the error is a [`ToolFailure`].
    pub async fn run(&mut self, test: &TestData) -> Result<TestRun> {
        let limits = Limits { output_bytes: self.output_limit_bytes, ..self.program.limits(self.limits) };
        if let Some(mut interactor) = self.interactor.take() {
            let run = self.interact(&mut interactor, test, limits).await;
            self.interactor = Some(interactor);
            return run;
        }
        let files = RunFiles::named_in(&self.judging);
        let command = self.program.command(self.limits);
        let finished = self.program.run_with(command, files, RunInputs::only(&test.input), limits).await?;
        let mut run = test_run(test, finished);
        if let Some(answer) = test.answer.as_ref().filter(|_| run.ending == RunEnding::SUCCESS) {
            run.check = Some(self.check(&test.input, answer, &run.output).await?);
        }
        Ok(run)
    }

    async fn check(&mut self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<OutputCheck> {
        if let Some(checker) = &mut self.checker {
            let finished = checker.check(input, answer, output).await?;
            return Ok(read_check(&checker.tool, checker.role, &finished)?);
        }
        let outcome = decode_text(output, self.encoding)
            .map_err(|error| Mismatch { message: error.to_string(), difference: None })
            .and_then(|output| {
                compare_words(&output, &String::from_utf8_lossy(answer), self.judging.comparison)
            });
        Ok(OutputCheck { outcome: outcome.map(|()| TestScore::FULL), checker_message: String::new() })
    }

    /// A side that ends first may make the other fail, so its own fault is the one that counts.
    async fn interact(
        &mut self,
        interactor: &mut BuiltTool,
        test: &TestData,
        limits: Limits,
    ) -> Result<TestRun> {
        let limits = Limits { extra_sleep: EXTRA_SLEEP_IN_INTERACTION, ..limits };
        let answer = test.answer.as_deref().unwrap_or_default();
        let (interaction, ends) = Interaction::start()?;
        let inputs = RunInputs { pipes: Some(ends.program), ..RunInputs::only(&[]) };
        let command = self.program.command(self.limits);
        let (of_program, of_interactor) = tokio::try_join!(
            self.program.run_with(command, RunFiles::default(), inputs, limits),
            interactor.interact(&test.input, answer, ends.interactor, limits),
        )?;
        let mut run = TestRun { transcript: interaction.transcript(), ..test_run(test, of_program) };
        let check = read_check(&interactor.tool, interactor.role, &of_interactor);

        let thinking = Duration::from_millis(of_interactor.usage.cpu_time_ms.into());
        if run.ending == RunEnding::WallTime && thinking > EXTRA_SLEEP_IN_INTERACTION {
            let cause = format!("the interactor took {} s, while the program waited", thinking.as_secs());
            return Err(ToolFailure(cause).into());
        }
        let is_accepted = check.as_ref().is_ok_and(|check| check.outcome.is_ok());
        let interactor_decides = interaction.first_to_end() == Some(Side::Interactor) && !is_accepted;
        if run.ending != RunEnding::SUCCESS && !interactor_decides {
            return Ok(run);
        }
        run.ending = RunEnding::SUCCESS;
        run.check = Some(if is_accepted && self.checker.is_some() {
            self.check(&test.input, answer, &of_interactor.output).await?
        } else {
            check?
        });
        Ok(run)
    }
}
