//! A season of several contests.

use tonic::{Code, Status};

use super::*;
use crate::support::{binary::Desk, http::http};

/// Makes a round whose one problem is worth `points`. Each of the `players` is an id, a country and their wrong tries.
async fn add_round(judge: &Judge, contest: v1::Contest, points: u32, players: &[(&str, &str, usize)]) {
    let contest_id = contest.id.clone();
    let problem = Some(v1::Problem { points: Some(points), ..problem("A", v1::ProblemKind::Solve) });
    let problems = vec![v1::NewProblem { problem, tests: vec![test(EASY)] }];
    let mut admin = judge.admin.admin();
    let has_windows = contest.duration.is_some();
    admin.create_contest(v1::CreateContestRequest { contest: Some(contest), problems }).await.unwrap();
    for &(id, country, wrong_tries) in players {
        let participants = vec![v1::Participant {
            id: id.into(),
            display_name: format!("={id} of {contest_id}"),
            attributes: attributes(&[("country", country), ("email", "private@example.org")]),
            ..Default::default()
        }];
        let request = v1::CreateParticipantsRequest { contest_id: contest_id.clone(), participants };
        let token =
            admin.create_participants(request).await.unwrap().into_inner().credentials.remove(0).token;
        let player = judge.anyone.with_token(&token);
        if has_windows {
            let request = v1::StartContestRequest { contest_id: contest_id.clone(), ..Default::default() };
            player.contest().start_contest(request).await.unwrap();
        }
        for answer in std::iter::repeat_n(EASY, wrong_tries).chain([FULL]) {
            let request = v1::SubmitRequest { contest_id: contest_id.clone(), ..submission("A", &[answer]) };
            player.submit(request).await.unwrap();
        }
    }
}

fn round(id: &str, contest: v1::Contest) -> v1::Contest {
    v1::Contest { id: id.into(), public_attributes: vec!["country".into()], ..contest }
}

/// The third round has windows, and is still running.
async fn season() -> Judge {
    let judge = Judge::start().await;
    let puzzle = || scored(v1::Scoring::Puzzle);
    add_round(&judge, round("r1", puzzle()), 100, &[("ann", "IN", 0), ("bob", "JP", 1), ("cy", "IN", 2)])
        .await;
    add_round(&judge, round("r2", puzzle()), 200, &[("ann", "", 3), ("bob", "IN", 0), ("di", "JP", 1)]).await;
    add_round(&judge, round("r3", weekend(v1::Scoring::Puzzle)), 300, &[("ann", "", 1), ("cy", "IN", 0)])
        .await;
    judge
}

fn best(best: u32, contests: &[&str]) -> v1::GetSeriesRequest {
    v1::GetSeriesRequest {
        contest_ids: contests.iter().map(|&id| id.into()).collect(),
        best,
        ..Default::default()
    }
}

async fn series(api: &Api, request: v1::GetSeriesRequest) -> Result<v1::GetSeriesResponse, Status> {
    Ok(api.contest().get_series(request).await?.into_inner())
}

async fn totals(api: &Api, request: v1::GetSeriesRequest) -> Vec<String> {
    let rows = series(api, request).await.unwrap().rows;
    rows.iter().map(|row| format!("{} {} {}", row.rank, row.participant_id, row.total)).collect()
}

const ROUNDS: [&str; 3] = ["r1", "r2", "r3"];

