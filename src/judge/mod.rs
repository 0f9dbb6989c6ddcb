//! What the judge does for its callers. Every transport goes through here, so permissions are decided once.
//!
//! - `cases`: the use cases, by subject.
//! - `access`: who is calling, and what they may do.
//! - `writer`: the one task that changes the database, and then the state.
//! - `state`: what is kept in memory to serve reads.
//! - `programs`: the queue of programs that wait for a runner, and the runners.
//! - `throttle`: the limits that keep one caller from crowding out the rest.
//! - `clock` and `first_times`: the server's time, and the times of submissions that storage failed to take.

mod access;
mod cases;
mod clock;
mod error;
mod first_times;
mod metrics;
mod paging;
mod password;
mod programs;
mod shared;
mod state;
mod throttle;
mod token;
mod writer;

use std::{net::SocketAddr, num::NonZeroU32, sync::Arc};

use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use tokio::sync::{Semaphore, watch};
use tokio_util::sync::CancellationToken;

pub use self::clock::Clock;
pub(crate) use self::{
    access::{Caller, CallerKey, CheckerAccess},
    cases::*,
    clock::{Reading, SystemClock, read_clock},
    error::{Class, Error, Result},
    metrics::Metrics,
    paging::{Page, PageRequest, for_each_page},
    password::Password,
    programs::{LeaseId, RunnerInfo, RunnerState},
    state::{Direction, LeaderboardQuery, RejudgeState},
    throttle::{Pace, SharedByKey},
    token::Token,
    writer::{Health, Writer},
};
use self::{
    clock::ServerTime,
    programs::Programs,
    shared::Shared,
    state::State,
    throttle::{
        ExportTurns, Guesses, Pools, RateLimit, RegistrationCounts, StorageLimit, Turns, WatcherCounts,
    },
    writer::Queue,
};
use crate::{
    contest::{CopyFinder, Moment, Restore, TokenHash},
    store::{Opened, Reads},
};

pub(crate) struct Settings {
    /// Where the server listens.
    pub address: SocketAddr,
    pub admin_token: Token,
    /// The code of a link that signs the admin in once.
    pub admin_link_code: Option<Token>,
    pub checker_access: CheckerAccess,
    pub submissions_per_second: NonZeroU32,
    pub contestant_storage_mb: NonZeroU32,
    pub clock: Arc<dyn Clock>,
    /// Cancelled at a shutdown, to end the streams that would otherwise outlast it.
    pub stopping: CancellationToken,
}

pub(crate) struct Judge {
    shared: Arc<Shared>,
    queue: Queue,
    reads: Reads,
    address: SocketAddr,
    admin_token: TokenHash,
    checker_access: CheckerAccess,
    stopping: CancellationToken,
    writer_health: watch::Receiver<Health>,
    last_restore: Option<Restore>,
    submission_rate: RateLimit,
    storage_limit: StorageLimit,
    registrations: RegistrationCounts,
    guesses: Guesses,
    sign_in_links: SignInLinks,
    /// Is held while a sign-in or a sign-out is stored, so that a crowd's commits never queue up before a submission.
    session_turn: tokio::sync::Mutex<()>,
    pub turns: Turns,
    watchers: WatcherCounts,
    pools: Pools,
    series_cache: SeriesCache,
    /// The index of the last report of copies, cached for its next page.
    kept_copy_finder: Mutex<Option<CopyFinder>>,
    export_turns: ExportTurns,
    /// Has one permit, which is held while a backup is taken.
    backup_permit: Semaphore,
}

impl Judge {
    /// The judge, and the writer that must run for as long as the judge is used.
    pub fn new(Opened { writes, reads, stored }: Opened, settings: Settings) -> (Self, Writer) {
        let shared = Arc::new(Shared {
            state: RwLock::new(State::new(stored.contests, stored.archived, stored.server)),
            time: ServerTime::new(settings.clock, stored.time),
            first_times: Mutex::default(),
            programs: Programs::default(),
            metrics: Metrics::new(),
        });
        shared.programs.queue.set_stored_programs(shared.state.read().pending_programs());
        let (queue, operations) = Queue::new(shared.clone());
        let writer =
            Writer::new(shared.clone(), operations, writes, reads.clone(), stored.last_ids, stored.time);
        let judge = Self {
            queue,
            reads,
            address: settings.address,
            admin_token: settings.admin_token.hash(),
            checker_access: settings.checker_access,
            stopping: settings.stopping,
            writer_health: writer.health(),
            last_restore: stored.last_restore,
            submission_rate: RateLimit::new(settings.submissions_per_second, shared.clone()),
            storage_limit: StorageLimit::new(settings.contestant_storage_mb),
            registrations: RegistrationCounts::default(),
            guesses: Guesses::new(),
            sign_in_links: SignInLinks::new(),
            session_turn: tokio::sync::Mutex::default(),
            turns: Turns::default(),
            watchers: WatcherCounts::default(),
            pools: Pools::new(),
            series_cache: SeriesCache::new(),
            kept_copy_finder: Mutex::default(),
            export_turns: ExportTurns::new(),
            backup_permit: Semaphore::new(1),
            shared,
        };
        if let Some(code) = settings.admin_link_code {
            judge.open_admin_link(&code, settings.admin_token);
        }
        (judge, writer)
    }

    /// The state, unless it may differ from the disk.
    fn state(&self) -> Result<RwLockReadGuard<'_, State>> {
        let state = self.shared.state.read();
        if state.in_doubt { Err(Error::InDoubt) } else { Ok(state) }
    }

    pub fn now(&self) -> Moment {
        self.shared.time.now()
    }

    /// Lets a transport note when a submission arrived, before anything makes the submission wait.
    pub fn read_time(&self) -> Reading {
        self.shared.time.read()
    }

    /// Whether a submission would be stored now.
    pub fn is_healthy(&self) -> bool {
        *self.writer_health.borrow() == Health::Writing && !self.stopping.is_cancelled()
    }

    pub fn metrics(&self) -> &Metrics {
        &self.shared.metrics
    }
}
