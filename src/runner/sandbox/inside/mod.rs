//! The helper: the first process of a sandbox, which starts the compiler and the runs, and reports on them.
//!
//! The kernel's figure for a program's peak memory starts from the helper's own. So inputs and outputs pass
//! through it in small pieces, into and out of files in memory.

mod class_file;
mod confine;
mod filters;
mod folders;
mod frames;
mod main_class;
mod meter;
mod run_files;
mod sleep;
mod streams;
mod watch;

use std::{
    fs::{self, File},
    io::{self, BufRead, BufWriter, Write},
    os::fd::AsFd,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use anyhow::{Context, Result, ensure};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use self::{
    confine::Confinement,
    run_files::{file_in_memory, left_behind, offer_as, receive_input, receive_pipes},
    streams::Streams,
    watch::Watch,
};
use super::protocol::{
    BUILD_FOLDER, BuildFiles, HELPER_ARGUMENT, MAIN_CLASS_FILE, Measured, Request, RunFiles, SCRATCH_FOLDER,
    SEARCH_PATH, Stage,
};
use crate::{
    contest::{RunEnding, Usage},
    limits::{MAX_EXCERPT_BYTES, MAX_KEPT_COMPILER_MESSAGE_BYTES},
};

const HELPER_ID: i32 = 1;
const FIRST_AFTER_STANDARD_STREAMS: i32 = 3;
const NO_MAIN_CLASS: &str = "No class has a method public static void main(String[] args).\n";

pub(in crate::runner) fn serve_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != HELPER_ARGUMENT {
        return None;
    }
    let Err(error) = serve() else { return Some(ExitCode::SUCCESS) };
    _ = writeln!(io::stderr(), "{error:#}");
    Some(ExitCode::FAILURE)
}

fn serve() -> Result<()> {
    // The helper kills every other process that it can see and empties `/tmp`, so it must never run outside a sandbox.
    ensure!(
        std::process::id().cast_signed() == HELPER_ID && Path::new(BUILD_FOLDER).is_dir(),
        "this is no sandbox"
    );
    // Programs run as the same user, and could otherwise open this process's pipes and memory in `/proc`.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    close_fds::set_fds_cloexec(FIRST_AFTER_STANDARD_STREAMS, &[]);
    for filter in [filters::for_ignored_calls()?, filters::for_sandbox()?] {
        seccompiler::apply_filter(&filter).context("cannot filter system calls")?;
    }

    let mut requests = io::stdin().lock();
    let mut replies = BufWriter::new(File::from(io::stdout().as_fd().try_clone_to_owned()?));
    while !requests.fill_buf()?.is_empty() {
        let mut header = Vec::new();
        frames::receive(&mut requests, &mut header)?;
        let request: Request = postcard::from_bytes(&header)?;
        let (measured, streams) = match &request.stage {
            Stage::Build(files) => build(&request, files, &mut requests)?,
            Stage::Run(files) | Stage::Interaction(files) => run(&request, files, &mut requests)?,
        };
        let notes: Vec<_> = request.stage.notes().iter().map(|name| left_behind(name)).collect();
        folders::empty_scratch()?;
        frames::send_bytes(&mut replies, &postcard::to_stdvec(&measured)?)?;
        frames::send_start(&mut replies, &streams.output, request.limits.output_bytes)?;
        frames::send_bytes(&mut replies, &streams.error.into_bytes())?;
        for note in notes {
            match note {
                Some(file) => frames::send_start(&mut replies, &file, MAX_EXCERPT_BYTES as u64)?,
                None => frames::send_bytes(&mut replies, &[])?,
            }
        }
        replies.flush()?;
    }
    Ok(())
}

fn build(request: &Request, files: &BuildFiles, contents: &mut impl BufRead) -> Result<(Measured, Streams)> {
    for name in &files.names {
        frames::receive(contents, &mut File::create(Path::new(BUILD_FOLDER).join(name))?)?;
    }
    let mut streams = Streams::new(file_in_memory()?, MAX_KEPT_COMPILER_MESSAGE_BYTES)?;
    let mut measured = Measured { ending: RunEnding::SUCCESS, usage: Usage::default() };
    if !request.command.is_empty() {
        let mut command = command_in(BUILD_FOLDER, &request.command)?;
        let messages = &streams.error_pipe.writer;
        command.stdin(Stdio::null()).stdout(messages.try_clone()?).stderr(messages.try_clone()?);
        Confinement::for_build(request.limits)?.put_on(&mut command);
        measured =
            Watch { limits: request.limits, streams: &mut streams, folder: BUILD_FOLDER }.run(command)?;
    }
    if measured.ending == RunEnding::SUCCESS && files.needs_main_class && !Path::new(MAIN_CLASS_FILE).exists()
    {
        if let Some(name) = main_class::find()? {
            fs::write(MAIN_CLASS_FILE, name)?;
        } else {
            streams.error.add(NO_MAIN_CLASS.as_bytes());
            measured.ending = RunEnding::Exited { status: 1 };
        }
    }
    if measured.ending == RunEnding::SUCCESS {
        folders::make_read_only(Path::new(BUILD_FOLDER))?;
    }
    Ok((measured, streams))
}

fn run(request: &Request, files: &RunFiles, inputs: &mut impl BufRead) -> Result<(Measured, Streams)> {
    let stdin = receive_input(inputs)?;
    let mut offered = Vec::new();
    if let Some(name) = &files.input_name {
        offered.push(offer_as(name, &stdin)?);
    }
    for name in &files.other_inputs {
        offered.push(offer_as(name, &receive_input(inputs)?)?);
    }

    let mut streams = Streams::new(file_in_memory()?, MAX_EXCERPT_BYTES)?;
    let mut command = command_in(SCRATCH_FOLDER, &request.command)?;
    if let Stage::Interaction(_) = request.stage {
        let [input, output] = receive_pipes()?;
        command.stdin(input).stdout(output);
    } else {
        command.stdin(stdin).stdout(streams.output_pipe.writer.try_clone()?);
    }
    command.stderr(streams.error_pipe.writer.try_clone()?);
    Confinement::for_run(request.limits)?.put_on(&mut command);
    let mut measured =
        Watch { limits: request.limits, streams: &mut streams, folder: SCRATCH_FOLDER }.run(command)?;
    drop(offered);
    if let Some(written) = files.output_name.as_deref().and_then(left_behind) {
        // A runtime may ignore the signal for a file that has reached the limit.
        if written.metadata()?.len() >= request.limits.output_bytes {
            measured.ending = RunEnding::Output;
        }
        streams.output = written;
    }
    Ok((measured, streams))
}

/// Builds a command that runs in `folder`, the only folder that it can write to.
fn command_in(folder: &str, words: &[String]) -> Result<Command> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env_clear();
    command.envs([("PATH", SEARCH_PATH), ("LANG", "C.UTF-8"), ("HOME", folder), ("TMPDIR", folder)]);
    Ok(command)
}
