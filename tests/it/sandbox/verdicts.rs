//! Each verdict in each language.

use v1::Verdict::{self, *};

use super::{Runner, users};
use crate::support::{programs::*, *};

/// A program is `frame` with a body in place of `BODY`. The frame reads `n` before it, and prints its square after.
struct Language {
    name: &'static str,
    frame: &'static str,
    /// Each MEGABYTES is replaced by a number.
    fill_memory: &'static str,
    spin_20_s: &'static str,
    print_20_mb: &'static str,
    crash: &'static str,
    /// 100,000 calls deep.
    recurse: &'static str,
}

const C: Language = Language {
    name: "c",
    frame: r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int depth(int left) { volatile int kept = left; return left ? depth(left - 1) + kept - left : 0; }
        int main(void) { int n; scanf("%d", &n); BODY printf("%d\n", n * n); }"#,
    fill_memory: "volatile char *all = (char *) malloc(MEGABYTES << 20); for (int at = 0; at < MEGABYTES << 20; at += 512) all[at] = 1;",
    spin_20_s: "while (clock() < 20 * CLOCKS_PER_SEC) {}",
    print_20_mb: "for (int line = 0; line < 20000000; line++) putchar('\\n');",
    crash: "*(volatile int *) 0 = 1;",
    recurse: "n += depth(100000);",
};

const CPP: Language = Language {
    name: "cpp",
    frame: r"#include <ctime>
        #include <iostream>
        #include <vector>
        int depth(int left) { volatile int kept = left; return left ? depth(left - 1) + kept - left : 0; }
        int main() { int n; std::cin >> n; BODY std::cout << n * n; }",
    fill_memory: "std::vector<char> all(MEGABYTES << 20, n); n = all[n * 1000];",
    print_20_mb: "for (int line = 0; line < 20000000; line++) std::cout << '\\n';",
    crash: "n = std::vector<int>().at(n);",
    ..C
};

const JAVA: Language = Language {
    name: "java",
    frame: r"package school.task1;
        public final class Square {
            static int depth(int left) { return left == 0 ? 0 : depth(left - 1); }
            public static void main(String[] args) {
                int n = new java.util.Scanner(System.in).nextInt(); BODY System.out.println(n * n);
            }
        }",
    fill_memory: "byte[] all = new byte[MEGABYTES << 20]; java.util.Arrays.fill(all, (byte) n); n = all[n];",
    spin_20_s: "for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end;) {}",
    print_20_mb: r#"for (int lines = 0; lines < 20000; lines++) System.out.print("\n".repeat(1000));"#,
    crash: "n /= n - n;",
    recurse: "n += depth(100000);",
};

const JAVASCRIPT: Language = Language {
    name: "javascript",
    frame: "const depth = (left) => (left ? depth(left - 1) : 0);
        let n = Number(require('fs').readFileSync('/dev/stdin', 'utf8')); BODY console.log(n * n);",
    fill_memory: "n = new Uint8Array(MEGABYTES << 20).fill(n)[n];",
    spin_20_s: "for (const end = Date.now() + 20000; Date.now() < end;);",
    print_20_mb: "for (let lines = 0; lines < 20000; lines++) console.log('\\n'.repeat(1000));",
    crash: "null.n;",
    recurse: "n += depth(100000);",
};

const PYTHON: Language = Language {
    name: "python",
    frame: "import sys, time\ndef depth(left): return left and depth(left - 1)\nn = int(input())\nBODY\nprint(n * n)",
    fill_memory: "n = (bytes([n]) * (MEGABYTES << 20))[n]",
    spin_20_s: "while time.process_time() < 20: pass",
    print_20_mb: "for _ in range(20000): print('\\n' * 1000)",
    crash: "n //= 0",
    recurse: "sys.setrecursionlimit(200000); n += depth(100000)",
};

const RUST: Language = Language {
    name: "rust",
    frame: r#"fn depth(left: usize) -> usize { if left == 0 { 0 } else { depth(left - 1) + unsafe { std::ptr::read_volatile(&left) } - left } }
        fn main() {
            let mut n: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); BODY println!("{}", n * n);
        }"#,
    fill_memory: "n = vec![n as u8; MEGABYTES << 20].iter().map(|&byte| byte as usize).max().unwrap();",
    spin_20_s: "let start = std::time::Instant::now(); while start.elapsed().as_secs() < 20 {}",
    print_20_mb: r#"for _ in 0..20000 { print!("{}", "\n".repeat(1000)); }"#,
    crash: "n = [1, 2][n];",
    recurse: "n += depth(100000);",
};

