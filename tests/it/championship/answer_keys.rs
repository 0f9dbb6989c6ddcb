//! Solving on paper: the booklet, and the answer key that is typed in place of a board.

use serde_json::Value;
use tonic::Code;
use v1::Verdict::{Accepted, Malformed, WrongAnswer};

use super::*;
use crate::support::http::{bearer, http};

/// Row 2 and column 3 of `FULL`.
const KEY: &str = "456789123,369147258";

fn marked(input: &str, rows: &[u32], columns: &[u32]) -> v1::Test {
    v1::Test {
        marked_lines: Some(v1::MarkedLines { rows: rows.into(), columns: columns.into() }),
        ..test(input)
    }
}

async fn with_key() -> Judge {
    let judge = Judge::playing(contest()).await;
    judge.admin.replace_tests("A", vec![marked(EASY, &[2], &[3])]).await;
    judge
}

#[tokio::test]
async fn a_key_is_read_however_it_is_typed_and_a_whole_board_still_is() {
    let judge = with_key().await.restart().await;
    for typed in [
        KEY,
        "456789123369147258",
        " 456789123, 369147258\r\n",
        "456 789 123; 369 147 258",
        "456789123\n369147258\n",
        "4,5,6,7,8,9,1,2,3,3,6,9,1,4,7,2,5,8",
        "４５６７８９１２３、３６９１４７２５８",
        "\u{feff}“456789123,369147258”",
        "```text\n456789123,369147258\n```",
        FULL,
    ] {
        assert_eq!(judge.by("ann").verdict("A", &[typed]).await, Accepted, "{typed}");
    }
    assert_eq!(judge.by("ann").verdict("B", &[KEY]).await, Malformed);
    assert_eq!(judge.admin.tests("A").await.unwrap()[0].answer_key, KEY);
    let own = judge.by("ann").tests("A").await.unwrap().remove(0);
    assert_eq!((own.marked_lines, &*own.answer_key), (marked(EASY, &[2], &[3]).marked_lines, ""));
}

#[tokio::test]
async fn a_wrong_length_costs_nothing_and_a_wrong_key_tells_nothing() {
    let judge = with_key().await;
    let slips = ["45678912,3369147258", "456789123,369147250", "456789123,36914725x"];
    let wrong_lengths = (0..81).filter(|&length| length != 18).map(|length| &FULL[..length]);
    for typed in wrong_lengths.chain(slips) {
        assert_eq!(judge.by("ann").verdict("A", &[typed]).await, Malformed, "{typed}");
    }
    let short = judge.play(1, "ann", "A", &[&KEY[1..]]).await;
    assert_eq!(short.message, "test 1: the answer key has 17 values, where it takes 18");
    assert_eq!(judge.anyone.row("ann").await.cells[0].tries, 0);

    let mut replies = Vec::new();
    for typed in ["546789123,369147258", "456789123,369147285", "111111111,111111111", "369147258,456789123"]
    {
        let reply = judge.play(1, "bob", "A", &[typed]).await;
        replies.push((reply.verdict(), reply.message, reply.results));
    }
    assert_eq!((replies[0].0, &*replies[0].1), (WrongAnswer, "test 1: the answer key is wrong"));
    assert!(replies.iter().all(|reply| *reply == replies[0]), "{replies:?}");
    assert_eq!(judge.anyone.row("bob").await.cells[0].tries, 4);
}

#[tokio::test]
async fn a_large_puzzles_key_is_typed_in_numbers_or_in_letters() {
    let judge = Judge::playing(contest()).await;
    let value = |cell: usize| (cell / 16 % 4 * 4 + cell / 64 + cell % 16) % 16 + 1;
    let givens: Vec<_> = (0..256).map(|cell| if cell % 17 == 0 { 0 } else { value(cell) }).collect();
    judge.admin.replace_tests("A", vec![marked(&format!("{givens:?}"), &[1], &[])]).await;
    let in_numbers = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";
    assert_eq!(judge.admin.tests("A").await.unwrap()[0].answer_key, in_numbers);
    for (typed, verdict) in [
        (in_numbers, Accepted),
        ("123456789abcdefg", Accepted),
        (&in_numbers.replace(' ', ""), Malformed),
        (&in_numbers.replace("16", "17"), Malformed),
        (&in_numbers.replace("16", "15"), WrongAnswer),
    ] {
        assert_eq!(judge.by("ann").verdict("A", &[typed]).await, verdict, "{typed}");
    }
    let with_cyrillic = judge.play(1, "bob", "A", &["123456789A\u{412}CDEFG"]).await;
    assert_eq!(with_cyrillic.message, "test 1: `\u{412}` is not a Latin letter");
}

#[tokio::test]
async fn lines_that_could_not_tell_a_solution_are_refused() {
    let judge = Judge::playing(contest()).await;
    let open_grid = ".".repeat(81);
    let (solve, valid) = (v1::ProblemKind::Solve, v1::ProblemKind::Valid);
    for (kind, upload, cause) in [
        (solve, marked(&open_grid, &[1], &[]), "several solutions"),
        (solve, v1::Test { answer: FULL.into(), ..marked(&open_grid, &[1], &[]) }, "several solutions"),
        (solve, marked(EASY, &[10], &[]), "does not have"),
        (solve, marked(EASY, &[0], &[]), "count from 1"),
        (solve, marked(EASY, &[2, 2], &[]), "twice"),
        (solve, marked(EASY, &[1, 2, 3, 4], &[1, 2, 3]), "past the limit"),
        (solve, marked(&full_with(&[(0, '.')]), &[2], &[2]), "only givens"),
        (solve, marked(".2343.1221.3432.", &[1, 2], &[1, 2]), "as long as a whole board"),
        (valid, marked(EASY, &[1], &[]), "kind `solve`"),
    ] {
        refused(
            judge.admin.add_problem(problem("C", kind), vec![upload]).await,
            Code::InvalidArgument,
            cause,
        );
    }
}

