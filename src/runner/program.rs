//! Runs a contestant's program on one test, measures it, and stops it when it passes a limit.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    os::unix::process::ExitStatusExt,
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use rustix::process::Signal;
use wait4::Wait4;

use super::{
    memory::{own_peak_bytes, process_tree_bytes},
    process_group::{ProcessGroup, Supervisor, exit_status_for_signal},
};
use crate::{contest::RunLimits, wire::v1};

const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub(crate) struct Program<'a> {
    shell_command: &'a str,
    limits: RunLimits,
    supervisor: Supervisor,
}

pub(crate) struct Run {
    pub output: Output,
    pub report: v1::RunReport,
}

pub(crate) enum Output {
    Whole(Vec<u8>),
    /// The program printed more than it was allowed to, and none of that is kept.
    TooLong,
}

impl<'a> Program<'a> {
    /// From this call on, a signal that ends this process kills the running program first.
    pub fn new(shell_command: &'a str, limits: RunLimits) -> io::Result<Self> {
        Ok(Self { shell_command, limits, supervisor: Supervisor::install()? })
    }

    /// A run that prints more than `max_output_bytes` fails as it would under a limit on file size.
    pub fn run(&self, input: &str, max_output_bytes: usize) -> io::Result<Run> {
        // Input and output are files. A pipe would block if the program read nothing, or left a child behind.
        let stdin = temporary_file_with(input)?;
        let stdout = OutputFile { file: tempfile::tempfile()?, max_bytes: max_output_bytes as u64 };

        let mut shell = Command::new("sh");
        shell.args(["-c", self.shell_command]).stdin(stdin).stdout(stdout.file.try_clone()?);
        shell.env_remove("SUDOKU_JUDGE_TOKEN").env_remove("SUDOKU_JUDGE_ADMIN_TOKEN");
        let group = self.supervisor.spawn(&mut shell)?;
        let mut report = self.watch_to_the_end(group, &stdout)?;

        if stdout.is_too_long()? {
            report.exit_status = exit_status_for_signal(Signal::XFSZ.as_raw());
            return Ok(Run { output: Output::TooLong, report });
        }
        Ok(Run { output: Output::Whole(stdout.read()?), report })
    }

    fn watch_to_the_end(&self, mut group: ProcessGroup, stdout: &OutputFile) -> io::Result<v1::RunReport> {
        let started = Instant::now();
        let mut peak_bytes = 0;
        let ended = loop {
            if let Some(ended) = group.leader.try_wait4()? {
                break ended;
            }
            peak_bytes = peak_bytes.max(process_tree_bytes(group.leader.id()));
            let is_too_slow = started.elapsed().as_millis() > self.limits.time_ms.into();
            let is_too_large = peak_bytes > self.limits.memory_bytes();
            if is_too_slow || is_too_large || stdout.is_too_long()? {
                group.kill();
            }
            std::thread::sleep(POLL_INTERVAL);
        };
        let elapsed = started.elapsed();
        drop(group);

        // Polling can miss a short peak, and the kernel's figure cannot. But the kernel's figure starts from
        // this process's own peak, so it says something about the program only when it is above that.
        if ended.rusage.maxrss > own_peak_bytes() {
            peak_bytes = peak_bytes.max(ended.rusage.maxrss);
        }
        Ok(v1::RunReport {
            time_ms: u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX),
            memory_bytes: peak_bytes,
            exit_status: as_a_shell_reports(ended.status),
        })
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

    fn read(mut self) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        self.file.rewind()?;
        self.file.take(self.max_bytes).read_to_end(&mut output)?;
        Ok(output)
    }
}
