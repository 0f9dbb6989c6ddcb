//! The memory of running processes, from Linux's `/proc`. Elsewhere every figure is 0.

use std::fs;

fn figure(process: u32, file: &str, label: &str) -> u64 {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let kibibytes = text
        .lines()
        .find_map(|line| line.strip_prefix(label)?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    kibibytes.unwrap_or(0) * 1024
}

pub(super) fn own_peak_bytes() -> u64 {
    figure(std::process::id(), "status", "VmHWM:")
}

/// Of a process and all below it. A page that several of them share counts once.
pub(super) fn tree_bytes(root: u32) -> u64 {
    let (mut tree, mut next) = (vec![root], 0);
    while let Some(&process) = tree.get(next) {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            tree.extend(children.split(' ').flat_map(str::parse::<u32>));
        }
        next += 1;
    }
    let resident = |process| figure(process, "status", "VmRSS:");
    // The proportional figure takes a walk through the process's pages, so one alone is spared it.
    let proportional = |process| figure(process, "smaps_rollup", "Pss:");
    if tree.len() == 1 { resident(root) } else { tree.into_iter().map(proportional).sum() }
}
