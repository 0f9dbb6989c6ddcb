//! The use cases. Every transport goes through here, so permissions and redaction are decided once.

mod access;
mod checker;
mod clock;
mod contests;
mod copies;
mod error;
mod history;
mod leaderboard;
mod ledger;
mod live;
mod metrics;
mod operate;
mod paging;
mod participants;
mod pool;
mod problems;
mod rate;
mod rejudge;
mod state;
mod submissions;
mod submit;
mod token;
mod turns;
mod watch;
mod writer;

use std::{num::NonZeroU32, sync::Arc};

use parking_lot::{RwLock, RwLockReadGuard};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub use self::clock::Clock;
pub(crate) use self::{
    access::{Caller, CallerKey},
    checker::{BoardInput, Checked, CheckerAccess},
    clock::{Stamps, SystemClock, read_clock},
    contests::NewProblem,
    copies::CopiedAnswer,
    error::{Class, Error, Result},
    history::History,
    leaderboard::{Standings, View},
    ledger::Direction,
    metrics::Metrics,
    paging::{Page, Paged},
    participants::Credential,
    problems::{ProblemView, TestView},
    rejudge::{Effect, RejudgeReport},
    submissions::Filter,
    submit::Submit,
    token::Token,
    writer::{Health, Writer},
};
use self::{pool::Pool, rate::RateLimit, state::State, turns::Turns, watch::Watchers, writer::Queue};
pub(crate) use crate::store::{AuditEntry, Backup, Check, Checker};
use crate::{
    limits::{MAX_WAITING_LONG_JOBS, MAX_WAITING_QUICK_JOBS},
    store::{Reads, Stored, TokenHash, Writes},
};

pub(crate) struct Settings {
    pub admin_token: Token,
    pub checker_access: CheckerAccess,
    pub submissions_per_second: NonZeroU32,
    pub clock: Arc<dyn Clock>,
    /// Ends the streams that would otherwise outlast a shutdown.
    pub stopping: CancellationToken,
}

/// What the use cases and the writer both hold.
struct Shared {
    /// Changed by the writer alone, after each commit.
    state: RwLock<State>,
    stamps: Stamps,
    metrics: Metrics,
}

pub(crate) struct Judge {
    shared: Arc<Shared>,
    queue: Queue,
    reads: Reads,
    admin_token: TokenHash,
    checker_access: CheckerAccess,
    rate: RateLimit,
    pub turns: Turns,
    watchers: Watchers,
    stopping: CancellationToken,
    /// Separate pools, so that no kind of work waits for another.
    grading: Pool,
    quick_checks: Pool,
    long_checks: Pool,
    jury_work: Pool,
    backups: Semaphore,
}

impl Judge {
    /// The judge, and the writer that must run for as long as it is used.
    pub fn new((writes, reads, stored): (Writes, Reads, Stored), settings: Settings) -> (Self, Writer) {
        let (progress, time) = (stored.progress, stored.time);
        let shared = Arc::new(Shared {
            state: RwLock::new(State::new(stored.contests)),
            stamps: Stamps::new(settings.clock.clone(), time),
            metrics: Metrics::new(),
        });
        let (queue, writer) = Writer::new(shared.clone(), (writes, reads.clone()), progress, time);
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let judge = Self {
            shared,
            queue,
            reads,
            admin_token: settings.admin_token.hash(),
            checker_access: settings.checker_access,
            rate: RateLimit::new(settings.submissions_per_second, settings.clock),
            turns: Turns::default(),
            watchers: Watchers::default(),
            stopping: settings.stopping,
            grading: Pool::new("large submissions", spare_cores + 1, MAX_WAITING_QUICK_JOBS),
            quick_checks: Pool::new("checks", spare_cores, MAX_WAITING_QUICK_JOBS),
            long_checks: Pool::new("long searches", spare_cores, MAX_WAITING_LONG_JOBS),
            jury_work: Pool::new("uploads and rejudges", spare_cores + 1, MAX_WAITING_LONG_JOBS),
            backups: Semaphore::new(1),
        };
        (judge, writer)
    }

    /// The state, unless it may differ from the disk.
    fn state(&self) -> Result<RwLockReadGuard<'_, State>> {
        let state = self.shared.state.read();
        if state.in_doubt { Err(Error::InDoubt) } else { Ok(state) }
    }

    pub fn now(&self) -> crate::contest::Moment {
        self.shared.stamps.now()
    }

    pub fn metrics(&self) -> &Metrics {
        &self.shared.metrics
    }
}
