//! Checkers, interactors, named files and large tests.

use serde_json::Value;

use super::{Runner, User, users};
use crate::support::{
    ADMIN_TOKEN,
    binary::{Desk, Served},
    http::{bearer, http},
};

/// A contest whose problem `p` has the sample 3 and the hidden tests 7 and 8, with their squares as answers.
struct Hall {
    desk: Desk,
    ann: String,
    _processes: (Served, Runner),
}

impl Hall {
    fn open(user: User, keys: &str, files: &[(&str, &str)]) -> Self {
        let mut desk = Desk::new();
        let server = desk.serve();
        let mut runner = Runner::start(user, &desk.url, "--only c,python", "");
        let problem = format!(
            "[[problem]]\nid = 'p'\nkind = 'text'\nlanguages = ['c', 'python']\ntime_limit_ms = 500\n{keys}"
        );
        desk.write(
            "c/contest.toml",
            format!("id = 'c'\nstart = 'now'\nend = '+1h'\nscoring = 'best'\n{problem}"),
        );
        for (name, number) in [("sample/1", 3), ("secret/1", 7), ("secret/2", 8)] {
            desk.write(&format!("c/p/data/{name}.in"), format!("{number}\n"));
            desk.write(&format!("c/p/data/{name}.ans"), format!("{}\n", number * number));
        }
        for (name, text) in files {
            desk.write(&format!("c/p/{name}"), text);
        }
        desk.run("contest import c").ok();
        let created = desk.run("--json participant create c ann").json();
        runner.process.wait_for("taking jobs");
        let ann = created["credentials"][0]["token"].as_str().unwrap().to_owned();
        Self { desk, ann, _processes: (server, runner) }
    }

    fn as_ann(&self, line: &str) -> Value {
        let ran = self.desk.run_as(&self.ann, &format!("{line} --json"), "");
        serde_json::from_str(&ran.output).unwrap_or_else(|_| panic!("{ran:#?}"))
    }

    /// Returns the submission as the jury reads it. A source with `main` in it is C.
    #[track_caller]
    fn judge(&self, source: &str, verdict: &str) -> Value {
        let file = if source.contains("main(") { "a.c" } else { "a.py" };
        self.desk.write(file, source);
        let id = self.as_ann(&format!("submit c p --program {file}"))["submission"]["id"].clone();
        let judged = self.desk.run(&format!("submissions c {id} --json")).json()["submission"].clone();
        assert_eq!(judged["verdict"], format!("VERDICT_{verdict}"), "{source}\n{judged:#}");
        judged
    }
}

const SQUARE: &str = "print(int(input()) ** 2)";

#[test]
#[ignore = "needs bubblewrap"]
fn a_checker_decides_gives_points_and_speaks_only_to_the_jury() {
    let checker = "import sys
_, output, answer = (open(name).read().strip() for name in sys.argv[1:])
if output == 'half': print('points 25', file=sys.stderr); sys.exit(7)
if output == 'more': print('points 51', file=sys.stderr); sys.exit(7)
if output == 'fail': sys.exit(3)
print('wanted', answer, file=sys.stderr)
sys.exit(0 if abs(int(output)) == int(answer) else 1)";
    let hall = Hall::open(
        User::Own,
        "checker = 'check.py'\npoints_per_test = true\ntests = 'open'",
        &[("check.py", checker)],
    );
    hall.judge("print(-int(input()) ** 2)", "ACCEPTED");
    assert_eq!(hall.judge("print('half' if input() == '7' else 64)", "INCOMPLETE")["points"], 75);
    for (source, cause) in
        [("print('more')", "is worth 50"), ("print('fail')", "exit status 3"), ("print('x')", "crashed")]
    {
        let judged = hall.judge(source, "JUDGE_ERROR");
        assert!(judged["message"].as_str().unwrap().contains(cause), "{judged:#}");
    }

    let wrong = hall.judge("print(64)", "WRONG_ANSWER");
    assert_eq!(
        (&wrong["points"], &wrong["results"][0]["checker_message"]),
        (&50.into(), &"wanted 49".into())
    );
    assert!(!hall.as_ann(&format!("submissions c {}", wrong["id"])).to_string().contains("wanted"));
    assert_eq!(
        hall.as_ann("submit c p --program a.py --samples")["results"][0]["checker_message"],
        "wanted 9"
    );

    hall.desk.write("broken.c", "no program");
    hall.desk.run("problem update c p --checker broken.c").ok();
    assert!(
        hall.judge(SQUARE, "JUDGE_ERROR")["message"]
            .as_str()
            .unwrap()
            .contains("the checker does not compile")
    );
}

