//! The jobs that are not finished. Each either waits in a lane or is held by a runner under a lease.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::{Notify, futures::Notified, watch};

use super::{
    Job, LeaseId, Purpose, RunnerKey,
    lanes::{Lanes, Priority, QueueOrder},
};
use crate::{
    contest::{ContestId, Judgement, LanguageId, PendingProgram, ProgramGrader, RunKind, SubmissionId},
    judge::{CallerKey, Error, Result, access::Scope},
    limits::{LEASE_TIME, MAX_FAULTS_PER_JOB, MAX_TRIALS_PER_CALLER},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum JobId {
    Stored(RunKind, SubmissionId),
    /// A job whose judgement goes to whoever holds its ticket.
    Ticket(QueueOrder),
}

struct Entry {
    job: Job,
    order: QueueOrder,
    lease: Option<LeaseId>,
    /// The runner behind each of the job's faults.
    faults: Vec<RunnerKey>,
    /// Carries a ticket's judgement. Callers who wait for a submission see the channel close when the job is removed.
    ending: watch::Sender<Option<Judgement>>,
}

impl Entry {
    fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }
}

struct Lease {
    job: JobId,
    runner: RunnerKey,
    /// When the lease ends, in steady time.
    end_micros: i64,
    /// Unset until the job's source has been read.
    grader: Option<Arc<Mutex<ProgramGrader>>>,
}

/// A job that a runner holds.
pub(in crate::judge) struct Claim {
    pub job: Job,
    pub runner: RunnerKey,
    pub grader: Arc<Mutex<ProgramGrader>>,
}

#[derive(Default)]
pub(in crate::judge) struct JobCounts {
    /// Counts submissions and trials, but not rejudges.
    pub waiting: u32,
    pub running: u32,
    /// The jobs of rejudges, whether waiting or running.
    pub for_rejudges: u32,
    pub waiting_languages: BTreeSet<LanguageId>,
}

#[derive(Default)]
struct Jobs {
    entries: HashMap<JobId, Entry>,
    lanes: Lanes<JobId>,
    leases: HashMap<LeaseId, Lease>,
    trial_counts: HashMap<CallerKey, usize>,
}

/// Clones share the queue.
#[derive(Clone, Default)]
pub(in crate::judge) struct ProgramQueue {
    jobs: Arc<Mutex<Jobs>>,
    arrival: Arc<Notify>,
}

/// Waits for the judgement of a job that is not stored. Dropping it withdraws the job.
pub(in crate::judge) struct Ticket {
    queue: ProgramQueue,
    id: JobId,
    ending: watch::Receiver<Option<Judgement>>,
}

impl Ticket {
    pub async fn judgement(mut self) -> Result<Judgement> {
        let judgement = self.ending.wait_for(Option::is_some).await.ok().and_then(|ending| ending.clone());
        judgement.ok_or(Error::Changed("the problem"))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.queue.jobs.lock().remove(self.id);
    }
}

fn lease_end(now_micros: i64) -> i64 {
    now_micros.saturating_add(LEASE_TIME.as_micros() as i64)
}

impl Jobs {
    fn add(&mut self, job: Job) -> (JobId, watch::Receiver<Option<Judgement>>) {
        let order = self.lanes.order_for_new(&job);
        let id = match job.purpose {
            Purpose::Stored(kind, submission) => JobId::Stored(kind, submission),
            Purpose::Trial { .. } => JobId::Ticket(order),
        };
        self.lanes.insert(&job, order, id);
        let (ending, receiver) = watch::channel(None);
        self.entries.insert(id, Entry { job, order, lease: None, faults: Vec::new(), ending });
        (id, receiver)
    }

    fn remove(&mut self, id: JobId) -> Option<Entry> {
        let entry = self.entries.remove(&id)?;
        match entry.lease {
            Some(lease) => _ = self.leases.remove(&lease),
            None => self.lanes.remove(&entry.job, entry.order),
        }
        if let Purpose::Trial { caller, .. } = entry.job.purpose {
            self.trial_counts.entry(caller).and_modify(|count| *count -= 1);
        }
        Some(entry)
    }

    fn queue_again(&mut self, lease: LeaseId) {
        let Some(Lease { job: id, .. }) = self.leases.remove(&lease) else { return };
        if let Some(entry) = self.entries.get_mut(&id) {
            entry.lease = None;
            self.lanes.insert(&entry.job, entry.order, id);
        }
    }

