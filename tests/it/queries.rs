//! An admin's questions about results, each of which is one call or one command.

use tonic::Code;

use crate::support::{binary::Ran, *};

/// bob, ann and cy rank in that order, and dee has not submitted. ann and cy are in 9A, and bob is in 9B.
async fn played() -> Judge {
    let judge = Judge::taking_programs().await;
    let dee = v1::Participant { id: "dee".into(), display_name: "=Dee".into(), ..Default::default() };
    judge.admin.add_participants(vec![dee]).await.unwrap();
    for (id, class) in [("ann", "9A"), ("bob", "9B"), ("cy", "9A")] {
        judge.admin.give_attributes(id, &[("class", class), ("school", "North")]).await.unwrap();
    }
    judge.play(60, "bob", "A", &[FULL]).await;
    judge.play(120, "ann", "A", &[FULL]).await;
    judge.play(180, "cy", "A", &[&wrong()]).await;
    for (who, source) in [("ann", "fails 8"), ("ann", "fails 8 "), ("bob", "fails 7"), ("cy", "crash")] {
        judge.hand_in(who, source).await;
        judge.admin.as_runner("one").judge_next().await;
    }
    judge
}

async fn ranks(judge: &Judge, pairs: &[(&str, &str)], submitted_only: bool) -> Vec<String> {
    let mut request = v1::GetLeaderboardRequest {
        attributes: attributes(pairs),
        submitted_only,
        page_size: 1,
        ..Default::default()
    };
    let mut ranks = Vec::new();
    loop {
        let page = judge.admin.page(request.clone()).await.unwrap();
        ranks.extend(page.rows.iter().map(|row| format!("{} {}", row.rank, row.participant_id)));
        if page.next_page_token.is_empty() {
            return ranks;
        }
        request.page_token = page.next_page_token;
    }
}

