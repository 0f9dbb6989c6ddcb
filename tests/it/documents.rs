//! The documents' commands, run as they are printed.

use std::{path::Path, process::Command};

use crate::support::binary::{BINARY, Desk, Ran};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A busy machine can keep a debug build waiting for longer than the example contest's limit of 2 s.
const RAISE_TIME_LIMITS: &str = "for problem in solve solved valid euler; do
    sudoku-judge problem update classics $problem --time-limit-ms 300000 > /dev/null
done
";

/// Raises the time limits before each line that runs a program.
fn with_time_to_run(script: &str) -> String {
    let mut changed = String::new();
    for line in script.split_inclusive('\n') {
        if line.contains("sudoku-judge submit classics") && line.contains(" --run ") {
            changed.push_str(RAISE_TIME_LIMITS);
        }
        changed.push_str(line);
    }
    changed
}

/// Runs the shell blocks of these pages in one folder, against a server as `serve` starts one.
fn follow(pages: &[&str], then: &str) -> String {
    let text: String =
        pages.iter().map(|page| std::fs::read_to_string(Path::new(ROOT).join(page)).unwrap()).collect();
    let runner_flag = text.contains("sudoku-judge serve --with-runner\n").then_some("--with-runner");
    let mut desk = Desk::new();
    let mut server =
        desk.serve_by(desk.serve_command().args(runner_flag).env_remove("SUDOKU_JUDGE_ADMIN_TOKEN"));
    if runner_flag.is_some() {
        server.wait_for("taking jobs");
    }
    std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), desk.path("examples")).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let script: String = blocks
        .map(str::trim_start) // a block in a numbered step is indented
        .filter(|block| !block.starts_with("cargo") && !block.starts_with("sudoku-judge serve"))
        .chain([then])
        .collect();
    let script = with_time_to_run(&script);
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &script.replace("127.0.0.1:50051", desk.url.trim_start_matches("http://"))])
        .current_dir(desk.path(""));
    Ran::of(shell.env("PATH", path).env("SUDOKU_JUDGE_SERVER", &desk.url), "").ok()
}

#[test]
fn the_guide_runs_a_contest_to_its_results() {
    let output = follow(&["docs/commands.md"], "cat results.csv");
    assert_eq!(output.matches(": accepted\nevery test is right").count(), 4, "{output}");
    assert!(output.contains("\n1,ann,Ann,3,"), "{output}");
}

#[test]
fn the_guide_shows_the_jurys_work_and_queries_the_results() {
    let output = follow(&["docs/commands.md"], "cat by-class.csv submissions.csv");
    for expected in ["May a row have spaces?", "submission 1 overridden", ",9A,North"] {
        assert!(output.contains(expected), "no {expected} in\n{output}");
    }
}

#[test]
fn the_guide_to_rosters_imports_and_updates_one() {
    let output = follow(&["docs/contest-files.md"], "cat summer-tokens.csv");
    assert!(output.contains("\np003,Cy Roy,sj_"), "{output}");
}

#[test]
#[ignore = "needs bubblewrap, Python and Rust in /usr"]
fn a_tournament_is_held_as_the_guide_says() {
    let output = follow(&["docs/programs.md"], "ls sources/solved-program/ann; cat results.csv");
    for expected in [
        "on the samples: accepted",
        "submission 1: accepted",
        "Graded again: 1.",
        "1-accepted.py",
        "1,ann,Ann,1,",
    ] {
        assert!(output.contains(expected), "no {expected} in\n{output}");
    }
}

#[test]
fn the_guide_to_data_sets_grades_one() {
    let output = follow(&["docs/grading-data-sets.md"], "");
    assert!(
        output.starts_with("accepted\ta\tsolved\t") && output.contains("\nb      1       0         0.0%"),
        "{output}"
    );
}

#[test]
#[ignore = "needs Python with grpcio-tools"]
fn the_guide_to_data_sets_makes_python_stubs_that_work() {
    let page = include_str!("../../docs/grading-data-sets.md");
    let generate = page.lines().find(|line| line.starts_with("python -m grpc_tools")).unwrap();
    let program = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let script = format!(
        "cp -r {ROOT}/proto .\n{generate}\nSUDOKU_JUDGE_TOKEN=$(cat judge.db.admin-token) python - <<'END'\n{program}END\n"
    );
    assert_eq!(follow(&[], &script), "1 GRADE_REASON_SOLVED\n");
}

#[test]
#[ignore = "needs grpcurl, and Python with grpcio and grpcio-reflection"]
fn curl_grpcurl_and_the_python_client_work() {
    let python = "SUDOKU_JUDGE_TOKEN=$(sudoku-judge participant create classics py | tail -1 | cut -d, -f3)
                  python3 examples/client.py classics solve
                  grpcurl -plaintext 127.0.0.1:50051 grpc.health.v1.Health/Check
                  grpcurl -plaintext 127.0.0.1:50051 sudoku_judge.v1.ContestService/GetContest 2>&1 || true\n";
    let blocks = include_str!("../../docs/api.md").split("```sh\n").skip(1);
    let api_page: String = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let output = follow(&["README.md"], &format!("{python}TOKEN=$SUDOKU_JUDGE_TOKEN\n{api_page}"));
    for expected in [
        "column 3 repeats 1 at r2c3 r4c3",
        "\"answer\":\"YES\"",
        "\"totalRows\":",
        "submission 1: accepted",
        "submission 2: every test is right",
        "SERVING",
        "rank,participant_id,display_name",
        "\"field\": \"contest_id\"",
        "VERDICT_WRONG_ANSWER",
    ] {
        assert!(output.contains(expected), "no {expected} in\n{output}");
    }
}

#[test]
fn a_round_of_variants_is_held_as_the_guide_says() {
    assert!(follow(&["docs/variants.md"], "sudoku-judge problem list variants").contains("Sandwich"));
}

#[test]
fn a_championship_is_held_as_the_guide_says() {
    let output = follow(&["docs/championship.md"], "cat season.csv");
    for expected in
        ["submission 1: accepted", "Only your own row", "extended by 10m", ",Ann Lee,20,20,1,true,,,,India"]
    {
        assert!(output.contains(expected), "no {expected} in\n{output}");
    }
}

#[test]
fn a_schools_people_last_as_the_guide_says() {
    let output = follow(&["docs/people.md"], "sudoku-judge season show year");
    assert!(output.contains("Known already: 2 of 3"), "{output}");
    assert!(output.contains("p003         Cy Roy   0       .       0"), "{output}");
}

#[test]
#[ignore = "needs Python with grpcio and grpcio-reflection"]
fn a_site_embeds_the_judge_as_the_guide_says() {
    let again =
        "SUDOKU_JUDGE_TOKEN=$(cat site-token.txt) python3 examples/site_client.py weekly A puzzle.txt";
    let output = follow(&["docs/sites.md"], again);
    for expected in [
        "submission 1: VERDICT_ACCEPTED",
        "submission 2: VERDICT_INCOMPLETE",
        "1. Ann Lee: 1 solved",
        "/contests/weekly/play#link=",
    ] {
        assert!(output.contains(expected), "no {expected} in\n{output}");
    }
}