#[test]
#[ignore = "needs bubblewrap"]
fn in_an_interaction_the_side_that_fails_first_is_at_fault() {
    let interactor = "import sys
print(open(sys.argv[1]).read().strip(), flush=True)
said = sys.stdin.readline().strip()
if said == 'crash': sys.exit(1)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('got ' + said)
sys.exit(42 if said == open(sys.argv[2]).read().strip() else 43)";
    for user in users() {
        let hall =
            Hall::open(user, "interactor = 'play.py'\nprotocol = 'kattis'", &[("play.py", interactor)]);
        let right = hall.judge("print(int(open('/dev/stdin').readline()) ** 2)", "ACCEPTED");
        assert_eq!(right["results"][0]["transcript"], "< 7\n> 49\n");
        assert_eq!(right["results"][0]["checker_message"], "got 49");
        // The program crashes on the end of its input, but only because the interactor has left.
        hall.judge("input(); print(1, flush=True); input()", "WRONG_ANSWER");
        hall.judge("input(); print(1, flush=True)\nfor _ in range(10 ** 9): print(1)", "WRONG_ANSWER");
        hall.judge("input(); raise SystemExit(3)", "RUNTIME_ERROR");
        hall.judge("print(int(input()) ** 2, flush=True); input()", "RUNTIME_ERROR");
        hall.judge("print(int(input()) ** 2, flush=True)\nfor _ in range(10 ** 9): pass", "TIME_LIMIT");
        hall.judge("input(); print('crash', flush=True); input()", "JUDGE_ERROR");
    }
    let hall =
        Hall::open(User::Own, "interactor = 'play.py'\nprotocol = 'kattis'", &[("play.py", interactor)]);
    hall.judge("input(); input()", "TIME_LIMIT");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_testlib_interactor_leaves_its_output_to_the_checker() {
    let interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let checker = "import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))";
    let hall = Hall::open(
        User::Own,
        "interactor = 'i.py'\nchecker = 'c.py'",
        &[("i.py", interactor), ("c.py", checker)],
    );
    hall.judge(SQUARE, "ACCEPTED");
    hall.judge("input(); print(1)", "WRONG_ANSWER");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_program_may_use_the_named_files_or_the_standard_streams() {
    for user in users() {
        let hall = Hall::open(user, "input_file = 'input.txt'\noutput_file = 'output.txt'", &[]);
        hall.judge(SQUARE, "ACCEPTED");
        hall.judge(
            "print('debug'); open('output.txt', 'w').write(str(int(open('input.txt').read()) ** 2))",
            "ACCEPTED",
        );
        let reopening = r#"#include <stdio.h>
            int main() { int n; close(0); freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);
            scanf("%d", &n); printf("%d", n * n); }"#;
        hall.judge(reopening, "ACCEPTED");
        hall.judge("open('output.txt', 'w').write('1' * 4_000_000)", "OUTPUT_LIMIT");
        let linked = hall.judge("import os; os.symlink('/box/main.py', 'output.txt')", "WRONG_ANSWER");
        assert_eq!(linked["results"][0]["message"], "the answer is empty");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_large_test_is_checked_by_the_runner_and_fetched_once() {
    let large: String = (0..700_000).map(|number| format!("{number}\n")).collect();
    let files = [("data/secret/2.in", &*large), ("data/secret/2.ans", &large), ("data/secret/1.ans", "7")];
    let hall = Hall::open(User::Own, "", &files);
    let fetch_count = || {
        let url = &hall.desk.url;
        let token = bearer(ADMIN_TOKEN);
        let request = http(url, "GET /metrics", &token, b"");
        let (_, metrics) = tokio::runtime::Runtime::new().unwrap().block_on(request);
        metrics
            .lines()
            .find(|line| line.contains("_count{method=\"GetChunk\""))
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned()
    };
    hall.judge("import sys; sys.stdout.write(sys.stdin.read())", "ACCEPTED");
    assert_eq!(fetch_count(), "5");
    let wrong =
        hall.judge("import sys; sys.stdout.write(sys.stdin.read().replace('699998', 'x'))", "WRONG_ANSWER");
    assert_eq!(wrong["results"][1]["message"], "word 699999, `x`, is wrong");
    assert_eq!(wrong["results"][1]["expected_passage"]["line"], 699_999);
    assert_eq!(fetch_count(), "5");
}
