//! A sandbox for one program: it is built once, and then run on one test after another.
//!
//! `bubblewrap` makes the namespaces. Their first process is this same binary, running the code in `inside`, which
//! starts and measures the compiler and each run. When that process ends, the kernel kills the rest of the sandbox.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
pub(super) mod inside;
#[cfg(target_os = "linux")]
mod link;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has the helper"))]
mod protocol;
mod remedy;
mod toolchain_paths;

use std::{
    io::{PipeReader, PipeWriter},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader, BufWriter},
    process::{Child, ChildStdin},
};

#[cfg(target_os = "linux")]
use self::bubblewrap::sandbox_command;
pub(super) use self::protocol::{BuildFiles, Limits, MAIN_CLASS_FILE, RunFiles};
use self::protocol::{Measured, Request, Stage};
pub(crate) use self::toolchain_paths::require_hidden_from_programs;
use crate::contest::{RunEnding, Usage};

/// The sandbox's own folders, in which no path of the machine can be mounted.
pub(super) const OWN_FOLDERS: [&str; 3] = [protocol::BUILD_FOLDER, protocol::SCRATCH_FOLDER, "/proc"];

/// How long a helper may stay silent after a run's wall time is over.
const TIME_TO_REPLY: Duration = Duration::from_secs(20);
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

#[cfg(not(target_os = "linux"))]
fn sandbox_command(
    _readable: &[String],
    _commands: &[String],
    _output_file_bytes: u64,
) -> Result<tokio::process::Command> {
    bail!("programs are judged only on Linux; start `sudoku-judge runner` on a Linux machine")
}

/// No sandbox starts on another system, so there is nothing to link to.
#[cfg(not(target_os = "linux"))]
mod link {
    use std::io::{ErrorKind::Unsupported, PipeReader, PipeWriter, Result};

    pub(super) use tokio::io::Empty as Link;

    pub(super) fn attach(_: &mut tokio::process::Command) -> Result<Link> {
        Err(Unsupported.into())
    }

    pub(super) fn send_pipes(_: &Link, _: &PipeReader, _: &PipeWriter) -> Result<()> {
        Err(Unsupported.into())
    }
}

/// The standard input and output of one side of an interaction.
pub(super) struct Pipes {
    pub input: PipeReader,
    pub output: PipeWriter,
}

pub(super) struct RunInputs<'a> {
    pub standard: &'a [u8],
    /// The contents of the run's `other_inputs`.
    pub others: &'a [&'a [u8]],
    /// Replaces the standard streams.
    pub pipes: Option<Pipes>,
}

impl<'a> RunInputs<'a> {
    pub fn only(standard: &'a [u8]) -> Self {
        Self { standard, others: &[], pipes: None }
    }
}

/// Dropping a sandbox kills every process in it. An error from a sandbox is never the program's fault.
pub(super) struct Sandbox {
    bubblewrap: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<link::Link>,
}

pub(super) struct Finished {
    pub ending: RunEnding,
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard error, cut to its start and its end if it is long.
    pub error_output: Vec<u8>,
    /// The start of each of the run's notes. One that it has not written is empty.
    pub notes: Vec<Vec<u8>>,
}

impl Sandbox {
    /// Shows the machine's toolchains, the paths that match `readable`, and the files that `commands` name.
    pub fn start(readable: &[String], commands: &[String], output_file_bytes: u64) -> Result<Self> {
        let mut command = sandbox_command(readable, commands, output_file_bytes)?;
        command.stdin(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        let replies = link::attach(&mut command)?;
        let mut bubblewrap = command.spawn().context("cannot start bubblewrap")?;
        let requests = bubblewrap.stdin.take().context("bubblewrap has no pipe")?;
        Ok(Self { bubblewrap, requests: BufWriter::new(requests), replies: BufReader::new(replies) })
    }

    pub async fn build(
        &mut self,
        files: BuildFiles,
        command: Vec<String>,
        contents: &[&[u8]],
        limits: Limits,
    ) -> Result<Finished> {
        self.ask(&Request { stage: Stage::Build(files), command, limits }, contents).await
    }

    pub async fn run(
        &mut self,
        command: Vec<String>,
        files: RunFiles,
        inputs: RunInputs<'_>,
        limits: Limits,
    ) -> Result<Finished> {
        let stage = match inputs.pipes {
            Some(pipes) => {
                link::send_pipes(self.replies.get_ref(), &pipes.input, &pipes.output)?;
                Stage::Interaction(files)
            }
            None => Stage::Run(files),
        };
        self.ask(&Request { stage, command, limits }, &[&[inputs.standard], inputs.others].concat()).await
    }

    async fn ask(&mut self, request: &Request, inputs: &[&[u8]]) -> Result<Finished> {
        let patience = request.limits.wall_time() + TIME_TO_REPLY;
        match tokio::time::timeout(patience, self.exchange(request, inputs)).await {
            Ok(Ok(finished)) => Ok(finished),
            Ok(Err(error)) => Err(self.last_words().await.map_or(error, |words| anyhow!(words))),
            Err(_) => bail!("the sandbox did not reply in {} s", patience.as_secs()),
        }
    }

    async fn exchange(&mut self, request: &Request, inputs: &[&[u8]]) -> Result<Finished> {
        let header = postcard::to_stdvec(request)?;
        for frame in [&[header.as_slice()], inputs].concat() {
            self.requests.write_u32(frame.len().try_into()?).await?;
            self.requests.write_all(frame).await?;
        }
        self.requests.flush().await?;
        let max_bytes = request.limits.output_bytes;
        let Measured { ending, usage } = postcard::from_bytes(&self.read_frame(max_bytes).await?)?;
        let output = self.read_frame(max_bytes).await?;
        let error_output = self.read_frame(max_bytes).await?;
        let mut notes = Vec::new();
        for _ in request.stage.notes() {
            notes.push(self.read_frame(max_bytes).await?);
        }
        Ok(Finished { ending, usage, output, error_output, notes })
    }

    async fn read_frame(&mut self, max_bytes: u64) -> Result<Vec<u8>> {
        let length = self.replies.read_u32().await.context("the sandbox ended without a report")?;
        ensure!(u64::from(length) <= max_bytes, "the sandbox sent {length} bytes at once");
        let mut frame = vec![0; length as usize];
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
        let finished = Sandbox::start(&[], &[], 0)?
            .run(vec!["true".to_owned()], RunFiles::default(), RunInputs::only(&[]), Limits::new(5_000, 64))
            .await?;
        ensure!(finished.ending == RunEnding::SUCCESS, "`true` ended with {:?}", finished.ending);
        Ok(())
    };
    run_a_command.await.map_err(|error| anyhow!(remedy::explain(&format!("{error:#}"))))
}
