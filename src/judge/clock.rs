//! The clock, which may step either way, and the server's time, which never goes back.
//!
//! A step ahead cannot be taken back, so the server's time follows one only after it has lasted. Steps are found by
//! comparing the clock with a steady one, which nobody can set.

use std::{
    sync::{Arc, LazyLock},
    time::{Duration, Instant, SystemTime},
};

use parking_lot::Mutex;

use crate::{
    contest::Moment,
    limits::{CLOCK_STEP_PROBATION, MIN_CLOCK_STEP},
};

/// Where a server gets the time.
pub trait Clock: Send + Sync + 'static {
    /// The time now. The time may step back.
    fn now(&self) -> SystemTime;

    /// The time since some fixed moment, by a clock that never steps, such as [`Instant`].
    ///
    /// If a clock returns a steady time, the server follows a step ahead of [`Self::now`] only once it has lasted a
    /// minute. The default returns `None`, and every step ahead takes effect at once.
    fn steady_time(&self) -> Option<Duration> {
        None
    }
}

pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    fn steady_time(&self) -> Option<Duration> {
        static FIRST_USE: LazyLock<Instant> = LazyLock::new(Instant::now);
        Some(FIRST_USE.elapsed())
    }
}

pub(crate) fn read_clock(clock: &dyn Clock) -> Moment {
    let since_1970 = clock.now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO);
    Moment(micros(since_1970))
}

fn micros(length: Duration) -> i64 {
    i64::try_from(length.as_micros()).unwrap_or(i64::MAX)
}

/// One look at the server's time.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub now: Moment,
    /// Steady time, for measuring durations. It neither jumps with the clock nor stands still with `now`.
    pub steady_micros: i64,
}

/// The server's time. When the clock steps back, it stands still until the clock has caught up. When the
/// clock steps ahead, it runs on at its usual pace until the step has lasted.
pub(super) struct ServerTime {
    clock: Arc<dyn Clock>,
    history: Mutex<History>,
}

/// What earlier readings have shown. An offset is the clock's time less the steady time, in microseconds,
/// so it changes only when the clock steps or drifts.
struct History {
    server_time: Moment,
    clock_time: Moment,
    steady_micros: i64,
    /// The latest offset that has lasted.
    trusted_offset: i64,
    /// The steady time of the last step, while the clock is away from the trusted offset.
    stepped_at: Option<i64>,
}

/// What a reading has shown that an operator should know.
enum Event {
    Stepped { micros: i64 },
    StepLasted,
}

impl ServerTime {
    /// `reached` is the latest time that the database has seen.
    pub(super) fn new(clock: Arc<dyn Clock>, reached: Moment) -> Self {
        let now = read_clock(&*clock);
        let steady_micros = clock.steady_time().map_or(0, micros);
        if now < reached {
            tracing::warn!(%now, %reached, "the clock is behind the database, so the server's time stands still until it catches up; if the database's time is the wrong one, restart with --reset-clock");
        }
        let history = History {
            server_time: reached,
            clock_time: now,
            steady_micros,
            trusted_offset: now.0 - steady_micros,
            stepped_at: None,
        };
        Self { clock, history: Mutex::new(history) }
    }

    pub(super) fn now(&self) -> Moment {
        self.read().now
    }

    /// The clock is read, and the log written, outside the lock, because either may be slow.
    pub(super) fn read(&self) -> Reading {
        let clock_time = read_clock(&*self.clock);
        let steady_time = self.clock.steady_time();
        let mut history = self.history.lock();
        let steady_micros = match steady_time {
            Some(time) => micros(time),
            // With no steady clock to compare with, each move ahead counts as time that has passed.
            None => history.steady_micros.saturating_add((clock_time.0 - history.clock_time.0).max(0)),
        };
        // A thread that was held up on its way to the lock brings an old reading, which is no step.
        let is_newest = steady_micros >= history.steady_micros;
        let event = if is_newest { history.record(clock_time, steady_micros) } else { None };
        let trusted_time = match steady_time {
            Some(_) => clock_time.min(Moment(steady_micros.saturating_add(history.trusted_offset))),
            None => clock_time,
        };
        history.server_time = history.server_time.max(trusted_time);
        let now = history.server_time;
        drop(history);
        if let Some(event) = event {
            event.log(clock_time, now);
        }
        Reading { now, steady_micros }
    }
}

impl History {
    fn record(&mut self, clock_time: Moment, steady_micros: i64) -> Option<Event> {
        let is_step = |change: i64| change.saturating_abs() >= micros(MIN_CLOCK_STEP);
        let offset = clock_time.0 - steady_micros;
        let change = offset.saturating_sub(self.clock_time.0 - self.steady_micros);
        self.clock_time = clock_time;
        self.steady_micros = steady_micros;
        if is_step(change) {
            let is_away = is_step(offset.saturating_sub(self.trusted_offset));
            self.stepped_at = is_away.then_some(steady_micros);
            return Some(Event::Stepped { micros: change });
        }
        if self.stepped_at.is_some_and(|time| steady_micros - time < micros(CLOCK_STEP_PROBATION)) {
            return None;
        }
        self.trusted_offset = offset;
        self.stepped_at.take().map(|_| Event::StepLasted)
    }
}

impl Event {
    fn log(self, clock: Moment, server_time: Moment) {
        let Self::Stepped { micros } = self else {
            tracing::warn!(%clock, %server_time, "the clock's step has lasted, so the clock is trusted again");
            return;
        };
        let direction = if micros > 0 { "ahead" } else { "back" };
        let seconds = Duration::from_micros(micros.unsigned_abs()).as_secs_f64();
        let gap = Duration::from_micros(clock.0.abs_diff(server_time.0));
        let outcome = if gap < MIN_CLOCK_STEP {
            "it agrees with the server's time".to_owned()
        } else if clock > server_time {
            format!("the server's time follows only if this lasts {} s", CLOCK_STEP_PROBATION.as_secs())
        } else {
            "the server's time stands still until it catches up".to_owned()
        };
        tracing::warn!(%clock, %server_time, "the clock stepped {direction} by {seconds:.1} s; {outcome}");
    }
}
