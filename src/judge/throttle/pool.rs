//! Bounded shares of the processor, for work that is too long to do on the task that received the request.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use tokio::sync::Semaphore;

use crate::{
    judge::{Error, Result},
    limits::{MAX_WAITING_LONG_TASKS, MAX_WAITING_PASSWORDS, MAX_WAITING_QUICK_TASKS},
};

thread_local! {
    /// Whoever waits for the task that this thread runs holds the only strong reference.
    static CALLER: RefCell<Weak<()>> = const { RefCell::new(Weak::new()) };
}

/// Whether nobody waits for this thread's task any more, so that a search can stop early. Only a task of a [`Pool`] may
/// ask.
pub(in crate::judge) fn caller_has_gone() -> bool {
    CALLER.with_borrow(|caller| caller.strong_count() == 0)
}

/// Each kind of work has a pool of its own, so that none waits for another.
pub(in crate::judge) struct Pools {
    pub large_submissions: Pool,
    pub quick_checks: Pool,
    pub long_searches: Pool,
    /// Uploads, rejudges and the report of copied answers.
    pub jury_work: Pool,
    /// Preparing jobs for runners, and grading their runs.
    pub programs: Pool,
    pub series: Pool,
    /// Each of these hashes takes 19 MiB.
    pub chosen_passwords: Pool,
    pub slip_passwords: Pool,
}

impl Pools {
    pub fn new() -> Self {
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        Self {
            large_submissions: Pool::new("large submissions", spare_cores + 1, MAX_WAITING_QUICK_TASKS),
            quick_checks: Pool::new("checks", spare_cores, MAX_WAITING_QUICK_TASKS),
            long_searches: Pool::new("long searches", spare_cores, MAX_WAITING_LONG_TASKS),
            jury_work: Pool::new("uploads and rejudges", spare_cores + 1, MAX_WAITING_LONG_TASKS),
            chosen_passwords: Pool::new("passwords", spare_cores, MAX_WAITING_PASSWORDS),
            slip_passwords: Pool::new("sign-ins", 1, MAX_WAITING_PASSWORDS),
            series: Pool::new("series", 1, MAX_WAITING_LONG_TASKS),
            programs: Pool::new("runners' calls", spare_cores + 1, MAX_WAITING_QUICK_TASKS),
        }
    }
}

pub(in crate::judge) struct Pool {
    /// What a refusal's message calls this pool's tasks.
    name: &'static str,
    max_waiting: usize,
    /// A permit for each task that is waiting or running.
    accepted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Pool {
    fn new(name: &'static str, threads: usize, max_waiting: usize) -> Self {
        let accepted = Arc::new(Semaphore::new(threads + max_waiting));
        Self { name, max_waiting, accepted, running: Arc::new(Semaphore::new(threads)) }
    }

    /// Runs `task` on a thread, once one is free. Refuses the task if too many are waiting already.
    pub async fn run<T: Send + 'static>(&self, task: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let Ok(accepted) = self.accepted.clone().try_acquire_owned() else {
            return Err(Error::Busy(format!(
                "the limit of {} waiting {} is reached",
                self.max_waiting, self.name
            )));
        };
        let running = self.running.clone().acquire_owned().await.map_err(|_| Error::Stopping)?;
        let waiting = Arc::new(());
        let caller = Arc::downgrade(&waiting);
        let thread = tokio::task::spawn_blocking(move || {
            // The task may run on even if its caller hangs up, so the task itself holds the permits.
            let _permits = [accepted, running];
            CALLER.set(caller);
            task()
        });
        thread.await.map_err(|error| Error::Internal(error.to_string()))
    }
}

#[cfg(test)]
#[tokio::test]
async fn a_task_learns_that_its_caller_has_gone() {
    let pool = Pool::new("tasks", 1, 1);
    let (started, has_started) = tokio::sync::oneshot::channel();
    let endless = pool.run(|| {
        started.send(caller_has_gone()).unwrap();
        while !caller_has_gone() {
            std::thread::yield_now();
        }
    });
    tokio::select! {
        _ = endless => panic!("it has ended while its caller waits"),
        was_gone = has_started => assert!(!was_gone.unwrap()),
    }
    assert!(!pool.run(caller_has_gone).await.unwrap());
}