    fn entry_under(&mut self, lease: LeaseId) -> Option<&mut Entry> {
        self.entries.get_mut(&self.leases.get(&lease)?.job)
    }

    fn count_fault(&mut self, lease: LeaseId, runner: &RunnerKey) {
        if let Some(entry) = self.entry_under(lease) {
            entry.faults.push(runner.clone());
        }
    }
}

// What submissions, trials and rejudges do with the queue.
impl ProgramQueue {
    pub fn add_submission(&self, pending: PendingProgram) {
        self.jobs.lock().add(pending.into());
        self.arrival.notify_waiters();
    }

    /// Call this once the run's judgement is stored, or an override has taken its place.
    pub fn remove_stored(&self, kind: RunKind, submission: SubmissionId) {
        self.jobs.lock().remove(JobId::Stored(kind, submission));
    }

    pub fn remove_contest(&self, contest: &ContestId) {
        self.replace(|job| job.contest == *contest, Vec::new());
    }

    /// Makes the queued submissions and reruns exactly these, after the disk has been read.
    pub fn set_stored_programs(&self, pending: Vec<PendingProgram>) {
        self.replace(|job| matches!(job.purpose, Purpose::Stored(..)), pending);
    }

    pub fn set_reruns(&self, contest: &ContestId, pending: Vec<PendingProgram>) {
        self.replace(|job| job.contest == *contest && Priority::of(job) == Priority::Rejudge, pending);
    }

    /// Makes the jobs that `is_replaced` accepts exactly `pending`. A job that stays keeps its place and its lease.
    fn replace(&self, is_replaced: impl Fn(&Job) -> bool, pending: Vec<PendingProgram>) {
        let mut jobs = self.jobs.lock();
        let mut stale: HashSet<JobId> =
            jobs.entries.iter().filter(|(_, entry)| is_replaced(&entry.job)).map(|(&id, _)| id).collect();
        for program in pending {
            let is_queued = stale.remove(&JobId::Stored(program.kind, program.submission.id));
            if !is_queued {
                jobs.add(program.into());
            }
        }
        for id in stale {
            jobs.remove(id);
        }
        self.arrival.notify_waiters();
    }

    /// Returns once this run of the submission is no longer queued.
    pub async fn wait_for_stored(&self, kind: RunKind, submission: SubmissionId) {
        let id = JobId::Stored(kind, submission);
        let ending = self.jobs.lock().entries.get(&id).map(|entry| entry.ending.subscribe());
        if let Some(mut ending) = ending {
            _ = ending.changed().await;
        }
    }

    pub fn add_with_ticket(&self, job: Job) -> Result<Ticket> {
        let mut jobs = self.jobs.lock();
        if let Purpose::Trial { caller, .. } = job.purpose {
            let count = jobs.trial_counts.entry(caller).or_default();
            if *count == MAX_TRIALS_PER_CALLER {
                return Err(Error::Busy(format!(
                    "the limit is {MAX_TRIALS_PER_CALLER} tries on the samples at a time"
                )));
            }
            *count += 1;
        }
        let (id, ending) = jobs.add(job);
        self.arrival.notify_waiters();
        Ok(Ticket { queue: self.clone(), id, ending })
    }
}

