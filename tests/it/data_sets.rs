//! Files of many boards are never misread in silence.

use serde_json::json;

use crate::support::{
    binary::{Desk, run},
    *,
};

pub fn rows(board: &str, between: &str) -> String {
    let row = |row: &[u8]| {
        row.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(between) + "\n"
    };
    board.as_bytes().chunks(board.len().isqrt()).map(row).collect()
}

#[track_caller]
fn reads(flags: &str, text: impl AsRef<[u8]>, boards: &[&str]) -> String {
    let ran = run(&format!("convert --to line {flags}"), text);
    let notes = ran.errors.clone();
    assert_eq!(ran.ok().lines().collect::<Vec<_>>(), boards, "{notes}");
    notes
}

/// `boards` are those that come before the fault.
#[track_caller]
fn refuses(text: impl AsRef<[u8]>, boards: &[&str], cause: &str) {
    let ran = run("convert --to line", text).fails(2, cause);
    assert_eq!(ran.output.lines().collect::<Vec<_>>(), boards);
}

fn jsonl(records: &[serde_json::Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn a_column_is_chosen_once_and_a_key_never_stands_in_for_a_failed_attempt() {
    let wrong = wrong();
    for failed in [json!("I could not solve it."), json!(null), json!("")] {
        let records =
            [json!({"output": wrong, "solution": FULL}), json!({"output": failed, "solution": FULL})];
        refuses(jsonl(&records), &[&wrong], "`output` holds no board");
        refuses(jsonl(&records[1..]), &[], "may be in `output`, and `solution` only their key");
        let nested = records.map(|record| json!({"run": record}));
        refuses(jsonl(&nested), &[&wrong], "`run.output` holds no board");
    }
    refuses(
        jsonl(&[json!({"grid": PUZZLE}), json!({"solution": FULL})]),
        &[PUZZLE],
        "no column `grid` among solution",
    );
    refuses(format!("id,reply,answer\n1,sorry,{FULL}\n"), &[], "may be in `reply`");
    refuses(
        format!("id,gpt,solution\n1,sorry,{FULL}\n2,{wrong},{FULL}\n"),
        &[FULL],
        "line 3, column 1: ambiguous",
    );
    refuses(
        jsonl(&[json!({"gpt": format!("I get this:\n{}", rows(&wrong, " ")), "expected": FULL})]),
        &[],
        "may be in `gpt`",
    );
    refuses(format!("1,{PUZZLE},{FULL}\n2,,{FULL}\n"), &[PUZZLE], "the other only a solution");

    reads("", format!("model,answer,note,attempt\nm1,{FULL},,1\nm2,{FULL},quick,2\n"), &[FULL, FULL]);
    for (record, cause) in [
        (json!({"response": {"text": "I give up"}, "solution": FULL}), "may be in `response.text`"),
        (json!({"model_answer": "I give up", "solution": FULL}), "may be in `model_answer`"),
        (json!({"output": "I give up", "correct_solution": FULL}), "may be in `output`"),
    ] {
        refuses(record.to_string(), &[], cause);
    }
    refuses(
        json!({"data": [{"solution": FULL}, {"output": wrong, "solution": FULL}]}).to_string(),
        &[],
        "`data.output` holds no board",
    );
    let across_a_title = format!(
        "{}\nrun 2\n{}",
        json!({"result": wrong, "solution": FULL}),
        json!({"result": "none", "solution": FULL})
    );
    refuses(across_a_title, &[&wrong], "`result` holds no board");
    for (record, board) in [
        (json!({"who's": 1, "grid": PUZZLE}), PUZZLE),
        (json!({"model_answer": wrong, "solution": FULL}), &*wrong),
        (json!({"expected": {"board": FULL}, "output": {"rows": wrong}}), &wrong),
        (json!({"solution": {"grid": FULL}, "puzzle": {"cells": PUZZLE}}), PUZZLE),
        (json!({"puzzle": {"cells": PUZZLE}, "board": FULL}), PUZZLE),
        (json!({"id": 1_231_231_231_231_234_u64, "data": {"puzzle": PUZZLE}}), PUZZLE),
    ] {
        reads("", record.to_string(), &[board]);
    }
    reads("--column solution", format!("output,solution\nsorry,{FULL}\n"), &[FULL]);
    reads("", jsonl(&[json!({"answer": FULL, "metadata": {"start": PUZZLE}})]), &[PUZZLE]);
    reads("", jsonl(&[json!({"output": FULL, "metadata": {"puzzle": PUZZLE}})]), &[FULL]);
}

#[test]
fn a_column_may_be_a_path() {
    let chat = json!({"input": [{"content": "Fill it."}, {"content": rows(PUZZLE, " ")}], "a.b": FULL});
    for (path, board) in
        [("input.-1.content", PUZZLE), ("Input.1.content", PUZZLE), ("a.b", FULL), ("2", FULL)]
    {
        reads(&format!("--column {path}"), chat.to_string(), &[board]);
    }
    run("solve --column input.2.content", chat.to_string()).fails(2, "no column `input.2.content`");

    let by_level = format!(
        "{:#}",
        json!({"count": 3, "easy": [{"board": EASY}, {"board": FULL}], "hard": [{"board": PUZZLE}]})
    );
    reads("--column *.board", &by_level, &[EASY, FULL, PUZZLE]);
    reads("--column easy.*.board", &by_level, &[EASY, FULL]);
    refuses(&by_level, &[], "more than one board among count, easy.board, hard.board");
    reads("--column meta.grid", format!("id,meta\n1,\"{{\"\"grid\"\": \"\"{PUZZLE}\"\"}}\"\n"), &[PUZZLE]);
}

#[test]
fn no_board_is_made_of_a_blank_or_a_number_in_a_title() {
    let grid = rows(FULL, " ");
    for title in [
        "Name: ________________".to_owned(),
        format!("Name {}", ".".repeat(36)),
        format!("Class: {}", "_".repeat(81)),
        format!("Name: {}", ".".repeat(81)),
        format!("Easy {}3", ".".repeat(15)),
        format!("Solutions {}12", ".".repeat(34)),
        "Card 4111111111119999".to_owned(),
    ] {
        reads("", format!("{title}\n{grid}{title}\n"), &[FULL]);
    }
    for text in [format!("Sent 2024010112000000\n{grid}"), format!("{grid}Sent 2024010112000000\n")] {
        run("check solved", &text).fails(2, "a small board, or a number in the text (--size settles it)");
        reads("--size 9", &text, &[FULL]);
    }
    reads("", format!("easy 1000001201000040\n\nhard {FULL}"), &["1.....12.1....4.", FULL]);
    reads("", "first 1000001201000040\nsecond 1234341241232341\n", &["1.....12.1....4.", "1234341241232341"]);
}

#[test]
fn no_board_is_dropped_for_its_script_or_for_one_bad_cell() {
    for digits in ["۰۱۲۳۴۵۶۷۸۹", "〇一二三四五六七八九", "○①②③④⑤⑥⑦⑧⑨"]
    {
        let digit = |cell: char| {
            cell.to_digit(10).and_then(|value| digits.chars().nth(value as usize)).unwrap_or(cell)
        };
        for text in [
            FULL.to_owned(),
            format!("hard {FULL}"),
            rows(FULL, ""),
            rows(FULL, " ").replace('\n', " "),
            rows(EASY, ",").replace('.', ""),
        ] {
            let foreign: String = text.chars().map(digit).collect();
            refuses(format!("{PUZZLE}\n\n{foreign}\n\n{PUZZLE}"), &[PUZZLE], "in other symbols");
        }
    }
    for (between, cell, bad) in [
        (",", 2, "#DIV/0!"),
        (",", 0, "#DIV/0!"),
        (" ", 8, "five"),
        ("\t", 40, "#VALUE!"),
        (",", 80, "oops!!"),
    ] {
        let grid = rows(&full_with(&[(cell, '@')]), between).replace('@', bad);
        let place = format!("line {}, column {}: `{}", cell / 9 + 1, cell % 9 * 2 + 1, &bad[..4]);
        refuses(&grid, &[], &place);
        refuses(format!("{grid}\n{}", rows(FULL, between)), &[], &place);
    }
}

#[test]
fn boards_side_by_side_are_never_merged() {
    let small = "1234341241232341";
    for (board, between_cells, between_boards, across) in [
        (FULL, ",", "\t", 2),
        (FULL, ",", ",", 2),
        (EASY, " ", "   ", 3),
        (EASY, ",", ",,", 2),
        (EASY, "", " ", 2),
        (small, " ", " ", 2),
    ] {
        let band: String = rows(board, between_cells)
            .lines()
            .map(|row| vec![row; across].join(between_boards) + "\n")
            .collect();
        for text in [band.clone(), band.repeat(across), vec![band.as_str(); across].join("\n")] {
            refuses(text, &[], "side by side");
        }
    }
}

#[test]
fn lines_that_could_be_a_board_each_or_boards_side_by_side_are_refused() {
    let small = "1234341241232341";
    for (board, between_cells, between_boards, across) in [
        (small, "", " ", 4),
        (small, "", " | ", 4),
        (small, " ", "   ", 4),
        (small, " ", "   ", 9),
        (FULL, "", " ", 9),
        (EASY, "", ",", 9),
        (EASY, " ", "\t", 9),
    ] {
        let band: String = rows(board, between_cells)
            .lines()
            .map(|row| vec![row; across].join(between_boards) + "\n")
            .collect();
        let sheets = [
            format!("Sheet 1\n\n{band}"),
            band.repeat(2),
            band.replace('\n', "\n\n"),
            [band.as_str(); 11].join("\nNext\n"),
            format!("{band}{}", rows(board, between_cells)),
        ];
        for text in sheets {
            refuses(text, &[], "boards side by side");
        }
    }

    for board in [small, EASY] {
        let side = board.len().isqrt();
        let line =
            |cells: &str, between_rows: &str| rows(board, cells).trim().replace('\n', between_rows) + "\n";
        for count in [1, side - 1, side + 1, side * (side + 1)] {
            reads("", line("", " ").repeat(count), &vec![board; count]);
        }
        reads("", (line("", " ") + "\n").repeat(side + 1).trim(), &vec![board; side + 1]);
        for plain in [line("", ""), line("", "/"), line("", " / "), line(" ", " "), line(",", ",")] {
            reads("", plain.repeat(side), &vec![board; side]);
        }
        reads("--order rows", line("", " ").repeat(side), &vec![board; side]);
    }
}

#[test]
fn any_number_of_named_arrays_may_share_a_line() {
    let array =
        |board: &str| format!("[[{}]]", rows(board, ",").trim().replace('\n', "],[").replace('.', "0"));
    let text = format!("a = {} is (\"easy\") b = np.array({}); ", array(EASY), array(FULL)).repeat(50);
    reads("", text, &[EASY, FULL].repeat(50));
}

#[test]
fn json_that_is_nested_deeply_is_refused_without_overflowing_the_stack() {
    let nested = |name: &str| format!("{}1{}", format!("{{\"{name}\":").repeat(50_000), "}".repeat(50_000));
    let first = json!({"a": {"b": FULL}});
    refuses(format!("{first}\n{{\"a\":{}}}", nested("")), &[FULL], "no column `a.b`");
    let first = json!({vec!["a"; 50_000].join("."): FULL});
    refuses(format!("{first}\n{}", nested("a")), &[], "past the limit of 200 characters");
}

#[tokio::test]
async fn a_count_that_disagrees_and_a_line_with_no_board_get_a_warning() {
    let grid = rows(EASY, " ");
    for (text, count, warning) in [
        (format!("3\n{grid}\n{grid}"), 2, "the number 3, but the number of its boards is 2"),
        (format!("1000\n{EASY}\n{EASY}\n{EASY}\n"), 3, "the number 1000, but the number of its boards is 3"),
        (format!("{EASY}\n{EASY}\nno solution\n{EASY}\n"), 3, "line 3 holds no board"),
        (format!("{EASY}\n\n{EASY}\n"), 2, "line 2 holds no board"),
        (format!("timeout\n{EASY}\n"), 1, "line 1 holds no board"),
        (format!("2\n{grid}\n{grid}"), 2, ""),
        (format!("3\n{grid}"), 1, ""),
        (format!("1\n{grid}\n2\n{grid}"), 2, ""),
        (format!("# two\n{EASY}\n{EASY}\n\n"), 2, ""),
    ] {
        let notes = reads("", &text, &vec![EASY; count]);
        assert!(notes.contains(warning) && notes.is_empty() == warning.is_empty(), "{notes} for\n{text}");
    }
    let request = v1::SumEulerRequest { text: format!("3\n{grid}\n{grid}"), ..Default::default() };
    let reply = Judge::start().await.admin.checker().sum_euler(request).await.unwrap().into_inner();
    assert_eq!((reply.sum, reply.warnings.len()), (246, 1));
}

#[test]
fn cells_in_box_order_are_read_when_a_flag_says_so() {
    let cell = |place: usize| {
        char::from(FULL.as_bytes()[(place / 27 * 3 + place % 9 / 3) * 9 + place / 9 % 3 * 3 + place % 3])
    };
    let in_threes: String =
        (0..81).map(|place| format!("{}{}", cell(place), if place % 3 == 2 { " " } else { "" })).collect();
    refuses(&in_threes, &[], "(--order settles it)");
    reads("--order boxes", &in_threes, &[FULL]);
    reads("--order rows", &in_threes, &[&in_threes.replace(' ', "")]);
}

#[test]
fn a_game_that_opensudoku_has_saved_gives_its_puzzle() {
    for (version, marks) in [(1, "-"), (2, "0|"), (3, "12"), (4, "0|0"), (5, "0|0|1")] {
        let cell = |(given, value)| format!("{value}|{marks}|{}|", u8::from(given == '.'));
        let cells: String = EASY.chars().zip(FULL.chars()).map(cell).collect();
        reads(
            "",
            format!("<opensudoku><game data=\"version: {version}&#10;{cells}\"/></opensudoku>"),
            &[EASY],
        );
    }
}

#[test]
fn a_file_has_one_encoding_which_a_flag_overrides() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.run("contest create c --start now --end +1h").ok();
    for (id, name, encoding, flag) in [
        ("a", "HÄMÄLÄINEN Aino", encoding_rs::WINDOWS_1252, ""),
        ("b", "José Núñez", encoding_rs::MACINTOSH, "--encoding macintosh"),
        ("c", "Мария Иванова", encoding_rs::WINDOWS_1251, ""),
    ] {
        desk.write("roster.csv", encoding.encode(&format!("id,name\n{id},{name}\n")).0);
        let ran = desk.run(&format!("participant import c roster.csv {flag}"));
        assert_eq!(ran.errors.contains("is read as windows-"), flag.is_empty(), "{ran:#?}");
        assert!(ran.ok().contains(name));
    }
    let dotted =
        encoding_rs::MACINTOSH.encode(&rows(&EASY.replace('.', "@"), " ").replace('@', "•")).0.into_owned();
    reads("--encoding macintosh", dotted, &[EASY]);
    run("solve --encoding klingon", "").fails(2, "no encoding has this name");
}
