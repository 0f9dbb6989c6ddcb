//! What is known of the programs that wait for a runner, and of the runners. None of it is stored: after a
//! restart the stored programs that wait are queued again, and the runners call in again.

mod job;
mod lanes;
mod queue;
mod runners;

use parking_lot::Mutex;

pub(crate) use self::{
    job::LeaseId,
    runners::{RunnerInfo, RunnerState},
};
pub(super) use self::{
    job::{Job, Purpose},
    queue::{ProgramQueue, Ticket},
    runners::{RunnerKey, Runners},
};

/// Locks are taken in this order: the state's, the queue's, the runners'.
#[derive(Default)]
pub(super) struct Programs {
    pub queue: ProgramQueue,
    pub runners: Mutex<Runners>,
}
