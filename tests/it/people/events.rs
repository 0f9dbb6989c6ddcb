//! The stream of submissions and verdicts.

use sudoku_judge::client::{self, Client};
use tonic::Code;
use v1::{Role, Verdict};

use super::*;
use crate::support::binary::Desk;

fn ids(events: &[v1::WatchEventsResponse]) -> Vec<i64> {
    events.iter().map(|event| event.submission.as_ref().unwrap().id).collect()
}

#[tokio::test]
async fn a_reader_resumes_after_any_cursor_in_the_order_of_the_commits() {
    let judge = Judge::playing(contest()).await;
    let site = judge.admin.named_token("club", Role::Site).await;
    judge.play(1, "ann", "A", &[&wrong()]).await;
    judge.play(2, "bob", "A", &[FULL]).await;
    judge.admin.overrule(2, Verdict::WrongAnswer).await;
    judge.admin.overrule(1, Verdict::Accepted).await;
    judge.play(3, "ann", "A", &[FULL]).await;
    judge.admin.overrule(2, Verdict::Accepted).await;
    judge.play(4, "ann", "A", &[FULL]).await;
    let all = judge.admin.events_up_to("", 4).await;
    assert_eq!(ids(&all), [1, 2, 2, 1, 3, 2, 4]);
    assert_eq!(ids(&judge.by("ann").events_up_to("", 4).await), [1, 1, 3, 4]);

    let judge = judge.kill_and_restart().await;
    assert_eq!(ids(&judge.anyone.with_token(&site).events_up_to("", 4).await), ids(&all));
    for (index, event) in all[..6].iter().enumerate() {
        assert_eq!(judge.admin.events_up_to(&event.cursor, 4).await, all[index + 1..]);
    }
    for (api, cursor) in
        [(judge.by("ann"), &*all[5].cursor), (judge.admin.clone(), "9.0.0"), (judge.admin.clone(), "x")]
    {
        assert_eq!(api.events(cursor).await.unwrap_err().code(), Code::InvalidArgument);
    }
}

#[tokio::test]
async fn a_runners_verdict_and_a_rejudge_reach_an_open_stream() {
    let judge = Judge::taking_programs().await;
    let mut stream = judge.by("ann").events("").await.unwrap();
    let mut next = async || in_time("an event", stream.message()).await.unwrap().unwrap().submission.unwrap();
    let id = judge.hand_in("ann", "right").await;
    assert_eq!(next().await.verdict(), Verdict::Pending);
    judge.admin.as_runner("lab").judge_next().await;
    assert_eq!(next().await, judge.by("ann").submissions().await[id as usize - 1]);

    judge.admin.add_problem(problem("T", v1::ProblemKind::Text), text_test("a")).await.unwrap();
    for answer in ["a", "b", "c"] {
        judge.by("ann").verdict("T", &[answer]).await;
    }
    let seen = judge.admin.events_up_to("", id + 3).await.pop().unwrap().cursor;
    judge.admin.replace_tests("T", text_test("b")).await;
    let request = v1::RejudgeRequest { contest_id: "c".into(), problem_id: "T".into(), ..Default::default() };
    judge.admin.rejudge_with(request).await.unwrap();
    judge.by("ann").verdict("T", &["d"]).await;
    assert_eq!(ids(&judge.admin.events_up_to(&seen, id + 4).await), [id + 1, id + 2, id + 4]);
}

#[tokio::test]
async fn a_long_history_arrives_whole() {
    let judge = Judge::playing(contest()).await;
    judge.admin.submit_batch(vec![replayed("ann", 0, "A", &[FULL]); 350]).await;
    assert_eq!(ids(&judge.admin.events_up_to("", 350).await), Vec::from_iter(1..=350));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_client_and_the_command_go_on_across_a_restart() {
    let mut desk = Desk::new();
    let served = desk.serve();
    desk.write("puzzle.in", EASY);
    desk.write("right.txt", FULL);
    for line in [
        "contest create c --end +1h",
        "problem create c A puzzle.in --kind solve",
        "participant create c ann",
    ] {
        desk.run(line).ok();
    }
    let mut command = desk.command(ADMIN_TOKEN, "submissions c --follow --json");
    let mut follower = tokio::process::Command::from({
        command.stdout(std::process::Stdio::piped());
        command
    })
    .kill_on_drop(true)
    .spawn()
    .unwrap();
    let mut lines =
        tokio::io::AsyncBufReadExt::lines(tokio::io::BufReader::new(follower.stdout.take().unwrap()));
    let mut events = Client::builder(&desk.url).token(ADMIN_TOKEN).build().unwrap().events("c");
    let mut served = Some(served);
    for id in [1, 2] {
        desk.run("submit c A --as ann right.txt").ok();
        let event = in_time("an event", events.next()).await.unwrap();
        assert_eq!((event.graded.id, event.graded.verdict), (id, client::Verdict::Accepted));
        let line = in_time("a line", lines.next_line()).await.unwrap().unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&line).unwrap()["cursor"], event.cursor);
        drop(served.take());
        served = Some(desk.serve());
    }
}
