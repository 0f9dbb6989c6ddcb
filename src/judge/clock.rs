//! The clock, which may step back, and the server's time, which never does.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::{Duration, SystemTime},
};

use crate::contest::Moment;

/// Where a server gets the time.
pub trait Clock: Send + Sync + 'static {
    /// The time now. It may step back.
    fn now(&self) -> SystemTime;
}

pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

pub(crate) fn read_clock(clock: &dyn Clock) -> Moment {
    let since_1970 = clock.now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO);
    Moment(i64::try_from(since_1970.as_micros()).unwrap_or(i64::MAX))
}

/// The server's time. When the clock steps back, it stands still until the clock has caught up.
pub(super) struct ServerTime {
    clock: Arc<dyn Clock>,
    latest: AtomicI64,
}

impl ServerTime {
    /// `reached` is the latest time that the database has seen.
    pub(super) fn new(clock: Arc<dyn Clock>, reached: Moment) -> Self {
        let now = read_clock(&*clock);
        if now < reached {
            tracing::warn!(%now, %reached, "the clock is behind the database, so the server's time stands still until it catches up; if the database's time is the wrong one, restart with --reset-clock");
        }
        Self { clock, latest: AtomicI64::new(reached.0) }
    }

    pub(super) fn now(&self) -> Moment {
        let now = read_clock(&*self.clock).0;
        let latest_before = self.latest.fetch_max(now, Ordering::Relaxed);
        Moment(now.max(latest_before))
    }
}
