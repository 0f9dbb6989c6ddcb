//! Archiving, deleting and pruning.

use tonic::{Code, Status};

use crate::support::*;

async fn archive(judge: &Judge, id: &str) -> Result<(), Status> {
    judge.admin.admin().archive_contest(v1::ArchiveContestRequest { contest_id: id.into() }).await.map(drop)
}

async fn open(judge: &Judge, id: &str) {
    judge
        .admin
        .admin()
        .unarchive_contest(v1::UnarchiveContestRequest { contest_id: id.into() })
        .await
        .unwrap();
}

async fn listed(judge: &Judge, archived: bool) -> Vec<String> {
    let request = v1::ListContestsRequest { archived, ..Default::default() };
    let contests = judge.admin.contest().list_contests(request).await.unwrap().into_inner().contests;
    contests.into_iter().map(|contest| contest.id).collect()
}

/// With the problem A and the contestant ann.
async fn add_contest(judge: &Judge, id: &str) {
    let contest_id = || id.to_owned();
    judge.admin.create_contest(v1::Contest { id: contest_id(), ..contest() }).await.unwrap();
    let problem = Some(problem("A", v1::ProblemKind::Solve));
    let request = v1::CreateProblemRequest { contest_id: contest_id(), problem, tests: vec![test(EASY)] };
    judge.admin.admin().create_problem(request).await.unwrap();
    let participants = vec![v1::Participant { id: "ann".into(), ..Default::default() }];
    let request = v1::CreateParticipantsRequest { contest_id: contest_id(), participants };
    judge.admin.admin().create_participants(request).await.unwrap();
}

async fn submit_many(judge: &Judge, id: &str, count: usize) {
    let one = v1::SubmitRequest { contest_id: id.into(), ..replayed("ann", 1, "A", &[EASY]) };
    let request = v1::BatchSubmitRequest { contest_id: id.into(), requests: vec![one; count] };
    judge.admin.contest().batch_submit(request).await.unwrap();
}

async fn count_submissions(judge: &Judge, id: &str) -> usize {
    let request = v1::ListSubmissionsRequest { contest_id: id.into(), page_size: 1000, ..Default::default() };
    judge.admin.contest().list_submissions(request).await.unwrap().into_inner().submissions.len()
}

#[tokio::test]
async fn an_archived_contest_is_out_of_the_way_and_comes_back_as_it_was() {
    let mut judge = Judge::taking_programs().await;
    judge.play(60, "ann", "A", &[FULL]).await;
    judge.admin.overrule(1, v1::Verdict::WrongAnswer).await;
    judge.admin.give_attributes("bob", &[("class", "9B")]).await.unwrap();
    judge.by("ann").ask("A", "Why?").await.unwrap();
    judge.hand_in("bob", "right").await;
    refused(archive(&judge, "c").await, Code::FailedPrecondition, "before it has ended");
    judge.set_time(3600);
    refused(archive(&judge, "c").await, Code::FailedPrecondition, "wait to be judged");
    judge.admin.as_runner("one").judge_next().await;
    let everything = async |judge: &Judge| {
        let questions = judge.by("ann").clarifications("").await.unwrap();
        (judge.admin.board().await.rows, judge.admin.submissions().await, questions)
    };
    let before = everything(&judge).await;

    for restarts in [false, true] {
        archive(&judge, "c").await.unwrap();
        if restarts {
            judge = judge.restart().await;
        }
        assert_eq!((listed(&judge, false).await, listed(&judge, true).await), (vec![], vec!["c".into()]));
        refused(judge.admin.submission(1).await, Code::FailedPrecondition, "archived");
        refused(judge.by("ann").submission(1).await, Code::Unauthenticated, "");
        assert!(judge.admin.create_contest(contest()).await.is_err(), "its id was given away");
        open(&judge, "c").await;
        assert_eq!(everything(&judge).await, before);
    }
    assert_eq!(judge.admin.latest_audit(2).await, ["admin UnarchiveContest", "admin ArchiveContest"]);
    assert_eq!(judge.play(3700, "cy", "A", &[FULL]).await.id, 3);
}

