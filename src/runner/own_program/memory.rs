//! Measures the memory of running processes, from Linux's `/proc`. On other systems every figure is 0.

#[cfg(target_os = "linux")]
pub(super) use self::linux::{own_peak_bytes, total_bytes};

#[cfg(not(target_os = "linux"))]
pub(super) fn own_peak_bytes() -> u64 {
    0
}

#[cfg(not(target_os = "linux"))]
pub(super) fn total_bytes(_ids: &[u32]) -> u64 {
    0
}

/// A process may end while it is being read. So whatever cannot be read counts as 0, and is no error.
#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::Process;

    /// `procfs` gives the figures of `status` in kibibytes, but those of `smaps_rollup` in bytes.
    const BYTES_PER_KIBIBYTE: u64 = 1024;

    /// The most memory that this process has had resident at one time.
    pub(crate) fn own_peak_bytes() -> u64 {
        let status = Process::myself().and_then(|process| process.status());
        let kibibytes = status.ok().and_then(|status| status.vmhwm);
        kibibytes.unwrap_or(0) * BYTES_PER_KIBIBYTE
    }

    /// The memory of these processes together. A page that several of them share counts once.
    pub(crate) fn total_bytes(ids: &[u32]) -> u64 {
        // The kernel walks through a process's pages to find its proportional size. A lone process shares
        // with no other in the run, so it is spared that cost.
        if let [id] = *ids {
            return resident_bytes(id).unwrap_or(0);
        }
        ids.iter().copied().filter_map(proportional_bytes).sum()
    }

    fn resident_bytes(id: u32) -> Option<u64> {
        let kibibytes = open(id)?.status().ok()?.vmrss?;
        Some(kibibytes * BYTES_PER_KIBIBYTE)
    }

    /// The resident size, with each shared page divided among the processes that share it.
    fn proportional_bytes(id: u32) -> Option<u64> {
        let rollup = open(id)?.smaps_rollup().ok()?;
        let totals = rollup.memory_map_rollup.iter().next()?;
        totals.extension.map.get("Pss").copied()
    }

    fn open(id: u32) -> Option<Process> {
        Process::new(i32::try_from(id).ok()?).ok()
    }
}
