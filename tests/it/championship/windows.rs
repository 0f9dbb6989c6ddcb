//! Starting, the edges of a window, and what it earns.

use tonic::Code;

use super::*;

#[tokio::test]
async fn starting_twice_or_from_two_devices_is_one_start_that_survives_a_restart() {
    let judge = Judge::playing(weekend(v1::Scoring::Icpc)).await;
    judge.set_time(100);
    let devices = [judge.by("ann"), Api::connect(&judge.url).with_token(&judge.tokens["ann"])];
    let (first, second) = tokio::join!(devices[0].start(), devices[1].start());
    assert_eq!([first.unwrap(), second.unwrap()], [window(100, 100 + WINDOW); 2]);
    let version = judge.admin.board().await.version;
    assert_eq!(judge.begin(200, "ann").await, window(100, 100 + WINDOW));

    let judge = judge.restart().await;
    assert_eq!(judge.begin(WEEKEND + 1, "ann").await, window(100, 100 + WINDOW));
    assert_eq!(judge.admin.start_for("ann", Some(50)).await.unwrap(), window(100, 100 + WINDOW));
    assert_eq!(judge.admin.board().await.version, version);
    assert_eq!(judge.anyone.standings().await, ["1 ann 0 0 0"]);
    let request = v1::GetContestRequest { contest_id: "c".into() };
    let seen = judge.by("ann").contest().get_contest(request).await.unwrap().into_inner();
    assert_eq!(seen.window, Some(window(100, 100 + WINDOW)));
}

#[tokio::test]
async fn a_start_needs_a_duration_and_a_time_within_the_contest() {
    let judge = Judge::playing(contest()).await;
    refused(judge.by("ann").start().await, Code::FailedPrecondition, "no duration");
    refused(judge.admin.extend("ann", 60).await, Code::FailedPrecondition, "no duration");

    let mut judge = Judge::playing(v1::Contest { start_time: at(60), ..weekend(v1::Scoring::Icpc) }).await;
    let (runner, juror) = (judge.add_runner().await, judge.add_juror().await);
    refused(judge.by("ann").start().await, Code::FailedPrecondition, "starts at");
    judge.set_time(600);
    refused(judge.by("ann").start_for("bob", None).await, Code::PermissionDenied, "somebody else's");
    refused(judge.by("ann").start_for("ann", Some(500)).await, Code::PermissionDenied, "start_time");
    refused(juror.start_for("ann", None).await, Code::PermissionDenied, "or an admin");
    refused(runner.start_for("ann", Some(601)).await, Code::InvalidArgument, "in the future");
    refused(runner.start_for("ann", Some(59)).await, Code::FailedPrecondition, "starts at");
    refused(runner.start_for("juror", None).await, Code::InvalidArgument, "not a contestant");
    refused(runner.submit(replayed("ann", 600, "A", &[FULL])).await, Code::FailedPrecondition, "not begun");
    assert_eq!(runner.start_for("ann", Some(120)).await.unwrap(), window(120, 120 + WINDOW));
    refused(runner.submit(replayed("ann", 119, "A", &[FULL])).await, Code::FailedPrecondition, "not begun");

    judge.admin.set_disqualified("cy", true).await;
    refused(judge.by("cy").start().await, Code::PermissionDenied, "disqualified");
    judge.set_time(WEEKEND);
    refused(judge.by("bob").start().await, Code::FailedPrecondition, "ended at");
    assert!(judge.play(WEEKEND, "bob", "A", &[FULL]).await.practice);
    assert_eq!(judge.anyone.standings().await, ["1 ann 0 0 0"]);
}

