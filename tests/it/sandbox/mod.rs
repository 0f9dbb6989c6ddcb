//! Programs, with a real runner and a real sandbox. Every program here bounds its own time, memory, output
//! and processes, so that a sandbox that fails does no harm.

mod busy;
mod commands;
mod failures;
mod isolation;
mod languages;
mod limits;
mod packages;
mod right_programs;
mod takeover;
mod tools;
mod usr;
mod verdicts;

use std::{
    fs::{self, File, Permissions},
    os::{
        fd::AsRawFd,
        unix::{fs::PermissionsExt, process::CommandExt},
    },
    process::Command,
    sync::LazyLock,
    time::{Duration, Instant},
};

use crate::support::{
    binary::{BINARY, Desk, Served},
    *,
};

/// This user id belongs to no account, and is not `nobody` either.
const ORDINARY_ID: u32 = 54321;

#[derive(Debug, Clone, Copy)]
enum User {
    Own,
    Ordinary,
}

/// Tests that are run as root do everything a second time, as an ordinary user.
fn users() -> Vec<User> {
    if rustix::process::geteuid().is_root() { vec![User::Own, User::Ordinary] } else { vec![User::Own] }
}

impl User {
    fn command(self, desk: &Desk, line: &str) -> Command {
        // The binary may lie in a folder that only root can enter.
        static OPEN_BINARY: LazyLock<File> = LazyLock::new(|| File::open(BINARY).unwrap());
        let mut command = Command::new(format!("/proc/self/fd/{}", OPEN_BINARY.as_raw_fd()));
        command
            .args(line.split_whitespace())
            .current_dir(desk.path(""))
            .env_clear()
            .env("PATH", "/usr/bin:/bin");
        if let Self::Ordinary = self {
            fs::set_permissions(desk.path(""), Permissions::from_mode(0o777)).unwrap();
            command.uid(ORDINARY_ID).gid(ORDINARY_ID);
        }
        command
    }
}

/// A runner's process, which is killed when this is dropped.
struct Runner {
    process: Served,
    _desk: Desk,
}

impl Runner {
    /// `language_file` is laid over the built-in languages.
    fn start(user: User, url: &str, flags: &str, language_file: &str) -> Self {
        let desk = Desk::new();
        desk.write("languages.toml", language_file);
        let mut command =
            user.command(&desk, &format!("runner --server {url} --language-file languages.toml {flags}"));
        Self { process: Served::start(command.env("SUDOKU_JUDGE_TOKEN", ADMIN_TOKEN)), _desk: desk }
    }

    fn joined(user: User, judge: &Judge, flags: &str, language_file: &str) -> Self {
        let mut runner = Self::start(user, &judge.url, flags, language_file);
        runner.process.wait_for("taking jobs");
        assert!(!runner.process.log.contains("WARN"), "{}", runner.process.log);
        runner
    }
}

/// The ids of the processes that have given themselves this name.
fn processes_named(name: &str) -> Vec<i32> {
    let living =
        procfs::process::all_processes().unwrap().flatten().filter_map(|process| process.stat().ok());
    living.filter(|stat| stat.comm == name && stat.state != 'Z').map(|stat| stat.pid).collect()
}

/// Gives up after a minute, which is sooner than the programs that are waited for end by themselves.
async fn until(what: &str, is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_mins(1), "waited a minute for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// A name of 15 bytes at most, which is all that Linux keeps.
fn fresh_process_name() -> String {
    format!("sj-{:08x}", fastrand::u32(..))
}
