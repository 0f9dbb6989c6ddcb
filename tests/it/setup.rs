//! Creating, changing and deleting, and the log of it.

use tonic::Code;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn one_participant_created_twice_at_once_gives_one_success() {
    let judge = Judge::playing(contest()).await;
    let create = || judge.admin.enrol(&["dee"], v1::Role::Contestant);
    let ((Ok(created), other) | (other, Ok(created))) = tokio::join!(create(), create()) else {
        panic!("both failed")
    };
    refused(other, Code::AlreadyExists, "participant `dee`");
    let who = judge
        .anyone
        .with_token(&created["dee"])
        .contest()
        .who_am_i(v1::WhoAmIRequest {})
        .await
        .unwrap()
        .into_inner();
    assert_eq!((who.role(), who.participant.unwrap().display_name), (v1::Role::Contestant, "dee".to_owned()));
    refused(judge.admin.enrol(&["eve", "ann"], v1::Role::Contestant).await, Code::AlreadyExists, "ann");
    assert_eq!(judge.anyone.board().await.total_rows, 4);
}

#[tokio::test]
async fn a_bad_contest_is_refused_with_its_field_and_nothing_is_stored() {
    let judge = Judge::start().await;
    for (bad, cause) in [
        (v1::Contest { id: "a/b".into(), ..contest() }, "contest.id: `a/b` is not an id"),
        (v1::Contest { end_time: at(0), ..contest() }, "contest.end_time"),
        (v1::Contest { start_time: None, ..contest() }, "contest.start_time: is required"),
        (v1::Contest { freeze_time: at(3601), ..contest() }, "contest.freeze_time"),
        (
            v1::Contest {
                end_time: Some(prost_types::Timestamp { seconds: i64::MAX, nanos: -1 }),
                ..contest()
            },
            "contest.end_time",
        ),
        (v1::Contest { scoring: 77, ..contest() }, "contest.scoring"),
    ] {
        refused(judge.admin.create_contest(bad).await, Code::InvalidArgument, cause);
    }
    let new = |id, input| v1::NewProblem {
        problem: Some(problem(id, v1::ProblemKind::Solve)),
        tests: vec![test(input)],
    };
    let half_good = v1::CreateContestRequest {
        contest: Some(contest()),
        problems: vec![new("A", EASY), new("B", LATIN)],
    };
    refused(
        judge.admin.admin().create_contest(half_good).await,
        Code::InvalidArgument,
        "problems[1].tests[0].input",
    );
    assert_eq!(
        judge
            .admin
            .contest()
            .list_contests(v1::ListContestsRequest::default())
            .await
            .unwrap()
            .into_inner()
            .contests,
        []
    );
}

#[tokio::test]
async fn an_update_changes_the_fields_of_its_mask_alone() {
    let judge = Judge::playing(v1::Contest { title: "Old".into(), freeze_time: at(60), ..contest() }).await;
    let update =
        v1::Contest { id: "c".into(), title: "New".into(), penalty_minutes: Some(0), ..Default::default() };
    let masked =
        judge.admin.update_contest(update.clone(), &["penalty_minutes", "freeze_time"]).await.unwrap();
    assert_eq!((masked.title.as_str(), masked.penalty_minutes, masked.freeze_time), ("Old", Some(0), None));
    let implied = judge.admin.update_contest(update.clone(), &[]).await.unwrap();
    assert_eq!((implied.title.as_str(), implied.end_time), ("New", at(3600)));
    refused(
        judge.admin.update_contest(update.clone(), &["*"]).await,
        Code::InvalidArgument,
        "start_time: is required",
    );
    refused(
        judge.admin.update_contest(update, &["titel"]).await,
        Code::InvalidArgument,
        "`titel` is none of title",
    );
    refused(
        judge.admin.update_problem(problem("A", v1::ProblemKind::Euler), &["kind"]).await,
        Code::InvalidArgument,
        "cannot be changed",
    );
}

