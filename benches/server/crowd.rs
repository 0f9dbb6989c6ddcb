//! One caller floods the server in each way that they can, while a contestant plays beside them.
//!
//! `FLOODS=long-lists,large-reads` runs just those, together.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use clap::ValueEnum;
use serde_json::json;
use tokio::{io::AsyncWriteExt, net::TcpStream, task::JoinSet};
use tonic::Status;

use crate::{
    load::{Arena, any_submission, connect},
    support::{api::unread, http, *},
    watchers,
};

const BATCH_SUBMIT: &str = "POST /sudoku_judge.v1.ContestService/BatchSubmit";
const PLAYING_TIME: Duration = Duration::from_secs(8);
/// The pause between the player's turns keeps them within a contestant's submission rate.
const PAUSE: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Flood {
    Nothing,
    Submissions,
    LargeSubmissions,
    LongLists,
    LongJsonLists,
    LargeReads,
    LeaderboardPages,
    UnreadPages,
    Watchers,
    StalledWatchers,
    IdleConnections,
    PathologicalPuzzles,
    /// As many as the limits allow, most of them with a token.
    AllWatchers,
}

/// Has `count` callers, 250 to a connection, repeat `call` whatever comes of it.
fn repeat<T, F: Future<Output = Result<T, Status>> + Send>(
    url: &str,
    token: &str,
    count: usize,
    call: impl Fn(Api) -> F + Clone + Send + 'static,
) -> JoinSet<()> {
    let connections: Vec<_> = (0..count.div_ceil(250)).map(|_| connect(url).with_token(token)).collect();
    let mut callers = JoinSet::new();
    for nth in 0..count {
        let api = connections[nth / 250].clone();
        let call = call.clone();
        callers.spawn(async move {
            loop {
                drop(call(api.clone()).await);
            }
        });
    }
    callers
}

/// Keeps streams or connections open, and does nothing with them.
fn hold(open: impl Send + 'static) -> JoinSet<()> {
    JoinSet::from_iter([async move {
        let _open = open;
        std::future::pending().await
    }])
}

/// Each connection sends one request with the token, and then nothing more.
async fn open_idle_connections(url: &str, token: &str) -> Vec<TcpStream> {
    let request = format!("GET / HTTP/1.1\r\nhost: j\r\nauthorization: Bearer {token}\r\n\r\n");
    let mut idle = Vec::new();
    for _ in 0..18_000 {
        let mut stream = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        stream.write_all(request.as_bytes()).await.unwrap();
        idle.push(stream);
    }
    idle
}

impl Flood {
    async fn start(self, arena: &Arena, token: &str) -> JoinSet<()> {
        let url = arena.desk.url.as_str();
        // A malformed answer would be stored cut short.
        let large = submission("P0", &[&format!("{FULL}\n# {}", "x".repeat((4 << 20) - 200))]);
        let page =
            || v1::GetLeaderboardRequest { contest_id: "c".into(), page_size: 1_000, ..Default::default() };
        let watch = v1::WatchLeaderboardRequest { contest_id: "c".into(), top: 200, ..Default::default() };
        let onlookers = (0..5).map(|_| connect(url)).flat_map(|api| std::iter::repeat_n(api, 500));
        match self {
            Self::Nothing => JoinSet::new(),
            Self::Submissions => repeat(url, token, 1_000, async |api| api.submit(any_submission()).await),
            Self::LargeSubmissions => repeat(url, token, 32, move |api| {
                let large = large.clone();
                async move { api.submit(large).await }
            }),
            Self::LongLists => repeat(url, token, 32, async |api| {
                let request =
                    v1::SubmitRequest { answers: vec![Default::default(); 240], ..Default::default() };
                let batch = v1::BatchSubmitRequest { contest_id: "c".into(), requests: vec![request; 1_000] };
                api.contest().batch_submit(batch).await
            }),
            Self::LongJsonLists => {
                let requests = vec![json!({ "answers": vec![json!({ "test": 1 }); 240] }); 1_000];
                let batch: Arc<[u8]> =
                    json!({ "contestId": "c", "requests": requests }).to_string().as_bytes().into();
                let (server, headers) = (url.to_owned(), http::bearer(token));
                repeat(url, token, 5, move |_| {
                    let (server, headers, batch) = (server.clone(), headers.clone(), batch.clone());
                    async move { Ok(http::http(&server, BATCH_SUBMIT, &headers, &batch).await) }
                })
            }
            Self::LargeReads => {
                let id = arena.admin.with_token(token).submit(large).await.unwrap().id;
                repeat(url, token, 1_000, move |api| async move { api.submission(id).await })
            }
            Self::LeaderboardPages => repeat(url, token, 1_000, move |api| async move {
                unread(&api, "GetLeaderboard", page()).await?.message().await
            }),
            Self::UnreadPages => repeat(url, token, 4_000, move |api| async move {
                let _reply = unread(&api, "GetLeaderboard", page()).await?;
                std::future::pending::<Result<(), _>>().await
            }),
            Self::Watchers => watchers::open_and_read(onlookers, &watch).await,
            Self::StalledWatchers => hold(watchers::open(onlookers, &watch).await),
            Self::AllWatchers => {
                let with_tokens = arena.contestants.iter().cycle().take(7_500);
                let connections: Vec<_> = (0..30).map(|_| connect(url)).collect();
                let with_tokens = with_tokens.zip(connections.iter().cycle()).map(|(api, connection)| {
                    let mut api = api.clone();
                    api.channel = connection.channel.clone();
                    api
                });
                watchers::open_and_read(onlookers.chain(with_tokens), &watch).await
            }
            Self::IdleConnections => hold(open_idle_connections(url, token).await),
            Self::PathologicalPuzzles => repeat(url, ADMIN_TOKEN, 64, async |api| {
                api.checker().solve(v1::SolveRequest { text: pathological(), ..Default::default() }).await
            }),
        }
    }
}

