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
        (Solve, r#"{"puzzle": "0 2 3 4\r\n3 0 1 2\r\n2 1 0 3\r\n4 3 2 0"}"#),
        (Solve, r#"["0, 2, 3, 4, 3, 0, 1, 2, 2, 1, 0, 3, 4, 3, 2, 0"]"#),
        (Solve, r#"{"cells": [0,2,3,4,3,0,1,2,2,1,0,3,4,3,2,0]}"#),
        (Solve, "int[][] a = new int[][]{\n{0,2,3,4},\n{3,0,1,2},\n{2,1,0,3},\n{4,3,2,0}\n};\n"),
        (Solve, "int grid[4][4] = {{0,2,3,4},{3,0,1,2},{2,1,0,3},{4,3,2,0}};"),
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
        (Solve, "{S},{P}\n", "2", "puzzle,{P}\n"),
        (Solve, r#"{"solution": "{S}", "puzzle": "{P}"}"#, "", "{\"puzzle\":\"{P}\"}\n"),
        (Solve, r#"{"a": {"puzzle": "{P}", "solution": [1,2,3,4]}}"#, "", "{P}\n"),
        (Solve, &format!("# r1c1 is a 1\n{rows}// 1234 3412 2143 4321\n"), "", rows),
        (Solve, &format!("Ответ: один\n{rows}"), "", rows),
        (Solve, r#"<opensudoku><game data="{EASY}" note="{FULL}"/></opensudoku>"#, "", "{EASY}\n"),
        (Solved, "board,label\n{S},0\n", "", "{S}\n"),
        (Solved, "board,label\n{S},1\n", "", "{S}\n"),
        (Solved, "{S},+\n", "", "{S}\n"),
        (Solved, "board,label\n{S},\n", "", "{S}\n"),
        (Solved, "# 1\n{S} # -\n", "", "{S}\n"),
        (Solved, "# +\n1234\n3412 # !!!\n2143\n4321\n", "", "1234\n3412\n2143\n4321\n"),
        (
            Solved,
            "valid = [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]",
            "",
            "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n",
        ),
        (
            Solved,
            "{\n{1,2,3,4},\n{3,4,1,2}, // wrong\n{2,1,4,3},\n{4,3,2,1}\n}",
            "",
            "1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1\n",
        ),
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
async fn a_solution_or_a_false_count_among_the_puzzles_is_refused() {
    let judge = Judge::playing(contest()).await;
    let solution = filled_in("{S}");
    let hidden = v1::Test { visibility: v1::TestVisibility::Hidden.into(), ..test(&solution) };
    let euler = |text: &str| vec![test(&filled_in(text))];
    for (kind, tests, cause) in [
        (
            Solve,
            vec![test(&solution), test(SMALL_PUZZLE)],
            "test 1: a board here is the solution of a puzzle in test 2",
        ),
        (Euler, euler("Grid 01\n{EASY}\nSolution\n{FULL}\n"), "solution of a puzzle in test 1"),
        (Euler, euler("3\n{EASY}\n{EASY}\n"), "the number 3, but the number of its boards is 2"),
    ] {
        refused(
            judge.admin.add_problem(problem("T", kind), tests).await,
            tonic::Code::InvalidArgument,
            cause,
        );
    }
    judge.admin.add_problem(problem("T", Solve), vec![hidden, test(SMALL_PUZZLE)]).await.unwrap();
}

#[tokio::test]
async fn what_an_earlier_release_stored_is_served_without_its_solution_and_its_comments() {
    let mut desk = binary::Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.2.0.db"));
    let database = desk.path("judge.db");
    let first_input = "SELECT input FROM tests WHERE contest_id = 'old' AND number = 1";
    let clean = query_text(&database, first_input).await;
    execute_sql(
        &database,
        "UPDATE tests SET input = '# r1c3 is 4' || char(10) || input WHERE contest_id = 'old'",
    )
    .await;
    let add_comment =
        "UPDATE problems SET statement = 'Solve<!-- r1c3 is 4 -->.', statement_format = 'markdown'";
    execute_sql(&database, add_comment).await;

    let _server = desk.serve();
    desk.run("contest unarchive old").ok();
    assert_eq!(desk.run("problem tests old A --json").json()["tests"][0]["input"], clean);
    assert_eq!(desk.run("problem show old A --json").json()["problem"]["statement"], "Solve.");
    let kept =
        query_text(&database, "SELECT uploaded_input FROM tests WHERE contest_id = 'old' AND number = 1")
            .await;
    assert_eq!(kept, format!("# r1c3 is 4\n{clean}"));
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
    desk.write("s.tex", "Solve \\iffalse \\fill 7 \\fi 100\\%. % it is 7\n");
    let updated = desk.run("problem update c p --statement s.tex --json").json();
    assert_eq!(updated["problem"]["statement"], "Solve  100\\%.\n");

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
    assert!(judge.desk().run("problem update c P --languages=").errors.contains("tests stay hidden"));
}

#[test]
fn secrets_in_a_folder_that_programs_can_read_are_refused() {
    let mut desk = binary::Desk::new();
    std::os::unix::fs::symlink("/usr/lib", desk.path("linked")).unwrap();
    let _server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    for command in
        ["serve --with-runner --db linked/none/judge.db", "problem create c p linked/none --kind text"]
    {
        let refused = desk.run(command);
        assert!(
            refused.status != Some(0) && refused.errors.contains("can read all of /usr/lib"),
            "{refused:?}"
        );
    }
}