#[tokio::test]
async fn each_ids_best_results_are_added_up_as_far_as_the_reader_may_see_them() {
    let judge = season().await;
    assert_eq!(
        totals(&judge.admin, best(2, &ROUNDS)).await,
        ["1 ann 370", "1 cy 370", "3 bob 290", "4 di 180"]
    );
    assert_eq!(totals(&judge.admin, best(0, &ROUNDS)).await[0], "1 ann 450");
    assert_eq!(
        totals(&judge.anyone, best(2, &ROUNDS)).await,
        ["1 bob 290", "2 ann 180", "2 di 180", "4 cy 70"]
    );
    assert!(series(&judge.anyone, best(2, &ROUNDS)).await.unwrap().contests[2].withheld);

    judge.set_time(WEEKEND);
    let ann = series(&judge.anyone, best(2, &ROUNDS)).await.unwrap().rows.remove(0);
    let results: Vec<_> = ann.results.iter().map(|one| (one.score, one.rank, one.counted)).collect();
    assert_eq!(results, [(100, 1, true), (80, 3, false), (270, 2, true)]);
    assert_eq!((&*ann.display_name, ann.attributes), ("=ann of r3", attributes(&[("country", "IN")])));

    let only =
        |name, value| v1::GetSeriesRequest { attributes: attributes(&[(name, value)]), ..best(1, &ROUNDS) };
    assert_eq!(totals(&judge.anyone, only("country", "IN")).await, ["1 cy 300", "2 ann 270", "3 bob 200"]);
    refused(
        series(&judge.anyone, only("email", "private@example.org")).await,
        Code::Unauthenticated,
        "token",
    );
}

#[tokio::test]
async fn icpc_rounds_add_up_solves_and_then_penalties_and_go_with_no_others() {
    let judge = season().await;
    add_round(&judge, round("i1", contest()), 1, &[("ann", "", 3), ("bob", "", 1)]).await;
    add_round(&judge, round("i2", contest()), 1, &[("ann", "", 0), ("bob", "", 1)]).await;
    assert_eq!(totals(&judge.anyone, best(0, &["i1", "i2"])).await, ["1 bob 2", "2 ann 2"]);
    assert_eq!(totals(&judge.anyone, best(1, &["i1", "i2"])).await, ["1 ann 1", "2 bob 1"]);
    for (contests, cause) in [
        (&["i1", "r1"][..], "cannot be added up"),
        (&["r1", "r1"], "given twice"),
        (&[], "is required"),
        (&["r1"; 65], "64 contests"),
    ] {
        refused(series(&judge.anyone, best(0, contests)).await, Code::InvalidArgument, cause);
    }
}

