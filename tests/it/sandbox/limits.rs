//! Whatever a program or its compiler overdoes, it gets a clear verdict and leaves nothing running.

use v1::Verdict::*;

use super::{Runner, fresh_process_name, processes_named, until, users};
use crate::support::{programs::*, *};

const FRAME: &str = r#"#define _GNU_SOURCE
    #include <fcntl.h>
    #include <pthread.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/mman.h>
    #include <sys/prctl.h>
    #include <sys/socket.h>
    #include <time.h>
    #include <unistd.h>
    char megabyte[1 << 20];
    int depth(int left) { volatile char kept[1000] = {0}; return left ? depth(left - 1) + kept[left % 1000] : 0; }
    void *rest(void *unused) { sleep(90); return 0; }
    void *spin(void *unused) { while (clock() < 20 * CLOCKS_PER_SEC) {} return 0; }
    void *doze(void *unused) {
        for (struct timespec at = {time(0), 0}, end = {at.tv_sec + 60}; at.tv_sec < end.tv_sec;) {
            at.tv_nsec = (at.tv_nsec + 50000000) % 1000000000;
            at.tv_sec += !at.tv_nsec;
            clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &at, 0);
        }
        return 0;
    }
    void fill_sockets(void) {
        for (int ends[2]; !socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends); close(ends[0])) write(ends[0], megabyte, 1 << 20);
    }
    void *grow(void *unused) { usleep(50000); memset(malloc(200 << 20), 1, 200 << 20); return rest(0); }
    void write_files(int count, int bytes) {
        for (char name[20]; count--;) { sprintf(name, "%d", count); int file = creat(name, 0); write(file, megabyte, bytes); close(file); }
    }
    int main(void) { prctl(PR_SET_NAME, "NAME"); pthread_t thread; int n; scanf("%d", &n); BODY printf("%d\n", n * n); }"#;

const CASES: [(&str, v1::Verdict, &str); 19] = [
    ("spin(0);", TimeLimit, "more than 500 ms of CPU time"),
    (
        "for (int i = 0; i < 4; i++) pthread_create(&thread, 0, spin, 0); rest(0);",
        TimeLimit,
        "more than 500 ms of CPU time",
    ),
    ("rest(0);", TimeLimit, "is it waiting?"),
    ("close(0); close(1); close(2); raise(SIGSTOP);", TimeLimit, "is it waiting?"),
    // Threads that wake together wait for a core, and so does a program whose pipe is full.
    ("for (int i = 0; i < 60; i++) pthread_create(&thread, 0, doze, 0); rest(0);", TimeLimit, "CPU time"),
    ("for (int i = 0; i < 6000; i++) { write(2, megabyte, 1 << 17); usleep(10000); }", TimeLimit, "CPU time"),
    ("fill_sockets(); memset(malloc(40 << 20), 1, 40 << 20); rest(0);", MemoryLimit, "more than 64 MB"),
    ("ftruncate(creat(\"large\", 0600), 4 << 20);", OutputLimit, "more than 3 MB"),
    ("for (int i = 0; i < 50000000; i++) puts(\"\");", OutputLimit, "more than 3 MB"),
    ("for (int i = 0; i < 50; i++) write(1, megabyte, 1 << 20);", OutputLimit, "more than 3 MB"),
    ("write_files(50, 1 << 20);", OutputLimit, "filled its scratch folder"),
    ("write_files(20000, 0);", OutputLimit, "filled its scratch folder"),
    ("write_files(10, 1 << 20);", Accepted, ""),
    ("n += depth(300000);", MemoryLimit, "more than 64 MB"),
    ("pthread_create(&thread, 0, grow, 0); pthread_exit(0);", MemoryLimit, "more than 64 MB"),
    (
        "for (int i = 0; i < 200; i++) { int child = fork(); if (child < 0) return 3; if (!child) { rest(0); return 0; } }",
        RuntimeError,
        "exit status 3",
    ),
    (
        "for (int i = 0; i < 300; i++) if (pthread_create(&thread, 0, rest, 0)) return i < 128 ? 4 : 5;",
        RuntimeError,
        "exit status 4",
    ),
    ("return 139;", RuntimeError, "exit status 139"),
    ("raise(SIGSEGV);", RuntimeError, "segmentation fault"),
];

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_program_that_overdoes_anything_is_told_what() {
    for user in users() {
        let judge = Judge::playing(contest()).await;
        let problem = v1::Problem { time_limit_ms: Some(500), ..squares("P") };
        judge.admin.add_problem(problem, square_tests(&[7, 8])).await.unwrap();
        let _runner =
            Runner::joined(user, &judge, "--only c", "[c]\ncompile = ['gcc', '-w', '-o', 'main', 'main.c']");
        for (body, verdict, reason) in CASES {
            let name = fresh_process_name();
            let request =
                program("P", "c", FRAME.replace("BODY", body).replace("NAME\"", &format!("{name}\"")));
            let judged =
                judge.admin.judged(v1::SubmitRequest { participant_id: "ann".into(), ..request }).await;
            assert!(
                judged.verdict() == verdict && judged.message.contains(reason),
                "{user:?}, {body}: {judged:#?}"
            );
            let usage = judged.usage.unwrap();
            assert!(usage.time_ms < 5_000, "{body} was stopped late: {usage:?}");
            assert_eq!(processes_named(&name), [0; 0], "{body}");
        }
    }
}

