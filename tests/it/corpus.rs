//! Other people's data, which is not part of the project. `SUDOKU_JUDGE_CORPUS` names its folder.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{binary::run, *};

pub fn path(name: &str) -> PathBuf {
    std::path::absolute(std::env::var_os("SUDOKU_JUDGE_CORPUS").expect("SUDOKU_JUDGE_CORPUS is not set"))
        .unwrap()
        .join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn data(name: &str) -> Value {
    let data: Value = serde_json::from_str(&text(name)).unwrap();
    assert!(data != json!([]) && data != json!({}), "{name} holds nothing to test");
    data
}

fn list<T: serde::de::DeserializeOwned>(value: &Value) -> Vec<T> {
    let list: Vec<T> = serde_json::from_value(value.clone()).unwrap();
    assert!(!list.is_empty(), "a list of the corpus holds nothing to test");
    list
}

#[tokio::test]
#[ignore = "needs the corpus"]
async fn the_euler_file_sums_to_24702() {
    let (judge, text) = (Judge::playing(contest()).await, text("euler96.txt"));
    let request = v1::SumEulerRequest { text: text.clone(), ..Default::default() };
    assert_eq!(judge.admin.checker().sum_euler(request).await.unwrap().into_inner().sum, 24702);
    judge.admin.add_problem(problem("E", v1::ProblemKind::Euler), vec![test(&text)]).await.unwrap();
    assert_eq!(judge.by("ann").verdict("E", &[&run("check euler", &text).ok()]).await, v1::Verdict::Accepted);
}

#[tokio::test]
#[ignore = "needs the corpus"]
async fn every_case_gets_its_three_answers_in_few_steps() {
    let (judge, cases) = (Judge::start().await, list::<Value>(&data("cases.json")));
    assert_eq!(cases.len(), 124);
    assert!(cases.iter().any(|case| case["solution"].is_string()));
    let mut checker = judge.admin.checker();
    for case in cases {
        let text = || case["board"].as_str().unwrap().to_owned();
        let solved = checker
            .check_solved(v1::CheckSolvedRequest { text: text(), ..Default::default() })
            .await
            .unwrap()
            .into_inner();
        let valid = checker
            .check_valid(v1::CheckValidRequest { text: text(), ..Default::default() })
            .await
            .unwrap()
            .into_inner();
        let found = checker
            .solve(v1::SolveRequest { text: text(), ..Default::default() })
            .await
            .unwrap()
            .into_inner();
        let answers = json!([solved.results[0].ok, valid.results[0].ok, found.results[0].count - 1]);
        assert_eq!(answers, json!([case["solved"], case["valid"], case["solutions"]]), "{case}");
        // A thirtieth of the usual budget.
        let line = run("solve --steps 1000000", text()).ok();
        assert!(
            line != "undecided\n" && case["solution"].as_str().is_none_or(|solution| line.trim() == solution),
            "{case}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_format_reads_to_its_boards() {
    for (name, expected) in data("formats.json").as_object().unwrap() {
        let bytes = std::fs::read(path("formats").join(name)).unwrap();
        assert_eq!(run("convert --to json", &bytes).json(), expected["boards"], "{name}");
        let shape = sudoku_judge::format::read_all(&bytes, &Default::default()).unwrap()[0].shape();
        assert_eq!(json!([shape.box_rows(), shape.box_columns()]), expected["box"], "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_ambiguous_or_damaged_file_exits_2_with_its_cause() {
    for name in data("refuse.json").as_object().unwrap().keys() {
        let cause = match name.as_str() {
            "euler_trailing_header.txt" => "`Grid 00` has no grid",
            "blank_cells_collapsed.txt" => "column positions",
            "16x16_or_sixteen_4x4.txt" => "sixteen 4x4 boards (--size",
            "euler_box_order.txt" => "the order of the cells",
            _ => "pencil marks",
        };
        run("convert --to line", text(&format!("refuse/{name}"))).fails(2, cause);
    }
}

async fn replay(judge: &Judge, runs: &[v1::SubmitRequest]) {
    for batch in runs.chunks(500) {
        let results = judge.admin.submit_batch(batch.to_vec()).await;
        assert_eq!(results.len(), batch.len());
        assert!(results.iter().all(Result::is_ok));
    }
}

/// A judge that has the contest's teams and whose clock is past its end.
async fn after_the_end(real: &Value, scoring: v1::Scoring) -> Judge {
    let (judge, length) = (Judge::start().await, real["contest"]["duration_s"].as_i64().unwrap());
    let freeze_time = real["contest"]["freeze_s"].as_i64().and_then(|frozen| at(length - frozen));
    judge
        .admin
        .create_contest(v1::Contest { end_time: at(length), freeze_time, ..scored(scoring) })
        .await
        .unwrap();
    judge.admin.enrol(&list::<String>(&real["teams"]), v1::Role::Contestant).await.unwrap();
    judge.set_time(2 * length);
    judge
}

fn sorted(values: impl IntoIterator<Item = Value>) -> Vec<String> {
    let mut texts: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    texts.sort();
    texts
}

pub async fn guilin(arrange: impl FnOnce(&mut Vec<v1::SubmitRequest>)) -> Judge {
    let real = data("contests/ccpc2023-guilin.json");
    let judge = after_the_end(&real, v1::Scoring::Icpc).await;
    for id in list::<String>(&real["problems"]) {
        judge.admin.add_problem(problem(&id, v1::ProblemKind::Solve), vec![test(EASY)]).await.unwrap();
    }
    let mut runs = icpc_runs(&real["runs"]);
    arrange(&mut runs);
    replay(&judge, &runs).await;
    judge.admin.unfreeze().await.unwrap();
    judge
}

fn icpc_runs(runs: &Value) -> Vec<v1::SubmitRequest> {
    let run = |(team, problem, second, accepted): (String, String, i64, bool)| {
        replayed(&team, second, &problem, &[&if accepted { FULL.into() } else { wrong() }])
    };
    list(runs).into_iter().map(run).collect()
}

#[tokio::test]
#[ignore = "needs the corpus"]
async fn guilin_gives_the_official_rows_and_cells_in_any_order_of_arrival() {
    let rows = sorted(list(&data("contests/ccpc2023-guilin.json")["expected"]));
    let cells = sorted(list(&data("contests/ccpc2023-guilin.cells.json")));
    assert_eq!((rows.len(), cells.len()), (269, 1284));
    // Runs of the same second count in the order of their arrival, so they stay together.
    let shuffle = |runs: &mut Vec<v1::SubmitRequest>| {
        runs.sort_by_key(|run| fastrand::Rng::with_seed(run.submit_time.unwrap().seconds as u64).u64(..))
    };
    for judge in [guilin(|_| {}).await, guilin(shuffle).await] {
        let board = judge.anyone.board().await;
        assert_eq!(
            sorted(board.rows.iter().map(|row| json!([
                row.participant_id,
                row.rank,
                row.solved,
                row.penalty_minutes
            ]))),
            rows
        );
        let tried = board
            .rows
            .iter()
            .flat_map(|row| row.cells.iter().filter(|cell| cell.tries > 0).map(move |cell| (row, cell)));
        assert_eq!(
            sorted(tried.map(|(row, cell)| json!([
                row.participant_id,
                cell.problem_id,
                cell.tries,
                cell.solve_minute,
                cell.first_to_solve
            ]))),
            cells
        );
        replay(&judge, &icpc_runs(&data("contests/ccpc2023-guilin.late-runs.json"))).await;
        assert_eq!(judge.restart().await.anyone.board().await, board);
    }
}

#[tokio::test]
#[ignore = "needs the corpus"]
async fn roi_gives_the_official_totals() {
    let real = data("contests/roi2023-practice.json");
    let (judge, runs) = (
        after_the_end(&real, v1::Scoring::Ioi).await,
        list::<(String, String, i64, Vec<u32>)>(&real["runs"]),
    );
    // The real contest has partial scores in a group. Each rise from one score to the next is a group here.
    let mut steps = std::collections::BTreeMap::<&str, std::collections::BTreeSet<(usize, u32)>>::new();
    for (_, problem, _, points) in &runs {
        steps
            .entry(problem)
            .or_default()
            .extend(points.iter().copied().enumerate().filter(|&(_, points)| points > 0));
    }
    for (id, steps) in &steps {
        let below = |&(group, points): &(usize, u32)| {
            steps.range((group, 0)..(group, points)).next_back().map_or(0, |step| step.1)
        };
        let groups: Vec<_> = steps
            .iter()
            .map(|step| v1::Group {
                name: format!("{step:?}"),
                points: Some(step.1 - below(step)),
                ..Default::default()
            })
            .collect();
        let tests = groups.iter().map(|group| v1::Test { group: group.name.clone(), ..test(EASY) }).collect();
        judge
            .admin
            .add_problem(v1::Problem { groups, ..problem(id, v1::ProblemKind::Solve) }, tests)
            .await
            .unwrap();
    }
    let submission = |(team, problem, second, points): &(String, String, i64, Vec<u32>)| {
        let answers: Vec<_> = steps[problem.as_str()]
            .iter()
            .map(|&(group, step)| if points[group] >= step { FULL } else { EASY })
            .collect();
        replayed(team, *second, problem, &answers)
    };
    replay(&judge, &runs.iter().map(submission).collect::<Vec<_>>()).await;
    let totals =
        judge.anyone.board().await.rows.into_iter().map(|row| json!([row.participant_id, row.points]));
    assert_eq!(sorted(totals), sorted(list(&real["expected"])));
}

#[test]
#[ignore = "needs the corpus"]
fn every_variant_gets_its_count_and_its_solution() {
    let index = list::<Value>(&data("variants/index.json"));
    let known: Vec<_> = index.iter().filter(|entry| !entry["solutions"].is_null()).collect();
    let files: Vec<_> = known
        .iter()
        .map(|entry| text(&format!("variants/puzzles/{}", entry["file"].as_str().unwrap())))
        .collect();
    for (entry, file) in known.iter().zip(&files) {
        let result = &run("solve --json", file).json()[0];
        let count = ["NONE", "ONE", "MANY"][entry["solutions"].as_u64().unwrap() as usize];
        assert_eq!(result["count"], format!("SOLUTION_COUNT_{count}"), "{}", entry["file"]);
        if count == "ONE" {
            assert_eq!(result["solution"]["cells"], entry["solution"], "{}", entry["file"]);
        }
    }
    assert!(known.len() > 108);
}

#[test]
#[ignore = "needs the corpus"]
fn hard_large_grids_are_decided_and_their_answers_accepted() {
    let desk = binary::Desk::new();
    let puzzles = text("puzzles/janko25.txt");
    let puzzles: Vec<_> = puzzles.lines().filter(|line| line.len() == 625).collect();
    assert_eq!(puzzles.len(), 18);
    // The slowest variants take a third of the time. The benchmark solves them all.
    for puzzle in &puzzles[10..] {
        desk.write("in", puzzle);
        let solution = desk.run("solve in").ok();
        assert_eq!(solution.trim().len(), 625, "{solution}");
        desk.write("out", solution);
        desk.write("empty", "");
        desk.run("adapter testlib --kind solve in out empty").ok();
    }
}
