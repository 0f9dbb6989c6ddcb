//! Personal puzzles.

use sudoku_judge::{
    format::{Layout, ReadOptions, Symbols, read_one, write_board},
    sudoku::{Board, Shape, Solutions, solve},
};

use crate::support::{binary::Desk, *};

/// Reads a test's input as its options say, and checks that this gives its board.
fn puzzle_of(test: &v1::Test) -> Board {
    let stated = test.read_options.clone().unwrap_or_default();
    let mut options = match stated.symbols() {
        v1::Symbols::Unspecified => ReadOptions::default(),
        v1::Symbols::FromOne => ReadOptions::default().with_symbols(Symbols::FromOne),
        v1::Symbols::FromZero => ReadOptions::default().with_symbols(Symbols::FromZero),
        v1::Symbols::Letters => ReadOptions::default().with_symbols(Symbols::Letters),
    };
    if let Ok(shape) = Shape::new(stated.box_rows as usize, stated.box_columns as usize) {
        options = options.with_shape(shape);
    }
    let puzzle = read_one(test.input.as_bytes(), &options).unwrap();
    let cells: Vec<u32> = puzzle.cells().iter().map(|&value| value.into()).collect();
    assert_eq!(cells, test.boards[0].cells, "{}", test.input);
    puzzle
}

fn solution(test: &v1::Test) -> String {
    match solve(&puzzle_of(test)) {
        Solutions::One(board) => write_board(&board, Layout::Line),
        other => panic!("{other:?}"),
    }
}

fn personal(id: &str) -> v1::Problem {
    v1::Problem { personal: true, ..problem(id, v1::ProblemKind::Solve) }
}

fn sample(test: v1::Test) -> v1::Test {
    v1::Test { visibility: v1::TestVisibility::Sample.into(), ..test }
}

/// A 9x9 board that is given as a line, with this text for an empty cell, between cells and between rows.
fn laid_out(line: &str, empty: &str, between_cells: &str, between_rows: &str) -> String {
    let cells: Vec<_> = line.chars().map(|cell| cell.to_string().replace('.', empty)).collect();
    cells.chunks(9).map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows)
}

fn from_zero(line: &str) -> String {
    line.chars().map(|cell| if cell == '.' { cell } else { char::from(cell as u8 - 1) }).collect()
}

fn counting_from_zero(input: &str) -> v1::Test {
    let options = v1::ReadOptions { symbols: v1::Symbols::FromZero.into(), ..Default::default() };
    v1::Test { read_options: Some(options), ..test(input) }
}

#[tokio::test]
async fn each_contestant_has_their_own_copy_and_a_copied_answer_is_named() {
    let judge = Judge::playing(contest()).await;
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    let tests = vec![
        test(EASY),
        v1::Test { read_options, ..test(&"521364615432342651156243234516463125".replace('5', ".")) },
    ];
    judge.admin.add_problem(personal("P"), tests).await.unwrap();
    let (ann, bob) = (judge.by("ann").tests("P").await.unwrap(), judge.by("bob").tests("P").await.unwrap());
    assert_ne!(ann[0].input, bob[0].input);
    assert_eq!(ann[0].input.matches('.').count(), EASY.matches('.').count());

    let judge = judge.restart().await;
    assert_eq!(judge.by("ann").tests("P").await.unwrap(), ann);
    assert_eq!(
        judge.by("ann").verdict("P", &[&solution(&ann[0]), &solution(&ann[1])]).await,
        v1::Verdict::Accepted
    );
    assert_eq!(
        judge.by("bob").verdict("P", &[&solution(&ann[0]), &solution(&bob[1])]).await,
        v1::Verdict::WrongAnswer
    );
    assert_eq!(
        judge.by("cy").verdict("P", &[FULL, &solution(&bob[1]).replace('1', ".")]).await,
        v1::Verdict::WrongAnswer
    );
    let request =
        v1::ListCopiedAnswersRequest { contest_id: "c".into(), problem_id: "P".into(), ..Default::default() };
    let copies = judge.admin.admin().list_copied_answers(request).await.unwrap().into_inner().copied_answers;
    assert_eq!(
        copies,
        [v1::CopiedAnswer {
            submission_id: 2,
            participant_id: "bob".into(),
            test: 1,
            owner_id: "ann".into(),
            test_name: String::new(),
        }]
    );
}

