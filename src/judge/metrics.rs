//! What the server counts, for Prometheus.

use std::time::Duration;

use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Call {
    method: &'static str,
    code: u8,
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 2.0, 16))
}

pub(crate) struct Metrics {
    registry: Registry,
    calls: Family<Call, Histogram, fn() -> Histogram>,
    pub(super) submissions: Counter,
    pub(super) storage_errors: Counter,
    pub(super) commit_seconds: Histogram,
    pub(super) batch_size: Histogram,
    pub(super) queue_depth: Gauge,
    pub(super) wal_bytes: Gauge,
    pub(super) watchers: Gauge,
    pub connections: Gauge,
}

impl Metrics {
    pub(super) fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("sudoku_judge");
        let to = &mut registry;
        let calls = Family::new_with_constructor(seconds as fn() -> Histogram);
        Self {
            calls: add(to, "rpc_seconds", "Time to answer a call, by method and gRPC status code", calls),
            submissions: add(to, "submissions", "Submissions stored", Counter::default()),
            storage_errors: add(to, "storage_errors", "Commits that failed", Counter::default()),
            commit_seconds: add(to, "commit_seconds", "Time to write and sync a batch", seconds()),
            batch_size: add(
                to,
                "batch_size",
                "Submissions in a commit",
                Histogram::new(exponential_buckets(1.0, 2.0, 13)),
            ),
            queue_depth: add(to, "queue_depth", "Calls waiting for the writer", Gauge::default()),
            wal_bytes: add(to, "wal_bytes", "Size of the write-ahead log", Gauge::default()),
            watchers: add(to, "watchers", "Open leaderboard streams", Gauge::default()),
            connections: add(to, "connections", "Open connections", Gauge::default()),
            registry,
        }
    }

    pub fn observe_call(&self, method: &'static str, code: u8, elapsed: Duration) {
        self.calls.get_or_create(&Call { method, code }).observe(elapsed.as_secs_f64());
    }

    pub(super) fn render(&self) -> String {
        let mut page = String::new();
        _ = text::encode(&mut page, &self.registry); // writing to a String cannot fail
        page
    }
}
