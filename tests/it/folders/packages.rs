//! The statement, name and limits of a Kattis package.

use super::{Jury, assert_warns};
use crate::support::*;

/// Such as `Title, 1000 ms, 64 MB`.
fn settings(jury: &Jury, which: &str) -> String {
    let problem = jury.problem(which);
    let title = problem["title"].as_str().unwrap();
    format!("{title}, {} ms, {} MB", problem["time_limit_ms"], problem["memory_limit_mb"])
}

#[test]
fn a_current_package_gives_its_statement_name_and_limits() {
    let jury = Jury::new();
    jury.write_manifest("d", "kind = 'solve'");
    jury.desk.write(
        "d/p/problem.yaml",
        "problem_format_version: 2025-09\nuuid: 7\nname:\n  de:\n  no: Ruter\n  en: Squares\n\
         limits:\n  time_limit: 1.5\n  memory: 512\nconstants:\n  side: {value: 9, word: nine}\n",
    );
    jury.desk.write(
        "d/p/statement/problem.en.md",
        "Fill {{side.word}} rows of {{side}}.<!-- Use DLX. --> {{x}}\n{{nextsample}}\n",
    );
    jury.desk.write("d/p/statement/problem.no.md", "Fyll ut.");
    jury.desk.write("d/p/data/secret/01.in", EASY);
    jury.desk.write("d/p/data/invalid_input/1.in", "no board");
    assert_warns(&jury.desk.run("contest import d"), &["not shown: problem.no.md"]);
    assert_eq!(settings(&jury, "d p"), "Squares, 1500 ms, 512 MB");
    assert_eq!(jury.problem("d p")["statement"], "Fill nine rows of 9. {{x}}");
    assert_eq!(jury.of_each_test("d p", "input"), [EASY]);

    std::fs::remove_file(jury.desk.path("d/p/statement/problem.en.md")).unwrap();
    jury.desk.run("problem create c p d/p --kind solve").ok();
    assert_eq!(settings(&jury, "c p"), "Ruter, 1500 ms, 512 MB");

    jury.desk.write("d/p/data/secret/01.files/x.in", "no board");
    jury.desk.run("contest import d --check").fails(2, "01.files: is not supported");
}

#[test]
fn a_legacy_package_gives_its_latex_without_the_comments() {
    let jury = Jury::new();
    jury.desk.write("p/problem.yaml", "# A template.\nauthor:\nvalidation: default\n");
    jury.desk.write("p/.timelimit", "3\n");
    jury.desk.write(
        "p/problem_statement/problem.tex",
        "\\problemname{Nine {by} Nine}\n% Every answer is the same.\nFill 100\\% of it. % Or guess.\n",
    );
    jury.desk.write("p/data/secret/1.in", EASY);
    assert_warns(&jury.desk.run("problem create c p p --kind solve"), &["is shown as its LaTeX source"]);
    assert_eq!(settings(&jury, "c p"), "Nine {by} Nine, 3000 ms, 2048 MB");
    assert_eq!(jury.problem("c p")["statement"], "Fill 100\\% of it.");
}

#[test]
fn a_domjudge_package_gives_its_name_limit_and_text() {
    let jury = Jury::new();
    jury.desk.write("p/problem.txt", "Fill it.");
    jury.desk.write("p/data/secret/1.in", EASY);
    jury.desk.run("problem create c notes p --kind solve").ok();
    assert_eq!(jury.problem("c notes")["statement"], "");

    jury.desk.write(
        "p/domjudge-problem.ini",
        "; Exported\r\nname = \"A; B\"\r\ntimelimit='0.25'\r\ncolor=red\r\n",
    );
    assert_warns(&jury.desk.run("problem create c p p --kind solve"), &["does not use `color`"]);
    assert_eq!(settings(&jury, "c p"), "A; B, 250 ms, 2048 MB");
    assert_eq!(jury.problem("c p")["statement"], "Fill it.\n");
}

#[test]
fn a_sample_that_another_file_stands_in_for_is_graded_and_not_shown() {
    let jury = Jury::new();
    jury.desk.write("p/problem.yaml", "name: P");
    for test in ["sample/1", "sample/2", "secret/g/1"] {
        jury.desk.write(&format!("p/data/{test}.in"), test);
        jury.desk.write(&format!("p/data/{test}.ans"), "1");
    }
    jury.desk.write("p/data/sample/1.in.statement", "shown");
    jury.desk.run("problem create c p p --kind text --languages c --time-limit-ms 1000").ok();
    assert_eq!(jury.of_each_test("c p", "input"), ["sample/2", "sample/1", "secret/g/1"]);
    assert_eq!(jury.problem("c p")["hidden_test_count"], 2);
    assert!(jury.desk.run("problem show c p").ok().contains("1.in.statement (5 bytes)"));

    jury.desk.write("p/data/sample/testdata.yaml", "output_validator_flags: float_tolerance 0.1");
    jury.desk.run("problem create c q p --kind text").fails(2, "flags for the validator that differ");
}

