//! A sandbox shows the toolchains under `/usr`, and not what else is kept there.

use std::{
    fs::{self, File, Permissions},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::Command,
};

use super::ORDINARY_ID;
use crate::support::binary::{BINARY, Desk};

/// Each can be mounted on without making a folder on the machine.
const CONTEST_FOLDERS: [&str; 6] = [
    "/usr/src",
    "/usr/share/doc",
    "/usr/local/src/app",
    "/usr/local/share/contest",
    "/usr/local/www",
    "/usr/local/contest",
];

/// `trusted` shows that the folders can be read where the operator allows it. `own` is installed in
/// `/usr/local/own`, and `script` is a file beside the tests.
const LANGUAGES: &str = r#"
    [trusted]
    source_file = "main.sh"
    run = ["sh", "/box/main.sh"]
    readable = ["/usr/src", "/usr/share/doc", "/usr/local/*"]
    proof = "echo 81"
    [own]
    source_file = "main.sh"
    run = ["own"]
    proof = "echo 81"
    [script]
    source_file = "main.sh"
    run = ["sh", "/usr/local/src/app/bin/run.sh"]
    proof = "echo 81"
    [perl]
    source_file = "main.pl"
    run = ["perl", "/box/main.pl"]
    proof = "print 81"
"#;

#[test]
#[ignore = "needs bubblewrap and Perl"]
fn a_contest_under_usr_is_hidden_and_an_operators_languages_still_work() {
    let desk = Desk::new();
    desk.write("languages.toml", LANGUAGES);
    desk.write("own/bin/own", "#!/bin/sh\n. /usr/local/own/share/start.sh");
    desk.write("own/share/start.sh", ". /box/main.sh");
    desk.write("c/bin/run.sh", ". /box/main.sh");
    desk.write(
        "c/contest.toml",
        "id = 'c'\nstart = 'now'\nend = '+1h'\n\
        [[problem]]\nid = 'p'\nkind = 'text'\nlanguages = ['trusted', 'own', 'script', 'perl']",
    );
    desk.write("c/p/data/secret/1.in", "1");
    desk.write("c/p/data/secret/1.ans", "0");
    let count_readable = format!(
        "n=0; for f in {}; do if [ -r $f/p/data/secret/1.ans ]; then n=$((n + 1)); fi; done",
        CONTEST_FOLDERS.join(" ")
    );
    for (language, expected) in [("trusted", CONTEST_FOLDERS.len()), ("own", 0), ("script", 0)] {
        let source = format!("{count_readable}; echo $((n - {expected}))");
        desk.write(&format!("c/p/submissions/accepted/count.{language}"), source);
    }
    desk.write("c/p/submissions/accepted/library.perl", "use Math::BigInt; print Math::BigInt->bzero");
    for path in ["", "own/bin/own"] {
        fs::set_permissions(desk.path(path), Permissions::from_mode(0o755)).unwrap();
    }

    // The mounts are in a namespace of their own. The binary may lie in a folder that only root can enter.
    let mut command = Command::new("bwrap");
    command.args("--dev-bind / / --tmpfs /usr/local --ro-bind own /usr/local/own".split(' '));
    command.args(["--symlink", "../own/bin/own", "/usr/local/bin/own"]);
    for folder in CONTEST_FOLDERS {
        command.args(["--ro-bind", "c", folder]);
    }
    command.args("/proc/self/fd/0 --json verify /usr/src --language-file languages.toml".split(' '));
    command.stdin(File::open(BINARY).unwrap()).current_dir(desk.path(""));
    command.env_clear().env("PATH", "/usr/bin:/bin");
    if rustix::process::geteuid().is_root() {
        command.uid(ORDINARY_ID).gid(ORDINARY_ID);
    }
    let ran = command.output().unwrap();
    assert!(ran.status.success(), "{ran:#?}");
    let checked: Vec<serde_json::Value> = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!(checked.len(), 4, "{checked:#?}");
}
