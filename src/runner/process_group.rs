//! Keeps each run in a process group of its own, so that all of its processes can be killed together.

use std::{
    io::{self, IsTerminal},
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::Arc,
};

use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::signal::unix::{SignalKind, signal};

/// The exit status that a shell reports for a program that this signal has ended.
pub(super) fn exit_status_for_signal(signal_number: i32) -> i32 {
    128 + signal_number
}

/// Starts one run at a time, and remembers the process group of the run that is under way.
#[derive(Clone)]
pub(super) struct Supervisor {
    current_group: Arc<Mutex<Option<Pid>>>,
}

impl Supervisor {
    /// Ctrl-C does not reach a run, because the run has its own process group. So from this call on, the
    /// signals that would end this process kill the run first.
    pub fn install() -> io::Result<Self> {
        let supervisor = Self { current_group: Arc::default() };
        let mut fatal_signals = vec![SignalKind::interrupt(), SignalKind::terminate(), SignalKind::quit()];
        // `nohup` takes the terminal away and has the process ignore hangups. A handler would undo that.
        if io::stderr().is_terminal() {
            fatal_signals.push(SignalKind::hangup());
        }
        for kind in fatal_signals {
            let mut arrivals = signal(kind)?;
            let supervisor = supervisor.clone();
            tokio::spawn(async move {
                if arrivals.recv().await.is_some() {
                    supervisor.kill_run_and_exit(kind);
                }
            });
        }
        Ok(supervisor)
    }

    fn kill_run_and_exit(&self, signal: SignalKind) -> ! {
        // The lock is held until the exit, so the killed run is not reported and no other run starts.
        let current_group = self.current_group.lock();
        kill(*current_group);
        std::process::exit(exit_status_for_signal(signal.as_raw_value()));
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<ProcessGroup<'_>> {
        // The lock is taken first, so a signal cannot arrive between the start and the record of it.
        let mut current_group = self.current_group.lock();
        let leader = command.process_group(0).spawn()?;
        *current_group = Some(Pid::from_child(&leader));
        Ok(ProcessGroup { leader, supervisor: self })
    }
}

/// The processes of one run. Dropping it kills whatever the run has left running.
pub(super) struct ProcessGroup<'a> {
    /// The process that was started.
    pub leader: Child,
    supervisor: &'a Supervisor,
}

impl ProcessGroup<'_> {
    pub fn kill(&self) {
        kill(*self.supervisor.current_group.lock());
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        kill(self.supervisor.current_group.lock().take());
    }
}

fn kill(group: Option<Pid>) {
    if let Some(group) = group {
        // This fails if the group has just ended by itself, which is as good.
        _ = kill_process_group(group, Signal::KILL);
    }
}
