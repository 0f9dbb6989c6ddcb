//! The helper: the first process of a sandbox, which starts the compiler and the runs, and reports on them.
//!
//! The kernel's figure for a program's peak memory starts from the helper's own. So inputs and outputs pass
//! through it in small pieces, into and out of files in memory.

mod confine;
mod filters;
mod folders;
mod frames;
mod meter;
mod watch;

use std::{
    fs::File,
    io::{self, BufRead, BufWriter, Seek, Write},
    os::fd::AsFd,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use anyhow::{Context, Result, ensure};
use rustix::{
    fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create},
    process::{DumpableBehavior, set_dumpable_behavior},
};

use self::{confine::Confinement, watch::Watch};
use super::protocol::{BUILD_FOLDER, HELPER_ARGUMENT, Measured, Request, SCRATCH_FOLDER, Stage};
use crate::{
    contest::{RunEnding, Usage},
    limits::{MAX_EXCERPT_BYTES, MAX_OUTPUT_BYTES_PER_RUN},
};

const SEARCH_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
const FIRST_AFTER_STANDARD_STREAMS: i32 = 3;

pub(in crate::runner) fn serve_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != HELPER_ARGUMENT {
        return None;
    }
    let Err(error) = serve() else { return Some(ExitCode::SUCCESS) };
    _ = writeln!(io::stderr(), "{error:#}");
    Some(ExitCode::FAILURE)
}

fn serve() -> Result<()> {
    // It kills every other process that it can see, and empties `/tmp`.
    ensure!(std::process::id() == 1 && Path::new(BUILD_FOLDER).is_dir(), "this is no sandbox");
    // Programs run as the same user, and could otherwise open this process's pipes and memory in `/proc`.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    close_fds::set_fds_cloexec(FIRST_AFTER_STANDARD_STREAMS, &[]);
    seccompiler::apply_filter(&filters::for_sandbox()?).context("cannot filter system calls")?;

    let mut requests = io::stdin().lock();
    let mut replies = BufWriter::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
    while !requests.fill_buf()?.is_empty() {
        let mut header = Vec::new();
        frames::receive(&mut requests, &mut header)?;
        let request: Request = postcard::from_bytes(&header)?;
        let outputs = Outputs { standard: file_in_memory()?, error: file_in_memory()? };
        let measured = match &request.stage {
            Stage::Build { source_file } => build(&request, source_file, &mut requests, &outputs)?,
            Stage::Run => run(&request, &mut requests, &outputs)?,
        };
        folders::empty_scratch()?;
        frames::send_bytes(&mut replies, &postcard::to_stdvec(&measured)?)?;
        frames::send_start(&mut replies, &outputs.standard, MAX_OUTPUT_BYTES_PER_RUN)?;
        frames::send_both_ends(&mut replies, &outputs.error, MAX_EXCERPT_BYTES)?;
        replies.flush()?;
    }
    Ok(())
}

/// These are files, since the limit on a file's size does not hold for a pipe.
struct Outputs {
    standard: File,
    error: File,
}

fn file_in_memory() -> io::Result<File> {
    Ok(memfd_create("stream", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

fn build(
    request: &Request,
    source_file: &str,
    source: &mut impl BufRead,
    outputs: &Outputs,
) -> Result<Measured> {
    frames::receive(source, &mut File::create(Path::new(BUILD_FOLDER).join(source_file))?)?;
    let mut measured = Measured { ending: RunEnding::SUCCESS, usage: Usage::default() };
    if !request.command.is_empty() {
        let mut command = command_in(BUILD_FOLDER, &request.command)?;
        command
            .stdin(Stdio::null())
            .stdout(outputs.standard.try_clone()?)
            .stderr(outputs.standard.try_clone()?);
        Confinement::for_build(request.limits)?.put_on(&mut command);
        measured = Watch { limits: request.limits, outputs, folder: BUILD_FOLDER }.run(command)?;
    }
    if measured.ending == RunEnding::SUCCESS {
        folders::make_read_only(Path::new(BUILD_FOLDER))?;
    }
    Ok(measured)
}

fn run(request: &Request, input: &mut impl BufRead, outputs: &Outputs) -> Result<Measured> {
    let mut stdin = file_in_memory()?;
    frames::receive(input, &mut stdin)?;
    stdin.rewind()?;
    fcntl_add_seals(&stdin, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;

    let mut command = command_in(SCRATCH_FOLDER, &request.command)?;
    command.stdin(stdin).stdout(outputs.standard.try_clone()?).stderr(outputs.error.try_clone()?);
    Confinement::for_run(request.limits)?.put_on(&mut command);
    Watch { limits: request.limits, outputs, folder: SCRATCH_FOLDER }.run(command)
}

/// `folder` is the one that the command can write to.
fn command_in(folder: &str, words: &[String]) -> Result<Command> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env_clear();
    command.envs([("PATH", SEARCH_PATH), ("LANG", "C.UTF-8"), ("HOME", folder), ("TMPDIR", folder)]);
    Ok(command)
}
