//! The limits that keep one caller, or one kind of work, from crowding out the rest.

mod exports;
mod guesses;
mod pace;
mod pool;
mod rate;
mod registrations;
mod shared_by_key;
mod storage;
mod turns;
mod watchers;

pub(super) use self::{
    exports::ExportTurns,
    guesses::Guesses,
    pool::{Pools, caller_has_gone},
    rate::RateLimit,
    registrations::RegistrationCounts,
    storage::StorageLimit,
    turns::{Turn, Turns},
    watchers::{WatcherCounts, WatcherPermit},
};
pub(crate) use self::{pace::Pace, shared_by_key::SharedByKey};
