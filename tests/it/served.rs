//! Contestants and their programs are served nothing that the jury wrote for itself.

use v1::ProblemKind::{Euler, Solve, Solved};

use crate::support::{programs::*, *};

/// In the texts below, `{P}` stands for this puzzle and `{S}` for its solution.
const SMALL_PUZZLE: &str = ".2343.1221.3432.";
const SOLUTION: &str = "1234341221434321";

fn filled_in(text: &str) -> String {
    text.replace("{P}", SMALL_PUZZLE).replace("{S}", SOLUTION).replace("{EASY}", EASY).replace("{FULL}", FULL)
}

/// What a contestant reads of a test that was uploaded as `text`.
async fn served(judge: &Judge, kind: v1::ProblemKind, text: &str, column: &str) -> v1::Test {
    let read_options = Some(v1::ReadOptions { column: column.into(), ..Default::default() });
    let tests = vec![v1::Test { read_options, ..test(&filled_in(text)) }];
    judge
        .admin
        .add_problem(problem("T", kind), tests)
        .await
        .unwrap_or_else(|error| panic!("{text}: {error}"));
    let served = judge.by("ann").tests("T").await.unwrap().remove(0);
    let deletion = v1::DeleteProblemRequest { contest_id: "c".into(), problem_id: "T".into() };
    judge.admin.admin().delete_problem(deletion).await.unwrap();
    served
}

