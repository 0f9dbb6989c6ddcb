//! Says what to do about a sandbox that does not start.

use std::{fs, path::Path};

pub(super) const NOT_INSTALLED: &str = "bubblewrap is not installed";

const INSTALL: &str =
    "Install bubblewrap 0.8 or later: `apt install bubblewrap`, or `dnf install bubblewrap`.";
const UPGRADE: &str = "This bubblewrap is too old: the sandbox needs 0.8 or later. Ubuntu 22.04 has 0.6, so there \
    install conda-forge's bubblewrap, or build a later one, and put it first on the PATH.";
const DOCKER: &str = "A container's default profile blocks it. Start the container with \
    `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";
const APPARMOR: &str = "AppArmor keeps bubblewrap from making namespaces, as on Ubuntu 24.04 and later. \
    Put this line in /etc/apparmor.d/bwrap, and then run `systemctl reload apparmor`:\n  \
    abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }";
const USER_NAMESPACES: &str = "It needs user namespaces for ordinary users: `user.max_user_namespaces` must be \
    above 0 in `sysctl`, and `kernel.unprivileged_userns_clone` must be 1 where it exists.";
const BINARY_MODE: &str = "Programs run as the user `nobody`, who must be able to execute this binary: \
    `chmod a+rx` it.";

/// What is known of this machine that may keep a sandbox from starting.
#[derive(Clone, Copy, Default)]
struct Machine {
    is_container: bool,
    has_apparmor_restriction: bool,
}

impl Machine {
    fn this() -> Self {
        let restriction = fs::read_to_string("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
        Self {
            is_container: ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists()),
            has_apparmor_restriction: restriction.is_ok_and(|value| value.trim() == "1"),
        }
    }
}

pub(super) fn explain(failure: &str) -> String {
    let mut lines = vec![format!("the sandbox does not work: {failure}")];
    lines.extend(remedies(failure, Machine::this()).into_iter().map(str::to_owned));
    lines.join("\n")
}

fn remedies(failure: &str, machine: Machine) -> Vec<&'static str> {
    if failure.contains(NOT_INSTALLED) {
        return vec![INSTALL];
    }
    if failure.contains("bwrap: Unknown option") {
        return vec![UPGRADE];
    }
    if failure.contains("bwrap: execvp") && failure.contains("Permission denied") {
        return vec![BINARY_MODE];
    }
    if !failure.contains("bwrap:") {
        return Vec::new();
    }
    match (machine.is_container, machine.has_apparmor_restriction) {
        (true, true) => vec![DOCKER, APPARMOR],
        (true, false) => vec![DOCKER],
        (false, true) => vec![APPARMOR],
        (false, false) => vec![USER_NAMESPACES],
    }
}

#[cfg(test)]
#[test]
fn each_known_failure_has_its_remedy() {
    let plain = Machine::default();
    let ubuntu = Machine { has_apparmor_restriction: true, ..plain };
    let container = Machine { is_container: true, ..plain };
    for (failure, machine, remedy) in [
        (NOT_INSTALLED, container, INSTALL),
        ("bwrap: Unknown option --disable-userns", ubuntu, UPGRADE),
        ("bwrap: execvp /proc/self/fd/9: Permission denied", plain, BINARY_MODE),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", ubuntu, APPARMOR),
        ("bwrap: setting up uid map: Permission denied", ubuntu, APPARMOR),
        ("bwrap: Can't mount proc on /newroot/proc: Operation not permitted", container, DOCKER),
        ("bwrap: No permissions to create new namespace", plain, USER_NAMESPACES),
    ] {
        assert_eq!(remedies(failure, machine), [remedy], "{failure}");
    }
}
