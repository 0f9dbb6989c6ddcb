//! A server with a contest on it, and the means to time calls to it.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::support::{
    binary::{Desk, Served},
    *,
};

pub const IN_FLIGHT: usize = 256;
const CONNECTIONS: usize = 8;
const PROBLEMS: usize = 13;

pub struct Arena {
    pub desk: Desk,
    pub server: Served,
    pub admin: Api,
    /// Spread over a few connections.
    pub contestants: Arc<[Api]>,
}

pub fn contestant_id(nth: usize) -> String {
    format!("contestant-{nth:05}")
}

/// A quarter are right, and the rest come back with their conflicts. Each has a request id.
pub fn any_submission() -> v1::SubmitRequest {
    static WRONG: std::sync::LazyLock<String> = std::sync::LazyLock::new(wrong);
    let (problem, answer) =
        (format!("P{}", fastrand::usize(..PROBLEMS)), if fastrand::u8(..4) == 0 { FULL } else { &WRONG });
    v1::SubmitRequest { request_id: fastrand::u64(..).to_string(), ..submission(&problem, &[answer]) }
}

impl Arena {
    pub async fn new(contestants: usize) -> Self {
        let mut desk = Desk::new();
        let server = desk.serve();
        let admin = desk.admin();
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
        let (ids, connections): (Vec<_>, Vec<_>) = (
            (0..contestants).map(contestant_id).collect(),
            (0..CONNECTIONS).map(|_| Api::connect(&desk.url)).collect(),
        );
        let mut contestants = Vec::new();
        for ids in ids.chunks(10_000) {
            let tokens = admin.enrol(ids, v1::Role::Contestant).await.unwrap();
            contestants.extend(
                tokens
                    .values()
                    .zip(connections.iter().cycle())
                    .map(|(token, connection)| connection.with_token(token)),
            );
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
        let (started, mut callers) = (Instant::now(), tokio::task::JoinSet::new());
        for _ in 0..in_flight {
            let (contestants, call) = (self.contestants.clone(), call.clone());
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
        let a_second = latencies.len() as f64 / started.elapsed().as_secs_f64();
        latencies.sort();
        Timing { a_second, p50: latencies[latencies.len() / 2], p99: latencies[latencies.len() * 99 / 100] }
    }

    pub async fn time_submit(&self, count: usize) -> Timing {
        self.time(count, IN_FLIGHT, async |api| drop(api.submit(any_submission()).await.unwrap())).await
    }

    /// The rate is of submissions, and the latencies are of batches.
    pub async fn time_batches(&self, count: usize) -> Timing {
        const BATCH: usize = 500;
        let (admin, contestants) = (self.admin.clone(), self.contestants.len());
        let timing = self.time(count / BATCH, 4, move |_| {
            let batch = (0..BATCH).map(|_| v1::SubmitRequest {
                participant_id: contestant_id(fastrand::usize(..contestants)),
                ..any_submission()
            });
            let (admin, batch) = (admin.clone(), batch.collect());
            async move { assert!(admin.submit_batch(batch).await.iter().all(Result::is_ok)) }
        });
        let timing = timing.await;
        Timing { a_second: timing.a_second * BATCH as f64, ..timing }
    }

    /// `VmRSS` or `VmHWM`, from Linux's `/proc`.
    pub fn megabytes(&self, figure: &str) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.server.child.id())).unwrap_or_default();
        let line = status.lines().find(|line| line.starts_with(figure));
        line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok())
            .map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6)
    }
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub a_second: f64,
    pub p50: Duration,
    pub p99: Duration,
}

/// The round with the middle rate.
pub fn median(mut rounds: Vec<Timing>) -> Timing {
    rounds.sort_by(|a, b| a.a_second.total_cmp(&b.a_second));
    rounds[rounds.len() / 2]
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}/s, p50 {:.2?}, p99 {:.2?}", self.a_second, self.p50, self.p99)
    }
}
