//! Grading answers without a contest: the command, the RPC, the client and the library.

use serde_json::json;
use sudoku_judge::{
    client::Client,
    format::ReadOptions,
    grade::{Grade, Pair, Pick, Reason, grade_all},
    sudoku::Budget,
};
use tonic::Code;

use crate::{
    data_sets::rows,
    support::{binary::run, *},
};

const COLUMNS: &str = "grade --puzzle puzzle --answer answer";

fn grade(puzzle: &str, answer: &str, pick: Pick) -> Grade {
    grade_all(&[Pair { puzzle, answer }], pick, &ReadOptions::default(), &mut Budget::default()).remove(0)
}

/// A puzzle, an answer and its reason, for every reason.
fn one_of_each() -> Vec<(String, String, Reason)> {
    let empty = ".".repeat(81);
    let rows_swapped_across_bands =
        format!("{}{}{}{}", &FULL[..18], &FULL[27..36], &FULL[18..27], &FULL[36..]);
    vec![
        ("1234".into(), FULL.into(), Reason::BadPuzzle),
        (full_with(&[(0, '.'), (1, '1')]), FULL.into(), Reason::BadPuzzle),
        (EASY.into(), "I give up.".into(), Reason::NoBoard),
        (EASY.into(), format!("{EASY}\n{FULL}"), Reason::SeveralBoards),
        (EASY.into(), FULL[1..].into(), Reason::UnreadableBoard),
        (EASY.into(), full_with(&[(1, '9')]), Reason::ChangedGiven),
        (EASY.into(), wrong(), Reason::RowRepeats),
        (empty.clone(), full_with(&[(0, '2'), (1, '1')]), Reason::ColumnRepeats),
        (empty.clone(), rows_swapped_across_bands, Reason::BoxRepeats),
        (EASY.into(), full_with(&[(0, '.')]), Reason::EmptyCells),
        (EASY.into(), rows(FULL, " "), Reason::Solved),
        (empty, FULL.replace('1', "x").replace('2', "1").replace('x', "2"), Reason::Solved),
    ]
}

#[test]
fn a_grade_names_its_cells_and_counts_the_open_ones_where_the_solution_is_unique() {
    let open = EASY.matches('.').count() as u32;
    let summary = |grade: Grade| {
        let cells: Vec<_> = grade.cells.iter().map(|cell| (cell.row, cell.column)).collect();
        (cells, grade.open_cells.map(|cells| (cells.right, cells.total)))
    };
    assert_eq!(
        summary(grade(EASY, &wrong(), Pick::Only)),
        (vec![(1, 1), (1, 2), (4, 1)], Some((open - 1, open)))
    );
    assert_eq!(summary(grade(EASY, &full_with(&[(1, '9')]), Pick::Only)), (vec![(1, 2)], Some((open, open))));
    assert_eq!(summary(grade(EASY, "no", Pick::Only)), (vec![], Some((0, open))));
    assert_eq!(summary(grade(&".".repeat(81), FULL, Pick::Only)), (vec![], None));
}

