//! Runs a contestant's program on one test. It measures and stops the program, and is no sandbox.

use std::{
    io::{IsTerminal, Read, Seek, Write},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::signal::unix::{SignalKind, signal};
use wait4::Wait4;

use super::{
    output::note,
    process_memory::{own_peak_bytes, tree_bytes},
};
use crate::{contest::RunLimits, wire::v1};

/// What a shell reports of a program that a signal has ended.
fn status_of(signal: i32) -> i32 {
    128 + signal
}

pub(super) struct Program<'a> {
    command: &'a str,
    limits: RunLimits,
    /// The process group of the run under way.
    running: Arc<Mutex<Option<Pid>>>,
}

/// Ends whatever a run has left running.
struct Running<'a>(&'a Mutex<Option<Pid>>);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        kill(self.0.lock().take());
    }
}

fn kill(group: Option<Pid>) {
    if let Some(group) = group {
        _ = kill_process_group(group, Signal::KILL); // it may just have ended
    }
}

impl<'a> Program<'a> {
    /// A run has a process group of its own, which Ctrl-C does not reach. So from here on the signals that
    /// would end this process end the run first.
    pub fn new(command: &'a str, limits: RunLimits) -> Result<Self> {
        let running = Arc::new(Mutex::new(None));
        // `nohup` takes the terminal away, and a handler would undo its ignoring of the signal.
        let hangup = std::io::stderr().is_terminal().then(SignalKind::hangup);
        for kind in
            [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()].into_iter().chain(hangup)
        {
            let (mut arrivals, running) = (signal(kind)?, running.clone());
            tokio::spawn(async move {
                if arrivals.recv().await.is_some() {
                    // The lock is kept, so the killed run is not reported and no other starts.
                    let group = running.lock();
                    kill(*group);
                    std::process::exit(status_of(kind.as_raw_value()));
                }
            });
        }
        Ok(Self { command, limits, running })
    }

    /// The output on `input`, and how it ran. A run that prints more than `most_output_bytes` fails as
    /// it would under a limit on file size, with no output.
    pub fn run(&self, input: &str, most_output_bytes: usize) -> Result<(Vec<u8>, v1::RunReport)> {
        // Files, since a pipe would block on a program that reads nothing or leaves a child behind.
        let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut shell = Command::new("sh");
        shell.args(["-c", self.command]).stdin(stdin).stdout(stdout.try_clone()?).process_group(0);
        shell.env_remove("SUDOKU_JUDGE_TOKEN").env_remove("SUDOKU_JUDGE_ADMIN_TOKEN");
        let mut group = self.running.lock();
        let mut child = shell.spawn()?;
        *group = Some(Pid::from_child(&child));
        drop(group);

        let (running, started, mut peak) = (Running(&self.running), Instant::now(), 0);
        let prints_too_much = || stdout.metadata().map(|file| file.len() > most_output_bytes as u64);
        let (ended, elapsed) = loop {
            if let Some(ended) = child.try_wait4()? {
                break (ended, started.elapsed());
            }
            peak = peak.max(tree_bytes(child.id()));
            let is_late = started.elapsed().as_millis() > self.limits.time_ms.into();
            if is_late || peak > self.limits.memory_bytes() || prints_too_much()? {
                kill(*self.running.lock());
            }
            std::thread::sleep(Duration::from_millis(2));
        };
        drop(running);

        // The kernel's figure misses no peak, but starts from this process's own.
        if ended.rusage.maxrss > own_peak_bytes() {
            peak = peak.max(ended.rusage.maxrss);
        }
        let mut report = v1::RunReport {
            time_ms: u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX),
            memory_bytes: peak,
            exit_status: ended.status.code().unwrap_or_else(|| status_of(ended.status.signal().unwrap_or(0))),
        };
        let mut output = Vec::new();
        if prints_too_much()? {
            note(format!(
                "The program's output is past the limit of {most_output_bytes} bytes that were left."
            ));
            report.exit_status = status_of(Signal::XFSZ.as_raw());
        } else {
            stdout.rewind()?;
            stdout.take(most_output_bytes as u64).read_to_end(&mut output)?;
        }
        Ok((output, report))
    }
}
