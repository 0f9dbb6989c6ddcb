//! Each contestant's submission rate.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use parking_lot::Mutex;

use super::{Clock, Error, Result, read_clock};
use crate::{
    contest::Moment,
    limits::{BYTES_PER_EXTRA_SUBMISSION, SUBMISSION_BURST_SECONDS},
    store::TokenHash,
};

const MICROS_PER_SECOND: i64 = 1_000_000;

struct Bucket {
    /// How long it would take at the steady rate to have earned what has been sent.
    debt_micros: i64,
    as_of: Moment,
}

pub(super) struct RateLimit {
    per_second: NonZeroU32,
    /// The raw clock: the server's own time may stand still, and nobody would earn anything.
    clock: Arc<dyn Clock>,
    buckets: Mutex<HashMap<TokenHash, Bucket>>,
}

impl RateLimit {
    pub fn new(per_second: NonZeroU32, clock: Arc<dyn Clock>) -> Self {
        Self { per_second, clock, buckets: Mutex::default() }
    }

    pub fn admit(&self, token: TokenHash, bytes: usize) -> Result<()> {
        let now = read_clock(&*self.clock);
        let mut buckets = self.buckets.lock();
        let bucket = buckets.entry(token).or_insert(Bucket { debt_micros: 0, as_of: now });
        *bucket =
            Bucket { debt_micros: (bucket.debt_micros - (now.0 - bucket.as_of.0).max(0)).max(0), as_of: now };
        if bucket.debt_micros >= i64::from(SUBMISSION_BURST_SECONDS) * MICROS_PER_SECOND {
            return Err(Error::Busy(format!(
                "past the submission rate limit of {} a second; no try was used",
                self.per_second
            )));
        }
        bucket.debt_micros += (1 + bytes / BYTES_PER_EXTRA_SUBMISSION) as i64 * MICROS_PER_SECOND
            / i64::from(self.per_second.get());
        Ok(())
    }
}