#[tokio::test]
async fn the_library_the_client_and_the_command_agree_and_the_server_keeps_a_record() {
    let cases: Vec<_> = one_of_each().into_iter().cycle().take(1_500).collect();
    let pairs: Vec<_> = cases.iter().map(|(puzzle, answer, _)| Pair { puzzle, answer }).collect();
    let grades = grade_all(&pairs, Pick::Only, &ReadOptions::default(), &mut Budget::default());
    assert!(grades.iter().map(|grade| grade.reason).eq(cases.iter().map(|case| case.2)));

    let judge = Judge::start().await;
    let client = Client::builder(&judge.url).token(ADMIN_TOKEN).build().unwrap();
    assert_eq!(client.grade(&pairs, Pick::Only).await.unwrap(), grades);

    let jsonl: String = pairs
        .iter()
        .map(|pair| format!("{}\n", json!({"puzzle": pair.puzzle, "answer": pair.answer})))
        .collect();
    let printed = run(&format!("{COLUMNS} --threads 3"), jsonl).ok();
    let expected = grades
        .iter()
        .zip(1..)
        .map(|(grade, id)| format!("{}\t{id}\t{}\t", grade.verdict(), grade.reason.word()));
    assert!(
        printed.lines().count() == 1_500
            && printed.lines().zip(expected).all(|(line, start)| line.starts_with(&start))
    );

    let items = vec![v1::GradeItem {
        typed_puzzle: None,
        id: "x".into(),
        puzzle: EASY.into(),
        answer: format!("{EASY}, so {}", wrong()),
    }];
    let request = v1::GradeRequest { items, pick: v1::Pick::Last.into(), ..Default::default() };
    let reply = judge.admin.checker().grade(request.clone()).await.unwrap().into_inner();
    assert_eq!(
        (reply.check_id, &*reply.results[0].id, reply.results[0].reason()),
        (3, "x", v1::GradeReason::RowRepeats)
    );
    let dry_run = v1::GradeRequest { dry_run: true, ..request.clone() };
    assert_eq!(judge.admin.checker().grade(dry_run).await.unwrap().into_inner().check_id, 0);
    let too_many = v1::GradeRequest { items: vec![v1::GradeItem::default(); 1_001], ..request };
    refused(judge.admin.checker().grade(too_many).await, Code::InvalidArgument, "1000 items");

    let judge = judge.restart().await;
    let check = judge
        .admin
        .checker()
        .get_check(v1::GetCheckRequest { check_id: 3 })
        .await
        .unwrap()
        .into_inner()
        .check
        .unwrap();
    assert_eq!(
        (check.checker(), check.board_count, check.ok_count, check.grades),
        (v1::Checker::Grade, 1, 0, reply.results)
    );
}

#[tokio::test]
async fn a_puzzle_that_takes_long_does_not_cost_the_others_their_count_of_cells() {
    let judge = Judge::start().await;
    let item = |puzzle: &str| v1::GradeItem { puzzle: puzzle.into(), ..Default::default() };
    let request = v1::GradeRequest {
        items: vec![item(&pathological()), item("1.....12.1....4.")],
        ..Default::default()
    };
    let results = judge.admin.checker().grade(request).await.unwrap().into_inner().results;
    assert_eq!(
        [results[0].open_cells, results[1].open_cells],
        [None, Some(v1::OpenCells { right: 0, total: 11 })]
    );
}

fn each_row(board: &str, between: &str, write: impl Fn(usize, &str) -> String) -> String {
    rows(board, between).lines().zip(1..).map(|(row, number)| write(number, row) + "\n").collect()
}

/// The ways in which a reply may write a board.
pub fn writings(board: &str) -> Vec<String> {
    let ruled = |number: usize, row: &str| {
        format!(
            "| {} | {} | {} |{}",
            &row[..5],
            &row[6..11],
            &row[12..],
            if number.is_multiple_of(3) { "\n+-------+-------+-------+" } else { "" }
        )
    };
    vec![
        format!("{board}."),
        format!("Attempt 2: **{board}** (checked 3 times)"),
        format!("\\boxed{{{board}}}"),
        format!("<answer>{}</answer>", rows(board, " ").trim()),
        format!("Final answer: {}", rows(board, "")),
        format!("```text\n{}```", each_row(board, " ", ruled)),
        format!(
            "\\begin{{array}}{{ccc|ccc|ccc}}\n{}\\end{{array}}",
            each_row(board, " & ", |_, row| format!("{row} \\\\ \\hline"))
        ),
        format!("$\\begin{{matrix}}{}\\end{{matrix}}$", rows(board, "&").replace('\n', "\\\\")),
        format!(
            "<table>{}</table>",
            each_row(board, "</td><td class=\"c1\">", |_, row| format!("<tr><td>{row}</td></tr>"))
        ),
        format!(
            "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n{}",
            "|:-:".repeat(9),
            each_row(board, "** | **", |_, row| format!("| **{row}** |"))
        ),
        format!(
            "|   | c1 | c2 | c3 | c4 | c5 | c6 | c7 | c8 | c9 |\n{}",
            each_row(board, " | ", |number, row| format!("| r{number} | {row} |"))
        ),
        format!("  1 2 3 4 5 6 7 8 9\n{}", each_row(board, " ", |number, row| format!("{number} {row}"))),
        each_row(board, ", ", |number, row| format!("- **Row {number}:** {row} (all distinct)")),
        each_row(board, " ", |number, row| format!("{number}. {row}")),
        each_row(board, " ", |number, row| format!("{} | {row}", char::from(b'A' + number as u8 - 1))),
        each_row(board, " ", |number, row| format!("{row}{}", if number % 3 == 0 { "\n" } else { "" })),
        each_row(board, " ", |number, row| format!("Row {number}: {row};")).replace('\n', " "),
        rows(board, " ").replace('\n', "\\n"),
        each_row(board, " ", |number, row| format!("Row {number}: {row}")).replace('\n', "\\n"),
        each_row(board, " ", |number, row| format!("Row {}:\n{row}", char::from(b'A' + number as u8 - 1))),
        each_row(board, " ", |number, row| format!("{row}  # {number}")),
        each_row(board, " + ", |number, row| format!("Line {number}: {row} = 45")),
        each_row(board, "} & \\color{blue}{", |_, row| {
            format!("\\color{{red}}{{{row}}} \\\\ \\cline{{1-9}}")
        }),
        each_row(board, ".0, ", |_, row| format!("[{row}.0],")),
        format!("Attempt 2\n[{}]\n1. All is well", rows(board, ",").trim().replace('\n', "],[")),
        format!("答案是{board}。"),
        format!("so...{board}"),
        format!("{}1, 2, 3, 4, 5, 6, 7, 8, 9 appear once in each row.", rows(board, " ")),
        rows(board, " ").replace('\n', "\r\n"),
        format!(
            "{:#}",
            json!({"grid": board.as_bytes().chunks(9).map(|row| row.iter().map(|&cell| char::from(cell)).collect::<Vec<_>>()).collect::<Vec<_>>()})
        ),
        each_row(board, " ", |number, row| format!("Строка {number}: {row}")),
        each_row(board, " ", |number, row| format!("第{number}行：{row}")),
        each_row(board, "), np.int64(", |_, row| format!("[np.int64({row})],")),
        format!("答案如下：\n{}", rows(board, "、")),
    ]
}

