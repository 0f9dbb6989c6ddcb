//! The SQL views say what the API says, and the worked queries give the right answers.

use std::path::Path;

use sqlx::{AssertSqlSafe, ConnectOptions, Row, sqlite::SqliteConnectOptions};

use crate::support::{binary::Desk, *};

/// Each row's values, with a space between them.
async fn query(database: &Path, sql: &str) -> Vec<String> {
    let mut connection =
        SqliteConnectOptions::new().filename(database).read_only(true).connect().await.unwrap();
    let rows = sqlx::query(AssertSqlSafe(sql.to_owned())).fetch_all(&mut connection).await.unwrap();
    let describe = |row: &sqlx::sqlite::SqliteRow| {
        let value =
            |column| row.try_get_unchecked::<Option<String>, _>(column).unwrap().unwrap_or("-".into());
        (0..row.len()).map(value).collect::<Vec<_>>().join(" ")
    };
    rows.iter().map(describe).collect()
}

/// Compares every contest's rows of the views with what the commands print.
async fn assert_views_agree(desk: &Desk, database: &Path) {
    let list = |line: &str, field: &str| desk.run(line).json()[field].as_array().unwrap().clone();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let contests: Vec<_> =
        list("contest list --json", "contests").iter().map(|one| text(&one["id"])).collect();
    assert_eq!(query(database, "SELECT contest_id FROM report_contests ORDER BY 1").await, contests);
    for contest in contests {
        let rows = async |columns: &str, view: &str| {
            query(
                database,
                &format!("SELECT {columns} FROM {view} WHERE contest_id = '{contest}' ORDER BY 1"),
            )
            .await
        };
        let csv = desk.run(&format!("submissions {contest} --csv")).ok();
        let mut submissions: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
            .records()
            .map(|record| {
                let record = record.unwrap();
                let time: jiff::Timestamp = record[1].parse().unwrap();
                let practice = u8::from(&record[8] == "true");
                format!(
                    "{} {time:.6} {} {} {} {} {practice}",
                    &record[0], &record[2], &record[3], &record[4], &record[6]
                )
            })
            .collect();
        submissions.sort_by_key(|line| line.split(' ').next().unwrap().parse::<u32>().unwrap());
        let columns = "id, submit_time, participant_id, display_name, problem_id, verdict, practice";
        assert_eq!(rows(columns, "report_submissions").await, submissions);

        let people = list(&format!("participant list {contest} --json"), "participants");
        let person = |one: &serde_json::Value| {
            let role = text(&one["role"]).trim_start_matches("ROLE_").to_lowercase();
            format!(
                "{} {} {role} {}",
                text(&one["id"]),
                text(&one["display_name"]),
                u8::from(one["disqualified"] == true)
            )
        };
        let columns = "participant_id, display_name, role, disqualified";
        assert_eq!(rows(columns, "report_participants").await, people.iter().map(person).collect::<Vec<_>>());

        let problems = list(&format!("problem list {contest} --json"), "problems");
        let problem = |(one, position): (&serde_json::Value, u32)| {
            format!("{position} {} {}", text(&one["id"]), one["revision"])
        };
        let expected: Vec<_> = problems.iter().zip(1..).map(problem).collect();
        assert_eq!(rows("position, problem_id, revision", "report_problems").await, expected);
    }
    let check = |one: &serde_json::Value| format!("{} {}", one["id"], text(&one["caller"]));
    let checks: Vec<_> = list("checks --json", "checks").iter().map(check).collect();
    assert_eq!(query(database, "SELECT id, caller FROM report_checks ORDER BY 1").await, checks);
}

