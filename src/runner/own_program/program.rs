//! Runs a contestant's program on one test at a time, each time under a new supervisor.

use std::{
    io::{self, BufReader},
    os::unix::process::CommandExt,
    process::{Child, ChildStdout, Command, Stdio},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{
    messages::{self, Reply, Request, Run},
    signals::{exit_status_for_signal, on_fatal_signal},
    supervisor::SUPERVISOR_ARGUMENT,
};
use crate::{contest::RunLimits, runner::own_binary};

pub(crate) struct Program<'a> {
    shell_command: &'a str,
    limits: RunLimits,
    /// The supervisor of the run that is under way.
    supervisor: Arc<Mutex<Option<Child>>>,
}

impl<'a> Program<'a> {
    /// From this call on, a signal that ends this process kills the running program first.
    pub fn new(shell_command: &'a str, limits: RunLimits) -> io::Result<Self> {
        let program = Self { shell_command, limits, supervisor: Arc::default() };
        let supervisor = program.supervisor.clone();
        on_fatal_signal(move |signal_number| {
            // The lock is held until the exit, so the killed run is not reported and no other run starts.
            let mut supervisor = supervisor.lock();
            dismiss(&mut supervisor);
            std::process::exit(exit_status_for_signal(signal_number));
        })?;
        Ok(program)
    }

    /// A run that prints more than `max_output_bytes` fails as it would under a limit on file size.
    pub fn run(&self, input: &str, max_output_bytes: usize) -> io::Result<Run> {
        let request = Request {
            shell_command: self.shell_command.to_owned(),
            input: input.to_owned(),
            max_time_ms: self.limits.time_ms,
            max_memory_bytes: self.limits.memory_bytes(),
            max_output_bytes: max_output_bytes as u64,
        };
        let reply = self.ask_a_supervisor(&request);
        dismiss(&mut self.supervisor.lock());
        // The error's kind is dropped, because a command that ends with a broken pipe counts as a success.
        let reply = reply.unwrap_or_else(|error| Err(error.to_string()));
        reply.map_err(|cause| io::Error::other(format!("the supervisor of the run failed: {cause}")))
    }

    fn ask_a_supervisor(&self, request: &Request) -> io::Result<Reply> {
        let replies = self.start_supervisor(request)?;
        messages::receive(BufReader::new(replies))
    }

    fn start_supervisor(&self, request: &Request) -> io::Result<ChildStdout> {
        let mut command = Command::new(own_binary()?);
        command.arg0("sudoku-judge").arg(SUPERVISOR_ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.env_remove("SUDOKU_JUDGE_TOKEN").env_remove("SUDOKU_JUDGE_ADMIN_TOKEN");
        // In a group of its own, the supervisor outlives a SIGKILL to this process's group and can clean up.
        command.process_group(0);

        // Lock first, so that a signal cannot be handled between spawning the supervisor and storing its handle.
        let mut current = self.supervisor.lock();
        let supervisor = current.insert(command.spawn()?);
        messages::send(supervisor.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?, request)?;
        Ok(supervisor.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?)
    }
}

/// Returns when the supervisor has ended, and its run with it.
fn dismiss(supervisor: &mut Option<Child>) {
    if let Some(mut supervisor) = supervisor.take() {
        // A supervisor kills its run when its input closes.
        drop(supervisor.stdin.take());
        _ = supervisor.wait();
    }
}