/// Picks the given columns from each line of a CSV file that needs no quotes.
fn columns(csv: &str, headings: &[&str]) -> Vec<String> {
    let mut lines = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = lines.next().unwrap();
    let place = |heading| header.iter().position(|own| own == heading).unwrap_or_else(|| panic!("{csv}"));
    lines
        .map(|cells| headings.iter().map(|heading| cells[place(heading)]).collect::<Vec<_>>().join(" "))
        .collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn standings_rank_within_those_who_match() {
    let judge = played().await;
    assert_eq!(ranks(&judge, &[], false).await, ["1 bob", "2 ann", "3 cy", "3 dee"]);
    assert_eq!(ranks(&judge, &[], true).await, ["1 bob", "2 ann", "3 cy"]);
    assert_eq!(ranks(&judge, &[("CLASS", "9A"), ("school", "North")], false).await, ["1 ann", "2 cy"]);
    assert_eq!(ranks(&judge, &[("class", "")], false).await, ["1 dee"]);

    judge.admin.give_attributes("bob", &[("class", "9A")]).await.unwrap();
    judge.admin.give_attributes("cy", &[("class", "9B")]).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(ranks(&judge, &[("class", "9A")], false).await, ["1 bob", "2 ann"]);

    let desk = judge.desk();
    let by_class = desk.run("export c --format csv --by class --submitted-only --attributes school").ok();
    assert_eq!(
        columns(&by_class, &["class", "rank", "participant_id", "school"]),
        ["9A 1 bob North", "9A 2 ann North", "9B 1 cy North"]
    );
    let plain = desk.run("export c --format csv").ok();
    assert!(!plain.contains("North") && plain.contains(",'=Dee,"), "{plain}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_misspelt_filter_is_refused_rather_than_answered_with_nothing() {
    let judge = played().await;
    for (line, known) in [
        ("leaderboard c --where clas=9A", "class"),
        ("leaderboard c --by clas", "`clas`"),
        ("export c --format csv --attributes scool", "`scool`"),
        ("export c --format clics-scoreboard --attributes scool", "`scool`"),
        ("submissions c --csv --attributes scool", "`scool`"),
        ("submissions c --where clas=9A", "class"),
        ("participant list c --where clas=9A", "class"),
    ] {
        let ran = judge.desk().run(line);
        assert!(ran.status != Some(0) && ran.errors.contains(known), "{line}: {ran:?}");
    }
    // A runner may have languages of its own, so this one is only warned of.
    assert!(judge.desk().run("submissions c --language pyton").errors.contains("`pyton` is none of"));
}

#[tokio::test(flavor = "multi_thread")]
async fn submissions_are_found_by_attribute_and_language_and_written_as_csv() {
    let judge = played().await;
    let desk = judge.desk();
    let listed = |flags: &str| {
        let csv = desk.run(&format!("submissions c --csv --attributes class {flags}")).ok();
        columns(&csv, &["id", "display_name", "language", "verdict", "class"])
    };
    assert_eq!(listed("--where class=9B"), ["1 bob  accepted 9B", "6 bob c wrong-answer 9B"]);
    assert_eq!(listed("--where class=9A --language c --verdict runtime-error"), ["7 cy c runtime-error 9A"]);
    assert!(listed("--language python").is_empty());

    let in_9a = v1::ListSubmissionsRequest {
        attributes: attributes(&[("class", "9A")]),
        page_size: 2,
        ..Default::default()
    };
    let ids: Vec<_> = judge.admin.submissions_where(in_9a).await.iter().map(|one| one.id).collect();
    assert_eq!(ids, [2, 3, 4, 5, 7]);
}

/// Each test of P as `TEST: PASSED FAILED CONTESTANTS VERDICTS`.
async fn by_test(judge: &Judge) -> Vec<String> {
    let request = v1::ListTestStatisticsRequest {
        contest_id: "c".into(),
        problem_id: "P".into(),
        ..Default::default()
    };
    let describe = |one: v1::TestStatistics| {
        let failures: Vec<_> =
            one.failures.iter().map(|failure| (failure.verdict(), failure.count)).collect();
        format!(
            "{}: {} {} {} {failures:?}",
            one.test, one.passed_count, one.failed_count, one.failed_contestant_count
        )
    };
    judge
        .admin
        .admin()
        .list_test_statistics(request)
        .await
        .unwrap()
        .into_inner()
        .tests
        .into_iter()
        .map(describe)
        .collect()
}

#[tokio::test]
async fn statistics_by_test_say_how_many_failed_there_and_how() {
    let judge = played().await;
    assert_eq!(
        by_test(&judge).await,
        ["2: 2 2 2 [(WrongAnswer, 1), (RuntimeError, 1)]", "3: 0 2 1 [(WrongAnswer, 2)]"]
    );
    judge.admin.overrule(4, v1::Verdict::Accepted).await;
    judge.admin.set_disqualified("cy", true).await;
    assert_eq!(by_test(&judge).await, ["2: 1 1 1 [(WrongAnswer, 1)]", "3: 0 1 1 [(WrongAnswer, 1)]"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_history_has_all_that_one_contestant_did_in_the_readers_zone() {
    let judge = played().await;
    judge.set_time(240);
    judge.by("cy").ask("A", "Why wrong?").await.unwrap();
    judge.set_time(300);
    judge.admin.overrule(3, v1::Verdict::Accepted).await;
    judge.set_time(360);
    judge.admin.set_disqualified("cy", true).await;

    let desk = judge.desk();
    let in_tokyo = |line| Ran::of(desk.command(ADMIN_TOKEN, line).env("TZ", "JST-9"), "").ok();
    let history = in_tokyo("participant history c cy");
    let places =
        ["submission 3 to A", "submission 7 to P", "Why wrong?", "submission 3 overridden", "07:19:20"]
            .map(|event| history.find(event).unwrap_or_else(|| panic!("no {event} in\n{history}")));
    assert!(places.is_sorted() && !history.contains("submission 1"), "{history}");
    for line in ["submissions c", "contest audit c"] {
        assert!(in_tokyo(line).contains("2023-11-15 07:1"), "{}", in_tokyo(line));
    }
    assert!(in_tokyo("submissions c --csv").contains("2023-11-14T22:14:20"));
}

#[tokio::test(flavor = "multi_thread")]
async fn checks_are_recorded_from_the_command_line_and_found_by_caller_and_time() {
    let mut judge = Judge::playing(contest()).await;
    judge.add_runner().await;
    let desk = judge.desk();
    for (second, token) in [(0, ADMIN_TOKEN), (10, &judge.tokens["runner"]), (20, ADMIN_TOKEN)] {
        judge.set_time(second);
        assert_eq!(desk.run_as(token, "check solved --record", FULL).ok(), "YES\n");
    }
    let found = async |api: Api, caller: &str, start_time, end_time| {
        let request =
            v1::ListChecksRequest { caller: caller.into(), start_time, end_time, ..Default::default() };
        let checks = api.checker().list_checks(request).await?.into_inner().checks;
        Ok::<Vec<_>, tonic::Status>(checks.iter().map(|check| check.id).collect())
    };
    assert_eq!(found(judge.admin.clone(), "admin", None, None).await.unwrap(), [1, 3]);
    assert_eq!(found(judge.admin.clone(), "c/runner", None, None).await.unwrap(), [2]);
    assert_eq!(found(judge.admin.clone(), "", at(10), at(20)).await.unwrap(), [2]);
    refused(found(judge.by("runner"), "admin", None, None).await, Code::PermissionDenied, "");
}

#[tokio::test]
async fn readers_of_other_classes_do_not_end_a_listing() {
    let judge = played().await;
    let of_class = |class: &str| v1::GetLeaderboardRequest {
        attributes: attributes(&[("class", class)]),
        page_size: 1,
        ..Default::default()
    };
    let page_token = judge.admin.page(of_class("9A")).await.unwrap().next_page_token;
    judge.play(200, "cy", "B", &[FULL]).await;
    for other in 0..40 {
        judge.admin.page(of_class(&other.to_string())).await.unwrap();
    }
    let second = judge.admin.page(v1::GetLeaderboardRequest { page_token, ..of_class("9A") }).await.unwrap();
    assert_eq!((&*second.rows[0].participant_id, second.rows[0].solved), ("cy", 0));
}
