//! Measures and kills the processes of a sandbox: every process in its `/proc` except the helper.

use std::{
    fs,
    io::{self, Write},
    os::unix::net::UnixStream,
    sync::LazyLock,
    time::Duration,
};

use procfs::process::{Process, all_processes};
use rustix::{
    io::Errno,
    process::{Pid, Signal, WaitOptions, kill_process, wait},
};

use super::HELPER_ID;

const ZOMBIE: char = 'Z';
const PAUSE_BETWEEN_KILLS: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
}

/// A process may end while it is being read, and then counts for nothing.
pub(super) fn read_all() -> io::Result<Reading> {
    let mut ticks = 0;
    let mut pages = 0;
    for process in others()? {
        let Ok(stat) = process.stat() else { continue };
        ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        // A process whose first thread has ended shows no memory, though its other threads run on.
        pages += if stat.state == ZOMBIE { pages_of_threads(&process).unwrap_or(0) } else { stat.rss };
    }
    Ok(Reading {
        cpu_time: Duration::from_millis(ticks * 1_000 / procfs::ticks_per_second()),
        memory_bytes: pages * procfs::page_size() + bytes_in_sockets(),
    })
}

/// Counts each socket as full, since no process is charged for a socket's buffer and `/proc` does not show its size.
fn bytes_in_sockets() -> u64 {
    static CAPACITY: LazyLock<u64> = LazyLock::new(|| socket_capacity().unwrap_or(0));
    let table = fs::read("/proc/net/unix").unwrap_or_default();
    let lines = table.iter().filter(|&&byte| byte == b'\n').count() as u64;
    // The first line is a heading.
    if lines > 1 { (lines - 1) * *CAPACITY } else { 0 }
}

/// The capacity is a setting of the machine, which a sandbox's `/proc` may not show.
fn socket_capacity() -> io::Result<u64> {
    let (mut sender, _receiver) = UnixStream::pair()?;
    sender.set_nonblocking(true)?;
    let mut bytes = 0;
    while let Ok(sent @ 1..) = sender.write(&[0; 32 << 10]) {
        bytes += sent as u64;
    }
    Ok(bytes)
}

fn pages_of_threads(process: &Process) -> Option<u64> {
    process.tasks().ok()?.flatten().filter_map(|thread| Some(thread.stat().ok()?.rss)).max()
}

pub(super) fn kill_all() -> io::Result<()> {
    for id in others()?.filter_map(|process| Pid::from_raw(process.pid)) {
        _ = kill_process(id, Signal::KILL);
    }
    Ok(())
}

/// The helper adopts every orphan. So once it has no children, it is alone.
pub(super) fn kill_and_reap_all() -> io::Result<()> {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => {
                kill_all()?;
                std::thread::sleep(PAUSE_BETWEEN_KILLS);
            }
            Err(Errno::CHILD) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

fn others() -> io::Result<impl Iterator<Item = Process>> {
    Ok(all_processes().map_err(io::Error::other)?.flatten().filter(|process| process.pid != HELPER_ID))
}
