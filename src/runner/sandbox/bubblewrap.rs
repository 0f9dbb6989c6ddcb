//! The command that makes a sandbox and starts the helper in it.

use std::{
    env,
    fs::{self, File},
    os::fd::{AsRawFd, RawFd},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use procfs::KernelVersion;
use rustix::io::{FdFlags, fcntl_setfd};
use tokio::process::Command;

use super::{
    protocol::{BUILD_FOLDER, HELPER_ARGUMENT, SCRATCH_FOLDER},
    remedy::NOT_INSTALLED,
    toolchain_paths,
};
use crate::{
    limits::{MAX_BUILD_FOLDER_BYTES, MAX_SCRATCH_BYTES},
    runner::own_binary,
};

/// The user and the group `nobody`.
const NOBODY: u32 = 65534;

const ISOLATION: &str = "--unshare-user --unshare-pid --unshare-net --unshare-ipc --unshare-uts --unshare-cgroup-try \
    --disable-userns --cap-drop ALL --hostname sandbox --die-with-parent --new-session --clearenv --as-pid-1";

/// On most systems, these folders are symbolic links into `/usr`.
const SYSTEM_FOLDERS: [&str; 5] = ["/bin", "/lib", "/lib32", "/lib64", "/libx32"];

/// `/dev/zero` is left out, since a shared mapping of it could hold memory that no process is charged for.
const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];
const STREAM_LINKS: &str = "--symlink /proc/self/fd/0 /dev/stdin --symlink /proc/self/fd/1 /dev/stdout \
    --symlink /proc/self/fd/2 /dev/stderr --symlink /proc/self/fd /dev/fd";

/// The sandbox dies with the thread that spawns this command, so that thread must outlive it.
pub(super) fn sandbox_command(
    readable: &[String],
    commands: &[String],
    output_file_bytes: u64,
) -> Result<Command> {
    // An older kernel counts the threads of all sandboxes together, so one program could make another fail.
    ensure!(KernelVersion::current()? >= KernelVersion::new(5, 14, 0), "it needs Linux 5.14 or later");
    let mut command = Command::new(find_bubblewrap()?);
    // `--clearenv` is not enough: the first process would still show bubblewrap's own environment.
    command.env_clear().current_dir("/").args(ISOLATION.split_whitespace());
    // Root is not held to a limit on threads, and could read any file that is mounted.
    if rustix::process::geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }

    for folder in SYSTEM_FOLDERS {
        match fs::read_link(folder) {
            Ok(target) => command.arg("--symlink").arg(target).arg(folder),
            Err(_) => command.args(["--ro-bind-try", folder, folder]),
        };
    }
    for path in toolchain_paths::find(readable, commands)? {
        command.arg("--ro-bind-try").arg(&path).arg(&path);
    }
    for device in DEVICES {
        command.args(["--dev-bind", device, device]);
    }
    command.args(STREAM_LINKS.split_whitespace());
    // Named semaphores are files in `/dev/shm`, and Python's ThreadPool needs them.
    command.args(["--symlink", SCRATCH_FOLDER, "/dev/shm"]);
    let scratch_bytes = MAX_SCRATCH_BYTES as u64 + output_file_bytes;
    for (folder, bytes) in [(BUILD_FOLDER, MAX_BUILD_FOLDER_BYTES as u64), (SCRATCH_FOLDER, scratch_bytes)] {
        command.args(["--size", &bytes.to_string(), "--tmpfs", folder]);
    }
    // Through a `/proc` that it can write to, a program could reset the kernel's record of its peak memory.
    command.args(["--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/"]);
    command.arg(format!("/proc/self/fd/{}", own_binary_descriptor()?)).arg(HELPER_ARGUMENT);
    Ok(command)
}

fn find_bubblewrap() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .map(|folder| folder.join("bwrap"))
        .find(|file| file.is_file())
        .context(NOT_INSTALLED)
}

/// Returns a descriptor of this binary for sandboxes to inherit. It works even if `nobody` cannot
/// enter the binary's folder.
fn own_binary_descriptor() -> Result<RawFd> {
    static OPENED: Mutex<Option<File>> = Mutex::new(None);
    let mut opened = OPENED.lock();
    if let Some(file) = &*opened {
        return Ok(file.as_raw_fd());
    }
    let file = File::open(own_binary()?).context("cannot open this program's own file")?;
    fcntl_setfd(&file, FdFlags::empty())?;
    Ok(opened.insert(file).as_raw_fd())
}
