//! Retries a failed call with exponential backoff, for as long as that is safe and there is time.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use tokio::time::Instant;

use super::{
    error::{Error, Retry},
    rpc::Repeat,
};

/// Jitter makes each pause up to twice as long as the delay given here. So the first pause takes 25 to
/// 50 ms, and the pauses double until they take 1 to 2 s.
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(25))
    .with_max_delay(Duration::from_secs(1))
    .with_jitter()
    .without_max_times();

/// Runs `attempt` until it succeeds, until it may not be retried, or until the next attempt would start later than
/// `retry_time` from now. An attempt that is under way is never cut short.
pub(super) async fn with_backoff<T, F>(
    repeat: Repeat,
    retry_time: Duration,
    attempt: impl FnMut() -> F,
) -> Result<T, Error>
where
    F: Future<Output = Result<T, Error>>,
{
    // backon's own `with_total_delay` adds up only the pauses, and the attempts' time must count too. Compare elapsed
    // time rather than set a deadline, because `retry_time` may overflow an `Instant`.
    let started = Instant::now();
    attempt
        .retry(BACKOFF)
        .when(|error| may_repeat(error, repeat))
        .adjust(|_, pause| pause.filter(|&pause| started.elapsed() + pause <= retry_time))
        .notify(|error, pause| tracing::debug!(%error, ?pause, "repeating a call"))
        .await
}

fn may_repeat(error: &Error, repeat: Repeat) -> bool {
    match error.retry {
        Retry::Safe => true,
        Retry::IfRepeatable => repeat != Repeat::Unsafe,
        Retry::Pointless => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_mins(1);

    /// A call whose every attempt fails.
    struct FailingCall {
        repeat: Repeat,
        retry: Retry,
        retry_time: Duration,
        attempt_time: Duration,
    }

    const SUBMISSION: FailingCall = FailingCall {
        repeat: Repeat::ByRequestId,
        retry: Retry::IfRepeatable,
        retry_time: MINUTE,
        attempt_time: Duration::ZERO,
    };

    impl FailingCall {
        /// Runs the call, and returns when each attempt started.
        async fn attempts(&self) -> Vec<Instant> {
            let mut starts = Vec::new();
            let attempt = || {
                starts.push(Instant::now());
                assert!(starts.len() < 1_000, "the attempts do not end");
                async {
                    tokio::time::sleep(self.attempt_time).await;
                    Err::<(), _>(Error { retry: self.retry, ..Error::setup("it failed") })
                }
            };
            with_backoff(self.repeat, self.retry_time, attempt).await.unwrap_err();
            starts
        }
    }

    #[tokio::test(start_paused = true)]
    async fn pauses_double_with_jitter_and_never_pass_two_seconds() {
        let starts = SUBMISSION.attempts().await;
        let pauses: Vec<_> = starts.windows(2).map(|pair| (pair[1] - pair[0]).as_millis()).collect();
        assert!(pauses.len() >= 30, "{pauses:?}");
        let mut longest = 50;
        for &pause in &pauses {
            // Tokio rounds a pause up to a whole millisecond.
            assert!((longest / 2..=longest + 1).contains(&pause), "{pauses:?}");
            longest = (2 * longest).min(2_000);
        }
        assert!(pauses[10..].iter().any(|&pause| pause != pauses[10]), "no jitter in {pauses:?}");
    }

    #[tokio::test(start_paused = true)]
    async fn the_attempts_own_time_counts_towards_the_retry_time() {
        let slow = FailingCall { attempt_time: Duration::from_secs(25), ..SUBMISSION };
        assert_eq!(slow.attempts().await.len(), 3);
    }

    #[tokio::test(start_paused = true)]
    async fn a_retry_time_of_zero_means_one_attempt() {
        assert_eq!(FailingCall { retry_time: Duration::ZERO, ..SUBMISSION }.attempts().await.len(), 1);
    }

    #[tokio::test(start_paused = true)]
    async fn a_call_is_repeated_only_if_that_can_help_and_does_no_harm() {
        for (repeat, retry, is_repeated) in [
            (Repeat::Unsafe, Retry::Safe, true),
            (Repeat::Unsafe, Retry::IfRepeatable, false),
            (Repeat::Harmless, Retry::IfRepeatable, true),
            (Repeat::Harmless, Retry::Pointless, false),
        ] {
            let attempts = FailingCall { repeat, retry, ..SUBMISSION }.attempts().await;
            assert_eq!(attempts.len() > 1, is_repeated, "{repeat:?} after {retry:?}");
        }
    }
}
