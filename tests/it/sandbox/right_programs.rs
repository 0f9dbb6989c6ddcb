//! Right programs that a runtime's defaults or the sandbox could fail. Each must print 49.

use v1::Verdict;

use super::{Runner, User};
use crate::support::{programs::*, *};

async fn judge_with_memory(language: &str, memory_mb: u32) -> (Judge, Runner) {
    let judge = Judge::playing(contest()).await;
    let problem =
        v1::Problem { time_limit_ms: Some(10_000), memory_limit_mb: Some(memory_mb), ..squares("P") };
    judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();
    let runner = Runner::joined(User::Own, &judge, &format!("--only {language}"), "");
    (judge, runner)
}

async fn all_pass(language: &str, memory_mb: u32, sources: &[impl AsRef<str>]) {
    let (judge, _runner) = judge_with_memory(language, memory_mb).await;
    for source in sources.iter().map(AsRef::as_ref) {
        let request = v1::SubmitRequest { participant_id: "ann".into(), ..program("P", language, source) };
        let judged = judge.admin.judged(request).await;
        assert_eq!(judged.verdict(), Verdict::Accepted, "{memory_mb} MB: {source}\n{judged:#?}");
    }
}

fn java_main(body: &str) -> String {
    format!(
        "import java.nio.file.*; public class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}"
    )
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Java"]
async fn the_number_of_threads_does_not_depend_on_the_memory_limit() {
    let c = r#"#include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        void *rest(void *unused) { void *volatile kept = malloc(1); sleep(20); return kept; }
        int main(void) {
            int threads = 1;
            for (pthread_t one; threads < 200 && !pthread_create(&one, 0, rest, 0);) threads++;
            printf("%d", threads == 128 ? 49 : threads);
        }"#;
    let java = java_main(
        "var pool = java.util.concurrent.Executors.newFixedThreadPool(81);
        for (int i = 0; i < 81; i++) pool.submit(() -> {});
        pool.shutdown(); System.out.print(49);",
    );
    for memory_mb in [64, 256, 2048] {
        all_pass("c", memory_mb, &[c]).await;
        all_pass("java", memory_mb, &[&java]).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn c_may_be_old_fashioned_and_have_large_arrays() {
    let sources = [
        r#"square(n) { return n * n; } main() { char line[9]; gets(line); printf("%d", square(atoi(line))); }"#,
        r#"#include <stdio.h>
            int table[5005][5005] = {1}; int main(void) { int n; scanf("%d", &n); printf("%d", n * n + table[n][n]); }"#,
        r#"#include <stdio.h>
            #include <sys/mman.h>
            int main(void) { char *in = mmap(0, 2, PROT_READ, MAP_SHARED, 0, 0); printf("%d", (*in - '0') * 7); }"#,
    ];
    all_pass("c", 256, &sources).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Python"]
async fn python_may_recurse_print_long_numbers_and_use_its_library() {
    let sources = [
        "def depth(n): return n and depth(n - 1) + 1\nprint(depth(490000) // 10000)",
        "print(len(str(10 ** 48999)) // 1000)",
        "import asyncio\nprint(asyncio.run(asyncio.to_thread(lambda: 49)))",
        "from multiprocessing.pool import ThreadPool\nprint(*ThreadPool(4).map(abs, [-49]))",
        "import sys\nfor _ in range(500): sys.stderr.write('debug\\n' * 10000)\nprint(49)",
        "for digit in '49':\n  with open('/dev/stdout', 'w') as out: out.write(digit)",
    ];
    all_pass("python", 256, &sources).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Node"]
async fn javascript_may_be_a_module_recurse_and_exit_with_its_output_unread() {
    let sources = [
        "import fs from 'node:fs'; console.log((await fs.promises.readFile('/dev/stdin', 'utf8')) ** 2);",
        "undeclared = 49; console.log(undeclared);",
        "const depth = (n) => (n ? depth(n - 1) + 1 : 0); console.log(depth(980000) / 20000);",
        "for (const digit of '49') require('fs').writeFileSync('/dev/stdout', digit);",
        "console.log(' '.repeat(2e6), 49); process.exit(0);",
        "process.stdout.write(' '); require('fs').writeSync(1, ' '.repeat(2e6) + 49);",
    ];
    all_pass("javascript", 256, &sources).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Node"]
async fn a_syntax_error_in_a_module_is_shown_where_it_is() {
    let (judge, _runner) = judge_with_memory("javascript", 64).await;
    let judged = judge.by("ann").judged(program("P", "javascript", "import fs from 'fs';\nn = ) (;")).await;
    assert!(judged.verdict() == Verdict::CompileError && judged.message.contains("n = ) ("), "{judged:#?}");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Rust"]
async fn rust_may_trip_a_lint_and_recurse_in_a_thread() {
    let sources = [
        r#"fn main() { let all_bits: i32 = 0xFFFFFFFF; print!("{}", 50 + all_bits); }"#,
        r#"fn depth(n: u64) -> u64 { if n == 0 { 0 } else { depth(n - 1) + unsafe { std::ptr::read_volatile(&n) } - n } }
            fn main() { std::thread::spawn(|| print!("{}", 49 + depth(1_000_000))).join().unwrap(); }"#,
    ];
    all_pass("rust", 256, &sources).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Java"]
async fn java_may_use_channels_and_long_expressions() {
    let bodies = [
        r#"System.out.print(7 * Integer.parseInt(Files.readString(Path.of("/dev/stdin")).trim()));"#
            .to_owned(),
        r#"Files.writeString(Path.of("kept"), "49");
            java.nio.channels.FileChannel.open(Path.of("kept")).transferTo(0, 2, new java.io.FileOutputStream(java.io.FileDescriptor.out).getChannel());"#
            .to_owned(),
        format!("int one = 1; System.out.print((0{}) / 100);", " + one".repeat(4_900)),
    ];
    all_pass("java", 64, &bodies.map(|body| java_main(&body))).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Java"]
async fn the_java_class_that_starts_the_program_is_found() {
    let sources = [
        "// public class Old\nclass Solution { RIGHT }",
        "class Solution { Object any = new Object() { void main(String[] args) {} }; RIGHT }",
        "class Aid { WRONG } public class Größe { RIGHT }",
        "package a.b; class Aid { void main(String[] args) {} } class Zed { static class Inner { RIGHT } }",
        "class Solution { RIGHT static class Inner { WRONG } }",
        "class Aid { WRONG } class Main { RIGHT } class Zed { WRONG }",
        "class Main { WRONG } public class Solution { RIGHT }",
        "public class Main { RIGHT } class Tester { Object tested = new Main(); WRONG }",
        r#"class Größe { String half = "\ud800"; long big = 1L << 40; Runnable lambda = () -> {}; Größe 数(Größe[] 𝒙, Größe é) { return é; } RIGHT }"#,
        "interface Solution { static void main(String... args) { System.out.print(49); } }",
        "enum Solution { ONE {}; RIGHT }",
        "public record Solution(int n) { RIGHT }",
        // Harnesses, around a class that has a `main` for trying it out.
        "class Solution { WRONG } class Harness { Runnable call = new Runnable() { public void run() { new Solution(); } }; RIGHT }",
        "public class Solution { WRONG } class Main { Object called = new Solution(); RIGHT }",
    ];
    let printing = |n: u32| format!("public static void main(String[] args) {{ System.out.print({n}); }}");
    let sources = sources.map(|source| source.replace("RIGHT", &printing(49)).replace("WRONG", &printing(0)));
    all_pass("java", 64, &sources).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Java"]
async fn java_with_no_main_method_is_a_compile_error() {
    let (judge, _runner) = judge_with_memory("java", 64).await;
    for source in ["class Solution { int main; static void start(String[] args) {} }", "// nothing"] {
        let judged = judge.by("ann").judged(program("P", "java", source)).await;
        assert!(
            judged.verdict() == Verdict::CompileError && judged.message.contains("No class"),
            "{judged:#?}"
        );
    }
}
