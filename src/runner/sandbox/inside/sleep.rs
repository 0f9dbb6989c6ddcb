//! Tells a program that sleeps from one that is running or waiting for a core.

use std::{
    collections::HashMap,
    io,
    time::{Duration, Instant},
};

use procfs::process::{Task, all_processes};

/// A look reads two files for each thread, which is too slow for every poll.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// When a look is later than this, the helper was held up, and the program may have been too.
const MAX_SLEEP_PER_LOOK: Duration = Duration::from_millis(50);

type ThreadId = i32;
type Threads = HashMap<ThreadId, Thread>;

#[derive(Clone, Copy, Default)]
struct Thread {
    /// Running, or waiting for a core.
    is_runnable: bool,
    times_slept: u64,
    /// The kernel adds a wait to this total only when the wait is over.
    waited_for_core: Duration,
}

/// Adds up the time in which no thread of the sandbox wanted a core.
pub(super) struct SleepClock {
    pub slept: Duration,
    last_look: Instant,
    threads: Threads,
}

impl SleepClock {
    pub fn start() -> Self {
        Self { slept: Duration::ZERO, last_look: Instant::now(), threads: Threads::new() }
    }

    pub fn update(&mut self) -> io::Result<()> {
        let interval = self.last_look.elapsed();
        if interval >= TIME_BETWEEN_LOOKS {
            self.last_look += interval;
            let threads = read_threads()?;
            self.slept += sleep_between(&self.threads, &threads, interval);
            self.threads = threads;
        }
        Ok(())
    }
}

/// Returns the part of `interval` that was sleep. Subtracts the longest wait for a core and not the sum of the waits,
/// which a program could inflate by making its threads wait for each other.
fn sleep_between(before: &Threads, after: &Threads, interval: Duration) -> Duration {
    let awake = after.iter().map(|(id, now)| {
        let then = before.get(id).copied().unwrap_or_default();
        if then.is_runnable && now.is_runnable && then.times_slept == now.times_slept {
            interval
        } else {
            now.waited_for_core.saturating_sub(then.waited_for_core)
        }
    });
    interval.saturating_sub(awake.max().unwrap_or_default()).min(MAX_SLEEP_PER_LOOK)
}

/// Reads every thread, including the helper's, since a program whose pipe is full waits for the helper to get a core.
fn read_threads() -> io::Result<Threads> {
    let processes = all_processes().map_err(io::Error::other)?.flatten();
    let tasks = processes.filter_map(|process| process.tasks().ok()).flatten().flatten();
    Ok(tasks.filter_map(|task| Some((task.tid, read_thread(&task)?))).collect())
}

fn read_thread(task: &Task) -> Option<Thread> {
    let status = task.status().ok()?;
    Some(Thread {
        // The helper never counts as runnable, or a program could pass for awake by keeping it busy with output.
        is_runnable: status.state.starts_with('R') && task.pid != super::HELPER_ID,
        times_slept: status.voluntary_ctxt_switches?,
        // A kernel may be built without `schedstat`.
        waited_for_core: Duration::from_nanos(task.schedstat().map_or(0, |stat| stat.run_delay)),
    })
}

#[cfg(test)]
#[test]
fn sleep_is_the_time_in_which_no_thread_wanted_a_core() {
    let thread = |is_runnable, times_slept, waited_ms| Thread {
        is_runnable,
        times_slept,
        waited_for_core: Duration::from_millis(waited_ms),
    };
    let (asleep, runnable) = (thread(false, 1, 100), thread(true, 1, 100));
    for (what, before, after, interval_ms, slept_ms) in [
        ("asleep", vec![asleep], vec![asleep], 20, 20),
        ("still waiting for a core", vec![asleep, runnable], vec![asleep, runnable], 20, 0),
        ("awake only for the looks", vec![runnable], vec![thread(true, 2, 100)], 20, 20),
        ("woke, waited and slept", vec![asleep], vec![thread(false, 2, 115)], 20, 5),
        ("waited for each other", vec![asleep; 100], vec![thread(false, 2, 101); 100], 20, 19),
        ("a new thread waited", vec![], vec![thread(true, 0, 12)], 20, 8),
        ("the machine was paused", vec![asleep], vec![asleep], 60_000, 50),
    ] {
        let [before, after] = [before, after].map(|threads| (2..).zip(threads).collect());
        let slept = sleep_between(&before, &after, Duration::from_millis(interval_ms));
        assert_eq!(slept, Duration::from_millis(slept_ms), "{what}");
    }
}
