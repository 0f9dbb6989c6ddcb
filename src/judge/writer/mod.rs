//! The one task that writes. It commits, updates the state, then replies; as a task of its own, it
//! finishes all three even if the caller hangs up.

mod batch;
mod queue;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use self::{
    batch::Batch,
    queue::{EditJob, Job, Queued},
};
pub(super) use self::{
    batch::{Graded, Recorded},
    queue::Queue,
};
use super::{Error, Result, Shared, state::State};
use crate::{
    contest::Moment,
    limits::MAX_SUBMISSIONS_PER_COMMIT,
    store::{Progress, Reads, Writes},
};

const TICK: Duration = Duration::from_millis(500);
/// Writes count as working again only when there is room for a good many.
const PROBE_BYTES: usize = 256 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Health {
    Writing,
    ReadOnly,
}

pub(crate) struct Writer {
    shared: Arc<Shared>,
    jobs: mpsc::UnboundedReceiver<Queued>,
    writes: Writes,
    reads: Reads,
    /// What the state holds of the logs.
    progress: Progress,
    /// The time that the disk knows the server to have reached.
    marked: Moment,
    health: watch::Sender<Health>,
    /// The runtime that the callers wait on.
    callers: tokio::runtime::Handle,
}

/// A writer that dies may leave the state behind the disk, and calls go on for a moment after it.
struct DoubtOnPanic(Arc<Shared>);

impl Drop for DoubtOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.state.write().in_doubt = true;
        }
    }
}

impl Writer {
    pub(super) fn new(
        shared: Arc<Shared>,
        (writes, reads): (Writes, Reads),
        progress: Progress,
        marked: Moment,
    ) -> (Queue, Self) {
        let (queue, jobs) = Queue::new(shared.clone());
        (
            queue,
            Self {
                shared,
                jobs,
                writes,
                reads,
                progress,
                marked,
                health: watch::Sender::new(Health::Writing),
                callers: tokio::runtime::Handle::current(),
            },
        )
    }

    pub fn health(&self) -> watch::Receiver<Health> {
        self.health.subscribe()
    }

