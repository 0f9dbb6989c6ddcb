//! Runs the jury's solution in a sandbox on this machine, for a package that lacks its answers.

use std::{sync::mpsc, thread};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Languages, Toolchains,
    sandbox::{Limits, RunFiles, RunInputs},
    toolchain::{Build, BuiltProgram, Sources},
};
use crate::{
    contest::{Judging, Program, RunEnding, RunLimits},
    limits::{MAX_STORED_TEST_FILE_BYTES, MAX_TOOL_MEMORY_MB, MAX_TOOL_TIME_MS},
};

const LIMITS: RunLimits = RunLimits { time_ms: MAX_TOOL_TIME_MS, memory_mb: MAX_TOOL_MEMORY_MB };

/// The sandbox lives on a thread of its own, so that code that is not async can use it.
pub(crate) struct LocalSolution {
    inputs: mpsc::Sender<Vec<u8>>,
    outputs: mpsc::Receiver<Result<Vec<u8>>>,
}

impl LocalSolution {
    pub fn build(languages: Languages, program: Program, judging: Judging) -> Result<Self> {
        let (inputs, next_inputs) = mpsc::channel::<Vec<u8>>();
        let (replies, outputs) = mpsc::channel();
        let work = async move {
            let mut built = match build(languages, &program).await {
                Ok(built) => built,
                Err(error) => return drop(replies.send(Err(error))),
            };
            _ = replies.send(Ok(Vec::new()));
            for input in next_inputs {
                _ = replies.send(run(&mut built, &judging, &input).await);
            }
        };
        thread::Builder::new().spawn(|| {
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .map(|runtime| runtime.block_on(work))
        })?;
        let solution = Self { inputs, outputs };
        solution.next_reply().map(|_| solution)
    }

    pub fn answer(&self, input: Vec<u8>) -> Result<Vec<u8>> {
        _ = self.inputs.send(input);
        self.next_reply()
    }

    fn next_reply(&self) -> Result<Vec<u8>> {
        self.outputs.recv().context("the sandbox has stopped")?
    }
}

async fn build(mut languages: Languages, program: &Program) -> Result<BuiltProgram> {
    languages.keep_only(&[program.language.to_string()]);
    let (toolchains, unproved) = Toolchains::prove(languages).await?;
    if let Some(unproved) = unproved.first() {
        bail!("{} does not work here: {}", unproved.language, unproved.cause);
    }
    let sources = Sources { output_file_bytes: MAX_STORED_TEST_FILE_BYTES, ..Sources::only(&program.source) };
    match toolchains.build(&program.language, sources).await? {
        Build::Built(built) => Ok(*built),
        Build::Refused(message) => bail!("it does not compile: {message}"),
    }
}

async fn run(program: &mut BuiltProgram, judging: &Judging, input: &[u8]) -> Result<Vec<u8>> {
    let limits = Limits { output_bytes: MAX_STORED_TEST_FILE_BYTES, ..program.limits(LIMITS) };
    let command = program.command(LIMITS);
    let finished =
        program.run_with(command, RunFiles::named_in(judging), RunInputs::only(input), limits).await?;
    ensure!(finished.ending == RunEnding::SUCCESS, "it ended with {:?}", finished.ending);
    Ok(finished.output)
}