async fn gets_each_verdict(language: Language) {
    let fill = |megabytes: u32| language.fill_memory.replace("MEGABYTES", &megabytes.to_string());
    let cases: [(&str, String, Verdict); 9] = [
        ("P", String::new(), Accepted),
        ("P", fill(40), Accepted),
        ("P", language.recurse.into(), Accepted),
        ("P", "n += 1;".into(), WrongAnswer),
        ("P", fill(200), MemoryLimit),
        ("brief", language.spin_20_s.into(), TimeLimit),
        ("P", language.print_20_mb.into(), OutputLimit),
        ("P", language.crash.into(), RuntimeError),
        ("P", "n = ) (;".into(), CompileError),
    ];
    for user in users() {
        let judge = Judge::taking_programs().await;
        let brief = v1::Problem { time_limit_ms: Some(300), ..squares("brief") };
        judge.admin.add_problem(brief, square_tests(&[7])).await.unwrap();
        let _runner = Runner::joined(user, &judge, &format!("--only {}", language.name), "");
        for (problem, body, verdict) in &cases {
            let request = program(problem, language.name, language.frame.replace("BODY", body));
            let judged =
                judge.admin.judged(v1::SubmitRequest { participant_id: "ann".into(), ..request }).await;
            assert_eq!(judged.verdict(), *verdict, "{user:?}, {body}: {judged:#?}");
            if *body == fill(40) {
                assert!(judged.usage.unwrap().memory_bytes > 40 << 20, "{judged:#?}");
            }
            if *verdict == CompileError {
                assert!(judged.message.contains("n = ) ("), "{}", judged.message);
            }
        }
    }
}

macro_rules! in_each_language {
    ($($test:ident: $language:ident,)*) => {$(
        #[tokio::test(flavor = "multi_thread")]
        #[ignore = "needs bubblewrap and the language's toolchain"]
        async fn $test() {
            gets_each_verdict($language).await;
        }
    )*};
}

in_each_language! {
    c_gets_each_verdict: C,
    cpp_gets_each_verdict: CPP,
    java_gets_each_verdict: JAVA,
    javascript_gets_each_verdict: JAVASCRIPT,
    python_gets_each_verdict: PYTHON,
    rust_gets_each_verdict: RUST,
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap, Java and Python"]
async fn the_usual_ways_to_get_a_deep_stack_work_and_so_does_a_large_limit() {
    let judge = Judge::taking_programs().await;
    judge
        .admin
        .add_problem(v1::Problem { memory_limit_mb: Some(2048), ..squares("roomy") }, square_tests(&[7]))
        .await
        .unwrap();
    let _runner = Runner::joined(super::User::Own, &judge, "--only java,python", "");
    let in_thread =
        r#"new Thread(null, () -> System.out.print(new long[50_000_000].length), "", 1 << 26).start();"#;
    let raise_limit = "import resource; resource.setrlimit(resource.RLIMIT_STACK, (2**29, resource.getrlimit(resource.RLIMIT_STACK)[1]))";
    for (problem, language, body, verdict) in [
        ("roomy", JAVA, "", Accepted),
        ("P", JAVA, in_thread, MemoryLimit),
        ("P", PYTHON, raise_limit, Accepted),
    ] {
        let judged = judge
            .by("ann")
            .judged(program(problem, language.name, language.frame.replace("BODY", body)))
            .await;
        assert_eq!(judged.verdict(), verdict, "{judged:#?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap and Python"]
async fn a_source_may_name_its_own_encoding_or_ask_whether_it_is_at_a_judge() {
    let judge = Judge::taking_programs().await;
    let _runner = Runner::joined(super::User::Own, &judge, "--only c,python", "");
    let python =
        "# -*- coding: cp1251 -*-\n# Иванов Иван, задача про квадраты\nprint(int(input()) ** len('да'))";
    let c = C.frame.replace("BODY", "\n#ifndef ONLINE_JUDGE\nn++;\n#endif\n");
    for request in [program("P", "python", encoding_rs::WINDOWS_1251.encode(python).0), program("P", "c", c)]
    {
        let judged = judge.by("ann").judged(request).await;
        assert_eq!(judged.verdict(), Accepted, "{judged:#?}");
    }
}
