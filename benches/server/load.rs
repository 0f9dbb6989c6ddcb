//! A server with a contest on it, and the means to time calls to it.

use std::{
    fmt,
    process::Command,
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use tokio::task::JoinSet;
use tonic::transport::Channel;

use crate::support::{
    binary::{Desk, Served},
    *,
};

pub const IN_FLIGHT: usize = 256;
const CONNECTIONS: usize = 8;
pub const PROBLEMS: usize = 13;

/// A server process with one contest on it.
pub struct Arena {
    pub desk: Desk,
    pub server: Served,
    pub admin: Api,
    /// One for each contestant. They share a few connections.
    pub contestants: Arc<[Api]>,
}

/// Unlike the tests' `Api::connect`, this sets no deadline, whose timer would add to the cost of each call.
pub fn connect(url: &str) -> Api {
    Api::on(Channel::from_shared(url.to_owned()).unwrap().connect_lazy())
}

pub fn connect_as_admin(desk: &Desk) -> Api {
    connect(&desk.url).with_token(ADMIN_TOKEN)
}

pub fn contestant_id(nth: usize) -> String {
    format!("contestant-{nth:05}")
}

/// A quarter are right, and the rest come back with their conflicts. Each has a request id.
pub fn any_submission() -> v1::SubmitRequest {
    static WRONG: LazyLock<String> = LazyLock::new(wrong);
    let problem = format!("P{}", fastrand::usize(..PROBLEMS));
    let answer = if fastrand::u8(..4) == 0 { FULL } else { &WRONG };
    v1::SubmitRequest { request_id: fastrand::u64(..).to_string(), ..submission(&problem, &[answer]) }
}

impl Arena {
    pub async fn new(contestant_count: usize) -> Self {
        Self::with_names(contestant_count, contestant_id).await
    }

    pub async fn with_names(contestant_count: usize, name: impl Fn(usize) -> String) -> Self {
        let mut desk = Desk::new();
        let server = desk.serve_by(desk.serve_command().args(["--contestant-storage-mb", "1000000"]));
        Self::on(desk, server, contestant_count, name).await
    }

    /// `binary` is another build of the judge, such as an earlier release.
    pub async fn of_peer(binary: &str, contestant_count: usize) -> Self {
        let mut desk = Desk::new();
        let mut serve = Command::new(binary);
        serve.args(desk.serve_command().get_args()).env("SUDOKU_JUDGE_ADMIN_TOKEN", ADMIN_TOKEN);
        let server = desk.serve_by(serve.current_dir(desk.path("")));
        Self::on(desk, server, contestant_count, contestant_id).await
    }

    async fn on(desk: Desk, server: Served, contestant_count: usize, name: impl Fn(usize) -> String) -> Self {
        let admin = connect_as_admin(&desk);
        admin
            .create_contest(v1::Contest { end_time: at(1 << 31), freeze_time: at(1 << 30), ..contest() })
            .await
            .unwrap();
        for nth in 0..PROBLEMS {
            admin
                .add_problem(problem(&format!("P{nth}"), v1::ProblemKind::Solve), vec![test(EASY)])
                .await
                .unwrap();
        }
        let person =
            |nth| v1::Participant { id: contestant_id(nth), display_name: name(nth), ..Default::default() };
        let people: Vec<_> = (0..contestant_count).map(person).collect();
        let connections: Vec<_> = (0..CONNECTIONS).map(|_| connect(&desk.url)).collect();
        let mut contestants = Vec::new();
        for people in people.chunks(10_000) {
            let tokens = admin.add_participants(people.to_vec()).await.unwrap();
            for (token, connection) in tokens.values().zip(connections.iter().cycle()) {
                contestants.push(connection.with_token(token));
            }
        }
        Self { desk, server, admin, contestants: contestants.into() }
    }

    /// Makes `count` calls as random contestants, `in_flight` at a time.
    pub async fn time<F: Future<Output = ()> + Send>(
        &self,
        count: usize,
        in_flight: usize,
        call: impl Fn(Api) -> F + Clone + Send + 'static,
    ) -> Timing {
        let started = Instant::now();
        let mut callers = JoinSet::new();
        for _ in 0..in_flight {
            let contestants = self.contestants.clone();
            let call = call.clone();
            callers.spawn(async move {
                let mut latencies = Vec::new();
                for _ in 0..count / in_flight {
                    let started = Instant::now();
                    call(contestants[fastrand::usize(..contestants.len())].clone()).await;
                    latencies.push(started.elapsed());
                }
                latencies
            });
        }
        let mut latencies = callers.join_all().await.concat();
        let per_second = latencies.len() as f64 / started.elapsed().as_secs_f64();
        latencies.sort();
        Timing { per_second, p50: latencies[latencies.len() / 2], p99: latencies[latencies.len() * 99 / 100] }
    }

    pub async fn time_submit(&self, count: usize) -> Timing {
        self.time(count, IN_FLIGHT, async |api| drop(api.submit(any_submission()).await.unwrap())).await
    }

    /// The rate counts submissions, but each latency is that of a whole batch.
    pub async fn time_batches(&self, count: usize) -> Timing {
        const BATCH: usize = 500;
        let admin = self.admin.clone();
        let contestant_count = self.contestants.len();
        let timing = self.time(count / BATCH, 4, move |_| {
            let batch = (0..BATCH).map(|_| v1::SubmitRequest {
                participant_id: contestant_id(fastrand::usize(..contestant_count)),
                ..any_submission()
            });
            let admin = admin.clone();
            let batch = batch.collect();
            async move { assert!(admin.submit_batch(batch).await.iter().all(Result::is_ok)) }
        });
        let timing = timing.await;
        Timing { per_second: timing.per_second * BATCH as f64, ..timing }
    }

    /// What the server has used so far, in the kernel and outside it.
    pub fn cpu_time(&self) -> Duration {
        let stat = procfs::process::Process::new(self.server.child.id() as i32).unwrap().stat().unwrap();
        Duration::from_secs_f64((stat.utime + stat.stime) as f64 / procfs::ticks_per_second() as f64)
    }

    pub fn megabytes(&self, figure: &str) -> f64 {
        megabytes_of(self.server.child.id(), figure)
    }
}

/// A process's memory, from Linux's `/proc`: `VmRSS` is what it holds now, and `VmHWM` is its peak.
pub fn megabytes_of(process: u32, figure: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(figure));
    let kibibytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub per_second: f64,
    pub p50: Duration,
    pub p99: Duration,
}

/// The round with the middle rate.
pub fn median(mut rounds: Vec<Timing>) -> Timing {
    rounds.sort_by(|a, b| a.per_second.total_cmp(&b.per_second));
    rounds[rounds.len() / 2]
}

/// Divides each round's rate by the baseline's in the same round, and gives the middle result.
pub fn median_ratio(rounds: &[Timing], baseline: &[Timing]) -> f64 {
    middle(
        rounds.iter().zip(baseline).map(|(round, baseline)| round.per_second / baseline.per_second).collect(),
    )
}

pub fn middle<T: PartialOrd + Copy>(mut values: Vec<T>) -> T {
    values.sort_by(|a, b| a.partial_cmp(b).unwrap());
    values[values.len() / 2]
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}/s, p50 {:.2?}, p99 {:.2?}", self.per_second, self.p50, self.p99)
    }
}
