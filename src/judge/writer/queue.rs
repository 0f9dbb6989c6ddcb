//! How use cases hand work to the writer and wait for it. The queue is bounded in bytes.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use super::{Graded, JudgedProgram, NewOrRepeat, Recorded, Starter};
use crate::{
    contest::{
        Actor, Check, CheckId, ChunkDigest, ContestId, Corrections, Edit, Moment, ServerEdit, StagingId,
        Window,
    },
    judge::{
        Error, Result,
        shared::Shared,
        state::{ContestState, State},
    },
    limits::{MAX_SUBMISSIONS_PER_COMMIT, MAX_WRITE_QUEUE_BYTES},
};

/// The bytes that a queued submission or check takes besides its answers or boards.
const OVERHEAD_BYTES_PER_ITEM: usize = 512;

pub(super) type ReplyTo<T> = oneshot::Sender<Result<T>>;

/// What became of each submission of one call, in order.
pub(in crate::judge) type SubmissionResults = Vec<Result<NewOrRepeat<Recorded>>>;

/// Works out an edit from the state that it will be applied to, and the time.
pub(super) type Plan<E = Edit> = Box<dyn FnOnce(&State, Moment) -> Result<E> + Send>;

pub(super) type ServerPlan = Plan<ServerEdit>;

/// An edit, and what its caller is told once it is stored.
pub(in crate::judge) struct Planned<T, E = Edit> {
    pub edit: E,
    pub reply: T,
}

pub(in crate::judge) struct QueuedOperation {
    pub(super) operation: Operation,
    /// The operation's share of the queue's bytes, which is free again when this is dropped.
    pub(super) room: OwnedSemaphorePermit,
}

pub(super) enum Operation {
    /// Many of these operations share one commit.
    Append(AppendOperation),
    /// Each of these operations has a commit of its own.
    Alone(LoneOperation),
}

pub(super) enum LoneOperation {
    Edit(EditOperation),
    EditServer(ServerPlan, Option<Actor>, ReplyTo<()>),
    /// Replies with the number of checks from before this time.
    PruneChecks(Moment, ReplyTo<u64>),
    PutChunk(ChunkDigest, Vec<u8>, ReplyTo<()>),
    BeginStaging(ReplyTo<Staging>),
    Stage(StageOperation, ReplyTo<usize>),
    WaitUntilTidy(ReplyTo<()>),
}

pub(super) enum AppendOperation {
    Submissions(Vec<Graded>, ReplyTo<SubmissionResults>),
    Judgement(JudgedProgram, ReplyTo<()>),
    Check(Check, ReplyTo<CheckId>),
    Start(Starter, ReplyTo<Window>),
}

impl AppendOperation {
    pub fn row_count(&self) -> usize {
        match self {
            Self::Submissions(submissions, _) => submissions.len(),
            Self::Judgement(..) | Self::Check(..) | Self::Start(..) => 1,
        }
    }
}

/// The operations that are to share a commit.
#[derive(Default)]
pub(super) struct Appends {
    pub operations: Vec<AppendOperation>,
    /// The operations keep their room in the queue until they are done.
    pub room: Vec<OwnedSemaphorePermit>,
    row_count: usize,
}

impl Appends {
    pub fn add(&mut self, operation: AppendOperation, room: OwnedSemaphorePermit) {
        self.row_count += operation.row_count();
        self.operations.push(operation);
        self.room.push(room);
    }

    pub fn have_room(&self) -> bool {
        self.row_count < MAX_SUBMISSIONS_PER_COMMIT
    }
}

/// Once this handle is dropped, the staged judgements are removed, unless they have been applied.
pub(in crate::judge) type Staging = Arc<StagingId>;

pub(super) struct StageOperation {
    pub contest: ContestId,
    pub staging: Staging,
    pub corrections: Arc<Corrections>,
    /// How many of the corrections earlier steps have stored.
    pub done: usize,
}

pub(super) struct EditOperation {
    pub plan: Plan,
    /// Without an actor, the edit is left out of the audit log.
    pub actor: Option<Actor>,
    /// The contest that the edit brings back from the archive.
    pub opened: Option<Box<ContestState>>,
    pub reply_to: ReplyTo<()>,
}

pub(in crate::judge) struct Queue {
    shared: Arc<Shared>,
    operations: mpsc::UnboundedSender<QueuedOperation>,
    /// A permit for each free byte.
    room: Arc<Semaphore>,
}

impl Queue {
    /// The queue, and the end of it that the writer reads.
    pub fn new(shared: Arc<Shared>) -> (Self, mpsc::UnboundedReceiver<QueuedOperation>) {
        let (operations, receiver) = mpsc::unbounded_channel();
        (Self { shared, operations, room: Arc::new(Semaphore::new(MAX_WRITE_QUEUE_BYTES)) }, receiver)
    }

    pub async fn submit(&self, submissions: Vec<Graded>) -> Result<SubmissionResults> {
        let bytes =
            submissions.iter().map(|graded| OVERHEAD_BYTES_PER_ITEM + graded.draft.work.bytes()).sum();
        self.send_and_wait(bytes, |reply_to| {
            Operation::Append(AppendOperation::Submissions(submissions, reply_to))
        })
        .await
    }

    /// Takes no room in the queue, since there are never more judgements at once than the runners have jobs.
    pub async fn record_judgement(&self, judged: JudgedProgram) -> Result<()> {
        self.send_and_wait(0, |reply_to| Operation::Append(AppendOperation::Judgement(judged, reply_to)))
            .await
    }

