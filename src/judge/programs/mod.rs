//! What is known of the programs that wait for a runner, and of the runners. None of it is stored: after a
//! restart the pending submissions are queued again, and the runners call in again.

mod job;
mod lanes;
mod queue;
mod runners;

use std::collections::HashMap;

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
use crate::contest::{ContestId, PreviewedRuns, ProblemSlot};

/// Locks are taken in this order: the state's, the queue's, the runners'.
#[derive(Default)]
pub(super) struct Programs {
    pub queue: ProgramQueue,
    pub runners: Mutex<Runners>,
    /// For each problem, the runs of the last rejudge that was previewed and not applied.
    pub previews: Mutex<HashMap<(ContestId, ProblemSlot), PreviewedRuns>>,
}

impl Programs {
    /// Drops the jobs and previews of a contest that has been deleted or archived.
    pub fn forget_contest(&self, id: &ContestId) {
        self.queue.remove_contest(id);
        self.previews.lock().retain(|(contest, _), _| contest != id);
    }
}