#[test]
fn the_manifest_and_the_flags_win_over_the_package() {
    let jury = Jury::new();
    jury.write_manifest("d", "kind = 'solve'\ntitle = 'Ours'\nmemory_limit_mb = 32");
    jury.desk.write("d/p/problem.yaml", "name: Theirs\nlimits: {time_limit: 5, memory: 512}\n");
    jury.desk.write("d/p/statement/problem.en.tex", "Their words.");
    jury.desk.write("d/p/statement.md", "Our words.");
    jury.desk.write("d/p/data/secret/1.in", EASY);
    assert_warns(&jury.desk.run("contest import d"), &[]);
    assert_eq!(settings(&jury, "d p"), "Ours, 5000 ms, 32 MB");
    assert_eq!(jury.problem("d p")["statement"], "Our words.\n");

    jury.desk.write("flag.txt", "A flag's words.");
    jury.desk.run("problem create c p d/p --kind solve --time-limit-ms 700 --statement flag.txt").ok();
    assert_eq!(settings(&jury, "c p"), "Theirs, 700 ms, 512 MB");
    assert_eq!(jury.problem("c p")["statement"], "A flag's words.\n");
}

#[test]
fn what_is_not_honoured_is_refused_if_a_verdict_depends_on_it_and_else_warned_of() {
    let jury = Jury::new();
    jury.desk.write(
        "p/problem.yaml",
        "problem_format_version: 2031-01\ntype: [interactive]\nname: 2048\nlicense: cc0\n\
         limits: {memory: 1 GB, output: 8, time_limit: .inf}\n",
    );
    for path in
        ["attachments/tool.py", "output_validator/check.py", "statement/problem.en.pdf", "data/secret/1.hint"]
    {
        jury.desk.write(&format!("p/{path}"), "text");
    }
    jury.desk.write("p/data/secret/1.in", EASY);
    jury.desk.write("p/data/secret/1.yaml", "args: [--fast]\ndescription: The easy one\n");
    jury.desk.write("p/data/secret/test_group.yaml", "max_score: 5\n");
    jury.desk
        .run("problem create c p p --kind solve")
        .fails(2, "`limits.time_limit`: a number of seconds")
        .fails(2, "`limits.memory`: a whole number")
        .fails(2, "is interactive, which only a text problem can be");

    jury.desk.write(
        "p/problem.yaml",
        "problem_format_version: 2031-01\nname: 2048\nlicense: cc0\nlimits: {output: 8}\n",
    );
    assert_warns(
        &jury.desk.run("problem create c p p --kind solve"),
        &[
            "1.hint: is not shown",
            "`2031-01` is unknown",
            "does not use `license`, `limits.output`",
            "output_validator: is not used",
            "only with `type: scoring`",
            "does not use `max_score`",
            "1.yaml: the judge does not use `args`",
        ],
    );
    assert_eq!(settings(&jury, "c p"), "2048, 2000 ms, 2048 MB");
    assert!(jury.desk.run("problem show c p").ok().contains("problem.en.pdf (4 bytes), tool.py (4 bytes)"));

    jury.desk.write("more.in", EASY);
    let with_more = jury.desk.run("problem create c q p more.in --kind solve");
    assert_warns(&with_more, &["1.hint", "p: only its tests are read"]);
}

#[test]
fn a_file_that_is_broken_or_past_a_limit_is_named() {
    let jury = Jury::new();
    jury.write_manifest("d", "kind = 'solve'\ntime_limit_ms = 1000");
    jury.desk.write("d/p/data/secret/1.in", EASY);
    let mut many_aliases = "a0: &a0 [x, x]\n".to_owned();
    for level in 1..14 {
        many_aliases += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    let long_aliases = format!("a: &a {}\nb: [{}]", "x".repeat(30_000), "*a,".repeat(40));
    for (yaml, cause) in [
        ("name: [".to_owned(), "line 1"),
        ("name: a\nname: b\n".to_owned(), "line 2"),
        ("Just words".to_owned(), "lines of `key: value` are expected"),
        ("#".repeat(65_537), "limit of 65536 bytes"),
        (format!("a: {}{}", "[".repeat(17), "]".repeat(17)), "limit of 16"),
        (many_aliases, "limit of 10000"),
        (long_aliases, "limit of 1048576 bytes"),
    ] {
        jury.desk.write("d/p/problem.yaml", yaml);
        jury.desk.run("contest import d --check").fails(2, cause);
    }
    jury.desk.write("d/p/problem.yaml", format!("name: {}", "x".repeat(201)));
    assert_warns(&jury.desk.run("contest import d --check"), &["limit of 200 characters"]);

    jury.desk.write("d/p/problem.yaml", format!("constants: {{long: {}}}", "x".repeat(60_000)));
    for (uses, warning) in [(2, "limit of 64000 characters"), (10_000, "limit of 1048576 bytes")] {
        jury.desk.write("d/p/statement/problem.en.md", "{{long}}".repeat(uses));
        assert_warns(&jury.desk.run("contest import d --check"), &[warning]);
    }
}
