//! The `participant history` command: one participant's standing, submissions, questions and audit entries.

use anyhow::Result;

use super::text::participants_table;
use crate::{
    cli::{
        remote::{leaderboard, lookup, submissions::text::outcome},
        terminal::{
            output::{self, Style, table},
            times::local_text,
            words::verdict_text,
        },
    },
    client::Client,
    wire::{to_json, v1},
};

struct History {
    participant: v1::Participant,
    /// The participant's leaderboard row, if they are ranked.
    standing: v1::GetLeaderboardResponse,
    submissions: Vec<v1::Submission>,
    clarifications: Vec<v1::Clarification>,
    audit_entries: Vec<v1::AuditEntry>,
}

struct Event {
    time: Option<prost_types::Timestamp>,
    what: String,
    detail: String,
}

pub(super) async fn run(
    contest_id: String,
    participant_id: String,
    client: &Client,
    style: Style,
) -> Result<()> {
    let history = History::fetch(&contest_id, &participant_id, client).await?;
    if style == Style::Json {
        return output::json(&history.to_json()?);
    }
    let mut paragraphs = vec![participants_table([history.participant.clone()])];
    if !history.standing.rows.is_empty() {
        let contest = lookup::contest(client, &contest_id).await?;
        paragraphs.push(leaderboard::text::describe(&contest, &history.standing, &[]));
    }
    let rows = history.events().into_iter().map(|event| [local_text(event.time), event.what, event.detail]);
    paragraphs.push(table(["time", "event", "detail"], rows));
    output::line(paragraphs.join("\n\n"))
}

impl History {
    async fn fetch(contest: &str, participant: &str, client: &Client) -> Result<Self> {
        macro_rules! about_them {
            ($request:ident { $($field:ident: $value:expr),* }) => {
                v1::$request { contest_id: contest.into(), participant_id: participant.into(), $($field: $value,)* ..Default::default() }
            };
        }
        let request =
            v1::GetParticipantRequest { contest_id: contest.into(), participant_id: participant.into() };
        Ok(Self {
            participant: client.call(request).await?.participant.unwrap_or_default(),
            standing: client.call(about_them!(GetLeaderboardRequest { unfrozen: true })).await?,
            submissions: client
                .list(about_them!(ListSubmissionsRequest { with_judgements: true }))
                .await?
                .submissions,
            clarifications: client.list(about_them!(ListClarificationsRequest {})).await?.clarifications,
            audit_entries: client.list(about_them!(ListAuditEntriesRequest {})).await?.audit_entries,
        })
    }

    fn to_json(&self) -> Result<serde_json::Value> {
        fn list<M: prost::Name>(messages: &[M]) -> Result<Vec<impl serde::Serialize>> {
            Ok(messages.iter().map(to_json).collect::<Result<_, _>>()?)
        }
        Ok(serde_json::json!({
            "participant": to_json(&self.participant)?,
            "standing": list(&self.standing.rows)?.pop(),
            "submissions": list(&self.submissions)?,
            "clarifications": list(&self.clarifications)?,
            "audit_entries": list(&self.audit_entries)?,
        }))
    }

    /// Returns all the events, oldest first.
    fn events(self) -> Vec<Event> {
        let mut events = Vec::new();
        for entry in self.audit_entries {
            events.push(Event {
                time: entry.create_time,
                what: format!("{} by {}", entry.action, entry.actor),
                detail: entry.detail,
            });
        }
        events.extend(self.submissions.iter().flat_map(submission_events));
        for one in self.clarifications {
            events.push(Event {
                time: one.ask_time,
                what: format!("question {}", one.id),
                detail: one.question,
            });
            if one.answer_time.is_some() {
                events.push(Event {
                    time: one.answer_time,
                    what: format!("answer to {} by {}", one.id, one.answered_by),
                    detail: one.answer,
                });
            }
        }
        events.sort_by_key(|event| event.time.map(|time| (time.seconds, time.nanos)));
        events
    }
}

/// Returns an event for the submission with its first verdict, and one for each later judgement.
fn submission_events(submission: &v1::Submission) -> Vec<Event> {
    let mut events = Vec::new();
    for (index, judgement) in submission.judgements.iter().enumerate() {
        let is_current = index + 1 == submission.judgements.len();
        let verdict = if is_current { outcome(submission) } else { verdict_text(judgement.verdict) };
        let detail = format!("{verdict}: {}", judgement.message.lines().next().unwrap_or_default());
        let id = submission.id;
        events.push(if index == 0 {
            let what = format!("submission {id} to {} {}", submission.problem_id, submission.language);
            Event { time: submission.submit_time, what, detail }
        } else {
            let how = if judgement.overridden { "overridden" } else { "rejudged" };
            Event { time: judgement.create_time, what: format!("submission {id} {how}"), detail }
        });
    }
    events
}