#[tokio::test]
async fn settings_that_do_not_go_together_are_refused_and_an_old_mask_clears_none() {
    let judge = Judge::start().await;
    let length = |seconds| Some(Duration { seconds, nanos: 0 });
    for (contest, cause) in [
        (v1::Contest { freeze_time: at(60), ..with_bonus() }, "has no freeze"),
        (v1::Contest { duration: length(0), ..with_bonus() }, "longer than 0"),
        (v1::Contest { duration: length(i64::MAX), ..with_bonus() }, "366 days"),
        (v1::Contest { bonus_per_minute: 10, ..contest() }, "needs puzzle scoring"),
        (v1::Contest { bonus_per_minute: 10_001, ..with_bonus() }, "past the limit"),
        (v1::Contest { registration_limit: Some(0), ..contest() }, "close the registration"),
    ] {
        refused(judge.admin.create_contest(contest).await, Code::InvalidArgument, cause);
    }
    let whole = v1::Contest {
        rules: "No solvers.".into(),
        registration_open: true,
        registration_code: "owl".into(),
        registration_attributes: vec!["country".into()],
        registration_limit: Some(7),
        ..with_bonus()
    };
    let created = judge.admin.create_contest(whole).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(judge.admin.update_contest(created.clone(), &["*"]).await.unwrap(), created);
}

#[tokio::test]
async fn shifting_a_contestant_by_a_day_changes_nothing_on_the_leaderboard() {
    for scoring in SCORINGS {
        let mut boards = Vec::new();
        for shift in [0, DAY] {
            let bonus_per_minute = if scoring == v1::Scoring::Puzzle { 10 } else { 0 };
            let judge = Judge::playing(v1::Contest { bonus_per_minute, ..weekend(scoring) }).await;
            judge.set_time(WEEKEND);
            for (who, start, solves) in
                [("ann", 17 + shift, [300, 1210]), ("bob", 7200, [400, 1220]), ("cy", 9000, [200, 5000])]
            {
                judge.admin.start_for(who, Some(start)).await.unwrap();
                for (problem, second) in ["A", "B"].into_iter().zip(solves) {
                    judge.admin.submit(replayed(who, start + second, problem, &[FULL])).await.unwrap();
                }
            }
            boards.push(judge.anyone.board().await.rows);
        }
        assert_eq!(boards[0], boards[1]);
        let ann = &boards[0][0];
        assert_eq!((&*ann.participant_id, ann.cells[1].solve_minute), ("ann", Some(20)));
        assert_eq!(ann.cells.iter().map(|cell| cell.first_to_solve).collect::<Vec<_>>(), [false, true]);
        assert_eq!(boards[0][1].rank, if scoring == v1::Scoring::Ioi { 1 } else { 2 });
    }
}

#[tokio::test]
async fn the_last_microsecond_of_a_window_counts_and_the_next_is_practice() {
    let judge = Judge::playing(with_bonus()).await;
    judge.set_microsecond(100_000_007);
    judge.by("ann").start().await.unwrap();
    for (microsecond, problem, is_practice) in [(6, "A", false), (7, "B", true)] {
        judge.set_microsecond((100 + WINDOW) * 1_000_000 + microsecond);
        assert_eq!(judge.by("ann").submit(submission(problem, &[FULL])).await.unwrap().practice, is_practice);
        assert_eq!(judge.by("ann").board().await.withheld, !is_practice);
    }
    assert_eq!(judge.admin.standings().await, ["1 ann 1 0 100"]);
    let in_view = "SELECT group_concat(practice, ' ') FROM report_submissions";
    assert_eq!(query_text(&judge.folder.path().join("judge.db"), in_view).await, "0 1");

    // What was sent as practice stays so.
    judge.admin.extend("ann", 600).await.unwrap();
    assert_eq!(judge.admin.standings().await, ["1 ann 1 0 100"]);
}

#[tokio::test]
async fn the_view_of_submissions_follows_a_change_of_the_windows() {
    let judge = Judge::playing(contest()).await;
    let practice = async || {
        let in_view = "SELECT group_concat(practice, '') FROM report_submissions";
        let listed = judge.admin.submissions().await;
        let listed: String = listed.iter().map(|one| u8::from(one.practice).to_string()).collect();
        assert_eq!(query_text(&judge.folder.path().join("judge.db"), in_view).await, listed);
        listed
    };
    for (second, who) in [(99, "ann"), (100, "ann"), (160, "ann"), (170, "bob")] {
        judge.play(second, who, "A", &[EASY]).await;
    }
    assert_eq!(practice().await, "0000");
    let one_minute = v1::Contest { duration: Some(Duration { seconds: 60, nanos: 0 }), ..contest() };
    judge.admin.update_contest(one_minute, &["duration"]).await.unwrap();
    judge.admin.start_for("ann", Some(100)).await.unwrap();
    assert_eq!(practice().await, "1011");
    judge.admin.extend("ann", 1).await.unwrap();
    assert_eq!(practice().await, "1001");
}