#[tokio::test]
async fn the_pages_of_a_series_agree_while_a_round_changes_and_serve_no_other_reader() {
    let judge = season().await;
    let first_page = v1::GetSeriesRequest { page_size: 2, ..best(2, &ROUNDS) };
    let page_token = series(&judge.admin, first_page.clone()).await.unwrap().next_page_token;
    let second_page = v1::GetSeriesRequest { page_token, ..first_page.clone() };
    refused(series(&judge.anyone, second_page.clone()).await, Code::Aborted, "snapshot");
    let participant =
        Some(v1::Participant { id: "cy".into(), disqualified: Some(true), ..Default::default() });
    let request = v1::UpdateParticipantRequest { contest_id: "r3".into(), participant, update_mask: None };
    judge.admin.admin().update_participant(request).await.unwrap();
    assert_eq!(totals(&judge.admin, second_page).await, ["3 bob 290", "4 di 180"]);
    assert_eq!(totals(&judge.admin, first_page).await, ["1 ann 370", "2 bob 290"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_table_and_both_csv_files_agree_and_hold_nothing_private() {
    let judge = season().await;
    judge.set_time(WEEKEND);
    let desk = judge.desk();
    let table = desk.run_as(ADMIN_TOKEN, "leaderboard r1 --series r2,r3 --best 2 --by country", "").ok();
    let lines: Vec<_> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[1], "1 ann =ann of r3 IN 370 100 (80) 270");
    assert!(lines.contains(&"1 di =di of r2 JP 180 . 180 .".to_owned()), "{table}");

    let csv = desk.run_as(ADMIN_TOKEN, "export r1 --series r2,r3 --best 2", "").ok();
    assert!(csv.contains("\n1,ann,'=ann of r3,370,100,1,true,80,3,false,270,2,true,IN\n"), "{csv}");
    let request = br#"{"contestId": "r1", "otherContestIds": ["r2", "r3"], "best": 2, "format": "EXPORT_FORMAT_SERIES"}"#;
    let from_page =
        http(&judge.url, crate::support::http::EXPORT, &["content-type: application/json".into()], request)
            .await
            .1;
    assert!(from_page.contains(&csv), "{from_page}");
    let json = desk.run_as(ADMIN_TOKEN, "export r1 --series r2,r3 --json", "").ok();
    assert!(json.contains("450") && !json.contains("private@"), "{json}");
}

/// Makes a round whose one problem is worth 100 points. `import` is the arguments of `participant import`.
fn play(desk: &Desk, contest: &str, import: &str, solvers: &[&str]) {
    desk.write("easy.txt", EASY);
    desk.write("right.txt", FULL);
    desk.run(&format!(
        "contest create {contest} --start 2023-11-14T00:00Z --end 2023-11-16T00:00Z --scoring puzzle"
    ))
    .ok();
    desk.run(&format!("problem create {contest} A easy.txt --kind solve")).ok();
    desk.run(&format!("participant import {contest} {import} --out {contest}.csv")).ok();
    for solver in solvers {
        desk.run(&format!("submit {contest} A right.txt --as {solver}")).ok();
    }
}

async fn totals_by_name(judge: &Judge, contests: &[&str]) -> Vec<String> {
    let rows = series(&judge.admin, best(0, contests)).await.unwrap().rows;
    rows.iter().map(|row| format!("{} {}", row.display_name, row.total)).collect()
}

/// Forgets which ids were made up, as 0.2.0 did not store that, and runs the migration's step that finds them.
async fn upgraded(judge: Judge) -> Judge {
    let migration = include_str!("../../../migrations/0010_grounds.sql");
    let marks_stored_ids = migration.split(";\n").find(|step| step.contains("UPDATE participants")).unwrap();
    let database = judge.folder.path().join("judge.db");
    execute_sql(&database, "UPDATE participants SET id_made_up_for = NULL").await;
    execute_sql(&database, marks_stored_ids).await;
    judge.restart().await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_made_up_id_joins_nobody_to_a_stranger_nor_does_one_that_an_earlier_release_stored() {
    let judge = Judge::start().await;
    let desk = judge.desk();
    desk.write("first.csv", "name,class\nAnn Lee,9A\nBo Chan,9B\nBo Chan,9C\n");
    play(&desk, "autumn", "first.csv", &["p001", "p003"]);
    desk.write("second.csv", "name,class\nAl Day,9C\nANN LEE,9A\nBo Chan,9B\n");
    play(&desk, "spring", "second.csv", &["p002"]);
    let expected = ["ANN LEE 200", "Bo Chan 100", "Al Day 0", "Bo Chan 0"];
    assert_eq!(totals_by_name(&judge, &["autumn", "spring"]).await, expected);

    play(&desk, "carried", "--from autumn", &["p001"]);
    desk.run("participant rename carried p001 'Ann Roy'").ok();
    let carried = ["Ann Roy 200", "Bo Chan 100", "Bo Chan 0"];
    assert_eq!(totals_by_name(&judge, &["autumn", "carried"]).await, carried);

    desk.write("moved_up.csv", desk.read("autumn.csv").replace(",9", ",10"));
    play(&desk, "copied", "moved_up.csv", &["p003"]);
    assert_eq!(
        totals_by_name(&judge, &["autumn", "copied"]).await,
        ["Bo Chan 200", "Ann Lee 100", "Bo Chan 0"]
    );

    let judge = upgraded(judge).await;
    assert_eq!(totals_by_name(&judge, &["autumn", "spring"]).await, expected);
    // The upgrade step for somebody who was renamed in one round.
    judge.desk().run("participant rename autumn p001 'Ann Roy'").ok();
    assert_eq!(totals_by_name(&judge, &["autumn", "carried"]).await, carried);
}

#[tokio::test(flavor = "multi_thread")]
async fn row_numbers_join_nobody_unless_the_organiser_names_them_as_ids() {
    let judge = Judge::start().await;
    let desk = judge.desk();
    let form = "ID,Start time,Completion time,Email,Name\n";
    for (contest, roster, flags, solver) in [
        ("form1", format!("{form}71,8:00,8:01,ann@x.org,Ann\n"), "", "71"),
        ("form2", format!("{form}71,9:00,9:01,cy@x.org,Cy\n72,9:10,9:11,ann@x.org,Ann\n"), "", "72"),
        ("list1", "ID,Name\n1,Ann\n".into(), "", "1"),
        ("list2", "ID,Name\n1,Cy\n4,Ann\n".into(), "", "4"),
        ("school1", "ID,Name\n4711,Ann\n".into(), "", "4711"),
        ("school2", "ID,Name\n4711,Anne\n".into(), "", "4711"),
        ("club1", "ID,Name\n1,Ann\n".into(), "--id-column ID", "1"),
        ("club2", "ID,Name\n1,Anne\n".into(), "--id-column ID", "1"),
    ] {
        desk.write("roster.csv", roster);
        play(&desk, contest, &format!("roster.csv {flags}"), &[solver]);
    }
    assert_eq!(totals_by_name(&judge, &["club1", "club2"]).await, ["Anne 200"]);
    let check = async |judge: &Judge| {
        assert_eq!(totals_by_name(judge, &["form1", "form2"]).await, ["Ann 200", "Cy 0"]);
        assert_eq!(totals_by_name(judge, &["list1", "list2"]).await, ["Ann 200", "Cy 0"]);
        assert_eq!(totals_by_name(judge, &["school1", "school2"]).await, ["Anne 200"]);
    };
    check(&judge).await;
    check(&upgraded(judge).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn namesakes_are_joined_only_if_nothing_about_the_person_differs() {
    let judge = Judge::start().await;
    let desk = judge.desk();
    // Each round's roster, and how many rounds each row of the season has.
    let seasons: &[(&[&str], &[usize])] = &[
        (&["Name,Class\nIvan,5A\nBo,9B", "Name,Class\nIvan,11B\nCy,9B"], &[1, 1, 1, 1]),
        (&["Name,Mail\nAnn,a@x.org\nBo,b@x.org", "Name,Email\nAnn,other@x.org\nBo,B@x.org"], &[2, 1, 1]),
        (&["Sent,Name,Class\n8:00,Ann,9A\n8:05,Bo,9B", "Sent,Name,Class\n9:00,Bo,9B\n9:05,Ann,9A"], &[2, 2]),
        (&["№,Name,Class\n1,Ann,9A\n2,Bo,9B", "№,Name,Class\n1,Bo,9B\n2,Ann,9A"], &[2, 2]),
        (&["Name,Class\nIvan,5", "Name,Class\nIvan,11"], &[1, 1]),
        (
            &["Name,Class,Room\nAnn,9A,1\nAnn,9B,2", "Name,Class,Mail\nAnn,9B,b@x.org\nAnn,9A,a@x.org"],
            &[2, 2],
        ),
        // A round that says less of somebody is no bridge between two namesakes.
        (&["Name,Class\nIvan,5A", "Name,Class\nIvan,11B", "Name\nIvan"], &[2, 1]),
        (&["Name,Mail\nAnn,a@x.org", "Name,Mail\nAnn,b@x.org", "Name\nAnn"], &[2, 1]),
        (&["Name\nIvan", "Name,Class\nIvan,5A", "Name,Class\nIvan,11B"], &[1, 1, 1]),
    ];
    for (season, (rosters, expected)) in seasons.iter().enumerate() {
        let contests: Vec<_> = (0..rosters.len()).map(|round| format!("s{season}r{round}")).collect();
        for (contest, roster) in contests.iter().zip(*rosters) {
            desk.write("roster.csv", roster);
            play(&desk, contest, "roster.csv", &["p001", "p002"][..roster.lines().count() - 1]);
        }
        let request = v1::GetSeriesRequest { contest_ids: contests, ..Default::default() };
        let rows = series(&judge.admin, request).await.unwrap().rows;
        assert_eq!(
            rows.iter().map(|row| row.total as usize / 100).collect::<Vec<_>>(),
            *expected,
            "{rosters:?}"
        );
    }
}