// What runners do with the queue. All times are steady times.
impl ProgramQueue {
    /// Completes at the first arrival of a job after this call.
    pub fn next_arrival(&self) -> Notified<'_> {
        self.arrival.notified()
    }

    /// Ends the leases that have run out, counts a fault for each one's job, and returns their runners. Every call of a
    /// runner begins with this, so nobody sees a lease that has run out.
    pub fn end_old_leases(&self, now_micros: i64) -> Vec<RunnerKey> {
        let mut jobs = self.jobs.lock();
        let ended: Vec<(LeaseId, RunnerKey)> = jobs
            .leases
            .iter()
            .filter(|(_, lease)| lease.end_micros <= now_micros)
            .map(|(&id, lease)| (id, lease.runner.clone()))
            .collect();
        for (lease, runner) in &ended {
            jobs.count_fault(*lease, runner);
            jobs.queue_again(*lease);
            self.arrival.notify_waiters();
        }
        ended.into_iter().map(|(_, runner)| runner).collect()
    }

    /// A job does not go back to a runner that has failed on it, as long as `has_other_runner` finds a runner that has
    /// not. A runner holds only one job with faults at a time, so a job that crashes its runner cannot fail another job
    /// twice.
    pub fn claim(
        &self,
        runner: &RunnerKey,
        scope: &Scope,
        languages: &[LanguageId],
        now_micros: i64,
        can_judge: impl Fn(&Job) -> bool,
        has_other_runner: impl Fn(&Job, &[RunnerKey]) -> bool,
    ) -> Option<(LeaseId, Job)> {
        let jobs = &mut *self.jobs.lock();
        let mut held = jobs.leases.values().filter(|lease| lease.runner == *runner);
        let holds_faulty_job = held.any(|lease| jobs.entries.get(&lease.job).is_some_and(Entry::has_faults));
        let must_wait = |entry: &Entry| {
            !can_judge(&entry.job)
                || (holds_faulty_job && entry.has_faults())
                || (entry.faults.contains(runner) && has_other_runner(&entry.job, &entry.faults))
        };
        let id =
            jobs.lanes.take_first(scope, languages, |id| !jobs.entries.get(&id).is_some_and(must_wait))?;
        let lease = LeaseId(fastrand::u64(1..));
        let entry = jobs.entries.get_mut(&id)?;
        entry.lease = Some(lease);
        let job = entry.job.clone();
        jobs.leases.insert(
            lease,
            Lease { job: id, runner: runner.clone(), end_micros: lease_end(now_micros), grader: None },
        );
        Some((lease, job))
    }

    pub fn attach_grader(&self, lease: LeaseId, grader: ProgramGrader) {
        if let Some(lease) = self.jobs.lock().leases.get_mut(&lease) {
            lease.grader = Some(Arc::new(Mutex::new(grader)));
        }
    }

    /// Renews the lease and returns its job, if `caller` still holds it.
    pub fn renew(&self, lease: LeaseId, caller: CallerKey, now_micros: i64) -> Option<Claim> {
        let jobs = &mut *self.jobs.lock();
        let lease = jobs.leases.get_mut(&lease).filter(|lease| lease.runner.caller == caller)?;
        lease.end_micros = lease_end(now_micros);
        let job = jobs.entries.get(&lease.job)?.job.clone();
        Some(Claim { job, runner: lease.runner.clone(), grader: lease.grader.clone()? })
    }

    pub fn count_fault(&self, lease: LeaseId, runner: &RunnerKey) {
        self.jobs.lock().count_fault(lease, runner);
    }

    /// If the job has had all the faults that it may have, returns the runner of the last one.
    pub fn runner_of_final_fault(&self, lease: LeaseId) -> Option<RunnerKey> {
        self.jobs.lock().entry_under(lease)?.faults.get(MAX_FAULTS_PER_JOB - 1).cloned()
    }

    pub fn queue_again(&self, lease: LeaseId) {
        self.jobs.lock().queue_again(lease);
        self.arrival.notify_waiters();
    }

    /// Removes the job, and hands `judgement` to the holder of its ticket.
    pub fn finish(&self, lease: LeaseId, judgement: Option<Judgement>) {
        let mut jobs = self.jobs.lock();
        let id = jobs.leases.get(&lease).map(|lease| lease.job);
        if let Some(entry) = id.and_then(|id| jobs.remove(id)) {
            entry.ending.send_replace(judgement);
        }
    }
}

// What the jury reads of the queue.
impl ProgramQueue {
    pub fn counts(&self, is_wanted: impl Fn(&ContestId) -> bool) -> JobCounts {
        let jobs = self.jobs.lock();
        let mut counts = JobCounts::default();
        for (lane, length) in jobs.lanes.lengths().filter(|(lane, _)| is_wanted(&lane.contest)) {
            counts.waiting_languages.insert(lane.language.clone());
            match lane.priority {
                Priority::Live => counts.waiting += length as u32,
                Priority::Rejudge => counts.for_rejudges += length as u32,
            }
        }
        let running = jobs.leases.values().filter_map(|lease| jobs.entries.get(&lease.job));
        for entry in running.filter(|entry| is_wanted(&entry.job.contest)) {
            match Priority::of(&entry.job) {
                Priority::Live => counts.running += 1,
                Priority::Rejudge => counts.for_rejudges += 1,
            }
        }
        counts
    }

    pub fn lease_counts(&self) -> HashMap<RunnerKey, u32> {
        let mut counts = HashMap::new();
        for lease in self.jobs.lock().leases.values() {
            *counts.entry(lease.runner.clone()).or_default() += 1;
        }
        counts
    }
}
