//! How often each address has tried to register in this hour.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::{
    contest::{ContestId, ContestSettings},
    judge::{CallerKey, Error, Result, clock::Reading},
    limits::MAX_REGISTERING_ADDRESSES,
};

const MICROS_PER_HOUR: i64 = 3_600_000_000;

#[derive(Default)]
struct Hour {
    /// When the hour began, in steady time.
    start_micros: i64,
    counts: HashMap<(ContestId, CallerKey), u32>,
}

/// The counts are only in memory, so no address is ever stored.
#[derive(Default)]
pub(in crate::judge) struct RegistrationCounts(Mutex<Hour>);

impl RegistrationCounts {
    /// Counts a try, or refuses it.
    pub fn charge(&self, contest: &ContestSettings, address: CallerKey, arrival: Reading) -> Result<()> {
        let mut hour = self.0.lock();
        if hour.counts.is_empty() || arrival.steady_micros - hour.start_micros >= MICROS_PER_HOUR {
            *hour = Hour { start_micros: arrival.steady_micros, counts: HashMap::new() };
        }
        let key = (contest.id.clone(), address);
        if hour.counts.len() >= MAX_REGISTERING_ADDRESSES && !hour.counts.contains_key(&key) {
            let message =
                format!("the limit of {MAX_REGISTERING_ADDRESSES} registering addresses an hour is reached");
            return Err(Error::Busy(message));
        }
        let count = hour.counts.entry(key).or_default();
        let limit = contest.registration.limit_per_address;
        if *count >= limit {
            return Err(Error::TooManyRegistrations(limit));
        }
        *count += 1;
        Ok(())
    }
}
