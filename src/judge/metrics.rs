//! What the server counts, for Prometheus. Nothing is ever decided by these figures.

use std::time::Duration;

use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

use super::RunnerState;

/// A runner's name is an id, so it holds nothing that would need escaping.
#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RunnerLabels {
    runner: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct CallLabels {
    method: &'static str,
    code: u8,
}

fn seconds_histogram() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 2.0, 16))
}

pub(crate) struct Metrics {
    registry: Registry,
    calls: Family<CallLabels, Histogram, fn() -> Histogram>,
    pub(super) submissions: Counter,
    pub(super) storage_errors: Counter,
    pub(super) commit_seconds: Histogram,
    pub(super) batch_size: Histogram,
    pub(super) queue_depth: Gauge,
    pub(super) wal_bytes: Gauge,
    pub(super) watchers: Gauge,
    pub connections: Gauge,
    pub(super) programs_waiting: Gauge,
    pub(super) programs_running: Gauge,
    pub(super) programs_to_rejudge: Gauge,
    pub(super) programs_judged: Counter,
    pub(super) judge_errors: Counter,
    pub(super) runner_faults: Counter,
    runner_slots: Family<RunnerLabels, Gauge>,
    runner_jobs: Family<RunnerLabels, Gauge>,
}

/// Registers `metric`, and returns a handle to it.
fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub(super) fn new() -> Self {
        let mut registry = Registry::with_prefix("sudoku_judge");
        let calls = Family::new_with_constructor(seconds_histogram as fn() -> Histogram);
        let batch_sizes = Histogram::new(exponential_buckets(1.0, 2.0, 13));
        Self {
            calls: register(
                &mut registry,
                "rpc_seconds",
                "Time to answer a call, by method and gRPC status code",
                calls,
            ),
            submissions: register(&mut registry, "submissions", "Submissions stored", Counter::default()),
            storage_errors: register(
                &mut registry,
                "storage_errors",
                "Commits that failed",
                Counter::default(),
            ),
            commit_seconds: register(
                &mut registry,
                "commit_seconds",
                "Time to write and sync a batch",
                seconds_histogram(),
            ),
            batch_size: register(&mut registry, "batch_size", "Submissions in a commit", batch_sizes),
            queue_depth: register(
                &mut registry,
                "queue_depth",
                "Calls waiting for the writer",
                Gauge::default(),
            ),
            wal_bytes: register(&mut registry, "wal_bytes", "Size of the write-ahead log", Gauge::default()),
            watchers: register(&mut registry, "watchers", "Open leaderboard streams", Gauge::default()),
            connections: register(&mut registry, "connections", "Open connections", Gauge::default()),
            programs_waiting: register(
                &mut registry,
                "programs_waiting",
                "Programs that wait for a runner",
                Gauge::default(),
            ),
            programs_running: register(
                &mut registry,
                "programs_running",
                "Programs being run",
                Gauge::default(),
            ),
            programs_to_rejudge: register(
                &mut registry,
                "programs_to_rejudge",
                "Runs that rejudges still need",
                Gauge::default(),
            ),
            programs_judged: register(
                &mut registry,
                "programs_judged",
                "Programs given a verdict",
                Counter::default(),
            ),
            judge_errors: register(
                &mut registry,
                "judge_errors",
                "Programs given a judge error",
                Counter::default(),
            ),
            runner_faults: register(
                &mut registry,
                "runner_faults",
                "Faults that runners reported",
                Counter::default(),
            ),
            runner_slots: register(
                &mut registry,
                "runner_slots",
                "Jobs that a runner can run at once, or 0 if it is gone",
                Family::default(),
            ),
            runner_jobs: register(
                &mut registry,
                "runner_jobs",
                "Jobs that a runner holds",
                Family::default(),
            ),
            registry,
        }
    }

    /// Runners that share a name are added up.
    pub(super) fn set_runners(&self, runners: &[RunnerState]) {
        self.runner_slots.clear();
        self.runner_jobs.clear();
        for runner in runners {
            let labels = RunnerLabels { runner: runner.info.name.to_string() };
            let slots = if runner.is_connected() { runner.info.job_slots } else { 0 };
            self.runner_slots.get_or_create(&labels).inc_by(slots.into());
            self.runner_jobs.get_or_create(&labels).inc_by(runner.running_count.into());
        }
    }

    pub fn observe_call(&self, method: &'static str, code: u8, elapsed: Duration) {
        self.calls.get_or_create(&CallLabels { method, code }).observe(elapsed.as_secs_f64());
    }

    pub(super) fn render(&self) -> String {
        let mut page = String::new();
        _ = text::encode(&mut page, &self.registry); // writing to a String cannot fail
        page
    }
}
