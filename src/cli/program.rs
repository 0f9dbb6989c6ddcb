//! Runs a contestant's program on one test. It measures and stops the program, and is no sandbox.

use anyhow::Result;

use crate::{contest::RunLimits, wire::v1};

#[cfg(not(unix))]
pub(super) fn run(_: &str, _: &str, _: RunLimits, _: usize) -> Result<(Vec<u8>, v1::RunReport)> {
    anyhow::bail!("--run needs a Unix system; run the program yourself and submit its output")
}

/// The output of `command` on `input`, cut off after `most_output_bytes`, and how it ran.
#[cfg(unix)]
pub(super) fn run(
    command: &str,
    input: &str,
    limits: RunLimits,
    most_output_bytes: usize,
) -> Result<(Vec<u8>, v1::RunReport)> {
    use std::{
        io::{Read, Seek, Write},
        os::unix::process::{CommandExt, ExitStatusExt},
        process::Command,
        time::{Duration, Instant},
    };

    use rustix::process::{Pid, Signal, kill_process_group};
    use wait4::Wait4;

    // Files, since a pipe would block on a program that reads nothing or leaves a child behind.
    let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).stdin(stdin).stdout(stdout.try_clone()?).process_group(0);
    let mut child = shell.env_remove("SUDOKU_JUDGE_TOKEN").env_remove("SUDOKU_JUDGE_ADMIN_TOKEN").spawn()?;
    let (started, group, mut peak) = (Instant::now(), Pid::from_child(&child), 0);
    let (ended, elapsed) = loop {
        if let Some(ended) = child.try_wait4()? {
            break (ended, started.elapsed());
        }
        peak = peak.max(resident_bytes(child.id()));
        let is_late = started.elapsed().as_millis() > limits.time_ms.into();
        if is_late || peak > limits.memory_bytes() || stdout.metadata()?.len() > most_output_bytes as u64 {
            _ = kill_process_group(group, Signal::KILL); // it may just have ended
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    _ = kill_process_group(group, Signal::KILL); // whatever it left running

    // The kernel's figure misses no peak, but starts from this process's own.
    if ended.rusage.maxrss > status_bytes("self", "VmHWM:") {
        peak = peak.max(ended.rusage.maxrss);
    }
    let mut output = Vec::new();
    stdout.rewind()?;
    stdout.take(most_output_bytes as u64).read_to_end(&mut output)?;
    let exit_status = ended.status.code().unwrap_or_else(|| 128 + ended.status.signal().unwrap_or(0));
    Ok((
        output,
        v1::RunReport {
            time_ms: u32::try_from(elapsed.as_millis()).unwrap_or(u32::MAX),
            memory_bytes: peak,
            exit_status,
        },
    ))
}

/// A figure from Linux's `/proc`, or 0 elsewhere.
#[cfg(unix)]
fn status_bytes(process: &str, label: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix(label)?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    kibibytes.unwrap_or(0) * 1024
}

/// Of a process and all below it.
#[cfg(unix)]
fn resident_bytes(process: u32) -> u64 {
    let children =
        std::fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    status_bytes(&process.to_string(), "VmRSS:")
        + children.split(' ').flat_map(str::parse).map(resident_bytes).sum::<u64>()
}