#[tokio::test]
async fn a_text_that_holds_only_boards_is_served_as_uploaded() {
    let judge = Judge::playing(contest()).await;
    for (kind, text) in [
        (Solve, "{P}"),
        (Solve, "\u{feff}{P}\r\n\r\n"),
        (Solve, "4\n0 2 3 4\n3 0 1 2\n2 1 0 3\n4 3 2 0\n"),
        (Solve, "2 2\n.234\n3.12\n21.3\n432.\n"),
        (Solve, ",2,3,4\n3,,1,2\n2,1,,3\n4,3,2,\n"),
        (Solve, "   A B C D\n1  . 2 3 4\n2  3 . 1 2\n3  2 1 . 3\n4  4 3 2 .\n"),
        (Solve, "Row 1: .234\nRow 2: 3.12\nRow 3: 21.3\nRow 4: 432.\n"),
        (
            Solve,
            "┌─────┬─────┐\n│ · 2 │ 3 4 │\n│ 3 · │ 1 2 │\n├─────┼─────┤\n│ 2 1 │ · 3 │\n│ 4 3 │ 2 · │\n└─────┴─────┘\n",
        ),
        (Solve, "```python\nboard = [[None,2,3,4],[3,None,1,2],[2,1,None,3],[4,3,2,None]]\n```\n"),
        (
            Solve,
            "np.array([[0., 2., 3., 4.], [3., 0., 1., 2.],\n [2., 1., 0., 3.], [4., 3., 2., 0.]], dtype=float32)",
        ),
        (Solve, "{\n  \"puzzle\": \"{P}\"\n}"),
        (Solve, r#"{"board": [[".","2","3","4"],["3",".","1","2"],["2","1",".","3"],["4","3","2","."]]}"#),
        (Solve, r#"{"grid": ".234\n3.12\n21.3\n432."}"#),
        (
            Solve,
            "+-----+-----+\n|   2 | 3 4 |\n| 3   | 1 2 |\n+-----+-----+\n| 2 1 |   3 |\n| 4 3 | 2   |\n+-----+-----+\n",
        ),
        (Solve, "[Puzzle]\n.234\n3.12\n21.3\n432.\n"),
        (Solve, "quizzes\n\"{P}\"\n"),
        (Euler, "2\nGrid 01\n{EASY}\nGrid 02\n{EASY}\n"),
    ] {
        assert_eq!(served(&judge, kind, text, "").await.input, filled_in(text));
    }
}

#[tokio::test]
async fn whatever_stands_beside_the_boards_is_taken_out() {
    let judge = Judge::playing(contest()).await;
    let rows = ".234\n3.12\n21.3\n432.\n";
    for (kind, text, column, expected) in [
        (Solve, "{P},{S}\n", "", "{P}\n"),
        (Solve, "17 {P} # {S}", "", "{P}\n"),
        (Solve, "id,quizzes,solutions\n7,{P},{S}\n", "", "{P}\n"),
        (Solve, r#"{"a": [{"b": "{S}"}, {"b": "{P}"}]}"#, "a.-1.b", "{\"a.-1.b\":\"{P}\"}\n"),
        (Solve, "easy,hard\n{S},{P}\n", "hard", "hard\n{P}\n"),
        (Solve, "{S},{P}\n", "2", "-,{P}\n"),
        (Solve, r#"{"solution": "{S}", "puzzle": "{P}"}"#, "", "{\"puzzle\":\"{P}\"}\n"),
        (Solve, r#"{"a": {"puzzle": "{P}", "solution": [1,2,3,4]}}"#, "", "{P}\n"),
        (Solve, &format!("# r1c1 is a 1\n{rows}// 1234 3412 2143 4321\n"), "", rows),
        (Solve, &format!("Ответ: один\n{rows}"), "", rows),
        (Solve, r#"<opensudoku><game data="{EASY}" note="{FULL}"/></opensudoku>"#, "", "{EASY}\n"),
        (Solved, "board,label\n{S},0\n", "", "{S}\n"),
        (Solved, "board,label\n{S},1\n", "", "{S}\n"),
        (Solved, "{S} ✓\n", "", "{S}\n"),
        (Solved, r#"{"board": "{S}", "solved": true}"#, "", "{\"board\":\"{S}\"}\n"),
        (Euler, "{EASY},{FULL}\n{EASY},{FULL}\n# 246\n", "", "{EASY}\n{EASY}\n"),
    ] {
        let test = served(&judge, kind, text, column).await;
        assert_eq!(test.input, filled_in(expected), "{text}");
        assert_eq!(test.read_options.unwrap_or_default().column, column, "{text}");
    }
}

#[tokio::test]
async fn what_an_earlier_release_stored_is_served_without_its_solution_and_its_comments() {
    let judge = Judge::playing(contest()).await;
    let with_programs = v1::Problem { languages: vec!["c".into()], ..problem("P", Solve) };
    judge.admin.add_problem(with_programs, vec![test(SMALL_PUZZLE)]).await.unwrap();
    let database = judge.folder.path().join("judge.db");
    let add_solution =
        "UPDATE tests SET input = input || ',1234341221434321', screened = 0 WHERE problem_slot = 2";
    execute_sql(&database, add_solution).await;
    execute_sql(
        &database,
        "UPDATE problems SET statement = 'Solve<!-- r1c1 is 1 -->.', statement_format = 'markdown'",
    )
    .await;

    let judge = judge.restart().await;
    judge.hand_in("ann", "copies the solution").await;
    assert_eq!(judge.admin.as_runner("one").claim().await.tests[0].input, filled_in("{P}\n").as_bytes());
    let request = v1::GetProblemRequest { contest_id: "c".into(), problem_id: "P".into() };
    let problem = judge.by("ann").contest().get_problem(request).await.unwrap().into_inner().problem;
    assert_eq!(problem.unwrap().statement, "Solve.");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_statements_comments_are_taken_out_however_it_comes() {
    let judge = Judge::playing(contest()).await;
    let statement = "Solve<!-- ![the solution](solved.png) -->.\n";
    let desk = judge.desk();
    desk.write("p/statement.md", statement);
    desk.write("p/solved.png", "a picture");
    desk.write("p/1.in", EASY);
    let created = &desk.run("problem create c p p --kind solve --json").json()["problem"];
    assert!(created["statement"] == "Solve.\n" && created["attachments"][0].is_null(), "{created}");

    let statement_format = v1::StatementFormat::Markdown.into();
    let by_api = v1::Problem { statement: statement.into(), statement_format, ..problem("A", Solve) };
    assert_eq!(judge.admin.update_problem(by_api, &[]).await.unwrap().statement, "Solve.\n");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_problem_that_takes_programs_hides_its_tests_unless_the_jury_opens_them() {
    let judge = Judge::playing(contest()).await;
    let unstated =
        || vec![square_test(3, v1::TestVisibility::Sample), square_test(7, v1::TestVisibility::Unspecified)];
    let readable = async |judge: &Judge, problem: &str| judge.by("ann").tests(problem).await.unwrap().len();
    judge.admin.add_problem(squares("P"), unstated()).await.unwrap();
    assert_eq!(readable(&judge, "P").await, 1);

    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), unstated()).await.unwrap();
    assert_eq!(readable(&judge, "T").await, 2);
    assert!(judge.desk().run("problem update c T --languages c").errors.contains("tests are hidden now"));
    let judge = judge.restart().await;
    assert_eq!(readable(&judge, "T").await, 1);
    for flags in ["--open", "--languages c,cpp"] {
        judge.desk().run(&format!("problem update c T {flags}")).ok();
        assert_eq!(readable(&judge, "T").await, 2);
    }
}
