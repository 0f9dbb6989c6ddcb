//! Follows a contest's submissions and verdicts.

use std::fmt;

use super::{Client, Error, ErrorKind, Graded, Replies};
use crate::{limits::WATCH_INTERVAL, wire::v1};

/// A new submission, or a change of its verdict.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Keep it to [resume](Events::after) here when your own program has restarted.
    pub cursor: String,
    /// The contestant's id.
    pub participant_id: String,
    /// The problem's id.
    pub problem_id: String,
    /// The submission's verdict, as it was when the event was sent.
    pub graded: Graded,
}

/// The events of one contest, from its first submission on.
#[must_use]
pub struct Events {
    client: Client,
    request: v1::WatchEventsRequest,
    replies: Option<Replies<v1::WatchEventsResponse>>,
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").field("request", &self.request).finish_non_exhaustive()
    }
}

impl Events {
    /// Skips the events up to the one with this cursor.
    pub fn after(mut self, cursor: impl Into<String>) -> Self {
        self.request.after = cursor.into();
        Self { replies: None, ..self }
    }

    /// Waits for the next event. If the connection breaks, it connects again for as long as a submission would be
    /// retried, and misses nothing. After an error it may be called again.
    pub async fn next(&mut self) -> Result<Event, Error> {
        let v1::WatchEventsResponse { cursor, submission } = self.next_reply().await?;
        let submission = submission.unwrap_or_default();
        let (participant_id, problem_id) = (submission.participant_id.clone(), submission.problem_id.clone());
        Ok(Event { cursor, participant_id, problem_id, graded: Graded::from_wire(submission) })
    }

    pub(crate) async fn next_reply(&mut self) -> Result<v1::WatchEventsResponse, Error> {
        loop {
            let mut replies = match self.replies.take() {
                Some(replies) => replies,
                None => self.client.stream(self.request.clone()).await?,
            };
            match replies.next().await {
                Ok(Some(reply)) => {
                    self.request.after.clone_from(&reply.cursor);
                    self.replies = Some(replies);
                    return Ok(reply);
                }
                Err(error) if error.kind() != ErrorKind::Unavailable => return Err(error),
                Ok(None) | Err(_) => tokio::time::sleep(WATCH_INTERVAL).await,
            }
        }
    }
}

impl Client {
    /// Follows the submissions that this token may list, and every change of their verdicts.
    pub fn events(&self, contest: &str) -> Events {
        let request = v1::WatchEventsRequest { contest_id: contest.into(), after: String::new() };
        Events { client: self.with_full_patience(), request, replies: None }
    }
}
