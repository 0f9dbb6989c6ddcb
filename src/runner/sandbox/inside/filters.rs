//! The system calls that can be made in a sandbox.
//!
//! One filter lists all the allowed calls, and applies to the helper too. A second filter denies a compiler or a
//! program the calls that only the helper needs. The second is short, since it is loaded again for each run.

use std::collections::BTreeMap;

use anyhow::Result;
#[allow(clippy::wildcard_imports, reason = "the lists below name most of Linux's system calls")]
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files.
    SYS_openat, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_lseek, SYS_ftruncate, SYS_truncate,
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_unlinkat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat, SYS_preadv2, SYS_pwritev2, SYS_sendfile,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Processes and threads. `clone3` is left out, since a filter cannot read its flags.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_pidfd_open, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_seccomp, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_setscheduler, SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max,
    SYS_getcpu, SYS_getpriority, SYS_getrusage, SYS_getsid,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_uname, SYS_sysinfo, SYS_getrandom,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_kill, SYS_tkill, SYS_tgkill, SYS_restart_syscall,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime, SYS_ppoll, SYS_pselect6, SYS_eventfd2,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_timerfd_gettime, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
    // Python's asyncio and Java's channels use a pair of sockets. No other socket can be made, and no buffer enlarged.
    SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt,
];

/// Calls that a compiler may make but a program may not. A program could hide time in a child, leave something in a
/// folder's attributes for its next run, or pass its limit on open files by sending them into a socket.
const FOR_COMPILERS: &[c_long] =
    &[SYS_mkdirat, SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_fallocate, SYS_sendmsg, SYS_recvmsg];

/// Calls that only the helper may make. A file from `memfd_create` holds memory that no process is charged for.
const FOR_THE_HELPER: &[c_long] = &[SYS_memfd_create];

/// The older calls that newer architectures do without.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use super::*;

    pub(super) const ALLOWED: &[c_long] = &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_unlink, SYS_rmdir,
        SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
        SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
    ];
    pub(super) const FOR_COMPILERS: &[c_long] = &[SYS_fork, SYS_vfork, SYS_mkdir, SYS_chmod];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    /// The number of `renameat` on arm64, where the C library uses that call. The `libc` crate has no name for it.
    const RENAMEAT: libc::c_long = 38;

    pub(super) const ALLOWED: &[libc::c_long] = &[RENAMEAT];
    pub(super) const FOR_COMPILERS: &[libc::c_long] = &[];
}

const NEW_NAMESPACES: c_int =
    CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;

/// Locks are left out: through one on a file in `/usr`, two sandboxes could talk to each other.
const FILE_CONTROLS: [c_int; 7] = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_ADD_SEALS];

/// Maps system calls to rules. A call with no rules always matches, and a call with rules matches if any rule does.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

/// A call that is not listed fails as on an older kernel, which libraries are ready for.
pub(super) fn for_sandbox() -> Result<BpfProgram> {
    let mut allowed = whatever_the_arguments(&[
        ALLOWED,
        older::ALLOWED,
        FOR_COMPILERS,
        older::FOR_COMPILERS,
        FOR_THE_HELPER,
    ]);
    allowed.insert(SYS_clone, vec![bits_are(0, NEW_NAMESPACES, 0)?]);
    // Allow `prlimit` only on the caller. With another process's id, a program could set the helper's limits.
    allowed.insert(SYS_prlimit64, vec![equals(0, 0)?]);
    allowed
        .insert(SYS_fcntl, FILE_CONTROLS.iter().map(|&control| equals(1, control)).collect::<Result<_>>()?);
    let device_controls = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    allowed.insert(
        SYS_ioctl,
        device_controls.iter().map(|&control| equals(1, control as c_int)).collect::<Result<_>>()?,
    );
    compile(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS.cast_unsigned()))
}

/// Makes two requests succeed without effect.
///
/// Node sets its standard output and standard error to non-blocking, and then drops any unwritten output at
/// `process.exit()`. Mono aborts if it cannot set a thread's priority.
pub(super) fn for_ignored_calls() -> Result<BpfProgram> {
    let on_streams = |control: c_int| -> Result<Vec<SeccompRule>> {
        let on = |stream| {
            let is_stream = condition(0, SeccompCmpOp::Eq, stream)?;
            Ok(SeccompRule::new(vec![is_stream, condition(1, SeccompCmpOp::Eq, control)?])?)
        };
        [STDOUT_FILENO, STDERR_FILENO].into_iter().map(on).collect()
    };
    let ignored = Calls::from([
        (SYS_ioctl, on_streams(FIONBIO as c_int)?),
        (SYS_fcntl, on_streams(F_SETFL)?),
        (SYS_sched_setscheduler, Vec::new()),
    ]);
    compile(ignored, SeccompAction::Errno(0), SeccompAction::Allow)
}

pub(super) fn for_build() -> Result<BpfProgram> {
    refuse(whatever_the_arguments(&[FOR_THE_HELPER]))
}

pub(super) fn for_run() -> Result<BpfProgram> {
    let mut refused = whatever_the_arguments(&[FOR_THE_HELPER, FOR_COMPILERS, older::FOR_COMPILERS]);
    // A thread with its own file table would get its own limit on open files.
    refused.insert(SYS_clone, vec![bits_are(0, CLONE_THREAD, 0)?, bits_are(0, CLONE_FILES, 0)?]);
    let unshare = CLOSE_RANGE_UNSHARE.cast_signed();
    refused.insert(SYS_close_range, vec![bits_are(2, unshare, unshare)?]);
    // The meter knows only how much a Unix stream can hold.
    let mut other_sockets = vec![rule(0, SeccompCmpOp::Ne, AF_UNIX)?];
    for kind in [SOCK_DGRAM, SOCK_RAW, SOCK_SEQPACKET] {
        other_sockets.push(bits_are(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), kind)?);
    }
    refused.insert(SYS_socketpair, other_sockets);
    // Shared memory stays allocated when its pages are unmapped, and is then charged to nobody.
    refused.insert(SYS_mmap, vec![bits_are(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS)?]);
    refuse(refused)
}

fn whatever_the_arguments(lists: &[&[c_long]]) -> Calls {
    lists.concat().into_iter().map(|call| (call, Vec::new())).collect()
}

fn equals(argument: u8, value: c_int) -> Result<SeccompRule> {
    rule(argument, SeccompCmpOp::Eq, value)
}

fn bits_are(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule> {
    rule(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![condition(argument, comparison, value)?])?)
}

fn condition(argument: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value.cast_unsigned().into())?)
}

fn refuse(calls: Calls) -> Result<BpfProgram> {
    compile(calls, SeccompAction::Errno(EPERM.cast_unsigned()), SeccompAction::Allow)
}

fn compile(calls: Calls, if_listed: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(calls, otherwise, if_listed, std::env::consts::ARCH.try_into()?)?.try_into()?)
}