#[tokio::test]
async fn a_personal_puzzle_keeps_the_uploaded_layout() {
    let judge = Judge::playing(contest()).await;
    let layouts: [fn(&str) -> String; 12] = [
        |line| format!("{line}\n"),
        |line| line.replace('.', "0"),
        |line| format!("\u{feff}{}\r\n", laid_out(line, ".", "", "\r\n")),
        |line| format!("9\n{}\n", laid_out(line, "0", " ", "\n")),
        |line| laid_out(line, "_", "\t", "\n\n"),
        |line| laid_out(line, "", ",", "\n"),
        |line| format!("\"{}\"\n", laid_out(line, "", "\";\"", "\"\n\"")),
        |line| format!("[[{}]]", laid_out(line, "None", ", ", "],\n [")),
        |line| format!("board = [[\"{}\"]]", laid_out(line, ".", "\",\"", "\"],[\"")),
        |line| format!("array([[{}.]])", laid_out(line, "0", "., ", ".],\n       [")),
        |line| format!("{{\n  \"puzzle\": \"{line}\"\n}}"),
        |line| write_board(&read_one(line.as_bytes(), &ReadOptions::default()).unwrap(), Layout::Grid),
    ];
    let mut uploads = vec![sample(test(EASY))];
    uploads.extend(layouts.map(|layout| test(&layout(EASY))));
    judge.admin.add_problem(personal("P"), uploads).await.unwrap();
    let judge = judge.restart().await;
    let tests = judge.by("ann").tests("P").await.unwrap();
    assert_eq!(tests[0].input, EASY);
    for (test, layout) in tests[1..].iter().zip(layouts) {
        let own_puzzle = write_board(&puzzle_of(test), Layout::Line);
        assert_ne!(own_puzzle, EASY);
        assert_eq!(test.input, layout(&own_puzzle));
    }
}

#[tokio::test]
async fn what_stands_beside_a_puzzle_is_left_out_and_the_sample_is_shown_alike() {
    let judge = Judge::playing(contest()).await;
    let drawing = write_board(&read_one(EASY.as_bytes(), &ReadOptions::default()).unwrap(), Layout::Grid);
    let uploads = [
        format!("{EASY},{FULL}"),
        format!("id,puzzle\n4711,{EASY}\n"),
        format!("{{\"puzzle\": \"{EASY}\", \"solution\": \"{FULL}\"}}"),
        format!("Grid 07\n{}", laid_out(EASY, "0", "", "\n")),
        drawing.replace('.', " "),
    ];
    for (index, upload) in uploads.iter().enumerate() {
        let id = format!("P{index}");
        judge
            .admin
            .add_problem(personal(&id), vec![sample(test(EASY)), test(EASY), test(upload)])
            .await
            .unwrap();
        for test in judge.by("ann").tests(&id).await.unwrap() {
            let line = write_board(&puzzle_of(&test), Layout::Line);
            assert_eq!(test.input, laid_out(&line, "0", " ", "\n") + "\n", "{upload}");
            assert_eq!(line == EASY, test.number == 1);
        }
        assert_eq!(judge.admin.tests(&id).await.unwrap()[2].input, *upload);
    }
}

#[tokio::test]
async fn a_personal_puzzle_keeps_its_symbols_for_answers_and_copies_too() {
    let judge = Judge::playing(contest()).await;
    let upload = from_zero(EASY);
    judge.admin.add_problem(personal("P"), vec![counting_from_zero(&upload)]).await.unwrap();
    judge
        .admin
        .add_problem(personal("Q"), vec![counting_from_zero(&format!("{upload} hard"))])
        .await
        .unwrap();
    for id in ["P", "Q"] {
        let test = judge.by("ann").tests(id).await.unwrap().remove(0);
        let own_puzzle = write_board(&puzzle_of(&test), Layout::Line);
        assert_eq!(test.input.replace([' ', '\n'], ""), from_zero(&own_puzzle));
        let answer = from_zero(&solution(&test));
        assert_eq!(judge.by("ann").verdict(id, &[&answer]).await, v1::Verdict::Accepted);
        assert_eq!(judge.by("ann").verdict(id, &[&solution(&test)]).await, v1::Verdict::Accepted);
        assert_eq!(judge.by("bob").verdict(id, &[&answer]).await, v1::Verdict::WrongAnswer);
        let request = v1::ListCopiedAnswersRequest {
            contest_id: "c".into(),
            problem_id: id.into(),
            ..Default::default()
        };
        let copies =
            judge.admin.admin().list_copied_answers(request).await.unwrap().into_inner().copied_answers;
        assert_eq!(copies.iter().map(|copy| copy.owner_id.as_str()).collect::<Vec<_>>(), ["ann"]);
    }
}

#[tokio::test]
async fn a_disguise_that_no_longer_shows_its_symbols_states_them() {
    let judge = Judge::playing(contest()).await;
    // Only the 0 shows that such a puzzle counts from 0, and most disguises have none.
    let uploads = (0..8).map(|cell| test(&format!("0{:.<cell$}F{:.<rest$}", "", "", rest = 254 - cell)));
    judge.admin.add_problem(personal("P"), uploads.collect()).await.unwrap();
    let tests = judge.by("ann").tests("P").await.unwrap();
    assert!(tests.iter().any(|test| test.read_options.is_some()));
    for test in &tests {
        let values = puzzle_of(test)
            .cells()
            .iter()
            .map(|&value| match value {
                0 => ".".to_owned(),
                _ => format!("{:X}", value - 1),
            })
            .collect::<String>();
        assert_eq!(test.input, values);
    }
}