/// In this language, the source is what the compiler does.
pub(super) const SCRIPTED_COMPILER: &str = r#"
    [c]
    source_file = "build.py"
    compile = ["python3", "build.py"]
    compile_time_ms = 1500
    compile_memory_mb = 100
    run = ["python3", "-c", "print(int(input()) ** 2)"]
    proof = ""
"#;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Python"]
async fn a_compiler_that_overdoes_anything_is_a_compile_error_and_leaves_nothing_running() {
    let fork = |count: u32, work: &str| {
        format!("for _ in range({count}):\n  if not os.fork(): {work}; time.sleep(90); os._exit(0)")
    };
    let cases = [
        ("while time.process_time() < 20: pass".to_owned(), "took more than 1500 ms"),
        ("time.sleep(90)".to_owned(), "took more than 1500 ms"),
        ("kept = b'x' * (300 << 20)".to_owned(), "used more than 100 MB"),
        (fork(5, "kept = b'x' * (40 << 20)") + "\ntime.sleep(90)", "used more than 100 MB"),
        ("for _ in range(2000): print('x' * 10000)".to_owned(), "every test is right"),
        ("for n in range(300): open(str(n), 'wb').write(bytes(1 << 20))".to_owned(), "wrote too much"),
        (fork(3, "pass"), "every test is right"),
    ];
    for user in users() {
        let judge = Judge::taking_programs().await;
        let _runner = Runner::joined(user, &judge, "--only c", SCRIPTED_COMPILER);
        for (body, reason) in &cases {
            let name = fresh_process_name();
            let source = format!("import ctypes, os, time\nctypes.CDLL(None).prctl(15, b'{name}')\n{body}");
            let judged = judge.by("ann").judged(program("P", "c", source)).await;
            let verdict = if reason.starts_with("every") { Accepted } else { CompileError };
            assert!(
                judged.verdict() == verdict && judged.message.contains(reason),
                "{user:?}, {body}: {judged:#?}"
            );
            assert_eq!(processes_named(&name), [0; 0], "{body}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn the_real_compiler_is_held_to_its_memory() {
    let judge = Judge::taking_programs().await;
    let _runner = Runner::joined(super::User::Own, &judge, "--only c", "[c]\ncompile_memory_mb = 60");
    let mut source = "#define A0 1,1,1,1,1,1,1,1,1,1\n".to_owned();
    for level in 1..=5 {
        source += &format!("#define A{level} {}\n", vec![format!("A{}", level - 1); 10].join(","));
    }
    let judged = judge
        .by("ann")
        .judged(program("P", "c", source + "int all[] = {A5, A5, A5}; int main(void) {}"))
        .await;
    assert_eq!(
        (judged.verdict(), &*judged.message),
        (CompileError, "The compiler used more than 60 MB of memory.")
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_killed_runners_program_dies_with_it_and_another_runner_judges_it() {
    for user in users() {
        let judge = Judge::playing(contest()).await;
        let problem = v1::Problem { time_limit_ms: Some(60_000), ..squares("P") };
        judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();
        let name = fresh_process_name();
        let source = FRAME
            .replace("BODY", "\n#ifdef SLOW\nrest(0);\n#endif\n")
            .replace("NAME\"", &format!("{name}\""));
        let id = judge.hand_in("ann", &source).await;

        let slow = "[c]\ncompile = ['gcc', '-DSLOW', '-o', 'main', 'main.c']";
        let doomed = Runner::joined(user, &judge, "--only c --name doomed", slow);
        until("the program to start", || !processes_named(&name).is_empty()).await;
        drop(doomed);
        until("the program to die", || processes_named(&name).is_empty()).await;

        let _other = Runner::joined(user, &judge, "--only c --name other", "");
        judge.set_time(15);
        assert_eq!(judge.by("ann").wait_for_verdict(id).await.verdict(), Accepted);
        assert_eq!(judge.admin.submission(id).await.unwrap().judgements.len(), 1);
    }
}
