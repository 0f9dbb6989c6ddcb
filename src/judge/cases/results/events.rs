//! Following a contest's submissions and the changes of their verdicts, from any earlier place on.
//!
//! Submissions are in the order of their ids, and changes in the order of the contest's log. Each change notes the last
//! submission before it, so the two lists merge into the order of the commits.

use std::{collections::VecDeque, fmt, sync::Arc};

use futures_util::Stream;
use itertools::{Either, Itertools};

use super::watch::Watcher;
use crate::{
    contest::{SubmissionId, SubmissionSummary, SubmissionView},
    judge::{
        Caller, Error, Judge, Result,
        access::{Acting, Entered},
        state::LoggedChange,
    },
    limits::DEFAULT_ITEMS_PER_PAGE,
};

/// How far a reader has got in each of the two lists.
#[derive(Clone, Copy, Default)]
pub(crate) struct EventCursor {
    last_submission: i64,
    change_count: usize,
    /// The time of the last change, which tells a cursor that counts the changes of another list.
    change_time: i64,
}

impl EventCursor {
    fn parse(text: &str) -> Option<Self> {
        let (submission, count, time) = text.split('.').collect_tuple()?;
        Some(Self {
            last_submission: submission.parse().ok()?,
            change_count: count.parse().ok()?,
            change_time: time.parse().ok()?,
        })
    }
}

impl fmt::Display for EventCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.last_submission, self.change_count, self.change_time)
    }
}

pub(crate) struct Event {
    pub cursor: EventCursor,
    pub submission: SubmissionView,
}

struct EventWatch {
    watcher: Watcher,
    contest_id: String,
    /// The place after the last event that has been read.
    cursor: EventCursor,
    unsent: VecDeque<Event>,
}

impl EventWatch {
    async fn next_event(&mut self) -> Result<Event> {
        loop {
            if let Some(event) = self.unsent.pop_front() {
                return Ok(event);
            }
            let _turn = self.watcher.next_turn().await?;
            let Watcher { judge, caller, .. } = &self.watcher;
            self.unsent = events_after(judge.state()?.enter(caller, &self.contest_id)?, self.cursor)?;
            self.cursor = self.unsent.back().map_or(self.cursor, |last| last.cursor);
            if self.unsent.len() == DEFAULT_ITEMS_PER_PAGE {
                self.watcher.hurry();
            }
        }
    }
}

impl Judge {
    /// The stream ends after its first error.
    pub fn watch_events(
        self: &Arc<Self>,
        caller: Caller,
        contest_id: String,
        after: Option<&str>,
    ) -> Result<impl Stream<Item = Result<Event>> + use<>> {
        let cursor =
            after.map_or(Some(EventCursor::default()), EventCursor::parse).ok_or(Error::UnknownCursor)?;
        changes_after(self.state()?.enter(&caller, &contest_id)?, cursor)?;
        let watch =
            EventWatch { watcher: self.add_watcher(caller)?, contest_id, cursor, unsent: VecDeque::new() };
        Ok(futures_util::stream::try_unfold(watch, async |mut watch| {
            Ok(Some((watch.next_event().await?, watch)))
        }))
    }
}

/// Fails if the cursor is from another contest, another reader or another history, since events could then be missed.
fn changes_after<'state>(
    Entered { contest, acting }: Entered<'state, '_>,
    cursor: EventCursor,
) -> Result<&'state [LoggedChange]> {
    let changes = match acting {
        Acting::Jury => contest.verdict_log.for_jury(),
        Acting::Site => contest.verdict_log.for_sites(),
        Acting::Contestant(own) => contest.verdict_log.for_contestant(own.slot),
    };
    let (seen, rest) = changes.split_at_checked(cursor.change_count).ok_or(Error::UnknownCursor)?;
    let last = contest.submissions.get(SubmissionId(cursor.last_submission));
    let knows_submission = cursor.last_submission == 0 || last.is_some_and(|last| acting.may_read(last));
    let knows_change = seen.last().map_or(0, |change| change.time.0) == cursor.change_time;
    if knows_submission && knows_change { Ok(rest) } else { Err(Error::UnknownCursor) }
}

/// Returns the next events, a page of them at most.
fn events_after(entered: Entered<'_, '_>, mut cursor: EventCursor) -> Result<VecDeque<Event>> {
    let Entered { contest, acting } = entered;
    let mut changes = changes_after(entered, cursor)?.iter().peekable();
    let last_seen = SubmissionId(cursor.last_submission);
    let submissions = if let Acting::Contestant(own) = acting {
        let unseen = contest.submissions.of_participant(own.slot).filter(|one| one.id > last_seen);
        Either::Left(unseen.sorted_by_key(|one| one.id))
    } else {
        let all = contest.submissions.all();
        Either::Right(all[all.partition_point(|one| one.id <= last_seen)..].iter())
    };
    let mut submissions = submissions.peekable();
    let mut events = VecDeque::new();
    while events.len() < DEFAULT_ITEMS_PER_PAGE {
        let comes_first = |next: &&SubmissionSummary| {
            changes.peek().is_none_or(|change| next.id <= change.after_submission)
        };
        let submission = if let Some(new) = submissions.next_if(comes_first) {
            cursor.last_submission = new.id.0;
            new
        } else if let Some(change) = changes.next() {
            cursor.change_count += 1;
            cursor.change_time = change.time.0;
            contest.find_submission(change.submission)?
        } else {
            break;
        };
        let submission = SubmissionView::brief(submission, contest.context_of(submission)?, acting.party());
        events.push_back(Event { cursor, submission });
    }
    Ok(events)
}