#[test]
fn the_last_whole_board_of_a_reply_is_graded_however_it_is_written() {
    let columns: String = (0..81).map(|cell| char::from(FULL.as_bytes()[cell % 9 * 9 + cell / 9])).collect();
    let endings = [
        String::new(),
        "Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9. It took 12 steps.".to_owned(),
        each_row(&columns, " ", |number, row| format!("Column {number}: {row} ✓")),
        format!("Row 1: {}Row 2: 4 5 6 7 8 9 1 2 3", &rows(FULL, " ")[..18]),
        each_row(FULL, " ", |number, _| format!("Row {number}: 1,2,3,4,5,6,7,8,9 ✓")),
        format!("Or perhaps:\n{}", &rows(LATIN, " ")[..8 * 18]),
    ];
    for (first, last, reason) in [
        (&wrong(), FULL, Reason::Solved),
        (&FULL.to_owned(), &wrong(), Reason::RowRepeats),
        (&FULL.to_owned(), &EASY.replace('.', "0"), Reason::EmptyCells),
    ] {
        for (earlier, writing) in writings(first).iter().rev().zip(writings(last)) {
            let earlier = earlier.replace("answer>", "draft>").replace("boxed", "text");
            for ending in &endings {
                let reply = format!(
                    "A 9x9 puzzle:\n{}\nAt first I got\n{earlier}\n\nNo, it is:\n\n{writing}\n\n{ending}",
                    rows(EASY, " ")
                );
                assert_eq!(grade(EASY, &reply, Pick::Last).reason, reason, "{reply}");
            }
        }
    }
}

