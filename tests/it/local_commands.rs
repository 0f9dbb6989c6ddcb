//! The commands that need no server.

use std::{
    collections::HashSet,
    io::{Read, Write},
    process::Stdio,
};

use crate::support::{
    binary::{Desk, Ran, command, run},
    *,
};

fn spaced(board: &str) -> String {
    board
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn check_prints_exactly_the_answer_and_reads_the_last_cell() {
    assert_eq!(run("check solved", spaced(FULL)).ok(), "YES\n");
    assert_eq!(run("check solved -", spaced(&full_with(&[(80, '1')]))).ok(), "NO\n");
    assert_eq!(run("check valid", format!("{EASY}\n{LATIN}\n")).ok(), "true\nfalse\n");
    assert_eq!(
        run(
            "check euler",
            format!("Grid 01\n{}\nGrid 02\n{0}", spaced(&EASY.replace('.', "0")).replace(' ', ""))
        )
        .ok(),
        "246\n"
    );
    assert_eq!(run("check valid --json", LATIN).json()[0]["conflicts"][0]["unit"], "UNIT_BOX");
    let tall = "521364615432342651156243234516463125";
    assert_eq!([run("check solved", tall).ok(), run("check solved --box 3x2", tall).ok()], ["NO\n", "YES\n"]);
}

#[test]
fn explain_marks_the_conflicts() {
    let drawn = "false\n+------+------+\n|[1] . | . [1]|\n| .  . | .  . |\n+------+------+\n| .  . | .  . |\n| .  . | 2  . |\n+------+------+\nrow 1 repeats 1 at r1c1 r1c4\n";
    assert_eq!(run("check valid --explain", "1..1..........2.").ok(), drawn);
}

#[test]
fn bad_input_exits_2_with_its_place_and_cause() {
    let ran = run("check solved", format!("{FULL}\n{}\n{FULL}\n", &FULL[1..]))
        .fails(2, "standard input: line 2, column 1: 80 cells");
    assert_eq!(ran.output, "YES\n");
    assert_eq!(
        run("check euler", format!("{}{LATIN}", format!("{EASY}\n").repeat(300)))
            .fails(2, "puzzle 301 has no solution")
            .output,
        ""
    );
    run("solve", "").fails(2, "no board found");
    run("solve no-such-file", "").fails(2, "no-such-file");
    run("solve --size 7", "").fails(2, "no board has a side of 7");
    run("check solved", b"\x00\x01\x02\xff".repeat(99)).fails(2, "not text");
}

#[test]
fn solve_keeps_the_order_on_any_number_of_threads() {
    let puzzles = [EASY, LATIN, &".".repeat(81), "1.....12.1....4."].map(|puzzle| format!("{puzzle}\n\n"));
    let answers = [FULL, "none", "many", "1234341241232341"];
    let order: Vec<usize> = (0..700).map(|nth| nth * nth % 7 % 4).collect();
    for threads in [1, 3] {
        let output = run(
            &format!("solve --threads {threads}"),
            order.iter().map(|&nth| puzzles[nth].as_str()).collect::<String>(),
        )
        .ok();
        assert!(output.lines().eq(order.iter().map(|&nth| answers[nth])));
    }
    assert_eq!(run("solve --steps 1", ".".repeat(81)).ok(), "undecided\n");
}

#[test]
fn what_convert_writes_it_reads_back() {
    let lines = format!("{PUZZLE}\n{FULL}\n\n1.....12.1....4.\n");
    for layout in ["line", "grid"] {
        assert_eq!(run("convert --to line", run(&format!("convert --to {layout}"), &lines).ok()).ok(), lines);
    }
    let json = run("convert --to json", &lines).json();
    assert_eq!(json[2], serde_json::json!([1, 0, 0, 0, 0, 0, 1, 2, 0, 1, 0, 0, 0, 0, 4, 0]));
    assert_eq!(run("convert --to line", serde_json::to_string_pretty(&json).unwrap()).ok(), lines);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for line in ["check valid", "solve", "convert --to grid"] {
        let mut command = command(&std::env::temp_dir());
        let mut child = command
            .args(line.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        _ = child.stdin.take().unwrap().write_all(format!("{FULL}\n").repeat(100).as_bytes());
        let code = exit_in_time(&mut child).code();
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((code, errors.as_str()), (Some(0), ""));
    }
}

#[test]
fn generate_is_seeded_and_its_tests_import() {
    let puzzles = run("generate -n 3 --size 6 --seed 9", "").ok();
    assert_eq!(run("generate -n 3 --size 6 --seed 9", "").ok(), puzzles);
    assert!(run("solve", &puzzles).ok().lines().map(str::len).eq([36; 3]));
    let desk = Desk::new();
    desk.run("generate --kind valid --box 3x2 --seed 1 --out c/v").ok();
    desk.run("generate --kind valid --seed 1 --out c/v").fails(2, "already exists");
    desk.write("c/contest.toml", "id='c'\nstart='now'\nend='+1h'\n[[problem]]\nid='v'\nkind='valid'");
    desk.run("contest import c --check").ok();
}

#[test]
fn no_two_requests_to_generate_share_a_solution() {
    let desk = Desk::new();
    let mut puzzles = Vec::new();
    for (seed, level) in [(9, "easy"), (9, "medium"), (9, "hard"), (10, "easy")] {
        let generate = format!("generate --seed {seed} --difficulty {level}");
        puzzles.push(run(&format!("{generate} -n 5"), "").ok());
        puzzles.push(run(&format!("{generate} --variant diagonal"), "").ok());
        for kind in ["solve", "solved"] {
            let folder = format!("{kind}-{seed}-{level}");
            desk.run(&format!("{generate} --kind {kind} --out {folder}")).ok();
            puzzles.push(desk.read(&format!("{folder}/data/sample/1.in")));
        }
    }
    let solutions: String = puzzles.iter().map(|text| run("solve", text).ok()).collect();
    assert_eq!(solutions.lines().collect::<HashSet<_>>().len(), 4 * 8, "{solutions}");
}

#[test]
fn the_demo_plays_all_four_kinds() {
    let output = run("demo", "").ok();
    assert!(
        ["accepted", "wrong answer", "incomplete", "malformed"]
            .iter()
            .all(|verdict| output.contains(verdict)),
        "{output}"
    );
    let without_bubblewrap =
        Ran::of(command(&std::env::temp_dir()).args(["demo", "--json"]).env("PATH", ""), "");
    assert!(without_bubblewrap.errors.contains("No program was judged"), "{without_bubblewrap:#?}");
    let board = without_bubblewrap.json();
    let rows: Vec<_> = board["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {} {}", row["participant_id"], row["solved"], row["penalty_minutes"]))
        .collect();
    assert_eq!(rows, ["\"owl\" 4 148", "\"fox\" 3 86", "\"hare\" 1 64"]);
}

#[test]
fn completions_name_the_commands() {
    assert!(run("completions bash", "").ok().contains("replace-tests"));
}
