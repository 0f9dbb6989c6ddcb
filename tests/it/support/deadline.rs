//! Waits that fail the test instead of hanging it.

use std::{
    process::{Child, ExitStatus},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

/// Far longer than any one step takes on a slow and busy machine, so that only a hang reaches it.
pub const DEADLINE: Duration = Duration::from_mins(5);

/// `what` names what is waited for, in the message of a failure.
pub async fn in_time<T>(what: &str, work: impl Future<Output = T>) -> T {
    let result = tokio::time::timeout(DEADLINE, work).await;
    result.unwrap_or_else(|_| panic!("waited {DEADLINE:?} for {what}"))
}

/// Like `in_time`, for work that blocks its thread.
#[track_caller]
pub fn blocking_in_time<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || _ = sender.send(work()));
    match receiver.recv_timeout(DEADLINE) {
        Ok(result) => result,
        Err(mpsc::RecvTimeoutError::Timeout) => panic!("waited {DEADLINE:?} for {what}"),
        Err(mpsc::RecvTimeoutError::Disconnected) => panic!("the wait for {what} panicked"),
    }
}

/// Waits for a process to exit. One that is still running at the deadline is killed.
#[track_caller]
pub fn exit_in_time(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < DEADLINE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(Duration::from_millis(2));
    }
    _ = child.kill();
    _ = child.wait();
    panic!("waited {DEADLINE:?} for a process to exit");
}
