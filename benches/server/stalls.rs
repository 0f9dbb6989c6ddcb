//! Times an admin's actions, and the longest that a `Submit` to another contest waits beside each.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::{
    load::{Arena, connect, contestant_id},
    support::*,
};

const SUBMISSIONS_EACH: usize = 25;
/// Of each contestant's submissions, the rejudge changes this many.
const REJUDGED_EACH: usize = 8;
const CHECKS_EACH: usize = 5;

/// This caller has a runtime and a connection of its own, so that it does not wait behind the action's reply.
#[tokio::main(flavor = "current_thread")]
async fn longest_submit(url: String, is_done: Arc<AtomicBool>) -> Duration {
    let api = connect(&url).with_token(ADMIN_TOKEN);
    let request = v1::SubmitRequest {
        contest_id: "other".into(),
        participant_id: "ann".into(),
        ..submission("A", &[FULL])
    };
    let mut longest = Duration::ZERO;
    while !is_done.load(Ordering::Relaxed) {
        let started = Instant::now();
        api.submit(request.clone()).await.unwrap();
        longest = longest.max(started.elapsed());
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    longest
}

pub async fn report<T>(arena: &Arena, what: &str, action: impl Future<Output = T>) -> T {
    let is_done = Arc::new(AtomicBool::new(false));
    let submitting = tokio::task::spawn_blocking({
        let (url, is_done) = (arena.desk.url.clone(), is_done.clone());
        || longest_submit(url, is_done)
    });
    tokio::time::sleep(Duration::from_millis(20)).await;
    let started = Instant::now();
    let result = action.await;
    let own_time = started.elapsed();
    is_done.store(true, Ordering::Relaxed);
    let longest = submitting.await.unwrap();
    println!("  {what}: {own_time:.1?}; a Submit took up to {longest:.1?}");
    result
}

async fn report_command(arena: &Arena, line: &str) {
    report(arena, line, async { tokio::task::block_in_place(|| arena.desk.run(line).ok()) }).await;
}

/// Adds the contest that [`report`] submits to.
pub fn add_other_contest(arena: &Arena) {
    arena.desk.write("easy.txt", EASY);
    for line in [
        "contest create other --end +9h",
        "problem create other A --kind solve easy.txt",
        "participant create other ann",
    ] {
        arena.desk.run(line).ok();
    }
}

async fn fill(arena: &Arena) {
    let count = arena.contestants.len();
    add_other_contest(arena);
    arena.admin.add_problem(problem("T", v1::ProblemKind::Text), text_test("41")).await.unwrap();
    arena.time_batches(count * (SUBMISSIONS_EACH - REJUDGED_EACH)).await;
    for first in (0..count * REJUDGED_EACH).step_by(1_000) {
        let answer = |nth| v1::SubmitRequest {
            participant_id: contestant_id(nth % count),
            ..submission("T", &["42"])
        };
        arena.admin.submit_batch((first..first + 1_000).map(answer).collect()).await;
    }
    let admin = arena.admin.clone();
    let check = move |_| {
        let mut checker = admin.checker();
        async move {
            drop(
                checker
                    .check_valid(v1::CheckValidRequest { text: FULL.into(), ..Default::default() })
                    .await
                    .unwrap(),
            )
        }
    };
    arena.time(count * CHECKS_EACH, 200, check).await;
}

async fn time_corrections(arena: &Arena) {
    let admin = &arena.admin;
    admin.replace_tests("T", text_test("42")).await;
    let request = v1::RejudgeRequest { contest_id: "c".into(), problem_id: "T".into(), ..Default::default() };
    let mut client = admin.admin().max_decoding_message_size(usize::MAX);
    let what = format!("rejudge of {}", arena.contestants.len() * REJUDGED_EACH);
    report(arena, &what, client.rejudge(request)).await.unwrap();
    assert_eq!(admin.row(&contestant_id(0)).await.cells.last().map(|cell| cell.tries), Some(1));

    let id = admin
        .submit(v1::SubmitRequest { participant_id: contestant_id(0), ..submission("T", &["42"]) })
        .await
        .unwrap()
        .id;
    report(arena, "override that moves no row", admin.overrule(id, v1::Verdict::WrongAnswer)).await;
    let retitled = v1::Contest { title: "New".into(), ..contest() };
    report(arena, "change of title", admin.update_contest(retitled, &["title"])).await.unwrap();
    let statistics = v1::GetStatisticsRequest { contest_id: "c".into(), ..Default::default() };
    report(arena, "GetStatistics", admin.contest().get_statistics(statistics)).await.unwrap();
    report_command(arena, "contest update c --end now --freeze 2024-01-01T00:00:00Z").await;
    let unfreeze = v1::UnfreezeContestRequest { contest_id: "c".into() };
    report(arena, "unfreezing", admin.admin().unfreeze_contest(unfreeze)).await.unwrap();
}

async fn time_chores(arena: &Arena) {
    let lines: String = (0..arena.contestants.len())
        .map(|nth| format!("{0},{0},{1}\n", contestant_id(nth), nth / 25))
        .collect();
    arena.desk.write("roster.csv", format!("id,name,class\n{lines}"));
    arena.desk.run("contest create third --end +1h").ok();
    for nth in 0..30 {
        arena.desk.write(&format!("large/data/secret/{nth}.in"), "1 ".repeat(500_000));
        arena.desk.write(&format!("large/data/secret/{nth}.ans"), "1");
    }
    for nth in 0..4 {
        arena.desk.write(&format!("files/{nth}.txt"), nth.to_string().repeat(4_000_000));
    }
    for line in [
        "contest update c --end +1h",
        "contest update c --end now",
        "export c --format clics-feed",
        "contest update c --scoring ioi",
        "problem create c new --kind solve easy.txt",
        "problem replace-tests c P0 easy.txt",
        "problem create third large --kind text large",
        "problem update third large --attachments files",
        "problem delete third large",
        "problem delete c new",
        "participant import third roster.csv",
        "participant import c roster.csv --update",
        "participant reset-tokens c --all",
        "backup copy.db",
        "checks --prune-before now --apply",
        "contest archive c",
        "contest unarchive c",
        "contest delete c --with-submissions --confirm c",
    ] {
        report_command(arena, line).await;
    }
}

pub async fn run() {
    for count in [2_000, 20_000] {
        println!("{count} contestants, {} submissions:", count * SUBMISSIONS_EACH);
        let arena = Arena::new(count).await;
        fill(&arena).await;
        time_corrections(&arena).await;
        time_chores(&arena).await;
    }
}
