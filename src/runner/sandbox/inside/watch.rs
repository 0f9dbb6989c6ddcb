//! Runs one command, stops it when it passes a limit, and says how it ended.

use std::{
    io,
    os::{fd::OwnedFd, unix::process::ExitStatusExt},
    process::{Command, ExitStatus},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::Errno,
    process::{Pid, PidfdFlags, Signal, pidfd_open},
};
use wait4::Wait4;

use super::{
    folders,
    meter::{self, Reading},
    sleep::SleepClock,
    streams::Streams,
};
use crate::{
    contest::{RunEnding, Usage},
    runner::sandbox::{Limits, protocol::Measured},
};

const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// After a read of fewer bytes, the helper leaves the pipes alone for a moment. Otherwise a program that flushes
/// each line would spend its CPU time on waking the helper.
const SMALL_READ_BYTES: usize = 4 << 10;
const PAUSE_AFTER_SMALL_READ: Duration = Duration::from_micros(500);

pub(super) struct Watch<'a> {
    pub limits: Limits,
    pub streams: &'a mut Streams,
    /// The folder that the command can write to.
    pub folder: &'a str,
}

impl Watch<'_> {
    pub fn run(&mut self, mut command: Command) -> Result<Measured> {
        let started = Instant::now();
        let name = command.get_program().display().to_string();
        let child = command.spawn().with_context(|| format!("cannot start `{name}`"))?;
        // The other side of an interaction must see the pipes close when the child ends.
        drop(command);
        let child_handle = pidfd_open(Pid::from_child(&child), PidfdFlags::empty())?;

        let mut most = Reading::default();
        let mut sleep = SleepClock::start();
        let mut stopped_for = None;
        while stopped_for.is_none() && !self.ends_soon(&child_handle)? {
            most = larger(most, meter::read_all()?);
            sleep.update()?;
            let has_overslept = sleep.slept > self.limits.sleep_time();
            stopped_for = self.limit_passed(most)?.or(has_overslept.then_some(RunEnding::WallTime));
            ensure!(
                stopped_for.is_some() || started.elapsed() < self.limits.wall_time(),
                "the machine is too busy: `{name}` got only {} ms of CPU time in {} s",
                most.cpu_time.as_millis(),
                started.elapsed().as_secs(),
            );
        }
        if stopped_for.is_some() {
            meter::kill_all()?;
        }
        let ended = child.wait4()?;
        meter::kill_and_reap_all()?;
        while self.streams.read_some()? > 0 {}

        // The kernel's figures are exact, and miss no peak between two polls.
        let cpu_time = ended.rusage.utime + ended.rusage.stime;
        most = larger(most, Reading { cpu_time, memory_bytes: ended.rusage.maxrss });
        let ending = stopped_for.or(self.limit_passed(most)?).unwrap_or(own_ending(ended.status));
        let cpu_time_ms = most.cpu_time.as_millis().try_into().unwrap_or(u32::MAX);
        Ok(Measured { ending, usage: Usage { cpu_time_ms, memory_bytes: most.memory_bytes } })
    }

    fn limit_passed(&self, used: Reading) -> io::Result<Option<RunEnding>> {
        Ok(if used.memory_bytes > self.limits.memory_bytes {
            Some(RunEnding::Memory)
        } else if self.streams.has_more_output_than(self.limits.output_bytes)? {
            Some(RunEnding::Output)
        } else if folders::is_full(self.folder)? {
            Some(RunEnding::ScratchFull)
        } else if used.cpu_time > self.limits.cpu_time {
            Some(RunEnding::CpuTime)
        } else {
            None
        })
    }

    /// Reads what the child prints until it ends, for one poll's interval at most.
    fn ends_soon(&mut self, child: &OwnedFd) -> Result<bool> {
        let deadline = Instant::now() + POLL_INTERVAL;
        let mut bytes_read = 0;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            let (wanted_of_pipes, timeout) = if (1..SMALL_READ_BYTES).contains(&bytes_read) {
                (PollFlags::empty(), PAUSE_AFTER_SMALL_READ)
            } else {
                (PollFlags::IN, time_left)
            };
            let requests = io::stdin();
            let mut sources = [
                PollFd::new(child, PollFlags::IN),
                // A hang-up is reported without being asked for.
                PollFd::new(&requests, PollFlags::empty()),
                PollFd::new(&self.streams.output_pipe.reader, wanted_of_pipes),
                PollFd::new(&self.streams.error_pipe.reader, wanted_of_pipes),
            ];
            match poll(&mut sources, Some(&Timespec::try_from(timeout)?)) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let [child, requests, ..] = sources;
            ensure!(requests.revents().is_empty(), "the runner has gone");
            if !child.revents().is_empty() {
                return Ok(true);
            }
            bytes_read = self.streams.read_some()?;
        }
        Ok(false)
    }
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