    /// Writes until `stop`, then finishes what is queued and closes the database.
    pub async fn run(mut self, stop: CancellationToken) {
        let _doubt = DoubtOnPanic(self.shared.clone());
        let mut ticks = tokio::time::interval(TICK);
        ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                job = self.jobs.recv() => match job {
                    Some(job) => self.work_from(job).await,
                    None => break,
                },
                _ = ticks.tick() => self.keep_house().await,
                () = stop.cancelled(), if !self.jobs.is_closed() => self.jobs.close(),
            }
        }
        self.mark_time().await;
        self.reads.close().await;
        if let Err(error) = self.writes.close().await {
            tracing::error!(%error, "the database did not close cleanly");
        }
    }

    /// Commits `first` with all that has queued up behind it, so batches grow with the load.
    async fn work_from(&mut self, first: Queued) {
        let (mut jobs, mut room, mut count, mut edit) = (Vec::new(), Vec::new(), 0, None);
        let mut next = Some(first);
        while let Some(Queued { job, bytes }) = next {
            self.shared.metrics.queue_depth.dec();
            room.push(bytes);
            match job {
                Job::Append(job) => {
                    count += job.len();
                    jobs.push(job);
                }
                Job::Edit(job) => edit = Some(job),
            }
            next = (edit.is_none() && count < MAX_SUBMISSIONS_PER_COMMIT)
                .then(|| self.jobs.try_recv().ok())
                .flatten();
        }
        if !jobs.is_empty() {
            let in_doubt = self.shared.state.read().in_doubt;
            let mut batch = Batch::admit(&self.shared.state.read(), self.progress, jobs);
            let outcome = if in_doubt { Err(Error::InDoubt) } else { self.append(&mut batch).await };
            // From inside their runtime, waking the callers needs no signal between threads for each.
            self.callers.spawn(async { batch.reply(outcome) });
        }
        if let Some(EditJob { plan, reply }) = edit {
            _ = reply.send(self.edit(plan).await);
        }
    }

    async fn append(&mut self, batch: &mut Batch) -> Result<()> {
        if batch.progress == self.progress {
            return Ok(());
        }
        let started = Instant::now();
        let written = self.writes.append(&batch.submissions, &batch.checks).await;
        self.settle(written).await?;
        let metrics = &self.shared.metrics;
        metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        metrics.batch_size.observe(batch.submissions.len() as f64);
        metrics.submissions.inc_by(batch.submissions.len() as u64);
        self.progress = batch.progress;
        self.follow_commit(|state| {
            for (contest, submission) in &batch.submissions {
                state
                    .contests
                    .get_mut(contest)
                    .into_iter()
                    .for_each(|contest| contest.add(submission.entry()));
            }
        });
        Ok(())
    }

    /// If `change` panics, no reader sees the half of it that was made.
    fn follow_commit(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.shared.state.write();
        state.in_doubt = true;
        change(&mut state);
        state.in_doubt = false;
    }

    async fn edit(&mut self, plan: queue::Plan) -> Result<()> {
        let now = self.shared.stamps.now();
        let edit = match &*self.shared.state.read() {
            state if state.in_doubt => Err(Error::InDoubt),
            state => plan(state, now),
        }?;
        let written = self.writes.edit(&edit, now).await;
        self.settle(written).await?;
        tracing::info!(contest = %edit.contest, action = edit.action, "an admin made a change");
        self.progress.audit += 1;
        self.follow_commit(|state| state.apply(edit));
        Ok(())
    }

    /// A commit that reports failure may yet be on the disk, so nothing is served until that is known.
    async fn settle(&mut self, written: sqlx::Result<()>) -> Result<()> {
        let Err(error) = written else { return Ok(()) };
        self.shared.metrics.storage_errors.inc();
        self.health.send_replace(Health::ReadOnly);
        self.confirm_state().await;
        Err(error.into())
    }

    async fn confirm_state(&mut self) {
        let confirmed = async {
            if self.writes.reconnect().await? != self.progress {
                self.shared.state.write().in_doubt = true;
                let stored = self.writes.load().await?;
                self.progress = stored.progress;
                let state = State::new(stored.contests);
                *self.shared.state.write() = state;
            }
            sqlx::Result::Ok(())
        };
        let confirmed = confirmed
            .await
            .inspect_err(|error: &sqlx::Error| tracing::error!(%error, "the database cannot be read back"));
        self.shared.state.write().in_doubt = confirmed.is_err();
    }

    async fn keep_house(&mut self) {
        self.shared.metrics.wal_bytes.set(self.writes.log_bytes().cast_signed());
        if self.shared.state.read().in_doubt {
            return self.confirm_state().await;
        }
        let now = self.shared.stamps.now();
        if *self.health.borrow() == Health::ReadOnly {
            _ = self.writes.checkpoint().await; // the probe below tells whether it helped
            if self.writes.mark_time(now, PROBE_BYTES).await.is_ok() {
                tracing::info!("the database can be written again");
                self.health.send_replace(Health::Writing);
                self.mark_time().await;
            }
            return;
        }
        // So that a contest which has ended stays ended, even if the next start finds the clock set back.
        let has_passed = |time: Moment| self.marked < time && time <= now;
        let is_due =
            self.shared.state.read().contests.values().map(|state| &state.rules.contest).any(|contest| {
                has_passed(contest.start) || has_passed(contest.end) || contest.freeze.is_some_and(has_passed)
            });
        if is_due {
            self.mark_time().await;
        }
    }

    async fn mark_time(&mut self) {
        let now = self.shared.stamps.now();
        let written = self.writes.mark_time(now, 0).await;
        if self.settle(written).await.is_ok() {
            self.marked = now;
        }
    }
}
