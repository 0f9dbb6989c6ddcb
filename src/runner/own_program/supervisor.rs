//! The process that makes one run: it starts the program, measures it, and stops it when it passes a limit.
//!
//! The supervisor is a separate process for two reasons. Its only children are the run's, so whatever it adopts is
//! safe to kill, whereas `submit` can inherit children from a shell. And it survives to kill the run when `submit`
//! dies of a signal that cannot be caught.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    os::unix::process::ExitStatusExt,
    process::{Command, ExitCode, ExitStatus},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use rustix::process::Signal;

use super::{
    memory::{own_peak_bytes, total_bytes},
    messages::{self, Output, Reply, Request, Run},
    process_tree::ProcessTree,
    signals::{exit_status_for_signal, on_fatal_signal},
};

/// An internal argument. It is kept from clap, so that neither the help nor the completions show it.
pub(super) const SUPERVISOR_ARGUMENT: &str = "--supervise-one-run";

const POLL_INTERVAL: Duration = Duration::from_millis(2);

static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// If this process was started as a supervisor, makes the run and returns the status to exit with.
pub(crate) fn supervise_if_asked() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != SUPERVISOR_ARGUMENT {
        return None;
    }
    let reply: Reply = supervise().map_err(|error| error.to_string());
    match messages::send(io::stdout().lock(), &reply) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn supervise() -> io::Result<Run> {
    let request = messages::receive(io::stdin().lock())?;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_io().build()?;
    let _context = runtime.enter();
    on_fatal_signal(|_| IS_CANCELLED.store(true, Ordering::Relaxed))?;
    // Nothing follows the request, so this read returns when `submit` closes the pipe or dies.
    thread::Builder::new().spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        IS_CANCELLED.store(true, Ordering::Relaxed);
    })?;
    run(&request)
}

fn run(request: &Request) -> io::Result<Run> {
    // Input and output are files. A pipe would block if the program read nothing, or left a child behind.
    let stdin = temporary_file_with(&request.input)?;
    let stdout = OutputFile { file: tempfile::tempfile()?, max_bytes: request.max_output_bytes };
    let mut shell = Command::new("sh");
    shell.args(["-c", &request.shell_command]).stdin(stdin).stdout(stdout.file.try_clone()?);

    let mut tree = ProcessTree::start(&mut shell)?;
    let ending = watch_to_the_end(&mut tree, request, &stdout);
    // The processes are killed after an error as well.
    tree.kill_all();
    let ending = ending?;

    // Polling can miss a short peak, and the kernel's figure cannot. But the kernel's figure starts from
    // this process's own peak, so it says something about the program only when it is above that.
    let mut memory_bytes = ending.polled_peak_bytes;
    if tree.largest_process_bytes() > own_peak_bytes() {
        memory_bytes = memory_bytes.max(tree.largest_process_bytes());
    }
    let output = stdout.read()?;
    let exit_status = match output {
        Output::Whole(_) => as_a_shell_reports(ending.status),
        Output::TooLong => exit_status_for_signal(Signal::XFSZ.as_raw()),
    };
    Ok(Run {
        output,
        time_ms: u32::try_from(ending.elapsed.as_millis()).unwrap_or(u32::MAX),
        memory_bytes,
        exit_status,
        has_survivors: !tree.ids().is_empty(),
    })
}

/// What is known of a run at the moment that its shell ends.
struct Ending {
    status: ExitStatus,
    elapsed: Duration,
    polled_peak_bytes: u64,
}

fn watch_to_the_end(tree: &mut ProcessTree, request: &Request, stdout: &OutputFile) -> io::Result<Ending> {
    let started = Instant::now();
    let mut peak_bytes = 0;
    loop {
        if IS_CANCELLED.load(Ordering::Relaxed) {
            return Err(io::Error::other("it was told to stop"));
        }
        if let Some(status) = tree.reap()? {
            return Ok(Ending { status, elapsed: started.elapsed(), polled_peak_bytes: peak_bytes });
        }
        peak_bytes = peak_bytes.max(total_bytes(&tree.ids()));
        let is_too_slow = started.elapsed().as_millis() > request.max_time_ms.into();
        let is_too_large = peak_bytes > request.max_memory_bytes;
        if is_too_slow || is_too_large || stdout.is_too_long()? {
            tree.kill_children();
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn as_a_shell_reports(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| exit_status_for_signal(status.signal().unwrap_or(0)))
}

fn temporary_file_with(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// The file that takes a program's standard output.
struct OutputFile {
    file: File,
    max_bytes: u64,
}

impl OutputFile {
    fn is_too_long(&self) -> io::Result<bool> {
        Ok(self.file.metadata()?.len() > self.max_bytes)
    }

    fn read(mut self) -> io::Result<Output> {
        if self.is_too_long()? {
            return Ok(Output::TooLong);
        }
        let mut output = Vec::new();
        self.file.rewind()?;
        self.file.take(self.max_bytes).read_to_end(&mut output)?;
        Ok(Output::Whole(output))
    }
}