#[test]
fn the_last_board_may_be_unfinished_or_of_any_size_but_is_never_pieced_together() {
    let spaced = rows(FULL, " ");
    let small = rows("1234341241232341", " ");
    let sixteen: Vec<usize> =
        (0..256).map(|cell| (cell / 16 % 4 * 4 + cell / 64 + cell % 16) % 16 + 1).collect();
    let large: String = sixteen.chunks(16).map(|row| format!("{row:?}\n")).collect();
    let hexadecimal: String = sixteen.iter().map(|value| format!("{:X}", value - 1)).collect();
    let hexadecimal_puzzle = hexadecimal.replacen('5', ".", 1);
    for (puzzle, reply, reason) in [
        (EASY, format!("{spaced}\nbut really\n{}", rows(EASY, " ")), Reason::EmptyCells),
        (EASY, format!("So:\n4 5 6 7 8 9 1 2 3\n{spaced}"), Reason::UnreadableBoard),
        (
            EASY,
            format!("So:\n{}", spaced.replacen("4 5 6 7 8 9 1 2 3", "4 5 6 7 8 9 1 2", 1)),
            Reason::UnreadableBoard,
        ),
        (EASY, format!("{spaced}{}\n", ".".repeat(81)), Reason::Solved),
        (EASY, each_row(FULL, " ", |_, row| format!("7 {row}")), Reason::UnreadableBoard),
        ("1.....12.1....4.", format!("{small}Columns: 1342, 2413, 3124, 4231 all fine"), Reason::Solved),
        (
            "1.....12.1....4.",
            format!("{small}Boxes:\n- 1,2,3,4\n- 3,4,1,2\n- 4,1,2,3\n- 2,3,4,1"),
            Reason::Solved,
        ),
        ("1.....12.1....4.", format!("{small}Empty were {}", "(1,2), (3, 4), ".repeat(4)), Reason::Solved),
        (
            "1.....12.1....4.",
            format!("{small}\n1. (1,2) = 2\n2. (1,3) = 3\n3. (1,4) = 4\n4. (2,1) = 3"),
            Reason::Solved,
        ),
        (&hexadecimal_puzzle, format!("It is\n{}.", rows(&hexadecimal, " ").trim()), Reason::Solved),
        (EASY, "I am sorry.".to_owned(), Reason::NoBoard),
        (
            "1.....12.1....4.",
            format!("Not {FULL}, but\n1 2 | 3 4\n3 4 | 1 2\n----+----\n4 1 | 2 3\n2 3 | 4 1"),
            Reason::Solved,
        ),
        (
            &large.replacen("16", "0", 1),
            format!("I think a good answer is\n{large}Am I right?"),
            Reason::Solved,
        ),
        (&hexadecimal_puzzle, format!("It is\n{}Done.", rows(&hexadecimal, " ")), Reason::Solved),
        (&hexadecimal_puzzle, format!("It is {hexadecimal}. Done."), Reason::Solved),
        (
            &hexadecimal_puzzle,
            format!("\\begin{{array}}{{|{}}}\n{}", "c|".repeat(16), rows(&hexadecimal, " & ")),
            Reason::Solved,
        ),
    ] {
        assert_eq!(grade(puzzle, &reply, Pick::Last).reason, reason, "{reply}");
    }
}

#[test]
fn a_marked_answer_is_graded_whatever_stands_round_it_and_however_wrong_it_is() {
    let [right, wrong, puzzle] = [FULL, &wrong(), EASY].map(|board| rows(board, " "));
    let boxed = |board: &str| {
        format!(
            "\\boxed{{\\begin{{matrix}}{}\\end{{matrix}}}}",
            board.replace(' ', "&").replace('\n', "\\\\")
        )
    };
    for (reply, reason) in [
        (format!("So far\n{}<answer>\n{right}</answer>", &right[..36]), Reason::Solved),
        (format!("<ANSWER>{FULL}</ANSWER> It fits the puzzle:\n{puzzle}"), Reason::Solved),
        (format!("{}\nfor\n{puzzle}so r1c1 is \\boxed{{1}}", boxed(&right)), Reason::Solved),
        (
            format!("<answer>{wrong}</answer> No: <answer>{right}</answer> in <answer>...</answer> tags"),
            Reason::Solved,
        ),
        (
            format!("The format is <answer>answer here</answer>.\n{right}and I forget <answer> tags"),
            Reason::Solved,
        ),
        (format!("<think><answer>{wrong}</answer></think>\n{right}"), Reason::Solved),
        (format!("{}<answer>\n{right}", &right[..36]), Reason::Solved),
        (format!("<answer>See below</answer>\n{right}"), Reason::Solved),
        (format!("{right}<answer>{wrong}</answer>\n{right}"), Reason::RowRepeats),
        (format!("<answer>{right}</answer> or rather {}", boxed(&wrong)), Reason::RowRepeats),
        (format!("{right}<answer>{}</answer>", &right[18..]), Reason::UnreadableBoard),
        (format!("<answer>{right}</answer><solution>I used singles.</solution>"), Reason::Solved),
        (
            format!("<answer>{}</answer> or {right}", &EASY.replace(['1', '2', '3', '4', '5'], ".")),
            Reason::ChangedGiven,
        ),
        (format!("{right}so \\boxed{{{}", &FULL[..70]), Reason::UnreadableBoard),
        (format!("{right}no: <answer>1 9 2"), Reason::UnreadableBoard),
        (format!("<think>{right}hm</think>I cannot solve this."), Reason::NoBoard),
        (format!("[THINK]<answer>{wrong}</answer>[/THINK]{right}"), Reason::Solved),
        (format!("{right}<answer>No solution.</answer>"), Reason::NoBoard),
    ] {
        assert_eq!(grade(EASY, &reply, Pick::Last).reason, reason, "{reply}");
    }
}