#[tokio::test]
async fn a_problem_that_is_read_and_sent_back_keeps_its_defaults() {
    let judge = Judge::playing(scored(v1::Scoring::Ioi)).await;
    let read = judge.admin.add_problem(problem("P", v1::ProblemKind::Valid), vec![test(EASY)]).await.unwrap();
    assert_eq!((read.effective_points, read.effective_max_tries), (100, Some(10)));
    judge.admin.replace_tests("P", vec![test(FULL)]).await;
    judge.admin.update_contest(scored(v1::Scoring::Icpc), &["scoring"]).await.unwrap();
    for mask in [&[][..], &["*"]] {
        let sent = judge.admin.update_problem(read.clone(), mask).await.unwrap();
        assert_eq!((sent.points, sent.effective_max_tries, sent.revision), (None, None, 2));
    }
    let instant = v1::Problem { time_limit_ms: Some(0), ..read };
    refused(judge.admin.update_problem(instant, &[]).await, Code::InvalidArgument, "time_limit_ms: is 0");
}

#[tokio::test]
async fn tests_that_are_read_and_sent_back_are_the_same_tests_and_hidden_ones_stay_hidden() {
    let judge = Judge::playing(contest()).await;
    let read_options =
        v1::ReadOptions { box_rows: 3, box_columns: 2, column: "b".into(), ..Default::default() };
    let tall = v1::Test {
        read_options: Some(read_options),
        visibility: v1::TestVisibility::Hidden.into(),
        ..test(&format!("a,b\n{EASY},1{}", ".".repeat(35)))
    };
    judge.admin.add_problem(problem("P", v1::ProblemKind::Valid), vec![tall]).await.unwrap();
    let judge = judge.restart().await;
    let read = judge.admin.tests("P").await.unwrap();
    judge.admin.replace_tests("P", read.clone()).await;
    assert_eq!((read[0].boards[0].box_rows, judge.admin.tests("P").await.unwrap()), (3, read));
    judge.admin.replace_tests("P", vec![test(EASY)]).await;
    assert_eq!(judge.by("ann").tests("P").await.unwrap(), []);
}

#[tokio::test]
async fn a_program_can_tell_a_refused_tests_faults_apart() {
    let judge = Judge::playing(contest()).await;
    let (solve, euler) = (v1::ProblemKind::Solve, v1::ProblemKind::Euler);
    for (kind, tests, reason) in [
        (solve, vec![], "INVALID_FIELD"),
        (solve, vec![test(EASY); 1_001], "PAST_LIMIT"),
        (solve, vec![test(&EASY[1..])], "UNREADABLE_TEXT"),
        (solve, vec![test(LATIN)], "NO_SOLUTION"),
        (euler, vec![test(&".".repeat(81))], "SEVERAL_SOLUTIONS"),
        (euler, vec![v1::Test { answer: "321".into(), ..test(EASY) }], "ANSWER_DISAGREES"),
    ] {
        let status =
            refused(judge.admin.add_problem(problem("P", kind), tests).await, Code::InvalidArgument, "");
        assert_eq!(tonic_types::StatusExt::get_details_error_info(&status).unwrap().reason, reason);
    }
}

#[tokio::test]
async fn a_submission_that_an_earlier_end_leaves_out_shows_as_practice_until_the_end_moves_back() {
    let judge = Judge::playing(contest()).await;
    let id = judge.play(600, "ann", "A", &[FULL]).await.id;
    for (end, is_practice) in [(600, true), (601, false)] {
        judge.admin.update_contest(v1::Contest { end_time: at(end), ..contest() }, &[]).await.unwrap();
        let (shown, row) = (judge.admin.submission(id).await.unwrap(), judge.anyone.row("ann").await);
        assert_eq!((shown.practice, row.solved == 0), (is_practice, is_practice));
    }
}