async fn bonus_of(judge: &Judge, who: &str) -> (u32, u32) {
    let row = judge.admin.row(who).await;
    (row.points - row.bonus_points, row.bonus_points)
}

#[tokio::test]
async fn the_bonus_is_for_whole_minutes_left_after_solving_everything() {
    let judge = Judge::playing(with_bonus()).await;
    for who in ["ann", "bob", "cy"] {
        judge.begin(0, who).await;
        judge.play(0, who, "A", &[FULL]).await;
    }
    judge.play(20, "ann", "B", &[EASY]).await;
    judge.play(30 * 60, "ann", "B", &[FULL]).await;
    judge.play(30 * 60 + 1, "bob", "B", &[FULL]).await;
    assert_eq!(bonus_of(&judge, "ann").await, (190, 600));
    assert_eq!(bonus_of(&judge, "bob").await, (200, 590));
    assert_eq!(bonus_of(&judge, "cy").await, (100, 0));
    assert_eq!(judge.admin.standings().await, ["1 ann 2 0 790", "2 bob 2 0 790", "3 cy 1 0 100"]);
}

#[tokio::test]
async fn a_frozen_solve_shows_no_bonus_where_all_share_one_clock() {
    let shared = v1::Contest { bonus_per_minute: 10, freeze_time: at(600), ..scored(v1::Scoring::Puzzle) };
    let judge = Judge::playing(shared).await;
    judge.play(10, "ann", "A", &[FULL]).await;
    judge.play(1200, "ann", "B", &[FULL]).await;
    assert_eq!(judge.anyone.row("ann").await.points, 100);
    assert_eq!(judge.admin.unfrozen_board().await.rows[0].bonus_points, 400);
}

#[tokio::test]
async fn neither_time_that_the_end_cuts_off_nor_an_extension_earns_a_bonus() {
    let mut judge = Judge::playing(with_bonus()).await;
    let juror = judge.add_juror().await;
    juror.extend("ann", 1800).await.unwrap();
    assert_eq!(judge.begin(0, "ann").await, window_with_bonus_end(0, WINDOW + 1800, WINDOW));
    judge.begin(0, "bob").await;
    assert_eq!(
        juror.extend("bob", 1800).await.unwrap().window,
        Some(window_with_bonus_end(0, WINDOW + 1800, WINDOW))
    );
    for (second, who) in [(WINDOW - 300, "ann"), (WINDOW + 60, "bob")] {
        for problem in ["A", "B"] {
            assert!(!judge.play(second, who, problem, &[FULL]).await.practice);
        }
    }
    assert_eq!(judge.begin(WEEKEND - 1200, "cy").await, window(WEEKEND - 1200, WEEKEND));
    assert!(juror.extend("cy", 60).await.unwrap().warnings[0].contains("move the end too"));
    for problem in ["A", "B"] {
        judge.play(WEEKEND - 600, "cy", problem, &[FULL]).await;
    }
    assert!(juror.extend("bob", 60).await.unwrap().warnings[0].contains("still over"));
    refused(juror.extend("cy", -61).await, Code::InvalidArgument, "takes back more");
    judge.admin.set_disqualified("bob", false).await;
    judge
        .admin
        .update_contest(v1::Contest { end_time: at(WEEKEND + 600), ..contest() }, &["end_time"])
        .await
        .unwrap();
    assert_eq!(
        judge.by("cy").start().await.unwrap(),
        window_with_bonus_end(WEEKEND - 1200, WEEKEND + 600, WEEKEND)
    );
    assert_eq!(bonus_of(&judge, "cy").await, (200, 100));

    let judge = judge.restart().await;
    for (who, bonus) in [("ann", 50), ("bob", 0), ("cy", 100)] {
        assert_eq!(bonus_of(&judge, who).await, (200, bonus), "{who}");
    }
}

async fn solve_all(judge: &Judge, second: i64, who: &str) {
    for problem in ["A", "B"] {
        judge.play(second, who, problem, &[FULL]).await;
    }
}

