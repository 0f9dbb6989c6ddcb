//! Keeps one caller's many reads from getting in front of everybody else's.
//!
//! The runtime and the database's connections serve first come, first served. So a caller's reads wait here, in a line
//! of their own, and only a few at a time join the shared queues.

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::SharedByKey;
use crate::{judge::CallerKey, limits::MAX_CONCURRENT_READS_PER_CALLER};

#[derive(Default)]
pub(crate) struct Turns(SharedByKey<CallerKey, Semaphore>);

/// The caller's next read may start when this is dropped.
pub(crate) struct Turn {
    _permit: Option<OwnedSemaphorePermit>,
    /// Whether all the caller's turns were taken when this turn was asked for.
    pub had_to_wait: bool,
}

impl Turns {
    pub async fn take(&self, caller: CallerKey) -> Turn {
        let line = self.0.get(caller, || Semaphore::new(MAX_CONCURRENT_READS_PER_CALLER));
        let had_to_wait = line.available_permits() == 0;
        let turn = Turn { _permit: line.acquire_owned().await.ok(), had_to_wait };
        // A read from memory never waits. Without this yield, it would give its turn back before the caller's other
        // reads were polled, so none of them would ever have to wait.
        tokio::task::yield_now().await;
        turn
    }
}

#[cfg(test)]
#[tokio::test]
async fn a_caller_whose_turns_are_taken_waits_and_no_other_does() {
    let turns = Turns::default();
    let other = |nth| CallerKey::Address([10, 0, 0, nth].into());
    let mut taken = futures_util::future::join_all(
        [CallerKey::Admin; MAX_CONCURRENT_READS_PER_CALLER].map(|caller| turns.take(caller)),
    )
    .await;
    let mut next = std::pin::pin!(turns.take(CallerKey::Admin));
    let others = async {
        for nth in 0..=255 {
            turns.take(other(nth)).await;
        }
    };
    tokio::select! {
        biased;
        _ = &mut next => panic!("it did not wait"),
        () = others => assert!(turns.0.key_count() < 16, "lines that nobody is in are kept"),
    }
    taken.pop();
    assert!(next.await.had_to_wait && !taken[0].had_to_wait);
}