#[tokio::test]
async fn a_rejudge_holds_a_key_against_the_lines_that_it_was_typed_for() {
    let judge = with_key().await;
    judge.play(1, "ann", "A", &[KEY]).await;
    judge.play(2, "bob", "B", &[KEY]).await;
    judge.admin.replace_tests("A", vec![marked(EASY, &[5, 6], &[])]).await;
    judge.admin.replace_tests("B", vec![marked(EASY, &[2], &[3])]).await;
    judge.admin.rejudge(false).await;
    let verdicts: Vec<_> = judge.admin.submissions().await.iter().map(v1::Submission::verdict).collect();
    assert_eq!(verdicts, [Accepted, Accepted]);
    assert_eq!(judge.by("cy").verdict("A", &[KEY]).await, v1::Verdict::Void);
}

async fn booklet(judge: &Judge, path: &str, token: &str) -> Result<Value, u16> {
    let (status, reply) = http(&judge.url, &format!("GET /parts/c/booklet{path}"), &bearer(token), b"").await;
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).map_err(|_| status)
}

#[tokio::test]
async fn the_booklet_is_served_only_inside_ones_window_or_to_the_jury() {
    let mut judge = Judge::playing(with_bonus()).await;
    judge.add_juror().await;
    let statuses = async |who: &str| {
        let token = &judge.tokens[who];
        [booklet(&judge, "", token).await.err(), booklet(&judge, "/A", token).await.err()]
    };
    assert_eq!([statuses("ann").await, statuses("juror").await], [[Some(409); 2], [None; 2]]);
    judge.begin(60, "ann").await;
    judge.set_microsecond((60 + WINDOW) * 1_000_000 - 1);
    assert_eq!(statuses("ann").await, [None; 2]);
    assert_eq!(booklet(&judge, "/A?participant=bob", &judge.tokens["ann"]).await, Err(403));
    for second in [60 + WINDOW, WEEKEND] {
        judge.set_time(second);
        assert_eq!([statuses("ann").await, statuses("bob").await], [[Some(409); 2]; 2]);
    }
}

#[tokio::test]
async fn a_personal_puzzles_lines_move_with_it_and_a_copied_key_is_found() {
    let judge = Judge::playing(contest()).await;
    // Only the marked lines have two empty cells.
    let puzzle = full_with(&[(9, '.'), (17, '.'), (38, '.'), (74, '.')]);
    let personal = v1::Problem { personal: true, ..problem("P", v1::ProblemKind::Solve) };
    judge.admin.add_problem(personal, vec![marked(&puzzle, &[2], &[3])]).await.unwrap();
    let mut keys = Vec::new();
    for who in ["ann", "bob"] {
        let own = booklet(&judge, "/P", &judge.tokens[who]).await.unwrap()["tests"][0].take();
        let for_jury =
            booklet(&judge, &format!("/P?participant={who}"), ADMIN_TOKEN).await.unwrap()["tests"][0].take();
        assert_eq!((&own, &own["answer"]), (&for_jury, &Value::Null));
        let key_in = |board: &Value| {
            let cells: Vec<_> = board.as_str().unwrap().chars().filter(|c| !c.is_whitespace()).collect();
            let index = |lines: &str| own["puzzle"][lines][0].as_u64().unwrap() as usize - 1;
            let row = cells.iter().skip(9 * index("markedRows")).take(9);
            row.chain(cells.iter().skip(index("markedColumns")).step_by(9)).collect::<String>()
        };
        assert_eq!(key_in(&own["puzzle"]["cells"]).matches('.').count(), 4);
        let solution = binary::run("solve", own["puzzle"]["cells"].as_str().unwrap()).ok();
        keys.push(key_in(&solution.into()));
    }
    assert_eq!(judge.by("ann").verdict("P", &[&keys[0]]).await, Accepted);
    assert_eq!(judge.by("cy").verdict("P", &[&keys[1]]).await, WrongAnswer);
    let request =
        v1::ListCopiedAnswersRequest { contest_id: "c".into(), problem_id: "P".into(), ..Default::default() };
    let copies = judge.admin.admin().list_copied_answers(request).await.unwrap().into_inner().copied_answers;
    assert!(
        matches!(&copies[..], [copy] if copy.participant_id == "cy" && copy.owner_id == "bob"),
        "{copies:?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn replacing_tests_keeps_their_lines_unless_a_flag_names_others() {
    let judge = with_key().await;
    let desk = judge.desk();
    std::fs::write(desk.path("easy.txt"), EASY).unwrap();
    for (flag, expected) in
        [("", KEY), (" --answer-key c1,r9", "978312645,147258369"), (" --answer-key none", "")]
    {
        desk.run_as(ADMIN_TOKEN, &format!("problem replace-tests c A easy.txt{flag}"), "").ok();
        assert_eq!(judge.admin.tests("A").await.unwrap()[0].answer_key, expected);
    }
    let ran = desk.run_as(&judge.tokens["ann"], &format!("submit c A --key {KEY}"), "");
    assert!(ran.status == Some(2) && ran.errors.contains("has no answer key"), "{}", ran.errors);
}
