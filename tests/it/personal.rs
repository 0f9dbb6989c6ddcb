//! Personal puzzles.

use sudoku_judge::{
    format::{Layout, ReadOptions, read_one, write_board},
    sudoku::{Solutions, solve},
};

use crate::support::*;

#[tokio::test]
async fn each_contestant_has_their_own_copy_and_a_copied_answer_is_named() {
    let judge = Judge::playing(contest()).await;
    let read_options = Some(v1::ReadOptions { box_rows: 3, box_columns: 2, ..Default::default() });
    let tests = vec![
        test(EASY),
        v1::Test { read_options, ..test(&"521364615432342651156243234516463125".replace('5', ".")) },
    ];
    judge
        .admin
        .add_problem(v1::Problem { personal: true, ..problem("P", v1::ProblemKind::Solve) }, tests)
        .await
        .unwrap();
    let (ann, bob) = (judge.by("ann").tests("P").await.unwrap(), judge.by("bob").tests("P").await.unwrap());
    assert_ne!(ann[0].input, bob[0].input);
    assert_eq!(ann[0].input.matches('0').count(), EASY.matches('.').count());
    let solution =
        |test: &v1::Test| match solve(&read_one(test.input.as_bytes(), &ReadOptions::default()).unwrap()) {
            Solutions::One(board) => write_board(&board, Layout::Line),
            other => panic!("{other:?}"),
        };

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
            owner_id: "ann".into()
        }]
    );
}
