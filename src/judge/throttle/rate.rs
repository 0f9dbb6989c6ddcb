//! Each contestant's submission rate.

use std::{num::NonZeroU32, sync::Arc};

use governor::{
    Quota, RateLimiter, clock::Clock, middleware::NoOpMiddleware, nanos::Nanos,
    state::keyed::HashMapStateStore,
};

use crate::{
    contest::TokenHash,
    judge::{Error, Result, shared::Shared},
    limits::{BYTES_PER_EXTRA_SUBMISSION, SUBMISSION_BURST_SECONDS},
};

/// The server's steady time, which a step of the clock does not move.
struct SteadyClock(Arc<Shared>);

impl Clock for SteadyClock {
    type Instant = Nanos;

    fn now(&self) -> Nanos {
        Nanos::new(self.0.time.read().steady_micros.unsigned_abs().saturating_mul(1_000))
    }
}

pub(in crate::judge) struct RateLimit {
    per_second: NonZeroU32,
    /// Half a burst, so that a large file can be uploaded to the page and then submitted at once.
    max_cost: NonZeroU32,
    limiter: RateLimiter<TokenHash, HashMapStateStore<TokenHash>, SteadyClock, NoOpMiddleware<Nanos>>,
}

impl RateLimit {
    pub fn new(per_second: NonZeroU32, shared: Arc<Shared>) -> Self {
        // Cap the rate, because `governor` counts in whole nanoseconds.
        let per_second = per_second.min(const { NonZeroU32::new(100_000_000).unwrap() });
        let burst = per_second.saturating_mul(SUBMISSION_BURST_SECONDS);
        let quota = Quota::per_second(per_second).allow_burst(burst);
        let max_cost = burst.div_ceil(const { NonZeroU32::new(2).unwrap() });
        Self { per_second, max_cost, limiter: RateLimiter::hashmap_with_clock(quota, SteadyClock(shared)) }
    }

    /// Counts a submission of this size, or refuses it.
    pub fn charge(&self, token: TokenHash, bytes: usize) -> Result<()> {
        let extra = u32::try_from(bytes / BYTES_PER_EXTRA_SUBMISSION).unwrap_or(u32::MAX);
        match self.limiter.check_key_n(&token, NonZeroU32::MIN.saturating_add(extra).min(self.max_cost)) {
            Ok(Ok(())) => Ok(()),
            _ => Err(Error::Busy(format!(
                "past the submission rate limit of {} a second; no try was used",
                self.per_second
            ))),
        }
    }
}