#[test]
fn every_kind_of_file_gives_the_same_grades() {
    let grid = rows(FULL, " ");
    let wrong = wrong();
    let records = [
        json!({"n": "a, b", "puzzle": EASY, "answer": grid}),
        json!({"n": 2, "puzzle": EASY, "answer": wrong}),
        json!({"n": "é", "puzzle": EASY, "answer": null}),
    ];
    let csv = format!("n,puzzle,answer\n\"a, b\",{EASY},\"{grid}\"\n2,{EASY},{wrong}\né,{EASY},\n");
    let utf16: Vec<u8> = format!("\u{feff}{csv}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        csv.replace('\n', "\r\n"),
        format!("Results of May\n\n{csv},,\n"),
        format!("N; Puzzle; Answer\na, b;{EASY};\"{grid}\"\n2;{EASY};{wrong}\né;{EASY}"),
        format!(
            "n\tpuzzle\tanswer\na, b\t{EASY}\t{FULL}\n2\t{EASY}\t{wrong}\nn\tpuzzle\tanswer\né\t{EASY}\t\n"
        ),
        records.iter().map(|record| format!("{record}\n\n")).collect(),
        records.iter().map(|record| format!("{record:#}\n")).collect(),
        json!(records).to_string(),
        format!("# run 7\n```jsonl\n{}\n// half\n{}\n{}\n```\n", records[0], records[1], records[2]),
        format!("```json\n{:#}\n```", json!(records)),
        format!("{:#}", json!(records)),
    ];
    let expected = "accepted\ta, b\tsolved\t17/17\t\n\
        wrong-answer\t2\trow-repeats\t16/17\trow 1 repeats 2 at r1c1 r1c2\n\
        malformed\té\tno-board\t0/17\tline 1, column 1: no board found\n";
    for text in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            run(&format!("{COLUMNS} --id n"), &text).ok(),
            expected,
            "{}",
            String::from_utf8_lossy(&text)
        );
    }
    let wrapped = json!({"data": records}).to_string();
    assert_eq!(run("grade --id data.n --puzzle data.*.puzzle --answer data.answer", wrapped).ok(), expected);
    assert!(run("grade --puzzle 1 --answer 2", format!("{EASY},{FULL}\n")).ok().starts_with("accepted\t1\t"));
}

#[test]
fn a_damaged_record_spoils_only_itself_and_a_damaged_file_says_where() {
    let good = json!({"puzzle": EASY, "answer": FULL});
    for text in [
        format!("{good}\n{{\"puzzle\": \"cut off\n{good}\n"),
        format!("puzzle,answer\n{EASY},{FULL}\n{EASY},well, {FULL}\n{EASY},{FULL}\n"),
    ] {
        let ran = run(COLUMNS, text);
        assert!(
            ran.errors.contains("2 of 2 (100.0%). Not counted, for a bad puzzle or record: 1."),
            "{ran:#?}"
        );
        assert!(ran.ok().lines().nth(1).unwrap().starts_with("bad-puzzle\t2\tbad-puzzle\t-\trecord 2: "));
    }
    let long = "x".repeat(5 << 20);
    for (text, cause) in [
        (format!("puzzle,reply\n{EASY},{FULL}\n"), "no column `answer` among puzzle, reply"),
        (json!({"puzzle": EASY, "reply": FULL}).to_string(), "no column `answer` among puzzle, reply"),
        (
            format!("puzzle,answer\n{EASY},\"{FULL}\n{EASY},{FULL}\n"),
            "line 2 has a quote that is never closed",
        ),
        (
            format!("puzzle,answer\n{EASY},\"I give up\n{EASY},\"So {FULL}\"\n"),
            "line 2 has a quote that is never closed",
        ),
        (format!("[{good}, {good}"), "cut off"),
        (format!("puzzle,answer\n{EASY},{long}\n"), "past the limit of 4194304 bytes"),
        (format!("{good}\n{}", json!({"answer": long})), "record 2: it is past the limit"),
        ("puzzle,answer\n".to_owned(), "no records"),
        (String::new(), "no records"),
    ] {
        run(COLUMNS, text).fails(2, cause);
    }
}

