//! The kernel's limits on a compiler or a program, which are applied between its fork and its exec.
//!
//! The helper enforces a run's time and memory by watching it. These limits are the backstop.

use std::{io, os::unix::process::CommandExt, process::Command};

use anyhow::Result;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use seccompiler::BpfProgram;

use super::filters;
use crate::{
    limits::{
        MAX_BUILT_FILE_BYTES, MAX_OPEN_FILES_PER_PROCESS, MAX_PENDING_SIGNALS, MAX_THREADS_PER_SANDBOX,
    },
    runner::sandbox::Limits,
};

/// Java and Node reserve gigabytes of addresses that they never use.
const SPARE_ADDRESS_BYTES: u64 = 16 << 30;
/// The thread stack size that the Java and Rust commands set. In other languages a thread's stack
/// is as large as the main one.
const THREAD_STACK_BYTES: u64 = 256 << 20;
/// Lets an endless recursion pass the memory limit before its stack overflows, and so get the verdict for memory.
const SPARE_STACK_BYTES: u64 = 8 << 20;
/// A limit of 0 would still let the kernel pipe a dump to the machine's crash reporter.
const NO_CORE_DUMP: u64 = 1;

pub(super) struct Confinement {
    limits: Vec<(Resource, u64)>,
    filter: BpfProgram,
}

impl Confinement {
    pub fn for_build(limits: Limits) -> Result<Self> {
        let mut rlimits = common_limits(limits);
        rlimits.push((Resource::As, address_bytes(limits)));
        rlimits.push((Resource::Fsize, MAX_BUILT_FILE_BYTES as u64));
        Ok(Self { limits: rlimits, filter: filters::for_build()? })
    }

    pub fn for_run(limits: Limits) -> Result<Self> {
        let stack_bytes = limits.memory_bytes + SPARE_STACK_BYTES;
        // A stack takes its addresses at once, and memory only as it is used.
        let all_stacks_bytes = MAX_THREADS_PER_SANDBOX * stack_bytes.max(THREAD_STACK_BYTES);
        let mut rlimits = common_limits(limits);
        rlimits.push((Resource::As, address_bytes(limits) + all_stacks_bytes));
        rlimits.push((Resource::Fsize, limits.output_bytes));
        rlimits.push((Resource::Stack, stack_bytes));
        Ok(Self { limits: rlimits, filter: filters::for_run()? })
    }

    #[allow(
        unsafe_code,
        reason = "the safe way is to start a second helper for each run, which takes longer than the run"
    )]
    pub fn put_on(self, command: &mut Command) {
        // SAFETY: Code that runs after a fork must take no lock that another thread may hold. The helper has
        // one thread, and `apply` only makes system calls.
        unsafe { command.pre_exec(move || self.apply()) };
    }

    fn apply(&self) -> io::Result<()> {
        for &(resource, wanted) in &self.limits {
            // No process can raise the hard limit that the runner was started under.
            let inherited = getrlimit(resource).maximum;
            let current = Some(inherited.map_or(wanted, |maximum| maximum.min(wanted)));
            // Many programs raise the limit on their stack, which counts as memory in any case.
            let maximum = if resource == Resource::Stack { inherited } else { current };
            setrlimit(resource, Rlimit { current, maximum })?;
        }
        seccompiler::apply_filter(&self.filter).map_err(|_| io::Error::last_os_error())
    }
}

fn address_bytes(limits: Limits) -> u64 {
    4 * limits.memory_bytes + SPARE_ADDRESS_BYTES
}

fn common_limits(limits: Limits) -> Vec<(Resource, u64)> {
    vec![
        (Resource::Cpu, 2 * (limits.cpu_time.as_secs() + 1)),
        // The kernel counts the helper too.
        (Resource::Nproc, MAX_THREADS_PER_SANDBOX + 1),
        (Resource::Sigpending, MAX_PENDING_SIGNALS),
        (Resource::Nofile, MAX_OPEN_FILES_PER_PROCESS),
        (Resource::Core, NO_CORE_DUMP),
    ]
}
