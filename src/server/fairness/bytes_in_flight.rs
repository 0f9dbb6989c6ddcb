//! Limits the memory that requests and unsent replies take, for each caller and for all together.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use parking_lot::Mutex;

use crate::{
    judge::{CallerKey, Error},
    limits::{ASSURED_BYTES_IN_FLIGHT_PER_CALLER, MAX_BYTES_IN_FLIGHT, MAX_BYTES_IN_FLIGHT_PER_CALLER},
};

/// How many bytes each caller holds at the moment. Clones share the counts.
#[derive(Default, Clone)]
pub(in crate::server) struct BytesInFlight(Arc<Mutex<Counts>>);

/// Callers with and without a token have separate totals, so that neither group can use up the other's
/// room.
#[derive(Default)]
struct Counts {
    by_caller: HashMap<CallerKey, usize>,
    total_with_token: usize,
    total_without_token: usize,
}

impl Counts {
    /// The total of the group that this caller belongs to.
    fn group_total(&mut self, caller_key: CallerKey) -> &mut usize {
        match caller_key {
            CallerKey::Admin | CallerKey::Named(_) | CallerKey::Token(_) | CallerKey::Account(_) => {
                &mut self.total_with_token
            }
            CallerKey::Address(_) => &mut self.total_without_token,
        }
    }
}

impl BytesInFlight {
    /// Counts the bytes even if they are past a limit, in which case it fails.
    fn add(&self, caller_key: CallerKey, bytes: usize) -> Result<(), Error> {
        let mut counts = self.0.lock();
        let caller_bytes = counts.by_caller.entry(caller_key).or_default();
        *caller_bytes += bytes;
        let caller_bytes = *caller_bytes;
        let group_bytes = counts.group_total(caller_key);
        *group_bytes += bytes;
        check_limits(caller_key, caller_bytes, *group_bytes)
    }

    fn subtract(&self, caller_key: CallerKey, bytes: usize) {
        let mut counts = self.0.lock();
        *counts.group_total(caller_key) -= bytes;
        if let Entry::Occupied(mut caller_bytes) = counts.by_caller.entry(caller_key) {
            *caller_bytes.get_mut() -= bytes;
            if *caller_bytes.get() == 0 {
                caller_bytes.remove();
            }
        }
    }
}

fn check_limits(caller_key: CallerKey, caller_bytes: usize, group_bytes: usize) -> Result<(), Error> {
    let caller_limit = caller_limit(caller_key);
    if caller_bytes > caller_limit {
        return Err(Error::Busy(format!("past the limit of {caller_limit} bytes in flight a caller")));
    }
    let group_limit = group_limit(caller_key, caller_bytes);
    if group_bytes > group_limit {
        return Err(Error::Busy(format!("past the limit of {group_limit} bytes in flight")));
    }
    Ok(())
}

fn caller_limit(caller_key: CallerKey) -> usize {
    match caller_key {
        CallerKey::Admin | CallerKey::Named(_) => MAX_BYTES_IN_FLIGHT,
        CallerKey::Token(_) | CallerKey::Account(_) | CallerKey::Address(_) => MAX_BYTES_IN_FLIGHT_PER_CALLER,
    }
}

/// How much the caller's group may hold in all before this caller is refused. Callers who hold much are
/// refused first, which leaves room for those who hold little.
fn group_limit(caller_key: CallerKey, caller_bytes: usize) -> usize {
    let holds_little = caller_bytes <= ASSURED_BYTES_IN_FLIGHT_PER_CALLER;
    match caller_key {
        CallerKey::Admin => 2 * MAX_BYTES_IN_FLIGHT,
        CallerKey::Token(_) | CallerKey::Account(_) | CallerKey::Named(_) if holds_little => {
            2 * MAX_BYTES_IN_FLIGHT
        }
        CallerKey::Token(_) | CallerKey::Account(_) | CallerKey::Named(_) => MAX_BYTES_IN_FLIGHT,
        CallerKey::Address(_) if holds_little => 3 * MAX_BYTES_IN_FLIGHT / 4,
        CallerKey::Address(_) => MAX_BYTES_IN_FLIGHT / 2,
    }
}

/// Some bytes that count against one caller until this is dropped.
pub(in crate::server) struct Charge {
    in_flight: BytesInFlight,
    caller_key: CallerKey,
    bytes: AtomicUsize,
}

impl Charge {
    /// A charge of no bytes yet.
    pub fn new(in_flight: &BytesInFlight, caller_key: CallerKey) -> Self {
        Self { in_flight: in_flight.clone(), caller_key, bytes: AtomicUsize::new(0) }
    }

    /// A charge of no bytes yet against the same caller, which can be dropped at another time than this one.
    pub fn new_for_same_caller(&self) -> Self {
        Self::new(&self.in_flight, self.caller_key)
    }

    /// Fails if the caller is now past a limit. The bytes count until the drop even then.
    pub fn add(&self, bytes: usize) -> Result<(), Error> {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        self.in_flight.add(self.caller_key, bytes)
    }

    /// Gives back all the bytes that have been added so far.
    pub fn release(&self) {
        let bytes = self.bytes.swap(0, Ordering::Relaxed);
        self.in_flight.subtract(self.caller_key, bytes);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.release();
    }
}