#[test]
fn groups_get_their_accuracy_and_reasons_as_a_table_csv_or_json() {
    let record = |level: u32, puzzle: &str, answers: [&str; 2]| {
        let replies =
            [json!({"model": "=big", "text": answers[0]}), json!({"model": "small", "text": answers[1]})];
        format!("{}\n", json!({"level": level, "meta": {"grid": puzzle}, "replies": replies}))
    };
    let text = [
        record(10, EASY, [FULL, "no"]),
        record(2, EASY, [FULL, EASY]),
        record(2, EASY, [FULL, FULL]),
        record(2, "?", [FULL, FULL]),
    ]
    .concat();
    let summary = |flags: &str| {
        run(
            &format!("grade --puzzle meta.grid --answer replies.*.text --by replies.*.model,level {flags}"),
            &text,
        )
    };
    assert_eq!(
        summary("").ok(),
        "replies.*.model  level  graded  accepted  accuracy  95%-interval  pass@k        cell-accuracy  empty-cells  no-board  bad-puzzle\n\
         =big             2      2       2         100.0%    34.2%-100.0%  100.0% (k=2)  100.0%         0            0         1\n\
         =big             10     1       1         100.0%    20.7%-100.0%  -             100.0%         0            0         0\n\
         small            2      2       1         50.0%     9.5%-90.5%    100.0% (k=2)  50.0%          1            0         1\n\
         small            10     1       0         0.0%      0.0%-79.3%    -             0.0%           0            1         0\n"
    );
    assert_eq!(
        summary("--format csv").ok().lines().nth(1),
        Some("'=big,2,2,2,1.000000,1.000000,0,0,0,0,0,0,0,0,0,1,0.342380,1.000000,2,1.000000")
    );
    let small = &summary("--json").json()[2];
    assert_eq!(
        (&small["group"]["level"], &small["accuracy"], &small["reasons"]["empty-cells"]),
        (&json!("2"), &json!(0.5), &json!(1))
    );

    let one = format!("id,puzzle,answer\n\"=1,\x1b\",{EASY},{}\n", wrong());
    assert!(run(&format!("{COLUMNS} --id id"), &one).ok().contains("\t=1,\\u{1b}\t"));
    assert!(
        run(&format!("{COLUMNS} --id id --format csv"), &one)
            .ok()
            .contains("\nwrong-answer,\"'=1,\x1b\",row-repeats,")
    );
    assert_eq!(run(&format!("{COLUMNS} --json"), &one).json()[0]["cells"], json!([[1, 1], [1, 2], [4, 1]]));
}

#[test]
#[ignore = "needs the corpus"]
fn each_reply_of_the_corpus_is_right() {
    let read =
        |name: &str| std::fs::read_to_string(crate::corpus::path("faults/replies").join(name)).unwrap();
    for name in ["latex.txt", "prose.txt", "restated.txt", "tag.txt"] {
        assert_eq!(grade(&read("puzzle.txt"), &read(name), Pick::Last).reason, Reason::Solved, "{name}");
    }
}

#[test]
fn no_record_is_lost_for_a_neighbours_fault_or_taken_for_a_header() {
    let verdicts = |flags: &str, text: String| -> Vec<String> {
        run(&format!("grade {flags}"), text)
            .ok()
            .lines()
            .map(|line| line.split('\t').next().unwrap().to_owned())
            .collect()
    };
    let replies = json!({"p": EASY, "r": [{"text": FULL}, {"error": "timeout"}]});
    assert_eq!(verdicts("--puzzle p --answer r.*.text", replies.to_string()), ["accepted", "malformed"]);
    let first_is_damaged = format!("{{\"p\": NaN}}\n{replies}\n");
    assert_eq!(verdicts("--puzzle p --answer r.0.text", first_is_damaged), ["bad-puzzle", "accepted"]);
    let too_many = json!({"p": EASY, "r": vec![0; 100_001]});
    assert_eq!(verdicts("--puzzle p --answer r.*", too_many.to_string()), ["bad-puzzle"]);
    for (first, verdict) in [
        (format!("{EASY}\tWell, yes, so, it is {FULL}"), "accepted"),
        (format!("{}\t{FULL}", &EASY[1..]), "bad-puzzle"),
        (EASY.to_owned(), "malformed"),
    ] {
        assert_eq!(
            verdicts("--puzzle 1 --answer 2 --pick last", format!("{first}\n{EASY}\t{FULL}\n")),
            [verdict, "accepted"]
        );
    }
}

