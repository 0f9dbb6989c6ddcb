//! Runs one command, stops it when it passes a limit, and says how it ended.

use std::{
    io,
    os::{fd::OwnedFd, unix::process::ExitStatusExt},
    process::{Command, ExitStatus},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{Pid, PidfdFlags, Signal, pidfd_open},
};
use wait4::Wait4;

use super::{
    Outputs, folders,
    meter::{self, Reading},
};
use crate::{
    contest::{RunEnding, Usage},
    limits::MAX_OUTPUT_BYTES_PER_RUN,
    runner::sandbox::{Limits, protocol::Measured},
};

const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

pub(super) struct Watch<'a> {
    pub limits: Limits,
    pub outputs: &'a Outputs,
    /// The one that the command can write to.
    pub folder: &'a str,
}

impl Watch<'_> {
    pub fn run(&self, mut command: Command) -> Result<Measured> {
        let started = Instant::now();
        let child =
            command.spawn().with_context(|| format!("cannot start `{}`", command.get_program().display()))?;
        let child_handle = pidfd_open(Pid::from_child(&child), PidfdFlags::empty())?;

        let mut most = Reading::default();
        let mut stopped_for = None;
        while stopped_for.is_none() && !ends_soon(&child_handle)? {
            most = larger(most, meter::read_all()?);
            let is_overdue = started.elapsed() > self.limits.wall_time();
            stopped_for = self.limit_passed(most)?.or(is_overdue.then_some(RunEnding::WallTime));
        }
        if stopped_for.is_some() {
            meter::kill_all()?;
        }
        let ended = child.wait4()?;
        meter::kill_and_reap_all()?;

        // The kernel's figures are exact, and miss no peak between two polls.
        let cpu_time = ended.rusage.utime + ended.rusage.stime;
        most = larger(most, Reading { cpu_time, memory_bytes: ended.rusage.maxrss });
        let ending = stopped_for.or(self.limit_passed(most)?).unwrap_or(own_ending(ended.status));
        let cpu_time_ms = most.cpu_time.as_millis().try_into().unwrap_or(u32::MAX);
        Ok(Measured { ending, usage: Usage { cpu_time_ms, memory_bytes: most.memory_bytes } })
    }

    fn limit_passed(&self, used: Reading) -> io::Result<Option<RunEnding>> {
        let longest_output =
            self.outputs.standard.metadata()?.len().max(self.outputs.error.metadata()?.len());
        Ok(if used.memory_bytes > self.limits.memory_bytes {
            Some(RunEnding::Memory)
        } else if longest_output > MAX_OUTPUT_BYTES_PER_RUN as u64 {
            Some(RunEnding::Output)
        } else if folders::is_full(self.folder)? {
            Some(RunEnding::ScratchFull)
        } else if used.cpu_time > self.limits.cpu_time {
            Some(RunEnding::CpuTime)
        } else {
            None
        })
    }
}

/// Waits for the child's end, for one poll's interval at most.
fn ends_soon(child: &OwnedFd) -> Result<bool> {
    let requests = io::stdin();
    // A hang-up is reported without being asked for.
    let mut sources = [PollFd::new(child, PollFlags::IN), PollFd::new(&requests, PollFlags::empty())];
    match poll(&mut sources, Some(&POLL_INTERVAL)) {
        Ok(_) | Err(Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let [child, requests] = sources;
    ensure!(requests.revents().is_empty(), "the runner has gone");
    Ok(!child.revents().is_empty())
}

fn larger(one: Reading, other: Reading) -> Reading {
    Reading {
        cpu_time: one.cpu_time.max(other.cpu_time),
        memory_bytes: one.memory_bytes.max(other.memory_bytes),
    }
}

fn own_ending(status: ExitStatus) -> RunEnding {
    match status.signal() {
        Some(signal) if signal == Signal::XFSZ.as_raw() => RunEnding::Output,
        Some(signal) => RunEnding::Signalled { signal },
        None => RunEnding::Exited { status: status.code().unwrap_or_default() },
    }
}
