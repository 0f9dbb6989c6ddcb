//! Verdicts, and what a contestant is told of them.

use tonic::Code;
use v1::{ProblemKind as Kind, Verdict::*};

use crate::support::{
    binary::Desk,
    http::{bearer, http},
    *,
};

#[tokio::test]
async fn a_solve_answer_must_keep_the_givens_and_the_rules() {
    let judge = Judge::playing(contest()).await;
    let relabelled: String = FULL
        .chars()
        .map(|c| {
            if c == '2' {
                '3'
            } else if c == '3' {
                '2'
            } else {
                c
            }
        })
        .collect();
    for (text, verdict, reason) in [
        (FULL.to_owned(), Accepted, "every test is right"),
        (relabelled, WrongAnswer, "test 1: the given at row 1, column 2 is changed"),
        (wrong(), WrongAnswer, "test 1: row 1 repeats 2 at r1c1 r1c2"),
        (full_with(&[(80, '0')]), Incomplete, "test 1: 1 cell is empty"),
        (FULL[..80].to_owned(), Malformed, "test 1: line 1, column 1: 80 cells"),
        (format!("{FULL}\n{FULL}"), Malformed, "test 1: line 2, column 1: a second board"),
        (
            "1234341221434321".to_owned(),
            Malformed,
            "test 1: line 1, column 1: a 4x4 board, where 9x9 is expected",
        ),
    ] {
        let graded = judge.play(1, "ann", "A", &[&text]).await;
        assert!(graded.verdict() == verdict && graded.message.starts_with(reason), "{text}: {graded:?}");
    }
    let result = judge.play(1, "ann", "A", &[&wrong()]).await.results.remove(0);
    assert_eq!((result.conflicts.len(), result.board.unwrap().cells[0]), (3, 2));
}

#[tokio::test]
async fn both_solutions_of_a_puzzle_with_two_are_accepted() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("two", Kind::Solve), vec![test(".2.4.4.221434321")]).await.unwrap();
    for solution in ["1234341221434321", "3214143221434321"] {
        assert_eq!(judge.by("ann").verdict("two", &[solution]).await, Accepted);
    }
}