/// Submits and reads the submission back, again and again, and gives the sorted times that `Submit` took.
/// This caller has a runtime and a connection of its own, so that it does not wait behind the tasks of the flood.
#[tokio::main(flavor = "current_thread")]
async fn play(url: String, token: String) -> Vec<Duration> {
    let api = connect(&url).with_token(&token);
    let started = Instant::now();
    let mut times = Vec::new();
    while started.elapsed() < PLAYING_TIME {
        let turn = Instant::now();
        let id = api.submit(any_submission()).await.unwrap().id;
        times.push(turn.elapsed());
        api.submission(id).await.unwrap();
        tokio::time::sleep(PAUSE).await;
    }
    times.sort();
    times
}

pub async fn run() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let files = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    }
    match std::env::var("FLOODS").as_deref() {
        Ok("all-at-once") => {}
        Ok(names) => {
            let floods: Vec<_> = names.split(',').map(|name| Flood::from_str(name, true).unwrap()).collect();
            return play_beside(names, &floods).await;
        }
        Err(_) => {
            for flood in Flood::value_variants() {
                play_beside(&format!("{flood:?}"), &[*flood]).await;
            }
        }
    }
    let is_not_a_part_of_another = |flood: &Flood| !matches!(flood, Flood::Watchers | Flood::StalledWatchers);
    let mut all: Vec<_> = Flood::value_variants().iter().copied().filter(is_not_a_part_of_another).collect();
    // The idle connections come first, or they would push the watchers out. Those are opened while that is quick.
    all.sort_by_key(|flood| (*flood != Flood::IdleConnections, *flood != Flood::AllWatchers));
    play_beside("All at once", &all).await;
}

/// Each flood has a contestant's token of its own.
async fn play_beside(what: &str, floods: &[Flood]) {
    let arena = Arena::new(2_000).await;
    arena.time_batches(20_000).await;
    let enrol =
        async |id: &str| arena.admin.enrol(&[id], v1::Role::Contestant).await.unwrap().remove(id).unwrap();
    let token = enrol("player").await;
    let mut flooding = Vec::new();
    for flood in floods {
        flooding.push(flood.start(&arena, &enrol(&format!("{flood:?}")).await).await);
    }
    let url = arena.desk.url.clone();
    let times = tokio::task::spawn_blocking(|| play(url, token)).await.unwrap();
    let median = times[times.len() / 2];
    let longest = times[times.len() - 1];
    let peak = arena.megabytes("VmHWM");
    println!("{what}: median {median:.1?}, longest {longest:.1?}; at most {peak:.0} MB");
    for mut tasks in flooding {
        assert!(tasks.try_join_next().is_none(), "{what} ended early");
        tasks.shutdown().await;
    }
}
