//! The way to the writer, bounded in bytes.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::{Graded, Recorded};
use crate::{
    contest::{CheckId, Moment},
    judge::{Error, Result, Shared, state::State},
    limits::MAX_WRITE_QUEUE_BYTES,
    store::{Check, Edit},
};

/// What a queued submission takes besides its answers.
const ITEM_BYTES: usize = 512;

/// Decides on an edit, given the state that it will apply to.
pub(super) type Plan = Box<dyn FnOnce(&State, Moment) -> Result<Edit> + Send>;

pub(super) struct Queued {
    pub job: Job,
    pub bytes: OwnedSemaphorePermit,
}

pub(super) enum Job {
    Append(AppendJob),
    Edit(EditJob),
}

pub(super) enum AppendJob {
    Submissions(Vec<Graded>, oneshot::Sender<Result<Vec<Result<Recorded>>>>),
    Check(Check, oneshot::Sender<Result<CheckId>>),
}

impl AppendJob {
    pub fn len(&self) -> usize {
        match self {
            Self::Submissions(submissions, _) => submissions.len(),
            Self::Check(..) => 1,
        }
    }
}

pub(super) struct EditJob {
    pub plan: Plan,
    pub reply: oneshot::Sender<Result<()>>,
}

pub(in crate::judge) struct Queue {
    shared: Arc<Shared>,
    jobs: mpsc::UnboundedSender<Queued>,
    room: Arc<Semaphore>,
}

impl Queue {
    pub(super) fn new(shared: Arc<Shared>) -> (Self, mpsc::UnboundedReceiver<Queued>) {
        let (jobs, receiver) = mpsc::unbounded_channel();
        (Self { shared, jobs, room: Arc::new(Semaphore::new(MAX_WRITE_QUEUE_BYTES)) }, receiver)
    }

    async fn ask<T>(&self, bytes: usize, job: impl FnOnce(oneshot::Sender<Result<T>>) -> Job) -> Result<T> {
        let full =
            |_| Error::Busy(format!("the write queue is at its limit of {MAX_WRITE_QUEUE_BYTES} bytes"));
        let bytes = self
            .room
            .clone()
            .try_acquire_many_owned(bytes.min(MAX_WRITE_QUEUE_BYTES) as u32)
            .map_err(full)?;
        let (reply, answer) = oneshot::channel();
        self.shared.metrics.queue_depth.inc();
        self.jobs.send(Queued { job: job(reply), bytes }).map_err(|_| Error::Stopping)?;
        answer.await.map_err(|_| Error::Stopping)?
    }

    pub async fn submit(&self, graded: Vec<Graded>) -> Result<Vec<Result<Recorded>>> {
        let bytes = graded.iter().map(|graded| ITEM_BYTES + graded.draft.work.bytes()).sum();
        self.ask(bytes, |reply| Job::Append(AppendJob::Submissions(graded, reply))).await
    }

    pub async fn record(&self, check: Check) -> Result<CheckId> {
        let bytes = ITEM_BYTES
            + check.boards.iter().map(|board| size_of_val(board) + board.cells().len()).sum::<usize>();
        self.ask(bytes, |reply| Job::Append(AppendJob::Check(check, reply))).await
    }

    /// Has the writer run `plan`, store its edit and apply it. Admins are not turned away by a full queue.
    pub async fn edit<T: Send + 'static>(
        &self,
        plan: impl FnOnce(&State, Moment) -> Result<(Edit, T)> + Send + 'static,
    ) -> Result<T> {
        let (keep, kept) = oneshot::channel();
        let plan = Box::new(|state: &State, now| {
            let (edit, value) = plan(state, now)?;
            _ = keep.send(value);
            Ok(edit)
        });
        self.ask(0, |reply| Job::Edit(EditJob { plan, reply })).await?;
        kept.await.map_err(|_| Error::Stopping)
    }
}