#[tokio::test]
async fn a_bonus_stays_through_a_new_end_or_duration_until_the_jury_moves_it() {
    let judge = Judge::playing(with_bonus()).await;
    judge.begin(0, "ann").await;
    solve_all(&judge, 600, "ann").await;
    let shorter = Some(Duration { seconds: 1800, nanos: 0 });
    for (change, field) in [
        (v1::Contest { end_time: at(1200), ..contest() }, "end_time"),
        (contest(), "duration"),
        (v1::Contest { duration: shorter, ..contest() }, "duration"),
    ] {
        judge.admin.update_contest(change, &[field]).await.unwrap();
        assert_eq!(bonus_of(&judge, "ann").await, (200, 800), "{field}");
    }
    let judge = judge.restart().await;
    assert_eq!(bonus_of(&judge, "ann").await, (200, 800));
    judge.admin.move_bonus().await;
    assert_eq!(bonus_of(&judge, "ann").await, (200, 100));
    assert_eq!(bonus_of(&judge.restart().await, "ann").await, (200, 100));
}

#[tokio::test]
async fn on_a_shared_clock_the_bonus_counts_to_the_end_that_stood_at_the_start() {
    let shared = v1::Contest { bonus_per_minute: 10, start_time: at(60), ..scored(v1::Scoring::Puzzle) };
    let judge = Judge::playing(shared).await;
    let end_at = async |judge: &Judge, second| {
        judge
            .admin
            .update_contest(v1::Contest { end_time: at(second), ..contest() }, &["end_time"])
            .await
            .unwrap()
    };
    assert_eq!(end_at(&judge, 1200).await.promised_end_time, None);
    solve_all(&judge, 600, "ann").await;
    assert_eq!(end_at(&judge, 2400).await.promised_end_time, at(1200));
    assert_eq!(judge.admin.extend_all(600).await.unwrap().contest.unwrap().end_time, at(3000));
    let judge = judge.restart().await;
    assert_eq!(bonus_of(&judge, "ann").await, (200, 100));
    judge.admin.move_bonus().await;
    assert_eq!(bonus_of(&judge, "ann").await, (200, 400));
}

#[tokio::test]
async fn every_running_window_gains_the_whole_extension_and_no_other_does() {
    let mut judge = Judge::playing(with_bonus()).await;
    let juror = judge.add_juror().await;
    refused(juror.extend_all(600).await, Code::FailedPrecondition, "running");
    judge.begin(0, "ann").await;
    judge.begin(WEEKEND - WINDOW - 60, "bob").await;
    judge.begin(WEEKEND - 600, "cy").await;
    assert_eq!(juror.extend_all(600).await.unwrap().window_count, 2);
    let judge = judge.restart().await;
    for (who, end) in [("ann", WINDOW), ("bob", WEEKEND + 540), ("cy", WEEKEND + 600)] {
        assert_eq!(judge.by(who).start().await.unwrap().end_time, at(end), "{who}");
    }
    judge.admin.extend_all(-3600).await.unwrap();
    assert_eq!(judge.by("bob").start().await.unwrap().end_time, at(WEEKEND - 60));
}

#[tokio::test]
async fn a_withdrawn_puzzle_counts_for_nothing_and_gates_no_bonus() {
    let mut judge = Judge::playing(with_bonus()).await;
    let juror = judge.add_juror().await;
    for who in ["ann", "bob"] {
        judge.begin(0, who).await;
    }
    judge.play(600, "bob", "A", &[FULL]).await;
    judge.play(600, "ann", "A", &[FULL]).await;
    judge.play(1200, "ann", "B", &[FULL]).await;
    let before = judge.admin.board().await.rows;
    juror.withdraw("B", false).await;
    let judge = judge.restart().await;
    assert_eq!(judge.admin.standings().await, ["1 ann 1 0 900", "1 bob 1 0 900"]);
    refused(judge.by("bob").submit(submission("B", &[FULL])).await, Code::FailedPrecondition, "withdrawn");
    judge.admin.withdraw("B", true).await;
    assert_eq!(judge.admin.board().await.rows, before);
}