#[tokio::test]
async fn an_answer_may_be_typed_or_in_any_encoding_and_takes_the_tests_shape() {
    let judge = Judge::playing(contest()).await;
    let (tall, hex) = (
        "521364615432342651156243234516463125",
        (0..256)
            .map(|cell| format!("{:X}", (cell % 16 + cell / 16 * 4 + cell / 64) % 16))
            .collect::<String>(),
    );
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    let tests = vec![
        v1::Test { read_options, ..test(&tall.replace('5', ".")) },
        test(&hex.replace('7', ".")),
        test(EASY),
    ];
    judge.admin.add_problem(problem("sizes", Kind::Solve), tests).await.unwrap();
    let judge = judge.restart().await;
    let board = v1::Board {
        cells: tall.bytes().map(|digit| u32::from(digit - b'0')).collect(),
        ..Default::default()
    };
    let utf16 = format!("\u{feff}{FULL}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut request = submission("sizes", &[tall, &hex, FULL]);
    assert_eq!(judge.by("ann").submit(request.clone()).await.unwrap().verdict(), Accepted);
    request.answers[0].content = Some(v1::answer::Content::Board(board));
    request.answers[2].content = Some(v1::answer::Content::Output(utf16));
    assert_eq!(judge.by("ann").submit(request).await.unwrap().verdict(), Accepted);
}

#[tokio::test]
async fn words_are_taken_in_either_pair_and_name_no_test() {
    let judge = Judge::playing(contest()).await;
    for (id, kind, first) in [("solved", Kind::Solved, "no"), ("valid", Kind::Valid, "Yes")] {
        judge.admin.add_problem(problem(id, kind), vec![test(EASY), test(FULL), test(LATIN)]).await.unwrap();
        assert_eq!(judge.by("ann").verdict(id, &[first, "\u{feff}TRUE\r\n", " false "]).await, Accepted);
        let graded = judge.play(1, "ann", id, &[first, "NO", "NO"]).await;
        assert_eq!(
            (graded.verdict(), graded.results.len(), graded.message.contains("test 2")),
            (WrongAnswer, 0, false)
        );
        assert_eq!(judge.by("ann").submission(graded.id).await.unwrap().results, []);
        assert_eq!(judge.admin.submission(graded.id).await.unwrap().results[1].verdict(), WrongAnswer);
    }
}

#[tokio::test]
async fn a_malformed_verdict_is_the_same_whatever_the_other_answers() {
    let judge = Judge::playing(contest()).await;
    let full = v1::Problem { feedback: v1::Feedback::Full.into(), ..problem("P", Kind::Solved) };
    judge.admin.add_problem(full, vec![test(FULL), test(FULL)]).await.unwrap();
    for last in [&["maybe"][..], &[]] {
        let right = judge.play(1, "ann", "P", &[&["YES"], last].concat()).await;
        let wrong = judge.play(1, "ann", "P", &[&["NO"], last].concat()).await;
        assert_eq!(right.verdict(), Malformed);
        assert_eq!(v1::Submission { id: right.id, ..wrong }, right);
    }
    assert_eq!(judge.anyone.row("ann").await.cells[2].tries, 0);
}

#[tokio::test]
async fn an_euler_answer_is_the_sum_or_the_boards_in_order() {
    let judge = Judge::playing(contest()).await;
    judge.admin.add_problem(problem("E", Kind::Euler), vec![test(&format!("{EASY}\n{EASY}"))]).await.unwrap();
    let (both, one_wrong) = (format!("{FULL}\n{FULL}"), format!("{}\n{FULL}", wrong()));
    for (text, verdict) in [
        ("246\n", Accepted),
        (&both, Accepted),
        ("123", WrongAnswer),
        (&one_wrong, WrongAnswer),
        (FULL, Malformed),
        ("24 6", Malformed),
    ] {
        let graded = judge.play(1, "ann", "E", &[text]).await;
        assert!(graded.verdict() == verdict && !graded.message.contains("246"), "{text}: {graded:?}");
    }
}

#[tokio::test]
async fn verdict_only_shows_incomplete_as_wrong_in_every_reply() {
    let judge = Judge::playing(contest()).await;
    let quiet = v1::Problem { feedback: v1::Feedback::VerdictOnly.into(), ..problem("Q", Kind::Solve) };
    judge.admin.add_problem(quiet, vec![test(EASY)]).await.unwrap();
    let (ann, graded) = (judge.by("ann"), judge.play(1, "ann", "Q", &[EASY]).await);
    assert_eq!(
        (graded.verdict(), ann.submission(graded.id).await.unwrap().judgements[0].verdict()),
        (WrongAnswer, WrongAnswer)
    );
    let count = async |api: &Api, verdict: v1::Verdict| {
        api.submissions_where(v1::ListSubmissionsRequest { verdict: verdict.into(), ..Default::default() })
            .await
            .len()
    };
    assert_eq!(
        [
            count(&ann, Incomplete).await,
            count(&ann, WrongAnswer).await,
            count(&judge.admin, Incomplete).await
        ],
        [0, 1, 1]
    );
}

#[tokio::test]
async fn a_jurys_mistake_refuses_the_upload_and_names_the_test() {
    let judge = Judge::playing(contest()).await;
    let answered = |input, answer: &str| v1::Test { answer: answer.into(), ..test(input) };
    for (kind, second, cause) in [
        (
            Kind::Solved,
            answered(LATIN, "YES"),
            "tests[1].answer: test 2: the answer disagrees with the judge's, which is NO",
        ),
        (Kind::Euler, answered(EASY, "124"), "which is 123"),
        (Kind::Solve, answered(EASY, &wrong()), "test 2: the answer is no solution"),
        (Kind::Solve, test(LATIN), "tests[1].input: test 2: the puzzle has no solution"),
        (Kind::Euler, test(&".".repeat(81)), "test 2: puzzle 1 has several solutions"),
        (Kind::Valid, test(&EASY[1..]), "test 2: line 1, column 1: 80 cells"),
    ] {
        refused(
            judge.admin.add_problem(problem("P", kind), vec![test(EASY), second]).await,
            Code::InvalidArgument,
            cause,
        );
    }
    assert_eq!(judge.anyone.board().await.problem_ids, ["A", "B"]);
}

#[tokio::test]
async fn a_sample_shows_its_answer_and_is_not_graded() {
    let judge = Judge::playing(contest()).await;
    let sample = v1::Test { visibility: v1::TestVisibility::Sample.into(), ..test(LATIN) };
    judge.admin.add_problem(problem("S", Kind::Solved), vec![sample, test(FULL)]).await.unwrap();
    let tests = judge.by("ann").tests("S").await.unwrap();
    assert_eq!(
        tests.iter().map(|test| (test.number, test.answer.as_str())).collect::<Vec<_>>(),
        [(1, "NO"), (2, "")]
    );
    assert_eq!(judge.by("ann").verdict("S", &["YES", "YES"]).await, Accepted);
    let only = v1::SubmitRequest { answers: vec![answer(0, "YES")], ..submission("S", &[]) };
    assert_eq!(judge.by("ann").submit(only).await.unwrap().verdict(), Accepted);
}

const ZERO_TO_EIGHT: &str = "0 1 2 3 4 5 6 7 8";
const ZERO_TO_FIFTEEN: &str = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
const HEXADECIMAL: &str = "0 1 2 3 4 5 6 7 8 9 A B C D E F";
const ONE_TO_G: &str = "1 2 3 4 5 6 7 8 9 A B C D E F G";

/// A solved board in spaced rows, whose first row is `symbols`.
fn solution_in(symbols: &str) -> String {
    let symbols: Vec<_> = symbols.split(' ').collect();
    let side = symbols.len();
    let band = side.isqrt();
    let row = |row: usize| {
        let cells: Vec<_> =
            (0..side).map(|column| symbols[(row % band * band + row / band + column) % side]).collect();
        cells.join(" ")
    };
    (0..side).map(row).collect::<Vec<_>>().join("\n")
}

/// That board with the last cell of each row left empty.
fn puzzle_in(symbols: &str) -> String {
    solution_in(symbols).lines().map(|row| format!("{} .\n", row.rsplit_once(' ').unwrap().0)).collect()
}

fn counting_from_zero(input: &str) -> v1::Test {
    let options = v1::ReadOptions { symbols: v1::Symbols::FromZero.into(), ..Default::default() };
    v1::Test { read_options: Some(options), ..test(input) }
}

#[tokio::test]
async fn an_answer_is_read_in_its_tests_symbols_or_in_those_that_cannot_be_mistaken() {
    let judge = Judge::playing(contest()).await;
    let puzzle = puzzle_in(ZERO_TO_EIGHT);
    let solution = solution_in(ZERO_TO_EIGHT);
    let with_answer = v1::Test { answer: solution.clone(), ..counting_from_zero(&puzzle) };
    judge.admin.add_problem(problem("zero", Kind::Solve), vec![with_answer]).await.unwrap();
    judge
        .admin
        .add_problem(problem("letters", Kind::Solve), vec![test(&puzzle_in("A B C D"))])
        .await
        .unwrap();
    judge.admin.add_problem(problem("one", Kind::Solve), vec![test(&".".repeat(256))]).await.unwrap();
    let judge = judge.restart().await;
    for (problem, text, verdict) in [
        ("zero", solution.clone(), Accepted),
        ("zero", solution.replace([' ', '\n'], ""), Accepted),
        ("zero", solution.replace(' ', ","), Accepted),
        ("zero", solution_in("1 2 3 4 5 6 7 8 9"), Accepted),
        ("zero", solution_in("A B C D E F G H I"), Accepted),
        ("zero", puzzle.clone(), Incomplete),
        ("zero", puzzle.replace(' ', ",").replace('.', ""), Incomplete),
        ("zero", solution_in("1 0 2 3 4 5 6 7 8"), WrongAnswer),
        ("zero", solution.replacen('8', "9", 1), Malformed),
        ("letters", solution_in("A B C D").replace(' ', ""), Accepted),
        ("letters", solution_in("1 2 3 4"), Accepted),
        ("one", solution_in(ONE_TO_G).replace('G', "0"), Incomplete),
    ] {
        let graded = judge.play(1, "ann", problem, &[&text]).await;
        assert_eq!(graded.verdict(), verdict, "{}\n{text}", graded.message);
    }
    let graded = judge.play(1, "ann", "zero", &[&puzzle.replacen('.', "0", 1)]).await;
    assert_eq!(graded.message, "test 1: row 1 repeats 0 at r1c1 r1c9");
}

#[tokio::test]
async fn the_jurys_answer_is_in_its_tests_symbols_and_is_accepted() {
    let judge = Judge::playing(contest()).await;
    let from_zero = [ZERO_TO_EIGHT, ZERO_TO_FIFTEEN];
    let inferred = [HEXADECIMAL, ONE_TO_G, "A B C D", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"];
    let mut tests = from_zero.map(|symbols| counting_from_zero(&puzzle_in(symbols))).to_vec();
    tests.extend(inferred.map(|symbols| test(&puzzle_in(symbols))));
    judge.admin.add_problem(problem("P", Kind::Solve), tests).await.unwrap();
    let judge = judge.restart().await;
    let tests = judge.admin.tests("P").await.unwrap();
    let answers: Vec<_> = tests.iter().map(|test| test.answer.as_str()).collect();
    assert_eq!(answers, from_zero.into_iter().chain(inferred).map(solution_in).collect::<Vec<_>>());
    assert_eq!(judge.by("ann").verdict("P", &answers).await, Accepted);
}

#[tokio::test]
async fn the_commands_read_each_answer_in_the_symbols_and_size_of_its_own_test() {
    let judge = Judge::playing(contest()).await;
    let all_symbols = [ZERO_TO_FIFTEEN, ZERO_TO_EIGHT, "A B C D", HEXADECIMAL, "1 2 3 4", ONE_TO_G];
    let mut tests = all_symbols.map(|symbols| test(&puzzle_in(symbols)));
    for test in &mut tests[..2] {
        *test = counting_from_zero(&test.input);
    }
    judge.admin.add_problem(problem("P", Kind::Solve), tests.to_vec()).await.unwrap();
    let nine = puzzle_in(ZERO_TO_EIGHT);
    judge.admin.add_problem(problem("Z", Kind::Solve), vec![counting_from_zero(&nine)]).await.unwrap();
    let lists = vec![counting_from_zero(&nine.repeat(2)), test(EASY)];
    judge.admin.add_problem(problem("E", Kind::Euler), lists).await.unwrap();

    let mut desk = Desk::new();
    desk.url = judge.url.clone();
    let token = judge.tokens["ann"].clone();
    let commands = move || {
        let verdict = |arguments: &str, input: &str| {
            desk.run_as(&token, &format!("submit c {arguments} --json"), input).json()["submission"]["verdict"].take()
        };
        let solution = solution_in(ZERO_TO_EIGHT);
        desk.write("in", &nine);
        desk.write("out", &solution);
        assert_eq!(verdict("P", &all_symbols.map(solution_in).join("\n")), "VERDICT_ACCEPTED");
        assert_eq!(verdict("P", &all_symbols.map(puzzle_in).concat()), "VERDICT_INCOMPLETE");
        assert_eq!(verdict("E", &format!("{solution}\n{solution}\n{FULL}")), "VERDICT_ACCEPTED");
        assert_eq!(verdict("E", "246 123"), "VERDICT_ACCEPTED");
        assert_eq!(verdict("Z out", ""), "VERDICT_ACCEPTED");
        if cfg!(unix) {
            assert_eq!(verdict("Z --run 'cat out'", ""), "VERDICT_ACCEPTED");
        }
        desk.run("adapter testlib --kind solve --symbols 0-8 in out out").ok();
    };
    tokio::task::spawn_blocking(commands).await.unwrap();
}

#[tokio::test]
async fn the_page_shows_a_test_in_its_own_symbols() {
    let judge = Judge::playing(contest()).await;
    let graded = counting_from_zero(&puzzle_in(ZERO_TO_EIGHT));
    let sample = v1::Test { visibility: v1::TestVisibility::Sample.into(), ..graded.clone() };
    judge.admin.add_problem(problem("P", Kind::Solve), vec![sample, graded]).await.unwrap();
    let (_, form) =
        http(&judge.url, "GET /parts/c/problems/P/sheet", &bearer(&judge.tokens["ann"]), b"").await;
    for part in [&solution_in(ZERO_TO_EIGHT).trim().replace('\n', "\\n"), r#""symbols":"012345678""#] {
        assert!(form.contains(part), "no {part} in {form}");
    }
}
