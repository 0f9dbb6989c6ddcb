//! The one task that writes. For each operation it commits, then updates the state, then replies.
//!
//! The writer is a separate task so that it finishes all three steps even if the caller hangs up.

mod batch;
mod edit;
mod queue;
mod stages;
mod steps;
mod upkeep;

use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use self::{
    batch::Batch,
    queue::{AppendOperation, Appends, EditOperation, LoneOperation, Operation, QueuedOperation},
    steps::Leftovers,
};
pub(super) use self::{
    queue::{Planned, Queue, SubmissionResults},
    stages::{Draft, Graded, JudgedProgram, NewOrRepeat, Recorded, Repeat, Starter},
};
use super::{Error, Result, shared::Shared, state::State};
use crate::{
    contest::{Moment, PendingProgram, RunKind, Verdict},
    store::{LastIds, NewSubmission, Reads, Writes},
};

const UPKEEP_INTERVAL: Duration = Duration::from_millis(500);
const MIN_CALLS_IN_BUSY_BATCH: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Health {
    Writing,
    /// A commit has failed, and the disk has not yet shown that it has room again.
    ReadOnly,
}

pub(crate) struct Writer {
    shared: Arc<Shared>,
    operations: mpsc::UnboundedReceiver<QueuedOperation>,
    writes: Writes,
    /// Held only to close the reading connections before the writing connection, which must be the last.
    reads: Reads,
    /// The ids of the last rows that have been applied to the state.
    last_ids: LastIds,
    /// The server's time when it was last saved to the disk.
    saved_time: Moment,
    health: watch::Sender<Health>,
    callers_runtime: tokio::runtime::Handle,
    leftovers: Leftovers,
    /// Operations that arrived during an edit's steps, and could not run between them. They run before the queued ones.
    held_back: VecDeque<QueuedOperation>,
}

/// Puts the state in doubt if the writer panics. The state may then be behind the disk, and the server
/// goes on answering calls for a moment.
struct DoubtOnPanic(Arc<Shared>);

impl Drop for DoubtOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.state.write().in_doubt = true;
        }
    }
}

impl Writer {
    /// Must be called on the runtime that the callers run on.
    pub(super) fn new(
        shared: Arc<Shared>,
        operations: mpsc::UnboundedReceiver<QueuedOperation>,
        writes: Writes,
        reads: Reads,
        last_ids: LastIds,
        saved_time: Moment,
    ) -> Self {
        let health = watch::Sender::new(Health::Writing);
        let callers_runtime = tokio::runtime::Handle::current();
        Self {
            shared,
            operations,
            writes,
            reads,
            last_ids,
            saved_time,
            health,
            callers_runtime,
            leftovers: Leftovers::at_start(),
            held_back: VecDeque::new(),
        }
    }

    pub fn health(&self) -> watch::Receiver<Health> {
        self.health.subscribe()
    }

