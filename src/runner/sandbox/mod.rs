//! A sandbox for one program: it is built once, and then run on one test after another.
//!
//! `bubblewrap` makes the namespaces. Their first process is this same binary, running the code in `inside`, which
//! starts and measures the compiler and each run. When that process ends, the kernel kills the rest of the sandbox.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
pub(super) mod inside;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has the helper"))]
mod protocol;
mod remedy;
mod toolchain_paths;

use std::{process::Stdio, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader, BufWriter},
    process::{Child, ChildStdin, ChildStdout},
};

#[cfg(target_os = "linux")]
use self::bubblewrap::sandbox_command;
pub(super) use self::protocol::{BuildFiles, Limits, MAIN_CLASS_FILE};
use self::protocol::{Measured, Request, Stage};
pub(crate) use self::toolchain_paths::require_hidden_from_programs;
use crate::{
    contest::{RunEnding, Usage},
    limits::MAX_OUTPUT_BYTES_PER_RUN,
};

/// The sandbox's own folders, in which no path of the machine can be mounted.
pub(super) const OWN_FOLDERS: [&str; 3] = [protocol::BUILD_FOLDER, protocol::SCRATCH_FOLDER, "/proc"];

/// How long a helper may stay silent after a run's wall time is over.
const TIME_TO_REPLY: Duration = Duration::from_secs(20);
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

#[cfg(not(target_os = "linux"))]
fn sandbox_command(_readable: &[String], _commands: &[String]) -> Result<tokio::process::Command> {
    bail!("programs are judged only on Linux; start `sudoku-judge runner` on a Linux machine")
}

/// Dropping a sandbox kills every process in it. An error from a sandbox is never the program's fault.
pub(super) struct Sandbox {
    bubblewrap: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
}

pub(super) struct Finished {
    pub ending: RunEnding,
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard error, cut to its start and its end if it is long.
    pub error_output: Vec<u8>,
}

impl Sandbox {
    /// Shows the machine's toolchains, the paths that match `readable`, and the files that `commands` name.
    pub fn start(readable: &[String], commands: &[String]) -> Result<Self> {
        let mut command = sandbox_command(readable, commands)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let mut bubblewrap = command.spawn().context("cannot start bubblewrap")?;
        let pipes = bubblewrap.stdin.take().zip(bubblewrap.stdout.take());
        let (requests, replies) = pipes.context("bubblewrap has no pipes")?;
        Ok(Self { bubblewrap, requests: BufWriter::new(requests), replies: BufReader::new(replies) })
    }

    pub async fn build(
        &mut self,
        files: BuildFiles,
        command: Vec<String>,
        source: &[u8],
        limits: Limits,
    ) -> Result<Finished> {
        self.ask(&Request { stage: Stage::Build(files), command, limits }, source).await
    }

    pub async fn run(&mut self, command: Vec<String>, input: &[u8], limits: Limits) -> Result<Finished> {
        self.ask(&Request { stage: Stage::Run, command, limits }, input).await
    }

    async fn ask(&mut self, request: &Request, input: &[u8]) -> Result<Finished> {
        let patience = request.limits.wall_time() + TIME_TO_REPLY;
        match tokio::time::timeout(patience, self.exchange(request, input)).await {
            Ok(Ok(finished)) => Ok(finished),
            Ok(Err(error)) => Err(self.last_words().await.map_or(error, |words| anyhow!(words))),
            Err(_) => bail!("the sandbox did not reply in {} s", patience.as_secs()),
        }
    }

    async fn exchange(&mut self, request: &Request, input: &[u8]) -> Result<Finished> {
        for frame in [&postcard::to_stdvec(request)?[..], input] {
            self.requests.write_u32(frame.len().try_into()?).await?;
            self.requests.write_all(frame).await?;
        }
        self.requests.flush().await?;
        let Measured { ending, usage } = postcard::from_bytes(&self.read_frame().await?)?;
        Ok(Finished {
            ending,
            usage,
            output: self.read_frame().await?,
            error_output: self.read_frame().await?,
        })
    }

    async fn read_frame(&mut self) -> Result<Vec<u8>> {
        let length = self.replies.read_u32().await.context("the sandbox ended without a report")? as usize;
        ensure!(length <= MAX_OUTPUT_BYTES_PER_RUN, "the sandbox sent {length} bytes at once");
        let mut frame = vec![0; length];
        self.replies.read_exact(&mut frame).await?;
        Ok(frame)
    }

    /// What bubblewrap or the helper printed before it failed. No program can write to that pipe.
    async fn last_words(&mut self) -> Option<String> {
        let mut words = String::new();
        let stderr = self.bubblewrap.stderr.as_mut()?;
        tokio::time::timeout(TIME_TO_EXIT, stderr.read_to_string(&mut words)).await.ok()?.ok()?;
        Some(words.trim().to_owned()).filter(|words| !words.is_empty())
    }
}

/// Runs a command in a sandbox. If that fails, the error says what to do about it.
pub(crate) async fn check_sandbox() -> Result<()> {
    let run_a_command = async {
        let finished =
            Sandbox::start(&[], &[])?.run(vec!["true".to_owned()], b"", Limits::new(5_000, 64)).await?;
        ensure!(finished.ending == RunEnding::SUCCESS, "`true` ended with {:?}", finished.ending);
        Ok(())
    };
    run_a_command.await.map_err(|error| anyhow!(remedy::explain(&format!("{error:#}"))))
}
