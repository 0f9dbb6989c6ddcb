//! Limits the rate of sending.

use std::time::Duration;

use tokio::{sync::Mutex, time::Instant};

/// How far sending may run ahead of its pace. This is well above a timer's resolution.
const BURST: Duration = Duration::from_millis(10);

/// Holds the time by which everything sent so far is due at this rate. The lock is first come, first served.
#[derive(Default)]
pub(crate) struct Pace<const PER_SECOND: usize>(Mutex<Option<Instant>>);

impl<const PER_SECOND: usize> Pace<PER_SECOND> {
    pub async fn wait_to_send(&self, amount: usize) {
        let mut paid_at = self.0.lock().await;
        let now = Instant::now();
        let start = paid_at.map_or(now, |paid_at| paid_at.max(now));
        if start > now + BURST {
            tokio::time::sleep_until(start - BURST / 2).await;
        }
        *paid_at = Some(start + Duration::from_secs_f64(amount as f64 / PER_SECOND as f64));
    }
}

#[cfg(test)]
#[tokio::test(start_paused = true)]
async fn sending_keeps_its_pace_and_one_who_gives_up_costs_the_others_nothing() {
    let pace = Pace::<1_000>::default();
    let started = Instant::now();
    pace.wait_to_send(1_000).await;
    assert_eq!(started.elapsed(), Duration::ZERO);
    assert!(tokio::time::timeout(BURST, pace.wait_to_send(9_000)).await.is_err());
    for _ in 0..1_000 {
        pace.wait_to_send(1).await;
    }
    assert!(started.elapsed().abs_diff(Duration::from_secs(2)) <= 2 * BURST, "{:?}", started.elapsed());
}
