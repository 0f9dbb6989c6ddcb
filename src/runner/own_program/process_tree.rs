//! Keeps hold of all the processes of one run, so that they can be measured and killed.
//!
//! On Linux this process adopts the run's orphans. So every process of the run stays its descendant, in
//! whatever group or session. Other systems have only the shell and the shell's process group.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use wait4::try_wait4_pid;

/// A killed process can take seconds to give back its memory, and for ever if it waits for a lost disk.
const MAX_TIME_TO_KILL: Duration = Duration::from_secs(10);
const PAUSE_BETWEEN_KILLS: Duration = Duration::from_millis(1);

/// Treats every child of this process as part of the run, so only a supervisor may create a tree.
pub(super) struct ProcessTree {
    shell_id: u32,
    /// Set once the shell has been reaped.
    shell_status: Option<ExitStatus>,
    largest_process_bytes: u64,
}

impl ProcessTree {
    pub fn start(shell: &mut Command) -> io::Result<Self> {
        adopt_orphans();
        let shell_id = shell.process_group(0).spawn()?.id();
        Ok(Self { shell_id, shell_status: None, largest_process_bytes: 0 })
    }

    /// The kernel's figure for the most memory that any one of the reaped processes has had.
    pub fn largest_process_bytes(&self) -> u64 {
        self.largest_process_bytes
    }

    /// The ids of all the processes that have not been reaped.
    pub fn ids(&self) -> Vec<u32> {
        let mut ids = Vec::new();
        let mut unvisited = self.children();
        while let Some(id) = unvisited.pop() {
            ids.push(id);
            unvisited.extend(children_of(id).unwrap_or_default());
        }
        ids
    }

    /// The shell and the adopted orphans.
    fn children(&self) -> Vec<u32> {
        let mut children = children_of(std::process::id()).unwrap_or_default();
        if self.shell_status.is_none() && !children.contains(&self.shell_id) {
            children.push(self.shell_id);
        }
        children
    }

    /// Reaps the children that have ended. Returns the shell's status once the shell has ended.
    pub fn reap(&mut self) -> io::Result<Option<ExitStatus>> {
        for id in self.children() {
            let Some(ended) = try_wait4_pid(id)? else {
                continue;
            };
            self.largest_process_bytes = self.largest_process_bytes.max(ended.rusage.maxrss);
            if id == self.shell_id && self.shell_status.is_none() {
                self.shell_status = Some(ended.status);
                kill_group_led_by(id);
            }
        }
        Ok(self.shell_status)
    }

    /// Kills each child, and the process group that it leads. Returns how many children took the signal.
    ///
    /// A child keeps its id until it is reaped here. A deeper descendant's id could pass to a stranger at
    /// any moment, so no signal is sent to one.
    pub fn kill_children(&self) -> usize {
        let mut killed = 0;
        // The newest child goes first, because it is the likeliest to be about to fork again.
        for id in self.children().into_iter().rev() {
            kill_group_led_by(id);
            if to_pid(id).is_some_and(|child| kill_process(child, Signal::KILL).is_ok()) {
                killed += 1;
            }
        }
        killed
    }

    /// Kills in rounds. The children of a killed child are adopted, so each round reaches the next generation.
    pub fn kill_all(&mut self) {
        let started = Instant::now();
        while self.kill_children() > 0 && started.elapsed() < MAX_TIME_TO_KILL {
            thread::sleep(PAUSE_BETWEEN_KILLS);
            _ = self.reap();
        }
    }
}

fn kill_group_led_by(id: u32) {
    if let Some(leader) = to_pid(id) {
        // The call fails if the group does not exist, and then there is nothing to kill.
        _ = kill_process_group(leader, Signal::KILL);
    }
}

fn to_pid(id: u32) -> Option<Pid> {
    Pid::from_raw(i32::try_from(id).ok()?)
}

#[cfg(target_os = "linux")]
fn adopt_orphans() {
    // An emulator may refuse the call. The run then goes ahead without adoption, as on other systems.
    _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Linux lists each child under the thread that started it.
#[cfg(target_os = "linux")]
fn children_of(id: u32) -> Option<Vec<u32>> {
    let process = procfs::process::Process::new(i32::try_from(id).ok()?).ok()?;
    let mut children = Vec::new();
    for thread in process.tasks().ok()?.flatten() {
        children.extend(thread.children().unwrap_or_default());
    }
    Some(children)
}

#[cfg(not(target_os = "linux"))]
fn adopt_orphans() {}

#[cfg(not(target_os = "linux"))]
fn children_of(_id: u32) -> Option<Vec<u32>> {
    None
}
