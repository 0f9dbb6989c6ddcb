//! The limits that keep one caller, or one kind of work, from crowding out the rest.

mod pool;
mod rate;
mod turns;
mod watchers;

pub(super) use self::{
    pool::Pools,
    rate::RateLimit,
    turns::Turns,
    watchers::{WatcherCounts, WatcherPermit},
};
