//! Bounds the memory of requests and replies under way, in all and for each caller, so one cannot
//! take it all.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

use crate::{
    judge::{CallerKey, Error},
    limits::{ASSURED_BYTES_IN_FLIGHT_PER_CALLER, MAX_BYTES_IN_FLIGHT, MAX_BYTES_IN_FLIGHT_PER_CALLER},
};

/// What a call takes before its body.
const CALL_BYTES: usize = 4 * 1024;

impl CallerKey {
    /// Fails if the account may not hold `own` bytes while all of its kind together hold `total`.
    fn allows(self, own: usize, total: usize) -> Result<(), Error> {
        let own_limit =
            if self == Self::Admin { MAX_BYTES_IN_FLIGHT } else { MAX_BYTES_IN_FLIGHT_PER_CALLER };
        // Those who take much are refused first, so there is room for those who take little.
        let total_limit = match self {
            Self::Admin => 2 * MAX_BYTES_IN_FLIGHT,
            Self::Token(_) if own <= ASSURED_BYTES_IN_FLIGHT_PER_CALLER => 2 * MAX_BYTES_IN_FLIGHT,
            Self::Token(_) => MAX_BYTES_IN_FLIGHT,
            Self::Address(_) if own <= ASSURED_BYTES_IN_FLIGHT_PER_CALLER => 3 * MAX_BYTES_IN_FLIGHT / 4,
            Self::Address(_) => MAX_BYTES_IN_FLIGHT / 2,
        };
        if own > own_limit {
            Err(Error::Busy(format!("past the limit of {own_limit} bytes in flight a caller")))
        } else if total > total_limit {
            Err(Error::Busy(format!("past the limit of {total_limit} bytes in flight")))
        } else {
            Ok(())
        }
    }
}

#[derive(Default)]
struct Books {
    with_token: usize,
    /// Kept apart, so that neither kind of caller can use up the other's room.
    without_token: usize,
    accounts: HashMap<CallerKey, usize>,
}

impl Books {
    fn total_of(&mut self, account: CallerKey) -> &mut usize {
        if matches!(account, CallerKey::Address(_)) { &mut self.without_token } else { &mut self.with_token }
    }
}

#[derive(Default, Clone)]
pub(super) struct Intake(Arc<Mutex<Books>>);

/// Some of an account's bytes, which are given back when this is dropped.
pub(super) struct Share {
    intake: Intake,
    account: CallerKey,
    bytes: AtomicUsize,
}

/// What a call holds from its admission to its end.
pub(super) struct Ticket {
    pub share: Share,
    /// Why its request was cut off. The layers that read a request would report another cause.
    pub cut_off: OnceLock<Error>,
    /// A stream's place on its connection.
    _place: Option<OwnedSemaphorePermit>,
}

impl Intake {
    pub fn admit(
        &self,
        account: CallerKey,
        place: Option<OwnedSemaphorePermit>,
    ) -> Result<Arc<Ticket>, Error> {
        let share = Share { intake: self.clone(), account, bytes: AtomicUsize::new(0) };
        share.take(CALL_BYTES)?;
        Ok(Arc::new(Ticket { share, cut_off: OnceLock::new(), _place: place }))
    }
}

impl Share {
    /// Adds `bytes`, which count until the drop even if they are past a limit.
    pub fn take(&self, bytes: usize) -> Result<(), Error> {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        let books = &mut *self.intake.0.lock();
        let own = *books.accounts.entry(self.account).and_modify(|own| *own += bytes).or_insert(bytes);
        let total = books.total_of(self.account);
        *total += bytes;
        self.account.allows(own, *total)
    }

    /// Fails if the account could not take `bytes` more.
    pub fn has_room_for(&self, bytes: usize) -> Result<(), Error> {
        self.sibling().take(bytes)
    }

    /// An empty share of the same account.
    pub fn sibling(&self) -> Self {
        Self { intake: self.intake.clone(), account: self.account, bytes: AtomicUsize::new(0) }
    }

    /// Gives back the bytes that it holds so far.
    pub fn release(&self) {
        let bytes = self.bytes.swap(0, Ordering::Relaxed);
        let books = &mut *self.intake.0.lock();
        *books.total_of(self.account) -= bytes;
        if let Entry::Occupied(mut own) = books.accounts.entry(self.account) {
            *own.get_mut() -= bytes;
            if *own.get() == 0 {
                own.remove();
            }
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.release();
    }
}