#[tokio::test]
async fn a_round_that_is_put_off_or_reopened_warns_and_lets_a_rehearsed_start_be_made_again() {
    let judge = Judge::playing(with_bonus()).await;
    let warnings = async |contest, field| {
        let request = v1::UpdateContestRequest {
            contest: Some(contest),
            update_mask: mask(&[field]),
            ..Default::default()
        };
        judge.admin.admin().update_contest(request).await.unwrap().into_inner().warnings.concat()
    };
    judge.begin(0, "ann").await;
    judge.play(10, "ann", "A", &[FULL]).await;
    assert!(
        warnings(v1::Contest { start_time: at(DAY), ..contest() }, "start_time")
            .await
            .contains("start again")
    );
    judge.set_time(DAY);
    assert!(judge.by("ann").board().await.withheld && judge.admin.standings().await.is_empty());
    assert_eq!(judge.begin(DAY + 5, "ann").await, window(DAY + 5, DAY + 5 + WINDOW));
    assert_eq!(judge.admin.standings().await, ["1 ann 0 0 0"]);

    let ending_at = |second| v1::Contest { end_time: at(second), ..contest() };
    assert_eq!(warnings(ending_at(WEEKEND + 1), "end_time").await, "");
    assert!(warnings(ending_at(DAY + 5), "end_time").await.contains("no bonus"));
    assert!(warnings(ending_at(WEEKEND), "end_time").await.contains("may have read"));
}

#[tokio::test]
async fn a_program_counts_from_its_own_start_however_late_it_is_judged() {
    let judge = Judge::taking_programs_in(weekend(v1::Scoring::Icpc)).await;
    let runner = judge.admin.as_runner("one");
    judge.begin(0, "bob").await;
    judge.set_time(WINDOW - 1);
    judge.hand_in("bob", "right").await;
    judge.begin(DAY, "ann").await;
    judge.set_time(DAY + 120);
    judge.hand_in("ann", "right").await;
    judge.set_time(WEEKEND);
    runner.judge_next().await;
    assert!(!judge.anyone.row("bob").await.cells[2].first_to_solve);
    runner.judge_next().await;
    assert_eq!(judge.anyone.standings().await, ["1 ann 1 2 0", "2 bob 1 89 0"]);
    assert!(judge.anyone.row("ann").await.cells[2].first_to_solve);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_thousand_who_start_in_the_same_second_are_all_served() {
    let judge = Judge::playing(with_bonus()).await;
    let ids: Vec<_> = (0..2_000).map(|number| format!("s{number}")).collect();
    let tokens = judge.admin.enrol(&ids, v1::Role::Contestant).await.unwrap();
    judge.set_time(60);
    let connections: Vec<_> = (0..50).map(|_| Api::connect(&judge.url)).collect();
    let starts = tokens.values().zip(connections.iter().cycle()).map(async |(token, connection)| {
        let solver = connection.with_token(token);
        assert_eq!(solver.start().await.unwrap(), window(60, 60 + WINDOW));
        assert_eq!(solver.tests("A").await.unwrap()[0].input, EASY);
    });
    futures_util::future::join_all(starts).await;
    assert_eq!(judge.restart().await.admin.board().await.total_rows, 2_000);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_exports_count_from_each_contestants_own_start() {
    let judge = Judge::playing(weekend(v1::Scoring::Icpc)).await;
    for (start, who, second) in [(0, "bob", 600), (DAY, "ann", 150)] {
        judge.begin(start, who).await;
        judge.play(start + second, who, "A", &[FULL]).await;
    }
    let desk = judge.desk();
    let csv = desk.run_as(ADMIN_TOKEN, "export c", "").ok();
    assert!(
        csv.lines().next().unwrap().ends_with(",last_solve") && csv.contains(",0:02:00.000\n2,bob"),
        "{csv}"
    );
    let request = br#"{"contestId": "c", "format": "EXPORT_FORMAT_CLICS_FEED"}"#;
    let from_page = http::http(&judge.url, http::EXPORT, &http::bearer(ADMIN_TOKEN), request).await.1;
    for feed in [desk.run_as(ADMIN_TOKEN, "export c --format clics-feed", "").ok(), from_page] {
        let place = |time: &str| feed.find(&format!(r#""contest_time":"{time}""#)).expect(&feed);
        assert!(place("0:02:30.000") < place("0:10:00.000"));
    }
}