#[test]
fn the_first_releases_puzzles_take_the_answers_that_they_took() {
    let mut desk = Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.1.0.db"));
    let _server = desk.serve();
    let preview = desk.run("rejudge icpc own --json").json();
    assert_eq!(preview["report"]["verdict_change_count"], 0, "{preview}");
    for problem in ["own", "tall", "hex", "letters"] {
        let tests = desk.run(&format!("problem tests icpc {problem} --as ann --json")).json();
        let answer = tests["tests"][0]["answer"].as_str().unwrap();
        let graded =
            desk.run_as(ADMIN_TOKEN, &format!("submit icpc {problem} --as ann --json"), answer).json();
        assert_eq!(graded["submission"]["verdict"], "VERDICT_ACCEPTED", "{problem}");
    }
}

#[tokio::test]
async fn a_failed_run_is_void_when_another_test_changes_the_layout_of_all() {
    let judge = Judge::playing(contest()).await;
    let other = full_with(&[(0, '.')]);
    let titled = format!("Grid 07\n{}", laid_out(&other, "0", "", "\n"));
    judge.admin.add_problem(personal("P"), vec![test(EASY), test(&titled)]).await.unwrap();
    let own = judge.by("ann").tests("P").await.unwrap();
    let mut request = submission("P", &["cannot parse", &solution(&own[1])]);
    request.answers.iter_mut().for_each(|answer| answer.run = Some(v1::RunReport::default()));
    judge.by("ann").submit(request).await.unwrap();

    // Both revisions are shown as spaced rows, so the program was given the same bytes.
    judge.admin.replace_tests("P", vec![test(&format!("{EASY}\n")), test(&titled)]).await;
    assert_eq!(judge.by("ann").tests("P").await.unwrap(), own);
    assert_eq!(judge.admin.rejudge(true).await.verdict_changes, []);
    // Without the titled test, the other one is shown as a line.
    judge.admin.replace_tests("P", vec![test(EASY)]).await;
    assert_eq!(judge.admin.rejudge(true).await.verdict_changes[0].new_verdict(), v1::Verdict::Void);
}

#[tokio::test]
async fn a_board_for_a_corrected_puzzle_is_checked_in_the_disguise_that_was_served() {
    let judge = Judge::playing(contest()).await;
    // The two puzzles' solutions differ in four cells: the first one, and the three that are empty.
    let (typo, fixed) = ("32.4.4.221434321", "12.4.4.221434321");
    judge.admin.add_problem(personal("P"), vec![test(typo)]).await.unwrap();
    for (who, solves_corrected) in [("ann", true), ("bob", false)] {
        let own = judge.by(who).tests("P").await.unwrap().remove(0);
        let mut board = solution(&own).into_bytes();
        if solves_corrected {
            let empty: Vec<_> = (0..16).filter(|&cell| own.boards[0].cells[cell] == 0).collect();
            let fourth = empty[0] ^ empty[1] ^ empty[2];
            let sum = empty.iter().chain([&fourth]).map(|&cell| board[cell]).sum::<u8>() / 2;
            empty.into_iter().chain([fourth]).for_each(|cell| board[cell] = sum - board[cell]);
        }
        judge.play(1, who, "P", &[str::from_utf8(&board).unwrap()]).await;
    }
    judge.admin.replace_tests("P", vec![test(fixed)]).await;
    judge.admin.rejudge(false).await;
    assert_eq!(judge.admin.verdicts().await, [v1::Verdict::Accepted; 2]);
    let only_corrected = v1::RejudgeRequest { corrected_only: Some(true), ..Default::default() };
    judge.admin.rejudge_with(only_corrected).await.unwrap();
    assert_eq!(judge.admin.verdicts().await, [v1::Verdict::Accepted, v1::Verdict::Void]);
}

#[tokio::test]
async fn a_correction_changes_only_the_corrected_cell_of_each_copy() {
    let mut judge = Judge::playing(contest()).await;
    judge.admin.add_problem(personal("P"), vec![test(EASY)]).await.unwrap();
    let mut before = judge.by("ann").tests("P").await.unwrap().remove(0).boards.remove(0).cells;
    for corrected in [EASY.replacen('.', "1", 1), EASY.to_owned()].iter().cycle().take(7) {
        judge.admin.replace_tests("P", vec![test(corrected)]).await;
        judge = judge.restart().await;
        let after = judge.by("ann").tests("P").await.unwrap().remove(0).boards.remove(0).cells;
        assert_eq!(before.iter().zip(&after).filter(|(old, new)| old != new).count(), 1);
        before = after;
    }
}

#[test]
fn a_wrong_board_and_an_answer_are_shown_in_their_tests_symbols() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.write("1.in", from_zero(EASY));
    desk.run("contest create c --start -1m --end +1h").ok();
    desk.run("participant create c ann").ok();
    desk.run("problem create c Z 1.in --kind solve --symbols 0-8").ok();
    let failed = desk.run_as(ADMIN_TOKEN, "submit c Z --as ann", &from_zero(&wrong())).output;
    assert!(failed.contains("|[1][1] 2 | 3  4  5 | 6  7  8 |"), "{failed}");
    desk.run_as(ADMIN_TOKEN, "submit c Z --as ann", &from_zero(FULL)).ok();
    let shown = desk.run("submissions c 2").ok();
    assert!(shown.contains(&from_zero(FULL)), "{shown}");
}
