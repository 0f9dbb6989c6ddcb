//! Times as the pages show them.

use crate::contest::{ContestSettings, Moment};

/// `H:MM:SS`, with the days before it if there are any.
pub(super) fn duration_text(millis: i64) -> String {
    let seconds = millis.max(0) / 1_000;
    let days = if seconds >= 86_400 { format!("{}d ", seconds / 86_400) } else { String::new() };
    format!("{days}{}:{:02}:{:02}", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60)
}

/// The time until the contest starts, or until it ends.
pub(super) fn countdown_text(contest: &ContestSettings, now: Moment) -> String {
    if now < contest.start {
        format!("starts in {}", duration_text(contest.start.millis_since(now)))
    } else if now < contest.end {
        format!("{} left", duration_text(contest.end.millis_since(now)))
    } else {
        "ended".to_owned()
    }
}
