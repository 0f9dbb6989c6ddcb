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