#[tokio::test]
async fn only_what_has_no_submissions_is_deleted_and_the_log_outlives_it() {
    let judge = Judge::playing(contest()).await;
    judge.play(1, "bob", "B", &[FULL]).await;
    let (mut admin, contest_id) = (judge.admin.admin(), || "c".to_owned());
    for (participant, problem, may) in [("bob", "B", false), ("ann", "A", true)] {
        let first = admin
            .delete_participant(v1::DeleteParticipantRequest {
                contest_id: contest_id(),
                participant_id: participant.into(),
            })
            .await;
        let second = admin
            .delete_problem(v1::DeleteProblemRequest { contest_id: contest_id(), problem_id: problem.into() })
            .await;
        assert_eq!(
            [first.err().map(|status| status.code()), second.err().map(|status| status.code())],
            [(!may).then_some(Code::FailedPrecondition); 2]
        );
    }
    refused(
        admin
            .delete_contest(v1::DeleteContestRequest { contest_id: contest_id(), with_submissions: false })
            .await,
        Code::FailedPrecondition,
        "has submissions",
    );
    refused(judge.by("ann").tests("B").await, Code::Unauthenticated, "not known");
    let board = judge.anyone.board().await;
    assert_eq!(
        (board.problem_ids.join(""), board.total_rows, board.rows[0].cells[0].solved),
        ("B".to_owned(), 2, true)
    );
    judge.admin.create_contest(v1::Contest { id: "empty".into(), ..contest() }).await.unwrap();
    let participants = vec![v1::Participant { id: "idle".into(), ..Default::default() }];
    admin
        .create_participants(v1::CreateParticipantsRequest { contest_id: "empty".into(), participants })
        .await
        .unwrap();
    admin
        .delete_contest(v1::DeleteContestRequest { contest_id: "empty".into(), with_submissions: false })
        .await
        .unwrap();

    let judge = judge.restart().await;
    assert_eq!(judge.anyone.board().await, board);
    let log = judge
        .admin
        .admin()
        .list_audit_entries(v1::ListAuditEntriesRequest::default())
        .await
        .unwrap()
        .into_inner()
        .audit_entries;
    let actions: Vec<_> = log.iter().skip(3).map(|entry| entry.action.as_str()).collect();
    assert_eq!(
        actions,
        [
            "CreateParticipants",
            "DeleteParticipant",
            "DeleteProblem",
            "CreateContest",
            "CreateParticipants",
            "DeleteContest"
        ]
    );
}

#[tokio::test]
async fn a_reset_token_stops_working_and_none_is_stored() {
    let judge = Judge::playing(contest()).await;
    let request =
        v1::ResetTokensRequest { contest_id: "c".into(), participant_ids: vec!["ann".into(), "bob".into()] };
    let fresh =
        judge.admin.admin().reset_tokens(request).await.unwrap().into_inner().credentials.remove(0).token;
    refused(judge.by("bob").tests("A").await, Code::Unauthenticated, "not known");
    let judge = judge.restart().await;
    refused(judge.by("ann").tests("A").await, Code::Unauthenticated, "not known");
    assert!(
        judge.anyone.with_token(&fresh).tests("A").await.is_ok() && judge.by("cy").tests("A").await.is_ok()
    );
    let file = std::fs::read(judge.folder.path().join("judge.db")).unwrap();
    assert!(
        String::from_utf8_lossy(&file).contains("ResetTokens")
            && !String::from_utf8_lossy(&file).contains(&fresh)
    );
}

#[tokio::test]
async fn a_participants_only_contest_does_not_exist_for_others() {
    let judge =
        Judge::playing(v1::Contest { visibility: v1::ContestVisibility::Participants.into(), ..contest() })
            .await;
    let listed = async |api: Api| {
        api.contest()
            .list_contests(v1::ListContestsRequest::default())
            .await
            .unwrap()
            .into_inner()
            .contests
            .len()
    };
    assert_eq!((listed(judge.anyone.clone()).await, listed(judge.by("ann")).await), (0, 1));
    refused(judge.anyone.page(Default::default()).await, Code::NotFound, "no contest");
    assert_eq!(judge.by("ann").board().await.total_rows, 3);
}