#[tokio::test]
async fn a_start_that_skips_archived_submissions_loses_none_of_the_others() {
    let mut judge = Judge::start().await;
    let ids = ["x", "y", "z"];
    for id in ids {
        add_contest(&judge, id).await;
    }
    judge.set_time(3600);
    for (id, count) in [("x", 300), ("y", 1), ("x", 300), ("z", 300), ("y", 2), ("z", 1), ("x", 300)] {
        submit_many(&judge, id, count).await;
    }
    let mut counts = [900, 3, 301];
    for archived in [[true, false, false], [true, false, true], [false, true, true], [true; 3], [false; 3]] {
        let open_now = listed(&judge, false).await;
        for (id, is_archived) in ids.into_iter().zip(archived) {
            if !is_archived {
                open(&judge, id).await;
            } else if open_now.contains(&id.to_owned()) {
                archive(&judge, id).await.unwrap();
            }
        }
        for index in (0..3).filter(|&index| !archived[index]) {
            submit_many(&judge, ids[index], 1).await;
            counts[index] += 1;
        }
        judge = judge.restart().await;
        for index in (0..3).filter(|&index| !archived[index]) {
            assert_eq!(count_submissions(&judge, ids[index]).await, counts[index], "{archived:?}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_trial_contest_is_deleted_only_when_that_is_confirmed_and_leaves_nothing_behind() {
    let judge = Judge::taking_programs().await;
    add_contest(&judge, "kept").await;
    judge.play(1, "ann", "A", &[FULL]).await;
    submit_many(&judge, "kept", 1).await;
    judge.admin.overrule(1, v1::Verdict::WrongAnswer).await;
    judge.by("ann").ask("A", "Why?").await.unwrap();
    judge.hand_in("bob", "right").await;

    let desk = judge.desk();
    desk.run("contest delete c").fails(1, "submissions");
    desk.run("contest delete c --with-submissions").fails(2, "no terminal");
    desk.run("contest delete c --with-submissions --confirm kept").fails(2, "nothing is deleted");
    desk.run("contest delete kept --confirm c").fails(2, "nothing is deleted");
    desk.run("contest delete c --with-submissions --confirm c").ok();
    assert_eq!(judge.admin.latest_audit(1).await, ["admin DeleteContest"]);
    refused(judge.by("ann").submission(1).await, Code::Unauthenticated, "");

    let mut judge = judge.restart().await;
    assert_eq!(count_submissions(&judge, "kept").await, 1);
    judge.tokens = judge.admin.set_up(contest()).await;
    assert_eq!(judge.play(2, "ann", "A", &[FULL]).await.id, 4, "an id was used again");
    let judge = judge.restart().await;
    assert_eq!(judge.admin.standings().await[0], "1 ann 1 0 0");
    assert_eq!(judge.admin.clarifications("").await.unwrap(), []);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_ids_of_pruned_checks_are_not_used_again() {
    let judge = Judge::start().await;
    let desk = judge.desk();
    for second in [0, 10, 20] {
        judge.set_time(second);
        desk.run_as(ADMIN_TOKEN, "check solved --record", FULL).ok();
    }
    let ids = |judge: &Judge| {
        let checks = judge.desk().run("checks --json").json();
        checks["checks"].as_array().unwrap().iter().map(|check| check["id"].to_string()).collect::<Vec<_>>()
    };
    desk.run("checks --prune-before 2023-11-14T22:13:40Z").ok();
    assert_eq!(ids(&judge), ["1", "2", "3"]);
    desk.run("checks --prune-before 2023-11-14T22:13:40Z --apply").ok();
    assert_eq!(ids(&judge), ["3"]);
    desk.run("checks --prune-before now --apply").ok();
    assert_eq!(judge.admin.latest_audit(3).await, ["admin PruneChecks"; 2]);

    let judge = judge.restart().await;
    judge.desk().run_as(ADMIN_TOKEN, "check solved --record", FULL).ok();
    assert_eq!(ids(&judge), ["4"]);
}