    /// Writes until `stop`, then finishes what is queued and closes the database.
    pub async fn run(mut self, stop: CancellationToken) {
        let _guard = DoubtOnPanic(self.shared.clone());
        let mut upkeep = tokio::time::interval(UPKEEP_INTERVAL);
        upkeep.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                operation = self.operations.recv() => match operation {
                    Some(operation) => self.do_operations_from(operation).await,
                    None => break,
                },
                _ = upkeep.tick() => self.do_upkeep().await,
                () = stop.cancelled(), if !self.operations.is_closed() => self.operations.close(),
                () = std::future::ready(()), if self.has_to_tidy() && self.operations.is_empty() => {}
            }
            while let Some(operation) = self.held_back.pop_front() {
                self.do_operations_from(operation).await;
            }
            self.tidy().await;
        }
        self.save_time().await;
        self.reads.close().await;
        if let Err(error) = self.writes.close().await {
            tracing::error!(%error, "the database did not close cleanly");
        }
    }

    /// Does `first` together with all that has queued up behind it, so batches grow with the load. An edit
    /// ends the batch, because the operations behind it must see its changes.
    async fn do_operations_from(&mut self, first: QueuedOperation) {
        let mut appends = Appends::default();
        let mut lone_operation = None;
        let mut next = Some(first);
        while let Some(QueuedOperation { operation, room }) = next {
            self.shared.metrics.queue_depth.dec();
            match operation {
                Operation::Append(operation) => appends.add(operation, room),
                Operation::Alone(operation) => lone_operation = Some(operation),
            }
            let takes_more = lone_operation.is_none() && appends.have_room();
            next = if takes_more {
                self.held_back.pop_front().or_else(|| self.operations.try_recv().ok())
            } else {
                None
            };
        }
        self.append(appends).await;
        match lone_operation {
            Some(LoneOperation::Edit(EditOperation { plan, actor, opened, reply_to })) => {
                _ = reply_to.send(self.edit(plan, actor, opened).await);
            }
            Some(LoneOperation::EditServer(plan, actor, reply_to)) => {
                _ = reply_to.send(self.edit_server(plan, actor).await);
            }
            Some(LoneOperation::PruneChecks(before, reply_to)) => {
                _ = reply_to.send(self.prune_checks(before).await)
            }
            Some(LoneOperation::PutChunk(digest, content, reply_to)) => {
                _ = reply_to.send(self.put_chunk(digest, &content).await)
            }
            Some(LoneOperation::BeginStaging(reply_to)) => _ = reply_to.send(self.begin_staging().await),
            Some(LoneOperation::Stage(operation, reply_to)) => _ = reply_to.send(self.stage(operation).await),
            Some(LoneOperation::WaitUntilTidy(reply_to)) => self.leftovers.waiting.push(reply_to),
            None => {}
        }
    }

    /// Between two steps of an edit, commits the submissions and checks that have queued up. Fails if that leaves the
    /// state in doubt.
    async fn let_submissions_pass(&mut self) -> Result<()> {
        let mut appends = Appends::default();
        while appends.have_room()
            && let Ok(QueuedOperation { operation, room }) = self.operations.try_recv()
        {
            match operation {
                Operation::Append(
                    operation @ (AppendOperation::Submissions(..) | AppendOperation::Check(..)),
                ) => {
                    self.shared.metrics.queue_depth.dec();
                    appends.add(operation, room);
                }
                operation => self.held_back.push_back(QueuedOperation { operation, room }),
            }
        }
        self.append(appends).await;
        self.require_no_doubt()
    }

    async fn append(&mut self, Appends { operations, room: _room, .. }: Appends) {
        if operations.is_empty() {
            return;
        }
        let is_busy = operations.len() >= MIN_CALLS_IN_BUSY_BATCH;
        let batch =
            Batch::new(&self.shared.state.read(), &self.shared.first_times.lock(), self.last_ids, operations);
        let committed = self.commit_batch(&batch).await;
        if committed.is_err() {
            batch.remember_times(&mut self.shared.first_times.lock());
        }
        // Waking each caller from this thread would take a signal between threads. Replying from the callers' runtime
        // takes one signal for the whole batch.
        self.callers_runtime.spawn(async { batch.reply(committed) });
        if is_busy {
            self.let_callers_catch_up().await;
        }
    }

    /// Lets the callers' runtime run its ready tasks, so that the calls that have arrived share the next commit. Unlike
    /// a sleep, this takes almost no time if there are no such calls.
    async fn let_callers_catch_up(&self) {
        let two_rounds = async {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
        };
        _ = self.callers_runtime.spawn(two_rounds).await;
    }

    async fn commit_batch(&mut self, batch: &Batch) -> Result<()> {
        self.require_no_doubt()?;
        if batch.is_empty() {
            return Ok(());
        }
        let started = Instant::now();
        let Batch { submissions, judgements, checks, starts, .. } = batch;
        if let Err(error) = self.writes.append(submissions, judgements, checks, starts).await {
            return Err(self.after_failed_commit(error).await);
        }
        let metrics = &self.shared.metrics;
        metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        metrics.batch_size.observe(batch.submissions.len() as f64);
        metrics.submissions.inc_by(batch.submissions.len() as u64);
        self.last_ids = batch.last_ids;
        self.update_state(|state| {
            for new in &batch.submissions {
                if let Some(contest) = state.contests.get_mut(&new.contest) {
                    contest.add_submission(new.submission.summary(), new.submission.language());
                    if let Some(bytes) = new.own_blob_bytes() {
                        contest.stored_bytes.add(&new.submission.summary(), bytes);
                    }
                }
            }
            for new in &batch.judgements {
                if let Some(contest) = state.contests.get_mut(&new.contest) {
                    contest.add_judgement(new);
                }
            }
            for (id, times) in &batch.starts {
                let Some(contest) = state.contests.get_mut(id) else { continue };
                for (&slot, &time) in times {
                    contest.add_start(slot, time);
                }
            }
        });
        self.update_program_queue(batch);
        Ok(())
    }

    /// Call this after updating the state, so that whoever it wakes finds the state up to date.
    fn update_program_queue(&self, batch: &Batch) {
        let queue = &self.shared.programs.queue;
        for NewSubmission { contest, submission, .. } in &batch.submissions {
            if let Some(program) = submission.work.program() {
                let language = program.language.clone();
                queue.add_submission(PendingProgram {
                    contest: contest.clone(),
                    submission: submission.summary(),
                    language,
                    kind: RunKind::First,
                });
            }
        }
        let metrics = &self.shared.metrics;
        for new in &batch.judgements {
            queue.remove_stored(new.kind, new.submission);
        }
        for new in batch.judgements.iter().filter(|new| new.kind == RunKind::First) {
            metrics.programs_judged.inc();
            metrics.judge_errors.inc_by((new.judgement.verdict == Verdict::JudgeError).into());
        }
    }

    fn require_no_doubt(&self) -> Result<()> {
        if self.shared.state.read().in_doubt { Err(Error::InDoubt) } else { Ok(()) }
    }

    /// If `update` panics, the state stays in doubt, so no reader sees a change that is half made.
    fn update_state(&self, update: impl FnOnce(&mut State)) {
        let mut state = self.shared.state.write();
        state.in_doubt = true;
        update(&mut state);
        state.in_doubt = false;
    }
}
