//! Neither a program nor its compiler reaches anything outside its own run.

use std::{
    fs::{self, Permissions},
    io::ErrorKind,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    process::Command,
};

use v1::{TestVisibility, Verdict};

use super::{Runner, fresh_process_name, processes_named, until, users};
use crate::support::{
    binary::{Desk, Ran},
    programs::*,
    *,
};

/// The language `cpp` is C whose compiler also runs the program.
const RUNS_WHILE_COMPILING: &str = r#"
    [cpp]
    source_file = "main.c"
    compile = ["sh", "-c", "gcc -w -DCOMPILING -o main main.c && ./main"]
    proof = '''#include <stdio.h>
        int main(void) { int n = 0; scanf("%d", &n); printf("%d", n * n); }'''
"#;

/// What the probe tries to reach.
struct Bait {
    desk: Desk,
    listener: TcpListener,
}

impl Bait {
    fn new() -> Self {
        let desk = Desk::new();
        desk.write("secret", "the jury's secret");
        fs::set_permissions(desk.path(""), Permissions::from_mode(0o755)).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { desk, listener }
    }

    fn probe(&self, most_processes: u32) -> String {
        let (file, port) = (self.desk.path("secret"), self.listener.local_addr().unwrap().port());
        let defines = format!(
            "#define SECRET_FILE {file:?}\n#define PORT {port}\n#define MOST_PROCESSES {most_processes}\n"
        );
        defines + include_str!("probe.c")
    }
}

#[test]
fn outside_a_sandbox_the_probe_reaches_the_file_the_listener_and_the_token() {
    let bait = Bait::new();
    bait.desk.write("probe.c", bait.probe(0));
    let mut shell = Command::new("sh");
    shell.args(["-c", "cc -DOUTSIDE probe.c && ./a.out"]).current_dir(bait.desk.path(""));
    let ran = Ran::of(shell.env("SUDOKU_JUDGE_TOKEN", "x"), "");
    assert!(
        ran.output.ends_with("reached: the file\nreached: the listener\nreached: the token\ndone\n"),
        "{ran:#?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn neither_a_program_nor_its_compiler_reaches_anything() {
    for user in users() {
        let bait = Bait::new();
        let judge = Judge::playing(contest()).await;
        let mut tests = square_tests(&[7]);
        tests.insert(0, square_test(2, TestVisibility::Sample));
        judge
            .admin
            .add_problem(v1::Problem { time_limit_ms: Some(60_000), ..squares("P") }, tests)
            .await
            .unwrap();
        let _runner = Runner::joined(user, &judge, "--only c,cpp --jobs 2", RUNS_WHILE_COMPILING);

        // Somebody else's submission runs all the while, and has left a file.
        let name = fresh_process_name();
        let neighbour =
            format!(r#"int main(void) {{ creat("/tmp/left", 0666); prctl(15, "{name}"); sleep(90); }}"#);
        judge
            .hand_in(
                "bob",
                &format!("#include <fcntl.h>\n#include <sys/prctl.h>\n#include <unistd.h>\n{neighbour}"),
            )
            .await;
        until("the other program to start", || !processes_named(&name).is_empty()).await;

        let ann = judge.by("ann");
        let trial = ann.try_program(program("P", "c", bait.probe(2))).await.unwrap();
        let outputs: Vec<&str> = trial.results.iter().map(|result| &*result.output).collect();
        assert_eq!(outputs, ["done\n"; 2], "{user:?}: {trial:#?}");

        let compiled = ann.judged(program("P", "cpp", bait.probe(3))).await;
        assert_eq!((compiled.verdict(), &*compiled.message), (Verdict::CompileError, "done\n"), "{user:?}");
        let included =
            ann.judged(program("P", "c", format!("#include {:?}", bait.desk.path("secret")))).await;
        assert!(included.message.contains("No such file"), "{included:#?}");
        assert_eq!(bait.listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn a_program_that_prints_a_hidden_test_everywhere_shows_it_only_to_the_jury() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(squares("P"), square_tests(&[987_653])).await.unwrap();
    let _runner = Runner::joined(super::User::Own, &judge, "--only c", "");
    let source = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); printf("%d", n); fprintf(stderr, "%d", n); return n % 256; }"#;
    let id = judge.by("ann").judged(program("P", "c", source)).await.id;
    let own = judge.by("ann").submission(id).await.unwrap();
    assert_eq!((own.verdict(), &*own.message), (Verdict::RuntimeError, "test 2: runtime error"));
    assert!(!format!("{own:?}").contains("987653"), "{own:?}");
    let jurys = judge.admin.submission(id).await.unwrap();
    assert_eq!((&*jurys.message, &*jurys.results[0].output), ("test 2: exit status 5", "987653"));
}
