//! Each contestant's submission rate.

use std::{collections::HashMap, num::NonZeroU32};

use parking_lot::Mutex;

use crate::{
    contest::TokenHash,
    judge::{Error, Result, clock::Reading},
    limits::{BYTES_PER_EXTRA_SUBMISSION, SUBMISSION_BURST_SECONDS},
};

const MICROS_PER_SECOND: i64 = 1_000_000;

/// How far a contestant is ahead of the allowed rate. Each submission adds to it, and time pays it off.
struct Debt {
    micros: i64,
    /// This is steady time, so a step of the clock neither pays a debt off nor keeps it from being paid.
    as_of_micros: i64,
}

pub(in crate::judge) struct RateLimit {
    per_second: NonZeroU32,
    debts: Mutex<HashMap<TokenHash, Debt>>,
}

impl RateLimit {
    pub fn new(per_second: NonZeroU32) -> Self {
        Self { per_second, debts: Mutex::default() }
    }

    /// Counts a submission of this size, or refuses it.
    pub fn charge(&self, token: TokenHash, bytes: usize, arrival: Reading) -> Result<()> {
        let now = arrival.steady_micros;
        let mut debts = self.debts.lock();
        let debt = debts.entry(token).or_insert(Debt { micros: 0, as_of_micros: now });
        let elapsed_micros = (now - debt.as_of_micros).max(0);
        debt.micros = (debt.micros - elapsed_micros).max(0);
        debt.as_of_micros += elapsed_micros;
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
