//! The formats of the CLICS Contest API, versions 2023-06 and 2026-01. This file has the ids, times and
//! state that the scoreboard and the event feed share.

mod feed;
mod scoreboard;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub(crate) use self::feed::{ClicsFeed, ClicsProblem, ClicsRun};
use crate::contest::{ContestSettings, Moment, RowView, clock_text};

const MAX_ID_CHARS: usize = 36;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ClicsVersion {
    June2023,
    #[default]
    January2026,
}

/// A contest with ICPC scoring, as of `now`.
pub(crate) struct Clics {
    pub version: ClicsVersion,
    pub contest: ContestSettings,
    pub now: Moment,
    pub rows: Vec<RowView>,
}

/// Whether every verdict is known. Only then can a contest that has ended be called finalized.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Results {
    Complete,
    Incomplete,
}

/// An id that CLICS does not allow keeps its start and gains a hash. The new id begins with `_`, which none of ours does.
fn clics_id(id: &str) -> String {
    if id.len() <= MAX_ID_CHARS && !id.contains('@') && !id.ends_with('.') {
        return id.to_owned();
    }
    let hash: String = Sha256::digest(id).iter().take(6).map(|byte| format!("{byte:02x}")).collect();
    format!("_{:.22}-{hash}", id.replace('@', "_"))
}

impl Clics {
    /// A penalty or the time of a solve, which 2023-06 writes as a number and 2026-01 as a length of time.
    fn minutes(&self, minutes: u64) -> Value {
        match self.version {
            ClicsVersion::June2023 => minutes.into(),
            ClicsVersion::January2026 => {
                clock_text(minutes.saturating_mul(60_000).try_into().unwrap_or(i64::MAX)).into()
            }
        }
    }

    /// The length of time from the start.
    fn contest_time(&self, time: Moment) -> String {
        clock_text(time.millis_since(self.contest.start))
    }

    /// The time of day, rounded so that it is exactly the start plus its [`Self::contest_time`].
    fn absolute_time(&self, time: Moment) -> String {
        let start = self.contest.start;
        format!("{:.3}", start.whole_millisecond().plus_millis(time.millis_since(start)).timestamp())
    }

    /// CLICS wants the freeze strictly between the start and the end. A freeze at the start is moved by a millisecond.
    /// A freeze at the end hides nothing, and is left out.
    fn freeze(&self) -> Option<Moment> {
        let freeze = self.contest.freeze?.max(self.contest.start.plus_millis(1));
        (freeze < self.contest.end).then_some(freeze)
    }

    fn state(&self, as_of: Moment, results: Results) -> Value {
        let ContestSettings { start, end, unfrozen, .. } = self.contest;
        let freeze = self.freeze();
        let once_passed = |time: Moment| (time <= as_of).then(|| self.absolute_time(time));
        let is_finalized = results == Results::Complete && end <= as_of;
        let is_thawed = is_finalized && freeze.is_some() && unfrozen;
        let has_no_more_updates = is_finalized && (freeze.is_none() || unfrozen);
        // We do not know when these steps happened, and CLICS wants them in strict order after the end.
        let finalized_time = self.absolute_time(as_of.plus_millis(1));
        let last_update_time = self.absolute_time(as_of.plus_millis(2));
        json!({
            "started": once_passed(start),
            "frozen": freeze.and_then(once_passed),
            "ended": once_passed(end),
            "thawed": is_thawed.then_some(&finalized_time),
            "finalized": is_finalized.then_some(&finalized_time),
            "end_of_updates": has_no_more_updates.then_some(last_update_time),
        })
    }
}