#[test]
fn a_missing_reply_is_never_credited_and_a_thought_is_no_reply() {
    let verdicts = |flags: &str, replies: serde_json::Value| {
        let record = json!({"p": EASY, "models": ["a", "b"], "r": replies});
        let printed = run(&format!("grade --puzzle p {flags}"), record.to_string()).ok();
        printed.lines().map(|line| line.split('\t').next().unwrap()).collect::<Vec<_>>().join(" ")
    };
    let right = json!({"text": FULL});
    for flags in ["--answer r.*.text --id models.*", "--answer r.text --id models.*", "--answer r.*.text"] {
        for missing in [json!(null), json!("timeout"), json!({}), json!({"type": "error"})] {
            assert_eq!(verdicts(flags, json!([right, missing])), "accepted malformed", "{missing}");
            assert_eq!(verdicts(flags, json!([missing, right])), "malformed accepted", "{missing}");
        }
    }
    assert_eq!(
        verdicts("--answer r.*.text", json!({"a": right, "b": null, "count": 2})),
        "accepted malformed"
    );
    assert_eq!(verdicts("--answer r.*.text --id models.*", json!([right])), "bad-puzzle");
    assert_eq!(verdicts("--answer r.0.text --id models.*", json!([right])), "accepted accepted");

    let text = json!({"type": "text", "text": FULL});
    for aside in [
        json!({"type": "thinking", "thinking": "hm", "signature": "c2ln"}),
        json!({"type": "redacted_thinking", "data": "c2ln"}),
        json!({"type": "reasoning", "text": FULL}),
        json!({"thought": true, "text": FULL}),
        json!({"reasoningContent": {}}),
        json!({"type": "tool_use", "id": "1", "name": "solve"}),
    ] {
        assert_eq!(verdicts("--answer r.*.text", json!([aside, text])), "accepted", "{aside}");
        let messages = json!([{"content": [aside]}, {"content": [aside, text]}]);
        assert_eq!(
            verdicts("--answer r.*.content.*.text --id models.*", messages),
            "malformed accepted",
            "{aside}"
        );
    }
    let of_type = |word: &str| json!({"model": "a", "type": word, "text": FULL});
    assert_eq!(
        verdicts("--answer r.*.text", json!([of_type("reasoning"), of_type("chat")])),
        "accepted accepted"
    );
}

#[test]
fn threads_that_sit_out_large_records_come_back_or_end_with_the_others() {
    let record = |answer: &str| format!("{}\n", json!({"puzzle": EASY, "answer": answer}));
    let large = record(&format!("{}\n{FULL}", "word ".repeat(220_000))).repeat(2);
    let small = record(FULL).repeat(2_000);
    let command = format!("{COLUMNS} --pick last --threads 16");
    for input in [format!("{large}{small}"), format!("{small}{large}")] {
        let printed = run(&command, input).ok();
        assert_eq!(printed.lines().filter(|line| line.starts_with("accepted\t")).count(), 2_002);
    }
}

#[test]
fn long_values_with_the_same_start_are_groups_of_their_own() {
    let desk = binary::Desk::new();
    let start = "Solve this. ".repeat(20);
    desk.write(
        "r.csv",
        format!("prompt,p,a\n{start}A,{EASY},{FULL}\n{start}B,{EASY},{EASY}\n{start}A,{EASY},{FULL}\n"),
    );
    let groups = desk.run("grade r.csv --puzzle p --answer a --by prompt --json").json();
    let mut accepted: Vec<_> =
        groups.as_array().unwrap().iter().map(|group| group["accepted"].as_u64()).collect();
    accepted.sort();
    assert_eq!(accepted, [Some(0), Some(2)]);
}
