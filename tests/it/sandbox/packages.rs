//! Kattis and Polygon packages, judged as their own judges would.

use std::path::Path;

use crate::support::binary::Desk;

fn write_all(desk: &Desk, files: &[(&str, &str)]) {
    files.iter().for_each(|(name, text)| desk.write(name, text));
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bare_kattis_package_has_its_formats_defaults_and_a_limit_from_timing() {
    let mut desk = Desk::new();
    write_all(
        &desk,
        &[
            ("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 30}"),
            ("p/data/sample/1.in", "1"),
            ("p/data/sample/1.ans", "odd"),
            ("p/data/secret/1.in", "2"),
            ("p/data/secret/1.ans", "even"),
            (
                "p/submissions/accepted/large.py",
                "room = b'1' * 200_000_000\nprint(['EVEN', 'Odd'][int(input()) % 2])",
            ),
            ("p/submissions/wrong_answer/fails_the_sample.py", "print('even')"),
            ("p/submissions/too_slow_to_matter/a.py", ""),
        ],
    );
    let ran = desk.run("verify p --only python");
    assert!(
        ran.errors.contains("names no verdict") && ran.errors.contains("The time limit of p is 30000 ms"),
        "{ran:#?}"
    );
    assert_eq!(ran.ok().matches(" yes").count(), 2);

    let _server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    assert!(desk.run("problem create c A p --languages python").ok().contains("30000 ms, 2048 MB"));
    std::fs::remove_dir_all(desk.path("p/submissions/accepted")).unwrap();
    desk.run("problem create c B p").fails(2, "gives no time limit, and it has no accepted program to time");
}

/// Gives the test the score that the program prints, if the output is a number.
const SCORING_VALIDATOR: &str =
    "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)";

#[test]
#[ignore = "needs bubblewrap"]
fn a_validators_score_is_out_of_the_packages_maximum_whatever_the_problem_is_worth() {
    let mut desk = Desk::new();
    write_all(
        &desk,
        &[
            ("p/problem.yaml", "type: scoring\nvalidation: custom score"),
            ("p/output_validators/score.py", SCORING_VALIDATOR),
            ("p/data/secret/testdata.yaml", "grader_flags: avg\nrange: 0 12.5"),
            ("p/data/secret/1.in", "1"),
            ("p/data/secret/2.in", "2"),
        ],
    );
    let mut command = desk.serve_command();
    let mut server = desk.serve_by(command.args(["--with-runner", "--only", "python"]));
    server.wait_for("taking jobs");
    desk.run("contest create c --end +1h --scoring best").ok();
    desk.run("participant create c ann").ok();
    desk.run("problem create c A p --languages python --time-limit-ms 2000 --points 200").ok();
    for (score, points) in [("6.25", 100), ("12.5", 200)] {
        desk.write("a.py", format!("print({score})"));
        let ran = desk.run("submit c A --as ann --program a.py --json");
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&ran.output).unwrap()["submission"]["points"],
            points,
            "{ran:#?}"
        );
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn right_outputs_are_accepted_though_empty_or_far_longer_than_the_answer() {
    let desk = Desk::new();
    write_all(
        &desk,
        &[
            ("empty/problem.yaml", "validator_flags: space_change_sensitive\nlimits: {time_limit: 5}"),
            ("empty/data/secret/1.in", "1"),
            ("empty/data/secret/1.ans", ""),
            ("empty/submissions/accepted/a.py", "pass"),
            ("long/problem.yaml", "validator_flags: float_tolerance 0.1\nlimits: {time_limit: 5}"),
            ("long/data/secret/1.in", "1"),
            ("long/data/secret/1.ans", &"0.3\n".repeat(200_000)),
            ("long/submissions/accepted/a.py", "print(f'{1 / 3}\\n' * 200_000)"),
        ],
    );
    for package in ["empty", "long"] {
        assert!(desk.run(&format!("verify {package} --only python")).ok().contains(" yes"));
    }
}

const PROBLEM_XML: &str = r#"<problem>
  <names><name language="russian" value="Квадрат"/><name language="english" value="Square"/></names>
  <judging input-file="in.txt" output-file=""><testset name="tests">
    <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
    <tests>
      <test sample="true" group="0" points="0"/><test group="1" points="10"/><test group="1" points="30"/><test group="2"/>
    </tests>
    <groups>
      <group name="1" points-policy="each-test"/>
      <group name="2" points="60" points-policy="complete-group"><dependencies><dependency group="0"/></dependencies></group>
    </groups>
  </testset></judging>
  <assets>
    <checker><source path="files/check.py"/></checker>
    <solutions>
      <solution tag="main"><source path="solutions/main.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/wrong.py"/></solution>
    </solutions>
  </assets>
</problem>"#;

#[test]
#[ignore = "needs bubblewrap"]
fn a_polygon_package_gets_its_answers_from_its_main_solution_and_keeps_its_points() {
    let mut desk = Desk::new();
    write_all(
        &desk,
        &[
            ("p/problem.xml", PROBLEM_XML),
            (
                "p/files/check.py",
                "import sys\nsys.exit(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()))",
            ),
            ("p/solutions/main.py", "print(int(open('in.txt').read()) ** 2)"),
            ("p/solutions/wrong.py", "n = int(input())\nprint(-n * n if n > 2 else 0)"),
            ("p/tests/01", "1"),
            ("p/tests/02", "2"),
            ("p/tests/03", "3"),
        ],
    );
    desk.run("verify p --only python")
        .fails(2, "04: is not in the package, and generators are not run; ask Polygon for the full package");
    desk.write("p/tests/04", "4");
    assert_eq!(desk.run("verify p --only python").ok().matches(" yes").count(), 2);

    let mut command = desk.serve_command();
    let mut server = desk.serve_by(command.args(["--with-runner", "--only", "python"]));
    server.wait_for("taking jobs");
    desk.run("contest create c --end +1h --scoring best").ok();
    desk.run("participant create c ann").ok();
    let created = desk.run("problem create c A p --languages python").ok();
    assert!(created.contains("Square") && created.contains("1500 ms, 256 MB"), "{created}");
    let ran = desk.run("submit c A --as ann --program p/solutions/wrong.py --json");
    // It fails the sample, which the last group depends on, and the test of 10 points.
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.output).unwrap()["submission"]["points"], 30);
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_cases_of_packages_get_their_verdicts() {
    let cases = Path::new(&std::env::var("SUDOKU_JUDGE_CORPUS").unwrap()).join("cases");
    for case in
        ["float-tolerance", "output-validator", "interactive", "polygon-standard", "verify-unknown-folder"]
    {
        let table =
            Desk::new().run(&format!("verify {} --only python", cases.join(case).join("c").display())).ok();
        assert!(table.contains(" yes"), "{case}: {table}");
    }
}
