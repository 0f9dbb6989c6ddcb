//! Questions and announcements, as the contestant's page and the jury's both show them.

use serde::Serialize;

use super::heading::UnixMillis;
use crate::{
    contest::{self, Audience},
    judge::ClarificationView,
};

#[derive(Serialize)]
pub(super) struct Question {
    id: String,
    asker: Option<Asker>,
    problem: Option<String>,
    time: UnixMillis,
    text: String,
    answer: Option<Answer>,
}

#[derive(Serialize)]
struct Asker {
    id: String,
    name: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    time: UnixMillis,
    text: String,
    to_everybody: bool,
    by: Option<String>,
}

impl From<ClarificationView> for Question {
    fn from(view: ClarificationView) -> Self {
        Self {
            id: view.id,
            asker: view.asker.map(|asker| Asker { id: asker.id.to_string(), name: asker.display_name }),
            problem: view.problem.map(|id| id.to_string()),
            time: view.ask_time.into(),
            text: view.question,
            answer: view.answer.map(|answer| Answer {
                time: answer.time.into(),
                text: answer.text,
                to_everybody: answer.audience == Audience::Everybody,
                by: answer.by.map(|actor| actor.to_string()),
            }),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Announcement {
    number: u32,
    time: UnixMillis,
    text: String,
}

impl From<contest::Announcement> for Announcement {
    fn from(contest::Announcement { number, time, text, .. }: contest::Announcement) -> Self {
        Self { number, time: time.into(), text }
    }
}
