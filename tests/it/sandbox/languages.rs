//! The languages beyond the six that `verdicts` tries, each with Debian's toolchain.

use v1::Verdict::{Accepted, CompileError, RuntimeError};

use super::{Runner, User};
use crate::support::{programs::*, *};

/// `right` recurses 100,000 deep, and prints the square of its input.
async fn gets_its_verdicts(language: &str, right: &str, crashing: &str) {
    let judge = Judge::playing(contest()).await;
    let problem = v1::Problem {
        languages: vec![language.into()],
        time_limit_ms: Some(10_000),
        memory_limit_mb: Some(256),
        ..squares("P")
    };
    judge.admin.add_problem(problem, square_tests(&[7])).await.unwrap();
    let _runner = Runner::joined(User::Own, &judge, &format!("--only {language}"), "");
    for (source, verdict) in [(right, Accepted), (crashing, RuntimeError), ("no program (", CompileError)] {
        let request = v1::SubmitRequest { participant_id: "ann".into(), ..program("P", language, source) };
        let judged = judge.admin.judged(request).await;
        assert_eq!(judged.verdict(), verdict, "{source}\n{judged:#?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn pascal() {
    let right = "program square; uses math, sysutils; var n: longint;
        function deep(k: longint): longint; begin if k = 0 then deep := 0 else deep := deep(k - 1) + 1 end;
        begin readln(n); writeln(inttostr(max(n * n, deep(100000) - 100000))) end.";
    gets_its_verdicts("pascal", right, "begin runerror(201) end.").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn delphi() {
    let right = "{$APPTYPE CONSOLE} uses SysUtils; var n: integer;
        function deep(k: integer): integer; begin result := 0; if k > 0 then result := deep(k - 1) + 1 end;
        begin readln(n); writeln(n * n + deep(100000) - 100000) end.";
    gets_its_verdicts("delphi", right, "uses SysUtils; begin raise Exception.Create('no') end.").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn go() {
    let right = "package main\nimport (\"bufio\"; \"fmt\"; \"os\")
        func deep(k int) int { if k == 0 { return 0 }; return deep(k-1) + 1 }
        func main() { var n int; fmt.Fscan(bufio.NewReader(os.Stdin), &n); fmt.Println(n*n + deep(100000) - 100000) }";
    gets_its_verdicts("go", right, "package main\nfunc main() { panic(1) }").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn kotlin() {
    let right = "package contest\nfun deep(k: Int): Int = if (k == 0) 0 else deep(k - 1) + 1
        fun main(args: Array<String>) { val n = readLine()!!.toInt(); println(n * n + deep(100000) - 100000) }";
    gets_its_verdicts("kotlin", right, "fun main() { error(1) }").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn csharp() {
    let right = "using System; using System.Linq; using System.Numerics; class Square {
        static int Deep(int k) => k == 0 ? 0 : Deep(k - 1) + 1;
        static void Main() { var n = Console.ReadLine().Split().Select(BigInteger.Parse).First();
        Console.WriteLine(n * n + Deep(100000) - 100000); } }";
    gets_its_verdicts("csharp", right, "class P { static void Main() { throw new System.Exception(); } }")
        .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs bubblewrap"]
async fn pypy() {
    let right =
        "deep = lambda k: deep(k - 1) + 1 if k else 0\nprint(int(input()) ** 2 + deep(100000) - 100000)";
    gets_its_verdicts("pypy", right, "print(1 // 0)").await;
}
