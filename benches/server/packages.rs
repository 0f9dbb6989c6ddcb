//! Imports a package of 300 MB, and measures the memory of both sides and the longest wait of a `Submit`.

use std::{process::Stdio, time::Duration};

use wait4::Wait4;

use crate::{load::Arena, stalls::report, support::*};

const TESTS: usize = 30;
const BYTES_PER_TEST: usize = 10_000_000;

pub async fn run() {
    let arena = Arena::new(1).await;
    let desk = &arena.desk;
    desk.write("easy.txt", EASY);
    for line in [
        "contest create other --end +9h",
        "problem create other A --kind solve easy.txt",
        "participant create other ann",
    ] {
        desk.run(line).ok();
    }
    desk.write("large/problem.yaml", "limits: {time_limit: 1}");
    for nth in 0..TESTS {
        let digits: String = std::iter::repeat_with(|| fastrand::digit(10)).take(BYTES_PER_TEST).collect();
        desk.write(&format!("large/data/secret/{nth}.in"), digits);
        desk.write(&format!("large/data/secret/{nth}.ans"), "1");
    }
    // Otherwise the server's first commit would wait for the package's own files to reach the disk.
    rustix::fs::sync();
    tokio::time::sleep(Duration::from_secs(1)).await;

    let import = || {
        desk.command(ADMIN_TOKEN, "problem create c large large --languages c")
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
            .wait4()
            .unwrap()
    };
    let ended = report(&arena, "import of 300 MB", async { tokio::task::block_in_place(import) }).await;
    assert!(ended.status.success());
    let server = procfs::process::Process::new(arena.server.child.id().cast_signed()).unwrap();
    println!(
        "  peak memory: {} MB in the client, {} MB in the server",
        ended.rusage.maxrss / 1_000_000,
        server.status().unwrap().vmhwm.unwrap() * 1024 / 1_000_000
    );
}