/// The obvious queries of the tables get each of these submissions wrong.
async fn with_corrections() -> Judge {
    let mut judge = Judge::taking_programs().await;
    judge.add_juror().await;
    judge.admin.enrol(&["dee"], v1::Role::Contestant).await.unwrap();
    for (id, class) in [("ann", "9A"), ("bob", "9B"), ("dee", "9A")] {
        judge.admin.give_attributes(id, &[("class", class)]).await.unwrap();
    }
    judge.play(10, "cy", "A", &[FULL]).await;
    judge.admin.set_disqualified("cy", true).await;
    let overruled = judge.play(20, "bob", "A", &[FULL]).await;
    judge.admin.overrule(overruled.id, v1::Verdict::WrongAnswer).await;
    let answered = |answer: &str| vec![v1::Test { answer: answer.into(), ..test("The square of 3") }];
    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), answered("6")).await.unwrap();
    judge.play(30, "bob", "T", &["6"]).await;
    judge.admin.replace_tests("T", answered("9")).await;
    judge.admin.rejudge(false).await;
    judge.hand_in("ann", "right").await;
    judge.admin.as_runner("one").judge_next().await;
    judge.hand_in("bob", "waits").await;
    judge.play(3000, "bob", "A", &[FULL]).await;
    judge.admin.submit(replayed("ann", 5, "A", &[FULL])).await.unwrap();
    judge.admin.update_contest(v1::Contest { end_time: at(3000), ..contest() }, &["end_time"]).await.unwrap();
    judge.desk().run_as(ADMIN_TOKEN, "check solved --record", FULL).ok();
    judge
}

#[tokio::test(flavor = "multi_thread")]
async fn the_views_agree_with_the_api_after_overrides_rejudges_and_moved_times() {
    let judge = with_corrections().await;
    let database = judge.folder.path().join("judge.db");
    assert_views_agree(&judge.desk(), &database).await;

    for verdict in (1..).map_while(|number| v1::Verdict::try_from(number).ok()) {
        let request = v1::OverrideVerdictRequest {
            contest_id: "c".into(),
            submission_id: 2,
            verdict: verdict.into(),
            reason: "each in turn".into(),
            dry_run: false,
        };
        if judge.admin.admin().override_verdict(request).await.is_ok() {
            assert_views_agree(&judge.desk(), &database).await;
        }
    }
}

#[tokio::test]
async fn the_views_agree_with_the_api_on_the_first_releases_database() {
    let mut desk = Desk::new();
    desk.write("judge.db", include_bytes!("../released/0.1.0.db"));
    let _server = desk.serve();
    assert_views_agree(&desk, &desk.path("judge.db")).await;
    assert_ne!(query(&desk.path("judge.db"), "SELECT count(*) FROM report_submissions").await, ["0"]);
}

fn worked_queries() -> Vec<String> {
    let blocks = include_str!("../../docs/operations.md").split("```sql\n").skip(1);
    blocks.map(|block| block.split("```").next().unwrap().replace("'classics'", "'c'")).collect()
}

#[tokio::test]
async fn with_windows_all_who_needed_the_least_time_solved_first_in_sql_and_on_the_leaderboard() {
    let duration = Some(prost_types::Duration { seconds: 900, nanos: 0 });
    let judge = Judge::playing(v1::Contest { duration, ..contest() }).await;
    for (contestant, start, solve) in [("ann", 0, 700), ("bob", 1000, 1600), ("cy", 2000, 2600)] {
        judge.set_time(start);
        judge.by(contestant).start().await.unwrap();
        judge.play(solve, contestant, "A", &[FULL]).await;
    }
    let first = query(&judge.folder.path().join("judge.db"), &worked_queries()[1]).await;
    assert_eq!(first, ["A bob bob 600.0", "A cy cy 600.0"]);
    let marked = judge.admin.board().await.rows.into_iter().filter(|row| row.cells[0].first_to_solve);
    assert_eq!(marked.map(|row| row.participant_id).collect::<Vec<_>>(), ["bob", "cy"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_worked_queries_give_the_right_answers() {
    let judge = with_corrections().await;
    let mut answers = Vec::new();
    for sql in worked_queries() {
        answers.push(query(&judge.folder.path().join("judge.db"), &sql).await);
    }
    let expected: [&[&str]; 6] = [
        &["ann 2"],
        &["A ann ann 5.0", "P ann ann 30.0"],
        &["9A 2 1", "9B 1 0"],
        &["dee dee"],
        &["A accepted 2", "A wrong-answer 1", "P accepted 1", "P pending 1", "T wrong-answer 1"],
        &["2023-11-14 admin 1"],
    ];
    assert_eq!(answers, expected);
    assert_eq!(judge.admin.standings().await[..2], ["1 ann 2 0 0", "2 bob 0 0 0"]);
}
