//! Corrections from the command line.

use super::puzzles::{FIXED, SOLVES_NEITHER, TYPO};
use crate::support::{
    binary::{Desk, Served},
    programs::*,
    *,
};

#[test]
fn replacing_tests_offers_the_preview_and_only_the_jury_reads_their_names() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.write("a/data/secret/easy.in", EASY);
    desk.write("a/data/secret/the-typo.in", TYPO);
    desk.write("1.txt", FULL);
    desk.write("2.txt", SOLVES_NEITHER);
    desk.run("contest create c --start -1m --end +1h").ok();
    desk.run("problem create c A a --kind solve").ok();
    let credentials = desk.run("participant create c ann --json").json();
    let ann = credentials["credentials"][0]["token"].as_str().unwrap();
    desk.run_as(ann, "submit c A 1.txt 2.txt", "").ok();
    assert!(desk.run("contest stats c --by-test").ok().contains("2 (secret/the-typo.in)"));

    desk.write("fixed.in", FIXED);
    let replaced = desk.run("problem replace-tests c A fixed.in a/data/secret/easy.in");
    assert!(
        replaced.errors.contains("earlier tests: 1. To see what would change, run: sudoku-judge rejudge c A")
    );
    assert!(desk.run("submissions c 1").ok().contains("test 2 (secret/the-typo.in): "));
    desk.run("rejudge c A --apply").ok();
    assert!(
        desk.run("submissions c 1").ok().contains("test 1 (fixed.in): the jury has corrected this puzzle")
    );

    let told = ["submissions c 1", "problem show c A", "problem tests c A", "submissions c 1 --json"];
    let told = told.map(|line| desk.run_as(ann, line, "").ok()).concat();
    assert!(told.contains("void") && told.contains("the jury corrected test 1 (r1c1)"), "{told}");
    assert!(!told.contains(".in"), "{told}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rejudge_goes_on_with_the_second_program_after_the_server_is_killed() {
    let mut desk = Desk::new();
    let server = desk.serve();
    let admin = desk.admin();
    let tokens = admin.set_up(v1::Contest { end_time: at(1 << 31), ..contest() }).await;
    admin.add_problem(squares("P"), square_tests(&[7])).await.unwrap();
    for source in ["fails 9", "right"] {
        admin.with_token(&tokens["ann"]).submit(program("P", "c", source)).await.unwrap();
        admin.as_runner("one").judge_next().await;
    }
    admin.replace_tests("P", square_tests(&[7, 9])).await;

    let mut command = Served::start(&mut desk.command(ADMIN_TOKEN, "rejudge c --apply"));
    admin.as_runner("one").judge_next().await;
    drop(server);
    command.wait_for("The server was lost");
    let _server = desk.serve();
    command.wait_for("Nothing was applied");
    assert!(desk.run("queue c").ok().contains("1 of 2"));
    let runner = desk.admin().as_runner("one");
    let job = runner.claim().await;
    assert_eq!(source_of(&job), "right");
    runner.finish(&job).await.unwrap();
    assert!(command.child.wait().unwrap().success() && !command.log.contains("TLS"), "{}", command.log);
    assert_eq!(desk.admin().verdicts().await, [v1::Verdict::WrongAnswer, v1::Verdict::Accepted]);
}

#[test]
fn a_board_that_is_sent_after_a_constraint_is_added_is_void_and_a_problem_that_comes_back_asks_for_its_rejudge()
 {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let grid = format!("[{}]", ["[{},{},{},{}]"; 4].join(","));
    desk.write("plain.json", format!(r#"{{"size":4,"grid":{grid},"odd":[{{"cell":"R1C1"}}]}}"#));
    desk.write(
        "diagonal.json",
        format!(r#"{{"size":4,"grid":{grid},"odd":[{{"cell":"R1C1"}}],"diagonal-":true}}"#),
    );
    desk.write("board.txt", "1234341221434321");
    desk.run("contest create c --start -1m --end +1h").ok();
    desk.run("participant create c ann").ok();
    desk.run("problem create c A plain.json --kind solve").ok();
    desk.run("problem replace-tests c A diagonal.json").ok();
    assert!(desk.run("submit c A board.txt --as ann").output.contains("submission 1: void"));

    desk.run("problem withdraw c A").ok();
    desk.run("problem replace-tests c A plain.json").ok();
    assert!(desk.run("problem withdraw c A --undo").errors.contains("sudoku-judge rejudge c A"));
}

#[cfg(unix)]
#[test]
fn a_strict_wording_takes_no_solve_from_an_earlier_run() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.write("full.in", FULL);
    desk.write("true.sh", "echo true");
    desk.run("contest create c --start -1m --end +1h").ok();
    desk.run("participant create c ann").ok();
    desk.run("problem create c A full.in --kind solved").ok();
    assert!(desk.run("submit c A --as ann --run 'sh true.sh'").ok().contains("accepted"));
    desk.run("problem update c A --strict").ok();
    assert!(desk.run("rejudge c").ok().contains("Graded again: 1. Verdict changes: 0."));
}
