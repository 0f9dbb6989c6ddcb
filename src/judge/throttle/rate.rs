//! Each contestant's submission rate.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use parking_lot::Mutex;

use crate::{
    contest::{Moment, TokenHash},
    judge::{Clock, Error, Result, read_clock},
    limits::{BYTES_PER_EXTRA_SUBMISSION, SUBMISSION_BURST_SECONDS},
};

const MICROS_PER_SECOND: i64 = 1_000_000;

/// How far a contestant is ahead of the allowed rate. Each submission adds to it, and time pays it off.
struct Debt {
    micros: i64,
    as_of: Moment,
}

pub(in crate::judge) struct RateLimit {
    per_second: NonZeroU32,
    /// This is not the server's time, because no debt would be paid off while that stands still.
    clock: Arc<dyn Clock>,
    debts: Mutex<HashMap<TokenHash, Debt>>,
}

impl RateLimit {
    pub fn new(per_second: NonZeroU32, clock: Arc<dyn Clock>) -> Self {
        Self { per_second, clock, debts: Mutex::default() }
    }

    /// Counts a submission of this size, or refuses it.
    pub fn charge(&self, token: TokenHash, bytes: usize) -> Result<()> {
        let now = read_clock(&*self.clock);
        let mut debts = self.debts.lock();
        let debt = debts.entry(token).or_insert(Debt { micros: 0, as_of: now });
        let elapsed_micros = (now.0 - debt.as_of.0).max(0);
        *debt = Debt { micros: (debt.micros - elapsed_micros).max(0), as_of: now };
        if debt.micros >= i64::from(SUBMISSION_BURST_SECONDS) * MICROS_PER_SECOND {
            let rate = self.per_second;
            return Err(Error::Busy(format!(
                "past the submission rate limit of {rate} a second; no try was used"
            )));
        }
        let submissions = 1 + bytes / BYTES_PER_EXTRA_SUBMISSION;
        debt.micros += submissions as i64 * MICROS_PER_SECOND / i64::from(self.per_second.get());
        Ok(())
    }
}