    pub async fn start_window(&self, starter: Starter) -> Result<Window> {
        self.send_and_wait(OVERHEAD_BYTES_PER_ITEM, |reply_to| {
            Operation::Append(AppendOperation::Start(starter, reply_to))
        })
        .await
    }

    /// The writer replaces the check's id with the next free one, and returns the new id.
    pub async fn record_check(&self, check: Check) -> Result<CheckId> {
        let board_bytes: usize =
            check.boards.iter().map(|board| size_of_val(board) + board.cells().len()).sum();
        let item_bytes: usize = check
            .graded_items
            .iter()
            .map(|graded| size_of_val(graded) + graded.item.puzzle.len() + graded.item.answer.len())
            .sum();
        let bytes = OVERHEAD_BYTES_PER_ITEM + board_bytes + item_bytes;
        self.send_and_wait(bytes, |reply_to| Operation::Append(AppendOperation::Check(check, reply_to))).await
    }

    /// Has the writer run `plan`, store its edit and apply it. Only new submissions change the state in between.
    pub async fn edit<T: Send + 'static>(
        &self,
        actor: Option<Actor>,
        plan: impl FnOnce(&State, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        self.send_edit(actor, None, plan).await
    }

    /// Like [`Self::edit`], for what belongs to no contest.
    pub async fn edit_server<T: Send + 'static>(
        &self,
        actor: Option<Actor>,
        plan: impl FnOnce(&State, Moment) -> Result<Planned<T, ServerEdit>> + Send + 'static,
    ) -> Result<T> {
        self.send_plan(plan, |plan, reply_to| LoneOperation::EditServer(plan, actor, reply_to)).await
    }

    /// Like [`Self::edit`], but adds `contest` to the state before the edit is applied.
    pub async fn open<T: Send + 'static>(
        &self,
        contest: ContestState,
        plan: impl FnOnce(&State, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        self.send_edit(Some(Actor::Admin), Some(Box::new(contest)), plan).await
    }

    pub async fn put_chunk(&self, digest: ChunkDigest, content: Vec<u8>) -> Result<()> {
        self.send_and_wait(content.len(), |reply_to| {
            Operation::Alone(LoneOperation::PutChunk(digest, content, reply_to))
        })
        .await
    }

    pub async fn prune_checks(&self, before: Moment) -> Result<u64> {
        self.send_and_wait(0, |reply_to| Operation::Alone(LoneOperation::PruneChecks(before, reply_to))).await
    }

    /// Stores `corrections`, which count only once an edit applies the staging.
    pub async fn stage(&self, contest: &ContestId, corrections: &Arc<Corrections>) -> Result<Staging> {
        let staging =
            self.send_and_wait(0, |reply_to| Operation::Alone(LoneOperation::BeginStaging(reply_to))).await?;
        let mut done = 0;
        while done < corrections.as_slice().len() {
            let operation = StageOperation {
                contest: contest.clone(),
                staging: staging.clone(),
                corrections: corrections.clone(),
                done,
            };
            done = self
                .send_and_wait(0, |reply_to| Operation::Alone(LoneOperation::Stage(operation, reply_to)))
                .await?;
        }
        Ok(staging)
    }

    /// Waits until the rows of what has been deleted are gone. If the server stops first, its next start removes them.
    pub async fn wait_until_tidy(&self) {
        _ = self.send_and_wait(0, |reply_to| Operation::Alone(LoneOperation::WaitUntilTidy(reply_to))).await;
    }

    async fn send_edit<T: Send + 'static>(
        &self,
        actor: Option<Actor>,
        opened: Option<Box<ContestState>>,
        plan: impl FnOnce(&State, Moment) -> Result<Planned<T>> + Send + 'static,
    ) -> Result<T> {
        let operation = |plan, reply_to| LoneOperation::Edit(EditOperation { plan, actor, opened, reply_to });
        self.send_plan(plan, operation).await
    }

    async fn send_plan<T: Send + 'static, E>(
        &self,
        plan: impl FnOnce(&State, Moment) -> Result<Planned<T, E>> + Send + 'static,
        operation: impl FnOnce(Plan<E>, ReplyTo<()>) -> LoneOperation,
    ) -> Result<T> {
        // The writer does not know the type `T`, so the reply comes back on a channel of its own.
        let (reply_sender, reply_receiver) = oneshot::channel();
        let plan = Box::new(|state: &State, now| {
            let Planned { edit, reply } = plan(state, now)?;
            _ = reply_sender.send(reply);
            Ok(edit)
        });
        // An edit takes no room, so that a full queue never turns an admin away.
        self.send_and_wait(0, |reply_to| Operation::Alone(operation(plan, reply_to))).await?;
        reply_receiver.await.map_err(|_| Error::Stopping)
    }

    async fn send_and_wait<T>(
        &self,
        bytes: usize,
        operation: impl FnOnce(ReplyTo<T>) -> Operation,
    ) -> Result<T> {
        let Ok(room) = self.room.clone().try_acquire_many_owned(bytes.min(MAX_WRITE_QUEUE_BYTES) as u32)
        else {
            return Err(Error::Busy(format!(
                "the write queue is at its limit of {MAX_WRITE_QUEUE_BYTES} bytes"
            )));
        };
        let (reply_to, reply) = oneshot::channel();
        self.shared.metrics.queue_depth.inc();
        self.operations
            .send(QueuedOperation { operation: operation(reply_to), room })
            .map_err(|_| Error::Stopping)?;
        reply.await.map_err(|_| Error::Stopping)?
    }
}
