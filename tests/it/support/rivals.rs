//! What a rival can read, to compare between two contests that differ only in a secret.

use tonic::Code;

use super::{
    feed::Viewer,
    http::{bearer, http},
    *,
};

/// All that bob, or anybody, can ask of the contest.
pub async fn seen_by_rivals(judge: &Judge) -> Vec<String> {
    let (mut seen, contest_id) = (Vec::new(), || "c".to_owned());
    for api in [judge.by("bob"), judge.anyone.clone()] {
        let mut calls = api.contest();
        let mut note = |reply: &dyn std::fmt::Debug| seen.push(format!("{reply:?}"));
        fn plain<T>(reply: Result<tonic::Response<T>, tonic::Status>) -> Result<T, (Code, String)> {
            reply
                .map(tonic::Response::into_inner)
                .map_err(|status| (status.code(), status.message().to_owned()))
        }
        for (page_size, participant, unfrozen) in
            [(0, "", false), (1, "", false), (0, "ann", false), (0, "", true)]
        {
            let request = v1::GetLeaderboardRequest {
                contest_id: contest_id(),
                page_size,
                participant_id: participant.into(),
                unfrozen,
                ..Default::default()
            };
            note(&plain(calls.get_leaderboard(request).await));
        }
        let watch = calls
            .watch_leaderboard(v1::WatchLeaderboardRequest { contest_id: contest_id(), ..Default::default() })
            .await;
        note(&in_time("the first update", watch.unwrap().into_inner().message()).await.unwrap());
        note(&plain(
            calls
                .get_statistics(v1::GetStatisticsRequest { contest_id: contest_id(), ..Default::default() })
                .await,
        ));
        let series =
            v1::GetSeriesRequest { contest_ids: vec![contest_id()], page_size: 1, ..Default::default() };
        note(&plain(calls.get_series(series).await));
        note(&plain(calls.who_am_i(v1::WhoAmIRequest {}).await));
        note(&plain(calls.list_contests(v1::ListContestsRequest::default()).await));
        note(&plain(calls.get_contest(v1::GetContestRequest { contest_id: contest_id() }).await));
        note(&plain(
            calls
                .list_problems(v1::ListProblemsRequest { contest_id: contest_id(), ..Default::default() })
                .await,
        ));
        note(&plain(
            calls
                .get_problem(v1::GetProblemRequest { contest_id: contest_id(), problem_id: "A".into() })
                .await,
        ));
        note(&plain(
            calls
                .list_tests(v1::ListTestsRequest {
                    contest_id: contest_id(),
                    problem_id: "A".into(),
                    ..Default::default()
                })
                .await,
        ));
        note(&plain(
            calls
                .list_announcements(v1::ListAnnouncementsRequest {
                    contest_id: contest_id(),
                    ..Default::default()
                })
                .await,
        ));
        for participant in ["", "ann"] {
            let request = v1::ListSubmissionsRequest {
                contest_id: contest_id(),
                participant_id: participant.into(),
                ..Default::default()
            };
            note(&plain(calls.list_submissions(request).await));
        }
        for participant in ["", "ann"] {
            note(&api.clarifications(participant).await.map_err(|status| status.message().to_owned()));
        }
        for (name, value) in [("class", "9A"), ("school", "North"), ("school", ""), ("diet", "none")] {
            let board = v1::GetLeaderboardRequest {
                contest_id: contest_id(),
                attributes: attributes(&[(name, value)]),
                submitted_only: true,
                ..Default::default()
            };
            note(&plain(calls.get_leaderboard(board).await));
            let submissions = v1::ListSubmissionsRequest {
                contest_id: contest_id(),
                attributes: attributes(&[(name, value)]),
                ..Default::default()
            };
            note(&plain(calls.list_submissions(submissions).await));
        }
        let programs = v1::ListProgramsRequest { contest_id: contest_id(), ..Default::default() };
        note(&plain(calls.list_programs(programs).await));
        note(&plain(api.runner().get_queue(v1::GetQueueRequest { contest_id: contest_id() }).await));
        for submission_id in 1..8 {
            note(&plain(
                calls
                    .wait_for_verdict(v1::WaitForVerdictRequest { contest_id: contest_id(), submission_id })
                    .await,
            ));
            note(&plain(
                calls
                    .get_submission(v1::GetSubmissionRequest { contest_id: contest_id(), submission_id })
                    .await,
            ));
        }
        note(&plain(calls.submit(submission("B", &[FULL])).await));
        note(&plain(
            calls
                .batch_submit(v1::BatchSubmitRequest {
                    contest_id: contest_id(),
                    requests: vec![submission("A", &[FULL])],
                })
                .await,
        ));
    }
    let newest = judge.by("bob").submissions().await.iter().map(|own| own.id).max();
    if let Some(newest) = newest {
        seen.push(format!("{:?}", judge.by("bob").events_up_to("", newest).await));
    }
    let bob = &judge.tokens["bob"];
    let (status, response) = http(&judge.url, "GET /parts/c/attributes", &bearer(bob), b"").await;
    seen.push(format!("{status} {}", response.split_once("\r\n\r\n").unwrap().1));
    let desk = judge.desk();
    for line in [
        "export c --format csv",
        "export c --format json",
        "export c --format clics-scoreboard",
        "export c --format clics-feed",
        "submissions c --csv",
        "contest stats c",
        "leaderboard c",
    ] {
        let ran = desk.run_as(bob, line, "");
        seen.push(format!("{:?} {} {}", ran.status, ran.output, ran.errors));
    }
    seen
}

/// All that the pages are sent for this token, which is empty for a stranger.
pub async fn pages_seen_by(judge: &Judge, token: &str) -> Vec<String> {
    let mut seen = Vec::new();
    for feed in ["", "/c/desk", "/c/board", "/c/board?search=ann&submitted=true", "/c/board?unfrozen=true"] {
        seen.push(match Viewer::open(&judge.url, &format!("/live/contests{feed}"), token).await {
            Ok(mut viewer) => format!("{:?} {:?}", viewer.next().await, viewer.parts),
            Err(status) => status.to_string(),
        });
    }
    for part in [
        "c/registration",
        "c/booklet",
        "c/booklet/A",
        "series?contests=c",
        "c/submissions",
        "c/submissions/1",
        "c/problems/A/sheet",
    ] {
        let (status, response) = http(&judge.url, &format!("GET /parts/{part}"), &bearer(token), b"").await;
        seen.push(format!("{status} {}", response.split_once("\r\n\r\n").unwrap().1));
    }
    seen
}
